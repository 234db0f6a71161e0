#pragma once

#include "core/model/space/grid.h"
#include "core/sketch/svg/raster/edge_table.h"
#include "core/sketch/svg/shapes/figure.h"

#include <QRect>

#include <optional>

namespace levelweft::svg {

/// The cells of a row from `first` up to, but not including, `end`.
struct Span {
    int first = 0;
    int end = 0;
};

using Spans = std::vector<Span>;

/// Sorts the spans and joins those that touch.
void mergeSpans(Spans& spans);
/// The cells that two merged lists share.
Spans sharedSpans(const Spans& one, const Spans& other);

// Below, coordinates are in cells with y up, and cell (i, j) reaches from (i, j) to (i + 1, j + 1).

Cell cellHolding(QPointF point);
/// Every cell that a figure with these bounds might take.
QRect cellsTouching(const QRectF& box);

/// How the parts of a figure that are thinner than a cell are rasterized.
enum class ThinParts {
    /// Thin parts take only the cells whose centers they cover, so they may vanish.
    Vanish,
    /// Thin parts give an unbroken run of cells that share sides.
    Run,
    /// Like `Run`, for a figure that is known to be thin all over.
    AllRun,
};

/// Rasterizes a figure into cells, a row at a time, in memory that does not grow with its area.
class Coverage {
public:
    /// Takes no cell.
    Coverage() = default;
    /// Only cells in `window` are given.
    Coverage(Figure figure, const QTransform& toCells, const QRect& window, ThinParts thinParts);

    /// Adds the spans of a row, which may overlap. Rows must be asked for from the bottom up.
    void addRow(int row, Spans& spans);
    /// Whether its outline alone passes the object limit, in which case the rows are incomplete.
    bool isTooLarge() const { return isTooLarge_; }

private:
    QRect window_;
    /// Empty for an upright rectangle, which takes all of `window_`.
    std::optional<EdgeTable> edges_;
    /// Sorted.
    Cells thinCells_;
    bool isTooLarge_ = false;
};

} // namespace levelweft::svg
