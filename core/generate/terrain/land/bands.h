#pragma once

#include "core/base/parameter.h"
#include "core/model/ground/field.h"

namespace levelweft {

/// Converts a slope in degrees to a `Patch::steepness`.
float steepnessOf(double degrees);

/// Decides from height, slope and noise what covers the ground.
class Bands {
public:
    explicit Bands(const Values& values);

    /// The weights of the standard layers.
    Splat splat(const Patch& patch) const;

private:
    std::uint64_t seed_;
    /// Heights are in world units.
    float sandHeight_;
    float rockHeight_;
    float snowHeight_;
    float heightBlend_;
    float heightNoise_;
    float rockSteepness_;
    float blend_;
    float noise_;
    float meadowShare_;
};

/// The weights at one sample as bytes that sum to exactly 255. Those past the last layer are 0.
std::array<std::uint8_t, mostGroundLayers> splatBytes(const Splat& splat, Eigen::Index column,
                                                      Eigen::Index row);

} // namespace levelweft
