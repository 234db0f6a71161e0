#pragma once

#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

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

    /// The outline as a line on the working plane. A closed one repeats its first point at the end.
    QPolygonF line() const;
    Area bounds() const;
    /// The distance from `point` to `line()`. For a text it is 0 anywhere inside the box.
    double distanceTo(QPointF point) const;

    Form form = Rectangle;
    /// Maps the object's local space, in world units, to the working plane.
    QTransform place;
    /// The size of a box, in local space.
    QSizeF size;
    /// The points of a polygon or a path, in local space.
    QPolygonF points;
    QString text;
};

/// How far `point` is from the line through some points.
double distanceToLine(const QPolygonF& line, QPointF point);

/// "u v u v ...", as `polygon=` and `polyline=` hold them.
QString pointsText(const QPolygonF& points);

/// Whether the prefab has neither built-in art nor a picture.
bool hasNoLook(const Prefab& prefab);
/// Whether the prefab is decor with no look, so that its objects show nothing but their outline.
bool canBeMarkup(const Prefab& prefab);

/// The outline that the editor draws for an object. On a visible object, such as a sign, `text=` is an
/// ordinary property and gives no outline.
std::optional<Outline> shownOutline(const Object& object, const Prefab& prefab, const Grid& grid);

/// Whether the object is a zone, a path or a note: an outline that is there for the designer and the game's
/// code, and that is not seen in play.
inline bool isMarkup(const Object& object, const Prefab& prefab) {
    return object.fields.hasOutlineKey() && canBeMarkup(prefab) && shownOutline(object, prefab, {});
}

} // namespace levelweft
