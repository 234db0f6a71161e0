#include "app/cli/generator_command.h"
#include "core/sketch/sketch_recipe.h"

namespace levelweft {
namespace {

Result<RecipeRequest> sketchRequestFor(const Invocation& invocation, const Level& level) {
    const QString path = invocation.values.text("file");
    return path.isEmpty() ? fail("--file must name the sketch")
                          : sketchRequest(path, invocation.values, level);
}

const Registration<Command> registration([] {
    return generatorCommand(65, sketchKind, "Link a sketch. With --add, a level can follow several.",
                            sketchRequestFor);
});

} // namespace
} // namespace levelweft
