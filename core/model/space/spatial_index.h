#pragma once

#include "core/model/level.h"
#include "core/model/space/box_tree.h"

namespace levelweft {

/// Finds a level's objects by place. It keeps a tree of all objects, a small tree of those edited since that
/// was built, and a short list of the latest edits, so an update costs in proportion to what changed. Copies
/// are cheap.
class SpatialIndex {
public:
    /// Code that runs on every frame or edit skips its search where `countNear` is above this.
    static constexpr std::size_t crowdedCount = 10'000;

    SpatialIndex() = default;
    explicit SpatialIndex(const Level& level) { update(level); }

    /// Brings the index in step with `level`, at a cost that follows what changed.
    void update(const Level& level);

    /// Every object whose footprint touches `area`, and possibly some near it, in no particular order.
    ObjectIds candidates(const Area& area) const;
    /// About how many `candidates` there are, at far less cost.
    std::size_t countNear(const Area& area) const;
    /// The objects whose position is in `area`, ascending.
    ObjectIds within(const Area& area) const;
    /// The objects whose position is in `cell`, ascending.
    ObjectIds inCell(Cell cell) const;
    /// The objects that are drawn over `point`, ascending.
    ObjectIds covering(QPointF point) const;
    /// A box that holds every object; after removals it may be larger than needed.
    Area bounds() const;

private:
    void rebuild(bool mayRefit);
    void repackEdits();

    template <class Keep>
    ObjectIds matching(const Area& area, Keep keep) const;

    ObjectStore objects_;
    Grid grid_;
    BoxTree whole_;
    ObjectId slotsInWhole_ = 0;
    /// By slot: whether its entry in `whole_` is out of date. Empty while none is.
    std::vector<bool> isEdited_;
    BoxTree edited_;
    /// The slots edited since `edited_` was made, ascending.
    ObjectIds latest_;
};

} // namespace levelweft
