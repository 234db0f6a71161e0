#pragma once

#include "core/model/level.h"

namespace levelweft {

/// A new object, and the line of the source text that it is written after.
struct Insertion {
    ObjectId after;
    ObjectId id;

    auto operator<=>(const Insertion&) const = default;
};

/// Puts each hand-placed object after the line of the nearest object that the file already had. Were they all
/// appended, any two branches that add something would conflict at the end of the file. Sorted.
std::vector<Insertion> placeNewLines(const Level& level, const ObjectStore& originals);

} // namespace levelweft
