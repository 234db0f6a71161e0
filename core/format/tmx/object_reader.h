#pragma once

#include "core/format/tmx/tilesets.h"

#include <QHash>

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
    /// Its own, and then its shape, outline and text.
    Properties properties;

    /// A point, and a shape without a size, count as one cell.
    Placement placement(QSizeF cellSize) const;
};

/// Reads objects, and each template that they name once.
class ObjectReader {
public:
    MapObject read(XmlFile& xml, Tilesets& tilesets, const Sheet& sheet);

private:
    MapObject readTemplate(XmlFile& xml, const Sheet& sheet);

    QHash<QString, MapObject> templates_;
};

} // namespace levelweft::tmx
