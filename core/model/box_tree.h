#pragma once

#include "core/model/grid.h"
#include "core/model/object_store.h"

#include <optional>

namespace levelweft {

/// Some slots of a level, packed by place into a tree of boxes. It is immutable, and copies are cheap. Its
/// cost follows the number of objects, however they are spread.
class BoxTree {
public:
    BoxTree() = default;
    BoxTree(ObjectIds ids, const ObjectStore& objects, const Grid& grid);

    /// The same packing round the objects that are in its slots now, which costs far less than a new one.
    /// Null when that would miss one of `objects`, or when they have moved apart too much.
    std::optional<BoxTree> refitted(const ObjectStore& objects, const Grid& grid) const;

    const ObjectIds& ids() const { return packing_->ids; }
    Area bounds() const { return levels_->back().front(); }
    /// Adds the slots whose footprint touches `area`, and some near it.
    void collect(const Area& area, ObjectIds& found) const;
    /// How many that would be, at the cost of the area's outline.
    std::size_t countNear(const Area& area) const;

private:
    struct Packing {
        ObjectIds ids;
        /// The widths and heights of the leaves when it was made, summed.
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
