#include "core/rules/jumping/jumping_field.h"

#include "core/rules/validators/wide_gaps.h"

namespace levelweft {
namespace {

class Jumper : public Player {
public:
    Jumper(JumpingField& field, const Body& start) : field_(field), start_(start), body_(start) {}

    void step(Input input, Inventory& inventory, Events& events) override {
        field_.physics().step(body_, input, inventory, events);
    }
    void restart() override {
        // The movers are not reset by a death.
        start_.clock = body_.clock;
        body_ = start_;
    }
    QPointF point() const override { return body_.point(); }
    QSizeF scale() const override {
        const MovementRules usual;
        return {2.0 * field_.physics().halfWidth() / unitsPerCell / usual.playerWidth,
                1.0 * field_.physics().height() / unitsPerCell / usual.playerHeight};
    }

private:
    JumpingField& field_;
    Body start_;
    Body body_;
};

} // namespace

Result<std::unique_ptr<Player>> JumpingField::playerAt(Vec3 position) {
    return physics_.placed(grid().cellOf(position)).map([&](const Body& body) -> std::unique_ptr<Player> {
        return std::make_unique<Jumper>(*this, body);
    });
}

void JumpingField::explainNoRoute(const Inspection& inspection, Problem& problem) {
    const MovementRules& rules = level().rules;
    std::vector<int> rises = {0, 1, -1, 2, -2, 3, -3};
    std::erase_if(rises, [&](int rise) { return rise > rules.jumpHeight; });
    blameGap(inspection,
             {.headings = {1, 3},
              .rises = rises,
              // A second jump always adds at least the first jump's distance less one cell.
              .clearedOnTheLevel = rules.doubleJump ? 2 * rules.jumpDistance - 1 : rules.jumpDistance,
              .isWall = [&](Cell cell) { return (physics_.cells().flags(cell) & CellMap::Solid) != 0; },
              .ledge = Role::Solid,
              .toLedge = {0, -1}},
             problem);
}

bool JumpingField::hasGroundUnder(Cell cell) {
    return (physics_.cells().flags(cell - Cell{0, 1}) &
            (CellMap::Solid | CellMap::Partial | CellMap::Ledge)) != 0;
}

std::optional<Footing> JumpingField::enemyStep(Footing from, int heading) {
    const Cell to = from.cell + headings[heading];
    const bool isFree =
        !(physics_.cells().flags(to) & (CellMap::Solid | CellMap::Partial | CellMap::Lock | CellMap::Hazard));
    return heading % 2 == 1 && isFree && bounds().contains(to) &&
                   (hasGroundUnder(to) || !hasGroundUnder(from.cell))
               ? std::optional(Footing{to})
               : std::nullopt;
}

std::vector<std::pair<ObjectId, Vec3>> JumpingField::movingObjects(int tick) {
    Movers& movers = physics_.movers();
    std::vector<std::pair<ObjectId, Vec3>> moving;
    moving.reserve(movers.count());
    for (int mover = 0; mover < movers.count(); ++mover) {
        const Vec3 placed = level().objects[movers.idOf(mover)].position;
        moving.emplace_back(
            movers.idOf(mover),
            grid().positionAt(grid().pointOf(placed) + movers.shiftAt(mover, tick) * grid().cellSize,
                              grid().heightOf(placed)));
    }
    return moving;
}

} // namespace levelweft
