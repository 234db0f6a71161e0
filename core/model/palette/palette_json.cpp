#include "core/model/palette/palette_json.h"

#include "core/base/decimal.h"
#include "core/base/json.h"
#include "core/model/dressing/rule_set.h"
#include "core/model/json_members.h"
#include "core/model/track/piece_json.h"

#include <QColor>
#include <QDir>
#include <QJsonArray>

namespace levelweft {
namespace {

constexpr int paletteVersion = 1;

/// Reads a list of strings. A single string may be written without brackets.
QStringList textsOf(const QJsonValue& value) {
    return value.toVariant().toStringList();
}

QJsonArray colorsJson(const std::vector<QRgb>& colors) {
    QJsonArray texts;
    for (const QRgb color : colors) {
        texts += QColor(color).name();
    }
    return texts;
}

Result<LayerLook> lookOf(QJsonObject rest) {
    LayerLook look;
    const QJsonValue opacity = rest.take("opacity");
    look.opacity = opacity.toDouble(opacity.isUndefined() ? 1 : -1);
    if (look.opacity < 0 || look.opacity > 1) {
        return fail("the opacity must be a number from 0 to 1");
    }
    const std::optional<QPointF> offset = pairOf(rest.take("offset"), look.offset);
    const std::optional<QPointF> parallax = pairOf(rest.take("parallax"), look.parallax);
    if (!offset || !parallax) {
        return fail("the offset and the parallax must each be two numbers, such as [0.5, 1]");
    }
    look.offset = *offset;
    look.parallax = *parallax;
    const int alpha = std::clamp(rest.take("tintAlpha").toInt(255), 0, 255);
    return colorsOf(textsOf(rest.take("tint"))).map([&](const std::vector<QRgb>& colors) {
        const QRgb color = colors.empty() ? look.tint : colors.front();
        look.tint = qRgba(qRed(color), qGreen(color), qBlue(color), alpha);
        look.extraJson = rest;
        return look;
    });
}

Vec3 anglesOf(const QJsonValue& json) {
    return {typedValue(json[0].toDouble()), typedValue(json[1].toDouble()), typedValue(json[2].toDouble())};
}

QJsonArray anglesJson(Vec3 turn) {
    return {exactValue(turn.x), exactValue(turn.y), exactValue(turn.z)};
}

/// Reads the model's members and removes them from `rest`. A "model" that is not a string belongs to some
/// other program, and stays.
Result<ModelFile> takeModel(QJsonObject& rest, const QString& folder) {
    if (rest.value("model").toString().isEmpty()) {
        return ModelFile();
    }
    const QJsonValue scale = rest.take("modelScale");
    const ModelFile::Fit fit{anglesOf(rest.take("modelRotation")),
                             typedValue(scale.toDouble(scale.isUndefined() ? 1 : 0))};
    if (!(fit.scale > 0)) {
        return fail("\"modelScale\" must be a number above 0");
    }
    return ModelFile(absolutePathOf(rest.take("model").toString().replace('\\', '/'), folder), folder, fit);
}

} // namespace

Result<LayerList> layersFromJson(const QJsonValue& json) {
    LayerList list;
    for (const auto entry : json.isArray() ? json.toArray() : QJsonArray::fromStringList(textsOf(json))) {
        QJsonObject rest = entry.toObject();
        const QString name =
            (entry.isObject() ? rest.take("name") : QJsonValue(entry)).toVariant().toString();
        const Result<LayerLook> look =
            entry.isObject() && name.isEmpty() ? fail("it needs a \"name\"") : lookOf(rest);
        if (!look) {
            return fail(QString("layer \"%1\": %2").arg(name, look.error().cause));
        }
        list.names += name;
        if (entry.isObject()) {
            list.looks[name] = *look;
        }
    }
    list.names.removeDuplicates();
    return list;
}

QJsonArray layersToJson(const LayerList& list) {
    QJsonArray entries;
    const LayerLook plain;
    for (const QString& name : list.names) {
        const LayerLook look = list.looks.value(name);
        QJsonObject json = look.extraJson;
        json["name"] = name;
        putIf(json, look.opacity != plain.opacity, "opacity", look.opacity);
        putIf(json, look.offset != plain.offset, "offset", QJsonArray{look.offset.x(), look.offset.y()});
        putIf(json, look.parallax != plain.parallax, "parallax",
              QJsonArray{look.parallax.x(), look.parallax.y()});
        putIf(json, look.tint != plain.tint, "tint", QColor(look.tint).name());
        putIf(json, qAlpha(look.tint) != 255, "tintAlpha", qAlpha(look.tint));
        entries += list.looks.contains(name) ? QJsonValue(json) : QJsonValue(name);
    }
    return entries;
}

Result<std::vector<QRgb>> colorsOf(const QStringList& texts) {
    std::vector<QRgb> colors;
    for (const QString& text : texts) {
        // QColor would read #rrggbbaa as #aarrggbb.
        const QColor color = QColor::fromString(text.size() == 9 && text[0] == '#' ? text.left(7) : text);
        if (!color.isValid()) {
            return fail(QString("\"%1\" is not a color; write #rrggbb").arg(text));
        }
        colors.push_back(color.rgb());
    }
    return colors;
}

Result<Prefab> prefabFromJson(const QJsonObject& json, const QString& folder) {
    // Each known member is taken out as it is read.
    QJsonObject rest = json;
    const QString name = rest.take("name").toString();
    const auto refuse = [&](const QString& cause) {
        return fail(QString("prefab \"%1\": %2").arg(name, cause));
    };
    if (const QString problem = Name::problemWith(name); !problem.isEmpty()) {
        return refuse(problem);
    }
    Prefab prefab{.name = Name(name)};
    const auto colors = colorsOf(textsOf(rest.take("color")) + textsOf(rest.take("colors")));
    if (!colors) {
        return refuse(colors.error().cause);
    }
    prefab.colors = *colors;
    const qsizetype role = roleNames().indexOf(rest.take("role").toString("decor").toLower());
    if (role < 0) {
        return refuse("the role must be one of " + roleNames().join(", "));
    }
    prefab.role = static_cast<Role>(role);
    prefab.art = rest.take("art").toString(prefab.art);
    prefab.sprite = absolutePathOf(rest.take("sprite"), folder);
    if (rest.value("tile").isString()) {
        prefab.tileName = Name(rest.take("tile").toString());
    }
    const std::optional<QSize> cellPixels = wholeSizeOf(rest.value("cellPixels"));
    // A "pivot" without "cellPixels" is some other program's member.
    if (cellPixels && cellPixels->isValid()) {
        const std::optional<QPointF> pivot = pairOf(rest.take("pivot"), prefab.pivot);
        if (!pivot) {
            return refuse("the pivot must be two numbers, such as [0.5, 1]");
        }
        rest.remove("cellPixels");
        prefab.cellPixels = *cellPixels;
        prefab.pivot = *pivot;
    } else if (!cellPixels) {
        return refuse("\"cellPixels\" must be one or two whole numbers from 1");
    }
    prefab.layer = rest.take("layer").toString(prefab.layer);
    prefab.link = rest.take("link").toString();
    prefab.rotation = anglesOf(rest.take("rotation"));
    const Result<ModelFile> model = takeModel(rest, folder);
    if (!model) {
        return refuse(model.error().cause);
    }
    prefab.model = *model;
    prefab.height = typedValue(rest.take("height").toDouble());
    prefab.selectors = textsOf(rest.take("selectors"));
    prefab.placing = rest.take("placing").toString();
    prefab.group = rest.take("group").toString();
    const Result<DeclaredProperties> properties = propertiesFromJson(rest.take("properties"));
    if (!properties) {
        return refuse(properties.error().cause);
    }
    prefab.properties = *properties;
    // A "track" without "ends" is some other program's member.
    if (rest.value("track").toObject().contains("ends")) {
        const Result<TrackPiece> track = trackPieceFromJson(rest.take("track").toObject());
        if (!track) {
            return refuse(track.error().cause);
        }
        prefab.track = *track;
    }
    prefab.extraJson = rest;
    return prefab;
}

QJsonObject prefabToJson(const Prefab& prefab, const QString& folder) {
    QJsonObject json = prefab.extraJson;
    json["name"] = prefab.name.text();
    json["role"] = roleNames()[static_cast<int>(prefab.role)];
    const Prefab plain;

    putIf(json, !prefab.colors.empty(), "colors", colorsJson(prefab.colors));
    putIf(json, prefab.art != plain.art, "art", prefab.art);
    putIf(json, !prefab.sprite.isEmpty(), "sprite", QDir(folder).relativeFilePath(prefab.sprite));
    putIf(json, !prefab.tileName.isEmpty(), "tile", prefab.tileName.text());
    putIf(json, prefab.cellPixels.isValid(), "cellPixels", pairJson(prefab.cellPixels));
    putIf(json, prefab.cellPixels.isValid() && prefab.pivot != plain.pivot, "pivot", pairJson(prefab.pivot));
    putIf(json, prefab.layer != plain.layer, "layer", prefab.layer);
    putIf(json, !prefab.link.isEmpty(), "link", prefab.link);
    putIf(json, prefab.rotation != Vec3{}, "rotation", anglesJson(prefab.rotation));
    const ModelFile::Fit& fit = prefab.model.fit();
    putIf(json, !prefab.model.isEmpty(), "model", QDir(folder).relativeFilePath(prefab.model.path()));
    putIf(json, fit.rotation != Vec3{}, "modelRotation", anglesJson(fit.rotation));
    putIf(json, fit.scale != 1, "modelScale", exactValue(fit.scale));
    putIf(json, prefab.height != 0, "height", exactValue(prefab.height));
    putIf(json, !prefab.selectors.isEmpty(), "selectors", QJsonArray::fromStringList(prefab.selectors));
    putIf(json, !prefab.placing.isEmpty(), "placing", prefab.placing);
    putIf(json, !prefab.group.isEmpty(), "group", prefab.group);
    putIf(json, !prefab.properties.empty(), "properties", propertiesToJson(prefab.properties));
    putIf(json, prefab.track.exists(), "track", trackPieceToJson(prefab.track));
    return json;
}

Result<Palette> parsePalette(const QByteArray& json, const QString& folder) {
    const Result<QJsonObject> parsed = parseVersionedJson(json, paletteVersion);
    if (!parsed) {
        return fail(parsed.error());
    }
    QJsonObject rest = *parsed;
    rest.remove("version");
    const QJsonValue prefabs = rest.take("prefabs");
    if (!prefabs.isArray()) {
        return fail("a palette needs a list called \"prefabs\"");
    }
    Palette palette;
    if (rest.contains("layers")) {
        const Result<LayerList> layers = layersFromJson(rest.take("layers"));
        if (!layers) {
            return fail(layers.error());
        }
        palette.layers = layers->names;
        palette.layerLooks = layers->looks;
    }
    for (const auto entry : prefabs.toArray()) {
        Result<Prefab> prefab = prefabFromJson(entry.toObject(), folder);
        if (!prefab) {
            return fail(prefab.error());
        }
        if (palette.find(prefab->name)) {
            return fail(QString("prefab \"%1\" is listed twice").arg(prefab->name.text()));
        }
        if (!entry.toObject().value("layer").isString()) {
            prefab->layer = defaultLayerOf(prefab->role);
            palette.addDefaultLayer(prefab->role);
        }
        palette.put(*prefab);
    }
    const QJsonValue tilesets = rest.take("tilesets");
    if (!tilesets.isArray() && !tilesets.isUndefined()) {
        return fail("\"tilesets\" must be a list");
    }
    for (const auto entry : tilesets.toArray()) {
        const Result<Tileset> tileset = tilesetFromJson(entry.toObject(), folder);
        if (!tileset) {
            return fail(tileset.error());
        }
        if (palette.findTileset(tileset->name)) {
            return fail(QString("tileset \"%1\" is listed twice").arg(tileset->name));
        }
        palette.putTileset(*tileset);
    }
    if (const Result<RuleSets> dressing = ruleSetsOf({.extraJson = rest}); !dressing) {
        return fail(dressing.error());
    }
    palette.ignoredSelectors = textsOf(rest.take("ignoredSelectors"));
    return colorsOf(textsOf(rest.take("ignoredColors"))).map([&](const std::vector<QRgb>& colors) {
        palette.ignoredColors = colors;
        palette.extraJson = rest;
        return palette;
    });
}

QByteArray paletteJson(const Palette& palette, const QString& folder) {
    QJsonArray prefabs;
    for (const Prefab& prefab : palette.prefabs) {
        QJsonObject entry = prefabToJson(prefab, folder);
        if (prefab.layer != defaultLayerOf(prefab.role)) {
            entry["layer"] = prefab.layer;
        }
        prefabs += entry;
    }
    QJsonObject json = palette.extraJson;
    json["version"] = paletteVersion;
    json["layers"] = layersToJson({palette.layers, palette.layerLooks});
    json["ignoredColors"] = colorsJson(palette.ignoredColors);
    json["ignoredSelectors"] = QJsonArray::fromStringList(palette.ignoredSelectors);
    json["prefabs"] = prefabs;
    QJsonArray tilesets;
    for (const Tileset& tileset : palette.tilesets) {
        tilesets += tilesetToJson(tileset, folder);
    }
    putIf(json, !tilesets.isEmpty(), "tilesets", tilesets);
    return lineOrientedJson(json);
}

} // namespace levelweft
