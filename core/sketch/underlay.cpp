#include "core/sketch/underlay.h"

#include "core/sketch/image_map.h"
#include "core/sketch/sketch_file.h"
#include "core/sketch/sketch_recipe.h"
#include "core/sketch/svg/svg_sketch.h"
#include "core/sketch/svg/syntax/tree.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QXmlStreamReader>

namespace levelweft {
namespace {

constexpr int longestSide = 2048;
constexpr int largestPixelArt = 256;
constexpr double cellsAcrossAPainting = 64;

/// Strips references to other files from an SVG, since QSvgRenderer would open them.
QByteArray withoutOutsideFiles(const QByteArray& xml) {
    QXmlStreamReader reader(xml);
    reader.setNamespaceProcessing(false);
    QByteArray result;
    QXmlStreamWriter writer(&result);
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement()) {
            writer.writeStartElement(reader.qualifiedName().toString());
            for (const QXmlStreamAttribute& attribute : reader.attributes()) {
                const QStringView value = attribute.value();
                const bool staysInside =
                    value.startsWith(u"data:") || (value.startsWith('#') && reader.name() != u"image");
                if (staysInside || !attribute.qualifiedName().endsWith(u"href")) {
                    writer.writeAttribute(attribute.qualifiedName().toString(), value.toString());
                }
            }
        } else if (reader.isEndElement() || reader.isCharacters()) {
            writer.writeCurrentToken(reader);
        }
    }
    return result;
}

/// The drawing is read as a sketch first, which enforces the size limits and measures the page.
Result<UnderlayPicture> fromDrawing(const QByteArray& xml) {
    return readSvgSketch(xml).and_then([&](const std::shared_ptr<const Sketch>& sketch)
                                           -> Result<UnderlayPicture> {
        QSvgRenderer renderer(withoutOutsideFiles(xml));
        if (!renderer.isValid() || sketch->page.isEmpty()) {
            return fail("this drawing has nothing that can be shown");
        }
        QImage image(
            sketch->page.scaled(longestSide, longestSide, Qt::KeepAspectRatio).toSize().expandedTo({1, 1}),
            QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        renderer.render(&painter);
        painter.end();
        return UnderlayPicture{image, sketch->page, sketch->likelyUnits()};
    });
}

UnderlayPicture fromImage(const QImage& image) {
    const int side = std::max(image.width(), image.height());
    const bool isPixelArt = side <= largestPixelArt;
    const QImage shown = side > longestSide ? image.scaled(longestSide, longestSide, Qt::KeepAspectRatio,
                                                           Qt::SmoothTransformation)
                                            : image;
    return {shown.convertToFormat(QImage::Format_ARGB32_Premultiplied), image.size(),
            isPixelArt ? 1 : side / cellsAcrossAPainting, isPixelArt};
}

} // namespace

const Parameters& underlayParameters() {
    static const Parameters parameters = {
        {.name = "file",
         .label = "Picture",
         .type = Parameter::File,
         .initial = "",
         .help = "A PNG or SVG to show behind the level."},
        {.name = "opacity", .label = "Opacity", .initial = 50, .maximum = 100, .help = "In percent."},
        {.name = "width",
         .label = "Width",
         .type = Parameter::Number,
         .initial = 0,
         .maximum = 1e6,
         .sliderMaximum = 200,
         .help = "How many cells wide the picture is. 0 chooses."},
        {.name = "corner",
         .label = "Corner",
         .type = Parameter::Point,
         .initial = "0,0",
         .minimum = -99999,
         .maximum = 99999,
         .help = "How many cells the picture is moved right and up."}};
    return parameters;
}

Values underlayOf(const Level& level) {
    return Values(level.sections[underlayKey].toObject())
        .completed(underlayParameters())
        .value_or(Values(underlayParameters()));
}

void setUnderlay(Level& level, const Values& values) {
    if (values.text("file").isEmpty()) {
        level.sections.remove(underlayKey);
    } else {
        level.sections[underlayKey] = values.json();
    }
}

Area UnderlayPicture::areaIn(const Level& level) const {
    const Values values = underlayOf(level);
    const auto linked = std::ranges::find_if(
        level.recipes, [&](const auto& state) { return linkedSketchPath(*state) == values.text("file"); });
    const Values link = linked == level.recipes.end() ? Values() : (*linked)->values;
    const Cell moved = linked == level.recipes.end() ? Cell() : (*linked)->place.at;
    const double units = link.number("units") > 0 ? link.number("units") : likelyUnits;
    const QSizeF cells =
        values.number("width") > 0 ? page * values.number("width") / page.width() : page / units;
    const QPointF corner =
        QPointF(values.point("corner") + link.point("origin") + QPoint(moved.u, moved.v)) - QPointF(0.5, 0.5);
    return Area::spanning(corner * level.grid.cellSize,
                          (corner + QPointF(cells.width(), cells.height())) * level.grid.cellSize);
}

Result<UnderlayPicture> loadUnderlay(const QString& path) {
    return readSketchBytes(path)
        .and_then([](const QByteArray& bytes) {
            return imageFormatOf(bytes).isEmpty() ? svg::unpacked(bytes).and_then(fromDrawing)
                                                  : decodeImage(bytes).map(fromImage);
        })
        .map_error([&](const Error& error) { return error.in(path); });
}

} // namespace levelweft
