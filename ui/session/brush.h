#pragma once

#include "core/base/random.h"
#include "core/edit/document.h"

namespace levelweft {

/// What the painting tools put down.
struct Brush {
    /// One object or a captured stamp, placed round the origin of the level's grid.
    Objects stamp;
    /// Each cell gets one of the stamp's objects, by chance.
    bool isRandom = false;
    bool snaps = true;
    /// The running sum of the probabilities of the stamp's objects. Empty when they are all as likely.
    std::vector<double> chances;

    Name prefab() const { return stamp.empty() ? Name() : stamp.front().prefab; }

    /// The prefabs in a row, with their default rotation and height.
    static Objects stampOf(const std::vector<Name>& prefabs, const Document& document);
    /// The listed objects as a stamp that keeps their layout, with `height` as its ground.
    static Objects stampOf(const Level& level, const ObjectIds& ids, double height);

    /// The height of a dab in `cell`: the working height, except that at 0 a lone object stands on a raised
    /// floor tile.
    double heightIn(const Document& document, Cell cell, double workingHeight) const;
    /// What one dab at `point` places. A lone thin wall goes on the nearest cell edge.
    Objects dab(const Document& document, QPointF point, double height, bool snapped,
                std::uint64_t seed) const;
    /// What covers `cells`: the stamp repeated as a pattern, or a random object in each.
    Objects cover(const Grid& grid, const Cells& cells, double height, std::uint64_t seed) const;
    /// What it placed on the grid, with each lone model moved by its `seatOffsetOf`.
    Objects seated(Objects placed, const Document& document) const;

    /// Sets `chances` from the tiles in the stamp.
    void weigh(const Document& document);
    /// One of the stamp's objects, which must have some.
    const Object& pick(std::uint64_t seed) const;
};

} // namespace levelweft
