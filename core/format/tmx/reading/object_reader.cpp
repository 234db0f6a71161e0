#include "core/format/tmx/reading/object_reader.h"

#include "core/model/objects/outline.h"

#include <QTransform>

namespace levelweft::tmx {
namespace {

void readShape(XmlFile& xml, const Element& child, const MapGeometry& geometry, Properties& shapeFields) {
    if (child.name == u"text") {
        shapeFields = {{"text", child.text}};
    } else if (child.name == u"polygon" || child.name == u"polyline") {
        QPolygonF points = pointsOf(xml, child);
        for (QPointF& point : points) {
            point = geometry.pointAt(point) - geometry.pointAt({});
        }
        shapeFields = {{child.name, pointsText(points)}};
    } else if (child.name == u"ellipse" || child.name == u"capsule") {
        shapeFields = {{"shape", child.name}};
    }
}

/// Overrides what `object` has from its template with the element's own attributes and children.
void readOverrides(MapObject& object, XmlFile& xml, const Element& element, Tilesets& tilesets,
                   const MapGeometry& geometry) {
    for (const QXmlStreamAttribute& attribute : element.attributes) {
        const QStringView name = attribute.name();
        if (name == u"x") {
            object.corner.setX(xml.numberIn(attribute));
        } else if (name == u"y") {
            object.corner.setY(xml.numberIn(attribute));
        } else if (name == u"width") {
            object.size.setWidth(xml.numberIn(attribute));
        } else if (name == u"height") {
            object.size.setHeight(xml.numberIn(attribute));
        } else if (name == u"rotation") {
            object.turn = xml.numberIn(attribute);
        } else if (name == u"name") {
            object.name = attribute.value().toString();
        } else if (name == u"visible") {
            object.isVisible = attribute.value() != u"0";
        } else if (name == u"type" || name == u"class") {
            object.kind = element.kind();
        } else if (const Gid gid = name == u"gid" ? xml.gid(element) : 0; (gid & tileMask) != 0) {
            object.tile = tilesets.tile(xml, gid);
            object.flips = gid & ~tileMask;
        }
    }
    readProperties(element, object.properties, &object.types);
    for (const Element& child : element.children) {
        readShape(xml, child, geometry, object.shapeFields);
    }
}

QSizeF sizeOr(QSizeF given, QSizeF fallback) {
    return {given.width() == 0 ? fallback.width() : given.width(),
            given.height() == 0 ? fallback.height() : given.height()};
}

/// The size of the object's cell once it is scaled. A large tile overhangs that up and to the right.
QSizeF scaledCellOf(const MapObject& object, QSizeF cellSize) {
    if (!object.tile) {
        return object.size;
    }
    const QSizeF extent = sizeOr(object.size, object.tile->size);
    return {extent.width() * (cellSize.width() / object.tile->drawn.width()),
            extent.height() * (cellSize.height() / object.tile->drawn.height())};
}

} // namespace

QPolygonF pointsOf(XmlFile& xml, const Element& outline) {
    QPolygonF points;
    for (const QString& pair : outline["points"].split(' ', Qt::SkipEmptyParts)) {
        const std::vector<double> pixel =
            xml.numbersIn({{"each of the points", pair}}, "each of the points", 2);
        points += QPointF(pixel[0], pixel[1]);
    }
    return points;
}

QPointF MapObject::offsetToCenter(QSizeF cellSize) const {
    const QSizeF extent = tile ? sizeOr(size, tile->size) : size;
    const QPointF anchor = tile ? tile->anchor : QPointF();
    const QSizeF cell = scaledCellOf(*this, cellSize);
    const QPointF offset(cell.width() / 2 - anchor.x() * extent.width(),
                         (1 - anchor.y()) * extent.height() - cell.height() / 2);
    return offset.isNull() ? offset : QTransform().rotate(turn).map(offset);
}

Placement MapObject::placement(QSizeF cellSize, Gid mirrored) const {
    const QSizeF shown = sizeOr(scaledCellOf(*this, cellSize), cellSize);
    const Flip mirror = flipOf(mirrored);
    return {corner + offsetToCenter(cellSize),
            {mirror.horizontal ? -shown.width() : shown.width(),
             mirror.vertical ? -shown.height() : shown.height()},
            turn};
}

MapObject ObjectReader::read(XmlFile& xml, const Element& element, Tilesets& tilesets,
                             const MapGeometry& geometry, MapArt& art) {
    MapObject object =
        element.has("template") ? readTemplate(xml, element["template"], geometry, art) : MapObject();
    readOverrides(object, xml, element, tilesets, geometry);
    return object;
}

MapObject ObjectReader::readTemplate(XmlFile& xml, const QString& reference, const MapGeometry& geometry,
                                     MapArt& art) {
    if (!templates_.contains(reference)) {
        XmlFile file(xml.resolved(reference), "template");
        const Element root = file.readElement();
        Tilesets tilesets;
        for (const Element& child : root.children) {
            if (child.name == u"tileset") {
                tilesets.read(file, child, geometry.tileSize, &art);
            } else if (child.name == u"object") {
                readOverrides(templates_[reference], file, child, tilesets, geometry);
            }
        }
        if (const Result<> outcome = file.outcome(); !outcome) {
            xml.refuse("its template " + outcome.error().text());
        }
    }
    return templates_[reference];
}

} // namespace levelweft::tmx
