#include "core/sketch/svg/raster/edge_table.h"

#include <algorithm>
#include <cmath>

namespace levelweft::svg {
namespace {

double centerLine(double row) {
    return row + 0.5 + nudge;
}

} // namespace

EdgeTable::EdgeTable(const Contours& polygons, Qt::FillRule rule, bool sideways) : rule_(rule) {
    constexpr std::size_t usualCount = 12;
    edges_.reserve(usualCount);
    for (const Contour& polygon : polygons) {
        addEdges(polygon, sideways);
    }
    sortEdges();
}

void EdgeTable::addEdges(const Contour& polygon, bool sideways) {
    // Most sides of a flattened curve stay between two lines of centers, where no scan can meet them.
    double below = 0;
    double above = 0;
    const auto isBetween = [&](QPointF point) { return below < point.y() && point.y() < above; };
    forEachSide(polygon, [&](QPointF start, QPointF end) {
        const QPointF from = sideways ? start.transposed() : start;
        const QPointF to = sideways ? end.transposed() : end;
        if (!isBetween(from)) {
            const double row = std::floor(from.y() - centerLine(0));
            below = centerLine(row);
            above = centerLine(row + 1);
        }
        if (!(isBetween(from) && isBetween(to)) && std::abs(from.y() - to.y()) > 1e-100) {
            const bool rises = from.y() < to.y();
            edges_.push_back({rises ? from : to, std::max(from.y(), to.y()),
                              (to.x() - from.x()) / (to.y() - from.y()), rises ? 1 : -1});
        }
    });
}

void EdgeTable::sortEdges() {
    std::ranges::sort(edges_, {}, [](const Edge& edge) { return edge.low.y(); });
}

const std::vector<EdgeTable::Crossing>& EdgeTable::crossingsOf(int row) {
    const double y = centerLine(row);
    while (reached_ < edges_.size() && edges_[reached_].low.y() <= y) {
        ++reached_;
    }
    thread_local std::vector<Crossing> crossings;
    crossings.clear();
    for (std::size_t at = passed_; at < reached_; ++at) {
        if (const Edge& edge = edges_[at]; edge.top <= y) {
            std::swap(edges_[at], edges_[passed_++]);
        } else {
            crossings.push_back({edge.low.x() + (y - edge.low.y()) * edge.slope, edge.slope, edge.winding});
        }
    }
    std::ranges::sort(crossings, {},
                      [](const Crossing& at) { return std::tuple(at.x, at.slope, at.winding); });
    return crossings;
}

} // namespace levelweft::svg
