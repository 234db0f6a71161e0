#pragma once

#include "core/rules/playfield/playfield.h"

#include <map>

namespace levelweft {

/// The rows and columns of a thinly filled top-down level that hold an object or lie beside one. Whatever
/// lies between them is empty, so a search can cross it in one move, and its cost follows the objects instead
/// of the area.
class SparseLines {
public:
    /// Finds no lines for a level that is better searched cell by cell.
    explicit SparseLines(const Playfield& field);

    bool isEmpty() const { return lines_[0].empty(); }
    /// How many cells it is from `from`, which must be on a line, to the next line in that heading; 1 if
    /// there is none.
    int distanceToNext(Cell from, int heading) const;

private:
    /// The columns, then the rows, as runs of them by their last and first, ascending.
    std::array<std::map<int, int>, 2> lines_;
};

/// Whether the level's bounds hold many more cells than it has objects.
bool isSparse(const Playfield& field);

} // namespace levelweft
