#include "ui/features/world/world_edits.h"

#include "core/base/files.h"
#include "core/edit/dressing/dress.h"
#include "core/format/recipe_file.h"
#include "core/model/palette/world_map.h"
#include "core/model/stage.h"
#include "core/project/level_folder.h"
#include "core/project/world/linked_levels.h"
#include "ui/features/world/level_name_dialog.h"
#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QRegularExpression>

#include <span>

namespace levelweft {
namespace {

using LinkChanges = std::vector<LinkChange>;

LinkChanges reversed(const LinkChanges& changes) {
    LinkChanges back(changes.size());
    std::ranges::transform(changes.rbegin(), changes.rend(), back.begin(), &LinkChange::reversed);
    return back;
}

/// Saves a tab after `change` has been applied to it, provided that is its only unsaved edit.
void saveWhenRelinked(Shell& shell, Session& session, const LinkChange& change) {
    Level expected = session.committed();
    if (!session.file().isModified() && !session.file().changedOnDisk() &&
        applyLinkChange(expected, change)) {
        QTimer::singleShot(0, &session, [&shell, &session, objects = expected.objects] {
            if (session.committed().objects == objects && session.file().isModified()) {
                shell.files().save(session);
            }
        });
    }
}

/// Applies a link change to an open level or to a file. The level of `owner` is skipped, since the undo step
/// itself changes it.
Result<> changeLink(Shell& shell, const Session* owner, const QString& stepName, const LinkChange& change) {
    Result<> applied;
    const auto apply = [&](Level& level) { applied = applyLinkChange(level, change); };
    Session* tab = shell.workspace().find(change.path);
    if (!tab) {
        return changeLevelFile(change.path, apply).and_then([&] { return applied; });
    }
    saveWhenRelinked(shell, *tab, change);
    if (tab != owner) {
        tab->edit(stepName, apply);
    }
    return applied;
}

/// Makes all of the changes, or none.
Result<> changeLinks(Shell& shell, const Session* owner, const QString& stepName,
                     const LinkChanges& changes) {
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        if (Result<> done = changeLink(shell, owner, stepName, *change); !done) {
            for (const LinkChange& back : reversed({changes.begin(), change})) {
                std::ignore = changeLink(shell, owner, stepName, back);
            }
            return done;
        }
    }
    return {};
}

QByteArray bytesOfLevel(const QString& path) {
    return readFile(path).value_or(QByteArray()) + readFile(recipePathOf(path)).value_or(QByteArray());
}

/// Returns a `Step::changeFiles` that writes a new level, and on undo removes it again unless it has been
/// edited.
std::function<Result<>(const QString&, bool)> levelMaker(Workspace& workspace, const Level& level) {
    return [&workspace, level, written = std::make_shared<QByteArray>()](const QString& path,
                                                                         bool isForward) -> Result<> {
        if (isForward) {
            return isPresent(path) ? Result<>() : saveLevel(level, path).map([&](const QStringList&) {
                *written = bytesOfLevel(path);
            });
        }
        Session* tab = workspace.find(path);
        if (bytesOfLevel(path) != *written || (tab && tab->isModified())) {
            emit workspace.statusMessage(QFileInfo(path).fileName() + " stays, since it has been worked on.");
            return {};
        }
        if (tab) {
            workspace.close(*tab);
        }
        QFile::remove(recipePathOf(path));
        return QFile::remove(path) ? Result<>() : fail("cannot be removed", path);
    };
}

std::optional<ExitRef> exitIn(const WorldLevel& level, Vec3 position) {
    const auto exit = std::ranges::find(level.links.exits, position,
                                        [](const ExitLink& link) { return link.object.position; });
    return exit == level.links.exits.end() ? std::nullopt : std::optional(ExitRef{&level, &*exit});
}

void storePlaces(const QHash<QString, QPointF>& byPath, Palette& palette, const QString& paletteFolder) {
    QHash<QString, QPointF> byKey;
    for (auto entry = byPath.begin(); entry != byPath.end(); ++entry) {
        byKey[worldKeyOf(entry.key(), paletteFolder)] = entry.value();
    }
    setWorldPlaces(palette, byKey);
}

QString baseName(const QString& path) {
    return QFileInfo(path).completeBaseName();
}

/// "Room1" for "Room4", and "Level1" for a name without a number.
QString firstOfSeries(QString name) {
    static const QRegularExpression number("\\d+$");
    return name.contains(number) ? name.replace(number, "1") : "Level1";
}

} // namespace

void WorldEdits::Step::followRename(const QString& path, const QString& newPath) {
    newLevel = newLevel == path ? newPath : newLevel;
    for (LinkChange& link : links) {
        if (QFileInfo(link.path).path() == QFileInfo(path).path()) {
            link.path = link.path == path ? newPath : link.path;
            levelweft::followRename(link.before, baseName(path), baseName(newPath));
            levelweft::followRename(link.after, baseName(path), baseName(newPath));
        }
    }
}

bool WorldEdits::commitStep(const Step& step) {
    Session& session = shell_.session();
    const bool isInProject = &session.project() == world_.project();
    if (!isInProject && (!step.links.empty() || !step.changeFiles)) {
        shell_.say("Open one of this world's levels first. Its tab keeps the step for Undo.");
        return false;
    }
    const auto changeOthers = [&shell = shell_, &world = world_, owner = &session, original = step,
                               renamesBefore = std::ssize(world_.renames())](bool isForward) {
        Step now = original;
        for (const auto& [path, newPath] : std::span(world.renames()).subspan(renamesBefore)) {
            now.followRename(path, newPath);
        }
        const auto links = [&] {
            return changeLinks(shell, owner, now.name, isForward ? now.links : reversed(now.links));
        };
        const auto files = [&] {
            return now.changeFiles ? now.changeFiles(now.newLevel, isForward) : Result<>();
        };
        const Result<> done = isForward ? files().and_then(links) : links().and_then(files);
        world.rescan();
        return done;
    };
    const auto changeOwn = [&](Palette& palette, Level& level) {
        if (step.changeMap && isInProject) {
            step.changeMap(palette, session.project().folder());
        }
        for (const LinkChange& change : step.links) {
            if (shell_.workspace().find(change.path) == &session) {
                std::ignore = applyLinkChange(level, change);
            }
        }
    };
    const SideEffect effect = [&session, changeOthers](bool isRedo) {
        if (const Result<> done = changeOthers(isRedo); !done) {
            session.addNotice(
                {"world", "The world's other levels could not follow that step. " + done.error().text()});
        }
    };
    const bool touchesFiles = !step.links.empty() || step.changeFiles;
    const Result<> done = changeOthers(true).and_then([&] {
        return session.editPalette(step.name, changeOwn, touchesFiles ? effect : nullptr)
            .or_else([&](const Error&) { std::ignore = changeOthers(false); });
    });
    if (!done) {
        showError(&shell_, "The world was not changed.", done.error());
    }
    return done.has_value();
}

void WorldEdits::place(const QString& stepName, const QHash<QString, QPointF>& places) {
    commitStep({.name = stepName, .changeMap = [places](Palette& palette, const QString& folder) {
                    storePlaces(places, palette, folder);
                }});
}

void WorldEdits::startIn(const QString& path) {
    commitStep({.name = "Start the world in " + baseName(path),
                .changeMap = [path, members = world_.study()->pathsInWorldOf(path)](Palette& palette,
                                                                                    const QString& folder) {
                    startWorldIn(path, members, palette, folder);
                }});
}

void WorldEdits::relink(const QString& stepName, const ExitAt& from, const QString& target,
                        const std::function<Relinking(ExitRef, const WorldStudy&)>& plan,
                        const QHash<QString, QPointF>& places) {
    const std::shared_ptr<const WorldStudy> study =
        world_.isCurrent() ? world_.study() : world_.makeStudyTask()({});
    const std::shared_ptr<const WorldLevel> level = study->levelAt(from.path);
    const std::optional<ExitRef> exit = exitIn(*level, from.position);
    Relinking relinking = exit ? plan(*exit, *study) : Relinking();
    std::erase_if(relinking.changes, [](const LinkChange& change) { return change.before == change.after; });
    if (relinking.changes.empty()) {
        return;
    }
    Step step{stepName, relinking.changes};
    if (!target.isEmpty()) {
        // Joining two worlds must not move the start just because of how their levels are named. A single
        // level that leads into the middle of a world is a side entrance, and does not become the start.
        const QStringList own = study->pathsInWorldOf(from.path);
        const QStringList other = study->pathsInWorldOf(target);
        const QString kept = own.size() == 1 && other.first() != target ? other.first() : own.first();
        step.changeMap = [start = relinking.start.isEmpty() ? kept : relinking.start, members = own + other,
                          places](Palette& palette, const QString& folder) {
            if (!places.isEmpty()) {
                storePlaces(places, palette, folder);
            }
            startWorldIn(start, members, palette, folder);
        };
    }
    commitStep(step);
}

void WorldEdits::link(const ExitAt& from, const QString& path, bool reorders) {
    relink("Lead " + baseName(from.path) + " to " + baseName(path), from, path,
           [&](ExitRef exit, const WorldStudy& study) {
               const std::optional<WorldMember> member = study.memberAt(from.path);
               return reorders
                          ? putAfter(exit, *study.levelAt(path), member ? &member->proved->world : nullptr)
                          : leadTo(exit, path);
           });
}

void WorldEdits::joinDoorways(const ExitAt& one, const ExitAt& other, const QHash<QString, QPointF>& places) {
    relink(
        "Join " + baseName(one.path) + " and " + baseName(other.path), one, other.path,
        [&](ExitRef exit, const WorldStudy& study) {
            const std::shared_ptr<const WorldLevel> level = study.levelAt(other.path);
            const std::optional<ExitRef> partner = exitIn(*level, other.position);
            return partner ? levelweft::joinDoorways(exit, *partner) : Relinking();
        },
        places);
}

void WorldEdits::unlink(const ExitAt& from) {
    relink("Unlink an exit of " + baseName(from.path), from, {},
           [](ExitRef exit, const WorldStudy&) { return leadTo(exit, {}); });
}

QString WorldEdits::addLevel(const QString& near, std::optional<QPointF> place,
                             QHash<QString, QPointF> otherPlaces) {
    const QString folder = world_.folder();
    if (folder.isEmpty()) {
        shell_.say("Save a level or choose a folder first.");
        return {};
    }
    const std::shared_ptr<const WorldStudy> study =
        world_.isCurrent() ? world_.study() : world_.makeStudyTask()({});
    WorldLevels chain;
    if (const std::optional<WorldMember> member = study->memberAt(near)) {
        chain = member->proved->world.levels();
    } else if (world_.paths().contains(near)) {
        chain = {study->levelAt(near)};
    }
    const std::optional<ExitRef> last =
        &shell_.session().project() == world_.project() ? onlyLastExit(chain) : std::nullopt;
    const LevelNameAnswer answer = askForLevelName(
        &shell_,
        {.action = "Create",
         .folder = folder,
         .suggestion = baseName(freeLevelPath(
             folder, last && chain.size() > 1 ? last->level->name() : firstOfSeries(baseName(near)))),
         .option = last ? "Lead on to it from the exit of " + last->level->name() : QString(),
         .isOptionOn = chain.size() > 1 || world_.paths().size() == 1});
    if (answer.name.isEmpty()) {
        return {};
    }
    QString path = QDir(folder).filePath(answer.name + ".txt");
    otherPlaces[path] = place.value_or(QPointF());
    const bool isLinked = last && answer.isOptionOn;
    const Level& like = shell_.session().level();
    Level level = isLinked ? levelToFollow(*last) : Level{.grid = like.grid, .rules = like.rules};
    const Stage stage = stageOf(like);
    setStage(level, {.background = stage.background, .screen = stage.screen});
    if (isDressed(like) && &shell_.session().project() == world_.project()) {
        level = dressed(level, shell_.session().palette()).value_or(level);
    }
    const auto changeMap = [=, members = isLinked ? study->pathsInWorldOf(near) << path : QStringList()](
                               Palette& palette, const QString& paletteFolder) {
        if (place) {
            storePlaces(otherPlaces, palette, paletteFolder);
        }
        if (isLinked) {
            startWorldIn(members.first(), members, palette, paletteFolder);
        }
    };
    const bool isAdded =
        commitStep({"Add " + answer.name, isLinked ? leadTo(*last, path).changes : LinkChanges(), changeMap,
                    levelMaker(shell_.workspace(), level), path});
    return isAdded ? path : QString();
}

} // namespace levelweft
