#include "core/generate/maze/maze_pins.h"

#include "core/model/coverage.h"

namespace levelweft {

namespace {

/// Closes the tiles that a scaled wall reaches beyond its own cell.
void closeCoveredTiles(Tiles& tiles, const Object& wall, bool isOnEdge, const Grid& grid, MazeStyle style) {
    const auto [low, high] = cellsUnder(grid, wall);
    const auto tileOf = [&](Cell cell) {
        return Tiles::tileAt(
            style, QPointF(std::clamp(cell.u, -2, tiles.columns()), std::clamp(cell.v, -2, tiles.rows())));
    };
    const Cell first = tileOf(low);
    const Cell last = tileOf(high);
    for (Cell tile = first; tile.v <= last.v; ++tile.v) {
        for (tile.u = first.u; tile.u <= last.u; ++tile.u) {
            const QPointF point = Tiles::levelPoint(style, tile) * grid.cellSize;
            const bool isCovered =
                isOnEdge ? !Tiles::isCell(tile) &&
                               grid.covers(wall, point, {atLeast(wall.fields.scale(), 1).x, 0.1F, 0.1F})
                         : (style != MazeStyle::Walls || Tiles::isCell(tile)) &&
                               fillsCell(grid, wall, grid.cellAt(point));
            if (isCovered && tiles.contains(tile)) {
                tiles.set(tiles.at(tile), Tiles::Pinned);
                tiles.clear(tiles.at(tile), Tiles::Open);
            }
        }
    }
}

} // namespace

PinnedPieces applyPins(Tiles& tiles, const RecipeState& state, MazeStyle style) {
    const auto tileOf = [&](Cell cell) { return Tiles::tileAt(style, QPointF(cell.u, cell.v)); };
    for (const Cell cell : state.pins.cells) {
        // With thin walls, a cell holds the walls on its west and south edges too.
        const Cell tile = tileOf(cell);
        for (const Cell part : {tile, tile - Cell{1, 0}, tile - Cell{0, 1}}) {
            if (tiles.contains(part) && (part == tile || style == MazeStyle::Walls)) {
                tiles.set(tiles.at(part),
                          Tiles::Pinned | (tiles.has(tiles.at(part), Tiles::Outside) ? 0 : Tiles::Open));
            }
        }
    }

    PinnedPieces pieces;
    PrefabTable prefabs(state.pins.roles);
    for (const Object& object : state.pins.objects) {
        const Prefab& prefab = prefabs[object.prefab];
        const bool isOnEdge = prefab.role == Role::Barrier && style == MazeStyle::Walls;
        const Cell tile =
            isOnEdge ? Tiles::tileAt(style, state.grid.pointOf(object.position) / state.grid.cellSize)
                     : tileOf(state.grid.cellOf(object.position));
        const Tiles::Index index = tiles.contains(tile) ? tiles.at(tile) : -1;
        const bool isKey = prefab.role == Role::Key || prefab.role == Role::Switch;
        const bool isDoor = prefab.role == Role::Door || prefab.role == Role::Gate;
        const bool isWall =
            prefab.role == Role::Solid || prefab.role == Role::Hazard || prefab.role == Role::Barrier;
        pieces.strays += (index < 0 ? isWall || prefab.role == Role::Floor
                                    : prefab.role == Role::Floor && tiles.has(index, Tiles::Rim))
                             ? 1
                             : 0;
        if (isWall && state.grid.isScaled(object)) {
            closeCoveredTiles(tiles, object, isOnEdge, state.grid, style);
        }
        if (prefab.role == Role::Spawn || prefab.role == Role::Exit) {
            auto& end = prefab.role == Role::Spawn ? pieces.spawn : pieces.exit;
            end = end.value_or(index);
        } else if (prefab.role == Role::Enemy) {
            ++pieces.enemies;
        } else if (index < 0) {
            continue;
        } else if (isKey || isDoor) {
            auto& lock =
                pieces.locks[{prefab.role == Role::Switch || prefab.role == Role::Gate, prefab.channel()}];
            (isKey ? lock.keys : lock.doors).push_back(index);
            tiles.set(index, isDoor ? Tiles::Divides : 0);
        } else if (isWall) {
            tiles.clear(index, Tiles::Open);
        }
    }
    // In a thin-walled maze, an edge is no way through unless there is floor on both sides of it.
    for (const Cell cell : style == MazeStyle::Walls ? state.pins.cells : Cells()) {
        const Cell tile = tileOf(cell);
        for (const Cell side : {Cell{1, 0}, Cell{0, 1}}) {
            if (tiles.contains(tile - side) && tiles.openSides(tiles.at(tile - side)) < 2) {
                tiles.clear(tiles.at(tile - side), Tiles::Open);
            }
        }
    }
    return pieces;
}

} // namespace levelweft
