#include "core/sketch/svg/svg_writer.h"

#include "core/base/decimal.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/xml_fragment.h"
#include "core/model/layers.h"
#include "core/model/objects/record.h"
#include "core/sketch/svg/drawing.h"

#include <QFileDevice>

#include <atomic>
#include <map>

namespace levelweft {
namespace {

using namespace Qt::StringLiterals;

constexpr double unitsPerCell = 10;

bool isRound(const Prefab& prefab) {
    return prefab.role == Role::Spawn || prefab.role == Role::Enemy || prefab.role == Role::Pickup ||
           prefab.role == Role::Key || prefab.role == Role::Switch || prefab.role == Role::Portal;
}

/// What a prefab's shapes have in common.
struct Look {
    QString color;
    bool isRound = false;
    double thickness = 1;
};

/// `center` is in the units of the page.
void writeShape(QXmlStreamWriter& xml, const Object& object, const Look& look, const Grid& grid,
                QPointF center) {
    const QPointF scale = grid.pointOf(object.fields.scale());
    const auto side = [](double factor) { return std::clamp(std::abs(factor), 0.01, 1e6) * unitsPerCell; };
    const double width = side(scale.x());
    const double height = side(scale.y()) * look.thickness;
    if (look.isRound) {
        xml.writeEmptyElement(u"circle"_s);
        xml.writeAttribute(u"cx"_s, xmlNumber(center.x()));
        xml.writeAttribute(u"cy"_s, xmlNumber(center.y()));
        xml.writeAttribute(u"r"_s, xmlNumber(width * 0.4));
    } else {
        xml.writeEmptyElement(u"rect"_s);
        xml.writeAttribute(u"x"_s, xmlNumber(center.x() - width / 2));
        xml.writeAttribute(u"y"_s, xmlNumber(center.y() - height / 2));
        xml.writeAttribute(u"width"_s, xmlNumber(width));
        xml.writeAttribute(u"height"_s, xmlNumber(height));
        if (const float turn = grid.turnOf(object); turn != 0) {
            xml.writeAttribute(u"transform"_s,
                               u"rotate(%1 %2 %3)"_s.arg(xmlNumber(std::fmod(exactValue(turn), 360)),
                                                         xmlNumber(center.x()), xmlNumber(center.y())));
        }
    }
    xml.writeAttribute(u"fill"_s, look.color);
    xml.writeAttribute(svg::recordAttribute, look.color + ' ' + recordText(object));
    xml.writeCharacters(u"\n"_s);
}

class SvgWriter {
public:
    SvgWriter(const Level& level, const Palette& palette, QIODevice& device)
        : level_(level), device_(device) {
        const Grid& grid = level.grid;
        const Area area =
            (level.objects.isEmpty() ? grid.areaOf({}) : boundsOf(level)).grown(-grid.cellSize / 4);
        low_ = grid.cellAt({area.left, area.bottom});
        const Cell high = std::max(low_, grid.cellAt({area.right, area.top}));
        page_ = QSizeF(std::max(high.u - low_.u, 0) + 1, high.v - low_.v + 1) * unitsPerCell;
        hints_ = {grid, low_, unitsPerCell};

        for (const auto& [name, count] : prefabCounts(level)) {
            const Prefab prefab = palette.describe(name);
            hints_.prefabs[colorKey(prefab.color())] = name.text();
            looks_[name] = {colorKey(prefab.color()), isRound(prefab),
                            prefab.role == Role::Barrier ? 0.2 : 1};
        }
        DrawOrder order(level, palette);
        NameTable<ObjectIds*> members;
        level.objects.forEach([&](ObjectId id, const Object& object) {
            const Name layer = order.layerOf(object);
            members.get(layer, [&] { return &layers_[{order.rankOf(object), layer.text()}]; })->push_back(id);
        });
    }

    Result<> write() {
        QXmlStreamWriter xml(&device_);
        xml.writeStartDocument();
        xml.writeCharacters("\n");
        xml.writeStartElement("svg");
        xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
        xml.writeNamespace("http://www.inkscape.org/namespaces/inkscape", "inkscape");
        xml.writeAttribute("viewBox", "0 0 " + xmlNumber(page_.width()) + ' ' + xmlNumber(page_.height()));
        xml.writeAttribute(svg::hintsAttribute, hints_.text());
        xml.writeCharacters("\n");
        for (const auto& [layer, ids] : layers_) {
            xml.writeStartElement("g");
            xml.writeAttribute("inkscape:groupmode", "layer");
            xml.writeAttribute("inkscape:label", layer.second);
            xml.writeCharacters("\n");
            if (!writeShapes(ids)) {
                return fail("the drawing would be larger than the limit of 256 MiB");
            }
            xml.writeEndElement();
            xml.writeCharacters("\n");
        }
        xml.writeEndDocument();
        // The writer also has an error when the disk is full, which the device reports by itself.
        const auto* file = qobject_cast<const QFileDevice*>(&device_);
        const bool isDiskError = file && file->error() != QFileDevice::NoError;
        return hasForbiddenText_ || (xml.hasError() && !isDiskError)
                   ? fail("a name or a property holds a control character, which SVG cannot")
                   : Result<>();
    }

private:
    /// Returns false if they would take the drawing past its size limit.
    bool writeShapes(const ObjectIds& ids) {
        constexpr std::size_t run = 1024;
        const auto append = [&](std::size_t piece, std::string& text) {
            const auto writeRun = [&](QXmlStreamWriter& xml) {
                for (std::size_t at = piece * run; at < std::min(ids.size(), (piece + 1) * run); ++at) {
                    const Object& object = level_.objects[ids[at]];
                    writeShape(xml, object, *looks_.find(object.prefab), level_.grid, centerOnPage(object));
                }
            };
            if (!appendXml(text, writeRun)) {
                hasForbiddenText_ = true;
            }
        };
        makeInOrder(ids.size() / run + 1, append, [&](std::size_t, std::string_view text) {
            writeBytes(device_, text);
            return device_.pos() < limits::svgBytes;
        });
        return device_.pos() < limits::svgBytes;
    }

    QPointF centerOnPage(const Object& object) const {
        const Grid& grid = level_.grid;
        const QPointF cells =
            QPointF(exactValue(object.position.x), exactValue(object.position[grid.vAxis()])) /
                grid.cellSize -
            QPointF(low_.u - 0.5, low_.v - 0.5);
        return {cells.x() * unitsPerCell, page_.height() - cells.y() * unitsPerCell};
    }

    const Level& level_;
    QIODevice& device_;
    Cell low_;
    QSizeF page_;
    SketchHints hints_;
    NameTable<Look> looks_;
    std::map<std::pair<int, QString>, ObjectIds> layers_;
    std::atomic<bool> hasForbiddenText_ = false;
};

} // namespace

Result<> writeSvg(const Level& level, const Palette& palette, QIODevice& device) {
    if (level.objects.count() > limits::svgShapes) {
        return fail("the level passes the limit of 5 million shapes in an SVG drawing");
    }
    return SvgWriter(level, palette, device).write();
}

} // namespace levelweft
