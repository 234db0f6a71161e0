#pragma once

#include "core/base/progress.h"
#include "core/rules/movement/move_graph.h"

namespace levelweft {

/// What `MoveGraph::addPreciseMoves` should look for.
struct PreciseQuery {
    enum class Scope {
        /// Moves that lead out of all that the player might reach, with every key that lies there.
        Frontier,
        /// Moves that lead out of each room, which is a set of places that lead to one another. They matter
        /// when a key has no way back, or when there are too few keys for the doors.
        EachRoom,
    };

    Node start = 0;
    Inventory inventory;
    /// The exits and keys that the player wants to get to.
    ObjectIds goals;
    /// Whether there is nothing more to look for once an exit is in reach.
    bool isOneExitEnough = false;
    Scope scope = Scope::Frontier;
    Progress progress;
};

struct PreciseFindings {
    /// Whether the graph has new moves. If so, zones that were made of it earlier are out of date.
    bool hasAddedMoves = false;
    /// False when the search was cut short, so that there may be more moves.
    bool isComplete = true;
    /// The goals that might be reached, if every fall could be undone and one small key opened every door.
    ObjectIds goalsInReach;
    /// Whether the player can stand on a closed door or gate, and so may have to leave its key lying.
    bool standsOnLock = false;
};

} // namespace levelweft
