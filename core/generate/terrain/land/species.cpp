#include "core/generate/terrain/land/species.h"

#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/generate/terrain/land/bands.h"
#include "core/generate/terrain/land/noise.h"
#include "core/generate/terrain/lists/entry_list.h"

namespace levelweft {
namespace {

std::vector<Fields> sizesAround(double size) {
    if (size == 0) {
        return {Fields()};
    }
    std::vector<Fields> sizes;
    for (const double factor : {0.75, 0.9, 1.0, 1.1, 1.25}) {
        const float scale = typedValue(std::max(std::round(size * factor * 10), 1.0) / 10);
        sizes.push_back(Fields().withScale({scale, scale, scale}));
    }
    return sizes;
}

/// The number that seeds a plant: the index of a standard plant, or a hash of any other's name.
std::uint64_t numberOf(const QString& name) {
    const auto kind =
        std::ranges::find(plantKinds, name, [](const PlantKind& one) { return QString(one.key); });
    return kind == plantKinds.end() ? hashOfName(name) : kind - plantKinds.begin();
}

} // namespace

Species::Species(const Values& values, const Values& plant, std::optional<Sculpting> paint)
    : prefab_(plant.text("prefab")), isTree_(plant.text("kind") == "tree"),
      seed_(hashOf(values.integer("seed"), 's', numberOf(plant.text("name")))),
      sizes_(sizesAround(plant.number("scale"))), paint_(std::move(paint)) {
    const auto own = [&](const char* name) { return plant.number(name); };
    const double height = values.number("height");
    const double sea = values.number("sea-level");
    const double shore = sea > 0 ? sea + std::max(values.number("sand-band"), 0.002) : 0;
    spacing_ = static_cast<int>(own("spacing"));
    density_ = plant.flag("wild") ? static_cast<float>(own("density")) : 0;
    clusterSize_ = values.number("cluster-size") / (isTree_ ? 1 : 3);
    shore_ = static_cast<float>(shore * height);
    low_ = static_cast<float>(std::max(own("low"), shore) * height);
    high_ = static_cast<float>(own("high") * height);
    leastSteepness_ = steepnessOf(own("min-slope"));
    mostSteepness_ = steepnessOf(std::min(own("max-slope"), values.number("rock-slope")));
}

Field Species::density(const Patch& patch, const Field& open) const {
    Field density = density_ == 0 ? Field(Field::Zero(patch.lattice.width, patch.lattice.depth))
                                  : smoothStep(noiseField({seed_, clusterSize_, 2, 2.7}, patch.lattice),
                                               1 - density_, 0.1F);
    const float* heights = patch.heights.data();
    const float* steepness = patch.steepness.data();
    float* values = density.data();
    for (Eigen::Index at = 0, count = density.size(); at < count; ++at) {
        const int suits = int{heights[at] >= low_} & int{heights[at] <= high_} &
                          int{steepness[at] >= leastSteepness_} & int{steepness[at] <= mostSteepness_};
        values[at] *= static_cast<float>(suits);
    }
    if (paint_) {
        paint_->applyTo(density, patch.lattice);
        density = (patch.heights >= shore_ && patch.steepness <= mostSteepness_)
                      .select(density.max(0.0F).min(1.0F), 0.0F);
    }
    if (open.size() > 0) {
        density *= open;
    }
    return density;
}

Species::Candidate Species::candidateIn(std::int64_t squareX, std::int64_t squareZ) const {
    const std::uint64_t hash = hashOf(seed_ + static_cast<std::uint64_t>(squareX), squareZ);
    const auto offset = [&](int shift) {
        return static_cast<std::int64_t>((hash >> shift & 0x3ff) * spacing_ >> 10);
    };
    return {squareX * spacing_ + offset(0), squareZ * spacing_ + offset(10), hash};
}

/// Of two candidates that are too near, the one with the higher hash wins, whether or not it can grow. That
/// needs no look at the ground beyond the patch, so every patch decides alike.
bool Species::isCrowdedOut(const Candidate& candidate, std::int64_t squareX, std::int64_t squareZ) const {
    for (int neighbor = 0; neighbor < 9 && spacing_ > 1; ++neighbor) {
        const Candidate other = candidateIn(squareX + neighbor % 3 - 1, squareZ + neighbor / 3 - 1);
        const std::int64_t x = other.x - candidate.x;
        const std::int64_t z = other.z - candidate.z;
        if (other.hash > candidate.hash && x * x + z * z < spacing_ * spacing_) {
            return true;
        }
    }
    return false;
}

void Species::scatter(const Patch& patch, const Field& open,
                      const std::function<void(int, int, Object)>& plant) const {
    const Lattice& lattice = patch.lattice;
    const Field chances = density(patch, open);
    for (std::int64_t z = floorDivide(lattice.z, spacing_); z * spacing_ < lattice.zAt(lattice.depth); ++z) {
        for (std::int64_t x = floorDivide(lattice.x, spacing_); x * spacing_ < lattice.xAt(lattice.width);
             ++x) {
            const Candidate candidate = candidateIn(x, z);
            const auto column = static_cast<int>(candidate.x - lattice.x);
            const auto row = static_cast<int>(candidate.z - lattice.z);
            if (column < 0 || row < 0 || column >= lattice.width || row >= lattice.depth) {
                continue;
            }
            Random random(candidate.hash);
            if (random.chance(chances(column, row)) && !isCrowdedOut(candidate, x, z)) {
                const auto turn = static_cast<float>(random.below(24) * 15);
                plant(column, row, {prefab_, {}, {0, turn, 0}, random.pick(sizes_)});
            }
        }
    }
}

} // namespace levelweft
