#pragma once

#include "ui/play/game.h"

namespace levelweft {

/// Removes from `ids` what a player on XZ should not see from above: the storeys over their head while they
/// walk under a floor, and whatever lies under a floor that is shown. `scene` is the game's level with its
/// moving objects appended.
void hideOtherStoreys(const Game& game, const Level& scene, ObjectIds& ids);

} // namespace levelweft
