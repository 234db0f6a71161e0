#include "core/edit/painting.h"

#include "core/base/decimal.h"

#include <cmath>
#include <unordered_map>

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
    painted.reserve(objects.size());
    for (const Object& object : objects) {
        if (!document.isEditable(object.prefab)) {
            continue;
        }
        const auto here = std::ranges::equal_range(occupants, occupants.empty() ? Spot() : spotOf(object),
                                                   std::less(), &Occupant::first);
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
    level.objects.change(ids, [](const Object&) { return Object(); });
}

void setPrefab(Level& level, const ObjectIds& ids, Name prefab) {
    level.objects.change(ids, [&](Object object) {
        object.prefab = prefab;
        return object;
    });
}

void changeFields(Level& level, const ObjectIds& ids, const std::function<Fields(Fields)>& change) {
    // Most objects share a few sets of fields, and each of those is worked out once.
    constexpr std::size_t mostRemembered = 4096;
    std::unordered_map<std::uint32_t, Fields> changed;
    for (std::size_t at = 0; at < ids.size() && changed.size() < mostRemembered; ++at) {
        const Fields fields = level.objects[ids[at]].fields;
        if (!changed.contains(fields.number())) {
            changed[fields.number()] = change(fields);
        }
    }
    level.objects.change(ids, [&](Object object) {
        const auto known = changed.find(object.fields.number());
        object.fields = known == changed.end() ? change(object.fields) : known->second;
        return object;
    });
}

ObjectIds objectsNamed(const Level& level, Name prefab) {
    return level.objects.idsWhere([&](const Object& object) { return object.prefab == prefab; });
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
