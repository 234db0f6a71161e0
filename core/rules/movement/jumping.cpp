#include "core/rules/movement/jumping.h"

namespace levelweft {
namespace {

/// The side of one of a cell's 8 x 8 parts. Every surface lies on a multiple of it.
constexpr int part = 8;
/// The highest step that is walked up or down, which makes slopes walkable.
constexpr int highestStep = 2 * part;
/// How far a jump rises beyond the highest ledge that it is meant to reach.
constexpr int clearance = 20;
/// Cells below the level at which a fall ends.
constexpr int deadlyDepth = 3;

/// The bits of a cell's mask that a box covers, given in units from the cell's corner.
std::uint64_t partsCovered(std::int64_t left, std::int64_t right, std::int64_t bottom, std::int64_t top) {
    const auto partAt = [](std::int64_t unit) {
        return static_cast<int>(std::clamp<std::int64_t>(unit, 0, unitsPerCell - 1) / part);
    };
    const std::uint64_t columns = (0xffU << partAt(left)) & (0xffU >> (7 - partAt(right)));
    return (columns * 0x0101010101010101) & (~std::uint64_t{0} << 8 * partAt(bottom)) &
           (~std::uint64_t{0} >> 8 * (7 - partAt(top)));
}

Cell cellAt(std::int64_t x, std::int64_t y) {
    return {static_cast<int>(x >> 6), static_cast<int>(y >> 6)};
}

inline unsigned flagsUnder(CellMap& cells, std::int64_t x, std::int64_t y) {
    return cells.flags(cellAt(x - Body::halfWidth, y), cellAt(x + Body::halfWidth - 1, y + Body::height - 1));
}

/// Calls `visit` for each cell under a body until it returns true.
template <class Visit>
bool anyCellUnder(std::int64_t x, std::int64_t y, Visit visit) {
    const Cell low = cellAt(x - Body::halfWidth, y);
    const Cell high = cellAt(x + Body::halfWidth - 1, y + Body::height - 1);
    for (int v = low.v; v <= high.v; ++v) {
        for (int u = low.u; u <= high.u; ++u) {
            if (visit(Cell{u, v})) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

Jumping::Jumping(Playfield& field)
    : field_(field), jumpTicks_(field.level().rules.jumpDistance * ticksPerCell) {
    const int apex = field.level().rules.jumpHeight * unitsPerCell + clearance;
    const auto heightAt = [&](int tick) {
        return 4 * apex * tick * (jumpTicks_ - tick) / (jumpTicks_ * jumpTicks_);
    };
    const int fastestFall = std::max(heightAt(1), 3 * part);
    for (int tick = 0; tick <= jumpTicks_ || rises_.back() > -fastestFall; ++tick) {
        rises_.push_back(heightAt(tick + 1) - heightAt(tick));
    }
}

Result<Body> Jumping::placed(Cell cell) {
    Inventory nothing(field_.roles());
    Events events;
    if (field_.isDeadly(cell, 0)) {
        return fail("is on a hazard");
    }
    // A ledge that is off the grid may reach into the cell, and then the body stands on it.
    Body body{Body::middleOf(cell.u), std::int64_t{cell.v} * unitsPerCell};
    for (int lifted = 0; lifted < unitsPerCell; lifted += part, body.y += part) {
        if (!collides(body.x, body.y, nothing, events)) {
            body.air = collides(body.x, body.y - 1, nothing, events) ? Body::grounded : jumpTicks_ / 2;
            return body;
        }
    }
    return fail("is inside a wall");
}

bool Jumping::collides(std::int64_t x, std::int64_t y, Inventory& inventory, Events& events, bool pushing) {
    CellMap& cells = field_.cells();
    const unsigned flags = flagsUnder(cells, x, y);
    if ((flags & CellMap::Solid) || !(flags & (CellMap::Partial | CellMap::Lock))) {
        return (flags & CellMap::Solid) != 0;
    }
    return anyCellUnder(x, y,
                        [&](Cell cell) {
                            const std::int64_t across = x - std::int64_t{cell.u} * unitsPerCell;
                            const std::int64_t up = y - std::int64_t{cell.v} * unitsPerCell;
                            return (cells.flags(cell) & CellMap::Partial) &&
                                   (cells.mask(cell) & partsCovered(across - Body::halfWidth,
                                                                    across + Body::halfWidth - 1, up,
                                                                    up + Body::height - 1));
                        }) ||
           anyCellUnder(x, y,
                        [&](Cell cell) { return field_.isBarred(cell, 0, inventory, events, pushing); });
}

bool Jumping::step(Body& body, Input input, Inventory& inventory, Events& events) {
    const int shift = input.u > 0 ? fullSpeed : (input.u < 0 ? -fullSpeed : 0);
    if (body.isGrounded() && input.jump) {
        body.air = 0;
    }
    // Most ticks of a jump meet nothing at all, and then there is nothing to do but move.
    if (const int rise = body.isGrounded() ? 0 : rises_[body.air];
        !body.isGrounded() && std::abs(rise) <= unitsPerCell / 2 &&
        (flagsUnder(field_.cells(), body.x + shift, body.y) |
         flagsUnder(field_.cells(), body.x + shift, body.y + rise)) == 0 &&
        (body.y >> 6) >= field_.roles().low.v) {
        body = {body.x + shift, body.y + rise,
                std::min<int>(body.air + 1, static_cast<int>(rises_.size()) - 1)};
        return false;
    }
    const Cell before = body.cell();
    const bool hitWall = shift != 0 && !moveAcross(body, shift, inventory, events);
    if (body.isGrounded() && !collides(body.x, body.y - 1, inventory, events, true)) {
        int drop = part;
        while (drop <= highestStep && !collides(body.x, body.y - drop - 1, inventory, events)) {
            drop += part;
        }
        body.y -= drop <= highestStep ? drop : 0;
        body.air = drop <= highestStep ? Body::grounded : jumpTicks_ / 2;
    }
    if (body.isGrounded()) {
        meetOccupants(body, before, inventory, events);
        return hitWall;
    }
    if (body.cell() != before) {
        meetOccupants(body, before, inventory, events);
    }
    return moveUpOrDown(body, hitWall ? shift : 0, inventory, events) || hitWall;
}

bool Jumping::moveAcross(Body& body, int shift, Inventory& inventory, Events& events) {
    for (int lift = 0; lift <= (body.isGrounded() ? highestStep : 0); lift += part) {
        if (!collides(body.x + shift, body.y + lift, inventory, events, lift == 0)) {
            body.x += shift;
            body.y += lift;
            return true;
        }
    }
    return false;
}

bool Jumping::moveUpOrDown(Body& body, int pushedAgainst, Inventory& inventory, Events& events) {
    int remaining = rises_[body.air];
    body.air = std::min<int>(body.air + 1, static_cast<int>(rises_.size()) - 1);
    const int direction = remaining > 0 ? 1 : -1;
    const auto isFree = [&](std::int64_t x, std::int64_t y, bool pushing = false) {
        return !collides(x, y, inventory, events, pushing);
    };
    // At most half a cell at a time, so that nothing is skipped; near a surface, a part at a time.
    for (bool careful = pushedAgainst != 0; !events.died && !events.exit;) {
        const std::int64_t toSurface = part - (direction > 0 ? body.y & (part - 1) : -body.y & (part - 1));
        const auto distance = static_cast<int>(
            std::min<std::int64_t>(std::abs(remaining), careful ? toSurface : unitsPerCell / 2));
        if (!isFree(body.x, body.y + direction * distance, careful)) {
            if (!std::exchange(careful, true)) {
                continue;
            }
            body.air = direction > 0 ? jumpTicks_ / 2 : Body::grounded;
            return direction > 0;
        }
        const Cell before = body.cell();
        body.y += direction * distance;
        remaining -= direction * distance;
        // An opening one cell high is easily flown past, so pushing against the wall slips into it.
        const std::int64_t beside = body.x + pushedAgainst;
        if (pushedAgainst != 0 && body.y % part == 0 && !isFree(beside, body.y + highestStep) &&
            !isFree(beside, body.y - 1) && isFree(beside, body.y, true)) {
            body = {beside, body.y};
            remaining = 0;
        }
        meetOccupants(body, before, inventory, events);
        if (remaining == 0) {
            break;
        }
    }
    return false;
}

void Jumping::meetOccupants(Body& body, Cell before, Inventory& inventory, Events& events) {
    const unsigned flags = flagsUnder(field_.cells(), body.x, body.y);
    if (flags & CellMap::Trigger) {
        anyCellUnder(body.x, body.y, [&](Cell cell) {
            field_.touch(cell, 0, inventory, events);
            return false;
        });
    }
    // Hazards and portals count only under the body's middle, which is forgiving.
    const Cell cell = body.cell();
    events.died = events.died || cell.v < field_.roles().low.v - deadlyDepth ||
                  ((flags & CellMap::Hazard) && field_.isDeadly(cell, 0));
    if (const auto twin =
            cell != before && (flags & CellMap::Trigger) ? field_.portalFrom(cell, 0) : std::nullopt) {
        if (const Result<Body> arrival =
                placed(field_.grid().cellOf(field_.level().objects[*twin].position))) {
            body = {arrival->x, arrival->y, jumpTicks_ / 2};
            events.teleported = true;
        }
    }
}

} // namespace levelweft
