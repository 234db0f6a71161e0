#include "core/sketch/svg/shapes/polygon.h"

#include <algorithm>
#include <cmath>

namespace levelweft::svg {
namespace {

void addCurve(Contour& polygon, QPointF first, QPointF second, QPointF end, double tolerance) {
    constexpr double mostPieces = 512;
    const QPointF start = polygon.back();
    const double bend = std::max((start - 2 * first + second).manhattanLength(),
                                 (first - 2 * second + end).manhattanLength());
    const double wanted = std::ceil(std::sqrt(0.75 * bend / tolerance));
    const int pieces = wanted >= 1 ? static_cast<int>(std::min(wanted, mostPieces)) : 1;
    polygon.resize(polygon.size() + pieces, end);
    const auto points = polygon.end() - pieces - 1;
    for (int piece = 1; piece < pieces; ++piece) {
        const double t = static_cast<double>(piece) / pieces;
        const double s = 1 - t;
        points[piece] = s * s * s * start + 3 * s * s * t * first + 3 * s * t * t * second + t * t * t * end;
    }
}

} // namespace

Contours flattened(const QPainterPath& path, double tolerance) {
    Contours polygons;
    // Growing a new polygon for each subpath would take longer than working out its points.
    thread_local Contour open;
    const auto close = [&] {
        if (open.size() >= 2) {
            polygons.push_back(open);
        }
        open.clear();
    };
    for (int at = 0, count = path.elementCount(); at < count; ++at) {
        const QPainterPath::Element element = path.elementAt(at);
        if (element.isMoveTo()) {
            close();
        }
        if (element.isCurveTo()) {
            addCurve(open, element, path.elementAt(at + 1), path.elementAt(at + 2), tolerance);
            at += 2;
        } else {
            open.push_back(element);
        }
    }
    close();
    return polygons;
}

} // namespace levelweft::svg
