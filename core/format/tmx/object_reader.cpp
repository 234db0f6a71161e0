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

/// `object` with what the current element says.
MapObject readOver(MapObject object, XmlFile& xml, Tilesets& tilesets, const Sheet& sheet) {
    if (const QString name = xml.string("name"_L1); !name.isEmpty()) {
        object.name = name;
    }
    if (const QString kind = xml.kind(); !kind.isEmpty()) {
        object.kind = kind;
    }
    if (const auto gid = static_cast<Gid>(xml.integer("gid"_L1, 0, ~Gid{0})); (gid & tileMask) != 0) {
        object.tile = tilesets.tile(xml, gid);
        object.flips = gid & ~tileMask;
    }
    object.corner = {xml.number("x"_L1), xml.number("y"_L1)};
    object.size = {xml.number("width"_L1, object.size.width()),
                   xml.number("height"_L1, object.size.height())};
    object.turn = xml.number("rotation"_L1, object.turn);
    readChildren(xml, sheet, object.properties);
    return object;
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
    return readOver(xml.has("template"_L1) ? readTemplate(xml, sheet) : MapObject(), xml, tilesets, sheet);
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
                templates_[reference] = readOver({}, file, tilesets, sheet);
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
