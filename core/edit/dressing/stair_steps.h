#pragma once

#include "core/edit/dressing/plain_objects.h"

namespace levelweft {

/// The box that a flight of stairs fills on one of its steps.
struct StairStep {
    /// The way up, as an index of `headings`.
    int heading = 0;
    /// Across the flight and along it, in world units.
    QSizeF size;
    /// The heights at its two edges. It meets the next step halfway, and a landing at that landing's height.
    double bottom = 0;
    double top = 0;
};

/// Finds the steps among plain floors. A step is at most one of the set's cells long, and has a lower floor
/// behind it and a higher one ahead, each within one level cell of its own height.
class StairSteps {
public:
    /// How many of the set's cells away a floor can make a difference to a step.
    static constexpr int reach = 3;

    /// The objects of `plain` are sorted by storey. The arguments must outlive this.
    StairSteps(const SetPlan& plan, const ObjectStore& objects, PlainByCell& plain)
        : plan_(plan), objects_(objects), plain_(plain) {}

    /// Whether there are objects a step below and a step above the storey. Otherwise it has no steps.
    bool liesBetweenOthers(std::int32_t storey) const;
    /// Null unless `floor` is a step. Only the objects that `rule` follows count as its neighbors.
    std::optional<StairStep> stepOf(const PlainObject& floor, const SetPlan::Rule& rule) const;

private:
    double highestRise() const { return plan_.lattice.grid.cellSize * 1.01 * storeysPerUnit; }
    bool isShort(const PlainObject& floor, int heading) const;
    const PlainObject* neighborOf(const PlainObject& floor, QPointF line, int heading, int direction,
                                  const SetPlan::Rule& rule) const;

    const SetPlan& plan_;
    const ObjectStore& objects_;
    PlainByCell& plain_;
};

/// Whether the object passes all the filters of a rule that follows objects.
bool isFollowedBy(const SetPlan::Rule& rule, const PlainObject& plain);

} // namespace levelweft
