#pragma once

namespace levelweft {

/// The version of the rules by which a sketch is read. A linked sketch keeps the edition that it was linked
/// with, so that a newer Levelweft does not change its level.
enum class SketchEdition {
    First = 1,
    /// Changes from `First`: a "map" rule wins throughout its tolerance, and unmapped colors within the
    /// tolerance of each other are merged. A shape that stands for a spawn, exit, key or pickup is one
    /// object. Plain masks clip, Illustrator's escapes in ids are undone, and the channel masks in a short
    /// BMP header are read.
    Second,
    Latest = Second
};

} // namespace levelweft
