#include "core/generate/maze/maze_pins.h"

namespace levelweft {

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
        } else if (prefab.role == Role::Solid || prefab.role == Role::Hazard ||
                   prefab.role == Role::Barrier) {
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
