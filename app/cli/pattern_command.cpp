#include "app/cli/generator_command.h"
#include "core/generate/pattern/pattern.h"

namespace levelweft {
namespace {

Result<RecipeRequest> patternRequestFor(const Invocation& invocation, const Level& /*level*/) {
    if (invocation.values.text("example").isEmpty()) {
        return fail("--example must name the level or sketch to make more of");
    }
    return RecipeRequest{patternKind, invocation.values};
}

const Registration<Command> registration([] {
    return generatorCommand(54, patternKind, "Generate more of an example.", patternRequestFor);
});

} // namespace
} // namespace levelweft
