#pragma once

#include "core/model/dressing/rule_set.h"

#include <array>

namespace levelweft {

/// A mask says which of a cell's eight neighbors it joins. Bit 0 is the one above, and the rest follow
/// clockwise.
constexpr std::array<QPoint, 8> maskNeighbors = {
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
constexpr int sideBits = 0b0101'0101;
constexpr int cornerBits = 0b1010'1010;

constexpr bool hasBit(int mask, int bit) {
    return (mask >> (bit & 7) & 1) != 0;
}

/// Rotates a mask clockwise.
constexpr int turnedMask(int mask, int quarters) {
    return (mask << 2 * quarters | mask >> (8 - 2 * quarters)) & 255;
}

/// Which neighbors choose a tile.
enum class Joining {
    /// All eight, where a corner counts only if both of its sides are joined.
    Blob,
    Sides,
    /// The tile lies on the point where four cells meet, and its mask says which of those are filled.
    Corners
};

/// The masks that need a tile, ascending: 47, 16 or 15 of them.
std::vector<int> masksOf(Joining joining);
/// The pattern that matches a cell of `own` whose neighbors of `joined` form `mask`.
std::vector<RuleTerm> patternOfMask(Joining joining, int mask, const QString& own, const QString& joined);

/// A single `RuleTerm::what` that matches any of `filters`. For more than one, it adds a prefab group called
/// `groupName` to the set.
QString filterTextFor(RuleSet& set, const QString& groupName, const QStringList& filters);

} // namespace levelweft
