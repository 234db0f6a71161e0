#include "core/edit/painting.h"

#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/edit/layer_edits.h"
#include "core/model/art/art_shape.h"
#include "core/model/meshes/model.h"
#include "core/model/objects/outline.h"
#include "core/model/stage.h"

#include <QSet>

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
    std::uint32_t layer = 0;

    auto operator<=>(const Spot&) const = default;
};

class SpotFinder {
public:
    SpotFinder(const Document& document, Replacing replacing)
        : document_(document), grid_(document.level().grid), replacing_(replacing) {}

    Name layerOf(const Object& object) const {
        return replacing_ == Replacing::SameLayer ? document_.drawOrder().layerOf(object) : Name();
    }

    Spot operator()(const Object& object) const {
        const Prefab& prefab = document_.prefab(object.prefab);
        const bool isEdge = prefab.role == Role::Barrier;
        const double lift = grid_.plane == Plane::XZ ? prefab.height : 0;
        const Grid cells{grid_.plane, isEdge ? grid_.cellSize / 2 : grid_.cellSize};
        const double height = std::round((grid_.heightOf(object.position) - lift) / grid_.cellSize * 100);
        const QPointF seat = grid_.pointOf(object.position) - gridFitOffsetOf(prefab, object, grid_);
        return {cells.cellAt(seat), height, isEdge, layerOf(object).number()};
    }

private:
    const Document& document_;
    Grid grid_;
    Replacing replacing_;
};

/// A zone, a path or a note neither replaces anything nor is replaced.
bool takesNoCell(const Document& document, const Object& object) {
    return object.fields.hasOutlineKey() && isMarkup(object, document.prefab(object.prefab));
}

/// The existing objects that may share a cell with one of `objects`.
ObjectIds neighborsOf(const Document& document, const Objects& objects) {
    const Grid& grid = document.level().grid;
    Area all;
    for (const Object& object : objects) {
        all = all.united(grid.areaOf(grid.cellAt(
            grid.pointOf(object.position) - gridFitOffsetOf(document.prefab(object.prefab), object, grid))));
    }
    // A thin wall's spot reaches a quarter of a cell past its edge.
    ObjectIds ids = document.index().within(all.grown(grid.cellSize * 0.3));
    std::erase_if(ids, [&](ObjectId id) { return takesNoCell(document, document.level().objects[id]); });
    return ids;
}

} // namespace

Object newObject(const Prefab& prefab, const Grid& grid, QPointF point, double workingHeight) {
    const double height = grid.plane == Plane::XZ ? workingHeight + exactValue(prefab.height) : 0;
    return {prefab.name, grid.positionAt(point, height), prefab.rotation};
}

ObjectIds paint(Level& level, const Document& document, const Objects& objects, Replacing replacing) {
    using Occupant = std::pair<Spot, ObjectId>;
    const SpotFinder spotOf(document, replacing);
    LayerSetter setter(document.palette());
    std::vector<Occupant> occupants;
    if (replacing != Replacing::Nothing) {
        // Only objects in painted cells are sorted. The layer is tested first, since it rules out most.
        NameTable<bool> isPaintedOn;
        QSet<Cell> paintedCells;
        for (const Object& object : objects) {
            isPaintedOn[spotOf.layerOf(object)] = true;
            paintedCells.insert(spotOf(object).cell);
        }
        for (const ObjectId id : neighborsOf(document, objects)) {
            if (const Object& near = level.objects[id];
                isPaintedOn[spotOf.layerOf(near)] && document.isEditable(near)) {
                if (const Spot spot = spotOf(near); paintedCells.contains(spot.cell)) {
                    occupants.emplace_back(spot, id);
                }
            }
        }
        std::ranges::stable_sort(occupants, std::less(), &Occupant::first);
    }
    std::vector<bool> taken(occupants.size());
    ObjectIds painted;
    painted.reserve(objects.size());
    for (const Object& given : objects) {
        const Object object = setter.tidied(given);
        if (!document.isEditable(object)) {
            continue;
        }
        const auto here = std::ranges::equal_range(occupants, occupants.empty() ? Spot() : spotOf(object),
                                                   std::less(), &Occupant::first);
        if (here.empty() || taken[here.begin() - occupants.begin()] || takesNoCell(document, object)) {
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
    // What is painted is the designer's, even where a recipe had made the same.
    if (!level.recipes.empty()) {
        level.objects.markPainted(painted);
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

ObjectIds objectsWithin(const Document& document, const Area& area) {
    return document.editable(document.drawOrder().whereDrawn(document.level().objects, [&](QPointF shift) {
        return document.index().within(shifted(area, -shift));
    }));
}

ObjectIds objectsInCellAt(const Document& document, QPointF point) {
    return document.editable(document.drawOrder().whereDrawn(document.level().objects, [&](QPointF shift) {
        return document.index().inCell(document.level().grid.cellAt(point - shift));
    }));
}

ObjectIds filterByLayer(const Document& document, ObjectIds ids, Name layer) {
    std::erase_if(ids, [&](ObjectId id) {
        return !layer.isEmpty() && document.drawOrder().layerOf(document.level().objects[id]) != layer;
    });
    return ids;
}

std::optional<ObjectId> topObjectAt(const Document& document, QPointF point, Name layer) {
    const Level& level = document.level();
    const double overhang = overhangOf(level, document.palette());
    const QSize levelPixels = stageOf(level).cellPixels;
    const auto covering = [&](QPointF shift) {
        ObjectIds found = document.index().covering(point - shift);
        // A thin wall is a strip along the middle of its square, and a model is found by its own size below.
        std::erase_if(found, [&](ObjectId id) {
            const Object& object = level.objects[id];
            return takesNoCell(document, object) || modelOf(document.prefab(object.prefab)) ||
                   (document.prefab(object.prefab).role == Role::Barrier &&
                    !level.grid.covers(object, point - shift, {object.fields.scale().x, 0.4F, 0.4F}));
        });
        if (overhang > 0) {
            std::ranges::copy_if(
                document.index().candidates(Area::around(point - shift, overhang)), std::back_inserter(found),
                [&](ObjectId id) {
                    const Object& object = level.objects[id];
                    const Prefab& prefab = document.prefab(object.prefab);
                    if (const Model* model = modelOf(prefab)) {
                        // The margin lets a sheet that is seen edge on be clicked.
                        return footprintOf(*model, object, level.grid)
                            .grown(level.grid.cellSize / 25)
                            .contains(point - shift);
                    }
                    return hasSizedPicture(prefab) &&
                           ArtShape::of(prefab)
                               .box(levelPixels, Flip::of(object.fields).diagonal)
                               .contains(artPlacement(level.grid, object).inverted().map(point - shift));
                });
        }
        return found;
    };
    DrawOrder& order = document.drawOrder();
    const ObjectIds ids =
        filterByLayer(document, document.editable(order.whereDrawn(level.objects, covering)), layer);
    if (ids.empty()) {
        return std::nullopt;
    }
    return std::ranges::max(ids, {},
                            [&](ObjectId id) { return order.depthOf(level.grid, level.objects[id], id); });
}

std::optional<ObjectId> pickedObjectAt(const Document& document, QPointF point) {
    const std::optional<ObjectId> onCurrent = topObjectAt(document, point, document.currentLayer());
    return onCurrent || document.currentLayer().isEmpty() ? onCurrent : topObjectAt(document, point);
}

} // namespace levelweft
