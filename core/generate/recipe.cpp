#include "core/generate/recipe.h"

#include "core/base/registry.h"

namespace levelweft {

const Recipe* findRecipe(const QString& kind) {
    const std::vector<Recipe>& recipes = registered<Recipe>();
    const auto found = std::ranges::find(recipes, kind, &Recipe::kind);
    return found == recipes.end() ? nullptr : &*found;
}

} // namespace levelweft
