#pragma once

namespace levelweft {

/// The rules by which a sketch is read. A link keeps those that it was made with, so that its level stays as
/// it is.
enum class SketchEdition {
    First = 1,
    /// A "map" rule wins throughout its tolerance, and unmapped colors within it are one. A shape that stands
    /// for a spawn, exit, key or pickup is one object. Plain masks clip, Illustrator's escapes in ids are
    /// undone, and the channel masks in a short BMP header are read.
    Second,
    Latest = Second
};

} // namespace levelweft
