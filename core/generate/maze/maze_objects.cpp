#include "core/generate/maze/maze_objects.h"

namespace levelweft {
namespace {

/// A building whose kind is its district's and whose height varies within the district's range. Districts are
/// taller toward the middle of the city.
Object buildingAt(const MazeSettings& settings, Cell tile) {
    struct Kind {
        Name name;
        int lowestHalves;
        int highestHalves;
    };
    static const std::array<Kind, 5> kinds = {{{Name("BuildingHouse"), 2, 3},
                                               {Name("BuildingShop"), 2, 4},
                                               {Name("BuildingApartment"), 4, 7},
                                               {Name("BuildingOffice"), 6, 10},
                                               {Name("BuildingTower"), 9, 16}}};
    static const std::array<Fields, 17> heights = [] {
        std::array<Fields, 17> fields;
        for (std::size_t halves = 1; halves < fields.size(); ++halves) {
            fields[halves] = Fields().withScale({1, static_cast<float>(halves) / 2, 1});
        }
        return fields;
    }();
    const int columns = 2 * settings.width + 1;
    const int rows = 2 * settings.height + 1;
    const std::uint64_t seed = settings.seed;
    const int span = std::clamp(std::min(columns, rows) / 5, 3, 16);
    const Cell district{tile.u / span, tile.v / span};
    const auto offCenter = [&](int at, int tileCount) {
        return std::abs((at + 0.5) * span / tileCount * 2 - 1);
    };
    const double centrality = 1 - std::max(offCenter(district.u, columns), offCenter(district.v, rows));
    Random own(hashOf(seed, 4, tile.u, tile.v));
    const double rank = centrality * 4 + Random(hashOf(seed, 3, district.u, district.v)).unit() * 2 - 0.4 -
                        (own.chance(0.15) ? 1 : 0);
    const Kind& kind = kinds[std::clamp(static_cast<int>(rank), 0, 4)];
    return {.prefab = kind.name, .fields = heights[own.between(kind.lowestHalves, kind.highestHalves)]};
}

Vec3 positionOf(MazeStyle style, Cell tile, const Grid& grid) {
    return grid.positionAt(Tiles::levelPoint(style, tile) * grid.cellSize);
}

/// A turn of `degrees` clockwise on screen.
Vec3 turnedBy(int degrees, const Grid& grid) {
    return grid.plane == Plane::XZ ? Vec3{0, static_cast<float>(degrees), 0}
                                   : Vec3{0, 0, wrappedDegrees(-degrees)};
}

} // namespace

std::optional<Object> mazeWallAt(const MazeSettings& settings, Cell tile, const Grid& grid) {
    static const Name block("Wall");
    static const Name thin("WallThin");
    Object wall{block};
    if (settings.style == MazeStyle::City) {
        wall = buildingAt(settings, tile);
    } else if (settings.style == MazeStyle::Walls) {
        if (!Tiles::isWallBetweenCells(tile)) {
            return std::nullopt;
        }
        wall = {.prefab = thin, .rotation = turnedBy(tile.u % 2 == 0 ? 90 : 0, grid)};
    }
    wall.position = positionOf(settings.style, tile, grid);
    return wall;
}

Objects mazeObjects(const Tiles& tiles, const std::vector<Piece>& pieces, const MazeSettings& settings,
                    const Grid& grid) {
    const Name floor("Floor");
    Objects objects;
    objects.reserve(static_cast<std::size_t>(tiles.columns()) * tiles.rows() /
                        (settings.style == MazeStyle::Walls ? 2 : 1) +
                    pieces.size());
    tiles.forEach([&](Tiles::Index index, Cell tile) {
        if (tiles.isOpen(index)) {
            if (settings.style != MazeStyle::Walls || Tiles::isCell(tile)) {
                objects.push_back({floor, positionOf(settings.style, tile, grid)});
            }
        } else if (const auto wall =
                       tiles.has(index, Tiles::Outside) ? std::nullopt : mazeWallAt(settings, tile, grid)) {
            objects.push_back(*wall);
        }
    });
    for (const Piece& piece : pieces) {
        Object& object = objects.emplace_back(
            Object{piece.prefab, positionOf(settings.style, tiles.tileOf(piece.tile), grid)});
        if (piece.prefab.view() == "Exit" && !settings.next.isEmpty()) {
            object.fields = Fields().with("next", settings.next);
        }
        // The player looks down the passage, and doors stand across it.
        if (piece.prefab.view() == "Player" ||
            (tiles.has(piece.tile, Tiles::Divides) && piece.prefab.view() != "Exit")) {
            const auto sides = tiles.around(piece.tile);
            const auto way =
                std::ranges::find_if(sides, [&](Tiles::Index side) { return tiles.isOpen(side); }) -
                sides.begin();
            object.rotation =
                turnedBy(static_cast<int>(way % (piece.prefab.view() == "Player" ? 4 : 2)) * 90, grid);
        }
    }
    return objects;
}

} // namespace levelweft
