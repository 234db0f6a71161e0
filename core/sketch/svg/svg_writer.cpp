#include "core/sketch/svg/svg_writer.h"

#include "core/base/decimal.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/xml_bytes.h"
#include "core/model/layers.h"
#include "core/model/record.h"
#include "core/sketch/svg/drawing.h"

#include <map>

namespace levelweft {
namespace {

constexpr double unitsPerCell = 10;

bool isRound(const Prefab& prefab) {
    return prefab.role == Role::Spawn || prefab.role == Role::Enemy || prefab.role == Role::Pickup ||
           prefab.role == Role::Key || prefab.role == Role::Switch || prefab.role == Role::Portal;
}

/// What a prefab's shapes have in common.
struct Look {
    std::string color;
    bool isRound = false;
    double thickness = 1;
};

/// `center` is on the page.
void appendShape(std::string& out, const Object& object, const Look& look, const Grid& grid, QPointF center) {
    const QPointF scale = grid.pointOf(object.fields.scale());
    const auto side = [](double factor) { return std::clamp(std::abs(factor), 0.01, 1e6) * unitsPerCell; };
    const double width = side(scale.x());
    const double height = side(scale.y()) * look.thickness;
    if (look.isRound) {
        appendAttribute(out.append("<circle"), "cx", center.x());
        appendAttribute(out, "cy", center.y());
        appendAttribute(out, "r", width * 0.4);
    } else {
        appendAttribute(out.append("<rect"), "x", center.x() - width / 2);
        appendAttribute(out, "y", center.y() - height / 2);
        appendAttribute(out, "width", width);
        appendAttribute(out, "height", height);
        if (const float turn = grid.turnOf(object); turn != 0) {
            appendNumber(out.append(" transform=\"rotate("), std::fmod(exactValue(turn), 360));
            appendNumber(out.append(" "), center.x());
            appendNumber(out.append(" "), center.y());
            out.append(")\"");
        }
    }
    appendAttribute(out, "fill", look.color);
    thread_local std::string record;
    appendRecord(record.assign(look.color).append(" "), object);

    appendAttribute(out, svg::recordAttribute, record);
    out.append("/>\n");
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
            looks_[name] = {colorKey(prefab.color()).toStdString(), isRound(prefab),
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
        std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape")";
        appendNumber(text.append(" viewBox=\"0 0 "), page_.width());
        appendNumber(text.append(" "), page_.height());
        appendAttribute(text.append("\""), svg::hintsAttribute, hints_.text().toStdString());
        put(text + ">\n");
        for (const auto& [layer, ids] : layers_) {
            appendAttribute(text.assign("<g inkscape:groupmode=\"layer\""), "inkscape:label",
                            layer.second.toStdString());
            put(text + ">\n");
            writeShapes(ids);
            put("</g>\n");
        }
        put("</svg>\n");
        return outcome_;
    }

private:
    void writeShapes(const ObjectIds& ids) {
        constexpr std::size_t run = 1024;
        const Grid& grid = level_.grid;
        const auto append = [&](std::size_t piece, std::string& text) {
            for (std::size_t at = piece * run; at < std::min(ids.size(), (piece + 1) * run); ++at) {
                const Object& object = level_.objects[ids[at]];
                const QPointF cells =
                    QPointF(exactValue(object.position.x), exactValue(object.position[grid.vAxis()])) /
                        grid.cellSize -
                    QPointF(low_.u - 0.5, low_.v - 0.5);
                appendShape(text, object, *looks_.find(object.prefab), grid,
                            {cells.x() * unitsPerCell, page_.height() - cells.y() * unitsPerCell});
            }
        };
        makeInOrder(ids.size() / run + 1, append,
                    [&](std::size_t, std::string_view text) { return put(text); });
    }

    /// Returns whether all is still well.
    bool put(std::string_view text) {
        written_ += std::ssize(text);
        if (written_ > limits::svgBytes) {
            outcome_ = fail("the drawing would be larger than the limit of 256 MiB");
        } else if (!fitsInXml(text)) {
            outcome_ = fail("a name or a property holds a control character, which SVG cannot");
        } else if (outcome_) {
            writeBytes(device_, text);
        }
        return outcome_.has_value();
    }

    const Level& level_;
    QIODevice& device_;
    Cell low_;
    QSizeF page_;
    SketchHints hints_;
    NameTable<Look> looks_;
    std::map<std::pair<int, QString>, ObjectIds> layers_;
    qint64 written_ = 0;
    Result<> outcome_;
};

} // namespace

Result<> writeSvg(const Level& level, const Palette& palette, QIODevice& device) {
    if (level.objects.count() > limits::svgShapes) {
        return fail("the level passes the limit of 5 million shapes in an SVG drawing");
    }
    return SvgWriter(level, palette, device).write();
}

} // namespace levelweft
