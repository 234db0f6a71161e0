#include "core/edit/dressing/overrides.h"

#include "core/edit/dressing/dressing_plan.h"

namespace levelweft {
namespace {

/// The slots that the designer has changed. A gesture either continues from its last preview or restarts from
/// `start`, so a slot that differs from only one of the two was changed by the rules.
ObjectIds changedByHand(const Level& level, const Level& start, const Level& shown) {
    ObjectIds ids = level.objects.differences(shown.objects);
    std::erase_if(ids, [&](ObjectId id) { return level.objects[id] == start.objects[id]; });
    return ids;
}

/// Moves an object from the center of a cell, where a brush paints it, to where a set with a `shift` places
/// its art.
Object ontoLattice(Object object, const SetPlan& set) {
    const Grid& grid = set.lattice.grid;
    if (!set.shift.isNull() && grid.isOnGrid(object.position)) {
        const QPointF own = set.lattice.ownPoint(grid.pointOf(object.position));
        object.position =
            grid.positionAt(set.lattice.worldPoint(own + set.shift - RuleLattice::cellAt(set.shift)),
                            grid.heightOf(object.position));
    }
    return object;
}

void recordOverridesOnLayer(Level& level, const Level& start, const Level& shown, const SetPlan& set) {
    std::optional<LevelDressing> dressing = dressingOf(level);
    if (!dressing) {
        return;
    }
    std::vector<Vec3>& erased = dressing->layers[set.layer.text()].erased;
    const auto isRulesArt = [&](const Object& object) {
        return object.fields.layer() == set.layer && !isOverride(object);
    };
    for (const ObjectId id : changedByHand(level, start, shown)) {
        const Object& was = start.objects[id].exists() ? start.objects[id] : shown.objects[id];
        if (isRulesArt(was)) {
            erased.push_back(was.position);
        }
        // If the designer has only removed `override=true`, the art goes back to the rules.
        if (const Object now = level.objects[id]; isRulesArt(now) && asOverride(now) != was) {
            level.objects.set(id, asOverride(ontoLattice(now, set)));
        }
    }
    setDressing(level, dressing);
}

void recordPaintedTiles(Level& level, const Level& start, const Document& document,
                        const DressingPlan& plan) {
    const Level& shown = document.level();
    for (const ObjectId id : changedByHand(level, start, shown)) {
        const Object painted = level.objects[id];
        const Prefab& prefab = document.prefab(painted.prefab);
        if (!prefab.tile || painted.prefab == start.objects[id].prefab || !painted.fields.layer().isEmpty()) {
            continue;
        }
        const Area near = Area::around(level.grid.pointOf(painted.position), level.grid.cellSize / 2);
        for (const ObjectId under : document.index().candidates(near)) {
            const Object art = level.objects[under];
            const SetPlan* set = setOfLayer(&plan, art.fields.layer());
            const std::optional<TileOfSet>& tile = document.prefab(art.prefab).tile;
            if (!set || !tile || tile->set.name != prefab.tile->set.name ||
                !document.layers().value(set->layer.text()).isEditable()) {
                continue;
            }
            if (Object replacement = ontoLattice(painted, *set);
                set->isSameSpot(replacement.position, art.position)) {
                replacement.fields = replacement.fields.with("layer", set->layer.text());
                level.objects.set(id, shown.objects[id]);
                level.objects.set(under, asOverride(replacement));
                break;
            }
        }
    }
}

} // namespace

void recordOverrides(Level& level, const Level& start, const Document& document) {
    if (!isDressed(level)) {
        return;
    }
    const DressedState last = lastDressed(level);
    // A level that equals the last dressed snapshot has been handled already, perhaps on another thread.
    if (!last.plan || level.objects.differencesUpTo(last.objects, 0)) {
        return;
    }
    if (const SetPlan* set = setOfLayer(last.plan.get(), document.currentLayer())) {
        recordOverridesOnLayer(level, start, document.level(), *set);
    } else if (document.currentLayer().isEmpty()) {
        recordPaintedTiles(level, start, document, *last.plan);
    }
}

std::size_t releaseOverrides(Level& level, const Area& area) {
    std::optional<LevelDressing> dressing = dressingOf(level);
    if (!dressing) {
        return 0;
    }
    const auto isWithin = [&](Vec3 position) { return area.contains(level.grid.pointOf(position)); };
    const ArtLayers artLayers(level);
    const ObjectIds ids = level.objects.idsWhere([&](const Object& object) {
        return isWithin(object.position) && artLayers.holds(object) && isOverride(object);
    });
    level.objects.change(ids, [](const Object&) { return Object(); });
    std::size_t count = ids.size();
    for (LayerDressing& layer : dressing->layers) {
        count += std::erase_if(layer.erased, isWithin);
    }
    setDressing(level, dressing);
    return count;
}

std::vector<Vec3> overriddenSpots(const Document& document, const Area& area) {
    const Level& level = document.level();
    const ArtLayers artLayers(level);
    std::vector<Vec3> spots;
    for (const Object& object : level.objects.at(document.index().candidates(area))) {
        if (artLayers.holds(object) && isOverride(object)) {
            spots.push_back(object.position);
        }
    }
    for (const LayerDressing& layer : dressingOf(level).value_or(LevelDressing()).layers) {
        std::ranges::copy_if(layer.erased, std::back_inserter(spots),
                             [&](Vec3 spot) { return area.contains(level.grid.pointOf(spot)); });
    }
    return spots;
}

} // namespace levelweft
