#pragma once

#include "core/sketch/svg/drawing.h"
#include "core/sketch/svg/raster/coverage.h"

namespace levelweft::svg {

/// A shape that fills cells, or clears them.
struct Fill {
    int shape = 0;
    /// That of its figure.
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

/// What is left of each fill under the later ones, sorted by row and along it. Carving fills are followed
/// only through rows that hold something else, or are among `wantedRows`, so the cost follows the
/// cells that are filled and not the area.
Result<std::vector<Run>> sweep(const Drawing& drawing, std::vector<Fill> fills,
                               const std::vector<int>& wantedRows, const QTransform& toCells,
                               const Progress& progress);

} // namespace levelweft::svg
