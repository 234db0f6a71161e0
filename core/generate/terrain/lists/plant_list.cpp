#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/terrain_parameters.h"

namespace levelweft {
namespace {

QString plantParameterFor(const QString& plant, const QString& setting) {
    static const QStringList numbers = {"density", "spacing", "low", "high", "min-slope", "max-slope"};
    const bool isStandard =
        std::ranges::any_of(plantKinds, [&](const PlantKind& kind) { return plant == kind.key; });
    return isStandard && numbers.contains(setting) ? plant + '-' + setting : QString();
}

ListEntries standardPlants(const Values& terrain) {
    ListEntries entries;
    entries.reserve(plantKinds.size());
    for (const PlantKind& kind : plantKinds) {
        Values entry = plantList().entryNamed(kind.key);
        for (const Parameter& setting : plantList().settings) {
            if (const QString own = plantParameterFor(kind.key, setting.name); !own.isEmpty()) {
                entry.set(setting.name, terrain.json()[own]);
            }
        }
        entries.push_back(entry.set("prefab", kind.prefab)
                              .set("kind", kind.isTree ? "tree" : "detail")
                              .set("scale", kind.isTree ? terrain.number("tree-size") : 0));
    }
    return entries;
}

Result<> finishPlants(ListEntries& plants, const Values& /*terrain*/) {
    QStringList details;
    for (Values& plant : plants) {
        if (plant.text("prefab").isEmpty()) {
            plant.set("prefab", plant.text("name"));
        }
        if (Result<> named = checkPrefabSetting(plant, "prefab"); !named) {
            return named;
        }
        if (const QString prefab = plant.text("prefab"); plant.text("kind") == "detail") {
            // The prefab is the key of its density map's field.
            if (details.contains(prefab) || prefab.contains('=') || prefab.contains(',')) {
                return fail(
                    QString("the plant \"%1\" cannot have a density map of its own for %2; make its kind "
                            "tree, or give it another prefab")
                        .arg(plant.text("name"), prefab));
            }
            details += prefab;
        }
    }
    return {};
}

Parameters plantSettings() {
    Parameter spacing =
        numberSetting("spacing", "Spacing", 5, 1, 64, "The least distance between two, in samples.");
    spacing.type = Parameter::Integer;
    return {
        textSetting("prefab", "", "", "Its prefab. By default, its name."),
        choiceSetting("kind", "Kind", {"tree", "detail"},
                      "A tree is an object in the level. A detail, such as grass, is a density map."),
        flagSetting("wild", "Grows wild", true, "Without this, it grows only where you paint it."),
        numberSetting("density", "Density", 0.55, 0, 1, "How much of the fitting ground has it."),
        spacing,
        numberSetting("scale", "Scale", 0, 0, 30,
                      "Its usual scale, which varies by a quarter; 0 writes none."),
        numberSetting("low", "Lowest", 0, 0, 1, "None grow wild below this height."),
        numberSetting("high", "Highest", 0.7, 0, 1, "None grow wild above this height."),
        numberSetting("min-slope", "Least slope", 0, 0, 50, "None grow wild on ground flatter than this."),
        numberSetting("max-slope", "Most slope", 30, 0, 50, "None grow on ground steeper than this.")};
}

} // namespace

const EntryList& plantList() {
    static const EntryList list{"plant",        plantSettings(), 64,
                                standardPlants, finishPlants,    plantParameterFor};
    return list;
}

} // namespace levelweft
