#pragma once

#include "core/model/ground/field.h"

#include <functional>

namespace levelweft {

/// The rectangle of land that erosion and rivers are computed over. Heights are fractions of the terrain's
/// height.
struct Catchment {
    /// A lattice of step 1.
    Lattice extent;
    std::function<Field(const Lattice&)> shares;
    /// The terrain's height, in units of the sample spacing.
    float height = 1;
    float seaLevel = 0;

    /// Returns the finest lattice over the extent that has at most `mostSamples` samples and a step that is a
    /// power of two.
    Lattice lattice(std::int64_t mostSamples) const;
    /// Evaluates `shares` over the lattice in parallel.
    Field sampled(const Lattice& lattice) const;
};

/// The number of samples that erosion and rivers work with while a slider is dragged.
constexpr std::int64_t draftSamples = 20'000;

/// The change that stream erosion and rockfall make to a catchment. The catchment's edge stays exactly as it
/// was.
///
/// Valleys are cut on a coarse lattice first, and then on ever finer ones. A draft is the same work stopped
/// early, so it has the valleys that the finished land will have.
class Erosion {
public:
    Erosion(const Catchment& land, bool isDraft);

    /// Blends the heights in `shares` toward the eroded ones by `amount`, from 0 to 1.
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
