#pragma once

#include "core/sketch/svg/drawing.h"
#include "core/sketch/svg/raster/coverage.h"

namespace levelweft::svg {

/// A shape that fills cells, or clears them.
struct Fill {
    int shape = 0;
    /// The clip of the shape's figure.
    int clip = none;
    QRect window;
    ThinParts thinParts = ThinParts::Run;
    bool carves = false;
};

/// Cells of one row in which a shape is the topmost.
struct Run {
    int row = 0;
    Span span;
    int shape = 0;
};

/// Rasterizes the fills, and returns the parts of each that no later one covers, sorted by row and column. A
/// fill that only clears cells is visited just in rows that hold another fill or are among `wantedRows`, so
/// the cost follows the number of filled cells and not the area.
Result<std::vector<Run>> sweep(const Drawing& drawing, std::vector<Fill> fills,
                               const std::vector<int>& wantedRows, const QTransform& toCells,
                               const Progress& progress);

} // namespace levelweft::svg
