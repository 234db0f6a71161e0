#include "core/format/tmx/new_map/object_writer.h"

#include "core/base/xml_fragment.h"
#include "core/format/tmx/reading/object_reader.h"

#include <charconv>
#include <cmath>

namespace levelweft::tmx {
namespace {

using namespace Qt::StringLiterals;

void writeObjectProperty(QXmlStreamWriter& xml, const QString& name, const QString& value) {
    xml.writeEmptyElement(u"property"_s);
    xml.writeAttribute(u"name"_s, name);
    xml.writeAttribute(u"value"_s, value);
}

/// Whether importing the map again would restore the object unchanged, without its exact line as a property.
bool comesBack(const MapPlan& plan, const Object& object, const Placement& placement,
               const Properties& properties) {
    const Object plain{object.prefab, {}, plan.tileOf(object.prefab).rotation};
    return plan.tileOf(object.prefab).keepsName && placement.survivesTiled() &&
           restoredObject(plan.geometry, plain, placement, properties) == object;
}

} // namespace

void writeObject(QXmlStreamWriter& xml, const MapPlan& plan, const Object& object, std::size_t number) {
    const Placement placement = plan.geometry.placementOf(object);
    const PlannedTile& tile = plan.tileOf(object.prefab);
    Gid flips = bitsOf({false, placement.size.width() < 0, placement.size.height() < 0});
    QSizeF size(std::abs(placement.size.width()), std::abs(placement.size.height()));
    QPointF anchor = placement.center;
    if (tile.art) {
        const QSizeF cell = plan.geometry.tileSize;
        size = {size.width() * tile.art->drawn.width() / cell.width(),
                size.height() * tile.art->drawn.height() / cell.height()};
        anchor -= MapObject{.tile = tile.art, .size = size, .turn = placement.turn}.offsetToCenter(cell);
        flips ^= bitsOf(Flip::of(object.fields)) & ~flippedDiagonally;
    }
    xml.writeCharacters(u"  "_s);
    xml.writeStartElement(u"object"_s);
    xml.writeAttribute(u"id"_s, xmlNumber(static_cast<double>(number)));
    xml.writeAttribute(u"gid"_s, xmlNumber(tile.gid | flips));
    xml.writeAttribute(u"x"_s, xmlNumber(anchor.x()));
    xml.writeAttribute(u"y"_s, xmlNumber(anchor.y()));
    xml.writeAttribute(u"width"_s, xmlNumber(size.width()));
    xml.writeAttribute(u"height"_s, xmlNumber(size.height()));
    if (placement.turn != 0) {
        xml.writeAttribute(u"rotation"_s, xmlNumber(placement.turn));
    }
    const Properties properties = propertiesOf(object.fields);
    const bool needsLine =
        !Placement{anchor, size}.survivesTiled() || !comesBack(plan, object, placement, properties);
    if (!properties.isEmpty() || needsLine) {
        xml.writeStartElement(u"properties"_s);
        for (const auto [key, value] : properties.asKeyValueRange()) {
            writeObjectProperty(xml, key, value);
        }
        if (needsLine) {
            writeObjectProperty(xml, lineProperty, QString::fromStdString(exactLine(object)));
        }
        xml.writeEndElement();
    }
    xml.writeEndElement();
    xml.writeCharacters(u"\n"_s);
}

void appendCsv(std::string& out, const Gid* gids, std::size_t count) {
    constexpr std::size_t longestGid = 10;
    const std::size_t start = out.size();
    out.resize(start + count * (longestGid + 1));
    char* at = out.data() + start;
    for (std::size_t index = 0; index < count; ++index) {
        at = std::to_chars(at, at + longestGid, gids[index]).ptr;
        *at++ = ',';
    }
    out.resize(at - out.data());
}

} // namespace levelweft::tmx
