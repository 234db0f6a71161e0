#include "core/edit/track/kit.h"

namespace levelweft {

std::vector<Prefab> piecesOf(const Palette& palette) {
    const auto isPiece = [](const Prefab& prefab) {
        return prefab.track.exists() && prefab.role == Role::Floor;
    };
    std::vector<Prefab> pieces;
    std::ranges::copy_if(palette.prefabs, std::back_inserter(pieces), isPiece);
    std::ranges::copy_if(Palette::builtIn().prefabs, std::back_inserter(pieces),
                         [&](const Prefab& prefab) { return isPiece(prefab) && !palette.find(prefab.name); });
    std::ranges::stable_sort(pieces, {}, isStarterPiece);
    return pieces;
}

bool isStarterPiece(const Prefab& prefab) {
    return Palette::builtIn().find(prefab.name) != nullptr;
}

bool fitsCells(const Prefab& piece, double cellSize) {
    return piece.track.cellSize == 0 || std::abs(piece.track.cellSize - cellSize) <= cellSize / 1000;
}

std::vector<Prefab> kitOf(const Prefab& piece, const Palette& palette) {
    std::vector<Prefab> kit = piecesOf(palette);
    std::erase_if(kit, [&](const Prefab& other) {
        return isStarterPiece(other) != isStarterPiece(piece) || other.track.cellSize != piece.track.cellSize;
    });
    return kit;
}

PiecePlace PieceMove::placeAfter(const RoadEnd& end) const {
    PiecePlace place = PiecePlace::meeting(end, shape->ends()[enter]);
    place.height += step;
    return place;
}

PieceMoves movesOf(const std::vector<Prefab>& pieces, const Grid& grid) {
    PieceMoves moves;
    for (const Prefab& piece : pieces) {
        const auto shape = std::make_shared<const PieceShape>(piece, grid);
        for (const TrackButton& button : piece.track.buttons) {
            moves.push_back({piece.name, shape, button.enter, button.leave, 0, piece.track.weight});
        }
    }
    return moves;
}

PieceMoves tileMoves(const Prefab& tile, const Grid& grid) {
    const auto shape = std::make_shared<const PieceShape>(tile, grid);
    PieceMoves moves;
    // A tile's ends are in the order of the headings, so it is entered at 2.
    for (const double step : {0.0, grid.cellSize, -grid.cellSize}) {
        for (const int leave : {0, 3, 1}) {
            moves.push_back({tile.name, shape, 2, leave, step});
        }
    }
    return moves;
}

} // namespace levelweft
