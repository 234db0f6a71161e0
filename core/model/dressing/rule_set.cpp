#include "core/model/dressing/rule_set.h"

#include "core/model/dressing/prefab_filter.h"
#include "core/model/dressing/rule_json.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr QLatin1StringView ruleSetsMember("dressing");
constexpr int heaviestVariant = 10'000;
constexpr std::size_t mostVariants = 10'000;

template <class Number>
bool isWithin(Number value, double low, double high) {
    return value >= low && value <= high;
}

bool reachesAtMost(QPointF offset, double most) {
    return isWithin(offset.x(), -most, most) && isWithin(offset.y(), -most, most);
}

QString problemWithVariant(const RuleVariant& variant) {
    for (const RulePart& part : variant.parts) {
        if (QString unfit = Name::problemWith(part.prefab.text()); !unfit.isEmpty()) {
            return unfit;
        }
        if (!reachesAtMost(part.at, RulePart::farthest) || std::abs(part.lift) > RulePart::farthest) {
            return QString("what it places must lie within %1 cells").arg(RulePart::farthest);
        }
        if (std::abs(part.turn) > 360) {
            return "a turn must be from -360 to 360";
        }
        if (std::ranges::any_of(part.fields.view(),
                                [](unsigned char byte) { return byte < ' ' || byte == ':'; })) {
            return "fields cannot hold a colon or a line break; write %3A for a colon";
        }
    }
    return isWithin(variant.weight, 1, heaviestVariant)
               ? QString()
               : QString("a weight must be from 1 to %1").arg(heaviestVariant);
}

QString problemWithRule(const DressingRule& rule, const RuleSet& set) {
    for (const RuleTerm& term : rule.pattern) {
        if (!reachesAtMost(term.at, RuleTerm::farthest)) {
            return "a pattern can be at most 9 x 9";
        }
        if (QString unfit = PrefabFilter::problemWith(term.what, set); !unfit.isEmpty()) {
            return unfit;
        }
    }
    for (const RuleVariant& variant : rule.variants) {
        if (QString unfit = problemWithVariant(variant); !unfit.isEmpty()) {
            return unfit;
        }
    }
    if (rule.variants.size() > mostVariants) {
        return QString("it can have at most %1 variants").arg(mostVariants);
    }
    if (!rule.group.isEmpty() && std::ranges::count(set.groups, rule.group, &RuleGroup::name) == 0) {
        return QString("there is no group of rules called \"%1\"").arg(rule.group);
    }
    if (!isWithin(rule.chance, 0, 1)) {
        return "the chance must be from 0 to 1";
    }
    if (!isWithin(rule.stackHeight, 0, RulePart::farthest)) {
        return QString("the stack height must be from 0 to %1").arg(RulePart::farthest);
    }
    if (rule.spacing.x() < 1 || rule.spacing.y() < 1) {
        return "the spacing must be at least 1";
    }
    if (rule.noise &&
        !(isWithin(rule.noise->octaves, 1, RuleNoise::mostOctaves) && isWithin(rule.noise->scale, 0, 100))) {
        return QString("noise must have a scale from 0 to 100, and 1 to %1 octaves")
            .arg(RuleNoise::mostOctaves);
    }
    const double farthest = RulePart::farthest * set.pixels;
    if (!reachesAtMost(rule.offset, farthest) || !reachesAtMost(rule.scatterFrom, farthest) ||
        !reachesAtMost(rule.scatterTo, farthest)) {
        return QString("the offset and the scatter must stay within %1 cells").arg(RulePart::farthest);
    }
    return rule.scatterFrom.x() > rule.scatterTo.x() || rule.scatterFrom.y() > rule.scatterTo.y()
               ? "the scatter must not end before it begins"
               : QString();
}

} // namespace

int RuleSet::freeRuleId() const {
    int id = static_cast<int>(rules.size()) + 1;
    while (std::ranges::count(rules, id, &DressingRule::id) > 0) {
        ++id;
    }
    return id;
}

QString RuleSet::problem() const {
    if (layer.trimmed().isEmpty()) {
        return "its layer needs a name";
    }
    if (!isWithin(cellSize, 1.0 / 64, 256) || !isWithin(pixels, 1, 4096)) {
        return "the cell size must be from 1/64 to 256, and its pixels from 1 to 4096";
    }
    if (!reachesAtMost(shift, RulePart::farthest)) {
        return QString("the shift must stay within %1 cells").arg(RulePart::farthest);
    }
    if (modelGrid != 0 && !isWithin(modelGrid, 0.001, 10'000)) {
        return "the models' grid must be 0, or from 0.001 to 10000";
    }
    QStringList filters = hides;
    for (const QStringList& members : prefabGroups) {
        if (std::ranges::any_of(members, [](const QString& what) { return what.startsWith(groupPrefix); })) {
            return "a group of prefabs cannot hold another group";
        }
        filters += members;
    }
    for (const QString& what : filters) {
        if (QString unfit = PrefabFilter::problemWith(what, *this); !unfit.isEmpty()) {
            return unfit;
        }
    }
    for (const RuleGroup& group : groups) {
        if (group.name.isEmpty() || std::ranges::count(groups, group.name, &RuleGroup::name) > 1) {
            return "each group of rules needs a name of its own";
        }
    }
    for (std::size_t at = 0; at < rules.size(); ++at) {
        if (const QString unfit = problemWithRule(rules[at], *this); !unfit.isEmpty()) {
            return QString("rule %1: %2").arg(at + 1).arg(unfit);
        }
    }
    return {};
}

Result<RuleSets> ruleSetsOf(const Palette& palette) {
    const QJsonValue json = palette.extraJson[ruleSetsMember];
    if (!json.isObject() && !json.isUndefined()) {
        return fail("\"dressing\" must be an object that has the rules of each layer under its name");
    }
    RuleSets sets;
    for (const QString& layer : json.toObject().keys()) {
        Result<RuleSet> set = ruleSetFromJson(layer, json[layer]);
        if (!set) {
            return fail(set.error());
        }
        sets.push_back(std::move(*set));
    }
    return sets;
}

bool hasRuleSets(const Palette& palette) {
    return !palette.extraJson[ruleSetsMember].toObject().isEmpty();
}

QStringList dressingLayersOf(const Palette& palette) {
    QStringList layers = palette.extraJson[ruleSetsMember].toObject().keys();
    layers.sort();
    return layers;
}

void putRuleSet(Palette& palette, const RuleSet& set) {
    QJsonObject sets = palette.extraJson.value(ruleSetsMember).toObject();
    sets[set.layer] = ruleSetToJson(set);
    palette.extraJson[ruleSetsMember] = sets;
    if (palette.layers.contains(set.layer)) {
        return;
    }
    qsizetype below = -1;
    // The lowest layer is used because a kit's floor would cover the doors if it lay any higher.
    for (const Prefab& prefab : PrefabFilter(set.hides, set).prefabsIn(palette)) {
        const qsizetype rank = palette.layers.indexOf(prefab.layer);
        below = below < 0 || (rank >= 0 && rank < below) ? rank : below;
    }
    below = below < 0 ? palette.layers.indexOf(defaultLayerOf(Role::Decor)) : below;
    palette.layers.insert(below < 0 ? palette.layers.size() : below + 1, set.layer);
}

void removeRuleSet(Palette& palette, const QString& layer) {
    QJsonObject sets = palette.extraJson.value(ruleSetsMember).toObject();
    sets.remove(layer);
    // Inserting an undefined value removes the member.
    palette.extraJson.insert(ruleSetsMember, sets.isEmpty() ? QJsonValue(QJsonValue::Undefined) : sets);
}

} // namespace levelweft
