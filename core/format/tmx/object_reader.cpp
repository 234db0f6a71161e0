#include "core/format/tmx/object_reader.h"

#include "core/base/decimal.h"

#include <QTransform>

using namespace Qt::StringLiterals;

namespace levelweft::tmx {
namespace {

/// The current polygon's or polyline's corners as "u v u v ...", in world units from the object, v up.
QString outlineOf(XmlFile& xml, const Sheet& sheet) {
    QStringList numbers;
    for (const QString& pair : xml.string("points"_L1).split(' ', Qt::SkipEmptyParts)) {
        const std::vector<double> pixel =
            xml.numbersIn({{"each of the points", pair}}, "each of the points", 2);
        const QPointF point = sheet.pointAt({pixel[0], pixel[1]}) - sheet.pointAt({});
        numbers << decimal(typedValue(point.x())) << decimal(typedValue(point.y()));
    }
    return numbers.join(' ');
}

void readChildren(XmlFile& xml, const Sheet& sheet, Properties& properties) {
    // Shapes are described by properties too, but never in place of the designer's own.
    const auto describe = [&](const QString& key, const QString& value) {
        properties.insert(key, properties.value(key, value));
    };
    while (xml.readNextStartElement()) {
        const QStringView element = xml.name();
        if (element == u"properties") {
            xml.readProperties(properties);
        } else if (element == u"text") {
            properties.insert("text", xml.readElementText(QXmlStreamReader::SkipChildElements));
        } else {
            if (element == u"polygon" || element == u"polyline") {
                properties.insert(element.toString(), outlineOf(xml, sheet));
            } else if (element == u"ellipse" || element == u"capsule") {
                describe("shape", element.toString());
            }
            xml.skipCurrentElement();
        }
    }
}

/// Puts what the current element says over what `object` has from its template.
void readOver(MapObject& object, XmlFile& xml, Tilesets& tilesets, const Sheet& sheet) {
    const QXmlStreamAttributes attributes = xml.attributes();
    for (const QXmlStreamAttribute& attribute : attributes) {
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
        } else if (name == u"type" || name == u"class") {
            object.kind = xml.kind();
        } else if (const Gid gid = name == u"gid" ? xml.gid() : 0; (gid & tileMask) != 0) {
            object.tile = tilesets.tile(xml, gid);
            object.flips = gid & ~tileMask;
        }
    }
    readChildren(xml, sheet, object.properties);
}

} // namespace

Placement MapObject::placement(QSizeF cellSize) const {
    const auto sizeOr = [](QSizeF given, QSizeF fallback) {
        return QSizeF(given.width() == 0 ? fallback.width() : given.width(),
                      given.height() == 0 ? fallback.height() : given.height());
    };
    const QSizeF extent = tile ? sizeOr(size, tile->size) : size;
    const QPointF share = QPointF(0.5, 0.5) - (tile ? tile->anchor : QPointF());
    QPointF offset(share.x() * extent.width(), share.y() * extent.height());
    if (!offset.isNull()) {
        offset = QTransform().rotate(turn).map(offset);
    }
    const QSizeF shown = sizeOr(extent, cellSize);
    return {corner + offset,
            {(flips & flippedAcross) != 0 ? -shown.width() : shown.width(),
             (flips & flippedDown) != 0 ? -shown.height() : shown.height()},
            turn};
}

MapObject ObjectReader::read(XmlFile& xml, Tilesets& tilesets, const Sheet& sheet) {
    MapObject object = xml.has("template"_L1) ? readTemplate(xml, sheet) : MapObject();
    readOver(object, xml, tilesets, sheet);
    return object;
}

MapObject ObjectReader::readTemplate(XmlFile& xml, const Sheet& sheet) {
    const QString reference = xml.string("template"_L1);
    if (!templates_.contains(reference)) {
        XmlFile file(xml.resolved(reference), "template");
        Tilesets tilesets;
        while (file.readNextStartElement()) {
            if (file.name() == u"tileset") {
                tilesets.read(file);
            } else if (file.name() == u"object") {
                readOver(templates_[reference], file, tilesets, sheet);
            } else {
                file.skipCurrentElement();
            }
        }
        if (const Result<> outcome = file.outcome(); !outcome) {
            xml.refuse("its template " + outcome.error().text());
        }
    }
    return templates_[reference];
}

} // namespace levelweft::tmx
