#include "core/format/terrain/unused_maps.h"

#include "core/base/words.h"
#include "core/project/engines/game_project.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QDir>

namespace levelweft {
namespace {

void offerToTrash(Shell& shell, const QString& searched, const QStringList& unused) {
    const QString place = QDir::toNativeSeparators(searched);
    if (unused.isEmpty()) {
        shell.say("There are no unused terrain maps in " + place);
        return;
    }
    const QString count = counted(unused.size(), "folder");
    if (!confirm(&shell, "Move " + count + " of old terrain maps to the trash?",
                 "No saved level in or below " + place +
                     " uses them. A level elsewhere that points at them would lose its ground.",
                 "Move to Trash")) {
        return;
    }
    for (const QString& path : unused) {
        if (QFile folder(path); !folder.moveToTrash()) {
            showError(&shell, "The maps could not be moved to the trash.",
                      Error{folder.errorString()}.in(path));
            return;
        }
    }
    shell.say("Moved " + count + " of terrain maps to the trash.");
}

/// Searches the whole game project, if the level is in one.
void findUnusedMaps(Shell& shell, Job& job) {
    const QString& own = shell.session().folder();
    if (own.isEmpty()) {
        shell.say("This level has no folder yet. Save it, or open a level in the folder to clear out.");
        return;
    }
    const QString folder = findGameProject(own).value_or(GameProject{own}).folder;
    job.start([folder](const Progress& progress) { return unusedMapFolders(folder, progress); },
              [&shell, folder](const Result<QStringList>& unused) {
                  unused ? offerToTrash(shell, folder, *unused)
                         : showError(&shell, "No maps were removed.", unused.error());
              });
}

} // namespace

void installUnusedMaps(Shell& shell) {
    shell.addCommand({.id = "terrain.unusedMaps",
                      .text = "Remove Unused Terrain Maps...",
                      .menu = "Generate",
                      .section = 20,
                      .run = [&shell, job = std::make_shared<Job>("Looking for unused maps")] {
                          findUnusedMaps(shell, *job);
                      }});
}

} // namespace levelweft
