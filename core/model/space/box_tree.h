#pragma once

#include "core/model/objects/object_store.h"
#include "core/model/space/grid.h"

#include <optional>

namespace levelweft {

/// A bounding-box tree over some of a level's slots. It is immutable, and copies are cheap. Its cost depends
/// on the number of objects, not on how far they are spread.
class BoxTree {
public:
    BoxTree() = default;
    BoxTree(ObjectIds ids, const ObjectStore& objects, const Grid& grid);

    /// This tree with its boxes recomputed for the objects now in its slots, which is far cheaper than
    /// building a new tree. Null when an object is in none of its slots, or when the objects have moved too
    /// far apart.
    std::optional<BoxTree> refitted(const ObjectStore& objects, const Grid& grid) const;

    const ObjectIds& ids() const { return packing_->ids; }
    Area bounds() const { return levels_->back().front(); }
    /// Adds the slots whose footprint touches `area`, and some near it.
    void collect(const Area& area, ObjectIds& found) const;
    /// How many slots `collect` would add. The cost depends on the area's perimeter, not on the count.
    std::size_t countNear(const Area& area) const;

private:
    struct Packing {
        ObjectIds ids;
        /// The sum of the leaves' widths and heights when the tree was built.
        double spread = 0;
    };
    /// Level 0 has a box per leaf of ids, and each level above has one per few boxes below.
    using Levels = std::vector<std::vector<Area>>;

    template <class Visit>
    void visitRuns(const Area& area, std::size_t level, std::size_t box, const Visit& visit) const;

    std::shared_ptr<const Packing> packing_ = std::make_shared<const Packing>();
    std::shared_ptr<const Levels> levels_ = std::make_shared<const Levels>(Levels{{Area()}});
};

} // namespace levelweft
