#pragma once

#include "core/base/parameter.h"
#include "core/generate/terrain/land/noise.h"
#include "core/generate/terrain/maps/heightmap.h"

namespace levelweft {

/// The generated shape of the land, before any sculpting.
class Landform {
public:
    /// `source`, unless null, is stretched over `area` in place of the noise.
    Landform(const Values& values, std::shared_ptr<const Heightmap> source, const Lattice& area);

    /// Heights as fractions of the terrain's height, from 0 to 1.
    Field shares(const Lattice& lattice) const;

private:
    Field fromNoise(const Lattice& lattice) const;
    Field fromSource(const Lattice& lattice) const;
    Field curved(const Field& shares) const;
    Field islandMask(const Lattice& lattice) const;

    std::shared_ptr<const Heightmap> source_;
    Lattice area_;
    Noise peaks_;
    Noise plains_;
    Noise ranges_;
    float mountains_;
    float plainsHeight_;
    float plainsRelief_;
    std::array<float, 3> curve_;
    float terraces_;
    float terraceStrength_;
    std::int64_t islandSize_;
};

} // namespace levelweft
