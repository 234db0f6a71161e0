#pragma once

#include "core/rules/walking/walking_field.h"

#include <map>

namespace levelweft {

/// The rows and columns of a level with few objects for its area in which an object begins or ends. Whatever
/// lies between them is all alike, so a search can cross it in one move, and its cost follows the objects
/// instead of the area.
class SparseLines {
public:
    /// Finds no lines for a level that is better searched cell by cell.
    explicit SparseLines(WalkingField& field);

    bool isEmpty() const { return lines_[0].empty(); }
    /// How many cells it is from `from`, which must be on a line, to the next line in that heading; 1 if
    /// there is none.
    int distanceToNext(Cell from, int heading) const;

private:
    /// The columns, then the rows, as runs of them by their last and first, ascending.
    std::array<std::map<int, int>, 2> lines_;
};

} // namespace levelweft
