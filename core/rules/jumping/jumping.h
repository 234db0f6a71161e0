#pragma once

#include "core/rules/jumping/cell_map.h"

namespace levelweft {

/// A platformer's player, who is a box. Cell n spans the units from 64n up to 64(n + 1).
struct Body {
    static constexpr int grounded = -1;
    static constexpr int climbing = -2;

    /// The middle of its feet.
    std::int64_t x = 0;
    std::int64_t y = 0;
    /// Ticks into the arc of a jump; a fall starts at the top of one.
    int air = grounded;
    /// How far a spring has yet to throw it before that arc goes on.
    int boost = 0;
    /// The tick within the movers' cycle.
    int clock = 0;
    bool usedSecondJump = false;
    /// A second jump takes a second press.
    bool holdsJump = false;
    /// It came in by an exit, and has not yet left that.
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

/// The rule of platformer movement. A jump rises just over the level's jump height, and from the very edge of
/// a ledge it clears a gap of the jump distance but not one cell more.
class Jumping {
public:
    /// What bodies have come by since this was last reset.
    struct Sightings {
        unsigned flags = 0;
        bool hasLaunched = false;
        bool hasMetPortal = false;
    };

    explicit Jumping(Playfield& field);

    CellMap& cells() { return cells_; }
    Movers& movers() { return movers_; }
    Sightings& sightings() { return sightings_; }
    int halfWidth() const { return halfWidth_; }
    int height() const { return height_; }
    /// How long a jump that lands at its own level lasts.
    int jumpTicks() const { return jumpTicks_; }
    /// How many ticks of a spring's throw are left before the arc goes on.
    int boostTicks(const Body& body) const { return (body.boost + boostSpeed_ - 1) / boostSpeed_; }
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
    /// The deck that a body stands on.
    std::optional<Movers::Deck> deckUnder(const Body& body, std::int64_t x);
    /// The flags of the cells that a body there overlaps.
    [[gnu::always_inline]] unsigned flagsUnder(std::int64_t x, std::int64_t y) {
        const unsigned flags =
            cells_.flags(cellAt(x - halfWidth_, y), cellAt(x + halfWidth_ - 1, y + height_ - 1));
        sightings_.flags |= flags;
        return flags;
    }

private:
    static Cell cellAt(std::int64_t x, std::int64_t y) {
        return {static_cast<int>(x >> 6), static_cast<int>(y >> 6)};
    }
    /// The cell that hazards and portals go by, which is forgiving.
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

    /// Moves a body through a tick of its arc if nothing at all is in the way, as in most ticks of a jump.
    bool fliesFreely(Body& body, int shift);
    void ride(Body& body, Inventory& inventory, Events& events);
    void takeInput(Body& body, Input input);
    bool move(Body& body, Input input, Inventory& inventory, Events& events);
    bool climb(Body& body, Input input, Inventory& inventory, Events& events);
    bool moveAcross(Body& body, int shift, Inventory& inventory, Events& events);
    void keepFooting(Body& body, Inventory& inventory, Events& events);
    bool moveUpOrDown(Body& body, int pushedAgainst, Inventory& inventory, Events& events);
    /// Returns whether a spring threw it.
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
    /// Whether the level has anything that only a falling body meets.
    bool hasCatchers_ = false;
    Sightings sightings_;
    /// The cells that were last flown through, which are empty.
    CellRange openAir_{{0, 0}, {-1, -1}};
};

} // namespace levelweft
