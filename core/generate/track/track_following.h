#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Keeps apart what is generated and what is the designer's, after an edit of a hand-laid track that the
/// recipe at `index` continues. If all the generated pieces moved as one, as they do when a piece is inserted
/// before them, the plan moves with them. The hand-laid pieces stay bystanders, wherever they now are.
void followMovedTrack(std::size_t index, const Level& before, Level& after, const Palette& palette);

} // namespace levelweft
