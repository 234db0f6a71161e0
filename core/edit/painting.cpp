#include "core/edit/painting.h"

#include "core/base/decimal.h"

#include <cmath>

namespace levelweft {
namespace {

/// Two objects with the same spot replace each other.
struct Spot {
    Cell cell;
    double height = 0;
    /// A thin wall's spot is an edge, so its cell is counted in halves.
    bool isEdge = false;
    int layer = 0;

    auto operator<=>(const Spot&) const = default;
};

class SpotFinder {
public:
    SpotFinder(const Document& document, Replacing replacing)
        : document_(document), grid_(document.level().grid), replacing_(replacing) {}

    Spot operator()(const Object& object) {
        if (object.prefab != name_) {
            name_ = object.prefab;
            const Prefab& prefab = document_.prefab(name_);
            isEdge_ = prefab.role == Role::Barrier;
            layer_ = replacing_ == Replacing::SameLayer ? document_.palette().layerRank(prefab.layer) : 0;
            lift_ = grid_.plane == Plane::XZ ? prefab.height : 0;
        }
        const Grid cells{grid_.plane, isEdge_ ? grid_.cellSize / 2 : grid_.cellSize};
        const double height = std::round((grid_.heightOf(object.position) - lift_) / grid_.cellSize * 100);
        return {cells.cellOf(object.position), height, isEdge_, layer_};
    }

private:
    const Document& document_;
    Grid grid_;
    Replacing replacing_;
    Name name_;
    bool isEdge_ = false;
    int layer_ = 0;
    double lift_ = 0;
};

/// The existing objects that may share a cell with one of `objects`, ascending.
ObjectIds neighborsOf(const Document& document, const Objects& objects) {
    const Grid& grid = document.level().grid;
    const auto reach = [&](const Object& object) {
        return Area::around(grid.pointOf(object.position), grid.cellSize);
    };
    if (objects.size() > 256) {
        Area all;
        for (const Object& object : objects) {
            all = all.united(reach(object));
        }
        return document.index().within(all);
    }
    ObjectIds found;
    for (const Object& object : objects) {
        std::ranges::copy(document.index().within(reach(object)), std::back_inserter(found));
    }
    return Selection(std::move(found)).ids();
}

} // namespace

Object newObject(const Prefab& prefab, const Grid& grid, QPointF point, double workingHeight) {
    const double height = grid.plane == Plane::XZ ? workingHeight + exactValue(prefab.height) : 0;
    return {prefab.name, grid.positionAt(point, height), prefab.rotation};
}

ObjectIds paint(Level& level, const Document& document, const Objects& objects, Replacing replacing) {
    using Occupant = std::pair<Spot, ObjectId>;
    SpotFinder spotOf(document, replacing);
    std::vector<Occupant> occupants;
    if (replacing != Replacing::Nothing) {
        for (const ObjectId id : document.editable(neighborsOf(document, objects))) {
            occupants.emplace_back(spotOf(level.objects[id]), id);
        }
        std::ranges::stable_sort(occupants, std::less(), &Occupant::first);
    }
    std::vector<bool> taken(occupants.size());
    ObjectIds painted;
    for (const Object& object : objects) {
        if (!document.isEditable(object.prefab)) {
            continue;
        }
        const auto here = std::ranges::equal_range(occupants, spotOf(object), std::less(), &Occupant::first);
        if (here.empty() || taken[here.begin() - occupants.begin()]) {
            painted.push_back(level.objects.add(object));
            continue;
        }
        // Reusing a slot keeps the line where it was in the file.
        taken[here.begin() - occupants.begin()] = true;
        for (const Occupant& occupant : here) {
            level.objects.set(occupant.second, occupant.second == here.front().second ? object : Object());
        }
        painted.push_back(here.front().second);
    }
    return painted;
}

void removeObjects(Level& level, const ObjectIds& ids) {
    for (const ObjectId id : ids) {
        level.objects.remove(id);
    }
}

void setPrefab(Level& level, const ObjectIds& ids, Name prefab) {
    for (const ObjectId id : ids) {
        Object object = level.objects[id];
        object.prefab = prefab;
        level.objects.set(id, object);
    }
}

ObjectIds objectsNamed(const Level& level, Name prefab) {
    ObjectIds ids;
    level.objects.forEach([&](ObjectId id, const Object& object) {
        if (object.prefab == prefab) {
            ids.push_back(id);
        }
    });
    return ids;
}

std::optional<ObjectId> topObjectAt(const Document& document, QPointF point) {
    const Level& level = document.level();
    ObjectIds ids = document.editable(document.index().covering(point));
    // A thin wall is a strip along the middle of its square.
    std::erase_if(ids, [&](ObjectId id) {
        const Object& object = level.objects[id];
        return document.prefab(object.prefab).role == Role::Barrier &&
               !level.grid.covers(object, point, {object.fields.scale().x, 0.4F, 0.4F});
    });
    if (ids.empty()) {
        return std::nullopt;
    }
    return std::ranges::max(ids, {}, [&](ObjectId id) {
        const Object& object = level.objects[id];
        return std::tuple(document.palette().layerRank(document.prefab(object.prefab).layer),
                          level.grid.nearnessOf(object.position), id);
    });
}

} // namespace levelweft
