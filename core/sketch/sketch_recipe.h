#pragma once

#include "core/generate/regenerate.h"
#include "core/sketch/sketch.h"

namespace levelweft {

constexpr const char* sketchKind = "sketch";

/// The settings of an import: the recipe's parameters without its file.
const Parameters& sketchParameters();

/// `values`, which must be complete, with each automatic setting replaced by the value that suits `sketch`. A
/// link stores these, so that the level does not shift under hand edits when a later version of the sketch
/// would suggest other values.
Values settledValues(const Sketch& sketch, Values values);

/// A new link from `level` to the sketch at `path`, with settled values.
Result<RecipeRequest> sketchRequest(const QString& path, const Values& values, const Level& level);
/// A new level, or else `into`, with a link to the sketch at `path`.
Result<Regenerated> importSketch(const QString& path, const Values& values, const Palette& palette,
                                 const Progress& progress = {}, const Level& into = {});

/// The edition of the link that has this recipe data. A new link, which has none, gets the latest.
SketchEdition editionOf(const QJsonObject& data);

/// The path of the sketch that a recipe follows; empty for a recipe of another kind.
QString linkedSketchPath(const RecipeState& state);
/// Whether the linked sketch on disk differs from the one that the recipe last ran on.
Result<bool> linkedSketchChanged(const RecipeState& state, const Assets& assets);

} // namespace levelweft
