#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// From `from` to `to`, both included, each cell touching the last by a side or a corner.
Cells lineCells(Cell from, Cell to);

enum class Shape { Rectangle, Ellipse };
/// The cells of the shape that fits between two corners. It fails if they would exceed the object limit.
Result<Cells> shapeCells(Shape shape, Cell corner, Cell opposite, bool filled);

struct FillRegion {
    Cells cells;
    /// Whether nothing enclosed the region, so that it stopped at the bounds.
    bool isOpen = false;
};

/// A flood fill: the cells connected to `start` that have the same prefabs as it on `layer` at `height`.
/// Solids on higher layers also stop the fill. An empty `layer` compares all layers. The fill never leaves
/// `bounds`.
Result<FillRegion> fillRegion(const Document& document, Cell start, const QString& layer, double height,
                              const Area& bounds);

/// The lowest and highest corner of the cells that hold selected objects; null when nothing is selected.
std::optional<std::pair<Cell, Cell>> selectionCorners(const Document& document);

/// The objects of the same prefab and layer that are joined to `start` side by side.
ObjectIds connectedObjects(const Document& document, ObjectId start);

} // namespace levelweft
