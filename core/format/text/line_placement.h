#pragma once

#include "core/model/level.h"

namespace levelweft {

/// A new object, and the line of the source text that it is written after.
struct Insertion {
    ObjectId after;
    ObjectId id;

    auto operator<=>(const Insertion&) const = default;
};

/// Puts each hand-placed object after the line of the nearest object that the file already had. If they were
/// all appended, any two Git branches that add something would conflict at the end of the file. The result is
/// sorted.
std::vector<Insertion> placeNewLines(const Level& level, const ObjectStore& originals);

} // namespace levelweft
