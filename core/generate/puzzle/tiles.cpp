#include "core/generate/puzzle/tiles.h"

namespace levelweft {

Tiles::Tiles(const Form& form)
    : columns_(form.size.width()), rows_(form.size.height()), stride_(columns_ + 2),
      storeySize_(stride_ * (rows_ + 2)), form_(form), flags_(storeySize_, Pinned | Outside) {
    for (int row = 0; row < rows_; ++row) {
        const auto first = flags_.begin() + at({0, row});
        const bool isOuterWall = row == 0 || row == rows_ - 1;
        std::fill_n(first, columns_, isOuterWall ? OuterWall : 0);
        for (int column = 1; form.isMaze && row % 2 == 1 && column < columns_; column += 2) {
            first[column] = Open;
        }
        first[0] = first[columns_ - 1] = OuterWall;
    }
}

void Tiles::stack(int storeys) {
    flags_.resize(static_cast<std::size_t>(storeySize_) * storeys);
    for (; storeys_ < storeys; ++storeys_) {
        std::copy_n(flags_.begin(), storeySize_, flags_.begin() + std::ptrdiff_t{storeySize_} * storeys_);
    }
}

std::array<Tiles::Index, 4> Tiles::linksOf(Index index) const {
    return links_.at(index);
}

void Tiles::redirect(Index from, int heading, Index to) {
    if (from != nowhere) {
        links_.try_emplace(from, beside(from)).first->second[heading] = to;
        set(from, Linked);
    }
}

void Tiles::link(Index from, int heading, Index to) {
    const int back = (heading + 2) % 4;
    redirect(around(from)[heading], back, nowhere);
    if (to != nowhere) {
        redirect(around(to)[back], heading, nowhere);
    }
    redirect(from, heading, to);
    redirect(to, back, from);
}

Tiles::Index Tiles::twin(Index index) const {
    if (form_.symmetry == Symmetry::None) {
        return index;
    }
    const Cell tile = withoutStorey(tileOf(index));
    return at(
        onStorey({columns_ - 1 - tile.u, form_.symmetry == Symmetry::Rotate ? rows_ - 1 - tile.v : tile.v},
                 storeyOf(index)));
}

FloodFill::FloodFill(const Tiles& tiles, Tiles::Indexes starts)
    : order(std::move(starts)), distance(tiles.size(), -1) {
    for (const Tiles::Index start : order) {
        distance[start] = 0;
    }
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

Tiles::Indexes FloodFill::wayTo(const Tiles& tiles, Tiles::Index end) const {
    Tiles::Indexes way(distance[end] + 1, end);
    for (std::size_t step = way.size() - 1; step > 0; --step) {
        way[step - 1] = towardStart(tiles, way[step]);
    }
    return way;
}

OpenParts::OpenParts(const Tiles& tiles) : partOf(tiles.size(), -1) {
    tiles.forEach([&](Tiles::Index first, Cell) {
        if (!tiles.isOpen(first) || partOf[first] >= 0) {
            return;
        }
        const std::int32_t part = partOf[first] = static_cast<std::int32_t>(members.size());
        Tiles::Indexes& found = members.emplace_back(1, first);
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (const Tiles::Index side : tiles.around(found[next])) {
                if (tiles.isOpen(side) && partOf[side] < 0) {
                    partOf[side] = part;
                    found.push_back(side);
                }
            }
        }
    });
}

int OpenParts::largest() const {
    return static_cast<int>(std::ranges::max_element(members, {}, std::ranges::size) - members.begin());
}

void closeUnreached(Tiles& tiles, const FloodFill& flood) {
    tiles.forEach([&](Tiles::Index index, Cell) {
        if (flood.distance[index] < 0 && !tiles.has(index, Tiles::Pinned | Tiles::InRoom)) {
            tiles.clear(index, Tiles::Open);
        }
    });
}

} // namespace levelweft
