#pragma once

#include "core/model/grid.h"
#include "core/model/palette.h"

#include <QPolygonF>
#include <QTransform>

namespace levelweft {

/// The figure that an object's `shape=`, `polygon=`, `polyline=` or `text=` field describes.
struct Outline {
    enum Form { Rectangle, Ellipse, Capsule, Text, Polygon, Path };

    /// Empty for an object with none of those fields, or none that can be read.
    static std::optional<Outline> of(const Object& object, const Grid& grid);

    /// A box has the object's position as its middle and its `scale=` as its size in cells.
    bool isBox() const { return form < Polygon; }
    /// The field that holds the points of a polygon or a path.
    QString pointsKey() const { return form == Polygon ? "polygon" : "polyline"; }

    /// The line round or along it on the working plane. A closed one repeats its first point.
    QPolygonF line() const;
    Area bounds() const;
    /// How far `point` is from that line. All of a text's box counts as on it.
    double distanceTo(QPointF point) const;

    Form form = Rectangle;
    /// From the object's own space, in world units, to the working plane.
    QTransform place;
    /// Of a box, in that space.
    QSizeF size;
    /// Of a polygon or a path, in that space.
    QPolygonF points;
    QString text;
};

/// How far `point` is from the line through some points.
double distanceToLine(const QPolygonF& line, QPointF point);

/// "u v u v ...", as `polygon=` and `polyline=` hold them.
QString pointsText(const QPolygonF& points);

/// Whether the prefab has no role and no picture, so that an outline is all there is to such an object.
bool suitsMarkup(const Prefab& prefab);

/// The outline that the editor draws for an object. The `text=` of a thing that is there, such as a sign, is
/// no outline but one of its properties.
std::optional<Outline> shownOutline(const Object& object, const Prefab& prefab, const Grid& grid);

/// Whether the object is a zone, a path or a note: an outline that is there for the designer and the game's
/// code, and that is not seen in play.
inline bool isMarkup(const Object& object, const Prefab& prefab) {
    return object.fields.hasOutlineKey() && suitsMarkup(prefab) && shownOutline(object, prefab, {});
}

} // namespace levelweft
