#include "ui/features/palette/prefab_editing.h"

#include "core/base/files.h"
#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/edit/transaction.h"
#include "core/format/palette_file.h"
#include "core/generate/renaming.h"
#include "core/project/level_folder.h"
#include "ui/features/palette/prefab_dialog.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>

namespace levelweft {
namespace {

QString paletteFileOf(const Session& session) {
    return session.folder().isEmpty() ? QString() : findPaletteFile(session.folder());
}

/// The saved levels, other than the session's, that share its palette and hold the prefab.
QStringList otherLevelsUsing(const Workspace& workspace, const Session& session, Name name) {
    const QString paletteFile = paletteFileOf(session);
    if (paletteFile.isEmpty()) {
        return {};
    }
    QStringList paths = levelsIn(QFileInfo(paletteFile).absolutePath(), true);
    paths.removeIf([&](const QString& path) {
        return workspace.find(path) == &session ||
               findPaletteFile(QFileInfo(path).absolutePath()) != paletteFile;
    });
    QStringList users = levelsUsing(paths, name);
    for (const auto& open : workspace.sessions()) {
        if (paths.contains(open->path()) && !objectsNamed(open->level(), name).empty()) {
            users += open->path();
        }
    }
    users.removeDuplicates();
    return users;
}

void renameInLevel(Session& session, Name from, Name to) {
    Transaction transaction(session, QString("Rename %1 to %2").arg(from.text(), to.text()));
    renamePrefab(transaction.level, from, to);
    transaction.renamed = {from, to};
    transaction.commit();
}

/// An open level takes the rename as an undo step, and the others take it on disk.
void renameInLevels(Shell& shell, const QStringList& paths, Name from, Name to) {
    for (const QString& path : paths) {
        if (Session* open = shell.workspace().find(path)) {
            renameInLevel(*open, from, to);
        } else if (const Result<> changed =
                       changeLevelFile(path, [&](Level& level) { renamePrefab(level, from, to); });
                   !changed) {
            showError(&shell, from.text() + " was not renamed in every level.", changed.error());
            return;
        }
    }
    shell.say("Renamed it in " + counted(paths.size(), "more level") + '.');
}

} // namespace

void editPrefab(Shell& shell, Name name) {
    Session& session = shell.session();
    const Prefab original = name.isEmpty() ? Prefab() : session.prefab(name);
    const QString paletteFile = paletteFileOf(session);
    const PrefabAnswer answer =
        askAboutPrefab(&shell, session.palette(), original,
                       paletteFile.isEmpty() ? session.folder() : QFileInfo(paletteFile).absolutePath());
    if (!answer.edited && !answer.isRemoved) {
        return;
    }
    Palette palette = session.palette();
    const bool isRenamed = answer.edited && !name.isEmpty() && name != answer.edited->name;
    const QStringList users =
        isRenamed && palette.find(name) ? otherLevelsUsing(shell.workspace(), session, name) : QStringList();
    const auto isOriginal = [&](const Prefab& prefab) { return prefab.name == name; };
    if (answer.edited) {
        if (answer.edited->layer == usualLayerOf(answer.edited->role)) {
            palette.listUsualLayer(answer.edited->role);
        }
        std::ranges::replace_if(palette.prefabs, isOriginal, *answer.edited);
        palette.put(*answer.edited);
    } else {
        std::erase_if(palette.prefabs, isOriginal);
    }
    if (!users.isEmpty()) {
        // Without an entry their objects would lose their role. It goes last, so sketches take the new name.
        palette.put(original);
    }
    if (const Result<> saved = session.savePalette(palette); !saved) {
        showError(&shell, "The palette was not changed.", saved.error());
        return;
    }
    if (!answer.edited) {
        return;
    }
    const Name newName = answer.edited->name;
    if (isRenamed) {
        renameInLevel(session, name, newName);
    }
    if (!users.isEmpty()) {
        session.addNotice(
            {"renamed",
             QString("%1 stays in the palette too, since it is in %2.")
                 .arg(name.text(), listed(fileNames(users))),
             {{"Rename It There Too", [=, &shell] { renameInLevels(shell, users, name, newName); }}}});
    }
    shell.workspace().choosePrefabs({newName});
}

} // namespace levelweft
