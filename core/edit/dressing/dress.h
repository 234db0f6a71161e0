#pragma once

#include "core/base/result.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/space/spatial_index.h"

namespace levelweft {

/// `level` with the project's dressing added or run again. Art that is right keeps its line. When a layer
/// first becomes the dressing's, what the designer had put on it is kept, as overrides. So is a line added
/// there whose prefab no rule places. Safe on any thread.
Result<Level> dressed(Level level, const Palette& palette);

/// Whether the project's rules are still those that made the level's art.
bool wasDressedByRulesOf(const Level& level, const Palette& palette);

/// Runs a level's dressing again if it has one. In a project with no rules at all, its art is left as it is.
Result<Level> redressed(const Level& level, const Palette& palette);

/// Like `redressed`, but in place and only round what has changed since the level was last dressed. `index()`
/// must return the spatial index of `indexed`, which is any earlier state of the level.
Result<> keepDressed(Level& level, const Palette& palette, const Level& indexed,
                     const std::function<const SpatialIndex&()>& index);
/// Records a level that was just opened as already dressed, so that `keepDressed` looks only at later
/// changes.
void assumeDressed(const Level& level, const Palette& palette);

/// Removes the dressing and its art. Overrides stay, as ordinary objects.
void undress(Level& level);

} // namespace levelweft
