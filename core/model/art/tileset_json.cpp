#include "core/model/json_members.h"
#include "core/model/palette/palette_json.h"

#include <QColor>

namespace levelweft {
namespace {

const QStringList& fitNames() {
    static const QStringList names = {"true-size", "stretched", "fitted"};
    return names;
}

/// 0 for a missing member, and -1 for anything but a whole number.
int countOf(const QJsonValue& value) {
    return value.isUndefined() ? 0 : value.toInt(-1);
}

Result<TileTraits> tileFromJson(QJsonObject rest, const QString& folder) {
    TileTraits tile;
    tile.name = rest.take("name").toString();
    const qsizetype role = roleNames().indexOf(rest.take("role").toString("decor").toLower());
    if (role < 0) {
        return fail("the role must be one of " + roleNames().join(", "));
    }
    tile.role = static_cast<Role>(role);
    const QJsonValue probability = rest.take("probability");
    tile.probability = probability.toDouble(probability.isUndefined() ? 1 : -1);
    if (tile.probability < 0) {
        return fail("the probability must be a number from 0");
    }
    tile.collision = rest.take("collision").toArray();
    for (const auto entry : rest.take("animation").toArray()) {
        const QJsonArray frame = entry.toArray();
        tile.animation += TileFrame{frame.at(0).toInt(-1), frame.at(1).toInt(-1)};
        if (tile.animation.last().tile < 0 || tile.animation.last().milliseconds < 0) {
            return fail("each frame must be a tile's number and its milliseconds, such as [12, 100]");
        }
    }
    tile.image = absolutePathOf(rest.take("image"), folder);
    if (const QJsonValue rect = rest.take("rect"); !rect.isUndefined()) {
        const auto side = [&](int at) { return std::clamp(rect[at].toInt(-1), -1, 1 << 20); };
        tile.rect = QRect(side(0), side(1), side(2), side(3));
    }
    return propertiesFromJson(rest.take("properties")).map([&](const DeclaredProperties& properties) {
        tile.properties = properties;
        tile.extraJson = rest;
        return tile;
    });
}

QJsonObject tileToJson(int id, const TileTraits& tile, const QString& folder) {
    QJsonArray frames;
    for (const TileFrame& frame : tile.animation) {
        frames.append(QJsonArray{frame.tile, frame.milliseconds});
    }
    QJsonObject json = tile.extraJson;
    json["id"] = id;
    putIf(json, !tile.name.isEmpty(), "name", tile.name);
    putIf(json, tile.role != Role::Decor, "role", roleNames()[static_cast<int>(tile.role)]);
    putIf(json, tile.probability != 1, "probability", tile.probability);
    putIf(json, !tile.collision.isEmpty(), "collision", tile.collision);
    putIf(json, !frames.isEmpty(), "animation", frames);
    putIf(json, !tile.image.isEmpty(), "image", QDir(folder).relativeFilePath(tile.image));
    putIf(json, !tile.rect.isNull(), "rect",
          QJsonArray{tile.rect.x(), tile.rect.y(), tile.rect.width(), tile.rect.height()});
    putIf(json, !tile.properties.empty(), "properties", propertiesToJson(tile.properties));
    return json;
}

} // namespace

Result<Tileset> tilesetFromJson(const QJsonObject& json, const QString& folder) {
    QJsonObject rest = json;
    Tileset set{.name = rest.take("name").toString()};
    const auto refuse = [&](const QString& cause) {
        return fail(QString("tileset \"%1\": %2").arg(set.name, cause));
    };
    for (const auto& [key, size] :
         {std::pair("tileSize", &set.tileSize), std::pair("imageSize", &set.imageSize),
          std::pair("cellPixels", &set.cellPixels)}) {
        const std::optional<QSize> read = wholeSizeOf(rest.take(key));
        if (!read) {
            return refuse(QString("\"%1\" must be one or two whole numbers from 1").arg(key));
        }
        *size = *read;
    }
    set.image = absolutePathOf(rest.take("image"), folder);
    set.source = absolutePathOf(rest.take("source"), folder);
    if (!set.tileSize.isValid() || (!set.isCollection() && !set.imageSize.isValid())) {
        return refuse(R"(it needs a "tileSize" and, with an "image", an "imageSize")");
    }
    set.margin = countOf(rest.take("margin"));
    set.spacing = countOf(rest.take("spacing"));
    set.layer = rest.take("layer").toString(set.layer);
    const std::optional<QPointF> offset = pairOf(rest.take("offset"), {});
    if (!offset || offset->manhattanLength() > 1e6) {
        return refuse("the offset must be two numbers of pixels, such as [0, 4]");
    }
    set.offset = offset->toPoint();
    const qsizetype fit = fitNames().indexOf(rest.take("fit").toString(fitNames().first()));
    if (fit < 0) {
        return refuse("the fit must be one of " + fitNames().join(", "));
    }
    set.fit = static_cast<Tileset::Fit>(fit);
    if (rest.contains("transparent")) {
        const auto colors = colorsOf({rest.take("transparent").toString()});
        if (!colors) {
            return refuse(colors.error().cause);
        }
        set.transparent = colors->front();
    }
    for (const auto entry : rest.take("tiles").toArray()) {
        QJsonObject members = entry.toObject();
        const int id = members.take("id").toInt(-1);
        if (id < 0 || set.tiles.contains(id)) {
            return refuse("each tile needs an \"id\" of its own, a whole number from 0");
        }
        const Result<TileTraits> tile = tileFromJson(members, folder);
        if (!tile) {
            return refuse(QString("tile %1: %2").arg(id).arg(tile.error().cause));
        }
        set.tiles[id] = *tile;
    }
    set.extraJson = rest;
    if (const QString problem = set.problem(); !problem.isEmpty()) {
        return refuse(problem);
    }
    return set;
}

QJsonObject tilesetToJson(const Tileset& tileset, const QString& folder) {
    QJsonArray tiles;
    for (const auto [id, tile] : tileset.tiles.asKeyValueRange()) {
        tiles += tileToJson(id, tile, folder);
    }
    QJsonObject json = tileset.extraJson;
    json["name"] = tileset.name;
    json["tileSize"] = pairJson(tileset.tileSize);
    putIf(json, !tileset.isCollection(), "image", QDir(folder).relativeFilePath(tileset.image));
    putIf(json, !tileset.imageSize.isEmpty(), "imageSize", pairJson(tileset.imageSize));
    putIf(json, !tileset.cellPixels.isEmpty(), "cellPixels", pairJson(tileset.cellPixels));
    putIf(json, !tileset.source.isEmpty(), "source", QDir(folder).relativeFilePath(tileset.source));
    putIf(json, tileset.margin != 0, "margin", tileset.margin);
    putIf(json, tileset.spacing != 0, "spacing", tileset.spacing);
    putIf(json, tileset.layer != Tileset().layer, "layer", tileset.layer);
    putIf(json, !tileset.offset.isNull(), "offset", pairJson(QPointF(tileset.offset)));
    putIf(json, tileset.fit != Tileset::TrueSize, "fit", fitNames()[tileset.fit]);
    putIf(json, tileset.transparent.has_value(), "transparent",
          QColor(tileset.transparent.value_or(0)).name());
    putIf(json, !tiles.isEmpty(), "tiles", tiles);
    return json;
}

} // namespace levelweft
