#include "core/generate/maze/maze_objects.h"

namespace levelweft {
namespace {

/// A turn of `degrees` clockwise on screen.
Vec3 turnedBy(int degrees, const Grid& grid) {
    return grid.plane == Plane::XZ ? Vec3{0, static_cast<float>(degrees), 0}
                                   : Vec3{0, 0, wrappedDegrees(-degrees)};
}

} // namespace

OwnGrid mazeGrid(const RecipeState& state) {
    const QSize tiles = state.values.size("size") * 2 + QSize(1, 1);
    const double size = state.place.tileSize;
    const QPointF corner = QPointF(state.place.at.u, state.place.at.v) - QPointF(0.5, 0.5);
    if (state.values.text("style") == "walls") {
        return {state.grid, corner, size / 2, {{}, tiles}, true};
    }
    const auto padded = [&](int count, int axis) {
        return state.data[mazeRegionKey][axis].toInt() / state.place.tileSize == count + 1 ? count + 1
                                                                                           : count;
    };
    return {state.grid,
            corner + QPointF(size, size) / 2,
            size,
            {0, 0, padded(tiles.width(), 0), padded(tiles.height(), 1)}};
}

MazeDrawing::MazeDrawing(const RecipeState& state, double height)
    : settings_(state.values), grid_(mazeGrid(state)), tileSize_(state.place.tileSize), height_(height) {
    const auto size = static_cast<float>(tileSize_);
    const float tall = grid_.level.plane == Plane::XZ ? size : 1;
    floor_ = {.prefab = Name("Floor"), .fields = scaled(size, size, 1)};
    block_ = {.prefab = Name("Wall"), .fields = scaled(size, size, tall)};
    thin_ = {.prefab = Name("WallThin"), .fields = scaled(size, 1, tall)};
    for (std::size_t halves = 1; settings_.style == MazeStyle::City && halves < storeys_.size(); ++halves) {
        storeys_[halves] = Fields().withScale({size, size * static_cast<float>(halves) / 2, size});
    }
}

Fields MazeDrawing::scaled(float across, float along, float up) const {
    return Fields().withScale(grid_.level.plane == Plane::XZ ? Vec3{across, up, along}
                                                             : Vec3{across, along, up});
}

/// A building whose kind is its district's and whose height varies within the district's range. Districts are
/// taller toward the middle of the city.
Object MazeDrawing::buildingAt(Cell tile) const {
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
    const int columns = 2 * settings_.width + 1;
    const int rows = 2 * settings_.height + 1;
    const std::uint64_t seed = settings_.seed;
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
    return {.prefab = kind.name, .fields = storeys_[own.between(kind.lowestHalves, kind.highestHalves)]};
}

std::optional<Object> MazeDrawing::wallAt(Cell tile) const {
    Object wall = settings_.style == MazeStyle::City ? buildingAt(tile) : block_;
    if (settings_.style == MazeStyle::Walls) {
        if (!Tiles::isWallBetweenCells(tile)) {
            return std::nullopt;
        }
        wall = thin_;
        wall.rotation = turnedBy(tile.u % 2 == 0 ? 90 : 0, grid_.level);
    }
    wall.position = middleOf(tile);
    return wall;
}

std::optional<Object> MazeDrawing::floorAt(Cell tile) const {
    return settings_.style != MazeStyle::Walls || Tiles::isCell(tile)
               ? std::optional(Object{floor_.prefab, middleOf(tile), {}, floor_.fields})
               : std::nullopt;
}

Object MazeDrawing::blockAt(Cell tile) const {
    return {block_.prefab, middleOf(tile), {}, block_.fields};
}

Vec3 MazeDrawing::placeOn(Cell tile) const {
    return grid_.level.positionOf(grid_.level.cellAt(grid_.centerOf(tile)), height_);
}

bool MazeDrawing::fillsTile(const Object& object) const {
    return tileSize_ == 1 || std::abs(object.fields.scale().x) > static_cast<float>(tileSize_) * 0.75F;
}

Object MazeDrawing::pieceAt(const Tiles& tiles, const Piece& piece) const {
    const Cell tile = tiles.tileOf(piece.tile);
    Object object{piece.prefab, placeOn(tile)};
    const bool isPlayer = piece.prefab.view() == "Player";
    const bool isExit = piece.prefab.view() == "Exit";
    const bool isDoor = tiles.has(piece.tile, Tiles::Divides) && !isExit && !isPlayer;
    if (isExit && !settings_.next.isEmpty()) {
        object.fields = Fields().with("next", settings_.next);
    }
    if (isDoor && tileSize_ > 1) {
        object.position = middleOf(tile);
        object.fields = block_.fields;
    }
    // The player looks down the passage, and doors stand across it.
    if (isPlayer || isDoor) {
        const auto sides = tiles.around(piece.tile);
        const auto way = std::ranges::find_if(sides, [&](Tiles::Index side) { return tiles.isOpen(side); }) -
                         sides.begin();
        object.rotation = turnedBy(static_cast<int>(way % (isPlayer ? 4 : 2)) * 90, grid_.level);
    }
    return object;
}

Objects MazeDrawing::objects(const Tiles& tiles, const std::vector<Piece>& pieces) const {
    Objects made;
    made.reserve(static_cast<std::size_t>(grid_.extent.width()) * grid_.extent.height() /
                     (settings_.style == MazeStyle::Walls ? 2 : 1) +
                 pieces.size());
    for (Cell tile; tile.v < grid_.extent.height(); ++tile.v) {
        for (tile.u = 0; tile.u < grid_.extent.width(); ++tile.u) {
            const Tiles::Index index =
                tiles.at({std::min(tile.u, tiles.columns() - 1), std::min(tile.v, tiles.rows() - 1)});
            if (auto object = tiles.isOpen(index)                ? floorAt(tile)
                              : tiles.has(index, Tiles::Outside) ? std::nullopt
                                                                 : wallAt(tile)) {
                made.push_back(std::move(*object));
            }
        }
    }
    for (const Piece& piece : pieces) {
        made.push_back(pieceAt(tiles, piece));
    }
    return made;
}

} // namespace levelweft
