#include "core/rules/jumping/jump_preview.h"

#include "core/rules/jumping/jumping_field.h"

namespace levelweft {
namespace {

Trail longestJump(JumpingField& field, const Body& start, int direction, bool jumpsTwice) {
    Jumping& physics = field.physics();
    Body body = start;
    Inventory emptyInventory(field.roles());
    Events events;
    Trail trail{.points = {field.positionOf(body)}};
    const auto step = [&](bool jumps) {
        physics.contacts() = {};
        physics.step(body, {static_cast<std::int8_t>(direction * fullSpeed), 0, jumps}, emptyInventory,
                     events);
        if (!events.teleported) {
            trail.points.push_back(field.positionOf(body));
        }
    };
    // If the player is next to an edge, walk up to it before jumping.
    const auto isSupported = [&](int shift) {
        return physics.isSupported(body, body.x + direction * shift, emptyInventory, events);
    };
    for (int tick = 0; tick < 2 * ticksPerCell && !isSupported(unitsPerCell) && isSupported(fullSpeed);
         ++tick) {
        step(false);
    }
    step(body.isGrounded());
    for (int ticks = physics.jumpTicks() * 3 + 2 * physics.boostTicks(body);
         ticks > 0 && body.isInAir() && !events.died && !events.teleported; --ticks) {
        // Straight up is highest with the second jump at the top, and sideways is longest with it late.
        step(jumpsTwice && !physics.isRising(body) &&
             (direction == 0 || body.y <= start.y + unitsPerCell / 2));
        ticks = physics.contacts().hasLaunched ? 0 : ticks;
    }
    return trail;
}

} // namespace

JumpPreview previewJumps(const Level& level, const SpatialIndex& index, const Palette& palette, Cell cell) {
    JumpingField field({level, index, palette, RoleIndex(level, palette)});
    const Result<Body> start = field.physics().placed(cell);
    if (!start) {
        return {};
    }
    const QPointF feet = (start->point() - QPointF(0, 0.5)) * level.grid.cellSize;
    const QPointF size =
        QPointF(field.physics().halfWidth(), field.physics().height()) * level.grid.cellSize / unitsPerCell;
    JumpPreview preview{Area::spanning(feet - QPointF(size.x(), 0), feet + size)};
    for (const int direction : {-1, 0, 1}) {
        preview.jumps.push_back(longestJump(field, *start, direction, false));
        if (level.rules.doubleJump) {
            preview.jumps.push_back(longestJump(field, *start, direction, true));
        }
    }
    return preview;
}

} // namespace levelweft
