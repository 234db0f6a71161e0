#include "core/base/words.h"
#include "core/project/engines/game_project.h"
#include "core/project/engines/unity_palette.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>

namespace levelweft {
namespace {

constexpr int engineSection = 40;

/// It starts at the project that the level is in, if it is in one.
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

void installIntoProject(Shell& shell) {
    const QString folder = askForProject(shell, "Choose a Unity or Godot Project");
    if (folder.isEmpty()) {
        return;
    }
    const Result<GameProject> project = findGameProject(folder);
    if (project && !mayReplaceLoader(shell, *project)) {
        return;
    }
    if (const Result<> installed = project.and_then(installLoader); !installed) {
        showError(&shell, "The loader was not installed.", installed.error());
        return;
    }
    ask(&shell, "The " + project->engineName() + " loader is installed.",
        "It is in " + QDir::toNativeSeparators(project->loaderFolder()) + ".\n\n" + project->firstSteps(),
        {"Close"});
}

void usePalette(Shell& shell, Session& session, const ImportedPalette& imported) {
    const Result<> saved = session.editPalette("Import a Unity palette",
                                               [&](Palette& palette, Level&) { palette = imported.palette; });
    if (!saved) {
        showError(&shell, "The palette was not changed.", saved.error());
        return;
    }
    constexpr qsizetype mostNotes = 6;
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
    // The built-in palette gives way to the game's own; one that the designer has made is added to.
    const Palette& current = shell.session().palette();
    job.start([folder, palette = current == Palette::builtIn() ? Palette() : current](
                  const Progress& progress) { return importUnityPalette(folder, palette, progress); },
              [&shell, session = QPointer(&shell.session())](const Result<ImportedPalette>& imported) {
                  if (!imported) {
                      showError(&shell, "The palette was not imported.", imported.error());
                  } else if (session) {
                      usePalette(shell, *session, *imported);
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
                      .run = [&shell] { installIntoProject(shell); }});
    shell.addCommand({.id = "engine.importPalette",
                      .text = "Import Palette from a Unity Project...",
                      .menu = "File",
                      .section = engineSection,
                      .run = [&shell, job = std::make_shared<Job>("Looking for prefabs")] {
                          importPalette(shell, *job);
                      }});
}

} // namespace levelweft
