#include "core/generate/terrain/land/noise.h"

#include "core/base/random.h"

#include <cmath>
#include <limits>
#include <memory>

namespace levelweft {
namespace {

/// The columns that are worked on at once: few enough for every octave's rows to stay in the first cache.
constexpr int stripWidth = 192;

using Row = Eigen::Array<float, Eigen::Dynamic, 1, 0, stripWidth>;
using Gradient = std::array<float, 2>;

/// Sixteen directions, none along an axis, where a gradient would draw a straight line in the noise.
constexpr std::array<Gradient, 16> gradients = [] {
    constexpr std::array<float, 4> cosines = {0.98078528F, 0.83146961F, 0.55557023F, 0.19509032F};
    std::array<Gradient, 16> all{};
    for (std::size_t at = 0; at < all.size(); ++at) {
        all[at] = {cosines[at % 4] * (at & 4 ? -1.0F : 1.0F), cosines[3 - at % 4] * (at & 8 ? -1.0F : 1.0F)};
    }
    return all;
}();

std::uint32_t lineHash(std::uint64_t seed, std::int64_t line) {
    return static_cast<std::uint32_t>(scramble(seed + static_cast<std::uint64_t>(line) * goldenGamma));
}

const Gradient& gradientOf(std::uint32_t columnHash, std::uint32_t rowHash) {
    const std::uint32_t mixed = (columnHash ^ rowHash) * 0x9e3779b1U;
    return gradients[((mixed ^ mixed >> 15) * 0x85ebca6bU) >> 28];
}

float fade(float along) {
    return along * along * along * (along * (along * 6 - 15) + 10);
}

/// The whole part of a place among the gradients, and the rest.
std::pair<std::int64_t, float> split(double place) {
    auto whole = static_cast<std::int64_t>(place);
    whole -= static_cast<int>(place < static_cast<double>(whole));
    return {whole, static_cast<float>(place - static_cast<double>(whole))};
}

/// One octave over a strip of columns. Each row of gradients is reduced, once, to a value and a slope along Z
/// per column; every row of samples up to the next row of gradients is then a weighted sum of four arrays.
class OctaveStrip {
public:
    void start(const Octave& octave, const Lattice& strip) {
        octave_ = octave;
        nearRow_ = std::numeric_limits<std::int64_t>::min();
        lineCount_ = 0;
        along_.resize(strip.width);
        faded_.resize(strip.width);
        std::int64_t lastLine = std::numeric_limits<std::int64_t>::min();
        for (int column = 0; column < strip.width; ++column) {
            const auto [left, along] =
                split(static_cast<double>(strip.xAt(column)) * octave.frequency + octave.shiftX);
            for (std::int64_t line = std::max(left, lastLine + 1); line <= left + 1; ++line) {
                lineHashes_[lineCount_++] = lineHash(octave.seed, line);
            }
            lastLine = left + 1;
            leftLines_[column] = lineCount_ - 2;
            along_[column] = along;
            faded_[column] = fade(along);
        }
    }

    float amplitude() const { return octave_.amplitude; }

    /// The octave along a row of samples, times `scale`, as an expression that holds until the next call.
    auto row(std::int64_t z, float scale) {
        const auto [row, along] = split(static_cast<double>(z) * octave_.frequency + octave_.shiftZ);
        if (row != nearRow_) {
            if (row != nearRow_ + 1) {
                reduce(row);
            }
            reduce(row + 1);
            nearRow_ = row;
        }
        const Reduced& near = reduced_[row & 1];
        const Reduced& far = reduced_[(row + 1) & 1];
        const float farShare = fade(along) * scale;
        const float nearShare = scale - farShare;
        return (near.value * nearShare + near.slope * (nearShare * along)) +
               (far.value * farShare + far.slope * (farShare * (along - 1)));
    }

private:
    struct Reduced {
        Row value;
        Row slope;
    };

    void reduce(std::int64_t row) {
        const std::uint32_t rowHash = lineHash(~octave_.seed, row);
        for (int line = 0; line < lineCount_; ++line) {
            lineGradients_[line] = gradientOf(lineHashes_[line], rowHash);
        }
        // Per column: the left gradient's X and Z, then the right one's.
        Eigen::Array<float, Eigen::Dynamic, 4, 0, stripWidth> parts(along_.size(), 4);
        for (int column = 0; column < along_.size(); ++column) {
            const Gradient* pair = &lineGradients_[leftLines_[column]];
            parts(column, 0) = pair[0][0];
            parts(column, 1) = pair[0][1];
            parts(column, 2) = pair[1][0];
            parts(column, 3) = pair[1][1];
        }
        const auto left = parts.col(0) * along_;
        reduced_[row & 1].value = left + (parts.col(2) * (along_ - 1.0F) - left) * faded_;
        reduced_[row & 1].slope = parts.col(1) + (parts.col(3) - parts.col(1)) * faded_;
    }

    std::array<Reduced, 2> reduced_;
    Row along_;
    Row faded_;
    Octave octave_;
    std::int64_t nearRow_;
    /// The columns of gradients that the strip touches, and which of them is left of each sample.
    int lineCount_;
    std::array<std::uint32_t, 2 * stripWidth> lineHashes_;
    std::array<Gradient, 2 * stripWidth> lineGradients_;
    std::array<int, stripWidth> leftLines_;
};

/// Each ridge is weighted by the one before it, so that valleys stay smooth and peaks gather the detail.
void sumRidges(Row& sum, OctaveStrip* octaves, int count, std::int64_t z) {
    Row weight = Row::Ones(sum.size());
    for (int at = 0; at < count; ++at) {
        weight *= (1.0F - octaves[at].row(z, 1.4F).abs()).square();
        sum += weight * octaves[at].amplitude();
        weight = (weight * 1.6F).min(1.0F);
    }
}

void sumOctaves(Row& sum, Fractal fractal, OctaveStrip* octaves, int count, std::int64_t z) {
    sum.setConstant(fractal == Fractal::Fbm ? 0.5F : 0.0F);
    if (fractal == Fractal::Ridged) {
        sumRidges(sum, octaves, count, z);
        return;
    }
    for (int at = 0; at < count; ++at) {
        const auto row = octaves[at].row(z, octaves[at].amplitude());
        if (fractal == Fractal::Fbm) {
            sum += row;
        } else {
            sum += row.abs();
        }
    }
}

} // namespace

std::array<float, 2> Octave::gradientAt(std::int64_t x, std::int64_t z) const {
    return gradientOf(lineHash(seed, x), lineHash(~seed, z));
}

std::vector<Octave> octavesOf(const Noise& noise) {
    std::vector<Octave> octaves(noise.octaves);
    Random random(noise.seed);
    double frequency = 1 / noise.wavelength;
    double amplitude = 1;
    double sum = 0;
    double sumOfSquares = 0;
    for (Octave& octave : octaves) {
        octave = {random.next(), frequency, 0.15 + 0.7 * random.unit(), 0.15 + 0.7 * random.unit(),
                  static_cast<float>(amplitude)};
        sum += amplitude;
        sumOfSquares += amplitude * amplitude;
        frequency *= noise.lacunarity;
        amplitude *= noise.gain;
    }
    const double scale = noise.fractal == Fractal::Fbm ? 0.62 / std::sqrt(sumOfSquares)
                                                       : (noise.fractal == Fractal::Billow ? 2 : 1) / sum;
    for (Octave& octave : octaves) {
        octave.amplitude *= static_cast<float>(scale);
    }
    return octaves;
}

Field noiseField(const Noise& noise, const Lattice& lattice) {
    const std::vector<Octave> octaves = octavesOf(noise);
    const auto strips = std::make_unique_for_overwrite<OctaveStrip[]>(octaves.size());
    Field field(lattice.width, lattice.depth);
    for (int first = 0; first < lattice.width; first += stripWidth) {
        Lattice strip = lattice;
        strip.x = lattice.xAt(first);
        strip.width = std::min(stripWidth, lattice.width - first);
        for (std::size_t at = 0; at < octaves.size(); ++at) {
            strips[at].start(octaves[at], strip);
        }
        Row sum(strip.width);
        for (int row = 0; row < lattice.depth; ++row) {
            sumOctaves(sum, noise.fractal, strips.get(), noise.octaves, lattice.zAt(row));
            field.col(row).segment(first, strip.width) = sum;
        }
    }
    return field;
}

} // namespace levelweft
