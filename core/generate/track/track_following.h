#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Keeps apart what is generated and what is the designer's, after an edit in the middle of a track.
/// The generated pieces that moved to make room stay the recipe's, whose plan moves with them. The pieces of
/// a hand-laid start stay bystanders, wherever they now are.
void followMovedTrack(std::size_t index, const Level& before, Level& after, const Palette& palette);

} // namespace levelweft
