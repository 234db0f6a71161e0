#pragma once

#include "core/rules/world/blocked_exits.h"

namespace levelweft {

/// The exits whose `entry=` names nothing in the level that follows.
WorldProblems missingEntries(const World& world);

/// What a finished search shows besides its verdict: levels that are never reached, entrances with no way
/// out, keys that a carried one makes needless, and steps after which a world that could be finished no
/// longer can.
WorldProblems trapsIn(const WorldSearch& search);

} // namespace levelweft
