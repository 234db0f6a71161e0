#include "core/base/random.h"
#include "core/generate/terrain/land/noise.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

/// Perlin noise as the textbook has it, one sample at a time.
double plainPerlin(const Octave& octave, std::int64_t sampleX, std::int64_t sampleZ) {
    const double x = static_cast<double>(sampleX) * octave.frequency + octave.shiftX;
    const double z = static_cast<double>(sampleZ) * octave.frequency + octave.shiftZ;
    const auto weight = [](double distance) {
        const double near = 1 - std::abs(distance);
        return 6 * std::pow(near, 5) - 15 * std::pow(near, 4) + 10 * std::pow(near, 3);
    };
    double sum = 0;
    for (const double cornerX : {std::floor(x), std::floor(x) + 1}) {
        for (const double cornerZ : {std::floor(z), std::floor(z) + 1}) {
            const auto gradient = octave.gradientAt(std::llround(cornerX), std::llround(cornerZ));
            sum += weight(x - cornerX) * weight(z - cornerZ) *
                   (gradient[0] * (x - cornerX) + gradient[1] * (z - cornerZ));
        }
    }
    return sum;
}

double plainFractal(const Noise& noise, std::int64_t x, std::int64_t z) {
    double sum = noise.fractal == Fractal::Fbm ? 0.5 : 0;
    double weight = 1;
    for (const Octave& octave : octavesOf(noise)) {
        const double value = plainPerlin(octave, x, z);
        const double ridge = weight * std::pow(1 - std::abs(1.4 * value), 2);
        weight = std::min(1.6 * ridge, 1.0);
        sum += octave.amplitude * std::array{value, ridge, std::abs(value)}[static_cast<int>(noise.fractal)];
    }
    return sum;
}

} // namespace

class NoiseTest : public QObject {
    Q_OBJECT

private slots:
    void theFastNoiseEqualsAPlainOne() {
        Random random(1);
        for (int trial = 0; trial < 30; ++trial) {
            const Noise noise{random.next(),         1 + std::pow(random.unit(), 3) * 400,
                              random.between(1, 10), 1 + random.unit() * 2,
                              random.unit(),         static_cast<Fractal>(trial % 3)};
            const int far = trial % 2 == 0 ? 300 : 5'000'000;
            const Lattice lattice{random.between(-far, far), random.between(-far, far), 230, 12,
                                  1 << random.below(4)};
            const Field field = noiseField(noise, lattice);
            for (int probe = 0; probe < 60; ++probe) {
                const int column = random.between(0, lattice.width - 1);
                const int row = random.between(0, lattice.depth - 1);
                QVERIFY(std::abs(field(column, row) -
                                 plainFractal(noise, lattice.xAt(column), lattice.zAt(row))) < 2e-5);
            }
        }
    }

    void aSampleIsTheSameInAnyLattice() {
        for (const Fractal fractal : {Fractal::Fbm, Fractal::Ridged, Fractal::Billow}) {
            const Noise noise{5, 37.3, 7, 2.1, 0.5, fractal};
            const Field whole = noiseField(noise, {-100, -9, 260, 20});
            QVERIFY((noiseField(noise, {87, -2, 11, 5}) == whole.block(187, 7, 11, 5)).all());
            QVERIFY((noiseField(noise, {-100, -9, 65, 5, 4}) ==
                     whole(Eigen::seqN(0, 65, 4), Eigen::seqN(0, 5, 4)))
                        .all());
        }
    }

    void noWavelengthGivesFlatLand() {
        for (const double wavelength : {1.0, 2.0, 4.0, 8.0, 1.5}) {
            for (std::uint64_t seed = 0; seed < 10; ++seed) {
                const Field field = noiseField({seed, wavelength}, {0, 0, 32, 32});
                QVERIFY(std::sqrt((field - field.mean()).square().mean()) > 0.08F);
            }
        }
    }

    void itIsAsSmoothFiveMillionSamplesOut() {
        const auto roughness = [](std::int64_t origin) {
            const Field field = noiseField({3, 256, 3}, {origin, -origin, 600, 4});
            return (field.topRows(598) - 2 * field.middleRows(1, 598) + field.bottomRows(598))
                .abs()
                .maxCoeff();
        };
        QVERIFY(roughness(5'000'000) > 0);
        QVERIFY(roughness(5'000'000) < 3 * roughness(0));
        QVERIFY(roughness(0) < 1e-3F);
    }
};

const Suite<NoiseTest> suite(__FILE__);

} // namespace levelweft

#include "noise_test.moc"
