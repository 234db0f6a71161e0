#include "core/model/dressing/level_dressing.h"

#include "core/base/limits.h"
#include "core/model/json_members.h"

namespace levelweft {
namespace {

constexpr QLatin1StringView dressingSection("dressing");

LayerDressing layerDressingFrom(const QJsonValue& json) {
    LayerDressing layer{.seed = json["seed"].toInt(),
                        .isOff = json["off"].toBool(),
                        .groups = json["groups"].toVariant().toStringList(),
                        .size = wholeSizeOf(json["size"]).value_or(QSize())};
    for (const QJsonValue spot : json["erased"].toArray()) {
        layer.erased.push_back(
            {typedValue(spot[0].toDouble()), typedValue(spot[1].toDouble()), typedValue(spot[2].toDouble())});
    }
    return layer;
}

QJsonObject layerDressingJson(const LayerDressing& layer) {
    QJsonArray erased;
    for (const Vec3 spot : layer.erased) {
        erased.append(QJsonArray{exactValue(spot.x), exactValue(spot.y), exactValue(spot.z)});
    }
    QJsonObject json;
    putIf(json, layer.seed != 0, "seed", layer.seed);
    putIf(json, layer.isOff, "off", true);
    putIf(json, !layer.groups.isEmpty(), "groups", QJsonArray::fromStringList(layer.groups));
    putIf(json, !layer.size.isEmpty(), "size", pairJson(layer.size));
    putIf(json, !erased.isEmpty(), "erased", erased);
    return json;
}

} // namespace

std::optional<LevelDressing> dressingOf(const Level& level) {
    const QJsonValue json = level.sections[dressingSection];
    if (!json.isObject()) {
        return std::nullopt;
    }
    const auto corner = [&](int axis) {
        return std::clamp(json["corner"][axis].toInt(), -Grid::farthestCell, Grid::farthestCell);
    };
    LevelDressing dressing{.seed = json["seed"].toInt(),
                           .tileSize = std::clamp(json["tileSize"].toInt(), 1, limits::tileSize),
                           .corner = {corner(0), corner(1)}};
    const QJsonObject layers = json["layers"].toObject();
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        dressing.layers[layer.key()] = layerDressingFrom(layer.value());
    }
    return dressing;
}

LevelDressing startingDressing(const Level& level) {
    LevelDressing dressing;
    for (const auto& state : level.recipes) {
        if (state->place.tileSize > 1) {
            dressing = {.tileSize = state->place.tileSize, .corner = state->place.at};
        }
    }
    return dressing;
}

bool isDressed(const Level& level) {
    return level.sections[dressingSection].isObject();
}

void setDressing(Level& level, const std::optional<LevelDressing>& dressing) {
    if (!dressing) {
        level.sections.remove(dressingSection);
        return;
    }
    QJsonObject layers;
    for (const auto [name, layer] : dressing->layers.asKeyValueRange()) {
        layers[name] = layerDressingJson(layer);
    }
    QJsonObject json{{"seed", dressing->seed}, {"layers", layers}};
    putIf(json, dressing->tileSize != 1, "tileSize", dressing->tileSize);
    putIf(json, dressing->corner != Cell(), "corner", QJsonArray{dressing->corner.u, dressing->corner.v});
    level.sections[dressingSection] = json;
}

ArtLayers::ArtLayers(const Level& level) {
    for (const QString& layer : level.sections[dressingSection]["layers"].toObject().keys()) {
        layers_.emplace_back(layer);
    }
}

bool isOverride(const Object& art) {
    // The quick text search avoids parsing the fields of generated art.
    return art.fields.view().find("override") != std::string_view::npos &&
           art.fields.value("override") == "true";
}

Object asOverride(Object art) {
    art.fields = art.fields.with("override", "true");
    return art;
}

} // namespace levelweft
