#include "core/model/dressing/shown_palette.h"

#include "core/model/dressing/level_dressing.h"
#include "core/model/dressing/prefab_filter.h"
#include "core/model/stage.h"

namespace levelweft {
namespace {

bool placesModels(const RuleSet& set, const Palette& palette) {
    NameTable<bool> isPlaced;
    for (const DressingRule& rule : set.rules) {
        for (const RuleVariant& variant : rule.variants) {
            for (const RulePart& part : variant.parts) {
                isPlaced[part.prefab] = true;
            }
        }
    }
    return std::ranges::any_of(palette.prefabs, [&](const Prefab& prefab) {
        return !prefab.model.isEmpty() && isPlaced[prefab.name];
    });
}

} // namespace

std::vector<Name> prefabsUnderArt(const Level& level, const Palette& palette, const LayerStates& states,
                                  SeenIn seen) {
    const std::optional<LevelDressing> dressing = dressingOf(level);
    std::vector<Name> names;
    for (const RuleSet& set : dressing ? ruleSetsOf(palette).value_or(RuleSets()) : RuleSets()) {
        if (!dressing->layers.contains(set.layer) || dressing->layers[set.layer].isOff ||
            !states.value(set.layer).visible) {
            continue;
        }
        const bool liesFlat =
            seen == SeenIn::ThreeD && level.grid.plane == Plane::XZ && !placesModels(set, palette);
        for (const Prefab& prefab : PrefabFilter(set.hides, set).prefabsIn(palette)) {
            if (!liesFlat || prefab.role == Role::Floor || prefab.art == "swatch") {
                names.push_back(prefab.name);
            }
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

Palette withPrefabsHidden(Palette palette, const std::vector<Name>& prefabs) {
    for (const Name name : prefabs) {
        const Prefab plain = palette.describe(name);
        palette.put(
            {.name = name, .colors = plain.colors, .art = "none", .layer = plain.layer, .role = plain.role});
    }
    return palette;
}

Palette shownPalette(const Level& level, const Palette& palette, SeenIn seen) {
    return withPrefabsHidden(palette, prefabsUnderArt(level, palette, stageOf(level).layerStates(), seen));
}

} // namespace levelweft
