#include "app/cli/generator_command.h"

namespace levelweft {
namespace {

const Registration<Command> registration([] {
    return generatorCommand(50, "maze", "Generate a maze that can be finished.");
});

} // namespace
} // namespace levelweft
