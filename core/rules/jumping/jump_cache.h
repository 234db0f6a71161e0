#pragma once

#include "core/rules/jumping/body_graph.h"

namespace levelweft {

/// The moves that have been found from each node of a platformer. Finding them is nearly all of a check's
/// work, so the cache is kept with the level, and after an edit only the moves near the edit are found again.
struct JumpCache {
    /// A node's moves for one kind of inventory. They apply to any inventory that has the same values for the
    /// flags in `Moves::consulted`.
    struct Variant {
        Moves moves;
        std::vector<bool> values;
        int smallKeys = 0;

        Variant(Moves found, const Inventory& inventory);
        bool appliesTo(const Inventory& inventory) const;
    };
    struct Entry {
        std::vector<Variant> variants;
        /// The cells that the moves depend on. Empty if they also depend on a key, a lock or a portal.
        std::optional<CellRange> surroundings;
    };

    BodyTable bodies;
    /// By node.
    std::vector<Entry> entries;
};

/// Takes the cache out of the level's assets, without the entries that edits since the last check have
/// invalidated.
JumpCache takeJumpCache(Playfield& field);
/// Stores the cache in the level's assets for the next check, unless it is too large.
void keepJumpCache(const Playfield& field, JumpCache cache);

} // namespace levelweft
