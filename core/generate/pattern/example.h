#pragma once

#include "core/generate/pattern/cell_contents.h"
#include "core/model/level.h"

namespace levelweft {

/// Packs the level's objects in `cells`, or all of them, as an example for a pattern's data. Art, markup and
/// terrain are left out. Without `withPuzzle`, the example's spawn, exit and locks are not carried over into
/// the pattern.
Result<QJsonObject> exampleJson(const Level& level, const Palette& palette, std::optional<QRect> cells = {},
                                bool withPuzzle = true);
/// The plane and cell size of the level that the example was taken from.
Grid gridOfExample(const QJsonValue& json);

/// An example, read into cells.
struct Example {
    /// `symmetry` is none, mirror or all.
    Example(const QJsonValue& json, const QString& symmetry);

    Contents contents;
    /// The example as it was given, followed by its mirrored and turned variants.
    std::vector<Sheet> sheets;
    /// The example's bottom left cell in the level that it was taken from.
    Cell corner;
    /// Whether a cell without a floor is a hole.
    bool needsFloor = false;
    /// The prefabs of the example's spawn and exit. Empty if it has none.
    Name spawn;
    Name exit;
    /// How many kinds of door and of gate the example has.
    int keys = 0;
    int switches = 0;
};

} // namespace levelweft
