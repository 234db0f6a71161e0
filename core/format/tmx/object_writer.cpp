#include "core/format/tmx/object_writer.h"

#include "core/base/xml_bytes.h"
#include "core/format/tmx/object_reader.h"

#include <charconv>
#include <cmath>

namespace levelweft::tmx {
namespace {

void appendProperty(std::string& out, std::string_view name, std::string_view value) {
    appendAttribute(out.append("<property"), "name", name);
    appendAttribute(out, "value", value);
    out.append("/>");
}

/// Whether the object would come back from Tiled, without its exact line, as it is.
bool comesBack(const MapPlan& plan, const Object& object, const Placement& placement,
               const Properties& properties) {
    const Object plain{object.prefab, {}, plan.tileOf(object.prefab).rotation};
    return plan.tileOf(object.prefab).keepsName && placement.survivesTiled() &&
           restoredObject(plan.sheet, plain, placement, properties) == object;
}

} // namespace

void appendObject(std::string& out, const MapPlan& plan, const Object& object, std::size_t number) {
    const Placement placement = plan.sheet.placementOf(object);
    const PlannedTile& tile = plan.tileOf(object.prefab);
    Gid flips = bitsOf({false, placement.size.width() < 0, placement.size.height() < 0});
    QSizeF size(std::abs(placement.size.width()), std::abs(placement.size.height()));
    QPointF anchor = placement.center;
    if (tile.art) {
        const QSizeF cell = plan.sheet.tileSize;
        size = {size.width() * tile.art->drawn.width() / cell.width(),
                size.height() * tile.art->drawn.height() / cell.height()};
        anchor -= MapObject{.tile = tile.art, .size = size, .turn = placement.turn}.reach(cell);
        flips ^= bitsOf(Flip::of(object.fields)) & ~flippedDiagonally;
    }
    out.append("  <object");
    appendAttribute(out, "id", static_cast<double>(number));
    appendAttribute(out, "gid", tile.gid | flips);
    appendAttribute(out, "x", anchor.x());
    appendAttribute(out, "y", anchor.y());
    appendAttribute(out, "width", size.width());
    appendAttribute(out, "height", size.height());
    if (placement.turn != 0) {
        appendAttribute(out, "rotation", placement.turn);
    }
    const Properties properties = propertiesOf(object.fields);
    const bool needsLine =
        !Placement{anchor, size}.survivesTiled() || !comesBack(plan, object, placement, properties);
    if (properties.isEmpty() && !needsLine) {
        out.append("/>\n");
        return;
    }
    out.append("><properties>");
    for (const auto [key, value] : properties.asKeyValueRange()) {
        appendProperty(out, key.toStdString(), value.toStdString());
    }
    if (static const std::string name = lineProperty.toStdString(); needsLine) {
        appendProperty(out, name, exactLine(object));
    }
    out.append("</properties></object>\n");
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
