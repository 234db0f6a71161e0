#include "core/generate/blocks/gateways.h"

#include "core/generate/blocks/tile_pins.h"
#include "core/generate/entrance.h"
#include "core/model/space/cell_coverage.h"

#include <QJsonArray>

namespace levelweft {
namespace {

constexpr const char* gatewaysKey = "gateways";
constexpr const char* spawnKey = "spawnOutside";
constexpr const char* exitKey = "exitOutside";

/// The level cells just outside one side of a site.
struct Side {
    Side(const QRect& site, int inwardHeading) : heading(inwardHeading), inward(headings[inwardHeading]) {
        const bool isUpright = inward.v == 0;
        along = isUpright ? Cell{0, 1} : Cell{1, 0};
        first = Cell{inward.u < 0 ? site.right() : site.left(), inward.v < 0 ? site.bottom() : site.top()} -
                inward;
        isBlocked.resize(isUpright ? site.height() : site.width());
        hasFloor.resize(isBlocked.size());
    }

    /// Records the floor or the wall that an object puts along this side. A wall blocks the way from either
    /// side of the site's edge.
    void note(const Object& object, Role role, const Grid& grid) {
        const auto [low, high] = cellsUnder(grid, object);
        const auto indexOf = [&](Cell cell) {
            return (cell - first).u * along.u + (cell - first).v * along.v;
        };
        const Cell home = grid.cellOf(object.position);
        for (int at = std::max(indexOf(low), 0); at <= indexOf(high) && at < std::ssize(isBlocked); ++at) {
            const Cell outer = first + along * at;
            const auto fills = [&](Cell cell) {
                return grid.isScaled(object) ? fillsCell(grid, object, cell) : cell == home;
            };
            if (role == Role::Floor) {
                hasFloor[at] = hasFloor[at] || fills(outer);
            } else if (role == Role::Barrier) {
                const QPointF edge = (grid.centerOf(outer) + grid.centerOf(outer + inward)) / 2;
                isBlocked[at] =
                    isBlocked[at] ||
                    grid.covers(object, edge, {absoluteAtLeast(object.fields.scale(), 1).x, 0.4F, 0.4F});
            } else {
                isBlocked[at] = isBlocked[at] || fills(outer) || fills(outer + inward);
            }
        }
    }

    int heading;
    Cell inward;
    Cell along;
    Cell first;
    std::vector<bool> isBlocked;
    std::vector<bool> hasFloor;
};

/// Chooses the outer wall tile to open for a way that spans the cells from `from` up to `end` of a side. It
/// is the tile nearest the way's middle, preferring those that lead straight to a cell of the maze.
Cell gatewayFor(const Side& side, int from, int end, const OwnGrid& grid, QSize tiles) {
    std::pair<int, Cell> best{std::numeric_limits<int>::max(), {}};
    for (int at = from; at < end; ++at) {
        Cell tile = grid.cellAt(grid.level.centerOf(side.first + side.along * at + side.inward));
        int& across = side.along.u == 0 ? tile.u : tile.v;
        across =
            side.inward.u + side.inward.v > 0 ? 0 : (side.along.u == 0 ? tiles.width() : tiles.height()) - 1;
        tile = {std::min(tile.u, tiles.width() - 1), std::min(tile.v, tiles.height() - 1)};
        const int miss =
            std::abs(2 * at + 1 - from - end) + (Tiles::isWallBetweenCells(tile) ? 0 : 2 * (end - from));
        best = std::min(best, {miss, tile});
    }
    return best.second;
}

std::optional<Cell> cellFrom(const QJsonValue& json) {
    return json.isArray() ? std::optional(Cell{json[0].toInt(), json[1].toInt()}) : std::nullopt;
}

} // namespace

void noteGateways(RecipeState& state, const TileDrawing& drawing, const Surroundings& surroundings) {
    for (const char* key : {gatewaysKey, spawnKey, exitKey}) {
        state.data.remove(key);
    }
    if (surroundings.entrance && surroundings.entrance->isEmpty()) {
        state.data.remove(entranceKey);
    } else if (surroundings.entrance) {
        state.data[entranceKey] = *surroundings.entrance;
    }
    const OwnGrid& grid = drawing.grid();
    const Area near = areaOf(grid.site().adjusted(-1, -1, 1, 1), state.grid);
    std::vector<Side> sides;
    for (int heading = 0; heading < 4 && state.values.flag("join"); ++heading) {
        sides.emplace_back(grid.site(), heading);
    }
    surroundings.forEach([&](const Object& object) {
        const Role role = surroundings.prefabs[object.prefab].role;
        if (role == Role::Spawn || role == Role::Exit) {
            const Cell tile = grid.cellOf(object.position);
            if (const char* key = role == Role::Spawn ? spawnKey : exitKey;
                !state.data.contains(key) && !(grid.covers(tile) && grid.isOnFloor(object.position))) {
                state.data[key] = QJsonArray{tile.u, grid.onLowestStorey(tile).v};
            }
        } else if ((role == Role::Floor || closesTile(role)) && isAtRecipeHeight(object, state) &&
                   near.touches(state.grid.footprint(object))) {
            for (Side& side : sides) {
                side.note(object, role, state.grid);
            }
        }
    });
    // If the level has floors around the maze, only cells with a floor count as ways.
    const bool needsFloor = std::ranges::any_of(
        sides, [](const Side& side) { return std::ranges::count(side.hasFloor, true) > 0; });
    QJsonArray gateways;
    for (const Side& side : sides) {
        const auto isWay = [&](int at) {
            return at < std::ssize(side.isBlocked) && !side.isBlocked[at] &&
                   (side.hasFloor[at] || !needsFloor);
        };
        for (int from = 0, end = 0; from < std::ssize(side.isBlocked); from = ++end) {
            while (isWay(end)) {
                ++end;
            }
            if (end > from) {
                const Cell tile = gatewayFor(side, from, end, grid, drawing.form().size);
                gateways.append(
                    QJsonArray{tile.u, tile.v, side.heading, end - from == std::ssize(side.isBlocked)});
            }
        }
    }
    if (!gateways.isEmpty()) {
        state.data[gatewaysKey] = gateways;
    }
}

Gateways::Gateways(const RecipeState& state)
    : spawn_(cellFrom(state.data[spawnKey])), exit_(cellFrom(state.data[exitKey])),
      joins_(state.values.flag("join")),
      hasLocks_(state.values.integer("keys") + state.values.integer("switches") > 0) {
    // A kept plan does not include a spawn or an exit that the designer has placed since, so the current pins
    // are searched for them.
    for (const Object& object : state.pins.objects) {
        const Prefab* prefab = state.roles.find(object.prefab);
        hasOwnSpawn_ = hasOwnSpawn_ || (prefab && prefab->role == Role::Spawn);
        hasOwnExit_ = hasOwnExit_ || (prefab && prefab->role == Role::Exit);
    }
    for (const QJsonValue gateway : state.data[gatewaysKey].toArray()) {
        gateways_.push_back(
            {cellFrom(gateway).value_or(Cell()), headings[gateway[2].toInt() & 3], gateway[3].toBool()});
    }
}

void Gateways::open(Tiles& tiles, PinnedPieces& pinned) const {
    // A piece that stood in a corner before the maze was added would be shut in, so the wall beside it is
    // opened.
    for (const Cell corner : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
        const Tiles::Index index =
            tiles.at({corner.u * (tiles.columns() - 1), corner.v * (tiles.rows() - 1)});
        for (const Tiles::Index side : tiles.around(index)) {
            if (joins_ && tiles.isOpen(index) && tiles.openSides(index) == 0 &&
                !tiles.has(side, Tiles::Pinned)) {
                tiles.set(side, Tiles::Open | Tiles::Pinned);
            }
        }
    }
    std::vector<Tiles::Index> opened;
    for (const Gateway& gateway : gateways_) {
        // From a corner, the way runs along the wall for one tile first.
        Cells way = {gateway.tile};
        const auto inside = [](int at, int count) { return std::clamp(at, 1, count - 2); };
        way.push_back(gateway.inward.u == 0 ? Cell{inside(gateway.tile.u, tiles.columns()), gateway.tile.v}
                                            : Cell{gateway.tile.u, inside(gateway.tile.v, tiles.rows())});
        const auto isPastWall = [&](Cell tile) {
            return !tiles.contains(tile) || !tiles.has(tiles.at(tile), Tiles::OuterWall);
        };
        while (!isPastWall(way.back())) {
            way.push_back(way.back() + gateway.inward);
        }
        const auto isBarred = [&](Cell tile) {
            return !tiles.contains(tile) ||
                   (tiles.has(tiles.at(tile), Tiles::Pinned) && !tiles.isOpen(tiles.at(tile)));
        };
        if (std::ranges::any_of(way, isBarred)) {
            continue;
        }
        for (const Cell tile : way) {
            tiles.set(tiles.at(tile), Tiles::Open | (isPastWall(tile) ? 0 : Tiles::Pinned));
        }
        opened.push_back(tiles.at(gateway.tile));
    }
    for (const auto& [outside, end] : {std::pair(spawn_, &pinned.spawn), std::pair(exit_, &pinned.exit)}) {
        if (outside && !*end && !opened.empty()) {
            const auto nearest =
                std::ranges::min_element(opened, {}, [&, place = *outside](Tiles::Index gateway) {
                    const Cell away = tiles.tileOf(gateway) - place;
                    return std::abs(static_cast<qint64>(away.u)) + std::abs(away.v);
                });
            *end = *nearest;
            opened.erase(nearest);
        }
    }
}

/// The gateway farthest from the exit always stays open, so that the land outside can be reached.
void Gateways::closeShortcuts(Tiles& tiles, const Puzzle& puzzle) const {
    if (puzzle.exit < 0) {
        return;
    }
    const FloodFill fromExit(tiles, puzzle.exit);
    const auto stepsFrom = [&](const Gateway& gateway) {
        return tiles.contains(gateway.tile) ? fromExit.distance[tiles.at(gateway.tile)] : -1;
    };
    const int fewestSteps = std::min(fromExit.distance[puzzle.spawn] * 3 / 4,
                                     stepsFrom(std::ranges::max(gateways_, {}, stepsFrom)));
    for (const Gateway& gateway : gateways_) {
        if (gateway.facesOpenLand && stepsFrom(gateway) > 0 && stepsFrom(gateway) < fewestSteps) {
            tiles.clear(tiles.at(gateway.tile), Tiles::Open);
        }
    }
}

void Gateways::fitPuzzle(Tiles& tiles, Puzzle& puzzle) const {
    std::erase_if(puzzle.pieces, [&](const Piece& piece) {
        return ((spawn_ || hasOwnSpawn_) && piece.kind == Piece::Spawn) ||
               ((exit_ || hasOwnExit_) && piece.kind == Piece::Exit);
    });
    if (exit_ || puzzle.spawn < 0 || gateways_.empty()) {
        return;
    }
    if (!hasLocks_) {
        closeShortcuts(tiles, puzzle);
        return;
    }
    Tiles locked = tiles;
    tiles.forEach([&](Tiles::Index index, Cell) {
        locked.clear(index, tiles.has(index, Tiles::Chokepoint) ? Tiles::Open : 0);
    });
    const FloodFill unlocked(locked, puzzle.spawn);
    for (const Gateway& gateway : gateways_) {
        if (tiles.contains(gateway.tile) && unlocked.distance[tiles.at(gateway.tile)] < 0) {
            tiles.clear(tiles.at(gateway.tile), Tiles::Open);
        }
    }
}

} // namespace levelweft
