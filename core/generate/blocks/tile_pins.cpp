#include "core/generate/blocks/tile_pins.h"

#include "core/base/words.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/entrance.h"
#include "core/generate/output.h"
#include "core/model/objects/identity.h"
#include "core/model/space/cell_coverage.h"

namespace levelweft {

namespace {

/// Closes the tiles that a scaled wall reaches beyond its own cell.
void closeCoveredTiles(Tiles& tiles, const Object& wall, bool isOnEdge, const OwnGrid& own) {
    const Grid& grid = own.level;
    const auto [low, high] = cellsUnder(grid, wall);
    const auto tileOf = [&](Cell cell) {
        const Cell tile = Grid().cellAt(own.ownPoint(grid.centerOf(cell)));
        return onStorey({std::clamp(tile.u, -1, tiles.columns()), std::clamp(tile.v, -1, tiles.rows())},
                        own.storeyAt(grid.heightOf(wall.position)));
    };
    const Cell first = tileOf(low);
    const Cell last = tileOf(high);
    for (Cell tile = first; tile.v <= last.v; ++tile.v) {
        for (tile.u = first.u; tile.u <= last.u; ++tile.u) {
            const QPointF point = own.centerOf(tile);
            const bool isCovered =
                isOnEdge
                    ? !Tiles::isCell(tile) &&
                          grid.covers(wall, point, {absoluteAtLeast(wall.fields.scale(), 1).x, 0.1F, 0.1F})
                    : (!own.hasThinWalls || Tiles::isCell(tile)) && fillsCell(grid, wall, grid.cellAt(point));
            if (isCovered && tiles.contains(tile)) {
                tiles.set(tiles.at(tile), Tiles::Pinned);
                tiles.clear(tiles.at(tile), Tiles::Open);
            }
        }
    }
}

} // namespace

bool closesTile(Role role) {
    return role == Role::Solid || role == Role::Hazard || role == Role::Barrier;
}

PinnedPieces applyPins(Tiles& tiles, const TileDrawing& drawing, const RecipeState& state, const Pins& pins) {
    const OwnGrid& grid = drawing.grid();
    PrefabTable prefabs(state.roles);
    const auto liesOnEdge = [&](const Object& object) {
        return grid.hasThinWalls && prefabs[object.prefab].role == Role::Barrier;
    };
    const auto tileOf = [&](const Object& object) {
        const Cell tile = liesOnEdge(object)
                              ? Grid().cellAt(grid.ownPoint(state.grid.pointOf(object.position)))
                              : grid.cellAt(state.grid.centerOf(state.grid.cellOf(object.position)));
        // A piece in a doubled wall opens both its tiles.
        const bool isInDoubledWall = grid.covers(tile) && isPiece(prefabs[object.prefab].role);
        return onStorey(isInDoubledWall
                            ? Cell{std::min(tile.u, tiles.columns() - 1), std::min(tile.v, tiles.rows() - 1)}
                            : tile,
                        grid.storeyAt(state.grid.heightOf(object.position)));
    };
    Cells pinned = ownPins(pins, grid).cells;
    Objects objects = pins.objects;
    for (const Object& object : state.bystanders) {
        if (const Role role = prefabs[object.prefab].role;
            role != Role::Floor && role != Role::Decor && grid.isOnFloor(object.position)) {
            pinned.push_back(tileOf(object));
            objects.push_back(object);
        }
    }
    // With thin walls, there is nothing at the corners between cells.
    std::erase_if(pinned, [&](Cell tile) {
        return !tiles.contains(tile) || (grid.hasThinWalls && ((tile.u | tile.v) & 1) == 0);
    });
    for (const Cell tile : pinned) {
        tiles.set(tiles.at(tile),
                  Tiles::Pinned | (tiles.has(tiles.at(tile), Tiles::Outside) ? 0 : Tiles::Open));
    }

    PinnedPieces pieces;
    const auto isExit = [&](const Object& object) { return prefabs[object.prefab].role == Role::Exit; };
    // A level's only doorway is its way out too.
    const QString entranceId =
        std::ranges::count_if(objects, isExit) > 1 ? state.data[entranceKey].toString() : QString();
    const bool joinsLevel = state.values.flag("join");
    for (std::size_t at = 0; at < objects.size(); ++at) {
        const Object& object = objects[at];
        const Prefab& prefab = prefabs[object.prefab];
        const Cell tile = tileOf(object);
        const Tiles::Index index = tiles.contains(tile) ? tiles.at(tile) : -1;
        const bool isWall = closesTile(prefab.role) && drawing.fillsTile(object);
        const bool isBystander = at >= pins.objects.size();
        const bool isStray = index < 0 ? !grid.covers(tile) && (isWall || prefab.role == Role::Floor)
                                       : prefab.role == Role::Floor && tiles.has(index, Tiles::OuterWall);
        pieces.strays += isStray && !isBystander ? 1 : 0;
        if (isPiece(prefab.role) && index >= 0 && joinsLevel && !grid.hasThinWalls &&
            tiles.has(index, Tiles::OuterWall)) {
            // Beside a post of the outer wall there is no cell, so the way in leads between two.
            for (const Tiles::Index side : tiles.around(index)) {
                tiles.set(side, tiles.has(side, Tiles::OuterWall | Tiles::Pinned) ? 0 : Tiles::Open);
            }
        }
        if (isWall && state.grid.isScaled(object)) {
            closeCoveredTiles(tiles, object, liesOnEdge(object), grid);
        }
        if (index >= 0 && !entranceId.isEmpty() && isExit(object) &&
            object.fields.value("id") == entranceId) {
            pieces.entrance = index;
        } else if (!pieces.note(tiles, index, prefab.role,
                                isLinkable(prefab.role) ? channelOf(object, prefab) : QString()) &&
                   index >= 0 && isWall) {
            tiles.clear(index, Tiles::Open);
            tiles.set(index, isBystander ? Tiles::Outside : 0);
        }
    }
    // In a thin-walled maze, an edge is no way through unless there is floor on both sides of it.
    for (const Cell tile : grid.hasThinWalls ? pinned : Cells()) {
        if (!Tiles::isCell(tile) && tiles.openSides(tiles.at(tile)) < 2) {
            tiles.clear(tiles.at(tile), Tiles::Open);
        }
    }
    return pieces;
}

QStringList strayNotes(const PinnedPieces& pinned, const RecipeState& state) {
    return pinned.strays == 0
               ? QStringList()
               : QStringList{"Outside the " + state.kind +
                             ", or in its outer wall: " + counted(pinned.strays, "pinned tile") +
                             ". Release pins that you no longer want."};
}

} // namespace levelweft
