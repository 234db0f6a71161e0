#pragma once

#include "core/sketch/svg/css/style.h"
#include "core/sketch/svg/shapes/figure.h"

namespace levelweft::svg {

/// Reads an element's length attributes against its viewport and font size.
struct Lengths {
    const Tree& tree;
    Node node = 0;
    const Style& style;

    std::optional<double> of(std::string_view name, double whole) const;
    std::optional<double> across(std::string_view name) const { return of(name, style.viewport.width()); }
    std::optional<double> down(std::string_view name) const { return of(name, style.viewport.height()); }
    QPointF point(std::string_view x, std::string_view y) const {
        return {across(x).value_or(0), down(y).value_or(0)};
    }
};

/// A stroke whose outline, which is the slow part of reading it, is still to be worked out.
struct Stroke {
    QPainterPath line;
    /// Transforms to the enlarged space in which the outline is computed, and back from it.
    QTransform enlarged;
    QTransform place;
    double width = 0;
    Qt::PenCapStyle cap = Qt::FlatCap;
    Qt::PenJoinStyle join = Qt::SvgMiterJoin;
    double miterLimit = 0;

    QPainterPath outline() const;
    /// A quick test: true when `outline` is certain not to be empty.
    bool surelyShows() const;
};

/// A shape element in its own user space.
struct Geometry {
    Figure figure;
    /// The line that a stroke follows. Empty when that is the figure's own edge.
    QPainterPath line;
    bool hasArea = true;

    Figure filled(Qt::FillRule rule) const;
    Stroke stroke(const Style& style) const;
    Figure stroked(const Stroke& stroke) const;
};

/// A rectangle, circle, ellipse or line. Empty when its attributes disable it, as a radius of 0 does.
std::optional<Geometry> geometryOf(const Lengths& element);
/// Like `geometryOf`, for a path, polygon or polyline.
std::optional<Geometry> pathGeometryOf(const Tree& tree, Node node);

} // namespace levelweft::svg
