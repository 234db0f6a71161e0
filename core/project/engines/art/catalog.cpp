#include "core/project/engines/art/catalog.h"

#include "core/base/words.h"
#include "core/model/art/art_shape.h"
#include "core/model/dressing/shown_palette.h"
#include "core/model/json_members.h"
#include "core/model/layers.h"
#include "core/model/level_settings.h"
#include "core/model/meshes/model.h"
#include "core/model/stage.h"
#include "core/project/engines/art/mesh_file.h"
#include "core/render/cell_pixels.h"
#include "core/render/prefab_art.h"
#include "core/render/shapes/prefab_meshes.h"
#include "core/render/stage_painting.h"
#include "core/rules/bodies/tile_bodies.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr int standInPixels = 64;

QJsonArray rectJson(const QRect& rect) {
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

QJsonArray channelsJson(QRgb color, double opacity = 1) {
    return {qRed(color) / 255.0, qGreen(color) / 255.0, qBlue(color) / 255.0,
            qAlpha(color) / 255.0 * opacity};
}

/// The corners of one of a tile's collision shapes, in its pixels. A point or a single line has none.
QJsonArray collisionCorners(const QJsonValue& shape) {
    QPolygonF corners = TileBodies::shapeOf(shape).points;
    if (corners.size() > 1 && corners.isClosed()) {
        corners.removeLast();
    }
    QJsonArray numbers;
    for (const QPointF corner : corners.size() < 3 ? QPolygonF() : corners) {
        numbers << corner.x() << corner.y();
    }
    return numbers;
}

QJsonObject declarationsJson(const DeclaredProperties& properties) {
    QJsonObject all;
    for (const Property& property : properties) {
        QJsonObject json{{"type", propertyTypeNames()[property.valueType()]}};
        putIf(json, property.type == Property::List, "isList", true);
        putIf(json, !property.initial.isEmpty(), "default", property.initial);
        all[property.name] = json;
    }
    return all;
}

QJsonObject pictureJson(const QString& file, const QRect& rect, const ArtShape& shape) {
    static const QStringList fits = {"true-size", "stretched", "fitted"};
    QJsonObject json{{"file", file},
                     {"rect", rectJson(rect)},
                     {"cell", pairJson(shape.cellPixels)},
                     {"offset", pairJson(QPointF(shape.offset))},
                     {"fit", fits[shape.fit]}};
    putIf(json, shape.pivot.has_value(), "pivot", pairJson(shape.pivot.value_or(QPointF())));
    return json;
}

} // namespace

Catalog::Catalog(const Palette& palette, ArtFolder& folder) : palette_(palette), folder_(folder) {
    for (const Palette* listing : {&palette, &Palette::builtIn()}) {
        for (const Prefab& prefab : listing->prefabs) {
            addPrefab(prefab.name);
        }
    }
    for (const Tileset& set : palette.tilesets) {
        addTileset(set);
    }
}

void Catalog::addPrefab(Name name) {
    if (!prefabs_.contains(name.text())) {
        prefabs_.insert(name.text(), entryOf(palette_.describe(name)));
    }
}

void Catalog::addTileset(const Tileset& set) {
    for (const int id : set.tiles.keys()) {
        addPrefab(set.prefabName(id));
    }
    if (set.isCollection()) {
        return;
    }
    Tileset plain = set;
    plain.tiles.clear();
    if (const QJsonObject first = entryOf({.layer = set.layer, .tile = TileOfSet{plain, 0}});
        first.contains("picture")) {
        sheets_[set.name] = QJsonObject{
            {"first", first}, {"count", set.count()}, {"columns", set.columns()}, {"spacing", set.spacing}};
    }
}

QJsonObject Catalog::entryOf(const Prefab& prefab) {
    const bool isLinked = prefab.role >= Role::Key && prefab.role <= Role::Portal;
    QJsonObject entry{{"role", roleNames()[static_cast<int>(prefab.role)]},
                      {"layer", prefab.layer},
                      {"link", isLinked ? prefab.channel() : QString()}};
    putIf(entry, !prefab.properties.empty(), "properties", declarationsJson(prefab.properties));
    putIf(entry, std::fmod(std::abs(prefab.rotation.x), 180) == 90, "liesFlat", true);
    putIf(entry, prefab.track.exists(), "isTrackPiece", true);
    if (const Model* model = modelOf(prefab)) {
        entry["model"] = putMesh(folder_, prefab.name.text(), model->mesh);
    } else if (!prefab.model.isEmpty()) {
        folder_.note(capitalized(modelWarnings(prefab).join("; ")) + '.');
    } else if (prefab.hasPicture()) {
        const QJsonObject picture = pictureOf(prefab);
        putIf(entry, !picture.isEmpty(), "picture", picture);
    } else if (prefab.art != "none" && (prefab.art != "unknown" || prefab.role != Role::Decor)) {
        putStandIns(entry, prefab);
    }
    return entry;
}

QJsonObject Catalog::pictureOf(const Prefab& prefab) {
    const ArtShape shape = ArtShape::of(prefab);
    if (!prefab.tile) {
        const QString file = folder_.putPicture(prefab.sprite);
        return file.isEmpty() ? QJsonObject() : pictureJson(file, {QPoint(), shape.pixels}, shape);
    }
    const auto& [set, id] = *prefab.tile;
    const QString file = folder_.putPicture(set.fileOf(id), set.transparent);
    if (file.isEmpty()) {
        return {};
    }
    const TileTraits traits = set.tiles.value(id);
    QJsonArray shapes;
    for (const QJsonValue collision : traits.collision) {
        if (const QJsonArray corners = collisionCorners(collision); !corners.isEmpty()) {
            shapes.append(corners);
        }
    }
    QJsonArray frames;
    for (const TileFrame& frame : traits.animation) {
        const QString frameFile =
            set.has(frame.tile) ? folder_.putPicture(set.fileOf(frame.tile), set.transparent) : QString();
        if (!frameFile.isEmpty()) {
            frames += QJsonObject{{"file", frameFile},
                                  {"rect", rectJson(set.rectOf(frame.tile))},
                                  {"seconds", std::max(frame.milliseconds, 1) / 1000.0}};
        }
    }
    QJsonObject json = pictureJson(file, set.rectOf(id), shape);
    json["isTile"] = true;
    putIf(json, !shapes.isEmpty(), "shapes", shapes);
    putIf(json, !frames.isEmpty(), "frames", frames);
    return json;
}

void Catalog::putStandIns(QJsonObject& entry, const Prefab& prefab) {
    const QString stem = prefab.name.text();
    const QImage image = prefabImage(prefab, standInPixels);
    QJsonObject picture = pictureJson(folder_.putImage(stem, image), image.rect(),
                                      {.cellPixels = image.size(), .pivot = Prefab().pivot});
    picture["standIn"] = true;
    entry["picture"] = picture;
    QJsonObject meshes;
    for (const Plane plane : {Plane::XY, Plane::XZ}) {
        PrefabMeshes shapes(palette_, plane);
        meshes[planeNames()[static_cast<int>(plane)]] =
            putMesh(folder_, stem, shapes[shapes.numberOf({prefab.name}, false)]);
    }
    entry["standIns"] = meshes;
}

QJsonArray Catalog::layersJson(const Level& level) const {
    const Stage stage = stageOf(level);
    const LayerList layers = layersOf(level, palette_);
    QJsonArray all;
    for (const QString& name : layers.names) {
        const LayerLook look = layers.looks.value(name);
        const bool isHidden = stage.hiddenLayers.contains(name);
        const QJsonArray color = channelsJson(look.tint, isHidden ? 0 : look.opacity);
        QJsonObject json{{"name", name}};
        putIf(json, isHidden, "isHidden", true);
        putIf(json, color != channelsJson(LayerLook().tint), "color", color);
        putIf(json, !look.offset.isNull(), "offset", pairJson(look.offset));
        putIf(json, look.parallax != LayerLook().parallax, "parallax", pairJson(look.parallax));
        if (const auto image = std::ranges::find(stage.images, name, &ImageLayer::layer);
            image != stage.images.end()) {
            const QString file = folder_.putPicture(image->file, image->transparent);
            const Area area = imageLayerArea(level, stage, *image);
            putIf(json, !file.isEmpty(), "image",
                  QJsonObject{{"file", file},
                              {"corner", pairJson(image->corner)},
                              {"size", QJsonArray{area.width(), area.height()}},
                              {"repeats", QJsonArray{image->repeatsAcross, image->repeatsDown}}});
        }
        all += json;
    }
    return all;
}

void Catalog::addLevel(const QString& key, const Level& level) {
    const Stage stage = stageOf(level);
    bool hasPixels = !stage.cellPixels.isEmpty() || !stage.images.empty();
    for (const auto& [name, count] : prefabCounts(level)) {
        const Prefab prefab = palette_.describe(name);
        hasPixels = hasPixels || (prefab.hasPicture() && prefab.model.isEmpty());
        // A tile is covered by its tileset, and a name that the palette does not know has nothing to
        // describe.
        if (!prefab.tile && prefab.art != Prefab().art) {
            addPrefab(name);
        }
    }
    const auto underArt = [&](SeenIn seen) {
        QJsonArray names;
        for (const Name name : prefabsUnderArt(level, palette_, stage.layerStates(), seen)) {
            names += name.text();
        }
        return names;
    };
    QJsonObject json{{"plane", planeNames()[static_cast<int>(level.grid.plane)]},
                     {"cellSize", level.grid.cellSize},
                     {"cellPixels", pairJson(cellPixelsOf(level, palette_))},
                     {"layers", layersJson(level)},
                     {"underArtIn2D", underArt(SeenIn::TwoD)},
                     {"underArtIn3D", underArt(SeenIn::ThreeD)}};
    putIf(json, !stage.cellPixels.isEmpty(), "setsCellPixels", true);
    putIf(json, stage.background.has_value(), "background", channelsJson(stage.background.value_or(0)));
    levels_[key] = json;
    if (hasPixels) {
        cellPixelsInUse_ += json["cellPixels"];
    } else {
        levelsWithoutArt_ += key;
    }
}

QJsonObject Catalog::levelsJson() const {
    QJsonObject levels = levels_;
    const auto commonest = std::ranges::max_element(
        cellPixelsInUse_, {}, [&](const QJsonValue& pixels) { return cellPixelsInUse_.count(pixels); });
    const auto proportions = [](const QJsonValue& pixels) {
        return pixels[0].toDouble() / pixels[1].toDouble();
    };
    for (const QString& key : cellPixelsInUse_.isEmpty() ? QStringList() : levels.keys()) {
        QJsonObject level = levels[key].toObject();
        if (levelsWithoutArt_.contains(key) ||
            (!level.contains("setsCellPixels") &&
             proportions(level["cellPixels"]) == proportions(*commonest))) {
            level["cellPixels"] = *commonest;
            levels[key] = level;
        }
    }
    return levels;
}

QJsonObject Catalog::json() const {
    return {{"version", 1},
            {"prefabs", prefabs_},
            {"sheets", sheets_},
            {"layers", layersJson({})},
            {"levels", levelsJson()}};
}

} // namespace levelweft
