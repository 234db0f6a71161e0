#include "tests/support/maze_oracle.h"

#include <cmath>
#include <set>

namespace levelweft {

MazeOracle::MazeOracle(const Level& level) {
    Cells solids;
    level.objects.forEach([&](ObjectId, const Object& object) {
        const std::string_view name = object.prefab.view();
        const Cell halves{static_cast<int>(std::lround(object.position.x * 2)),
                          static_cast<int>(std::lround(object.position.z * 2))};
        const Cell cell{halves.u / 2, halves.v / 2};
        if (name == "WallThin") {
            thinWalls_.push_back(halves);
        } else if (name == "Wall" || name.starts_with("Building")) {
            solids.push_back(cell);
        } else if (QString& holds = floors_[cell]; name != "Floor") {
            holds = object.prefab.text();
        }
    });
    for (const Cell cell : solids) {
        floors_.erase(cell);
    }
    sortCells(thinWalls_);
}

Cells MazeOracle::neighbors(Cell cell) const {
    Cells found;
    for (const Cell step : headings) {
        if (isOpen(cell + step) && !holds(thinWalls_, cell + cell + step)) {
            found.push_back(cell + step);
        }
    }
    return found;
}

Cells MazeOracle::placesOf(const QString& prefix) const {
    Cells found;
    for (const auto& [cell, name] : floors_) {
        if (name.startsWith(prefix)) {
            found.push_back(cell);
        }
    }
    return found;
}

QStringList MazeOracle::keyNames() const {
    QStringList names;
    for (const auto& [cell, name] : floors_) {
        if (name.startsWith("Key") || name.startsWith("Switch")) {
            names += name;
        }
    }
    return names;
}

bool MazeOracle::isFinishable(const QString& without) const {
    QStringList opened;
    Cells pending = placesOf("Player");
    Cells waiting;
    std::set<Cell> seen(pending.begin(), pending.end());
    while (!pending.empty()) {
        const Cell cell = pending.back();
        pending.pop_back();
        QString name = floors_.at(cell);
        if (name == "Exit") {
            return true;
        }
        if ((name.startsWith("Door") || name.startsWith("Gate")) && !opened.contains(name)) {
            waiting.push_back(cell);
            continue;
        }
        if ((name.startsWith("Key") || name.startsWith("Switch")) && name != without) {
            opened += name.replace("Key", "Door").replace("Switch", "Gate");
            pending.insert(pending.end(), waiting.begin(), waiting.end());
            waiting.clear();
        }
        std::ranges::copy_if(neighbors(cell), std::back_inserter(pending),
                             [&](Cell next) { return seen.insert(next).second; });
    }
    return false;
}

std::map<Cell, int> MazeOracle::distances() const {
    Cells queue = placesOf("Player");
    std::map<Cell, int> steps = {{queue.at(0), 0}};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Cell cell = queue[next];
        std::ranges::copy_if(neighbors(cell), std::back_inserter(queue),
                             [&](Cell other) { return steps.emplace(other, steps[cell] + 1).second; });
    }
    return steps;
}

bool MazeOracle::isPerfect() const {
    std::size_t passageEnds = 0;
    for (const auto& [cell, name] : floors_) {
        passageEnds += neighbors(cell).size();
    }
    return distances().size() == floors_.size() && passageEnds == 2 * (floors_.size() - 1);
}

} // namespace levelweft
