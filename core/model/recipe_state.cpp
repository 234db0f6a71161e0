#include "core/model/recipe_state.h"

#include "core/base/words.h"

namespace levelweft {
namespace {

const RecipeState* firstWith(const Recipes& recipes, QString RecipeState::* member, const QString& text) {
    const auto found = std::ranges::find(recipes, text, member);
    return found == recipes.end() ? nullptr : found->get();
}

} // namespace

Cells Pins::allCells() const {
    Cells all = cells;
    for (const auto& [layer, some] : onLayers) {
        all.insert(all.end(), some.begin(), some.end());
    }
    sortCells(all);
    return all;
}

const RecipeState* recipeNamed(const Recipes& recipes, const QString& name) {
    return firstWith(recipes, &RecipeState::name, name);
}

const RecipeState* recipeOfKind(const Recipes& recipes, const QString& kind) {
    return firstWith(recipes, &RecipeState::kind, kind);
}

QString freeRecipeName(const Recipes& recipes, const QString& wanted) {
    return freeName(wanted, {}, [&](const QString& name) { return recipeNamed(recipes, name); });
}

} // namespace levelweft
