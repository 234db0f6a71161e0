#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/model/ground/field.h"

#include <QColor>

namespace levelweft {
namespace {

const QStringList grainNames = {"dirt", "sand", "grass", "rock", "snow"};

ListEntries standardLayers(const Values& terrain) {
    struct Standard {
        const char* temperate;
        const char* arid;
        const char* grain;
        const char* tile;
    };
    constexpr std::array<Standard, SplatLayerCount> standards = {
        {{"#dccb98", "#e3c590", "sand", "TileSand"},
         {"#58893e", "#a59d58", "grass", "TileGrass"},
         {"#8aa550", "#d3a468", "grass", "TileGrass"},
         {"#7f7b78", "#b45f3a", "rock", "TileRock"},
         {"#f4f7fb", "#f6efe4", "snow", "TileSnow"}}};
    ListEntries entries;
    entries.reserve(standards.size());
    for (int layer = 0; layer < SplatLayerCount; ++layer) {
        const Standard& standard = standards[layer];
        entries.push_back(
            layerList()
                .entryNamed(standardLayerNames()[layer])
                .set("color", terrain.text("colors") == "arid" ? standard.arid : standard.temperate)
                .set("grain", standard.grain)
                .set("tile", standard.tile)
                .set("bare", layer != Grass && layer != Meadow));
    }
    return entries;
}

Result<> finishLayers(ListEntries& layers, const Values& terrain) {
    for (const Values& path : pathList().read(terrain).value_or(ListEntries())) {
        if (const QString name = surfaceOf(path); !name.isEmpty() && indexOfEntry(layers, name) < 0) {
            layers.push_back(layerList().entryNamed(name));
        }
    }
    if (layers.empty() || layers.size() > mostGroundLayers) {
        return fail(QString("the ground needs from 1 to %1 layers").arg(mostGroundLayers));
    }
    for (const Values& layer : layers) {
        if (!QColor::isValidColorName(layer.text("color"))) {
            return fail(QString("the color of the layer \"%1\" must read #rrggbb").arg(layer.text("name")));
        }
        if (Result<> named = checkPrefabSetting(layer, "tile"); !named) {
            return named;
        }
    }
    return {};
}

Parameters layerSettings() {
    Parameter tiling =
        numberSetting("tiling", "Tiling", 4, 0.1, 1000, "The world units after which the texture repeats.");
    tiling.sliderMaximum = 32;
    return {
        textSetting("color", "", "#94795a", "Its color, as #rrggbb."),
        textSetting("texture", "", "", "A picture to cover it with. The recipe keeps a copy."),
        textSetting("tile", "", "TileSand", "Its prefab in the blocks style."),
        tiling,
        choiceSetting("grain", "Grain", grainNames, "What it looks like from near by, without a texture."),
        flagSetting("bare", "Bare", true, "Nothing grows where you paint it."),
        numberSetting("cover", "Cover", 0, 0, 1, "How much of the fitting ground it covers by itself."),
        numberSetting("low", "Lowest", 0, 0, 1, "It covers nothing below this height."),
        numberSetting("high", "Highest", 1, 0, 1, "It covers nothing above this height."),
        numberSetting("min-slope", "Least slope", 0, 0, 90, "It covers nothing flatter than this."),
        numberSetting("max-slope", "Most slope", 90, 0, 90, "It covers nothing steeper than this.")};
}

} // namespace

const EntryList& layerList() {
    static const EntryList list{"layer", layerSettings(), mostGroundLayers, standardLayers, finishLayers};
    return list;
}

const QStringList& standardLayerNames() {
    static const QStringList names = {"Sand", "Grass", "Meadow", "Rock", "Snow"};
    return names;
}

GroundLayer groundLayerOf(const Values& entry) {
    return {.name = entry.text("name"),
            .color = QColor(entry.text("color")).rgb() & 0xffffff,
            .grain = static_cast<GroundLayer::Grain>(grainNames.indexOf(entry.text("grain"))),
            .tiling = static_cast<float>(entry.number("tiling"))};
}

} // namespace levelweft
