#pragma once

#include "core/rules/jumping/body_graph.h"

namespace levelweft {

/// The moves that have been found from each node of a platformer. Finding them is nearly all of a check's
/// work, so a level keeps its chart, and after an edit only those near the edit are found again.
struct JumpChart {
    /// A node's moves for the inventories that agree on the flags that those consulted.
    struct Variant {
        Moves moves;
        std::vector<bool> values;
        int smallKeys = 0;

        Variant(Moves found, const Inventory& inventory);
        bool appliesTo(const Inventory& inventory) const;
    };
    struct Entry {
        std::vector<Variant> variants;
        /// The cells that its moves depend on; none if they depend on more than their surroundings.
        std::optional<CellRange> surroundings;
    };

    BodyTable bodies;
    /// By node.
    std::vector<Entry> entries;
};

/// What still holds of the chart that the level was last checked with. The level no longer has it.
JumpChart takeJumpChart(Playfield& field);
void keepJumpChart(const Playfield& field, JumpChart chart);

} // namespace levelweft
