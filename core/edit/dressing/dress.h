#pragma once

#include "core/base/result.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/spatial_index.h"

namespace levelweft {

/// `level` with the project's dressing added or run again. Art that is right keeps its line. When a layer
/// first becomes the dressing's, what the designer had put on it is kept, as overrides. Safe on any thread.
Result<Level> dressed(Level level, const Palette& palette);

/// Runs a level's dressing again if it has one. In a project with no rules at all, its art is left as it is.
Result<Level> redressed(const Level& level, const Palette& palette);

/// The same in place, at a cost that follows what has changed since the level was last dressed. `index()` is
/// that of `indexed`, which is some earlier state of the level.
Result<> keepDressed(Level& level, const Palette& palette, const Level& indexed,
                     const std::function<const SpatialIndex&()>& index);
/// Takes the art of a level that was just opened to be in step, so that `keepDressed` starts from there.
void assumeDressed(const Level& level, const Palette& palette);

/// Removes the dressing and its art. Overrides stay, as ordinary objects.
void undress(Level& level);

} // namespace levelweft
