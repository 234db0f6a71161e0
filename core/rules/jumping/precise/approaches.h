#pragma once

#include "core/rules/jumping/precise/territory.h"

#include <queue>

namespace levelweft {

/// Tells cheaply from where a player might get to a goal, or to an unreached place that might lead to one.
/// It spreads backward from the goals through the cells that are not solid, and stops at reached ground.
/// It overestimates every jump, so what it rules out needs no closer look.
class Approaches {
public:
    /// The work is paid from the graph's budget.
    Approaches(BodyGraph& graph, const ObjectIds& goals, const Territory& reached);

    bool mayLeadOn(const Body& body);
    /// How many cells were visited.
    std::int64_t work() const { return work_; }

private:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max() / 2;

    /// Two heights, in units. A falling body soon loses `fallPerCell` for each cell that it goes sideways, so
    /// distance can be expressed as height too.
    struct Heights {
        /// The highest point of a way.
        std::int64_t peak = 0;
        /// The height of its end, plus what the distance to there is worth.
        std::int64_t range = 0;

        Heights operator+(const Heights& other) const { return {peak + other.peak, range + other.range}; }
        bool covers(const Heights& need) const { return peak >= need.peak && range >= need.range; }
    };
    struct Need {
        Heights heights{never, never};
        bool isQueued = false;
    };
    struct Chunk {
        Cell corner;
        mutable std::array<Need, Playfield::chunkCells> needs;
    };
    struct Queued {
        std::int64_t range = 0;
        Cell cell;

        bool operator<(const Queued& other) const { return range > other.range; }
    };

    void measureJumps();
    void measureArea(const ObjectIds& goals);
    /// Cuts off the top of the area where a wide band of empty sky parts it from all that is reached.
    void dropUnreachableSky(int highestRow);
    bool isBlocked(Cell cell);
    /// What a body can still gain by a spring's throw of `boost` units.
    Heights gainOfThrow(int boost) const;
    /// The most that can be attained from anywhere in `cell`, by a player who stands there.
    Heights takeOffFrom(Cell cell);
    Need& needAt(Cell cell);
    /// Lowers what a cell needs. Returns whether that changed anything.
    bool lower(Cell cell, Heights heights);
    void enqueue(Cell cell, Heights heights);
    void aimAtObject(ObjectId id);
    void aimAtGround(Cell cell);
    void spread();
    void spreadUpAndDown(Cell start);
    void visit(Cell cell, Heights heights);
    bool mayBeStoodIn(Cell cell);

    BodyGraph& graph_;
    Jumping& physics_;
    CellMap& cells_;
    const std::unordered_set<Cell>& reached_;
    Inventory inventory_;
    CellRange area_;
    /// By `Body::air`: what the rest of the arc can gain.
    std::vector<Heights> gains_;
    Heights secondJump_;
    /// What a body gains by standing, which includes walking to the edge.
    Heights standing_;
    /// The most that any one flight can gain.
    Heights most_;
    ChunkTable<Chunk> chunks_;
    std::priority_queue<Queued> queue_;
    /// Reached cells with slopes, thin walls and the like, which may also hold places that are not reached.
    Cells partlyReached_;
    std::int64_t work_ = 0;
};

} // namespace levelweft
