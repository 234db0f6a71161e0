#pragma once

#include "core/model/grid.h"

#include <QRectF>
#include <QTransform>

namespace levelweft {

/// Maps the working plane, where v points up, to pixels, where y points down.
struct Viewport {
    /// Where the world's origin lies, in pixels.
    QPointF origin;
    double pixelsPerUnit = 32;

    QPointF toPixels(QPointF point) const { return origin + QPointF(point.x(), -point.y()) * pixelsPerUnit; }
    QRectF toPixels(const Area& area) const {
        return {toPixels(QPointF(area.left, area.top)), toPixels(QPointF(area.right, area.bottom))};
    }
    QPointF toWorld(QPointF pixel) const {
        return QPointF(pixel.x() - origin.x(), origin.y() - pixel.y()) / pixelsPerUnit;
    }
    Area toWorld(const QRectF& pixels) const {
        return Area::spanning(toWorld(pixels.topLeft()), toWorld(pixels.bottomRight()));
    }
    QTransform transform() const { return {pixelsPerUnit, 0, 0, -pixelsPerUnit, origin.x(), origin.y()}; }

    static Viewport centered(QPointF point, QSizeF size, double pixelsPerUnit) {
        return {QPointF(size.width(), size.height()) / 2 - QPointF(point.x(), -point.y()) * pixelsPerUnit,
                pixelsPerUnit};
    }
    /// The closest view that shows all of `area`, which must not be empty.
    static Viewport fitting(const Area& area, QSizeF size) {
        constexpr double least = 1e-6;
        return centered(area.center(), size,
                        std::min(size.width() / std::max(area.width(), least),
                                 size.height() / std::max(area.height(), least)));
    }

    bool operator==(const Viewport&) const = default;
};

} // namespace levelweft
