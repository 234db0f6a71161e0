#include "core/rules/jumping/jumping.h"

#include <QtMath>

namespace levelweft {
namespace {

constexpr int part = unitsPerPart;
/// The highest step that is walked up or down, which makes slopes walkable.
constexpr int highestStep = 2 * part;
/// How far a jump rises beyond the highest ledge that it is meant to reach.
constexpr int clearance = 20;
/// Cells below the level at which a fall ends.
constexpr int deadlyDepth = 3;
constexpr int usualHalfWidth = 3 * part;
/// In cells.
constexpr double usualSpringPower = 6;
constexpr double mostSpringPower = 64;
/// The flags of cells that stop a falling body but not a rising one.
constexpr unsigned caughtFromAbove = CellMap::Ledge | CellMap::Ladder | CellMap::Spring | CellMap::MoverPath;

/// The bits of a cell's mask that a box covers, given in units from the cell's corner.
PartMask partsCovered(std::int64_t left, std::int64_t right, std::int64_t bottom, std::int64_t top) {
    const auto partAt = [](std::int64_t unit) {
        return static_cast<int>(std::clamp<std::int64_t>(unit, 0, unitsPerCell - 1) / part);
    };
    const PartMask columns = (0xffU << partAt(left)) & (0xffU >> (7 - partAt(right)));
    return (columns * 0x0101010101010101) & (wholeCell << 8 * partAt(bottom)) &
           (wholeCell >> 8 * (7 - partAt(top)));
}

int shiftFor(int pressed) {
    return pressed > 0 ? fullSpeed : (pressed < 0 ? -fullSpeed : 0);
}

} // namespace

Jumping::Jumping(Playfield& field)
    : field_(field), movers_(field), cells_(field, movers_),
      halfWidth_(qCeil(field.level().rules.playerWidth * 4 - 0.001) * part),
      height_(qCeil(field.level().rules.playerHeight * 8 - 0.001) * part),
      alignment_((2 * halfWidth_ - 1) / unitsPerCell % 2 == 0 ? unitsPerCell / 2 : 0),
      // A wider body overhangs both edges of a gap by more, so its jump is shortened to clear the same gap.
      jumpTicks_(std::max(field.level().rules.jumpDistance * ticksPerCell +
                              2 * (usualHalfWidth - halfWidth_) / fullSpeed,
                          4)),
      hasSecondJump_(field.level().rules.doubleJump), lowestRow_(field.roles().low.v) {
    const int apex = field.level().rules.jumpHeight * unitsPerCell + clearance;
    const auto heightAt = [&](int tick) {
        return 4 * apex * tick * (jumpTicks_ - tick) / (jumpTicks_ * jumpTicks_);
    };
    const int fastestFall = std::max(heightAt(1), 3 * part);
    for (int tick = 0; tick <= jumpTicks_ || rises_.back() > -fastestFall; ++tick) {
        rises_.push_back(heightAt(tick + 1) - heightAt(tick));
    }
    for (const auto& [name, count] : prefabCounts(field.level())) {
        const Role role = field.source().palette.describe(name).role;
        needsLandingChecks_ = needsLandingChecks_ || role == Role::OneWay || role == Role::Ladder ||
                              role == Role::Spring || role == Role::Mover;
        mostThrow_ = role == Role::Spring ? qRound(mostSpringPower * unitsPerCell) + clearance : mostThrow_;
    }
    boostSpeed_ = std::max(rises_.front(), 2 * part);
    for (int mover = 0; mover < movers_.count(); ++mover) {
        for (const CellRange& swept : movers_.sweepOf(mover)) {
            lowestRow_ = std::min(lowestRow_, swept.low.v);
        }
    }
}

/// Calls `visit` for each cell under a body until it returns true.
template <class Visit>
bool Jumping::anyCellUnder(std::int64_t x, std::int64_t y, Visit visit) const {
    const Cell low = cellAt(x - halfWidth_, y);
    const Cell high = cellAt(x + halfWidth_ - 1, y + height_ - 1);
    for (int v = low.v; v <= high.v; ++v) {
        for (int u = low.u; u <= high.u; ++u) {
            if (visit(Cell{u, v})) {
                return true;
            }
        }
    }
    return false;
}

Result<Body> Jumping::placed(Cell cell) {
    Inventory emptyInventory(field_.roles());
    Events events;
    if (cells_.flags(cell) & CellMap::Hazard) {
        return fail("is on a hazard");
    }
    const std::int64_t middle = std::int64_t{cell.u} * unitsPerCell + unitsPerCell / 2;
    const int overhang = std::max(halfWidth_ - unitsPerCell / 2, 0);
    // A ledge that is off the grid may reach into the cell, and then the body stands on it. A wide body makes
    // way for a wall beside it.
    for (int lifted = 0; lifted < unitsPerCell; lifted += part) {
        for (const int shift : {0, overhang, -overhang}) {
            Body body{middle + shift, std::int64_t{cell.v} * unitsPerCell + lifted};
            if (!collides(body.x, body.y, emptyInventory, events)) {
                const bool isOnSpring = (cells_.flags(cell - Cell{0, 1}, cell) & CellMap::Spring) != 0;
                body.air = isSupported(body, body.x, emptyInventory, events) && !isOnSpring ? Body::grounded
                                                                                            : jumpTicks_ / 2;
                body.isInDoorway = anyCellUnder(body.x, body.y, [&](Cell under) {
                    return std::ranges::count(cells_.occupants(under), Role::Exit, &Occupant::role) > 0;
                });
                return body;
            }
        }
    }
    return fail(cells_.flags(cell) & (CellMap::Solid | CellMap::Partial | CellMap::Lock)
                    ? "is inside a wall"
                    : "has too little room for the player");
}

bool Jumping::collides(std::int64_t x, std::int64_t y, Inventory& inventory, Events& events, bool pushing) {
    const unsigned flags = flagsUnder(x, y);
    if ((flags & CellMap::Solid) || !(flags & (CellMap::Partial | CellMap::Lock))) {
        return (flags & CellMap::Solid) != 0;
    }
    const auto hitsParts = [&](Cell cell) {
        const std::int64_t across = x - std::int64_t{cell.u} * unitsPerCell;
        const std::int64_t up = y - std::int64_t{cell.v} * unitsPerCell;
        return (cells_.flags(cell) & CellMap::Partial) &&
               (cells_.mask(cell) &
                partsCovered(across - halfWidth_, across + halfWidth_ - 1, up, up + height_ - 1));
    };
    const auto isLocked = [&](Cell cell) {
        return (cells_.flags(cell) & CellMap::Lock) &&
               field_.isBarred(cells_.occupants(cell), inventory, events, pushing);
    };
    return anyCellUnder(x, y, hitsParts) || ((flags & CellMap::Lock) && anyCellUnder(x, y, isLocked));
}

/// Whether feet at this position rest on a one-way platform or on the top of a ladder.
bool Jumping::isOnLedge(std::int64_t x, std::int64_t y) {
    for (Cell cell = cellAt(x - halfWidth_, y - 1); y % part == 0 && cell.u <= (x + halfWidth_ - 1) >> 6;
         ++cell.u) {
        const unsigned flags = cells_.flags(cell);
        const std::int64_t across = x - std::int64_t{cell.u} * unitsPerCell;
        const std::int64_t up = (y - 1) & (unitsPerCell - 1);
        if (((flags & CellMap::Ledge) &&
             (cells_.ledges(cell) & partsCovered(across - halfWidth_, across + halfWidth_ - 1, up, up))) ||
            ((flags & CellMap::Ladder) && y % unitsPerCell == 0 &&
             !(cells_.flags(cell + Cell{0, 1}) & CellMap::Ladder))) {
            return true;
        }
    }
    return false;
}

std::optional<Movers::Deck> Jumping::deckUnder(const Body& body, std::int64_t x) {
    for (const int mover : cells_.moversNear(cellAt(x, body.y))) {
        if (const Movers::Deck deck = movers_.deckAt(mover, body.clock);
            deck.top == body.y && x + halfWidth_ > deck.left && x - halfWidth_ < deck.right) {
            return deck;
        }
    }
    return std::nullopt;
}

bool Jumping::isSupported(const Body& body, std::int64_t x, Inventory& inventory, Events& events,
                          bool pushing) {
    if (collides(x, body.y - 1, inventory, events, pushing)) {
        return true;
    }
    const unsigned flags = flagsUnder(x, body.y - 1);
    return ((flags & (CellMap::Ledge | CellMap::Ladder)) && isOnLedge(x, body.y)) ||
           ((flags & CellMap::MoverPath) && deckUnder(body, x));
}

bool Jumping::isLadderAt(std::int64_t x, std::int64_t y) {
    return (cells_.flags(cellAt(x - 1, y), cellAt(x, y)) & CellMap::Ladder) != 0;
}

bool Jumping::isAtLadder(const Body& body) {
    return isLadderAt(body.x, body.y) || isLadderAt(body.x, body.y + height_ / 2);
}

[[gnu::always_inline]] inline int Jumping::nextRise(const Body& body) const {
    return body.boost > 0 ? (body.boost - 1) % boostSpeed_ + 1 : rises_[body.air];
}

[[gnu::always_inline]] inline void Jumping::advanceArc(Body& body) const {
    if (body.boost > 0) {
        body.boost -= nextRise(body);
    } else if (body.air + 1 < std::ssize(rises_)) {
        ++body.air;
    }
}

void Jumping::startFalling(Body& body) const {
    body.air = jumpTicks_ / 2;
    body.boost = 0;
}

[[gnu::always_inline]] inline bool Jumping::fliesFreely(Body& body, int shift) {
    const int rise = nextRise(body);
    if (body.isInDoorway || std::abs(rise) > unitsPerCell / 2 || (body.y >> 6) < lowestRow_) {
        return false;
    }
    const std::int64_t x = body.x + shift;
    const CellRange swept{cellAt(x - halfWidth_, body.y + std::min(rise, 0)),
                          cellAt(x + halfWidth_ - 1, body.y + std::max(rise, 0) + height_ - 1)};
    if (swept.low.u < openAir_.low.u || swept.low.v < openAir_.low.v || swept.high.u > openAir_.high.u ||
        swept.high.v > openAir_.high.v) {
        if (const unsigned flags = cells_.flags(swept.low, swept.high); flags != 0) {
            contacts_.flags |= flags;
            return false;
        }
        openAir_ = swept;
    }
    body.x = x;
    body.y += rise;
    advanceArc(body);
    return true;
}

bool Jumping::step(Body& body, Input input, Inventory& inventory, Events& events) {
    if (movers_.cycle() > 0) {
        ride(body, inventory, events);
    }
    if (input.jump || input.v != 0 || hasSecondJump_) {
        takeInput(body, input);
    }
    if (body.isInAir() && fliesFreely(body, shiftFor(input.u))) {
        return false;
    }
    const bool hit =
        body.isClimbing() ? climb(body, input, inventory, events) : move(body, input, inventory, events);
    if (!body.isInAir()) {
        body.usedSecondJump = body.holdsJump = false;
    }
    return hit;
}

/// Advances the movers' clock, and carries the body along with a deck that it stands on or that rises into
/// it.
void Jumping::ride(Body& body, Inventory& inventory, Events& events) {
    const int then = std::exchange(body.clock, (body.clock + 1) % movers_.cycle());
    if (!(flagsUnder(body.x, body.y - 1) & CellMap::MoverPath) || body.isClimbing() || isRising(body)) {
        return;
    }
    for (const int mover : cells_.moversNear(cellAt(body.x, body.y))) {
        const Movers::Deck was = movers_.deckAt(mover, then);
        const Movers::Deck deck = movers_.deckAt(mover, body.clock);
        const bool isLifted = was.top <= body.y && body.y < deck.top;
        const bool standsOnIt =
            was.top == body.y && body.isGrounded() && !collides(body.x, body.y - 1, inventory, events);
        if (body.x + halfWidth_ <= was.left || body.x - halfWidth_ >= was.right ||
            !(isLifted || standsOnIt)) {
            continue;
        }
        // Moves the body one part at a time, and stops at the first collision.
        const auto carry = [&](std::int64_t& coordinate, std::int64_t goal) {
            while (coordinate != goal && !events.teleported) {
                const Cell before = middleOf(body);
                const std::int64_t last = std::exchange(
                    coordinate, coordinate + std::clamp<std::int64_t>(goal - coordinate, -part, part));
                if (collides(body.x, body.y, inventory, events)) {
                    coordinate = last;
                    return;
                }
                meetOccupants(body, before, inventory, events);
            }
        };
        body.air = Body::grounded;
        carry(body.y, deck.top);
        carry(body.x, body.x + (standsOnIt ? deck.left - was.left : 0));
        // A ceiling may have stopped the body between two parts, where nothing can support it.
        if (body.isGrounded() && body.y % part != 0) {
            startFalling(body);
        }
        return;
    }
}

void Jumping::takeInput(Body& body, Input input) {
    const bool isSecondPress =
        hasSecondJump_ && !std::exchange(body.holdsJump, input.jump) && !body.usedSecondJump;
    if (input.jump && (!body.isInAir() || isSecondPress)) {
        body.usedSecondJump = body.isInAir();
        body.air = body.boost = 0;
    } else if (input.v != 0 && !input.jump &&
               (input.v < 0 && body.isGrounded() ? isLadderAt(body.x, body.y - 1) : isAtLadder(body))) {
        body.air = Body::climbing;
        body.boost = 0;
        body.y &= -part;
    }
}

bool Jumping::move(Body& body, Input input, Inventory& inventory, Events& events) {
    const int shift = shiftFor(input.u);
    const Cell before = middleOf(body);
    const bool hitWall = shift != 0 && !moveAcross(body, shift, inventory, events);
    if (body.isGrounded()) {
        keepFooting(body, inventory, events);
    }
    if (body.isGrounded()) {
        meetOccupants(body, before, inventory, events);
        return hitWall;
    }
    if (middleOf(body) != before && meetOccupants(body, before, inventory, events)) {
        return hitWall;
    }
    return moveUpOrDown(body, hitWall ? shift : 0, inventory, events) || hitWall;
}

bool Jumping::climb(Body& body, Input input, Inventory& inventory, Events& events) {
    const Cell before = middleOf(body);
    // Climbing draws the body to the middle of the ladder, so that it fits through a hatch.
    const int shift =
        shiftFor(input.u != 0 || input.v == 0 ? input.u : static_cast<int>(alignedX(body.x) - body.x));
    const bool staysOn =
        input.u != 0 || isLadderAt(body.x + shift, body.y) || isLadderAt(body.x + shift, body.y - 1);
    const bool hitWall = shift != 0 && staysOn && !moveAcross(body, shift, inventory, events);
    const int rise = shiftFor(input.v);
    const bool isStopped = rise != 0 && collides(body.x, body.y + rise, inventory, events, true);
    body.y += isStopped ? 0 : rise;
    if (!isAtLadder(body) || (rise < 0 && collides(body.x, body.y - 1, inventory, events))) {
        body.air = isSupported(body, body.x, inventory, events) ? Body::grounded : jumpTicks_ / 2;
    }
    meetOccupants(body, before, inventory, events);
    return hitWall || isStopped;
}

bool Jumping::moveAcross(Body& body, int shift, Inventory& inventory, Events& events) {
    const std::int64_t from = body.x;
    for (int lift = 0; lift <= (body.isGrounded() ? highestStep : 0) && body.x == from; lift += part) {
        if (!collides(from + shift, body.y + lift, inventory, events, lift == 0)) {
            body.x += shift;
            body.y += lift;
        }
    }
    // A one-way slope is walked up from its foot.
    for (int lift = highestStep;
         lift > 0 && body.isGrounded() && (flagsUnder(body.x, body.y) & CellMap::Ledge); lift -= part) {
        if (isOnLedge(body.x, body.y + lift) && !isOnLedge(from, body.y + lift) &&
            !collides(body.x, body.y + lift, inventory, events)) {
            body.y += lift;
            break;
        }
    }
    return body.x != from;
}

/// Follows the ground down a small step, or starts to fall.
void Jumping::keepFooting(Body& body, Inventory& inventory, Events& events) {
    for (Body lower = body; lower.y >= body.y - highestStep; lower.y -= part) {
        if (isSupported(lower, body.x, inventory, events, lower.y == body.y)) {
            body.y = lower.y;
            return;
        }
    }
    startFalling(body);
}

bool Jumping::moveUpOrDown(Body& body, int pushedAgainst, Inventory& inventory, Events& events) {
    int remaining = nextRise(body);
    advanceArc(body);
    const int direction = remaining > 0 ? 1 : -1;
    const auto isFree = [&](std::int64_t x, std::int64_t y, bool pushing = false) {
        return !collides(x, y, inventory, events, pushing);
    };
    // Move at most half a cell at a time, so that nothing is skipped, and only a part at a time near a
    // surface.
    for (bool careful = pushedAgainst != 0; !events.died && !events.exit;) {
        const int farthest = std::min(std::abs(remaining), unitsPerCell / 2);
        if (needsLandingChecks_ && remaining < 0 &&
            (flagsUnder(body.x, body.y - farthest) & caughtFromAbove)) {
            careful = true;
            if (body.y % part == 0 && isSupported(body, body.x, inventory, events, true)) {
                body.air = Body::grounded;
                return false;
            }
        }
        const std::int64_t toSurface = part - (direction > 0 ? body.y & (part - 1) : -body.y & (part - 1));
        const int distance = careful ? std::min(farthest, static_cast<int>(toSurface)) : farthest;
        if (!isFree(body.x, body.y + direction * distance, careful)) {
            if (!std::exchange(careful, true)) {
                continue;
            }
            body.air = direction > 0 ? jumpTicks_ / 2 : Body::grounded;
            body.boost = 0;
            return direction > 0;
        }
        const Cell before = middleOf(body);
        body.y += direction * distance;
        remaining -= direction * distance;
        // An opening that only just fits is easily flown past, so pushing against the wall slips into it.
        const std::int64_t beside = body.x + pushedAgainst;
        if (pushedAgainst != 0 && body.y % part == 0 && !isFree(beside, body.y + highestStep) &&
            !isFree(beside, body.y - 1) && isFree(beside, body.y, true)) {
            body.x = beside;
            body.air = Body::grounded;
            body.boost = remaining = 0;
        }
        if (meetOccupants(body, before, inventory, events) || remaining == 0) {
            break;
        }
    }
    return false;
}

bool Jumping::meetOccupants(Body& body, Cell before, Inventory& inventory, Events& events) {
    const unsigned flags = flagsUnder(body.x, body.y);
    const std::optional<ObjectId> earlierExit = std::exchange(events.exit, std::nullopt);
    if (flags & CellMap::Trigger) {
        anyCellUnder(body.x, body.y, [&](Cell cell) {
            field_.touch(cells_.occupants(cell), inventory, events);
            return false;
        });
    }
    body.isInDoorway = body.isInDoorway && events.exit;
    events.exit = earlierExit || body.isInDoorway ? earlierExit : events.exit;
    const Cell cell = middleOf(body);
    events.died = events.died || cell.v < lastRowOfFall() ||
                  ((flags & CellMap::Hazard) && (cells_.flags(cell) & CellMap::Hazard));
    if (const auto twin = cell != before && (flags & CellMap::Trigger)
                              ? field_.portalAmong(cells_.occupants(cell))
                              : std::nullopt) {
        contacts_.hasMetPortal = true;
        if (const Result<Body> arrival = placed(field_.grid().cellOf(*twin))) {
            body.x = arrival->x;
            body.y = arrival->y;
            startFalling(body);
            events.teleported = true;
            return false;
        }
    }
    return needsLandingChecks_ && !body.isClimbing() && !isRising(body) && meetSpring(body);
}

int Jumping::lastRowOfFall() const {
    return lowestRow_ - deadlyDepth;
}

/// A spring throws the body just over a ledge that is its `power` in cells higher than itself.
int Jumping::throwOfSpring(Cell cell) {
    const Occupants occupants = cells_.occupants(cell);
    const Object& spring =
        field_.level().objects[std::ranges::find(occupants, Role::Spring, &Occupant::role)->id];
    const double power =
        std::clamp(numberProperty(spring, field_.bodies().prefabOf(spring), "power", usualSpringPower), 1.0,
                   mostSpringPower);
    return qRound(power * unitsPerCell) + clearance;
}

bool Jumping::meetSpring(Body& body) {
    const Cell feet = cellAt(body.x, body.y);
    if (!(cells_.flags(cellAt(body.x, body.y - 1), feet) & CellMap::Spring)) {
        return false;
    }
    const Cell cell = cells_.flags(feet) & CellMap::Spring ? feet : feet - Cell{0, 1};
    body.y &= -part;
    body.boost = static_cast<int>((cell.v + std::int64_t{1}) * unitsPerCell - body.y) + throwOfSpring(cell);
    for (body.air = jumpTicks_ / 2; body.air > 0 && rises_[body.air - 1] <= body.boost; --body.air) {
        body.boost -= rises_[body.air - 1];
    }
    body.usedSecondJump = false;
    return contacts_.hasLaunched = true;
}

} // namespace levelweft
