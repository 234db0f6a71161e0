#include "core/base/registry.h"
#include "core/format/format.h"
#include "core/generate/pattern/example.h"
#include "core/generate/pattern/pattern.h"

namespace levelweft {
namespace {

Result<QJsonObject> exampleIn(const QString& path, Palette palette) {
    return importLevel(path, {.palette = palette})
        .and_then([&](const LoadedLevel& loaded) {
            if (loaded.addToPalette) {
                loaded.addToPalette(palette);
            }
            return exampleJson(loaded.level, palette);
        })
        .map_error([&](const Error& error) { return error.in(path); });
}

/// Copies the example's file into the recipe's data before each run. If no file is named, the last copy is
/// kept.
Result<> copyExample(RecipeState& state, const Palette& palette, const Assets& /*assets*/) {
    const QString path = state.values.text("example");
    return path.isEmpty() ? Result<>() : exampleIn(path, palette).map([&](const QJsonObject& example) {
        state.data[patternExampleKey] = example;
    });
}

const Registration<Recipe> registration([] {
    Recipe recipe = patternRecipe();
    recipe.prepare = copyExample;
    recipe.firstGrid = [](RecipeState state, const Palette& palette) {
        return copyExample(state, palette, {}) ? gridOfExample(state.data.value(patternExampleKey)) : Grid();
    };
    return recipe;
});

} // namespace
} // namespace levelweft
