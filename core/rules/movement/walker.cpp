#include "core/rules/movement/walker.h"

namespace levelweft {
namespace {

constexpr int halfCell = unitsPerCell / 2;
/// How far from the middle of its cell the player gets toward a wall.
constexpr int wallStandoff = 12;
constexpr int earlyJumpTicks = 14;

} // namespace

QPointF Walker::point() const {
    const Cell flight = headings[leapHeading_];
    return QPointF(footing_.cell.u, footing_.cell.v) + QPointF(offset_[0], offset_[1]) / unitsPerCell -
           QPointF(flight.u, flight.v) * leapTicks_ / ticksPerCell;
}

void Walker::step(Playfield& field, Input input, Inventory& inventory, Events& events) {
    if (leapTicks_ > 0) {
        --leapTicks_;
        return;
    }
    jumpTicks_ = input.jump ? earlyJumpTicks : std::max(jumpTicks_ - 1, 0);
    const std::array<int, 2> shifts = {std::clamp<int>(input.u, -fullSpeed, fullSpeed),
                                       std::clamp<int>(input.v, -fullSpeed, fullSpeed)};
    for (const int axis : {0, 1}) {
        if (shifts[axis] != 0 && leapTicks_ == 0 && !events.died && !events.exit &&
            moveAlong(field, axis, shifts[axis], inventory, events) && shifts[1 - axis] == 0) {
            // Going straight drifts to the middle of the lane, so that corners are easy to take.
            offset_[1 - axis] -=
                std::clamp(offset_[1 - axis], -std::abs(shifts[axis]) / 2, std::abs(shifts[axis]) / 2);
        }
    }
}

bool Walker::moveAlong(Playfield& field, int axis, int shift, Inventory& inventory, Events& events) {
    const int sign = shift > 0 ? 1 : -1;
    const int heading = (axis == 0 ? 1 : 0) + (shift > 0 ? 0 : 2);
    int& offset = offset_[axis];
    const int ahead = (offset + shift) * sign;
    if (ahead > wallStandoff) {
        // A trial stride tells whether the way is shut. What it gained is taken back unless the edge is
        // crossed.
        Events trial;
        const Stride step = stride(field, footing_, heading, jumpTicks_ > 0, inventory, trial);
        if (step.length > 0 && ahead > halfCell) {
            std::ranges::copy(events.gained, std::back_inserter(trial.gained));
            std::ranges::copy(events.touched, std::back_inserter(trial.touched));
            events = trial;
            footing_ = step.to;
            offset -= sign * unitsPerCell;
            leapTicks_ = events.died ? 0 : (step.length - 1) * ticksPerCell;
            leapLength_ = std::max(leapTicks_, 1);
            leapHeading_ = heading;
        } else {
            std::ranges::for_each(trial.gained, [&](int flag) { inventory.lose(flag); });
            events.barred = events.barred || trial.barred;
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
