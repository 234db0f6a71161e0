#include "core/generate/maze/maze_layout.h"

#include "core/generate/maze/passages.h"
#include "core/generate/puzzle/disjoint_sets.h"

#include <QRect>

namespace levelweft {
namespace {

using Index = Tiles::Index;
using Indexes = std::vector<Index>;

/// The walls opened in a rectangle of cells whose first is the tile `corner`.
Indexes carveRectangle(const Tiles& tiles, Cell corner, QSize cells, const MazeSettings& settings,
                       Random& random, bool inOrder) {
    Passages passages(cells.width(), cells.height(), inOrder);
    mazeAlgorithm(settings.algorithm).carve(passages, random, settings.straightness);
    Indexes walls;
    walls.reserve(static_cast<std::size_t>(cells.width()) * cells.height());
    const auto add = [&](Cell cell, int direction) {
        walls.push_back(tiles.at(corner + cell + cell + headings[direction]));
    };
    for (const auto& [index, direction] : passages.order()) {
        add(passages.cellOf(index), direction);
    }
    for (Cell cell; !inOrder && cell.v < cells.height(); ++cell.v) {
        for (cell.u = 0; cell.u < cells.width(); ++cell.u) {
            if (passages.isOpenNorth(passages.at(cell.u, cell.v))) {
                add(cell, 0);
            }
            if (passages.isOpenEast(passages.at(cell.u, cell.v))) {
                add(cell, 1);
            }
        }
    }
    return walls;
}

bool canOpen(const Tiles& tiles, Index index) {
    return !tiles.has(index, Tiles::Open | Tiles::Pinned | Tiles::OuterWall);
}

/// Groups the open tiles into connected parts. Tiles with any of the `apart` flags count as closed.
DisjointSets joinedParts(const Tiles& tiles, unsigned apart = 0) {
    DisjointSets parts(tiles.size());
    const auto counts = [&](Index index) { return tiles.isOpen(index) && !tiles.has(index, apart); };
    tiles.forEach([&](Index index, Cell) {
        for (const Index before : {tiles.around(index)[2], tiles.around(index)[3]}) {
            if (counts(index) && counts(before)) {
                parts.join(index, before);
            }
        }
    });
    return parts;
}

/// How many different parts touch a wall, and how many open tiles do.
std::pair<int, int> partsAround(const Tiles& tiles, DisjointSets& parts, Index wall) {
    std::array<Index, 4> roots{};
    int different = 0;
    int open = 0;
    for (const Index side : tiles.around(wall)) {
        if (tiles.isOpen(side)) {
            const Index root = parts.root(side);
            different += std::ranges::count(roots, root) == 0 ? 1 : 0;
            roots[open++] = root;
        }
    }
    return {different, open};
}

void openAndJoin(Tiles& tiles, DisjointSets& parts, Index wall) {
    tiles.set(wall, Tiles::Open);
    for (const Index side : tiles.around(wall)) {
        if (tiles.isOpen(side)) {
            parts.join(wall, side);
        }
    }
}

/// Opens each wall that joins separate parts, if it makes no loop or `mayLoop`. Returns how many it opened.
int openJoiningWalls(Tiles& tiles, DisjointSets& parts, const Indexes& walls, bool mayLoop = false) {
    int opened = 0;
    for (const Index wall : walls) {
        const auto [different, open] =
            canOpen(tiles, wall) ? partsAround(tiles, parts, wall) : std::pair(0, 0);
        if (different >= 2 && (mayLoop || different == open)) {
            openAndJoin(tiles, parts, wall);
            ++opened;
        }
    }
    return opened;
}

/// Whether the wall has open tiles on two sides or more, all in one zone.
bool liesWithinZone(const Tiles& tiles, DisjointSets& zones, Index wall) {
    const auto [different, open] = partsAround(tiles, zones, wall);
    return different == 1 && open >= 2;
}

bool fitsRoom(const Tiles& tiles, const QRect& room) {
    for (int v = room.top() - 2; v <= room.bottom() + 2; ++v) {
        for (int u = room.left() - 2; u <= room.right() + 2; ++u) {
            if (tiles.has(tiles.at({u, v}), room.contains(u, v)
                                                ? Tiles::InRoom | Tiles::Pinned | Tiles::OuterWall
                                                : Tiles::InRoom)) {
                return false;
            }
        }
    }
    return true;
}

void rerollStorey(Tiles& tiles, Cell low, Cell high, const MazeSettings& settings, Random& random) {
    const Cell corner{low.u | 1, low.v | 1};
    if (corner.u > high.u || corner.v > high.v) {
        return;
    }
    DisjointSets zones = joinedParts(tiles, Tiles::Chokepoint);
    Indexes walls;
    int closed = 0;
    for (Cell tile = low; tile.v <= high.v; ++tile.v) {
        for (tile.u = low.u; tile.u <= high.u; ++tile.u) {
            const Index wall = tiles.at(tile);
            const bool isFixed =
                tiles.has(wall, Tiles::Pinned | Tiles::OuterWall | Tiles::InRoom | Tiles::Taken);
            if (Tiles::isWallBetweenCells(tile) && !isFixed && tiles.openSides(wall) == 2 &&
                liesWithinZone(tiles, zones, wall)) {
                walls.push_back(wall);
                closed += tiles.isOpen(wall) ? 1 : 0;
                tiles.clear(wall, Tiles::Open);
            }
        }
    }
    Indexes carved = carveRectangle(tiles, corner, {(high.u - corner.u) / 2 + 1, (high.v - corner.v) / 2 + 1},
                                    settings, random, false);
    std::erase_if(carved, [&](Index wall) { return !std::ranges::binary_search(walls, wall); });
    random.shuffle(carved);
    random.shuffle(walls);
    DisjointSets parts = joinedParts(tiles, Tiles::Chokepoint);
    closed -= openJoiningWalls(tiles, parts, carved);
    closed -= openJoiningWalls(tiles, parts, walls);
    // Restores as many loops as there were before.
    for (auto wall = walls.begin(); closed > 0 && wall != walls.end(); ++wall) {
        closed -= tiles.isOpen(*wall) ? 0 : 1;
        tiles.set(*wall, Tiles::Open);
    }
}

} // namespace

Indexes carvedWalls(const Tiles& tiles, const MazeSettings& settings, Random& random, bool inOrder) {
    if (settings.symmetry == Symmetry::None || settings.width == 1) {
        return carveRectangle(tiles, {1, 1}, {settings.width, settings.height}, settings, random, inOrder);
    }
    const int half = settings.width / 2;
    Indexes left = carveRectangle(tiles, {1, 1}, {half, settings.height}, settings, random, inOrder);
    // The halves meet at one wall, or where the width is odd, through a corridor up the middle.
    const int row =
        settings.symmetry == Symmetry::Rotate ? settings.height / 2 : random.between(0, settings.height - 1);
    left.push_back(tiles.at({2 * half, 2 * row + 1}));
    for (int v = 2; settings.width % 2 == 1 && v < tiles.rows() - 1; v += 2) {
        left.push_back(tiles.at({settings.width, v}));
    }
    Indexes both;
    for (const Index wall : left) {
        both.insert(both.end(), {wall, tiles.twin(wall)});
    }
    return both;
}

int openRooms(Tiles& tiles, const MazeSettings& settings, Random& random) {
    int made = 0;
    const int attempts = std::min(settings.width, settings.height) < 2 ? 0 : 200 + settings.rooms * 40;
    for (int attempt = 0; attempt < attempts && made < settings.rooms; ++attempt) {
        // Rooms get smaller as space runs out.
        const auto side = [&](int cells) {
            return random.between(2, attempt * 4 > attempts ? 2 : std::clamp(cells / 4, 2, 5));
        };
        const int width = side(settings.width);
        const int height = side(settings.height);
        const int left = random.between(0, settings.width - width);
        const QRect room(
            2 * left + 1,
            onStorey({0, 2 * random.between(0, settings.height - height) + 1}, attempt % tiles.storeys()).v,
            2 * width - 1, 2 * height - 1);
        const auto twinOf = [&](QPoint corner) {
            const Cell twin = tiles.tileOf(tiles.twin(tiles.at({corner.x(), corner.y()})));
            return QPoint(twin.u, twin.v);
        };
        const QRect twin = QRect::span(twinOf(room.topLeft()), twinOf(room.bottomRight()));
        if (!fitsRoom(tiles, room) || !fitsRoom(tiles, twin) ||
            (twin != room && twin.intersects(room.adjusted(-2, -2, 2, 2)))) {
            continue;
        }
        for (int v = room.top(); v <= room.bottom(); ++v) {
            for (int u = room.left(); u <= room.right(); ++u) {
                tiles.set(tiles.at({u, v}), Tiles::Open | Tiles::InRoom);
                tiles.set(tiles.twin(tiles.at({u, v})), Tiles::Open | Tiles::InRoom);
            }
        }
        made += twin == room ? 1 : 2;
    }
    return made;
}

void joinOpenTiles(Tiles& tiles, const Indexes& carved, Random& random) {
    DisjointSets parts = joinedParts(tiles);
    // A post that the designer opened is joined first, while that can still be done without a loop.
    tiles.forEach([&](Index index, Cell tile) {
        if (((tile.u | tile.v) & 1) == 0 && tiles.isOpen(index) && tiles.openSides(index) == 0) {
            std::array<Index, 4> walls = tiles.around(index);
            random.shuffle(walls);
            const auto wall = std::ranges::find_if(walls, [&](Index side) { return canOpen(tiles, side); });
            openJoiningWalls(tiles, parts, wall == walls.end() ? Indexes() : Indexes{*wall});
        }
    });
    openJoiningWalls(tiles, parts, carved);
    Indexes others;
    tiles.forEach([&](Index index, Cell tile) {
        if (Tiles::isWallBetweenCells(tile) && canOpen(tiles, index) &&
            partsAround(tiles, parts, index).first >= 2) {
            others.push_back(index);
        }
    });
    random.shuffle(others);
    openJoiningWalls(tiles, parts, others);
    openJoiningWalls(tiles, parts, others, true);
}

void braid(Tiles& tiles, double share, Random& random) {
    if (share == 0) {
        return;
    }
    DisjointSets zones = joinedParts(tiles, Tiles::Chokepoint);
    const auto mayOpen = [&](Index wall) {
        const auto isTaken = [&](Index side) { return tiles.has(side, Tiles::Taken); };
        return canOpen(tiles, wall) && liesWithinZone(tiles, zones, wall) &&
               std::ranges::none_of(tiles.around(wall), isTaken);
    };
    tiles.forEach([&](Index index, Cell tile) {
        if (!Tiles::isCell(tile) || !tiles.isOpen(index) || tiles.twin(index) < index ||
            tiles.openSides(index) != 1 || !random.chance(share)) {
            return;
        }
        std::array<Index, 4> walls = tiles.around(index);
        random.shuffle(walls);
        const auto chosen = std::ranges::find_if(
            walls, [&](Index wall) { return mayOpen(wall) && mayOpen(tiles.twin(wall)); });
        if (chosen != walls.end()) {
            openAndJoin(tiles, zones, *chosen);
            openAndJoin(tiles, zones, tiles.twin(*chosen));
        }
    });
}

void rerollWalls(Tiles& tiles, Cell low, Cell high, const MazeSettings& settings, Random& random) {
    low = {std::max(low.u, 0), std::clamp(low.v, 0, tiles.rows())};
    high = {std::min(high.u, tiles.columns() - 1), std::clamp(high.v, -1, tiles.rows() - 1)};
    for (int storey = 0; storey < tiles.storeys(); ++storey) {
        rerollStorey(tiles, onStorey(low, storey), onStorey(high, storey), settings, random);
    }
}

} // namespace levelweft
