#pragma once

#include <QLineF>

#include <algorithm>

namespace levelweft {

/// The distance from `point` to the nearest point of `segment`, which may have no length.
inline double distanceToSegment(QPointF point, const QLineF& segment) {
    const QPointF along = segment.p2() - segment.p1();
    const double square = QPointF::dotProduct(along, along);
    const double share = square > 0 ? QPointF::dotProduct(point - segment.p1(), along) / square : 0;
    return QLineF(point, segment.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

} // namespace levelweft
