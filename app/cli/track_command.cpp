#include "app/cli/generator_command.h"
#include "core/generate/track/track_plan.h"

namespace levelweft {
namespace {

const Registration<Command> registration([] {
    return generatorCommand(55, trackKind,
                            "Lay a track from the project's pieces, or go on with a hand-laid one.");
});

} // namespace
} // namespace levelweft
