#include "app/cli/generator_command.h"
#include "core/generate/scatter/scatter.h"

namespace levelweft {
namespace {

const Registration<Command> registration([] {
    return generatorCommand(63, scatterKind, "Scatter any prefabs over a region, or along a line.");
});

} // namespace
} // namespace levelweft
