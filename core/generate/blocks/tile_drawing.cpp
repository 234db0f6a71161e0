#include "core/generate/blocks/tile_drawing.h"

namespace levelweft {
namespace {

/// A turn of `degrees` clockwise on screen.
Vec3 turnedBy(int degrees, const Grid& grid) {
    return grid.plane == Plane::XZ ? Vec3{0, static_cast<float>(degrees), 0}
                                   : Vec3{0, 0, wrappedDegrees(-degrees)};
}

} // namespace

TileDrawing::TileDrawing(const RecipeState& state, const OwnGrid& grid, const Tiles::Form& form,
                         WallStyle style, double height)
    : grid_(grid), form_(form), style_(style), settings_(state.values), tileSize_(state.place.tileSize),
      oddSize_(grid.evenWidth > 0 ? qRound(2 * grid.step - grid.evenWidth) : tileSize_), height_(height),
      tall_(grid.level.plane == Plane::XZ ? tileSize_ : 1),
      thin_{.prefab = Name("WallThin"), .fields = scaled(tileSize_, 1, tall_)} {
    for (int kind = 0; kind < 4; ++kind) {
        const QSize size = sizeOf({kind % 2, kind / 2});
        Sizes& sizes = sizes_[kind];
        sizes.floor = scaled(size.width(), size.height(), 1);
        sizes.block = scaled(size.width(), size.height(), tall_);
        for (int halves = 1; style == WallStyle::City && halves < std::ssize(sizes.buildings); ++halves) {
            sizes.buildings[halves] = Fields().withScale({static_cast<float>(size.width()),
                                                          static_cast<float>(tileSize_ * halves) / 2,
                                                          static_cast<float>(size.height())});
        }
    }
}

Fields TileDrawing::scaled(int across, int along, double up) const {
    Vec3 scale{static_cast<float>(across)};
    scale[grid_.level.vAxis()] = static_cast<float>(along);
    scale[grid_.level.heightAxis()] = static_cast<float>(up);
    return Fields().withScale(scale);
}

/// A building whose kind is its district's and whose height varies within the district's range. Districts are
/// taller toward the middle of the city.
Object TileDrawing::buildingAt(Cell tile) const {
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
    const int columns = form_.size.width();
    const int rows = form_.size.height();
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
    return {.prefab = kind.name,
            .fields = sizesOf(tile).buildings[own.between(kind.lowestHalves, kind.highestHalves)]};
}

std::optional<Object> TileDrawing::wallAt(Cell tile) const {
    if (style_ == WallStyle::Blocks) {
        return blockAt(tile);
    }
    if (style_ == WallStyle::Thin && !Tiles::isWallBetweenCells(tile)) {
        return std::nullopt;
    }
    Object wall = style_ == WallStyle::City ? buildingAt(tile) : thin_;
    wall.position = middleOf(tile);
    wall.rotation = style_ == WallStyle::Thin ? turnedBy(tile.u % 2 == 0 ? 90 : 0, grid_.level) : Vec3();
    return wall;
}

std::optional<Object> TileDrawing::floorAt(Cell tile) const {
    const bool hasFloor =
        form_.footing != Tiles::Footing::Ground && (style_ != WallStyle::Thin || Tiles::isCell(tile));
    return hasFloor ? std::optional(Object{floor_, middleOf(tile), {}, sizesOf(tile).floor}) : std::nullopt;
}

Object TileDrawing::blockAt(Cell tile) const {
    return {block_, middleOf(tile), {}, sizesOf(tile).block};
}

QPointF TileDrawing::rowOf(Cell tile, bool isHighest) const {
    return grid_.centerOf(tile) +
           QPointF(0, (isHighest ? 0.5 : -0.5) * (tileSize_ - 1) * grid_.level.cellSize);
}

Vec3 TileDrawing::placeOn(Cell tile) const {
    const QPointF point = form_.footing == Tiles::Footing::Ground ? rowOf(tile, false) : grid_.centerOf(tile);
    return grid_.level.positionOf(grid_.level.cellAt(point), heightOf(tile));
}

bool TileDrawing::fillsTile(const Object& object) const {
    const Vec3 scale = object.fields.scale();
    const QSize size = sizeOf(grid_.cellOf(object.position));
    const int longest = std::max(size.width(), size.height());
    const float length =
        std::max(std::abs(scale.x), grid_.evenWidth > 0 ? std::abs(scale[grid_.level.vAxis()]) : 0);
    return longest == 1 || length > static_cast<float>(longest) * 0.75F;
}

Object TileDrawing::pieceAt(const Tiles& tiles, const Piece& piece) const {
    const Cell tile = tiles.tileOf(piece.tile);
    Object object{piece.prefab, placeOn(tile)};
    if (piece.kind == Piece::Exit && !settings_.next.isEmpty()) {
        object.fields = Fields().with("next", settings_.next);
    }
    // Seen from above, the player looks down the passage, and doors stand across it.
    int heading = 0;
    if ((piece.kind == Piece::Spawn || piece.kind == Piece::Door) && !tiles.isSeenFromSide()) {
        const auto sides = tiles.around(piece.tile);
        const auto way = std::ranges::find_if(sides, [&](Tiles::Index side) { return tiles.isOpen(side); }) -
                         sides.begin();
        heading = static_cast<int>(way % (piece.kind == Piece::Spawn ? 4 : 2));
        object.rotation = turnedBy(heading * 90, grid_.level);
    }
    if ((piece.kind == Piece::Door || piece.kind == Piece::Ladder) && grid_.hasLargeCells()) {
        const QSize size = heading == 0 ? sizeOf(tile) : sizeOf(tile).transposed();
        object.position = middleOf(tile);
        object.fields = scaled(size.width(), size.height(), tall_);
    } else if (piece.kind == Piece::Platform) {
        object.position = grid_.level.positionAt(rowOf(tile, true), height_);
        object.fields = scaled(tileSize_, 1, 1);
    }
    return object;
}

Objects TileDrawing::piecesOf(const Plan& plan) const {
    Objects pieces;
    pieces.reserve(plan.puzzle.pieces.size());
    for (const Piece& piece : plan.puzzle.pieces) {
        pieces.push_back(pieceAt(plan.tiles, piece));
    }
    return pieces;
}

Objects TileDrawing::objects(const Tiles& tiles, const Objects& built, const Objects& pieces) const {
    Objects made;
    made.reserve(static_cast<std::size_t>(grid_.extent.width()) * grid_.extent.height() * tiles.storeys() /
                     (style_ == WallStyle::Thin ? 2 : 1) +
                 built.size() + pieces.size());
    for (int storey = 0; storey < tiles.storeys(); ++storey) {
        for (int row = 0; row < grid_.extent.height(); ++row) {
            const Tiles::Index first = tiles.at(onStorey({0, std::min(row, tiles.rows() - 1)}, storey));
            for (Cell tile = onStorey({0, row}, storey); tile.u < grid_.extent.width(); ++tile.u) {
                const Tiles::Index index = first + std::min(tile.u, tiles.columns() - 1);
                if (auto object = tiles.isOpen(index)                ? floorAt(tile)
                                  : tiles.has(index, Tiles::Outside) ? std::nullopt
                                                                     : wallAt(tile)) {
                    made.push_back(std::move(*object));
                }
            }
        }
    }
    made.insert(made.end(), built.begin(), built.end());
    made.insert(made.end(), pieces.begin(), pieces.end());
    return made;
}

} // namespace levelweft
