#pragma once

#include "core/generate/pattern/setting.h"

namespace levelweft {

/// Weaves small patches of the sheet again until ways lead between the places, so that every window is still
/// the example's. Places that known walls keep apart are left so. It tries other ways for up to `rounds`
/// rounds, and returns whether it succeeded.
bool joinPlaces(Sheet& woven, const Cells& places, const Setting& setting, Weaver& weaver, int rounds,
                Random& random);

} // namespace levelweft
