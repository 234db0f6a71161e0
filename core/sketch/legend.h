#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// How the prefab of a color that no rule names begins.
constexpr const char* unmappedPrefix = "Color_";

/// What each key of `sketch` stands for. A color takes the nearest "map" rule in `values` within the
/// tolerance, or else the nearest of the sketch's own hints and the palette's colors.
/// Unmapped colors past `mostUnmappedColors` get no object; `checkUnmappedColors` refuses such a legend.
Result<Legend> legendOf(const Sketch& sketch, const Values& values, const Palette& palette, const Grid& grid);

/// A line for each "map" or "place" rule in `values` that applies to nothing in the sketch.
QStringList idleRuleNotes(const Sketch& sketch, const Values& values);

/// The form in which a recipe keeps a legend, which no later palette edit can change.
QJsonObject legendJson(const Sketch& sketch, const Legend& legend);
Legend legendFromJson(const Sketch& sketch, const QJsonObject& json);

/// A count for each key, with those of stray colors moved to the keys that they are merged into.
std::vector<qint64> mergedCounts(const Legend& legend, std::vector<qint64> counts);
qint64 strayCount(const Legend& legend);

/// A line for each color that no rule names. `ownCounts` says how many pixels or shapes each key decided.
QStringList unmappedNotes(const std::vector<SketchKey>& keys, const Legend& legend,
                          const std::vector<qint64>& ownCounts, const QString& noun);

} // namespace levelweft
