#include "core/base/words.h"
#include "core/edit/palette_change.h"
#include "core/project/disk_stamp.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/engines/unity_palette.h"
#include "core/project/level_folder.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>
#include <QTimer>

namespace levelweft {
namespace {

constexpr int engineSection = 40;
constexpr qsizetype mostNotes = 6;

/// Asks for a game project's folder, starting at the one that the level is in, if any.
QString askForProject(Shell& shell, const QString& title) {
    const QString start = shell.files().startFolder();
    return QFileDialog::getExistingDirectory(&shell, title,
                                             findGameProject(start).value_or(GameProject{start}).folder);
}

bool mayReplaceLoader(Shell& shell, const GameProject& project) {
    const QStringList changed = changedLoaderFiles(project);
    return changed.isEmpty() ||
           ask(&shell, "This project's loader was edited, or comes from another version.",
               "These files would be replaced:\n" + changed.join('\n'), {"Replace Them", "Cancel"}) == 0;
}

/// The palette of the session's project, or else the game's own.
QString paletteFileFor(const GameProject& game, const Session* session) {
    const QString own = session ? session->project().path() : QString();
    return QFileInfo::exists(own) ? own : paletteFileOf(game);
}

/// Keeps a game's art and catalog in step with a level inside it, its neighbors and its palette.
class GameArtFollower : public QObject {
public:
    explicit GameArtFollower(Session& session) : QObject(&session), session_(session), stamp_(folderStamp()) {
        constexpr int quietMilliseconds = 300;
        pause_.setSingleShot(true);
        pause_.setInterval(quietMilliseconds);
        connect(&pause_, &QTimer::timeout, this, &GameArtFollower::followChange);
        connect(&session, &Session::paletteChanged, &pause_, qOverload<>(&QTimer::start));
        connect(&session.file(), &FileBinding::saved, this, &GameArtFollower::followSave);
        connect(&session.file(), &FileBinding::folderChanged, this, [this] {
            if (const QString stamp = folderStamp(); std::exchange(stamp_, stamp) != stamp) {
                pause_.start();
            }
        });
    }

private:
    std::optional<GameProject> game() const {
        const Result<GameProject> found = findGameProject(session_.folder());
        return found && hasArt(*found) ? std::optional(*found) : std::nullopt;
    }

    QString folderStamp() const {
        QString stamp;
        for (const QString& level : game() ? levelsIn(session_.folder()) : QStringList()) {
            stamp += level + diskStamp(level);
        }
        return stamp;
    }

    /// Only a save gives the game the art of this level's project in place of another's.
    void followSave() {
        stamp_ = folderStamp();
        pause_.stop();
        if (const std::optional<GameProject> found = game()) {
            renew([game = *found, palette = paletteFileFor(*found, &session_),
                   folder = session_.folder()](const Progress& progress) {
                const Result<QStringList> notes = copyArtToGame(game, palette, folder, progress);
                return notes ? *notes
                             : QStringList("The game's art was not renewed: " + notes.error().text());
            });
        }
    }

    void followChange() {
        if (job_.isBusy()) {
            pause_.start();
        } else if (game()) {
            renew([folder = session_.folder()](const Progress& progress) {
                return renewGameArt(folder, progress);
            });
        }
    }

    void renew(const std::function<QStringList(const Progress&)>& work) {
        job_.start(work, [this](const QStringList& notes) {
            const QString id = "gameArt";
            session_.notices().remove(id);
            if (!notes.isEmpty()) {
                session_.addNotice({.id = id, .text = notes.join('\n'), .kind = Notice::Kind::Condition});
            }
        });
    }

    Session& session_;
    /// The levels in the session's folder, as they were last seen.
    QString stamp_;
    QTimer pause_;
    Job job_{"Bringing the art to the game"};
};

void installIntoProject(Shell& shell, Job& job) {
    const QString folder = askForProject(shell, "Choose a Unity or Godot Project");
    if (folder.isEmpty()) {
        return;
    }
    const Result<GameProject> project = findGameProject(folder);
    if (project && !mayReplaceLoader(shell, *project)) {
        return;
    }
    if (!project) {
        showError(&shell, "The loader was not installed.", project.error());
        return;
    }
    const QString palette = paletteFileFor(*project, shell.workspace().current());
    job.start(
        [game = *project, palette, levels = shell.files().startFolder()](const Progress& progress) {
            return copyArtToGame(game, palette, levels, progress).and_then([&](const QStringList& notes) {
                return installLoader(game).map([&] { return notes; });
            });
        },
        [&shell, game = *project, palette](const Result<QStringList>& notes) {
            if (!notes) {
                showError(&shell, "The loader was not installed.", notes.error());
                return;
            }
            const QStringList paragraphs = {"It is in " + QDir::toNativeSeparators(game.loaderFolder()) +
                                                ". " + artSummary(game, palette),
                                            game.firstSteps()};
            ask(&shell, "The " + game.engineName() + " loader is installed.",
                (paragraphs + notes->mid(0, mostNotes)).join("\n\n"), {"Close"});
        });
}

/// `start` is the palette as it was when the import began. Edits that were made since then are kept.
void usePalette(Shell& shell, Session& session, const Palette& start, const ImportedPalette& imported) {
    const Result<> saved = session.editPalette("Import a Unity palette", [&](Palette& palette, Level&) {
        palette = palette == start
                      ? imported.palette
                      : PaletteChange(start, imported.palette, {})
                            .applied(palette, PaletteChange::Way::Forward, [](Name) { return false; });
    });
    if (!saved) {
        showError(&shell, "The palette was not changed.", saved.error());
        return;
    }
    QStringList lines = imported.notes.mid(0, mostNotes);
    lines.prepend("Imported " + counted(imported.added, "prefab") + " into the palette.");
    if (imported.notes.size() > mostNotes) {
        lines += "Also left out: " + counted(imported.notes.size() - mostNotes, "more prefab") + '.';
    }
    session.addNotice({"unityPalette", lines.join('\n')});
}

void importPalette(Shell& shell, Job& job) {
    const QString folder = askForProject(shell, "Choose a Unity Project");
    if (folder.isEmpty()) {
        return;
    }
    // The built-in palette is replaced by the game's prefabs, but a palette that the designer has edited is
    // added to.
    const Palette& current = shell.session().palette();
    job.start([folder, palette = current == Palette::builtIn() ? Palette() : current](
                  const Progress& progress) { return importUnityPalette(folder, palette, progress); },
              [&shell, start = current,
               session = QPointer(&shell.session())](const Result<ImportedPalette>& imported) {
                  if (!imported) {
                      showError(&shell, "The palette was not imported.", imported.error());
                  } else if (session) {
                      usePalette(shell, *session, start, *imported);
                  }
              });
}

} // namespace

void installEngineCommands(Shell& shell) {
    shell.addCommand({.id = "engine.installLoader",
                      .text = "Install Loader into Project...",
                      .menu = "File",
                      .section = engineSection,
                      .needsLevel = false,
                      .run = [&shell, job = std::make_shared<Job>("Installing the loader")] {
                          installIntoProject(shell, *job);
                      }});
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell,
                     [](Session& session) { new GameArtFollower(session); });
    shell.addCommand({.id = "engine.importPalette",
                      .text = "Import Palette from a Unity Project...",
                      .menu = "File",
                      .section = engineSection,
                      .run = [&shell, job = std::make_shared<Job>("Looking for prefabs")] {
                          importPalette(shell, *job);
                      }});
}

} // namespace levelweft
