#pragma once

#include "core/edit/document.h"
#include "core/model/dressing/level_dressing.h"

namespace levelweft {

/// Records how a hand edit that began at `start` has changed the art, so that the rules do not undo it. On
/// the current layer, changed art becomes overrides, and erased art stays erased. With no current layer, a
/// tile that is painted over art from the same tileset becomes an override. `document` must not show `level`
/// yet.
void recordOverrides(Level& level, const Level& start, const Document& document);

/// Hands the art in `area` back to the rules: removes the overrides there and forgets what was erased.
/// Returns how many of both there were.
std::size_t releaseOverrides(Level& level, const Area& area);
inline std::size_t releaseAllOverrides(Level& level) {
    return releaseOverrides(level, Area::around({}, std::numeric_limits<double>::infinity()));
}

/// Where art is overridden or erased, in and near `area`.
std::vector<Vec3> overriddenSpots(const Document& document, const Area& area);

} // namespace levelweft
