#include "core/base/decimal.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/xml_fragment.h"
#include "core/format/tmx/map_layers.h"
#include "core/format/tmx/new_map/object_writer.h"
#include "core/format/tmx/properties/level_properties.h"
#include "core/format/tmx/side_files.h"
#include "core/format/tmx/tilesets/tileset_elements.h"
#include "core/format/tmx/tmx.h"
#include "core/model/ground/ground.h"
#include "core/model/source_text.h"
#include "core/render/clear_image.h"
#include "core/render/prefab_art.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QXmlStreamWriter>

#include <future>
#include <span>

namespace levelweft::tmx {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, QVariant>>;

QByteArray tilesetPng(const std::vector<PlannedTile>& tiles, int count, QSize tileSize) {
    const QSize size = pictureSizeFor(count);
    QImage image = clearImage({size.width() * tileSize.width(), size.height() * tileSize.height()});
    QPainter painter(&image);
    for (int index = 0; index < count; ++index) {
        const QPoint corner(index % size.width() * tileSize.width(),
                            index / size.width() * tileSize.height());
        painter.drawImage(QRect(corner, tileSize),
                          prefabImage(tiles[index].prefab, std::max(tileSize.width(), tileSize.height())));
    }
    painter.end();
    return signedPng(image);
}

class MapWriter {
public:
    MapWriter(const Level& level, const MapPlan& plan, QIODevice& device, Progress progress)
        : level_(level), plan_(plan), device_(device), progress_(std::move(progress)), xml_(&pending_) {
        pending_.open(QIODevice::WriteOnly);
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(1);
    }

    void write(const QFileInfo& picture) {
        qint64 objects = 0;
        for (const PlannedLayer& layer : plan_.layers) {
            objects += std::ssize(layer.objects);
        }
        xml_.writeStartDocument();
        start("map", {{"version", "1.8"},
                      {"orientation", "orthogonal"},
                      {"renderorder", "right-down"},
                      {"width", plan_.size.width()},
                      {"height", plan_.size.height()},
                      {"tilewidth", tileSize_.width()},
                      {"tileheight", tileSize_.height()},
                      {"infinite", 0},
                      {"nextlayerid", static_cast<int>(plan_.layers.size()) + 1},
                      {"nextobjectid", objects + 1}});
        if (stage_.background) {
            xml_.writeAttribute("backgroundcolor", tiledColorText(*stage_.background));
        }
        writeProperties(propertiesOfLevel(level_, plan_.geometry));
        writeTileset(picture.fileName());
        for (const auto& [tileset, firstGid, classes] : plan_.tilesets) {
            writeElement(xml_, elementOfTileset(tileset, firstGid, picture.absolutePath(), classes));
        }
        for (int id = 1; const PlannedLayer& layer : plan_.layers) {
            if (layer.image) {
                writeImageLayer(layer, *layer.image, id, picture.absolutePath());
            } else {
                layer.cells.empty() ? writeObjectLayer(layer, id) : writeTileLayer(layer, id);
            }
            ++id;
        }
        xml_.writeEndDocument();
        flush();
    }

private:
    void start(const char* element, Attributes attributes) {
        xml_.writeStartElement(element);
        for (const auto& [name, value] : attributes) {
            xml_.writeAttribute(name, storable(value.toString()));
        }
    }

    void flush() {
        device_.write(std::exchange(pending_.buffer(), {}));
        pending_.seek(0);
    }

    /// Writes `count` items as the content of the open element. `append(text, first, end)` formats up to
    /// `run` of them, and is called on several threads.
    void writeContent(std::size_t count, std::size_t run,
                      const std::function<void(std::string&, std::size_t, std::size_t)>& append) {
        xml_.writeCharacters("\n");
        flush();
        makeInOrder((count + run - 1) / run,
                    [&](std::size_t piece, std::string& text) {
                        append(text, piece * run, std::min(count, (piece + 1) * run));
                    },
                    [&](std::size_t piece, std::string_view text) {
                        writeBytes(device_, text);
                        progress_.report(static_cast<double>(piece * run) / static_cast<double>(count));
                        return !progress_.cancelled();
                    });
    }

    /// Ends a layer's opening tag with its look, and writes its properties.
    void describeLayer(const PlannedLayer& layer) {
        const LayerLook& look = layer.look;
        const auto put = [&](const char* name, double value, double plain) {
            if (value != plain) {
                xml_.writeAttribute(name, valueText(value));
            }
        };
        const QPointF offset =
            QPointF(look.offset.x() * tileSize_.width(), -look.offset.y() * tileSize_.height()) /
            level_.grid.cellSize;
        put("opacity", look.opacity, 1);
        const QPointF corner = layer.image ? plan_.geometry.pixelAt(layer.image->corner) : QPointF();
        const bool isHidden = stage_.hiddenLayers.contains(layer.layer);
        put("visible", isHidden ? 0 : 1, 1);
        put("offsetx", offset.x() + thousandths(corner.x()), 0);
        put("offsety", offset.y() + thousandths(corner.y()), 0);
        put("parallaxx", look.parallax.x(), 1);
        put("parallaxy", look.parallax.y(), 1);
        if (look.tint != LayerLook().tint) {
            xml_.writeAttribute("tintcolor", tiledColorText(look.tint));
        }
        Properties properties;
        if (layer.height != 0) {
            properties[heightProperty] = decimal(layer.height);
        }
        if (!offset.isNull()) {
            properties[offsetProperty] = valueText(offset.x()) + ',' + valueText(offset.y());
        }
        if (!layer.prefabsFromOtherLayers.isEmpty() || layer.image || isHidden) {
            properties[layerProperty] = layer.layer;
        }
        if (!layer.prefabsFromOtherLayers.isEmpty()) {
            properties[guestsProperty] = layer.prefabsFromOtherLayers.join(',');
        }
        if (!properties.isEmpty()) {
            writeProperties(properties);
        }
    }

    void writeProperties(const Properties& properties) {
        xml_.writeStartElement("properties");
        for (const auto [name, value] : properties.asKeyValueRange()) {
            start("property", {{"name", name}, {"value", value}});
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    void writeTileset(const QString& pictureName) {
        const QSize size = pictureSizeFor(plan_.drawnCount);
        // Anchored at its center, an object turns in Tiled about the same point as in the level.
        start("tileset", {{"firstgid", 1},
                          {"name", "Palette"},
                          {"tilewidth", tileSize_.width()},
                          {"tileheight", tileSize_.height()},
                          {"tilecount", size.width() * size.height()},
                          {"columns", size.width()},
                          {"objectalignment", "center"}});
        start("image", {{"source", pictureName},
                        {"width", size.width() * tileSize_.width()},
                        {"height", size.height() * tileSize_.height()}});
        xml_.writeEndElement();
        for (int id = 0; const PlannedTile& tile : std::span(plan_.tiles).first(plan_.drawnCount)) {
            start("tile", {{"id", id++}, {"type", usableName(tile.prefab.name.text())}});
            if (const Vec3 turn = tile.rotation; turn != Vec3{}) {
                writeProperties(
                    {{rotationProperty, decimal(turn.x) + ',' + decimal(turn.y) + ',' + decimal(turn.z)}});
            }
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    void writeTileLayer(const PlannedLayer& layer, int id) {
        const std::size_t width = plan_.size.width();
        const std::size_t rows = plan_.size.height();
        const QString height = decimal(layer.height);
        start("layer", {{"id", id},
                        {"name", layer.height == 0 ? layer.name : layer.name + " at " + height},
                        {"width", plan_.size.width()},
                        {"height", plan_.size.height()}});
        describeLayer(layer);
        start("data", {{"encoding", "csv"}});
        writeContent(rows, 1 + 32768 / width, [&](std::string& out, std::size_t first, std::size_t end) {
            for (std::size_t row = first; row < end; ++row) {
                appendCsv(out, &layer.cells[row * width], width);
                if (row + 1 == rows) {
                    out.pop_back();
                }
                out.push_back('\n');
            }
        });
        xml_.writeEndElement();
        xml_.writeEndElement();
    }

    void writeImageLayer(const PlannedLayer& layer, const ImageLayer& image, int id, const QString& folder) {
        Element element{"imagelayer"};
        element.set("id", id).set("name", layer.name);
        setImageOfLayer(element, &image, folder);
        writeStart(xml_, element);
        describeLayer(layer);
        writeElement(xml_, element.child("image"));
        xml_.writeEndElement();
    }

    void writeObjectLayer(const PlannedLayer& layer, int id) {
        start("objectgroup", {{"id", id}, {"name", layer.name}, {"draworder", "index"}});
        describeLayer(layer);
        writeContent(layer.objects.size(), 2048, [&](std::string& out, std::size_t first, std::size_t end) {
            // Properties have been made storable, so this cannot fail.
            appendXml(out, [&](QXmlStreamWriter& xml) {
                for (std::size_t at = first; at < end; ++at) {
                    writeObject(xml, plan_, level_.objects[layer.objects[at]], objectsWritten_ + at + 1);
                }
            });
        });
        objectsWritten_ += layer.objects.size();
        xml_.writeEndElement();
    }

    const Level& level_;
    const MapPlan& plan_;
    Stage stage_ = stageOf(level_);
    QSize tileSize_ = plan_.geometry.tileSize.toSize();
    QIODevice& device_;
    Progress progress_;
    /// What `xml_` has written since the last `flush`.
    QBuffer pending_;
    QXmlStreamWriter xml_;
    std::size_t objectsWritten_ = 0;
};

QStringList notesOn(const Level& level, const MapPlan& plan, qint64 bytes) {
    QStringList notes = notesOnAnyMap(level);
    if (const Stage stage = stageOf(level);
        !stage.images.empty() && stage.cellPixels.isEmpty() && plan.geometry.tileSize != Tileset().tileSize) {
        notes += "Tiled draws image layers pixel for pixel, so they have another size there. Set the level's "
                 "pixels a cell to see them that way here.";
    }
    const auto isGround = [&](ObjectId id) { return isGroundLine(level.objects[id]); };
    if (std::ranges::any_of(plan.layers, [&](const PlannedLayer& layer) {
            return std::ranges::any_of(layer.objects, isGround);
        })) {
        notes += "A Tiled map holds no terrain relief: each Terrain object only keeps the paths of its maps, "
                 "which are relative to the level.";
    }
    if (bytes > limits::levelBytes) {
        notes += "The map is larger than the 1 GiB that Levelweft can import again.";
    }
    return notes;
}

} // namespace

QStringList notesOnAnyMap(const Level& level) {
    QStringList notes;
    if (!level.recipes.empty()) {
        notes += "A Tiled map holds no recipe: the objects are there, but the map cannot be regenerated.";
    }
    if (level.source && (level.source->firstBlankOrCommentLine > 0 || level.source->badLineCount > 0)) {
        notes += "Comments, blank lines and lines that could not be read are not in the Tiled map.";
    }
    return notes;
}

Result<QStringList> writeMap(const Level& level, const QString& path, const FormatOptions& options) {
    const QString picturePath = tilesetPicturePath(path);
    // Reading the first picture loads Qt's image plugins, which takes a sixth as long as a dense level's
    // export.
    std::future<Result<>> isOurs = std::async(std::launch::async, checkPictureIsOurs, picturePath);
    std::future<QByteArray> picture;
    const Result<MapPlan> plan = planMap(level, options.palette, [&](const MapPlan& early) {
        picture = std::async(std::launch::async, tilesetPng, early.tiles, early.drawnCount,
                             early.geometry.tileSize.toSize());
    });
    if (const Result<> ours = isOurs.get(); !ours || !plan) {
        return fail(ours ? plan.error() : ours.error());
    }
    return writeFile(path,
                     [&](QIODevice& device) -> Result<> {
                         MapWriter(level, *plan, device, options.progress).write(QFileInfo(picturePath));
                         const QByteArray png = picture.get();
                         if (options.progress.cancelled()) {
                             return cancellation();
                         }
                         // A map that could not be written keeps its old picture, and `writeFile` says why.
                         const bool failed =
                             static_cast<QFileDevice&>(device).error() != QFileDevice::NoError;
                         return failed ? Result<>() : writeFile(picturePath, png);
                     })
        .map([&] { return notesOn(level, *plan, QFileInfo(path).size()); });
}

} // namespace levelweft::tmx
