#include "core/generate/terrain/terrain_parameters.h"

#include "core/base/limits.h"
#include "core/generate/terrain/maps/heightmap_file.h"

#include <QJsonArray>

namespace levelweft {
namespace {

/// Declares the parameters of one panel section.
struct Section {
    Parameters& all;
    QString group;

    Parameter& add(const QString& name, const QString& label, Parameter::Type type, const QJsonValue& initial,
                   double minimum, double maximum, const QString& help) const {
        return all.emplace_back(Parameter{.name = name,
                                          .label = label,
                                          .type = type,
                                          .initial = initial,
                                          .minimum = minimum,
                                          .maximum = maximum,
                                          .group = group,
                                          .help = help});
    }
    void share(const QString& name, const QString& label, double initial, const QString& help) const {
        add(name, label, Parameter::Number, initial, 0, 1, help);
    }
    void choice(const QString& name, const QString& label, const QStringList& choices,
                const QString& help) const {
        add(name, label, Parameter::Choice, choices.first(), 0, 0, help).choices = choices;
    }
};

void declareBasics(const Section& section) {
    section.choice("preset", "Preset", {"meadows", "alpine", "islands", "canyon"},
                   "A set of values to start from. Those that you give yourself win over it.");
    section.add("seed", "Seed", Parameter::Integer, 1, 0, 4294967295.0, "Each seed is another world.");
    section
        .add("height", "Height", Parameter::Number, 115, 0.1, 10000,
             "The highest that the ground can be, in world units. Other heights are shares of it.")
        .sliderMaximum = 400;
    section
        .add("wavelength", "Wavelength", Parameter::Number, 200, 1, 100000,
             "The width of the largest hills, in samples.")
        .sliderMaximum = 1024;
    section.share("mountains", "Mountains", 0.42, "How much of the land is mountain range and not plain.");
    section.share("sea-level", "Sea level", 0.13, "The height of the water; 0 for none.");
    section.share("erosion", "Erosion", 0, "How far water and frost have cut valleys, ridges and scree.");
    section
        .add("rivers", "Rivers", Parameter::Integer, 0, 0, 100,
             "How many of the largest streams have water, with the lakes on their way.")
        .sliderMaximum = 24;
}

/// These have editors of their own, and so no labels.
void declareLists(const Section& section) {
    section.add("layer", {}, Parameter::List, QJsonArray(), 0, 0,
                "name=NAME,KEY=VALUE,...: adds a ground layer, or changes one. The manual lists the keys.");
    section.add("plant", {}, Parameter::List, QJsonArray(), 0, 0, "The same for a plant.");
    section.add("path", {}, Parameter::List, QJsonArray(), 0, 0,
                "The same for a road, a river or a line, such as \"name=Lane,points=20 30;200 90\".");
}

void declareNoise(const Section& section) {
    section.choice("noise", "Kind", {"fbm", "ridged", "billow"},
                   "Rolling hills, sharp crests, or round hills between creases.");
    section.add("octaves", "Octaves", Parameter::Integer, 6, 1, 12, "How many layers of ever finer detail.");
    section.add("lacunarity", "Lacunarity", Parameter::Number, 2, 1, 4,
                "How many times finer each octave is than the last.");
    section.share("gain", "Gain", 0.46, "How strong each octave is beside the last.");
}

void declareShape(const Section& section) {
    section.add("range-width", "Range width", Parameter::Number, 2.5, 1, 16,
                "The width of mountain ranges and plains, in wavelengths.");
    section.share("plains-height", "Plains height", 0.18, "The height that the plains lie at.");
    section.share("plains-relief", "Plains relief", 0.3, "How much the plains rise and fall.");
    section.share("curve-low", "Curve: low", 0.25, "The height curve's handle for low ground.");
    section.share("curve-middle", "Curve: mid", 0.5, "The height curve's handle for middling ground.");
    section.share("curve-high", "Curve: high", 0.75, "The height curve's handle for high ground.");
    section.add("terraces", "Terraces", Parameter::Integer, 0, 0, 64, "How many steps to cut; 0 for none.");
    section.share("terrace-strength", "Flatness", 0.8, "How flat the steps are.");
    section
        .add("island-size", "Island size", Parameter::Integer, 0, 0, 100000,
             "Sinks the land toward the edges of each square of this many samples; 0 for no islands.")
        .sliderMaximum = 2048;
}

void declareBands(const Section& section) {
    section.share("sand-band", "Sand", 0.012, "How far above the sea the sand reaches.");
    section.share("meadow-share", "Meadow", 0.45, "How much of the grass is the second, drier kind.");
    section.add("rock-slope", "Rock slope", Parameter::Number, 38, 0, 90,
                "Ground steeper than this many degrees is rock.");
    section.share("rock-height", "Rock above", 0.74, "Ground above this height is rock.");
    section.share("snow-height", "Snow above", 0.84, "Snow lies above this height, except on cliffs.");
    section.share("band-blend", "Blend", 0.3, "How gradually one layer gives way to the next.");
    section.share("band-noise", "Raggedness", 0.4, "How far noise moves the edges of the bands.");
    section.choice("colors", "Colors", {"temperate", "arid"}, "The colors that the layers are shown in.");
}

void declarePlanting(const Section& section) {
    section
        .add("cluster-size", "Cluster size", Parameter::Number, 110, 4, 10000,
             "The width of a wood, in samples. Patches of grass and flowers are a third of it.")
        .sliderMaximum = 512;
    section.add("tree-size", "Tree size", Parameter::Number, 6, 0, 30,
                "The usual scale of a tree, which varies by a quarter; 0 writes no scale.");
    section.choice("details", "Details", {"maps", "objects"},
                   "Whether grass and flowers are density maps or objects.");
}

/// The list of plants shows these, so they have no labels.
void declarePlant(const Section& section, const PlantKind& kind) {
    const QString key = QString(kind.key) + '-';
    const QString name = QString(kind.label).toLower();
    section.share(key + "density", {}, kind.density, "How much of the fitting ground has " + name + '.');
    section.add(key + "spacing", {}, Parameter::Integer, kind.spacing, 1, 64,
                "The least distance between two, in samples.");
    section.share(key + "low", {}, kind.low, "None grow below this height.");
    section.share(key + "high", {}, kind.high, "None grow above this height.");
    section.add(key + "min-slope", {}, Parameter::Number, 0, 0, 50,
                "None grow on ground flatter than this many degrees.");
    section.add(key + "max-slope", {}, Parameter::Number, kind.maxSlope, 0, 50,
                "None grow on ground steeper than this many degrees.");
}

void declareOutput(const Section& section) {
    constexpr int farthestOrigin = 8'000'000;
    section.choice("style", "Style", {"heightmap", "blocks", "profile"},
                   "Maps for Unity's Terrain, a tile per cell at stepped heights, or side-on ground on XY.");
    section
        .add("size", "Samples", Parameter::Integer, 513, 2, limits::heightmapSamples,
             "Samples along the side of a tile. A heightmap's are rounded up to 2^n+1, from 33.")
        .sliderMaximum = 1025;
    section.add("tiles", "Tiles", Parameter::Size, "1x1", 1, 16, "How many tiles along X and Z.");
    section.add("origin", "Origin", Parameter::Point, "0,0", -farthestOrigin, farthestOrigin,
                "The X and Z of the first sample, in samples.");
    section
        .add("spacing", "Spacing", Parameter::Number, 1, 0.01, 1000,
             "World units between samples, which is the level's cell size.")
        .sliderMaximum = 8;
    section
        .add("step", "Block step", Parameter::Number, 1, 0.01, 100,
             "The height of a step between blocks, in cells.")
        .sliderMaximum = 4;
}

QJsonObject presetChanges(const QString& preset) {
    if (preset == "alpine") {
        return {{"noise", "ridged"},
                {"height", 210},
                {"wavelength", 440},
                {"octaves", 7},
                {"gain", 0.44},
                {"range-width", 1.6},
                {"mountains", 0.56},
                {"plains-height", 0.1},
                {"plains-relief", 0.2},
                {"sea-level", 0.1},
                {"sand-band", 0.004},
                {"curve-low", 0.08},
                {"curve-middle", 0.3},
                {"curve-high", 0.62},
                {"rock-slope", 42},
                {"rock-height", 0.44},
                {"snow-height", 0.54},
                {"oak-density", 0.15},
                {"oak-high", 0.16},
                {"birch-high", 0.2},
                {"pine-density", 0.6},
                {"pine-low", 0},
                {"pine-high", 0.38},
                {"pine-max-slope", 38},
                {"short-grass-high", 0.4},
                {"tall-grass-high", 0.3},
                {"dry-grass-high", 0.42},
                {"poppy-high", 0.2},
                {"daisy-high", 0.35}};
    }
    if (preset == "islands") {
        return {{"height", 95},         {"wavelength", 130},     {"gain", 0.48},        {"mountains", 0.6},
                {"plains-height", 0.3}, {"plains-relief", 0.55}, {"sea-level", 0.24},   {"sand-band", 0.025},
                {"island-size", 512},   {"curve-low", 0},        {"curve-middle", 0.3}, {"rock-height", 0.85},
                {"snow-height", 1},     {"oak-density", 0.5},    {"oak-high", 0.6},     {"pine-low", 0.5},
                {"cluster-size", 70}};
    }
    if (preset == "canyon") {
        return {{"noise", "billow"},       {"height", 70},
                {"wavelength", 320},       {"gain", 0.4},
                {"mountains", 1},          {"plains-height", 0.02},
                {"plains-relief", 0.04},   {"sea-level", 0.075},
                {"curve-low", 0},          {"curve-middle", 1},
                {"curve-high", 1},         {"terraces", 5},
                {"terrace-strength", 0.9}, {"sand-band", 0.03},
                {"meadow-share", 0.7},     {"rock-slope", 24},
                {"rock-height", 1},        {"snow-height", 1},
                {"colors", "arid"},        {"oak-density", 0.4},
                {"oak-high", 0.22},        {"birch-density", 0},
                {"pine-density", 0.2},     {"pine-spacing", 10},
                {"pine-high", 1},          {"pine-max-slope", 15},
                {"tree-size", 4.5},        {"short-grass-high", 0.22},
                {"tall-grass-high", 0.22}, {"dry-grass-density", 0.55},
                {"dry-grass-high", 1},     {"poppy-density", 0},
                {"daisy-high", 0.22}};
    }
    return {};
}

} // namespace

const Parameters& terrainParameters() {
    static const Parameters parameters = [] {
        Parameters all;
        declareBasics({all, {}});
        declareNoise({all, "Noise"});
        std::ranges::copy(heightmapParameters(), std::back_inserter(all));
        declareShape({all, "Shape"});
        declareBands({all, "Ground layers"});
        declareOutput({all, "Output"});
        declarePlanting({all, "Plants"});
        for (const PlantKind& kind : plantKinds) {
            declarePlant({all, kind.label}, kind);
        }
        declareLists({all, "Lists"});
        return all;
    }();
    return parameters;
}

bool shapesLandform(const Parameter& parameter) {
    static const QStringList groups = {"", "Noise", "Shape", "Output"};
    return groups.contains(parameter.group) && !isOptionalSetting(parameter.name);
}

bool isOptionalSetting(const QString& name) {
    return name == "erosion" || name == "rivers" || name == "layer" || name == "plant" || name == "path";
}

Values presetValues(const QString& preset) {
    Values values(terrainParameters());
    const QJsonObject changes = presetChanges(preset);
    for (const QString& name : changes.keys()) {
        values.set(name, changes[name]);
    }
    return values.set("preset", preset);
}

Values withPresetApplied(Values values, const QString& previous) {
    const QJsonObject before = presetValues(previous).json();
    const QJsonObject after = presetValues(values.text("preset")).json();
    for (const QString& name : after.keys()) {
        if (values.json()[name] == before[name]) {
            values.set(name, after[name]);
        }
    }
    return values;
}

} // namespace levelweft
