#include "ui/shell/level_files.h"

#include "core/base/files.h"
#include "core/base/words.h"
#include "core/format/format.h"
#include "core/format/palette_file.h"
#include "core/format/recipe_file.h"
#include "core/model/source_text.h"
#include "core/project/disk_stamp.h"
#include "core/project/examples.h"
#include "core/project/level_folder.h"
#include "core/project/safe_export.h"
#include "ui/widgets/controls.h"

#include <QEventLoop>
#include <QFileDialog>
#include <QPointer>
#include <QSettings>
#include <QStandardPaths>

namespace levelweft {
namespace {

constexpr int mostRecentFiles = 10;

/// Anything that is not another known format is tried as level text.
bool isLevelText(const QString& path) {
    const auto format = formatOf(path, Direction::Read);
    return !format || (*format)->extensions.contains("txt");
}

QString badLineList(const SourceText& source) {
    constexpr std::size_t shown = 8;
    QStringList lines;
    for (std::size_t at = 0; at < std::min(shown, source.badLines.size()); ++at) {
        lines += capitalized(source.badLines[at].text());
    }
    if (source.badLineCount > shown) {
        lines += "and " + counted(static_cast<qint64>(source.badLineCount - shown), "more", "more");
    }
    return lines.join('\n');
}

} // namespace

struct LevelFiles::Loaded {
    QString stamp;
    Result<LoadedLevel> result;
    SpatialIndex index;
};

LevelFiles::LevelFiles(QWidget& window, Workspace& workspace)
    : QObject(&window), window_(window), workspace_(workspace) {}

void LevelFiles::addOpener(const QStringList& extensions, const std::function<void(const QString&)>& opener) {
    for (const QString& extension : extensions) {
        openers_[extension] = opener;
    }
}

void LevelFiles::open(const QString& path, const std::function<void(Session&)>& then) {
    const QFileInfo file(path);
    if (const auto opener = openers_.value(file.suffix().toLower())) {
        opener(file.absoluteFilePath());
        return;
    }
    const bool isRecipeFile = file.suffix() == "weft";
    waiting_.push_back({isRecipeFile ? file.dir().absoluteFilePath(file.completeBaseName() + ".txt")
                                     : file.absoluteFilePath(),
                        then});
    if (waiting_.size() == 1) {
        openNext();
    }
}

void LevelFiles::openNext() {
    const auto read = [path = waiting_.front().path,
                       isOpen = workspace_.find(waiting_.front().path) != nullptr](const Progress& progress) {
        Loaded loaded{diskStamp(path), cancellation()};
        if (!isOpen) {
            loaded.result = isLevelText(path)
                                ? loadLevel(path, BadLines::Keep, progress)
                                : paletteFor(path).and_then([&](const Palette& palette) {
                                      return importLevel(path, {.palette = palette, .progress = progress});
                                  });
        }
        if (loaded.result) {
            loaded.index.update(loaded.result->level);
        }
        return loaded;
    };
    const auto take = [this](const Loaded& loaded) {
        const Request request = waiting_.front();
        if (Session* session = show(request.path, loaded)) {
            emit opened();
            if (request.then) {
                request.then(*session);
            }
        }
        waiting_.pop_front();
        if (!waiting_.empty()) {
            openNext();
        }
    };
    opening_.start(read, take, [take](const Error& error) { take({{}, fail(error)}); });
}

Session* LevelFiles::show(const QString& path, const Loaded& loaded) {
    if (Session* already = workspace_.find(path)) {
        workspace_.setCurrent(already);
        return already;
    }
    const QFileInfo file(path);
    if (!loaded.result) {
        showError(&window_, file.fileName() + " could not be opened.", loaded.result.error());
        return nullptr;
    }
    const Level& level = loaded.result->level;
    if (const SourceText* source = level.source.get(); source && source->badLineCount > 0) {
        const QString question =
            QString("%1 of %2 cannot be read.")
                .arg(counted(static_cast<qint64>(source->badLineCount), "line"), file.fileName());
        if (ask(&window_, question,
                badLineList(*source) + "\n\nYou can open the rest. These lines will be saved untouched.",
                {"Open the Rest", "Cancel"}) != 0) {
            return nullptr;
        }
    }
    auto session = std::make_unique<Session>(workspace_.projects(), level, file.completeBaseName(),
                                             file.absolutePath(), loaded.index);
    if (isLevelText(path)) {
        session->file().open(path, *loaded.result, loaded.stamp);
        remember(path);
    } else {
        session->file().markModified();
    }
    if (!loaded.result->notes.isEmpty()) {
        session->addNotice({"notes", loaded.result->notes.join('\n')});
    }
    return &workspace_.add(std::move(session));
}

void LevelFiles::openExample(const QString& name) {
    const QString folder =
        QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/examples";
    if (const Result<> copied = copyExamples(folder); !copied) {
        showError(&window_, "The examples could not be set up.", copied.error());
        return;
    }
    open(QDir(folder).filePath(name));
}

void LevelFiles::chooseAndOpen() {
    QStringList filters;
    QStringList everything;
    for (const Format* format : formats(Direction::Read)) {
        const QString patterns = "*." + extensionsOf(*format, Direction::Read).join(" *.");
        filters += format->name + " (" + patterns + ')';
        everything += patterns;
    }
    filters.prepend("Everything that can be read (" + everything.join(' ') + ')');
    filters += "All files (*)";
    for (const QString& path :
         QFileDialog::getOpenFileNames(&window_, "Open", startFolder(), filters.join(";;"))) {
        open(path);
    }
}

QString LevelFiles::askWhereToSave(const Session& session) {
    const QString stem = session.name().startsWith("Untitled") ? "Level1" : session.name();
    const QString folder = session.folder().isEmpty() ? startFolder() : session.folder();
    QFileDialog dialog(&window_, "Save Level",
                       session.path().isEmpty() ? freeLevelPath(folder, stem) : session.path(),
                       "Level text (*.txt)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("txt");
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool LevelFiles::mayOverwrite(Session& session, const QString& path) {
    const QString name = QFileInfo(path).fileName();
    if (const Session* other = workspace_.find(path); other && other != &session) {
        showError(&window_, name + " is open in another tab.",
                  {"close that tab first, or choose another name"});
        return false;
    }
    if (!isLevelText(path)) {
        showError(&window_, "A level is saved as text.",
                  {"choose a name that ends in .txt, or use File > Export for other formats"});
        return false;
    }
    const bool isInPlace = workspace_.find(path) == &session;
    if (const Result<> free =
            isInPlace ? Result<>()
                      : checkNothingDependsOn(path, session.committed(),
                                              {.palette = session.palette(), .levelPath = session.path()});
        !free) {
        showError(&window_, "The level was not saved.", free.error());
        return false;
    }
    if (isInPlace && session.file().changedOnDisk() &&
        !confirm(&window_, name + " was changed by another program.",
                 "Saving replaces those changes with your version.", "Replace Them")) {
        return false;
    }
    const std::optional<Error> problem = recipeFileProblem(path);
    if (!problem || !needsRecipeFile(session.committed())) {
        return true;
    }
    const QString recipe = recipePathOf(path);
    const QString aside = recipe + asideEnding({recipe});
    const int answer = ask(&window_, "The recipe file beside this level cannot be read.",
                           problem->text() + "\n\nTo save this level's settings, it has to be set aside as " +
                               QFileInfo(aside).fileName() + '.',
                           {"Leave It, Save Objects Only", "Set It Aside", "Cancel"});
    return answer == 0 || (answer == 1 && QFile::rename(recipe, aside));
}

void LevelFiles::save(Session& session, bool askForName, const std::function<void(bool)>& then) {
    const QString path = askForName || session.path().isEmpty() ? askWhereToSave(session) : session.path();
    const auto finish = [then](bool worked) {
        if (then) {
            then(worked);
        }
    };
    if (path.isEmpty() || !mayOverwrite(session, path)) {
        finish(false);
        return;
    }
    session.file().save(path, [this, &session, path, finish](const Result<QStringList>& notes) {
        if (notes) {
            remember(path);
            emit workspace_.statusMessage("Saved " + QDir::toNativeSeparators(path));
            if (!notes->isEmpty()) {
                session.addNotice({"notes", notes->join('\n')});
            }
        } else {
            showError(&window_, "The level was not saved. The file on disk is as it was.", notes.error());
        }
        finish(notes.has_value());
    });
}

bool LevelFiles::saveAndWait(Session& session) {
    const auto outcome = std::make_shared<std::optional<bool>>();
    save(session, false, [outcome](bool worked) { *outcome = worked; });
    while (!*outcome && session.file().isSaving()) {
        QEventLoop().processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
    return outcome->value_or(false);
}

bool LevelFiles::mayDiscard(const std::vector<Session*>& sessions) {
    while (std::ranges::any_of(sessions, [](const Session* session) { return session->file().isSaving(); })) {
        QEventLoop().processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
    std::vector<Session*> modified;
    QStringList names;
    for (Session* session : sessions) {
        if (session->isModified()) {
            modified.push_back(session);
            names += session->name();
        }
    }
    if (modified.empty()) {
        return true;
    }
    workspace_.setCurrent(modified.front());
    const int answer =
        ask(&window_, "Save the changes to " + listed(names, 12) + '?', "They are lost if you do not.",
            {modified.size() > 1 ? "Save All" : "Save", "Don't Save", "Cancel"});
    return answer == 1 || (answer == 0 && std::ranges::all_of(modified, [&](Session* session) {
                               workspace_.setCurrent(session);
                               return saveAndWait(*session);
                           }));
}

bool LevelFiles::close(Session& session) {
    const bool closes = mayDiscard({&session});
    if (closes) {
        workspace_.close(session);
    }
    return closes;
}

bool LevelFiles::closeAll() {
    std::vector<Session*> all;
    for (const auto& session : workspace_.sessions()) {
        all.push_back(session.get());
    }
    if (!mayDiscard(all)) {
        return false;
    }
    workspace_.setCurrent(nullptr);
    while (!workspace_.sessions().empty()) {
        workspace_.close(*workspace_.sessions().back());
    }
    return true;
}

QStringList LevelFiles::recentFiles() {
    QStringList paths = QSettings().value("recentFiles").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void LevelFiles::remember(const QString& path) {
    QStringList paths = QStringList(path) + recentFiles();
    paths.removeDuplicates();
    QSettings().setValue("recentFiles", paths.mid(0, mostRecentFiles));
    emit recentFilesChanged();
}

QString LevelFiles::startFolder() const {
    if (workspace_.current() && !workspace_.current()->folder().isEmpty()) {
        return workspace_.current()->folder();
    }
    const QStringList recent = recentFiles();
    return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent.first()).absolutePath();
}

} // namespace levelweft
