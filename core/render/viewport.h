#pragma once

#include "core/model/space/grid.h"

#include <QRectF>
#include <QTransform>

namespace levelweft {

/// The first pixel whose center is at or past `edge`, kept within a range that an int holds.
inline int pixelAt(double edge) {
    constexpr int far = 1 << 24;
    // Shifted to be positive, where truncating rounds down; this runs four times for every object.
    constexpr double shift = far + 0.5;
    const double shifted = std::clamp<double>(edge, -far, far) + shift;
    return static_cast<int>(shifted) - far;
}

/// The pixels whose centers are in `box`. Boxes that share an edge get no gap and no overlap.
inline QRect wholePixelsOf(const QRectF& box) {
    // Rounding errors must not put an edge that lies on pixels' centers on both sides of them.
    const QRectF nudged = box.translated(1e-3, 1e-3);
    return {QPoint(pixelAt(nudged.left()), pixelAt(nudged.top())),
            QPoint(pixelAt(nudged.right()) - 1, pixelAt(nudged.bottom()) - 1)};
}

/// Maps the working plane, where v points up, to pixels, where y points down.
struct Viewport {
    /// Where the world's origin lies, in pixels.
    QPointF origin;
    /// The horizontal scale. The vertical scale is this times `stretch`.
    double pixelsPerUnit = 32;
    /// A cell's height on the screen, divided by its width. It is 1 unless the level's tiles are not square.
    double stretch = 1;

    QPointF toPixels(QPointF point) const {
        return origin + QPointF(point.x(), -point.y() * stretch) * pixelsPerUnit;
    }
    QRectF toPixels(const Area& area) const {
        return {toPixels(QPointF(area.left, area.top)), toPixels(QPointF(area.right, area.bottom))};
    }
    QPointF toWorld(QPointF pixel) const {
        return QPointF(pixel.x() - origin.x(), (origin.y() - pixel.y()) / stretch) / pixelsPerUnit;
    }
    Area toWorld(const QRectF& pixels) const {
        return Area::spanning(toWorld(pixels.topLeft()), toWorld(pixels.bottomRight()));
    }
    QTransform transform() const {
        return {pixelsPerUnit, 0, 0, -pixelsPerUnit * stretch, origin.x(), origin.y()};
    }
    Viewport withOrigin(QPointF pixel) const { return {pixel, pixelsPerUnit, stretch}; }

    static Viewport centered(QPointF point, QSizeF size, double pixelsPerUnit, double stretch = 1) {
        const Viewport view{{}, pixelsPerUnit, stretch};
        return view.withOrigin(QPointF(size.width(), size.height()) / 2 - view.toPixels(point));
    }
    /// The closest view that shows all of `area`, which must not be empty.
    static Viewport fitting(const Area& area, QSizeF size, double stretch = 1) {
        constexpr double least = 1e-6;
        return centered(area.center(), size,
                        std::min(size.width() / std::max(area.width(), least),
                                 size.height() / std::max(area.height() * stretch, least)),
                        stretch);
    }

    bool operator==(const Viewport&) const = default;
};

} // namespace levelweft
