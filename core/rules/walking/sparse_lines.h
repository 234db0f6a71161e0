#pragma once

#include "core/rules/walking/walking_field.h"

#include <map>

namespace levelweft {

/// For a large, nearly empty level: the rows and columns ("lines") in which an object begins or ends. The
/// ground between two lines is uniform, so a search can cross it in one move, and its cost follows the number
/// of objects and not the area.
class SparseLines {
public:
    /// Finds no lines for a level that is better searched cell by cell.
    explicit SparseLines(WalkingField& field);

    bool isEmpty() const { return lines_[0].empty(); }
    /// How many cells it is from `from`, which must be on a line, to the next line in that heading; 1 if
    /// there is none.
    int distanceToNext(Cell from, int heading) const;

private:
    /// The columns, then the rows. Each map goes from the last line of a run to its first.
    std::array<std::map<int, int>, 2> lines_;
};

} // namespace levelweft
