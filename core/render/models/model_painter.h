#pragma once

#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

#include <QImage>
#include <QTransform>

#include <map>

class QPainter;

namespace levelweft {

/// Draws objects' models on the working plane, from above or from the side. It caches pictures; use it on one
/// thread at a time, and for one palette.
class ModelPainter {
public:
    /// Draws one object and returns the bounding box in pixels. The prefab must have a model that can be
    /// read. `toPixels` maps the working plane to the painter's device.
    QRectF paint(QPainter& painter, const QTransform& toPixels, const Grid& grid, const Object& object,
                 const Prefab& prefab, QRgb tint);

private:
    /// The model as it is seen in one direction.
    struct Side {
        QRectF extent;
        /// By tint, width and height.
        std::map<std::tuple<QRgb, int, int>, QImage> pictures;
    };

    /// By the prefab's number, and the view in thousandths.
    std::map<std::pair<std::uint32_t, std::array<int, 9>>, Side> sides_;
    qsizetype bytes_ = 0;
};

} // namespace levelweft
