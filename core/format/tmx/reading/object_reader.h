#pragma once

#include "core/format/tmx/tilesets/tilesets.h"

#include <QHash>
#include <QPolygonF>

namespace levelweft::tmx {

/// An <object> element, with whatever it takes from its template.
struct MapObject {
    QString name;
    QString kind;
    std::optional<Tile> tile;
    Gid flips = 0;
    QPointF corner;
    QSizeF size{0, 0};
    double turn = 0;
    bool isVisible = true;
    /// The custom properties.
    Properties properties;
    PropertyTypes types;
    /// The fields for its shape, outline and text.
    Properties shapeFields;

    /// The offset from `corner` to the position of the level's object, in pixels.
    QPointF offsetToCenter(QSizeF cellSize) const;
    /// Where and how large the object is. A point, or a shape without a size, counts as one cell. The flips
    /// in `mirrored` make the size negative.
    Placement placement(QSizeF cellSize, Gid mirrored) const;
};

/// The corners of a <polygon> or <polyline>, in pixels.
QPolygonF pointsOf(XmlFile& xml, const Element& outline);

/// Reads objects. Each template that they name is read only once.
class ObjectReader {
public:
    MapObject read(XmlFile& xml, const Element& element, Tilesets& tilesets, const MapGeometry& geometry,
                   MapArt& art);

private:
    MapObject readTemplate(XmlFile& xml, const QString& reference, const MapGeometry& geometry, MapArt& art);

    QHash<QString, MapObject> templates_;
};

} // namespace levelweft::tmx
