#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/project/ldtk_conversion.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>

namespace levelweft {
namespace {

/// Asks where the levels should go, writes them there, and opens the first.
void importLdtkProject(Shell& shell, Job& job, const QString& path) {
    const QFileInfo file(path);
    const QString beside = file.dir().filePath(file.completeBaseName() + " levels");
    const int answer = ask(&shell, "Where should the levels of " + file.fileName() + " go?",
                           "Each becomes a file. The art and the rules go into the nearest palette.json, or "
                           "a new one. Beside the project, they go into " +
                               QDir::toNativeSeparators(beside) + '.',
                           {"Beside the Project", "Choose a Folder...", "Cancel"});
    const QString folder =
        answer == 1 ? QFileDialog::getExistingDirectory(&shell, "Choose a Folder for the Levels", file.path())
                    : (answer == 0 ? beside : QString());
    if (folder.isEmpty()) {
        return;
    }
    job.start(
        [path, folder](const Progress& progress) {
            return convertLdtkProject(path, folder, palettePathForArt(folder), progress);
        },
        [&shell, file](const Result<ConvertedProject>& converted) {
            if (!converted) {
                showError(&shell, file.fileName() + " could not be imported.", converted.error());
                return;
            }
            const QString text = QString("Imported %1 from %2. ")
                                     .arg(counted(std::ssize(converted->levels), "level"), file.fileName()) +
                                 converted->notes.join('\n');
            shell.files().open(converted->levels.front().first, [&shell, text](Session& session) {
                session.addNotice({"notes", text.trimmed()});
                shell.showPanel("levels");
            });
        });
}

} // namespace

void installLdtkCommand(Shell& shell) {
    const auto job = std::make_shared<Job>("Importing", Job::Overtaken::Finish);
    shell.files().addOpener({"ldtk"},
                            [&shell, job](const QString& path) { importLdtkProject(shell, *job, path); });
    shell.addCommand({.id = "file.importLdtk",
                      .text = "Import an &LDtk Project...",
                      .menu = "File",
                      .section = 30,
                      .needsLevel = false,
                      .run = [&shell, job] {
                          const QString path = QFileDialog::getOpenFileName(&shell, "Import an LDtk Project",
                                                                            shell.files().startFolder(),
                                                                            "LDtk project (*.ldtk)");
                          if (!path.isEmpty()) {
                              importLdtkProject(shell, *job, path);
                          }
                      }});
}

} // namespace levelweft
