#include "core/sketch/svg/svg_writer.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/model/record.h"
#include "core/sketch/svg/drawing.h"

#include <QBuffer>
#include <QXmlStreamWriter>

#include <map>

namespace levelweft {
namespace {

constexpr double unitsPerCell = 10;

QString number(double value) {
    return QString::number(value + 0.0, 'g', 15);
}

bool isRound(const Prefab& prefab) {
    return prefab.role == Role::Spawn || prefab.role == Role::Enemy || prefab.role == Role::Pickup ||
           prefab.role == Role::Key || prefab.role == Role::Switch || prefab.role == Role::Portal;
}

/// `center` is on the page.
void writeShape(QXmlStreamWriter& xml, const Object& object, const Prefab& prefab, const Grid& grid,
                QPointF center) {
    const QPointF scale = grid.pointOf(object.fields.scale());
    const auto side = [](double factor) { return std::clamp(std::abs(factor), 0.01, 1e6) * unitsPerCell; };
    const double width = side(scale.x());
    const double height = side(scale.y()) * (prefab.role == Role::Barrier ? 0.2 : 1);
    if (isRound(prefab)) {
        xml.writeEmptyElement("circle");
        xml.writeAttribute("cx", number(center.x()));
        xml.writeAttribute("cy", number(center.y()));
        xml.writeAttribute("r", number(width * 0.4));
    } else {
        xml.writeEmptyElement("rect");
        xml.writeAttribute("x", number(center.x() - width / 2));
        xml.writeAttribute("y", number(center.y() - height / 2));
        xml.writeAttribute("width", number(width));
        xml.writeAttribute("height", number(height));
        if (const float turn = grid.turnOf(object); turn != 0) {
            xml.writeAttribute(
                "transform", QString("rotate(%1 %2 %3)")
                                 .arg(number(std::fmod(turn, 360)), number(center.x()), number(center.y())));
        }
    }
    const QString color = colorKey(prefab.color());
    xml.writeAttribute("fill", color);
    xml.writeAttribute(svg::recordAttribute, color + ' ' + recordText(object));
}

} // namespace

Result<> writeSvg(const Level& level, const Palette& palette, QIODevice& device) {
    if (level.objects.count() > limits::svgShapes) {
        return fail("the level passes the limit of 5 million shapes in an SVG drawing");
    }
    const Grid& grid = level.grid;
    PrefabTable prefabs(palette);
    const Area area = level.objects.isEmpty() ? grid.areaOf({}) : boundsOf(level);
    const Cell low = grid.cellAt({area.left + grid.cellSize / 4, area.bottom + grid.cellSize / 4});
    const Cell high =
        std::max(low, grid.cellAt({area.right - grid.cellSize / 4, area.top - grid.cellSize / 4}));
    const QSizeF page = QSizeF(std::max(high.u - low.u, 0) + 1, high.v - low.v + 1) * unitsPerCell;
    SketchHints hints{grid, low, unitsPerCell};
    for (const auto& [name, count] : prefabCounts(level)) {
        hints.prefabs[colorKey(prefabs[name].color())] = name.text();
    }
    std::map<std::pair<int, QString>, ObjectIds> layers;
    level.objects.forEach([&](ObjectId id, const Object& object) {
        const QString& layer = prefabs[object.prefab].layer;
        layers[{palette.layerRank(layer), layer}].push_back(id);
    });

    // The device has no buffer of its own, and the XML writer gives it a few bytes at a time.
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QXmlStreamWriter xml(&buffer);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(0);
    xml.writeStartDocument();
    xml.writeStartElement("svg");
    xml.writeAttribute("xmlns", "http://www.w3.org/2000/svg");
    xml.writeAttribute("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape");
    xml.writeAttribute("viewBox", "0 0 " + number(page.width()) + ' ' + number(page.height()));
    xml.writeAttribute(svg::hintsAttribute, hints.text());
    for (const auto& [layer, ids] : layers) {
        xml.writeStartElement("g");
        xml.writeAttribute("inkscape:groupmode", "layer");
        xml.writeAttribute("inkscape:label", layer.second);
        for (const ObjectId id : ids) {
            const Object& object = level.objects[id];
            const QPointF point = grid.pointOf(object.position);
            const QPointF cells = QPointF(exactValue(point.x()), exactValue(point.y())) / grid.cellSize -
                                  QPointF(low.u - 0.5, low.v - 0.5);
            writeShape(xml, object, prefabs[object.prefab], grid,
                       {cells.x() * unitsPerCell, page.height() - cells.y() * unitsPerCell});
            if (buffer.size() > limits::svgBytes) {
                return fail("the drawing would be larger than the limit of 256 MiB");
            }
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    if (xml.hasError()) {
        return fail("a name or a property holds a control character, which SVG cannot");
    }
    device.write(buffer.data());
    return {};
}

} // namespace levelweft
