#include "ui/features/palette/prefab_editing.h"

#include "core/base/words.h"
#include "core/edit/dressing/rule_renaming.h"
#include "core/edit/saved_stamps.h"
#include "core/generate/prefab_renames.h"
#include "core/project/level_folder.h"
#include "ui/features/palette/prefab_dialog.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

namespace levelweft {
namespace {

QString renamingStep(Name from, Name to) {
    return QString("Rename %1 to %2").arg(from.text(), to.text());
}

/// Each open level gets the rename as its own undo step, and the other levels are changed on disk.
void renameInOtherLevels(Shell& shell, const Session& session, Name from, Name to) {
    const Project::Users users = session.project().usersOf(from, session);
    const auto rename = [&](Level& level) { renamePrefab(level, from, to); };
    for (Session* tab : users.tabs) {
        tab->edit(renamingStep(from, to), rename);
    }
    for (const QString& path : users.files) {
        if (const Result<> changed = changeLevelFile(path, rename); !changed) {
            showError(&shell, from.text() + " was not renamed in every level.", changed.error());
            return;
        }
    }
    shell.say("Renamed it in " + counted(users.names().size(), "more level") + '.');
}

Result<> removePrefab(Shell& shell, Session& session, Name name) {
    if (const QStringList users = session.project().usersOf(name, session).names();
        !users.isEmpty() &&
        !confirm(&shell, "Remove " + name.text() + " from the palette?",
                 "It is also in " + listed(users) +
                     ". Its objects stay, but lose the role, art and properties that the palette gives them.",
                 "Remove")) {
        return {};
    }
    return session.editPalette("Remove " + name.text() + " from the palette", [&](Palette& palette, Level&) {
        std::erase_if(palette.prefabs, [&](const Prefab& prefab) { return prefab.name == name; });
    });
}

Result<> storePrefab(Shell& shell, Session& session, const Prefab& original, const Prefab& edited) {
    const Name from = original.name;
    const Name to = edited.name;
    const bool isRenamed = !from.isEmpty() && from != to;
    const QStringList users = isRenamed && session.palette().find(from)
                                  ? session.project().usersOf(from, session).names()
                                  : QStringList();
    const auto store = [&](Palette& palette, Level& level) {
        if (edited.layer == defaultLayerOf(edited.role)) {
            palette.addDefaultLayer(edited.role);
        }
        std::ranges::replace_if(
            palette.prefabs, [&](const Prefab& prefab) { return prefab.name == from; }, edited);
        palette.put(edited);
        if (!users.isEmpty()) {
            // Other levels still use the old name, and without an entry their objects would lose their role.
            // It goes last, so that sketches map its colors to the new name.
            palette.put(original);
        }
        if (isRenamed) {
            renamePrefab(level, from, to);
            renameInStamps(palette, from, to);
            renamePrefabInRules(palette, from, to);
        }
    };
    const QString stepName = isRenamed
                                 ? renamingStep(from, to)
                                 : (from.isEmpty() ? "Add the prefab " : "Edit the prefab ") + to.text();
    return session.editPalette(stepName, store).map([&] {
        if (!users.isEmpty()) {
            session.addNotice(
                {"renamed",
                 QString("%1 stays in the palette too, since it is in %2.").arg(from.text(), listed(users)),
                 {{"Rename It There Too",
                   [&shell, &session, from, to] { renameInOtherLevels(shell, session, from, to); }}}});
        }
        shell.workspace().choosePrefabs({to});
    });
}

} // namespace

void editPrefab(Shell& shell, Name name) {
    Session& session = shell.session();
    const Prefab original = name.isEmpty() ? Prefab() : session.prefab(name);
    const PrefabAnswer answer =
        askAboutPrefab(&shell, session.palette(), original, session.project().folder());
    if (!answer.edited && !answer.isRemoved) {
        return;
    }
    const Result<> done = answer.edited ? storePrefab(shell, session, original, *answer.edited)
                                        : removePrefab(shell, session, name);
    if (!done) {
        showError(&shell, "The palette was not changed.", done.error());
    }
}

} // namespace levelweft
