#include "core/generate/terrain/land/landform.h"

#include "core/base/random.h"

namespace levelweft {
namespace {

Noise peaksOf(const Values& values) {
    const QString kind = values.text("noise");
    return {hashOf(values.integer("seed"), 'p'),
            values.number("wavelength"),
            static_cast<int>(values.integer("octaves")),
            values.number("lacunarity"),
            values.number("gain"),
            kind == "fbm" ? Fractal::Fbm : (kind == "ridged" ? Fractal::Ridged : Fractal::Billow)};
}

float share(const Values& values, const QString& name) {
    return static_cast<float>(values.number(name));
}

} // namespace

Landform::Landform(const Values& values, std::shared_ptr<const Heightmap> source, const Lattice& area)
    : source_(std::move(source)), area_(area), peaks_(peaksOf(values)),
      plains_{scramble(peaks_.seed), peaks_.wavelength, std::min(peaks_.octaves, 5), peaks_.lacunarity,
              peaks_.gain},
      ranges_{scramble(plains_.seed), peaks_.wavelength * values.number("range-width"), 2},
      mountains_(share(values, "mountains")), plainsHeight_(share(values, "plains-height")),
      plainsRelief_(share(values, "plains-relief")),
      curve_{share(values, "curve-low"), share(values, "curve-middle"), share(values, "curve-high")},
      terraces_(share(values, "terraces")), terraceStrength_(share(values, "terrace-strength")),
      islandSize_(values.integer("island-size")) {}

Field Landform::shares(const Lattice& lattice) const {
    Field heights = source_ ? curved(fromSource(lattice)) : fromNoise(lattice);
    if (islandSize_ > 0) {
        heights *= islandMask(lattice);
    }
    if (terraces_ > 0) {
        const Field steps = heights * terraces_;
        const Field whole = steps.floor();
        heights +=
            ((whole + smoothStep(steps - whole, 0.5F, 0.22F)) / terraces_ - heights) * terraceStrength_;
    }
    return heights.max(0.0F).min(1.0F);
}

Field Landform::fromNoise(const Lattice& lattice) const {
    Field heights = plainsHeight_ + (noiseField(plains_, lattice) - 0.5F) * plainsRelief_;
    if (mountains_ > 0) {
        Field peaks = curved(noiseField(peaks_, lattice).max(0.0F).min(1.0F));
        if (mountains_ < 1) {
            // The cube lets the ends of the slider pass beyond nearly all of the mask's values.
            const float bias = 0.5F - mountains_;
            peaks *=
                smoothStep(noiseField(ranges_, lattice), 0.5F + bias * (0.4F + 3.6F * bias * bias), 0.22F);
        }
        heights += peaks * (1.0F - heights);
    }
    return heights;
}

Field Landform::fromSource(const Lattice& lattice) const {
    const auto& samples = source_->samples;
    const double scaleX = static_cast<double>(samples.rows() - 1) / (area_.width - 1);
    const double scaleZ = static_cast<double>(samples.cols() - 1) / (area_.depth - 1);
    return Field::NullaryExpr(lattice.width, lattice.depth, [&](Eigen::Index column, Eigen::Index row) {
        return interpolated(samples, static_cast<double>(lattice.xAt(column) - area_.x) * scaleX,
                            static_cast<double>(lattice.zAt(row) - area_.z) * scaleZ) /
               Heightmap::top;
    });
}

/// A Bezier curve from 0 to 1 with three handles. At a quarter, a half and three quarters it is straight.
Field Landform::curved(const Field& shares) const {
    const auto rest = 1.0F - shares;
    return shares * (rest * (rest * (rest * (4 * curve_[0]) + shares * (6 * curve_[1])) +
                             shares * shares * (4 * curve_[2])) +
                     shares * shares * shares);
}

/// 1 in the middle of each island's square and 0 at its edges, so that the world stays endless.
Field Landform::islandMask(const Lattice& lattice) const {
    const auto squaredOffset = [&](std::int64_t sample) {
        const auto within = static_cast<float>(sample - floorDivide(sample, islandSize_) * islandSize_);
        const float offset = 2 * within / static_cast<float>(islandSize_) - 1;
        return offset * offset;
    };
    const Eigen::ArrayXf across = Eigen::ArrayXf::NullaryExpr(
        lattice.width, [&](Eigen::Index column) { return squaredOffset(lattice.xAt(column)); });
    Field distances(lattice.width, lattice.depth);
    for (int row = 0; row < lattice.depth; ++row) {
        distances.col(row) = across + squaredOffset(lattice.zAt(row));
    }
    const Noise coast{scramble(ranges_.seed), static_cast<double>(islandSize_) / 3, 2};
    return 1.0F - smoothStep(distances * (1.0F + (noiseField(coast, lattice) - 0.45F).max(0.0F) * 3.0F),
                             0.52F, 0.48F);
}

} // namespace levelweft
