#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// The start of the name of the prefab that is made up for a color that no rule names.
constexpr const char* unmappedPrefix = "Color_";

/// What each key of `sketch` stands for. A color takes the nearest "map" rule in `values` within the
/// tolerance, or else the nearest of the sketch's own hints and the palette's colors.
/// Unmapped colors past `mostUnmappedColors` get no object; `checkUnmappedColors` refuses such a legend.
Result<Legend> legendOf(const Sketch& sketch, const Values& values, const Palette& palette, const Grid& grid);

/// A note for each "map" or "place" rule in `values` that matches nothing in the sketch.
QStringList unusedRuleNotes(const Sketch& sketch, const Values& values);

/// The legend as a recipe stores it, so that later palette edits do not change the level.
QJsonObject legendJson(const Sketch& sketch, const Legend& legend);
Legend legendFromJson(const Sketch& sketch, const QJsonObject& json);

/// A count for each key, with those of stray colors moved to the keys that they are merged into.
std::vector<qint64> mergedCounts(const Legend& legend, std::vector<qint64> counts);
qint64 strayCount(const Legend& legend);

/// A note for each color that no rule names. `ownCounts` gives the number of pixels or shapes for each key,
/// and `noun` is "pixel" or "shape".
QStringList unmappedNotes(const std::vector<SketchKey>& keys, const Legend& legend,
                          const std::vector<qint64>& ownCounts, const QString& noun);

} // namespace levelweft
