#include "core/model/dressing/shown_palette.h"

#include "core/model/dressing/level_dressing.h"
#include "core/model/dressing/prefab_filter.h"
#include "core/model/stage.h"

namespace levelweft {

std::vector<Name> prefabsUnderArt(const Level& level, const Palette& palette, const LayerStates& states) {
    const std::optional<LevelDressing> dressing = dressingOf(level);
    std::vector<Name> names;
    for (const RuleSet& set : dressing ? ruleSetsOf(palette).value_or(RuleSets()) : RuleSets()) {
        if (dressing->layers.contains(set.layer) && !dressing->layers[set.layer].isOff &&
            states.value(set.layer).visible) {
            std::ranges::transform(PrefabFilter(set.hides, set).prefabsIn(palette), std::back_inserter(names),
                                   &Prefab::name);
        }
    }
    return names;
}

LayerStates withArtShown(LayerStates states, const Level& level, bool isShown) {
    for (const QString& layer : dressingOf(level).value_or(LevelDressing()).layers.keys()) {
        states[layer].visible = isShown;
    }
    return states;
}

Palette withoutLooks(Palette palette, const std::vector<Name>& prefabs) {
    for (const Name name : prefabs) {
        const Prefab plain = palette.describe(name);
        palette.put(
            {.name = name, .colors = plain.colors, .art = "none", .layer = plain.layer, .role = plain.role});
    }
    return palette;
}

Palette shownPalette(const Level& level, const Palette& palette) {
    return withoutLooks(palette, prefabsUnderArt(level, palette, stageOf(level).layerStates()));
}

} // namespace levelweft
