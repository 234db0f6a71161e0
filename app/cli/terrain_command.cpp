#include "app/cli/generator_command.h"
#include "core/generate/terrain/terrain_parameters.h"
#include "core/generate/terrain/terrain_recipe.h"

namespace levelweft {
namespace {

/// The preset's values, overridden by the flags that were given.
Result<RecipeRequest> terrainRequestFor(const Invocation& invocation, const Level& /*level*/) {
    Values values = presetValues(invocation.values.text("preset"));
    for (const QString& name : invocation.given) {
        values.set(name, invocation.values.json()[name]);
    }
    return terrainRequest(values);
}

const Registration<Command> registration([] {
    return generatorCommand(60, terrainKind, "Generate terrain: maps for Unity, blocks, or side-on ground.",
                            terrainRequestFor);
});

} // namespace
} // namespace levelweft
