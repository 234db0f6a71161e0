#pragma once

#include "core/rules/movement/input.h"
#include "core/rules/playfield/playfield.h"

namespace levelweft {

/// A platformer's player: a box a little smaller than a cell. Cell n spans the units from 64n up to 64(n +
/// 1).
struct Body {
    static constexpr int halfWidth = 24;
    static constexpr int height = 56;
    static constexpr int grounded = -1;

    /// The middle of its feet.
    std::int64_t x = 0;
    std::int64_t y = 0;
    /// Ticks into the arc of a jump; a fall starts at the top of one.
    int air = grounded;

    static std::int64_t middleOf(std::int64_t column) { return column * unitsPerCell + unitsPerCell / 2; }
    bool isGrounded() const { return air == grounded; }
    Cell cell() const { return {static_cast<int>(x >> 6), static_cast<int>((y + height / 2) >> 6)}; }
    /// The point of the working plane at which a one-cell picture of it is centered.
    QPointF point(const Grid& grid) const {
        return (QPointF(static_cast<double>(x), static_cast<double>(y)) / unitsPerCell - QPointF(0.5, 0)) *
               grid.cellSize;
    }

    bool operator==(const Body&) const = default;
};

/// The rule of platformer movement. A jump rises just over the level's jump height, and from the very edge of
/// a ledge it clears a gap of the jump distance but not one cell more.
class Jumping {
public:
    explicit Jumping(Playfield& field);

    /// A body put down in a cell, or why it cannot be there.
    Result<Body> placed(Cell cell);
    /// One tick. Returns whether the body ran into a wall or a ceiling.
    bool step(Body& body, Input input, Inventory& inventory, Events& events);
    /// Whether a body there would overlap something solid. With `pushing`, small keys are spent to get
    /// through.
    bool collides(std::int64_t x, std::int64_t y, Inventory& inventory, Events& events, bool pushing = false);

    /// How long a jump that lands at its own level lasts.
    int jumpTicks() const { return jumpTicks_; }

private:
    bool moveAcross(Body& body, int shift, Inventory& inventory, Events& events);
    bool moveUpOrDown(Body& body, int pushedAgainst, Inventory& inventory, Events& events);
    void meetOccupants(Body& body, Cell before, Inventory& inventory, Events& events);

    Playfield& field_;
    int jumpTicks_;
    /// How far each tick of the arc rises. The last is repeated for as long as the fall lasts.
    std::vector<int> rises_;
};

} // namespace levelweft
