#pragma once

#include "core/base/random.h"
#include "core/edit/document.h"

namespace levelweft {

/// What the painting tools place.
struct Brush {
    /// One object or a captured group, positioned relative to the origin of the level's grid.
    Objects stamp;
    /// Whether each cell gets one of the stamp's objects at random, instead of the whole stamp.
    bool isRandom = false;
    bool snaps = true;
    /// The running sum of the weights of the stamp's objects. Empty when all are equally likely.
    std::vector<double> cumulativeWeights;

    Name prefab() const { return stamp.empty() ? Name() : stamp.front().prefab; }

    /// A stamp of these prefabs in a row, each with its default rotation and height.
    static Objects stampOf(const std::vector<Name>& prefabs, const Document& document);
    /// A stamp of the listed objects that keeps their layout. Their heights become relative to `height`.
    static Objects stampOf(const Level& level, const ObjectIds& ids, double height);

    /// The height at which to paint in `cell`. This is the working height, except that at working height 0 a
    /// single object stands on the cell's raised floor tile, if there is one.
    double heightIn(const Document& document, Cell cell, double workingHeight) const;
    /// The objects that one application of the brush at `point` places. A single thin wall goes on the
    /// nearest cell edge.
    Objects dab(const Document& document, QPointF point, double height, bool snapped,
                std::uint64_t seed) const;
    /// The objects that fill `cells`: the stamp repeated as a pattern, or a random object in each cell.
    Objects cover(const Grid& grid, const Cells& cells, double height, std::uint64_t seed) const;
    /// Aligns models with their cells by moving each by its `gridFitOffsetOf`. Objects from a multi-object
    /// stamp keep their layout.
    Objects seated(Objects placed, const Document& document) const;

    /// Sets `cumulativeWeights` from the probabilities of the tiles in the stamp.
    void updateWeights(const Document& document);
    /// Picks one of the stamp's objects at random, by weight. The stamp must not be empty.
    const Object& pick(std::uint64_t seed) const;
};

} // namespace levelweft
