#include "core/generate/blocks/tile_edits.h"

#include "core/generate/blocks/tile_pins.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/prefab_renames.h"

#include <map>
#include <set>

namespace levelweft {
namespace {

/// Recognizes the walls and floors that a recipe itself draws with, as opposed to the designer's other
/// prefabs.
class Materials {
public:
    Materials(const RecipeState& state, DrawingOf drawingOf)
        : drawing(drawingOf(state, state.elevation)), state_(state) {}

    std::optional<Object> wallAt(Cell tile) const {
        return named(drawing.grid().hasThinWalls && Tiles::isCell(tile) ? drawing.blockAt(tile)
                                                                        : drawing.wallAt(tile));
    }
    std::optional<Object> floorAt(Cell tile) const { return named(drawing.floorAt(tile)); }

    bool isFloor(const Object& object) const {
        const std::optional<Object> floor = floorAt({1, 1});
        return floor && drawing.fillsTile(object) && object.prefab == floor->prefab;
    }
    /// Any building counts as a wall in a city, and a plain block counts as one in every style.
    bool isWall(const Object& object, Cell tile) const {
        const std::optional<Object> wall = wallAt(tile);
        const bool isBuilding =
            drawing.style() == WallStyle::City && object.prefab.view().starts_with("Building");
        return wall && std::abs(object.fields.scale().x) == wall->fields.scale().x &&
               (object.prefab == wall->prefab || isBuilding ||
                object.prefab == named(drawing.blockAt(tile))->prefab);
    }

    TileDrawing drawing;

private:
    std::optional<Object> named(const std::optional<Object>& object) const {
        Objects one = object ? Objects{*object} : Objects();
        applyRenames(state_, one);
        return object ? std::optional(one.front()) : std::nullopt;
    }

    const RecipeState& state_;
};

/// Does the work of `refitEdits`. An index `at` refers to the same object in `CarriedEdits::was` and `now`.
class Refitting {
public:
    Refitting(CarriedEdits& edits, DrawingOf drawingOf)
        : edits_(edits), from_(edits.before, drawingOf), to_(edits.after, drawingOf),
          grid_(to_.drawing.grid()), pinned_(edits.after.pins.cells.begin(), edits.after.pins.cells.end()) {}

    void run() {
        const TileDrawing& was = from_.drawing;
        const TileDrawing& is = to_.drawing;
        const bool isRedrawn = was.style() != is.style() || was.tileSize() != is.tileSize() ||
                               was.sizeOf({1, 1}) != is.sizeOf({1, 1});
        if (!isRedrawn && is.form().size.expandedTo(was.form().size) == is.form().size &&
            grid_.storeys >= was.grid().storeys) {
            return;
        }
        std::vector<std::size_t> displaced;
        for (std::size_t at = 0; at < edits_.was.size(); ++at) {
            const Cell tile = tileOf(at);
            if (!pinned_.contains(tile) || !was.grid().isOnFloor(edits_.was[at].position)) {
                continue;
            }
            if (!isInside(tile, is) && from_.isFloor(edits_.was[at])) {
                floorsLeft_[tile] = at;
            }
            if (isRedrawn) {
                redraw(at, tile);
            }
            const Role role = edits_.prefabs[edits_.was[at].prefab].role;
            const bool isCutOff = isPiece(role) && isInside(tile, was) && !isInside(tile, is);
            const bool needsCell = isPiece(role) || role == Role::Solid || role == Role::Hazard;
            // A door that grows with its tile would shut in a spawn that shares it.
            const bool isCrowded =
                isRedrawn && isPiece(role) && isInside(tile, is) && !pieces_.insert(tile).second;
            if (isCutOff || isCrowded ||
                (edits_.now[at].exists() && needsCell && !Tiles::isCell(tile) && grid_.hasThinWalls &&
                 !from_.drawing.grid().hasThinWalls && isInside(tile, is) &&
                 !to_.isWall(edits_.now[at], tile))) {
                displaced.push_back(at);
            } else if (edits_.now[at].exists() && role != Role::Decor) {
                (role == Role::Floor ? floored_ : taken_).insert(tile);
            }
        }
        for (const std::size_t at : displaced) {
            relocate(at);
        }
        if (from_.drawing.grid().hasThinWalls && !grid_.hasThinWalls) {
            floorOpenEdges();
        }
        if (grid_.storeys < was.grid().storeys) {
            std::erase_if(pinned_, [&](Cell tile) { return storeyOfOwnCell(tile) >= grid_.storeys; });
        }
        edits_.after.pins.cells.assign(pinned_.begin(), pinned_.end());
    }

private:
    static bool isInside(Cell tile, const TileDrawing& drawing) {
        const Cell flat = withoutStorey(tile);
        const int storey = storeyOfOwnCell(tile);
        return flat.u > 0 && flat.v > 0 && flat.u < drawing.form().size.width() - 1 &&
               flat.v < drawing.form().size.height() - 1 && storey >= 0 && storey < drawing.grid().storeys;
    }

    /// The height that an object has on `tile`, if it stays as far over its floor as it was.
    double heightOn(Cell tile, std::size_t at) const {
        if (from_.drawing.grid().storeys == 1) {
            return grid_.level.heightOf(edits_.now[at].position);
        }
        return to_.drawing.heightOf(tile) + exactValue(edits_.was[at].position.y) -
               from_.drawing.heightOf(tileOf(at));
    }

    Cell tileOf(std::size_t at) const { return from_.drawing.grid().cellOf(edits_.was[at].position); }

    void redraw(std::size_t at, Cell tile) {
        const Object& was = edits_.was[at];
        Object& now = edits_.now[at];
        const Role role = edits_.prefabs[was.prefab].role;
        const Fields own = was.fields.without("scale");
        if (const bool isWall = from_.isWall(was, tile); isWall || from_.isFloor(was)) {
            const std::optional<Object> drawn = isWall ? to_.wallAt(tile) : to_.floorAt(tile);
            if (drawn) {
                now = *drawn;
                now.fields = own.isEmpty() ? drawn->fields : own.withScale(drawn->fields.scale());
                return;
            }
            // The new style draws nothing on this tile, so the object is dropped unless it has properties.
            if (own.isEmpty()) {
                now = {};
                if (isWall) {
                    pinned_.erase(tile);
                }
                return;
            }
        }
        now.position[grid_.level.heightAxis()] = typedValue(heightOn(tile, at));
        const bool spansTile = !isPiece(role) || role == Role::Door || role == Role::Gate;
        if (spansTile && role != Role::Decor && from_.drawing.fillsTile(was) &&
            from_.drawing.sizeOf(tile) != to_.drawing.sizeOf(tile)) {
            rescale(now, role, tile);
        }
    }

    void rescale(Object& object, Role role, Cell tile) const {
        const auto extentOf = [&](const TileDrawing& drawing) {
            const QSize size = grid_.level.headingOf(object) % 2 == 0 ? drawing.sizeOf(tile)
                                                                      : drawing.sizeOf(tile).transposed();
            return drawing.scaled(size.width(), size.height(), drawing.tileSize()).scale();
        };
        const Vec3 was = extentOf(from_.drawing);
        const Vec3 is = extentOf(to_.drawing);
        Vec3 scale = object.fields.scale();
        for (int axis = 0; axis < 3; ++axis) {
            const bool isThin = (role == Role::Floor && axis == grid_.level.heightAxis()) ||
                                (role == Role::Barrier && axis == grid_.level.vAxis());
            scale[axis] = isThin ? scale[axis] : typedValue(double{scale[axis]} * (is[axis] / was[axis]));
        }
        object.fields = object.fields.withScale(scale);
        object.position = grid_.level.positionAt(grid_.centerOf(tile), grid_.level.heightOf(object.position));
    }

    /// Moves an object to the nearest cell that holds nothing but floor.
    void relocate(std::size_t at) {
        const QSize size = to_.drawing.form().size;
        const QSize cells((size.width() - 1) / 2, (size.height() - 1) / 2);
        const Cell tile = from_.drawing.grid().onLowestStorey(tileOf(at));
        const Cell start = onStorey({std::clamp((tile.u - 1) | 1, 1, 2 * cells.width() - 1),
                                     std::clamp((tile.v - 1) | 1, 1, 2 * cells.height() - 1)},
                                    std::clamp(storeyOfOwnCell(tileOf(at)), 0, grid_.storeys - 1));
        // The search goes on from the ring where the last search from this cell ended, as the nearer rings
        // are full.
        for (int& reach = searchRadii_[start]; reach < std::max(cells.width(), cells.height()); ++reach) {
            for (int v = reach; v >= -reach; --v) {
                for (int u = reach; u >= -reach; u -= std::abs(v) == reach ? 1 : 2 * reach) {
                    if (const Cell cell = start + Cell{u, v} * 2;
                        isInside(cell, to_.drawing) && taken_.insert(cell).second) {
                        moveTo(at, cell);
                        return;
                    }
                }
            }
        }
    }

    void moveTo(std::size_t at, Cell cell) {
        Object& object = edits_.now[at];
        const QPointF point = grid_.level.isScaled(object) ? grid_.centerOf(cell)
                                                           : grid_.level.pointOf(to_.drawing.placeOn(cell));
        object.position = grid_.level.positionAt(point, heightOn(cell, at));
        pinned_.insert(cell);
        if (const std::optional<Object> floor = to_.floorAt(cell); floor && floored_.insert(cell).second) {
            edits_.now.push_back(*floor);
        }
        // The floor that the object stood on was pinned only because of it, and is dropped.
        if (const Cell left = tileOf(at); !isInside(left, to_.drawing) && !taken_.contains(left)) {
            if (const auto floor = floorsLeft_.find(left); floor != floorsLeft_.end()) {
                edits_.now[floor->second] = {};
                pinned_.erase(left);
            }
        }
    }

    /// Thin walls have no tiles between their cells. Each edge that was pinned open now needs a floor, and so
    /// does the corner between four of them.
    void floorOpenEdges() {
        const auto isOpenEdge = [&](Cell tile) { return pinned_.contains(tile) && !taken_.contains(tile); };
        for (const Cell tile : Cells(pinned_.begin(), pinned_.end())) {
            const Cell post = tile + Cell{0, 1};
            if (tile.u % 2 == 0 && tile.v % 2 != 0 &&
                std::ranges::all_of(headings, [&](Cell side) { return isOpenEdge(post + side); })) {
                pinned_.insert(post);
            }
        }
        for (const Cell tile : pinned_) {
            if (!Tiles::isCell(tile) && isOpenEdge(tile) && grid_.covers(tile) && !floored_.contains(tile)) {
                edits_.now.push_back(*to_.floorAt(tile));
            }
        }
    }

    CarriedEdits& edits_;
    Materials from_;
    Materials to_;
    const OwnGrid& grid_;
    std::set<Cell> pinned_;
    /// The pinned tiles that have a floor, and those that have a wall or a piece.
    std::set<Cell> floored_;
    std::set<Cell> taken_;
    std::set<Cell> pieces_;
    /// The recipe's floors that now lie outside it.
    std::map<Cell, std::size_t> floorsLeft_;
    std::map<Cell, int> searchRadii_;
};

/// When the recipe's own floor prefab is painted on a large floor tile, marks that tile as the designer's and
/// removes the painted object.
void mergeIntoLargeFloors(ObjectStore& objects, const ObjectIds& there, const ObjectIds& painted,
                          const Materials& materials) {
    const OwnGrid& grid = materials.drawing.grid();
    std::map<Cell, ObjectId> floors;
    for (const ObjectId id : there) {
        if (materials.isFloor(objects[id])) {
            floors[grid.cellOf(objects[id].position)] = id;
        }
    }
    for (const ObjectId id : painted) {
        const auto floor = floors.find(grid.cellOf(objects[id].position));
        if (floor != floors.end() && objects[id].prefab == objects[floor->second].prefab &&
            objects[id].fields.isEmpty()) {
            objects.markPainted({floor->second});
            objects.remove(id);
        }
    }
}

Cells openPaintedWalls(const RecipeState& state, DrawingOf drawingOf, Level& level, const ObjectIds& painted,
                       PrefabTable& prefabs) {
    const Materials materials(state, drawingOf);
    const OwnGrid& grid = materials.drawing.grid();
    const auto floorTiles = [&](const ObjectIds& ids) {
        Cells tiles;
        for (const ObjectId id : ids) {
            if (prefabs[level.objects[id].prefab].role == Role::Floor &&
                (grid.storeyHeight == 0 || grid.isOnFloor(level.objects[id].position))) {
                tiles.push_back(grid.cellOf(level.objects[id].position));
            }
        }
        sortCells(tiles);
        return tiles;
    };
    Cells opened = floorTiles(painted);
    if (grid.hasThinWalls && !opened.empty()) {
        const Cells all = floorTiles(level.objects.painted());
        for (const Cell tile : std::exchange(opened, {})) {
            for (const Cell side : headings) {
                if (holds(all, tile + side * 2)) {
                    opened.push_back(tile + side);
                }
            }
        }
        sortCells(opened);
    }
    if (opened.empty()) {
        return {};
    }
    const ObjectIds there = level.objects.idsWhere([&](const Object& object) {
        const Cell tile = grid.cellOf(object.position);
        return tile.v >= opened.front().v && tile.v <= opened.back().v && holds(opened, tile) &&
               grid.isOnFloor(object.position);
    });
    for (const ObjectId id : there) {
        const Cell tile = grid.cellOf(level.objects[id].position);
        if (materials.isWall(level.objects[id], tile) && !std::ranges::binary_search(painted, id)) {
            // One painted cell cannot floor a large tile, so the wall is replaced by a full-size floor.
            level.objects.set(id,
                              grid.hasLargeCells() ? materials.floorAt(tile).value_or(Object()) : Object());
        }
    }
    if (grid.hasLargeCells()) {
        mergeIntoLargeFloors(level.objects, there, painted, materials);
    }
    return grid.hasThinWalls ? opened : Cells();
}

} // namespace

void refitEdits(CarriedEdits& edits, DrawingOf drawingOf) {
    Refitting(edits, drawingOf).run();
}

void pinRooms(const RecipeState& state, const ObjectStore& objects, PrefabTable& prefabs, Pins& pins) {
    const OwnGrid grid = ownGridOf(state);
    Cells posts;
    std::ranges::copy_if(pins.cells, std::back_inserter(posts), [&](Cell tile) {
        return ((tile.u | tile.v) & 1) == 0 && !holds(state.pins.cells, tile);
    });
    if (posts.empty() || grid.hasThinWalls) {
        return;
    }
    // Bit 0 is set for a floor, and bit 1 for a wall.
    std::vector<std::uint8_t> contents(static_cast<std::size_t>(grid.extent.width()) * grid.extent.height());
    const auto at = [&](Cell tile) {
        return static_cast<std::size_t>(tile.v) * grid.extent.width() + tile.u;
    };
    objects.forEach([&](ObjectId, const Object& object) {
        if (const Cell tile = grid.cellOf(object.position);
            grid.covers(tile) && isAtRecipeHeight(object, state)) {
            const Role role = prefabs[object.prefab].role;
            contents[at(tile)] |= role == Role::Floor ? 1 : (closesTile(role) ? 2 : 0);
        }
    });
    const auto blockRound = [](Cell middle) {
        std::array<Cell, 9> block;
        for (int place = 0; place < 9; ++place) {
            block[place] = middle + Cell{place % 3 - 1, place / 3 - 1};
        }
        return block;
    };
    for (const Cell post : posts) {
        for (const Cell middle : blockRound(post)) {
            if (const auto block = blockRound(middle); std::ranges::all_of(block, [&](Cell tile) {
                    return grid.extent.contains(tile.u, tile.v) && contents[at(tile)] == 1;
                })) {
                pins.cells.insert(pins.cells.end(), block.begin(), block.end());
            }
        }
    }
}

decltype(Recipe::finishPainting) wallOpener(DrawingOf drawingOf) {
    return
        [drawingOf](const RecipeState& state, Level& level, const ObjectIds& painted, PrefabTable& prefabs) {
            return openPaintedWalls(state, drawingOf, level, painted, prefabs);
        };
}

} // namespace levelweft
