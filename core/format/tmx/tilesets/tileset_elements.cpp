#include "core/format/tmx/tilesets/tileset_elements.h"

#include "core/format/tmx/reading/object_reader.h"
#include "core/format/tmx/syntax/json_form.h"
#include "core/format/tmx/tilesets/terrain_sets.h"

#include <QColor>
#include <QDir>
#include <QImageReader>

namespace levelweft::tmx {
namespace {

constexpr int longestPictureSide = 1 << 20;

int pixelsIn(XmlFile& xml, const Element& element, const char* name, int least = 0) {
    return static_cast<int>(xml.integer(element, name, least, longestPictureSide));
}

/// Prefers the size of the picture file, since the size that a tileset records is often out of date.
QSize pictureSizeOf(XmlFile& xml, const Element& image) {
    const QString path = xml.resolved(image["source"]);
    const QSize size = QFileInfo(path).isFile() ? QImageReader(path).size() : QSize();
    return size.isValid() ? size : QSize(pixelsIn(xml, image, "width"), pixelsIn(xml, image, "height"));
}

QJsonObject collisionShapeOf(XmlFile& xml, const Element& object) {
    QJsonObject shape;
    for (const char* key : {"x", "y", "width", "height", "rotation"}) {
        if (const double value = xml.number(object, key); value != 0) {
            shape[key] = value;
        }
    }
    for (const char* key : {"name", "type", "class"}) {
        if (!object[key].isEmpty()) {
            shape[key] = object[key];
        }
    }
    if (object.has("id")) {
        shape["id"] = object["id"].toInt();
    }
    for (const Element& form : object.children) {
        if (form.has("points")) {
            QJsonArray points;
            for (const QPointF point : pointsOf(xml, form)) {
                points += QJsonObject{{"x", point.x()}, {"y", point.y()}};
            }
            shape[form.name] = points;
        } else if (form.name != "properties") {
            shape[form.name] = true;
        }
    }
    return shape;
}

TileTraits traitsOf(XmlFile& xml, const Element& tile, const Palette& palette) {
    TileTraits traits{.name = tile.kind(), .probability = std::max(0.0, xml.number(tile, "probability", 1))};
    if (!tile.kind().isEmpty()) {
        traits.role = palette.describe(Name(usableName(tile.kind()))).role;
        traits.extraJson["class"] = tile.kind();
    }
    PropertyTypes types;
    const Properties values = propertiesOfTile(tile, &types);
    for (const auto [key, value] : values.asKeyValueRange()) {
        if (const std::optional<Property> property = declarationOfTileProperty(key, value, types)) {
            traits.properties.push_back(*property);
        }
    }
    for (const Element& object : tile.child("objectgroup").children) {
        if (object.name == "object") {
            traits.collision += collisionShapeOf(xml, object);
        }
    }
    for (const Element& frame : tile.child("animation").children) {
        traits.animation += {static_cast<int>(xml.integer(frame, "tileid", 0, tileMask)),
                             static_cast<int>(xml.integer(frame, "duration", 0, 1'000'000'000))};
    }
    if (const Element& image = tile.child("image"); !image["source"].isEmpty()) {
        traits.image = xml.resolved(image["source"]);
        traits.name = traits.name.isEmpty() ? QFileInfo(traits.image).completeBaseName() : traits.name;
        const QRect part(pixelsIn(xml, tile, "x"), pixelsIn(xml, tile, "y"), pixelsIn(xml, tile, "width"),
                         pixelsIn(xml, tile, "height"));
        traits.rect = part.isEmpty() ? QRect({}, pictureSizeOf(xml, image)) : part;
    }
    return traits;
}

Element imageElementOf(const QString& file, QSize size, const QString& folder) {
    Element image{"image"};
    image.set("source", QDir(folder).relativeFilePath(file));
    image.setUnless("width", size.width(), -1);
    image.setUnless("height", size.height(), -1);
    return image;
}

} // namespace

std::optional<QRgb> tiledColor(const QString& text) {
    const QColor color = QColor::fromString(text.startsWith('#') ? text : '#' + text);
    return color.isValid() ? std::optional(color.rgba()) : std::nullopt;
}

QString tiledColorText(QRgb color) {
    return QColor::fromRgba(color).name(qAlpha(color) == 255 ? QColor::HexRgb : QColor::HexArgb);
}

Properties propertiesOfTile(const Element& tile, PropertyTypes* types) {
    Properties values;
    readProperties(tile.child("objectgroup"), values, types);
    readProperties(tile, values, types);
    return values;
}

std::optional<Tileset> tilesetFrom(XmlFile& xml, const Element& element, const Palette& palette) {
    const Element& offset = element.child("tileoffset");
    Tileset tileset{.name = element["name"].isEmpty() ? "Tile" : element["name"],
                    .tileSize = {pixelsIn(xml, element, "tilewidth"), pixelsIn(xml, element, "tileheight")},
                    .margin = pixelsIn(xml, element, "margin"),
                    .spacing = pixelsIn(xml, element, "spacing"),
                    .offset = {pixelsIn(xml, offset, "x", -longestPictureSide),
                               pixelsIn(xml, offset, "y", -longestPictureSide)}};
    if (element["tilerendersize"] == "grid") {
        tileset.fit = element["fillmode"] == "preserve-aspect-fit" ? Tileset::Fitted : Tileset::Stretched;
    }
    if (const Element& image = element.child("image"); !image["source"].isEmpty()) {
        tileset.image = xml.resolved(image["source"]);
        tileset.imageSize = pictureSizeOf(xml, image);
        tileset.transparent = tiledColor(image["trans"]);
    }
    for (const Element& tile : element.children) {
        const TileTraits traits = tile.name == "tile" ? traitsOf(xml, tile, palette) : TileTraits();
        const int id = traits == TileTraits() ? -1 : static_cast<int>(xml.integer(tile, "id", 0, tileMask));
        if (tileset.isCollection() ? !traits.rect.isEmpty() : tileset.has(id)) {
            tileset.tiles[id] = traits;
        }
        if (tileset.isCollection()) {
            tileset.tileSize = tileset.tileSize.expandedTo(traits.rect.size());
        }
    }
    noteTerrainSets(element, tileset);
    Tileset named = tileset;
    named.name = "Tile";
    return named.problem().isEmpty() && tileset.count() > 0 ? std::optional(tileset) : std::nullopt;
}

std::optional<Property> declarationOfTileProperty(const QString& key, const QString& value,
                                                  const PropertyTypes& types) {
    Property property = types.value(key, {.name = key});
    property.initial = value;
    const bool isUsable =
        property.problem().isEmpty() && fieldNameOf(key) == key && !key.startsWith(ownPrefix);
    return isUsable ? std::optional(property) : std::nullopt;
}

Element elementOfTile(const Tileset& tileset, int id, const QString& folder) {
    const TileTraits traits = tileset.tiles.value(id);
    Element tile{"tile"};
    tile.set("id", id).setUnless("probability", traits.probability, 1);
    for (const Property& property : traits.properties) {
        if (!property.initial.isEmpty()) {
            setProperty(tile, property.name, property.initial, property);
        }
    }
    if (tileset.isCollection()) {
        const QSize size = QImageReader(traits.image).size();
        if (const QRect rect = traits.rect; !rect.isEmpty() && rect != QRect({}, size)) {
            tile.set("x", rect.x())
                .set("y", rect.y())
                .set("width", rect.width())
                .set("height", rect.height());
        }
        tile.children.push_back(imageElementOf(traits.image, size, folder));
    }
    for (const auto shape : traits.collision) {
        tile.ensureChild("objectgroup").children.push_back(objectElement(shape.toObject()));
    }
    for (const TileFrame& frame : traits.animation) {
        tile.ensureChild("animation")
            .children.push_back(
                Element{"frame"}.set("tileid", frame.tile).set("duration", frame.milliseconds));
    }
    return tile;
}

Element elementOfTileset(const Tileset& tileset, Gid firstGid, const QString& folder,
                         const QHash<int, QString>& classes) {
    Element element{"tileset"};
    element.set("firstgid", firstGid).set("name", tileset.name);
    element.set("tilewidth", tileset.tileSize.width()).set("tileheight", tileset.tileSize.height());
    element.setUnless("spacing", tileset.spacing, 0);
    element.setUnless("margin", tileset.margin, 0);
    element.set("tilecount", tileset.count()).set("columns", tileset.isCollection() ? 0 : tileset.columns());
    if (tileset.fit != Tileset::TrueSize) {
        element.set("tilerendersize", "grid");
        element.set("fillmode", tileset.fit == Tileset::Fitted ? "preserve-aspect-fit" : "stretch");
    }
    if (!tileset.offset.isNull()) {
        element.ensureChild("tileoffset").set("x", tileset.offset.x()).set("y", tileset.offset.y());
    }
    if (!tileset.isCollection()) {
        element.children.push_back(imageElementOf(tileset.image, tileset.imageSize, folder));
        if (tileset.transparent) {
            element.children.back().set("trans", QColor(*tileset.transparent).name().mid(1));
        }
    }
    QList<int> ids = tileset.tiles.keys() + classes.keys();
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    for (const int id : ids) {
        element.children.push_back(elementOfTile(tileset, id, folder));
        if (classes.contains(id)) {
            element.children.back().set("type", classes[id]);
        }
    }
    return element;
}

Gid gidSpanOf(const Tileset& tileset) {
    const bool hasGaps = tileset.isCollection() && !tileset.tiles.isEmpty();
    return static_cast<Gid>(hasGaps ? tileset.tiles.lastKey() + 1 : tileset.count());
}

} // namespace levelweft::tmx
