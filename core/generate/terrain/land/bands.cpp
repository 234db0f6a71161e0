#include "core/generate/terrain/land/bands.h"

#include "core/base/random.h"
#include "core/generate/terrain/land/noise.h"

#include <QtMath>

namespace levelweft {

float steepnessOf(double degrees) {
    const double sine = std::sin(qDegreesToRadians(degrees));
    return static_cast<float>(sine * sine);
}

Bands::Bands(const Values& values) : seed_(hashOf(values.integer("seed"), 'b')) {
    const double height = values.number("height");
    // A band that starts at the very top is off, however ragged its edge.
    const auto start = [&](const QString& name) {
        return static_cast<float>((values.number(name) < 1 ? values.number(name) : 2) * height);
    };
    blend_ = static_cast<float>(values.number("band-blend")) + 0.01F;
    noise_ = static_cast<float>(values.number("band-noise"));
    sandHeight_ = static_cast<float>((values.number("sea-level") + values.number("sand-band")) * height);
    rockHeight_ = start("rock-height");
    snowHeight_ = start("snow-height");
    heightBlend_ = blend_ * static_cast<float>(height) * 0.1F;
    heightNoise_ = noise_ * static_cast<float>(height) * 0.5F;
    rockSteepness_ = steepnessOf(values.number("rock-slope"));
    meadowShare_ = static_cast<float>(values.number("meadow-share"));
}

Splat Bands::splat(const Patch& patch) const {
    const Field ragged = noiseField({seed_, 22, 3, 2.3, 0.6}, patch.lattice) - 0.5F;
    const Field patches = noiseField({scramble(seed_), 90, 2}, patch.lattice) + ragged * noise_;
    const Field heights = patch.heights + ragged * heightNoise_;
    const Field steepness = patch.steepness * (1.0F + ragged * noise_ * 2.0F);
    const float steepBlend = blend_ * 0.25F * (rockSteepness_ + 0.1F) * 2;

    // Each layer takes its share of what those before it have left, so the weights sum to one.
    Splat splat{std::vector<Field>(SplatLayerCount)};
    Field left = Field::Ones(patch.lattice.width, patch.lattice.depth);
    const auto cover = [&](SplatLayer layer, const auto& share) {
        splat.weights[layer] = left * share;
        left -= splat.weights[layer];
    };
    cover(Snow, smoothStep(heights, snowHeight_, heightBlend_) *
                    (1.0F - smoothStep(steepness, (1 + rockSteepness_) / 2, steepBlend)));
    cover(Rock, smoothStep(steepness, rockSteepness_, steepBlend)
                    .max(smoothStep(heights, rockHeight_, heightBlend_)));
    cover(Sand,
          1.0F - smoothStep(patch.heights + ragged * (heightNoise_ / 10), sandHeight_, heightBlend_ / 5));
    cover(Meadow, 1.0F - smoothStep(patches, meadowShare_ * 1.4F - 0.2F, blend_ / 2));
    splat.weights[Grass] = std::move(left);
    return splat;
}

std::array<std::uint8_t, mostGroundLayers> splatBytes(const Splat& splat, Eigen::Index column,
                                                      Eigen::Index row) {
    // Rounding the running total, and not each weight, keeps the sum.
    std::array<std::uint8_t, mostGroundLayers> bytes{};
    float total = 0;
    int given = 0;
    for (std::size_t layer = 0; layer < splat.weights.size(); ++layer) {
        total += splat.weights[layer](column, row);
        const int due = layer + 1 == splat.weights.size()
                            ? 255
                            : std::clamp(static_cast<int>(total * 510 + 1) / 2, given, 255);
        bytes[layer] = static_cast<std::uint8_t>(due - given);
        given = due;
    }
    return bytes;
}

} // namespace levelweft
