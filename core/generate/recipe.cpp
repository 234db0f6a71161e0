#include "core/generate/recipe.h"

#include "core/base/registry.h"

namespace levelweft {

const Recipe* findRecipe(const QString& kind) {
    const std::vector<Recipe>& recipes = registered<Recipe>();
    const auto found = std::ranges::find(recipes, kind, &Recipe::kind);
    return found == recipes.end() ? nullptr : &*found;
}

OwnGrid ownGridOf(const RecipeState& state) {
    return findRecipe(state.kind)->ownGrid(state);
}

bool spansWholeOutput(const Recipe& recipe, const Object& object) {
    return recipe.spansWholeOutput && recipe.spansWholeOutput(object);
}

bool isAtRecipeHeight(const Object& object, const RecipeState& state) {
    return std::abs(state.grid.heightOf(object.position) - state.elevation) < state.grid.cellSize * 0.99;
}

} // namespace levelweft
