#pragma once

#include "core/generate/pattern/pattern_context.h"

namespace levelweft {

/// Connects `places` by solving small patches of the sheet again, so that every window still occurs in the
/// example. Places that are separated by fixed walls stay apart. It tries other routes for up to `rounds`
/// rounds, and returns whether it succeeded.
bool joinPlaces(Sheet& solved, const Cells& places, const PatternContext& context, WfcSolver& solver,
                int rounds, Random& random);

} // namespace levelweft
