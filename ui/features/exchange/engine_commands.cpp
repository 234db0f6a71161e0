#include "core/base/words.h"
#include "core/edit/palette_change.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/engines/unity_palette.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>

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

/// Keeps a game's art and catalog in step with each level that is saved inside it.
void followSaves(Session& session) {
    const auto job = std::make_shared<Job>("Bringing the art to the game");
    QObject::connect(&session.file(), &FileBinding::saved, &session, [&session, job] {
        const QString folder = QFileInfo(session.path()).absolutePath();
        const Result<GameProject> game = findGameProject(folder);
        if (!game || !hasArt(*game)) {
            return;
        }
        job->start([game = *game, palette = paletteFileFor(*game, &session), folder](
                       const Progress& progress) { return copyArtToGame(game, palette, folder, progress); },
                   [&session](const Result<QStringList>& notes) {
                       const QString id = "gameArt";
                       session.notices().remove(id);
                       if (!notes || !notes->isEmpty()) {
                           session.addNotice(
                               {.id = id,
                                .text = notes ? notes->join('\n')
                                              : "The game's art was not renewed: " + notes.error().text(),
                                .kind = Notice::Kind::Condition});
                       }
                   });
    });
}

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
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell, followSaves);
    shell.addCommand({.id = "engine.importPalette",
                      .text = "Import Palette from a Unity Project...",
                      .menu = "File",
                      .section = engineSection,
                      .run = [&shell, job = std::make_shared<Job>("Looking for prefabs")] {
                          importPalette(shell, *job);
                      }});
}

} // namespace levelweft
