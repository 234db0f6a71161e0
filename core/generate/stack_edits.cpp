#include "core/generate/stack_edits.h"

#include "core/generate/edits/ownership.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/layers.h"

#include <set>

namespace levelweft {
namespace {

void change(std::shared_ptr<const RecipeState>& recipe, const std::function<void(RecipeState&)>& edit) {
    RecipeState state = *recipe;
    edit(state);
    recipe = std::make_shared<const RecipeState>(std::move(state));
}

/// Removes the objects that the painted ones replace on a recipe that stands on terrain. A brush works at one
/// height, so it does not find those lifted objects itself.
void replaceWhatWasLifted(Level& level, const ObjectIds& painted, PrefabTable& prefabs) {
    const auto spotOf = [&](const Object& object) {
        return std::tuple(object.position.x, object.position.y, object.position.z,
                          layerNameOf(object, prefabs[object.prefab]));
    };
    std::set<std::tuple<float, float, float, QString>> spots;
    Area area;
    for (const ObjectId id : painted) {
        spots.insert(spotOf(level.objects[id]));
        area = area.united(Area::around(level.grid.pointOf(level.objects[id].position), 0));
    }
    for (const ObjectId id : level.objects.idsWhere(
             [&](const Object& object) { return area.contains(level.grid.pointOf(object.position)); })) {
        if (const Object& object = level.objects[id]; !std::ranges::binary_search(painted, id) &&
                                                      !level.grid.isScaled(object) &&
                                                      spots.contains(spotOf(object))) {
            level.objects.remove(id);
        }
    }
}

/// Restores each large tile that the brush replaced with a one-cell object, and keeps that object beside it.
/// A brush replaces whatever has its center in the painted cell, which would leave a hole.
void keepLargeTiles(const Level& before, Level& after, ObjectIds& painted) {
    for (ObjectId& id : painted) {
        if (const Object small = after.objects[id]; before.objects[id].exists() &&
                                                    before.grid.isScaled(before.objects[id]) &&
                                                    !after.grid.isScaled(small)) {
            after.objects.set(id, before.objects[id]);
            id = after.objects.add(small);
        }
    }
    after.objects.markPainted(painted);
    std::ranges::sort(painted);
}

} // namespace

Result<Level> withPinnedCells(const Level& level, const Cells& cells) {
    if (level.recipes.empty()) {
        return fail("this level has no recipe, so nothing would replace its objects");
    }
    Level pinned = level;
    for (auto& recipe : pinned.recipes) {
        const QRect site = ownGridOf(*recipe).site();
        change(recipe, [&](RecipeState& state) {
            std::ranges::copy_if(cells, std::back_inserter(state.newPins), [&](Cell cell) {
                return site.contains(cell.u, cell.v) || level.recipes.size() == 1;
            });
            sortCells(state.newPins);
        });
    }
    return pinned;
}

Result<> renameRecipe(Level& level, const QString& from, const QString& to) {
    if (to.trimmed().isEmpty()) {
        return fail("a recipe needs a name");
    }
    if (from != to && recipeNamed(level.recipes, to)) {
        return fail(QString("the level has a recipe called \"%1\" already").arg(to));
    }
    for (auto& recipe : level.recipes) {
        if (recipe->name == from && from != to) {
            change(recipe, [&](RecipeState& state) { state.name = to; });
        }
    }
    return {};
}

void detachRecipe(Level& level, const QString& name) {
    const auto detached = std::ranges::find(level.recipes, name, &RecipeState::name);
    if (detached == level.recipes.end()) {
        return;
    }
    const QRect site = ownGridOf(**detached).site();
    for (auto lower = level.recipes.begin(); lower != detached; ++lower) {
        if (std::ranges::count((*lower)->sites, site) > 0) {
            change(*lower, [&](RecipeState& state) {
                state.sites.erase(std::ranges::find(state.sites, site));
                state.detachedSites.push_back(site.translated(-state.place.at.u, -state.place.at.v));
            });
        }
    }
    if (findRecipe((*detached)->kind)->ground) {
        level.recipeMemory.detached.push_back(*detached);
    }
    level.recipes.erase(detached);
    if (level.recipes.empty()) {
        level.objects.clearPainted();
        level.recipeMemory.unverified.reset();
    }
}

void finishPainting(const Level& before, Level& after, const Palette& palette) {
    for (std::size_t index = 0; index < after.recipes.size(); ++index) {
        if (const Recipe& recipe = *findRecipe(after.recipes[index]->kind); recipe.followEdit) {
            recipe.followEdit(index, before, after, palette);
        }
    }
    ObjectIds fresh = after.recipes.empty() ? ObjectIds() : after.objects.painted();
    const ArtLayers artLayers(after);
    std::erase_if(fresh, [&](ObjectId id) {
        return artLayers.holds(after.objects[id]) ||
               (before.objects.isPainted(id) && before.objects[id].prefab == after.objects[id].prefab);
    });
    if (fresh.empty()) {
        return;
    }
    PrefabTable prefabs(palette);
    for (auto& state : after.recipes) {
        const Recipe& recipe = *findRecipe(state->kind);
        if (state->isHidden || (state->elevation == 0 && !recipe.finishPainting)) {
            continue;
        }
        const OwnGrid grid = recipe.ownGrid(*state);
        const RecipeStorey storey(*state, after.assets);
        ObjectIds within;
        std::ranges::copy_if(fresh, std::back_inserter(within), [&](ObjectId id) {
            const Object& object = after.objects[id];
            return object.exists() && grid.covers(grid.cellOf(object.position)) &&
                   storey.holds(object, prefabs[object.prefab]);
        });
        if (recipe.hasTiles && grid.hasLargeCells()) {
            keepLargeTiles(before, after, within);
        }
        if (!within.empty() && state->elevation != 0) {
            replaceWhatWasLifted(after, within, prefabs);
        }
        const Cells more = !within.empty() && recipe.finishPainting
                               ? recipe.finishPainting(*state, after, within, prefabs)
                               : Cells();
        if (!more.empty()) {
            change(state, [&](RecipeState& changed) {
                std::ranges::copy(more, std::back_inserter(changed.newOwnPins));
                sortCells(changed.newOwnPins);
            });
        }
    }
}

} // namespace levelweft
