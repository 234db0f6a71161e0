#pragma once

#include "core/model/ground/field.h"

#include <functional>

namespace levelweft {

/// A rectangle of land whose water is followed. Heights are shares of the terrain's height.
struct Catchment {
    /// Of step 1.
    Lattice extent;
    std::function<Field(const Lattice&)> shares;
    /// The terrain's height, in distances between samples.
    float height = 1;
    float seaLevel = 0;

    /// The finest lattice over the extent, with a step that is a power of two, that has no more samples.
    Lattice lattice(std::int64_t mostSamples) const;
    /// `shares`, made on every core.
    Field sampled(const Lattice& lattice) const;
};

/// The samples that erosion and rivers work with while a slider is dragged.
constexpr std::int64_t draftSamples = 20'000;

/// What ages of rain and frost make of a catchment. Its edge stays exactly as it was.
///
/// Valleys are cut on a coarse lattice first, and then on ever finer ones. A draft is the same work stopped
/// early, so it has the valleys that the finished land will have.
class Erosion {
public:
    Erosion(const Catchment& land, bool isDraft);

    /// Takes the land's own heights `amount` of the way, from 0 to 1, to the eroded ones.
    void applyTo(Field& shares, const Lattice& lattice, float amount) const;
    bool touches(const Lattice& lattice) const { return lattice.touches(lattice_); }
    /// From 0 to 1: how much of the ground is fallen rock.
    Field scree(const Lattice& lattice) const;

private:
    Lattice lattice_;
    bool isDraft_;
    Field before_;
    Field change_;
    Field scree_;
};

} // namespace levelweft
