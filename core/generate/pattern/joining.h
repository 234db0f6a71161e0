#pragma once

#include "core/generate/pattern/setting.h"

namespace levelweft {

/// Connects `places` by solving small patches of the sheet again, so that every window still occurs in the
/// example. Places that are separated by fixed walls stay apart. It tries other routes for up to `rounds`
/// rounds, and returns whether it succeeded.
bool joinPlaces(Sheet& woven, const Cells& places, const Setting& setting, Weaver& weaver, int rounds,
                Random& random);

} // namespace levelweft
