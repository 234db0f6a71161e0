#include "ui/features/exchange/level_exporter.h"

#include "core/base/files.h"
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

} // namespace

LevelExporter::LevelExporter(Shell& shell, Session& session)
    : QObject(&session), shell_(shell), session_(session) {
    connect(&session, &Session::saved, this, [this] {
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
        run({path, *values});
    }
}

bool LevelExporter::repeat() {
    const std::optional<Export> previous = last();
    if (previous) {
        run(*previous);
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
    return Export{stored["path"].toString(), Values(QJsonObject::fromVariantMap(stored["values"].toMap()))};
}

void LevelExporter::remember(const Export& done) {
    if (session_.path().isEmpty()) {
        pending_ = done;
    } else {
        QSettings().setValue(settingsKey(session_.path()),
                             QVariantMap{{"path", done.path}, {"values", done.values.json().toVariantMap()}});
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

void LevelExporter::run(const Export& wanted) {
    const QString failure = QFileInfo(wanted.path).fileName() + " was not exported.";
    if (shell_.workspace().find(wanted.path)) {
        showError(&shell_, failure, {"that level is open here; choose another name"});
        return;
    }
    FormatOptions options{session_.palette(), wanted.values, session_.path()};
    job_.start(
        [level = session_.committed(), path = wanted.path, options](const Progress& progress) mutable {
            options.progress = progress;
            return exportLevel(level, path, options);
        },
        [this, wanted, failure](const Result<QStringList>& notes) {
            notes ? report(wanted, *notes) : showError(&shell_, failure, notes.error());
        });
}

void LevelExporter::report(const Export& done, const QStringList& notes) {
    remember(done);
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
