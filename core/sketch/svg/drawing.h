#pragma once

#include "core/sketch/sketch.h"
#include "core/sketch/svg/shapes/figure.h"

#include <deque>

namespace levelweft::svg {

/// On the root of an exported drawing: its `SketchHints`.
constexpr const char* hintsAttribute = "data-levelweft";
/// On each exported shape: the color it was given, a space, and its line in the level.
constexpr const char* recordAttribute = "data-object";

/// A visible figure in one color.
struct Shape {
    Figure figure;
    /// The index of its color in `Drawing::keys`.
    int color = 0;
    /// Indices, or `none`: of its most specific label in `Drawing::labels`, and of the object that it was
    /// exported from in `Drawing::records`.
    int label = none;
    int record = none;
    /// In page units. Both are 0 for a fill, and `dash` is 0 for a solid stroke.
    double strokeWidth = 0;
    double dash = 0;
};

/// An id, class or layer label. Shapes take those of their groups too, so labels form chains.
struct Label {
    int key = 0;
    /// The next less specific label.
    int outer = none;
};

/// A clip region: the union of `figures`, intersected with the clip `outer`.
struct Clip {
    std::vector<Figure> figures;
    QRectF bounds;
    int outer = none;
};

/// What an SVG file shows, in the user units of its root and in painting order.
struct Drawing {
    SketchEdition edition = SketchEdition::Latest;
    QRectF page;
    std::deque<Shape> shapes;
    std::deque<Clip> clips;
    std::vector<Label> labels;
    std::vector<SketchKey> keys;
    Objects records;
    SketchHints hints;
    QStringList notes;

    /// The box round every shape, without what is clipped away.
    QRectF bounds() const;
    /// The box round one figure, without what is clipped away. It is empty when nothing is left.
    QRectF boundsOf(const Figure& figure) const;
    bool isInside(int clip, QPointF point) const;
};

/// Reads SVG or SVGZ. No other file is ever opened.
Result<Drawing> readDrawing(const QByteArray& bytes, SketchEdition edition = SketchEdition::Latest);

} // namespace levelweft::svg
