#pragma once

#include "core/model/ground/field.h"

namespace levelweft {

enum class Fractal { Fbm, Ridged, Billow };

/// Perlin noise summed over octaves.
struct Noise {
    std::uint64_t seed = 0;
    /// The wavelength of the first octave, in samples.
    double wavelength = 256;
    int octaves = 1;
    double lacunarity = 2;
    double gain = 0.5;
    Fractal fractal = Fractal::Fbm;
};

/// One octave: sample (x, z) is the point (x, z) * frequency + shift among its gradients. The shift is never
/// whole, because Perlin noise is zero at whole points.
struct Octave {
    std::uint64_t seed = 0;
    double frequency = 1;
    double shiftX = 0;
    double shiftZ = 0;
    /// Scaled so that the sum keeps its spread whatever the number of octaves.
    float amplitude = 1;

    /// The unit gradient at a whole point.
    std::array<float, 2> gradientAt(std::int64_t x, std::int64_t z) const;
};

std::vector<Octave> octavesOf(const Noise& noise);

/// Samples the noise over a lattice. Values are mostly from 0 to 1, and centered on a half for fBm. A
/// sample's value depends on its position alone, bit for bit, whatever lattice it is part of.
Field noiseField(const Noise& noise, const Lattice& lattice);

} // namespace levelweft
