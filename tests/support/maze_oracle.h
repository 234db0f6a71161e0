#pragma once

#include "core/model/level.h"

#include <map>

namespace levelweft {

/// A second solver for top-down levels on whole and half cells. It goes by prefab names and shares no code
/// with the checker or the generator, so that it can judge both.
class MazeOracle {
public:
    explicit MazeOracle(const Level& level);

    /// Whether the exit can be reached if the key or switch called `without` were not there.
    bool isFinishable(const QString& without = {}) const;
    /// Whether the open cells are all joined, with no loop.
    bool isPerfect() const;
    /// Steps from the spawn to each cell, with every door open.
    std::map<Cell, int> distances() const;

    bool isOpen(Cell cell) const { return floors_.contains(cell); }
    Cells neighbors(Cell cell) const;
    /// The cells of the objects whose names start with `prefix`.
    Cells placesOf(const QString& prefix) const;
    QStringList keyNames() const;

private:
    std::map<Cell, QString> floors_;
    /// In half cells.
    Cells thinWalls_;
};

} // namespace levelweft
