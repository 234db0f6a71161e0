#include "core/generate/maze/tiles.h"

namespace levelweft {

Tiles::Tiles(const MazeSettings& settings)
    : columns_(2 * settings.width + 1), rows_(2 * settings.height + 1), stride_(columns_ + 2),
      style_(settings.style), symmetry_(settings.symmetry),
      flags_(static_cast<std::size_t>(stride_) * (rows_ + 2), Pinned | Outside) {
    forEach([&](Index index, Cell tile) {
        const bool isRim = tile.u == 0 || tile.v == 0 || tile.u == columns_ - 1 || tile.v == rows_ - 1;
        flags_[index] = isRim ? Rim : (isCell(tile) ? Open : 0);
    });
}

Tiles::Index Tiles::twin(Index index) const {
    if (symmetry_ == Symmetry::None) {
        return index;
    }
    const Cell tile = tileOf(index);
    return at({columns_ - 1 - tile.u, symmetry_ == Symmetry::Rotate ? rows_ - 1 - tile.v : tile.v});
}

Spread::Spread(const Tiles& tiles, Tiles::Index start) : order{start}, distance(tiles.size(), -1) {
    distance[start] = 0;
    for (std::size_t next = 0; next < order.size(); ++next) {
        const Tiles::Index index = order[next];
        for (const Tiles::Index side : tiles.around(index)) {
            if (tiles.isOpen(side) && distance[side] < 0) {
                distance[side] = distance[index] + 1;
                order.push_back(side);
            }
        }
    }
}

} // namespace levelweft
