#pragma once

#include "core/base/progress.h"
#include "core/model/level.h"

#include <functional>

namespace levelweft {

struct RecipeOutput {
    Objects objects;
    /// What the designer should know about this run.
    QStringList notes;
};

/// A kind of generator: parameters in, objects out. Register one with `Registration<Recipe>`.
struct Recipe {
    int order = 0;
    /// Its name in files and on the command line.
    QString kind;
    QString label;
    /// Raise it whenever the same state would give other objects.
    int version = 1;
    Parameters parameters;

    /// The plane and cell size that a level made from these values has.
    std::function<Grid(const Values&)> grid;
    /// Must depend on `state` alone, and give the same objects in the same order on every machine. It may
    /// ignore the pins: objects in pinned cells are dropped afterwards.
    std::function<Result<RecipeOutput>(const RecipeState& state, const Progress&)> generate;

    /// Optional. Runs before each new generation, and copies what it needs from outside files into
    /// `state.data`, so that the last output can be reproduced after those files change.
    std::function<Result<>(RecipeState& state, const Palette&)> prepare;
    /// Optional. Adjusts `after.pins` to the new state, as when the ground moves under the designer's own
    /// objects. Those keep their number and order, and each stays in a pinned cell.
    std::function<void(const RecipeState& before, RecipeState& after)> carry;
    /// Optional. True for objects that stand for the whole output rather than a cell. No pin holds them back.
    std::function<bool(const Object&)> isPlaceless;
};

/// Null when there is no such kind.
const Recipe* findRecipe(const QString& kind);

} // namespace levelweft
