#include "core/sketch/svg/coverage.h"

#include "core/base/limits.h"

#include <QLineF>

#include <cmath>

namespace levelweft::svg {
namespace {

/// Settles an edge that lies on a cell's center or side the same way whatever its rounding error.
constexpr double nudge = 1e-6;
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

/// Whether the rectangle with the same area and perimeter is thinner than a cell.
bool isThinOverall(const std::vector<QPolygonF>& polygons) {
    double area = 0;
    double sides = 0;
    for (const QPolygonF& polygon : polygons) {
        for (qsizetype at = 0; at < polygon.size(); ++at) {
            const QLineF edge(polygon[at], polygon[(at + 1) % polygon.size()]);
            area += (edge.center().x() - polygon.front().x()) * edge.dy();
            sides += edge.length() / 2;
        }
    }
    const double gap = sides * sides - 4 * std::abs(area);
    return (gap > 0 ? (sides - std::sqrt(gap)) / 2 : std::sqrt(std::abs(area))) < 1 - nudge;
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

} // namespace

/// Finds where lines of cell centers enter and leave some polygons.
class EdgeTable {
public:
    struct Crossing {
        double x = 0;
        /// How far the edge moves in x for each step in y.
        double slope = 0;
        int winding = 0;
    };

    /// `sideways` swaps x and y, to scan columns.
    EdgeTable(const std::vector<QPolygonF>& polygons, Qt::FillRule rule, bool sideways) : rule_(rule) {
        for (const QPolygonF& polygon : polygons) {
            const auto corner = [&](qsizetype at) {
                const QPointF point = polygon[at % polygon.size()];
                return sideways ? point.transposed() : point;
            };
            for (qsizetype at = 0; at < polygon.size(); ++at) {
                const QPointF from = corner(at);
                const QPointF to = corner(at + 1);
                if (std::abs(from.y() - to.y()) > 1e-100) {
                    const bool rises = from.y() < to.y();
                    waiting_.push_back({rises ? from : to, std::max(from.y(), to.y()),
                                        (to.x() - from.x()) / (to.y() - from.y()), rises ? 1 : -1});
                }
            }
        }
        std::ranges::sort(waiting_, std::greater(), [](const Edge& edge) { return edge.low.y(); });
    }

    /// Calls `visit(enter, leave)` for each stretch of the row that is inside.
    template <class Visit>
    void scan(int row, Visit visit) {
        const double y = row + 0.5 + nudge;
        for (; !waiting_.empty() && waiting_.back().low.y() <= y; waiting_.pop_back()) {
            active_.push_back(waiting_.back());
        }
        std::erase_if(active_, [&](const Edge& edge) { return edge.top <= y; });
        crossings_.clear();
        for (const Edge& edge : active_) {
            crossings_.push_back({edge.low.x() + (y - edge.low.y()) * edge.slope, edge.slope, edge.winding});
        }
        std::ranges::sort(crossings_, {},
                          [](const Crossing& at) { return std::tuple(at.x, at.slope, at.winding); });
        int winding = 0;
        const Crossing* entry = nullptr;
        for (const Crossing& crossing : crossings_) {
            winding += crossing.winding;
            const bool inside = rule_ == Qt::WindingFill ? winding != 0 : winding % 2 != 0;
            if (inside && !entry) {
                entry = &crossing;
            } else if (!inside && entry) {
                visit(*std::exchange(entry, nullptr), crossing);
            }
        }
    }

private:
    struct Edge {
        QPointF low;
        double top = 0;
        double slope = 0;
        int winding = 0;
    };

    Qt::FillRule rule_;
    std::vector<Edge> waiting_;
    std::vector<Edge> active_;
    std::vector<Crossing> crossings_;
};

namespace {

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
std::optional<Cells> thinCellsOf(const std::vector<QPolygonF>& polygons, Qt::FillRule rule,
                                 const QRect& window, bool isAllThin) {
    Cells thin;
    Cells ends;
    for (const bool sideways : {false, true}) {
        EdgeTable edges(polygons, rule, sideways);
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
    const std::vector<QPolygonF> polygons = flattened(path, curveTolerance);
    edges_ = std::make_unique<EdgeTable>(polygons, path.fillRule(), false);
    if (thinParts != ThinParts::Vanish) {
        const bool isAllThin = thinParts == ThinParts::AllRun || isThinOverall(polygons);
        std::optional<Cells> thin = thinCellsOf(polygons, path.fillRule(), window, isAllThin);
        isTooLarge_ = !thin;
        thinCells_ = std::move(thin).value_or(Cells());
        // A speck can lie between all the lines of centers.
        if (const QRectF box = figure.bounds(); thinCells_.empty() && box.width() < 2 && box.height() < 2) {
            thinCells_ = {cellHolding(box.center())};
        }
    }
}

Coverage::Coverage(Coverage&&) noexcept = default;
Coverage& Coverage::operator=(Coverage&&) noexcept = default;
Coverage::~Coverage() = default;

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
