#include "core/project/dressing/kit_models.h"

namespace levelweft {

Name addArtModel(Palette& palette, Prefab model) {
    const auto twin = std::ranges::find_if(palette.prefabs, [&](const Prefab& listed) {
        return listed.role == Role::Decor && listed.model.path() == model.model.path();
    });
    if (twin != palette.prefabs.end()) {
        return twin->name;
    }
    const QString stem = model.name.text();
    for (int number = 1;
         palette.find(model.name) || Palette::builtIn().find(model.name) || palette.tileNamed(model.name);
         ++number) {
        model.name = Name(stem + " art" + (number == 1 ? QString() : QString::number(number)));
    }
    palette.addDefaultLayer(Role::Decor);
    palette.put({.name = model.name, .group = "Dressing kit", .model = std::move(model.model)});
    return palette.prefabs.back().name;
}

Result<> addKit(Palette& palette, KitSetup setup, const std::vector<Prefab>& models, const QString& layer,
                const QString& folder, bool copies) {
    const Result<ModelKit> kit = copies ? copyIntoProject({models}, folder) : ModelKit{models};
    if (!kit) {
        return fail(kit.error());
    }
    for (const KitSlot slot : slotsOf(setup.style)) {
        for (Name& name : setup[slot].prefabs) {
            if (const auto at = std::ranges::find(models, name, &Prefab::name) - models.begin();
                at < std::ssize(models)) {
                name = addArtModel(palette, kit->prefabs[at]);
            }
        }
    }
    putRuleSet(palette, kitRules(setup, palette, layer));
    return {};
}

} // namespace levelweft
