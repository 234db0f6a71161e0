#include "core/edit/dressing/rule_renaming.h"

#include "core/model/dressing/level_dressing.h"
#include "core/model/dressing/prefab_filter.h"

namespace levelweft {
namespace {

void renameInFilters(RuleSet& set, const QString& from, const QString& to) {
    std::ranges::replace(set.hides, from, to);
    for (QStringList& members : set.prefabGroups) {
        std::ranges::replace(members, from, to);
    }
    for (DressingRule& rule : set.rules) {
        for (RuleTerm& term : rule.pattern) {
            term.what = term.what == from ? to : term.what;
        }
    }
}

void changeRuleSets(Palette& palette, const std::function<void(RuleSet&)>& change) {
    for (const RuleSet& before : ruleSetsOf(palette).value_or(RuleSets())) {
        RuleSet set = before;
        change(set);
        if (set != before) {
            removeRuleSet(palette, before.layer);
            putRuleSet(palette, set);
        }
    }
}

} // namespace

void renamePrefabInRules(Palette& palette, Name from, Name to) {
    changeRuleSets(palette, [&](RuleSet& set) {
        const RuleSet before = set;
        renameInFilters(set, from.text(), to.text());
        for (DressingRule& rule : set.rules) {
            rule.outside = rule.outside == from ? to : rule.outside;
            for (RuleVariant& variant : rule.variants) {
                for (RulePart& part : variant.parts) {
                    part.prefab = part.prefab == from ? to : part.prefab;
                }
            }
        }
        // A kit's setup names its prefabs too, and would bring the old name back.
        if (set != before && set.setup.contains("kit")) {
            set.setup = {};
        }
    });
}

void renameLayerInDressing(Palette& palette, Level& level, const QString& from, const QString& to,
                           bool isMerged) {
    changeRuleSets(palette, [&](RuleSet& set) {
        renameInFilters(set, layerPrefix + from, layerPrefix + to);
        set.layer = set.layer == from && !isMerged ? to : set.layer;
    });
    if (std::optional<LevelDressing> dressing = dressingOf(level);
        dressing && dressing->layers.contains(from)) {
        LayerDressing moved = dressing->layers.take(from);
        moved.isOff = moved.isOff || isMerged;
        dressing->layers[isMerged ? from : to] = moved;
        setDressing(level, dressing);
    }
}

} // namespace levelweft
