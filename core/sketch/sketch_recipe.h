#pragma once

#include "core/generate/regenerate.h"
#include "core/sketch/sketch.h"

namespace levelweft {

constexpr const char* sketchKind = "sketch";

/// The settings of an import: the recipe's parameters without its file.
const Parameters& sketchParameters();

/// Complete `values` with each automatic setting fixed at what suits `sketch`. A link keeps these, so that
/// the level does not shift under the hand edits when a later version of the sketch would suggest others.
Values settledValues(const Sketch& sketch, Values values);

/// A new level that is linked to the sketch at `path`.
Result<Regenerated> importSketch(const QString& path, const Values& values, const Palette& palette,
                                 const Progress& progress = {});

/// The edition of the link that has this recipe data. A new link, which has none, gets the latest.
SketchEdition editionOf(const QJsonObject& data);

/// The path of the sketch that `level` follows; empty when there is none.
QString linkedSketchPath(const Level& level);
/// Whether the linked sketch differs from the one that the level was last made from.
Result<bool> linkedSketchChanged(const Level& level);

} // namespace levelweft
