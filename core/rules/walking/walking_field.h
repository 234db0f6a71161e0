#pragma once

#include "core/rules/walking/storey_map.h"

namespace levelweft {

/// What the jump key does during a stride.
struct StrideChoice {
    /// Whether to jump if there is a gap ahead.
    bool leaps = false;
    /// Whether to take `Ways::other` where a step can lead to two places.
    bool takesOtherWay = false;
};

struct Stride {
    Node to = 0;
    /// How many cells it went: 0 when it was blocked, and more than 1 over a gap.
    int length = 0;
};

/// The playfield of a level that is seen from above: top-down, or a track, which differs only in needing
/// floors.
class WalkingField : public Playfield {
public:
    WalkingField(FieldSource source, Movement movement);

    std::unique_ptr<MoveGraph> makeGraph() override;
    Result<std::unique_ptr<Player>> playerAt(Vec3 position) override;
    void explainNoRoute(const Inspection& inspection, Problem& problem) override;
    std::optional<Error> whyUnprovable() const override;
    const ObjectIds& enemiesNear(Cell cell) override { return map_->enemiesNear(cell); }
    Footing footingAt(Vec3 position) override;
    std::optional<Footing> enemyStep(Footing from, int heading) override;

    StoreyMap& map() { return *map_; }
    bool hasHoles() const { return !map_->baseGround().flatGround; }
    bool hasGaps() const { return !gaps_.empty() || level().rules.trackGap > 0; }
    Vec3 positionOf(Node node) const { return grid().positionOf(map_->cellOf(node), (*map_)[node].height); }
    /// The place of a player put down at `position`, or why there is none.
    Result<Node> standingAt(Vec3 position);
    /// Takes one step out of a place, and applies whatever happens on arrival. The checker and the playtest
    /// both walk with this.
    Stride stride(Node from, int heading, StrideChoice choice, Inventory& inventory, Events& events);

private:
    Stride leap(Node from, int heading);
    bool isGapIntended(Node from, int heading, Stride jump);
    void arrive(Node from, Stride& step, Inventory& inventory, Events& events);

    std::optional<StoreyMap> map_;
    /// The gaps that the Gap button made, by their empty cells.
    std::unordered_multimap<Cell, RoadEnd> gaps_;
};

} // namespace levelweft
