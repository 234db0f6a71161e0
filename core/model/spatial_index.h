#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Finds a level's objects by place. It is a packed tree of boxes, built once, plus a short list of the slots
/// edited since; so its cost follows the number of objects, however they are spread. Copies are cheap.
class SpatialIndex {
public:
    SpatialIndex() = default;
    explicit SpatialIndex(const Level& level) { update(level); }

    /// Brings the index in step with `level`, at a cost that follows what changed.
    void update(const Level& level);

    /// Every object whose footprint touches `area`, and possibly some near it, in no particular order.
    ObjectIds candidates(const Area& area) const;
    /// The objects whose position is in `area`, ascending.
    ObjectIds within(const Area& area) const;
    /// The objects whose position is in `cell`, ascending.
    ObjectIds inCell(Cell cell) const;
    /// The objects that are drawn over `point`, ascending.
    ObjectIds covering(QPointF point) const;
    /// A box that holds every object; after removals it may be larger than needed.
    Area bounds() const;

private:
    struct Tree;

    template <class Keep>
    ObjectIds matching(const Area& area, Keep keep) const;

    ObjectStore objects_;
    Grid grid_;
    std::shared_ptr<const Tree> tree_;
    /// The slots whose entry in the tree is out of date, and the same as one flag per slot.
    ObjectIds edited_;
    std::vector<bool> isEdited_;
};

} // namespace levelweft
