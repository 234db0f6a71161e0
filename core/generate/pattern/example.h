#pragma once

#include "core/generate/pattern/contents.h"
#include "core/model/level.h"

namespace levelweft {

/// A level's plain objects in some of its cells, or in all, as a pattern keeps them in its data. Without
/// `withPuzzle`, the pattern will bring no spawn, exit or locks of its own accord.
Result<QJsonObject> exampleJson(const Level& level, const Palette& palette, std::optional<QRect> cells = {},
                                bool withPuzzle = true);
/// The plane and cell size of the level that it was taken from.
Grid gridOfExample(const QJsonValue& json);

/// An example, read into cells.
struct Example {
    /// `symmetry` is none, mirror or all.
    Example(const QJsonValue& json, const QString& symmetry);

    Contents contents;
    /// As it was given, and then mirrored and turned.
    std::vector<Sheet> sheets;
    /// The cell of its bottom left corner in its own level.
    Cell corner;
    /// Whether a cell without a floor is a hole.
    bool needsFloor = false;
    /// The prefabs of its spawn and its exit, where it has them.
    Name spawn;
    Name exit;
    /// How many kinds of door and of gate it has.
    int keys = 0;
    int switches = 0;
};

} // namespace levelweft
