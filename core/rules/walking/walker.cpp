#include "core/rules/walking/walker.h"

#include "core/model/ground/ground.h"

namespace levelweft {
namespace {

constexpr int halfCell = unitsPerCell / 2;
/// How far from the middle of its cell the player gets toward a wall.
constexpr int wallStandoff = 12;
constexpr int earlyJumpTicks = 14;

} // namespace

QPointF Walker::point() const {
    const Cell cell = field_.map().cellOf(state_.place);
    const Cell flight = headings[state_.leapHeading];
    return QPointF(cell.u, cell.v) + QPointF(state_.offset[0], state_.offset[1]) / unitsPerCell -
           QPointF(flight.u, flight.v) * state_.leapTicks / ticksPerCell;
}

double Walker::height() const {
    const StoreyMap::Place& place = field_.map()[state_.place];
    const double size = field_.grid().cellSize;
    if (place.flags & StoreyMap::OnTerrain) {
        return field_.map().baseGround().terrain->heightAt(point().x() * size, point().y() * size);
    }
    const double leapLeft = static_cast<double>(state_.leapTicks) / state_.leapLength;
    return place.height + state_.heightLag + leapLeft * (1 - leapLeft) * 2 * size;
}

void Walker::step(Input input, Inventory& inventory, Events& events) {
    const double catchingUp = field_.grid().cellSize / ticksPerCell;
    state_.heightLag -= std::clamp(state_.heightLag, -catchingUp, catchingUp);
    if (state_.leapTicks > 0) {
        --state_.leapTicks;
        return;
    }
    state_.jumpTicks = input.jump ? earlyJumpTicks : std::max(state_.jumpTicks - 1, 0);
    const std::array<int, 2> shifts = {std::clamp<int>(input.u, -fullSpeed, fullSpeed),
                                       std::clamp<int>(input.v, -fullSpeed, fullSpeed)};
    for (const int axis : {0, 1}) {
        if (shifts[axis] != 0 && state_.leapTicks == 0 && !events.died && !events.exit &&
            moveAlong(axis, shifts[axis], {state_.jumpTicks > 0, input.jump}, inventory, events) &&
            shifts[1 - axis] == 0) {
            // Going straight drifts to the middle of the lane, so that corners are easy to take.
            const int drift = std::abs(shifts[axis]) / 2;
            state_.offset[1 - axis] -= std::clamp(state_.offset[1 - axis], -drift, drift);
        }
    }
}

bool Walker::moveAlong(int axis, int shift, StrideChoice choice, Inventory& inventory, Events& events) {
    const int sign = shift > 0 ? 1 : -1;
    const int heading = (axis == 0 ? 1 : 0) + (shift > 0 ? 0 : 2);
    int& offset = state_.offset[axis];
    const int ahead = (offset + shift) * sign;
    if (ahead > wallStandoff) {
        // A trial stride tells whether the way is shut. What it gained is taken back unless the edge is
        // crossed.
        Events trial;
        const Stride step = field_.stride(state_.place, heading, choice, inventory, trial);
        if (step.length > 0 && ahead > halfCell) {
            std::ranges::copy(events.gained, std::back_inserter(trial.gained));
            std::ranges::copy(events.touched, std::back_inserter(trial.touched));
            events = trial;
            const double drop = field_.map()[state_.place].height - field_.map()[step.to].height;
            state_.heightLag = events.teleported ? 0 : state_.heightLag + drop;
            state_.place = step.to;
            offset -= sign * unitsPerCell;
            state_.leapTicks = (step.length - 1) * ticksPerCell;
            state_.leapLength = std::max(state_.leapTicks, 1);
            state_.leapHeading = heading;
        } else {
            std::ranges::for_each(trial.gained, [&](int flag) { inventory.lose(flag); });
            std::ranges::copy(trial.closedLocks, std::back_inserter(events.closedLocks));
        }
        if (step.length == 0) {
            offset = sign * std::max(offset * sign, wallStandoff);
            return false;
        }
    }
    offset += shift;
    return true;
}

} // namespace levelweft
