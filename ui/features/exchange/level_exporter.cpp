#include "ui/features/exchange/level_exporter.h"

#include "core/base/files.h"
#include "core/format/recipe_file.h"
#include "core/project/safe_export.h"
#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

#include <QCryptographicHash>
#include <QEventLoop>
#include <QFileDialog>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

namespace levelweft {
namespace {

/// A path cannot be a settings key, since its slashes would make groups.
QString settingsKey(const QString& levelPath) {
    return "lastExport/" + QCryptographicHash::hash(levelPath.toUtf8(), QCryptographicHash::Sha1).toHex();
}

/// A hash of the file's contents, including a level's recipe file. Unlike a time stamp, it does not take a
/// checkout of the same bytes for an edit.
QString contentDigest(const QString& path) {
    QCryptographicHash hash(QCryptographicHash::Sha1);
    const bool isLevel = QFileInfo(path).suffix().toLower() == "txt";
    for (const QString& part : QStringList{path, recipePathOf(path)}.first(isLevel ? 2 : 1)) {
        if (QFile file(part); file.open(QIODevice::ReadOnly)) {
            hash.addData(&file);
        }
    }
    return QString::fromLatin1(hash.result().toHex());
}

struct Outcome {
    /// Empty when the file was edited elsewhere, and so was left alone.
    std::optional<QStringList> notes;
    QString digest;
};

} // namespace

LevelExporter::LevelExporter(Shell& shell, Session& session)
    : QObject(&session), shell_(shell), session_(session) {
    connect(&session.file(), &FileBinding::saved, this, [this] {
        if (const std::optional<Export> earlier = std::exchange(pending_, std::nullopt)) {
            remember(*earlier);
        }
    });
}

void LevelExporter::exportAs(const Format& format) {
    const Export previous = last().value_or(Export());
    const bool sameFormat = formatOf(previous.path, Direction::Write) == &format;
    const std::optional<Values> values = askForOptions(format, sameFormat ? previous.values : Values());
    if (const QString path = values ? askForPath(format, previous.path) : QString(); !path.isEmpty()) {
        notesShown_.clear();
        run({path, *values, path == previous.path ? previous.digest : QString()}, true);
    }
}

bool LevelExporter::repeat() {
    if (job_.isBusy()) {
        next_ = next_ ? next_ : [this] { repeat(); };
        return true;
    }
    const std::optional<Export> previous = last();
    if (previous) {
        run(*previous, false);
    }
    return previous.has_value();
}

void LevelExporter::finish() const {
    while (job_.isBusy()) {
        QEventLoop().processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
}

std::optional<LevelExporter::Export> LevelExporter::last() const {
    if (session_.path().isEmpty()) {
        return pending_;
    }
    const QVariantMap stored = QSettings().value(settingsKey(session_.path())).toMap();
    if (stored.isEmpty()) {
        return std::nullopt;
    }
    return Export{stored["path"].toString(), Values(QJsonObject::fromVariantMap(stored["values"].toMap())),
                  stored["digest"].toString()};
}

void LevelExporter::remember(const Export& done) {
    if (session_.path().isEmpty()) {
        pending_ = done;
    } else {
        QSettings().setValue(settingsKey(session_.path()),
                             QVariantMap{{"path", done.path},
                                         {"values", done.values.json().toVariantMap()},
                                         {"digest", done.digest}});
    }
}

std::optional<Values> LevelExporter::askForOptions(const Format& format, const Values& previous) const {
    if (std::ranges::all_of(format.writeParameters, &QString::isEmpty, &Parameter::label)) {
        return Values();
    }
    QDialog dialog(&shell_);
    dialog.setWindowTitle("Export " + format.name);
    dialog.setMinimumWidth(320);
    auto* form = new ParameterForm(format.writeParameters);
    form->setValues(previous);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(form);
    for (const Parameter& parameter : format.writeParameters) {
        if (!parameter.label.isEmpty()) {
            column->addWidget(hintLabel(parameter.label + ": " + parameter.help));
        }
    }
    addDialogButtons(dialog, "Export...")->setFocus();
    return dialog.exec() == QDialog::Accepted ? std::optional(form->values()) : std::nullopt;
}

QString LevelExporter::askForPath(const Format& format, const QString& previous) const {
    const QString& extension = format.extensions.first();
    const QString model =
        previous.isEmpty() ? QDir(shell_.files().startFolder()).filePath(session_.name()) : previous;
    QString suggestion = withExtension(model, extension);
    // A first export never suggests a file that is there already, which may be the sketch that the level came
    // from.
    if (shell_.workspace().find(suggestion) || (suggestion != previous && QFileInfo::exists(suggestion))) {
        suggestion = withExtension(model, "export." + extension);
    }
    QFileDialog dialog(&shell_, "Export " + format.name, suggestion,
                       format.name + " (*." + format.extensions.join(" *.") + ')');
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void LevelExporter::run(const Export& wanted, bool mayReplaceEdits) {
    if (job_.isBusy()) {
        next_ = [this, wanted, mayReplaceEdits] { run(wanted, mayReplaceEdits); };
        return;
    }
    const QString failure = QFileInfo(wanted.path).fileName() + " was not exported.";
    if (shell_.workspace().find(wanted.path)) {
        showError(&shell_, failure, {"that level is open here; choose another name"});
        return;
    }
    FormatOptions options{session_.palette(), wanted.values, session_.path()};
    job_.start(
        [level = session_.committed(), wanted, mayReplaceEdits,
         options](const Progress& progress) mutable -> Result<Outcome> {
            const bool isUntouched =
                !QFileInfo::exists(wanted.path) || contentDigest(wanted.path) == wanted.digest;
            if (!isUntouched && !mayReplaceEdits) {
                return Outcome();
            }
            options.progress = progress;
            return exportSafely(level, wanted.path, options, isUntouched && QFileInfo::exists(wanted.path))
                .map([&](const QStringList& notes) { return Outcome{notes, contentDigest(wanted.path)}; });
        },
        [this, wanted, failure](const Result<Outcome>& outcome) {
            if (!outcome) {
                showError(&shell_, failure, outcome.error());
            } else if (outcome->notes) {
                report({wanted.path, wanted.values, outcome->digest}, *outcome->notes);
            } else {
                offerToReplace(wanted);
            }
            if (const std::function<void()> next = std::exchange(next_, {})) {
                next();
            }
        });
}

void LevelExporter::offerToReplace(const Export& wanted) {
    const QString name = QFileInfo(wanted.path).fileName();
    const QString finding = wanted.digest.isEmpty() ? " may have been changed" : " was changed";
    session_.addNotice({"exportEdited",
                        name + finding + " since it was last exported, so it was not exported again.",
                        {{"Replace It", [this, wanted] { run(wanted, true); }}},
                        Notice::Kind::Condition});
}

void LevelExporter::report(const Export& done, const QStringList& notes) {
    remember(done);
    session_.removeNotice("exportEdited");
    shell_.say("Exported " + QDir::toNativeSeparators(done.path));
    if (notes.isEmpty()) {
        session_.removeNotice("export");
    } else if (notes != notesShown_) {
        session_.addNotice(
            {"export", "Exported " + QFileInfo(done.path).fileName() + ". " + notes.join('\n')});
    }
    notesShown_ = notes;
}

} // namespace levelweft
