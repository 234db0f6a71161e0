#include "app/cli/generator_command.h"

namespace levelweft {
namespace {

const Registration<Command> registration([] {
    return generatorCommand(52, "cave", "Generate caverns, or rooms and corridors, that can be finished.");
});

} // namespace
} // namespace levelweft
