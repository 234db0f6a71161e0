#pragma once

#include "core/generate/terrain/sculpt/sculpting.h"
#include "core/generate/terrain/terrain_parameters.h"
#include "core/model/ground/field.h"
#include "core/model/object.h"

namespace levelweft {

/// Where one kind of plant grows.
class Species {
public:
    /// `plant` is an entry of `plantList`.
    Species(const Values& values, const Values& plant, std::optional<Sculpting> paint);

    Name prefab() const { return prefab_; }
    bool isTree() const { return isTree_; }
    /// No two are nearer than this, in samples.
    int spacing() const { return spacing_; }

    /// From 0 to 1: noise clusters, cut to the ground that suits it, and then as it was painted. It is
    /// multiplied by `open`, unless that is empty.
    Field density(const Patch& patch, const Field& open) const;

    /// Calls `plant(column, row, object)` for each that stands on a sample of a patch of step 1. The object
    /// lacks its position.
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
    /// Nothing grows below it, even where it is painted.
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
