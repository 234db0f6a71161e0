#include "core/sketch/svg/drawing.h"

namespace levelweft::svg {

QRectF Drawing::bounds() const {
    QRectF all;
    for (const Shape& shape : shapes) {
        all |= boundsOf(shape.figure);
    }
    return all;
}

QRectF Drawing::boundsOf(const Figure& figure) const {
    QRectF box = figure.bounds();
    for (int clip = figure.clip; clip != none; clip = clips[clip].outer) {
        box &= clips[clip].bounds;
    }
    return box;
}

bool Drawing::isInside(int clip, QPointF point) const {
    const auto holdsPoint = [&](const Figure& figure) {
        return figure.contains(point) && isInside(figure.clip, point);
    };
    return clip == none ||
           (std::ranges::any_of(clips[clip].figures, holdsPoint) && isInside(clips[clip].outer, point));
}

} // namespace levelweft::svg
