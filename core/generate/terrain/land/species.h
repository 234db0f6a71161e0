#pragma once

#include "core/generate/terrain/sculpt/sculpting.h"
#include "core/generate/terrain/terrain_parameters.h"
#include "core/model/ground/field.h"
#include "core/model/objects/object.h"

namespace levelweft {

/// Where one kind of plant grows.
class Species {
public:
    /// `plant` is an entry of `plantList`.
    Species(const Values& values, const Values& plant, std::optional<Sculpting> paint);

    Name prefab() const { return prefab_; }
    bool isTree() const { return isTree_; }
    /// The least distance between two plants, in samples.
    int spacing() const { return spacing_; }

    /// The density at each sample, from 0 to 1: clusters of noise, limited to suitable ground, and then
    /// changed by the designer's paint. It is multiplied by `open`, unless that is empty.
    Field density(const Patch& patch, const Field& open) const;

    /// Calls `plant(column, row, object)` for each plant that stands on a sample of a patch of step 1. The
    /// caller sets the object's position.
    void scatter(const Patch& patch, const Field& open,
                 const std::function<void(int, int, Object)>& plant) const;

private:
    /// Each square of `spacing` samples offers one place.
    struct Candidate {
        std::int64_t x;
        std::int64_t z;
        std::uint64_t hash;
    };
    Candidate candidateIn(std::int64_t squareX, std::int64_t squareZ) const;
    bool isCrowdedOut(const Candidate& candidate, std::int64_t squareX, std::int64_t squareZ) const;

    Name prefab_;
    bool isTree_;
    std::uint64_t seed_;
    int spacing_;
    float density_;
    double clusterSize_;
    /// Nothing grows below this height, even where it is painted.
    float shore_;
    float low_;
    float high_;
    float leastSteepness_;
    float mostSteepness_;
    /// The `scale` fields to choose from.
    std::vector<Fields> sizes_;
    std::optional<Sculpting> paint_;
};

} // namespace levelweft
