#include "core/project/world/relinking.h"

#include "core/edit/references.h"
#include "core/generate/output.h"
#include "core/rules/next_level.h"
#include "core/rules/problem.h"

namespace levelweft {
namespace {

Fields withOrWithout(const Fields& fields, const QString& key, const QString& value) {
    return value.isEmpty() ? fields.without(key) : fields.with(key, value);
}

/// What `next=` must say in the level at `from` to name the one at `to`.
QString nextValue(const QString& from, const QString& to) {
    return to.isEmpty() ? to : QFileInfo(from).dir().relativeFilePath(to).chopped(4);
}

LinkChange changeOf(ExitRef of, const QString& next, const QString& entry) {
    Object after = of.exit->object;
    if (next != of.exit->next) {
        after.fields = withOrWithout(after.fields, "next", nextValue(of.level->path, next));
    }
    after.fields = withOrWithout(after.fields, "entry", entry);
    return {of.level->path, of.exit->object, after};
}

/// The level's one exit, if it has no other.
std::optional<ExitRef> soleExitOf(const WorldLevel& level) {
    return level.links.exits.size() == 1 ? std::optional(ExitRef{&level, &level.links.exits.front()})
                                         : std::nullopt;
}

/// What the spawn stands on: a floor in its cell on XZ, or a solid under it on XY.
std::optional<Object> groundUnder(const WorldLevel& level, const Object& spawn) {
    const Grid& grid = level.level.grid;
    const bool isSideOn = grid.plane == Plane::XY;
    const Cell cell = grid.cellOf(spawn.position);
    PrefabTable prefabs(level.palette);
    std::optional<Object> ground;
    level.level.objects.forEach([&](ObjectId, const Object& object) {
        if (grid.cellOf(object.position).u == cell.u && (isSideOn || grid.cellOf(object.position) == cell) &&
            object.position.y <= spawn.position.y && (!ground || object.position.y > ground->position.y) &&
            prefabs[object.prefab].role == (isSideOn ? Role::Solid : Role::Floor)) {
            ground = Object{object.prefab, object.position, prefabs[object.prefab].rotation};
        }
    });
    return ground;
}

} // namespace

Result<> applyLinkChange(Level& level, const LinkChange& change) {
    const ObjectIds ids = level.objects.idsWhere([&](const Object& object) {
        return object.prefab == change.before.prefab && object.position == change.before.position;
    });
    if (ids.empty()) {
        return fail(objectPhrase(change.before) + " has been moved or removed", change.path);
    }
    Object exit = level.objects[ids.front()];
    const QString oldNext = exit.fields.value("next").value_or(QString());
    for (const char* key : {"next", "entry", "id"}) {
        if (const auto value = change.after.fields.value(key); value != change.before.fields.value(key)) {
            exit.fields = withOrWithout(exit.fields, key, value.value_or(QString()));
        }
    }
    // If the exit is otherwise unchanged, the stored object is used whole, so that an undo restores its line
    // exactly.
    level.objects.set(ids.front(), level.objects[ids.front()] == change.before ? change.after : exit);
    // If a recipe made the exit, its `next` setting changes too, or regenerating would restore the old link.
    const QString newNext = exit.fields.value("next").value_or(QString());
    for (auto& recipe : level.recipes) {
        const Output output = recipe->values.json().value("next") == QJsonValue(oldNext) && newNext != oldNext
                                  ? lastOutput(*recipe, level.assets, {})
                                  : nullptr;
        if (output && std::ranges::count(output->objects, change.before) > 0) {
            amendRecipe(recipe, level.assets, [&](RecipeState& state) { state.values.set("next", newNext); });
        }
    }
    return {};
}

Relinking leadTo(ExitRef from, const QString& path) {
    return {{changeOf(from, path, {})}};
}

Relinking joinDoorways(ExitRef one, ExitRef other) {
    const auto idFor = [](ExitRef of) {
        const QString id = idOf(of.exit->object);
        return of.level->links.entrance(id) == of.exit->id ? id : newId();
    };
    const QString oneId = idFor(one);
    const QString otherId = idFor(other);
    Relinking relinking{{changeOf(one, other.level->path, otherId), changeOf(other, one.level->path, oneId)}};
    relinking.changes[0].after.fields = relinking.changes[0].after.fields.with("id", oneId);
    relinking.changes[1].after.fields = relinking.changes[1].after.fields.with("id", otherId);
    return relinking;
}

Relinking putAfter(ExitRef from, const WorldLevel& moved, const World* world) {
    Relinking relinking = leadTo(from, moved.path);
    const std::optional<ExitRef> onward = soleExitOf(moved);
    if (!world || !onward || !soleExitOf(*from.level) || from.exit->next == moved.path ||
        from.level->path == moved.path) {
        return relinking;
    }
    const std::optional<int> member = world->find(moved.path);
    if (member) {
        const std::vector<int>& before = world->before(*member);
        const std::optional<ExitRef> inward =
            before.size() == 1 ? soleExitOf((*world)[before.front()]) : std::nullopt;
        if (!before.empty() && !inward) {
            return relinking;
        }
        if (inward) {
            relinking.changes.push_back(changeOf(*inward, onward->exit->next, onward->exit->entry));
        }
        if (*member == world->start()) {
            relinking.start = onward->exit->next;
        }
    } else if (!onward->exit->isLast()) {
        return relinking;
    }
    relinking.changes.push_back(changeOf(*onward, from.exit->next, from.exit->entry));
    return relinking;
}

std::optional<ExitRef> onlyLastExit(const WorldLevels& levels) {
    std::vector<ExitRef> last;
    for (const auto& level : levels) {
        for (const ExitLink& exit : level->links.exits) {
            if (exit.isLast()) {
                last.push_back({level.get(), &exit});
            }
        }
    }
    return last.size() == 1 ? std::optional(last.front()) : std::nullopt;
}

Level levelToFollow(ExitRef last) {
    constexpr int stripCells = 9;
    const WorldLevel& model = *last.level;
    const Grid& grid = model.level.grid;
    Level level{.grid = grid, .rules = model.level.rules};
    const std::vector<Prefab>& prefabs = model.palette.prefabs;
    const auto anySpawn = std::ranges::find(prefabs, Role::Spawn, &Prefab::role);
    if (!model.links.spawn && anySpawn == prefabs.end()) {
        return level;
    }
    const Object spawn = model.links.spawn ? model.level.objects[*model.links.spawn]
                                           : Object{anySpawn->name, last.exit->object.position};
    const std::optional<Object> ground = groundUnder(model, spawn);
    const bool isSideOn = grid.plane == Plane::XY;
    const double height = ground && !isSideOn ? spawn.position.y - ground->position.y : 0;
    const int row = isSideOn ? 1 : 0;
    for (int u = 0; ground && u < stripCells; ++u) {
        level.objects.append({ground->prefab, grid.positionOf({u, 0}), ground->rotation});
    }
    level.objects.append({spawn.prefab, grid.positionOf({1, row}, height), spawn.rotation});
    level.objects.append({last.exit->object.prefab, grid.positionOf({stripCells - 2, row}, height),
                          last.exit->object.rotation});
    return level;
}

} // namespace levelweft
