#include "core/edit/dressing/dressing_settings.h"

#include "core/base/limits.h"
#include "core/edit/dressing/dress.h"
#include "core/model/dressing/rule_set.h"

namespace levelweft {
namespace {

/// Switches a layer of the dressing, or an optional group of rules in any of its sets, on or off.
Result<> switchNamed(LevelDressing& dressing, const RuleSets& sets, const QString& name, bool isOn) {
    QStringList known;
    for (const RuleSet& set : sets) {
        LayerDressing& layer = dressing.layers[set.layer];
        known += set.layer;
        layer.isOff = set.layer == name ? !isOn : layer.isOff;
        for (const RuleGroup& group : set.groups) {
            known += group.isOptional ? QStringList(group.name) : QStringList();
            if (group.isOptional && group.name == name) {
                layer.groups.removeAll(name);
                layer.groups += isOn ? QStringList(name) : QStringList();
            }
        }
    }
    if (!known.contains(name)) {
        return fail(QString("the dressing has no layer or optional group called \"%1\"; it has %2")
                        .arg(name, known.join(", ")));
    }
    return {};
}

} // namespace

const Parameters& dressingParameters() {
    static const Parameters parameters = {
        {.name = "seed",
         .label = "Seed",
         .initial = 0,
         .maximum = std::numeric_limits<int>::max(),
         .sliderMaximum = 200,
         .help = "The same seed always gives the same variants."},
        {.name = "tile-size",
         .label = "Tile size",
         .initial = 1,
         .minimum = 1,
         .maximum = limits::tileSize,
         .sliderMaximum = 8,
         .help = "Level cells along one tile of art. It starts as that of the level's maze or cave."},
        {.name = "at",
         .label = "Tiles from",
         .type = Parameter::Point,
         .initial = "0,0",
         .minimum = -Grid::farthestCell,
         .maximum = Grid::farthestCell,
         .help = "The cell at the bottom left of one such tile."},
        {.name = "on",
         .type = Parameter::List,
         .help = "An optional group of rules, or a layer of art, to switch on."},
        {.name = "off", .type = Parameter::List, .help = "The same, to switch off."}};
    return parameters;
}

Result<Level> withDressingSettings(Level level, const Values& values, const Palette& palette) {
    LevelDressing dressing = dressingOf(level).value_or(startingDressing(level));
    const QJsonObject& given = values.json();
    dressing.seed = given["seed"].toInt(dressing.seed);
    dressing.tileSize = given["tile-size"].toInt(dressing.tileSize);
    if (given.contains("at")) {
        dressing.corner = {values.point("at").x(), values.point("at").y()};
    }
    setDressing(level, dressing);
    if (values.list("on").isEmpty() && values.list("off").isEmpty()) {
        return level;
    }
    // Dress the level first, since that is what adds the project's layers to its settings.
    Result<Level> result = dressed(level, palette);
    dressing = dressingOf(result.value_or(level)).value_or(dressing);
    const RuleSets sets = ruleSetsOf(palette).value_or(RuleSets());
    for (const bool isOn : {true, false}) {
        for (const QString& name : values.list(isOn ? "on" : "off")) {
            if (const Result<> switched = switchNamed(dressing, sets, name, isOn); result && !switched) {
                return fail(switched.error());
            }
        }
    }
    return result.map([&](Level made) {
        setDressing(made, dressing);
        return made;
    });
}

} // namespace levelweft
