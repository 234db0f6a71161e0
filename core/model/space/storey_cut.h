#pragma once

#include "core/model/objects/object.h"

#include <limits>

namespace levelweft {

struct Grid;
struct Palette;

/// The heights of the storey in view, in a level on XZ. It belongs to the view and is not saved. Any thread
/// may use it.
class StoreyCut {
public:
    enum class Side { Below, Within, Above };

    /// No cut: everything is within.
    StoreyCut() = default;
    /// From the floor at `base` up to the one at `ceiling`, which may be infinite.
    StoreyCut(double base, double ceiling, const Grid& grid, const Palette& palette);

    bool isOn() const { return base_ != -infinity; }
    double base() const { return base_; }
    double ceiling() const { return ceiling_; }

    /// A height slightly below a floor still counts as on that floor's storey.
    Side sideOf(double height) const {
        return height + slack_ < base_ ? Side::Below
                                       : (height + slack_ < ceiling_ ? Side::Within : Side::Above);
    }
    /// The prefab's default height is subtracted first, so an object counts as on the storey that it was
    /// painted on.
    Side sideOf(const Object& object) const {
        const std::uint32_t prefab = object.prefab.number();
        return sideOf(object.position.y - (prefab < lifts_.size() ? lifts_[prefab] : 0));
    }
    bool holds(const Object& object) const { return sideOf(object) == Side::Within; }

    bool operator==(const StoreyCut&) const = default;

private:
    static constexpr double infinity = std::numeric_limits<double>::infinity();

    double base_ = -infinity;
    double ceiling_ = infinity;
    double slack_ = 0;
    /// Each prefab's default height, by the number of its name.
    std::vector<float> lifts_;
};

} // namespace levelweft
