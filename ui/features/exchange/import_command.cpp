#include "core/format/format.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>

namespace levelweft {
namespace {

void showImported(Shell& shell, const QFileInfo& file, const Result<LoadedLevel>& loaded) {
    if (!loaded) {
        showError(&shell, file.fileName() + " could not be imported.", loaded.error());
        return;
    }
    Session& session =
        shell.workspace().addLevel(loaded->level, file.completeBaseName(), file.absolutePath());
    if (!loaded->notes.isEmpty()) {
        session.addNotice({"notes", loaded->notes.join('\n')});
    }
}

void importTiledMap(Shell& shell, Job& job) {
    const QFileInfo file(QFileDialog::getOpenFileName(&shell, "Import a Tiled Map",
                                                      shell.files().startFolder(), "Tiled map (*.tmx)"));
    if (file.filePath().isEmpty()) {
        return;
    }
    const QStringList planes = {"XY", "XZ"};
    const int answer = ask(&shell, "How is " + file.fileName() + " seen?",
                           "From the side it lies on XY, as a platformer does, and from above on XZ. A map "
                           "that was exported from Levelweft keeps its own plane.",
                           {"From the Side", "From Above", "Cancel"});
    if (answer < planes.size()) {
        job.start(
            [path = file.filePath(),
             values = Values().set("tmx-plane", planes[answer])](const Progress& progress) {
                return importLevel(path, {.values = values, .progress = progress});
            },
            [&shell, file](const Result<LoadedLevel>& loaded) { showImported(shell, file, loaded); });
    }
}

} // namespace

void installImportCommand(Shell& shell) {
    shell.addCommand(
        {.id = "file.import",
         .text = "&Import a Tiled Map...",
         .menu = "File",
         .section = 30,
         .icon = "import",
         .keys = {"Ctrl+I"},
         .needsLevel = false,
         .run = [&shell, job = std::make_shared<Job>("Importing")] { importTiledMap(shell, *job); }});
}

} // namespace levelweft
