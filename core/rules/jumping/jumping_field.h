#pragma once

#include "core/rules/jumping/jumping.h"

namespace levelweft {

/// The playfield of a platformer, which is seen from the side.
class JumpingField : public Playfield {
public:
    explicit JumpingField(FieldSource source)
        : Playfield(std::move(source), Movement::Platformer), physics_(*this) {}

    std::unique_ptr<MoveGraph> makeGraph() override;
    Result<std::unique_ptr<Player>> playerAt(Vec3 position) override;
    void explainNoRoute(const Inspection& inspection, Problem& problem) override;
    const ObjectIds& enemiesNear(Cell cell) override { return physics_.cells().enemiesNear(cell); }
    Footing footingAt(Vec3 position) override { return {grid().cellOf(position)}; }
    std::optional<Footing> enemyStep(Footing from, int heading) override;
    std::vector<std::pair<ObjectId, Vec3>> movingObjects(int tick) override;

    Jumping& physics() { return physics_; }
    Vec3 positionOf(const Body& body) const { return grid().positionAt(body.point() * grid().cellSize); }
    /// Whether there is something in the cell below, other than a mover, to stand on.
    bool hasGroundUnder(Cell cell);

private:
    Jumping physics_;
};

} // namespace levelweft
