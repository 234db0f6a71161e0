#include "ui/features/dressing/rules/rule_forms.h"

#include "ui/features/dressing/rule_controls.h"

namespace levelweft {
namespace {

constexpr double farthestPixel = 4096;
const QString emptyOutside = QStringLiteral("nothing");

const QStringList& staggerChoices() {
    static const QStringList choices = {"none", "rows", "columns"};
    return choices;
}

Parameter flagRow(const QString& name, const QString& label, const QString& group, const QString& help) {
    return {.name = name,
            .label = label,
            .type = Parameter::Flag,
            .initial = false,
            .group = group,
            .help = help};
}

Parameter textRow(const QString& name, const QString& label, const QString& group, const QString& help) {
    return {
        .name = name, .label = label, .type = Parameter::Text, .initial = "", .group = group, .help = help};
}

Parameter pointRow(const QString& name, const QString& label, const QString& group, const QString& help) {
    return {.name = name,
            .label = label,
            .type = Parameter::Point,
            .initial = "0,0",
            .minimum = -farthestPixel,
            .maximum = farthestPixel,
            .group = group,
            .help = help};
}

QString pointText(QPoint point) {
    return QString("%1,%2").arg(point.x()).arg(point.y());
}

/// The rule's settings that are one flag or one point, by their names in the form.
const std::map<QString, bool DressingRule::*>& ruleFlags() {
    static const std::map<QString, bool DressingRule::*> flags = {
        {"mirrorX", &DressingRule::mirrorsX},   {"mirrorY", &DressingRule::mirrorsY},
        {"turns", &DressingRule::turns},        {"stops", &DressingRule::stops},
        {"reserves", &DressingRule::reserves},  {"followsObject", &DressingRule::followsObject},
        {"fitsSteps", &DressingRule::fitsSteps}};
    return flags;
}

const std::map<QString, QPoint DressingRule::*>& rulePoints() {
    static const std::map<QString, QPoint DressingRule::*> points = {
        {"phase", &DressingRule::phase},
        {"offset", &DressingRule::offset},
        {"scatterFrom", &DressingRule::scatterFrom},
        {"scatterTo", &DressingRule::scatterTo}};
    return points;
}

} // namespace

const Parameters& ruleParameters() {
    const QString tried = "Also tried";
    const QString where = "Where";
    const QString placing = "Placing";
    static const Parameters parameters = {
        textRow("name", "Name", {}, "What the list and the pointer call this rule."),
        textRow("group", "Group", {}, "Rules of one group are switched together, on the Layer page."),
        flagRow("mirrorX", "Mirrored left to right", tried, "The art is mirrored with the pattern."),
        flagRow("mirrorY", "Mirrored top to bottom", tried, "The art is mirrored with the pattern."),
        flagRow("turns", "In quarter turns", tried, "The art is turned with the pattern."),
        {.name = "chance",
         .label = "Chance",
         .type = Parameter::Number,
         .initial = 1,
         .maximum = 1,
         .group = where,
         .help = "The share of the fitting cells that it takes."},
        {.name = "spacing",
         .label = "Spacing",
         .type = Parameter::Size,
         .initial = "1x1",
         .minimum = 1,
         .maximum = 1000,
         .sliderMaximum = 16,
         .group = where,
         .help = "Only in every so many columns and rows."},
        pointRow("phase", "Spacing from", where, "The column and row that the spacing begins with."),
        {.name = "stagger",
         .label = "Stagger",
         .type = Parameter::Choice,
         .initial = "none",
         .choices = staggerChoices(),
         .group = where,
         .help = "Shifts every other row, or column, like bricks."},
        flagRow("noise", "In patches", where,
                "Only where a noise is high, which is about half of the level."),
        {.name = "noiseScale",
         .label = "Patch fineness",
         .type = Parameter::Number,
         .initial = 0.2,
         .maximum = 100,
         .sliderMaximum = 1,
         .group = where,
         .help = "Waves of the noise to a cell."},
        {.name = "noiseOctaves",
         .label = "Patch detail",
         .initial = 2,
         .minimum = 1,
         .maximum = RuleNoise::mostOctaves,
         .group = where,
         .help = "Octaves of the noise."},
        {.name = "noiseSeed",
         .label = "Patch seed",
         .initial = 0,
         .maximum = std::numeric_limits<int>::max(),
         .sliderMaximum = 200,
         .group = where,
         .help = "Rules with the same seed share their patches."},
        textRow("outside", "Beyond the level", where,
                "In a layer that stays in the level: the prefab that the pattern finds beyond its edge, or "
                "\"nothing\". "
                "Left empty, the pattern never fits there."),
        flagRow("stops", "Stop here", placing, "No later rule is tried in a cell that this one has taken."),
        flagRow("reserves", "Reserve the stamp's area", placing,
                "Its stamps overlap neither each other nor cells that other rules have taken."),
        flagRow("followsObject", "On the object", placing,
                "Places at the plain object itself, turned as that is, and not in the middle of its cell."),
        flagRow(
            "fitsSteps", "On steps only", placing,
            "Takes only floors between a lower and a higher one, and turns and stretches a model to fit."),
        {.name = "stackHeight",
         .label = "Stack height",
         .type = Parameter::Number,
         .initial = 0,
         .maximum = RulePart::farthest,
         .sliderMaximum = 4,
         .group = placing,
         .help = "Repeats a model that is this many cells high up to the storey above. 0 places it once."},
        pointRow("offset", "Offset", placing, "In pixels, to the right and down."),
        pointRow("scatterFrom", "Scatter from", placing, "The least that is added to the offset by chance."),
        pointRow("scatterTo", "Scatter to", placing, "The most that is added to the offset by chance.")};
    return parameters;
}

Values valuesOfRule(const DressingRule& rule) {
    const RuleNoise noise = rule.noise.value_or(RuleNoise());
    Values values(QJsonObject{
        {"name", rule.name},
        {"group", rule.group},
        {"chance", rule.chance},
        {"stackHeight", rule.stackHeight},
        {"spacing", QString("%1x%2").arg(rule.spacing.x()).arg(rule.spacing.y())},
        {"stagger", staggerChoices()[rule.stagger]},
        {"noise", rule.noise.has_value()},
        {"noiseScale", noise.scale},
        {"noiseOctaves", noise.octaves},
        {"noiseSeed", noise.seed},
        {"outside", rule.outside == Name() ? emptyOutside : rule.outside.value_or(Name()).text()}});
    for (const auto& [name, flag] : ruleFlags()) {
        values.set(name, rule.*flag);
    }
    for (const auto& [name, point] : rulePoints()) {
        values.set(name, pointText(rule.*point));
    }
    return values;
}

void setRuleValue(DressingRule& rule, const QString& name, const Values& values) {
    const QString text = values.text(name).trimmed();
    if (const auto flag = ruleFlags().find(name); flag != ruleFlags().end()) {
        rule.*flag->second = values.flag(name);
    } else if (const auto point = rulePoints().find(name); point != rulePoints().end()) {
        rule.*point->second = values.point(name);
    } else if (name == "name" || name == "group") {
        (name == "name" ? rule.name : rule.group) = text;
    } else if (name == "chance" || name == "stackHeight") {
        (name == "chance" ? rule.chance : rule.stackHeight) = values.number(name);
    } else if (name == "spacing") {
        rule.spacing = {values.size(name).width(), values.size(name).height()};
    } else if (name == "stagger") {
        rule.stagger = static_cast<DressingRule::Stagger>(staggerChoices().indexOf(text));
    } else if (name == "outside") {
        rule.outside =
            text.isEmpty() ? std::nullopt : std::optional(text == emptyOutside ? Name() : Name(text));
    } else if (name == "noise" && !values.flag(name)) {
        rule.noise.reset();
    } else {
        rule.noise = RuleNoise{static_cast<int>(values.integer("noiseSeed")), values.number("noiseScale"),
                               static_cast<int>(values.integer("noiseOctaves"))};
    }
}

const Parameters& ruleSetParameters() {
    static const Parameters parameters = {
        textRow("hides", "Stands in for", {},
                "The plain prefabs that are not drawn under this art, between commas."),
        {.name = "cellSize",
         .label = "Cell size",
         .type = Parameter::Number,
         .initial = 1,
         .minimum = 1.0 / 64,
         .maximum = 256,
         .sliderMaximum = 4,
         .help = "Level cells along one square of the patterns."},
        {.name = "pixels",
         .label = "Pixels to a cell",
         .initial = 16,
         .minimum = 1,
         .maximum = farthestPixel,
         .sliderMaximum = 64,
         .help = "The measure of the rules' offsets."},
        {.name = "modelGrid",
         .label = "Models' grid",
         .type = Parameter::Number,
         .initial = 0,
         .maximum = 10'000,
         .sliderMaximum = 10,
         .help = "How many units of a model are scaled to one cell. 0 leaves models as they are."},
        flagRow("staysInLevel", "Stay in the level", {},
                "Dresses exactly the level's size, so that a rule can fill empty space, as with sky."),
        flagRow("ordersByDepth", "Earlier rules in front", {},
                "Where art overlaps, that of the earlier rule is drawn over.")};
    return parameters;
}

Values valuesOfRuleSet(const RuleSet& set) {
    return Values(QJsonObject{{"hides", set.hides.join(", ")},
                              {"cellSize", set.cellSize},
                              {"pixels", set.pixels},
                              {"modelGrid", set.modelGrid},
                              {"staysInLevel", set.staysInLevel},
                              {"ordersByDepth", set.ordersByDepth}});
}

void setRuleSetValue(RuleSet& set, const QString& name, const Values& values) {
    if (name == "hides") {
        set.hides = parseSelectorList(values.text(name));
    } else if (name == "pixels") {
        set.pixels = static_cast<int>(values.integer(name));
    } else if (name == "cellSize" || name == "modelGrid") {
        (name == "cellSize" ? set.cellSize : set.modelGrid) = values.number(name);
    } else {
        (name == "staysInLevel" ? set.staysInLevel : set.ordersByDepth) = values.flag(name);
    }
}

} // namespace levelweft
