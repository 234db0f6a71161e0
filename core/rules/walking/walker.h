#pragma once

#include "core/rules/walking/walking_field.h"

namespace levelweft {

/// A player seen from above, who moves smoothly. Each crossing from one cell to the next is a `stride`, so
/// the places that it can get to are exactly those that the checker finds.
class Walker : public Player {
public:
    Walker(WalkingField& field, Node start) : field_(field), start_(start), state_{start} {}

    void step(Input input, Inventory& inventory, Events& events) override;
    void restart() override { state_ = {start_}; }
    QPointF point() const override;
    double height() const override;

private:
    struct State {
        Node place = 0;
        /// From the middle of the cell, in units.
        std::array<int, 2> offset{};
        /// The ticks left in a jump over a gap, during which the player cannot be steered.
        int leapTicks = 0;
        int leapLength = 1;
        int leapHeading = 0;
        /// The ticks for which the last press of the jump key still counts, so that a slightly early press
        /// works.
        int jumpTicks = 0;
        /// How far above its place the player is drawn. It decays to 0, which smooths out steps.
        double heightLag = 0;
    };

    /// Moves along one axis. Returns false if the way was blocked.
    bool moveAlong(int axis, int shift, StrideChoice choice, Inventory& inventory, Events& events);

    WalkingField& field_;
    Node start_;
    State state_;
};

} // namespace levelweft
