#pragma once

#include "core/rules/movement/input.h"
#include "core/rules/movement/walking.h"

namespace levelweft {

/// A top-down or track player who moves smoothly. Each crossing from one cell to the next is a `stride`, so
/// the places that it can get to are exactly those that the checker finds.
class Walker {
public:
    explicit Walker(Footing start) : footing_(start) {}

    void step(Playfield& field, Input input, Inventory& inventory, Events& events);

    /// In cells.
    QPointF point() const;
    float height() const { return footing_.height; }
    /// How far through a leap it is, from 0 to 1; 0 on the ground.
    double leap() const { return leapTicks_ == 0 ? 0 : 1 - static_cast<double>(leapTicks_) / leapLength_; }

private:
    /// Moves along one axis. False when it was held back.
    bool moveAlong(Playfield& field, int axis, int shift, Inventory& inventory, Events& events);

    Footing footing_;
    /// From the middle of the cell, in units.
    std::array<int, 2> offset_{};
    /// While these last, it is in the air over a gap and cannot be steered.
    int leapTicks_ = 0;
    int leapLength_ = 1;
    int leapHeading_ = 0;
    /// A jump pressed a little early still counts.
    int jumpTicks_ = 0;
};

} // namespace levelweft
