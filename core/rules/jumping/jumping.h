#pragma once

#include "core/rules/jumping/cell_map.h"

namespace levelweft {

/// The physical state of a platformer's player, which is a box. Cell n spans the units from 64n up to 64(n +
/// 1).
struct Body {
    static constexpr int grounded = -1;
    static constexpr int climbing = -2;

    /// The middle of the box's bottom edge, in units.
    std::int64_t x = 0;
    std::int64_t y = 0;
    /// The number of ticks into the arc of a jump, or `grounded` or `climbing`. A fall starts at the top of
    /// the arc.
    int air = grounded;
    /// The units that a spring has yet to lift the body before the arc continues.
    int boost = 0;
    /// The tick within the movers' cycle.
    int clock = 0;
    bool usedSecondJump = false;
    /// Whether the jump key was down in the last tick. A second jump needs a fresh press.
    bool holdsJump = false;
    /// The body started on an exit and still overlaps it, so that exit does not act yet.
    bool isInDoorway = false;

    bool isGrounded() const { return air == grounded; }
    bool isClimbing() const { return air == climbing; }
    bool isInAir() const { return air >= 0; }
    /// In cells: the point at which a one-cell picture of it is centered.
    QPointF point() const {
        return QPointF(static_cast<double>(x), static_cast<double>(y)) / unitsPerCell - QPointF(0.5, 0);
    }

    bool operator==(const Body&) const = default;
};

/// The physics of platformer movement. A jump rises just over the level's jump height, and from the very edge
/// of a ledge it clears a gap of the jump distance but not one cell more.
class Jumping {
public:
    /// What `step` has encountered since the caller last reset this: the flags of the cells that were looked
    /// at, and whether a spring or a portal acted.
    struct Contacts {
        unsigned flags = 0;
        bool hasLaunched = false;
        bool hasMetPortal = false;
    };

    explicit Jumping(Playfield& field);

    CellMap& cells() { return cells_; }
    Movers& movers() { return movers_; }
    Contacts& contacts() { return contacts_; }
    int halfWidth() const { return halfWidth_; }
    int height() const { return height_; }
    /// How long a jump that lands at its own level lasts.
    int jumpTicks() const { return jumpTicks_; }
    /// How many ticks of a spring's throw are left before the arc goes on.
    int boostTicks(const Body& body) const { return (body.boost + boostSpeed_ - 1) / boostSpeed_; }
    /// By `Body::air`: how far that tick of the arc rises.
    const std::vector<int>& rises() const { return rises_; }
    /// How far above its own top the spring in `cell` throws a body, and the most that any spring may.
    int throwOfSpring(Cell cell);
    int mostThrow() const { return mostThrow_; }
    /// The row below which a fall has ended.
    int lastRowOfFall() const;
    bool isRising(const Body& body) const {
        return body.isInAir() && (body.boost > 0 || body.air < jumpTicks_ / 2);
    }
    /// The nearest x at which a body is in line with the columns, so that it fits the narrowest shaft that it
    /// can.
    std::int64_t alignedX(std::int64_t x) const {
        return ((x - alignment_ + unitsPerCell / 2) & -unitsPerCell) + alignment_;
    }

    /// A body put down in a cell, or why it cannot be there.
    Result<Body> placed(Cell cell);
    /// One tick. Returns whether the body ran into a wall or a ceiling.
    bool step(Body& body, Input input, Inventory& inventory, Events& events);
    /// Whether `body` would have something to stand on at `x`. With `pushing`, a small key opens a trapdoor.
    bool isSupported(const Body& body, std::int64_t x, Inventory& inventory, Events& events,
                     bool pushing = false);
    /// The mover's deck that `body` would stand on at `x`, if any.
    std::optional<Movers::Deck> deckUnder(const Body& body, std::int64_t x);
    /// The flags of the cells that a body there overlaps.
    [[gnu::always_inline]] unsigned flagsUnder(std::int64_t x, std::int64_t y) {
        const unsigned flags =
            cells_.flags(cellAt(x - halfWidth_, y), cellAt(x + halfWidth_ - 1, y + height_ - 1));
        contacts_.flags |= flags;
        return flags;
    }

private:
    static Cell cellAt(std::int64_t x, std::int64_t y) {
        return {static_cast<int>(x >> 6), static_cast<int>(y >> 6)};
    }
    /// The one cell that is tested for hazards and portals. Using only the body's middle forgives a graze.
    Cell middleOf(const Body& body) const {
        return cellAt(body.x, body.y + std::min(height_, unitsPerCell - unitsPerPart) / 2);
    }
    template <class Visit>
    bool anyCellUnder(std::int64_t x, std::int64_t y, Visit visit) const;
    /// Whether a body there would overlap something solid. With `pushing`, small keys are spent to get
    /// through.
    bool collides(std::int64_t x, std::int64_t y, Inventory& inventory, Events& events, bool pushing = false);
    bool isOnLedge(std::int64_t x, std::int64_t y);
    bool isLadderAt(std::int64_t x, std::int64_t y);
    bool isAtLadder(const Body& body);
    int nextRise(const Body& body) const;
    void advanceArc(Body& body) const;
    void startFalling(Body& body) const;

    /// The fast path for most ticks of a jump: advances the body if every cell on its way is empty. Otherwise
    /// it returns false and leaves the body as it was.
    bool fliesFreely(Body& body, int shift);
    void ride(Body& body, Inventory& inventory, Events& events);
    void takeInput(Body& body, Input input);
    bool move(Body& body, Input input, Inventory& inventory, Events& events);
    bool climb(Body& body, Input input, Inventory& inventory, Events& events);
    bool moveAcross(Body& body, int shift, Inventory& inventory, Events& events);
    void keepFooting(Body& body, Inventory& inventory, Events& events);
    bool moveUpOrDown(Body& body, int pushedAgainst, Inventory& inventory, Events& events);
    /// Applies the pickups, exits, hazards, portals and springs that the body touches. Returns whether a
    /// spring launched it.
    bool meetOccupants(Body& body, Cell before, Inventory& inventory, Events& events);
    bool meetSpring(Body& body);

    Playfield& field_;
    Movers movers_;
    CellMap cells_;
    int halfWidth_;
    int height_;
    int alignment_;
    int jumpTicks_;
    bool hasSecondJump_;
    int lowestRow_;
    /// How far each tick of the arc rises. The last is repeated for as long as the fall lasts.
    std::vector<int> rises_;
    int boostSpeed_ = 1;
    int mostThrow_ = 0;
    /// Whether the level has one-way platforms, ladders, springs or movers, which a falling body can land on.
    bool needsLandingChecks_ = false;
    Contacts contacts_;
    /// The last range that `fliesFreely` found empty, so that it need not be tested again.
    CellRange openAir_{{0, 0}, {-1, -1}};
};

} // namespace levelweft
