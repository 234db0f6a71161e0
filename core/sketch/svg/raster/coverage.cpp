#include "core/sketch/svg/raster/coverage.h"

#include "core/base/limits.h"

#include <QLineF>

#include <cmath>

namespace levelweft::svg {
namespace {

constexpr double curveTolerance = 0.004;

int wholeCell(double coordinate) {
    return static_cast<int>(std::clamp<double>(coordinate, -Grid::farthestCell, Grid::farthestCell));
}

int cellAlong(double coordinate) {
    return wholeCell(std::floor(coordinate + nudge));
}

Span centersBetween(double low, double high) {
    return {wholeCell(std::ceil(low - 0.5 - nudge)), wholeCell(std::ceil(high - 0.5 - nudge))};
}

Span atLeastOneCell(double low, double high) {
    const Span span = centersBetween(low, high);
    const int middle = cellAlong((low + high) / 2);
    return span.first < span.end ? span : Span{middle, middle + 1};
}

/// The short side of the rectangle with the same area and perimeter.
template <class Length>
double thicknessOf(const Contours& polygons, Length lengthOf) {
    double area = 0;
    double sides = 0;
    for (const Contour& polygon : polygons) {
        forEachSide(polygon, [&](QPointF from, QPointF to) {
            const QLineF edge(from, to);
            area += (edge.center().x() - polygon.front().x()) * edge.dy();
            sides += lengthOf(edge.dx(), edge.dy()) / 2;
        });
    }
    const double gap = sides * sides - 4 * std::abs(area);
    return gap > 0 ? (sides - std::sqrt(gap)) / 2 : std::sqrt(std::abs(area));
}

/// std::hypot is more exact but several times slower, so it is used only when the result is close to the
/// limit.
bool isThinOverall(const Contours& polygons) {
    const double rough = thicknessOf(polygons, [](double x, double y) { return std::sqrt(x * x + y * y); });
    const bool isClear = std::abs(rough - 1) > 1e-3;
    return (isClear ? rough : thicknessOf(polygons, [](double x, double y) { return std::hypot(x, y); })) <
           1 - nudge;
}

/// Adds a cell wherever one of `thin` touches one of `ends` only at a corner.
void joinCorners(Cells& thin, Cells ends) {
    sortCells(thin);
    sortCells(ends);
    Cells joints;
    for (const Cell cell : thin) {
        for (const Cell step : {Cell{-1, 1}, Cell{1, 1}, Cell{-1, -1}, Cell{1, -1}}) {
            const auto [low, high] = std::minmax({cell, cell + step});
            if (holds(ends, cell + step) && !holds(ends, {high.u, low.v})) {
                joints.push_back({low.u, high.v});
            }
        }
    }
    std::ranges::copy(joints, std::back_inserter(thin));
    sortCells(thin);
}

/// Whether two edges run side by side less than a cell apart, as an arm does and a corner does not.
bool isThinArm(const EdgeTable::Crossing& enter, const EdgeTable::Crossing& leave) {
    constexpr double widestAngle = 0.25;
    const double across = leave.x - enter.x;
    const double slope = std::min(std::abs(enter.slope), std::abs(leave.slope));
    return across * across < (1 + slope * slope) * (1 - nudge) &&
           std::abs(enter.slope - leave.slope) < widestAngle * (1 + enter.slope * leave.slope);
}

/// Follows the thin parts along rows and along columns, so that they give cells whichever way they run.
/// Empty when the outline alone passes the object limit.
std::optional<Cells> thinCellsOf(EdgeTable& rows, EdgeTable columns, const QRect& window, bool isAllThin) {
    Cells thin;
    Cells ends;
    constexpr std::size_t usualCount = 32;
    ends.reserve(usualCount);
    for (const bool sideways : {false, true}) {
        EdgeTable& edges = sideways ? columns : rows;
        const QRect lines =
            sideways ? QRect(window.topLeft().transposed(), window.size().transposed()) : window;
        for (int line = lines.top(); line <= lines.bottom(); ++line) {
            edges.scan(line, [&](const EdgeTable::Crossing& enter, const EdgeTable::Crossing& leave) {
                const bool isThin =
                    leave.x - enter.x > nudge * 1e-3 && (isAllThin || isThinArm(enter, leave));
                const Span span = (isThin ? atLeastOneCell : centersBetween)(enter.x, leave.x);
                for (int at = span.first; at < span.end; at += std::max(span.end - span.first - 1, 1)) {
                    ends.push_back(sideways ? Cell{line, at} : Cell{at, line});
                    if (isThin) {
                        thin.push_back(ends.back());
                    }
                }
            });
            if (ends.size() > limits::objects) {
                return std::nullopt;
            }
        }
    }
    if (!thin.empty()) {
        joinCorners(thin, std::move(ends));
    }
    return thin;
}

} // namespace

void mergeSpans(Spans& spans) {
    std::erase_if(spans, [](Span span) { return span.first >= span.end; });
    std::ranges::sort(spans, {}, &Span::first);
    std::size_t kept = 0;
    for (const Span span : spans) {
        if (kept > 0 && span.first <= spans[kept - 1].end) {
            spans[kept - 1].end = std::max(spans[kept - 1].end, span.end);
        } else {
            spans[kept++] = span;
        }
    }
    spans.resize(kept);
}

Spans sharedSpans(const Spans& one, const Spans& other) {
    Spans shared;
    for (const Span span : one) {
        for (auto next = std::ranges::upper_bound(other, span.first, {}, &Span::end);
             next != other.end() && next->first < span.end; ++next) {
            shared.push_back({std::max(span.first, next->first), std::min(span.end, next->end)});
        }
    }
    return shared;
}

Cell cellHolding(QPointF point) {
    return {cellAlong(point.x()), cellAlong(point.y())};
}

QRect cellsTouching(const QRectF& box) {
    return {QPoint(cellAlong(box.left()), cellAlong(box.top())),
            QPoint(cellAlong(box.right()), cellAlong(box.bottom()))};
}

Coverage::Coverage(Figure figure, const QTransform& toCells, const QRect& window, ThinParts thinParts)
    : window_(window) {
    figure.place *= toCells;
    if (figure.isBox()) {
        const QRectF box = figure.bounds();
        const auto along = thinParts == ThinParts::Vanish ? centersBetween : atLeastOneCell;
        const Span columns = along(box.left(), box.right());
        const Span rows = along(box.top(), box.bottom());
        const QRect taken(columns.first, rows.first, columns.end - columns.first, rows.end - rows.first);
        window_ = taken.isEmpty() ? QRect() : window_ & taken;
        return;
    }
    const QPainterPath path = figure.path();
    const Contours polygons = flattened(path, curveTolerance);
    edges_.emplace(polygons, path.fillRule(), false);
    if (thinParts != ThinParts::Vanish) {
        const bool isAllThin = thinParts == ThinParts::AllRun || isThinOverall(polygons);
        std::optional<Cells> thin =
            thinCellsOf(*edges_, EdgeTable(polygons, path.fillRule(), true), window, isAllThin);
        edges_->rewind();
        isTooLarge_ = !thin;
        thinCells_ = std::move(thin).value_or(Cells());
        // A tiny figure can miss every row and column of cell centers, and still gets one cell.
        if (const QRectF box = figure.bounds(); thinCells_.empty() && box.width() < 2 && box.height() < 2) {
            thinCells_ = {cellHolding(box.center())};
        }
    }
}

void Coverage::addRow(int row, Spans& spans) {
    if (row < window_.top() || row > window_.bottom()) {
        return;
    }
    const auto add = [&](Span span) {
        spans.push_back({std::max(span.first, window_.left()), std::min(span.end, window_.right() + 1)});
    };
    if (!edges_) {
        add({window_.left(), window_.right() + 1});
        return;
    }
    edges_->scan(row, [&](const EdgeTable::Crossing& enter, const EdgeTable::Crossing& leave) {
        add(centersBetween(enter.x, leave.x));
    });
    for (const Cell cell : std::ranges::equal_range(thinCells_, row, {}, &Cell::v)) {
        add({cell.u, cell.u + 1});
    }
}

} // namespace levelweft::svg
