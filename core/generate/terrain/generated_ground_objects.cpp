// The members of `GeneratedGround` that place objects on it: plants, and what is laid along paths.

#include "core/base/decimal.h"
#include "core/generate/terrain/generated_ground.h"

namespace levelweft {

Field GeneratedGround::roomForPlants(const Patch& unshiftedPatch) const {
    const Lattice& lattice = unshiftedPatch.lattice;
    const Field scree = land_->scree(lattice);
    if (scree.size() == 0 && unshiftedPatch.water.size() == 0 && !hasPaths() && !cover_.isPainted()) {
        return {};
    }
    Field room = scree.size() > 0 ? Field(1.0F - scree) : Field(Field::Ones(lattice.width, lattice.depth));
    if (unshiftedPatch.water.size() > 0) {
        const auto bank = static_cast<float>(spacing() * 0.2);
        room = (unshiftedPatch.water + bank > unshiftedPatch.heights).select(0.0F, room);
    }
    cover_.clear(room, lattice);
    paths_.clear(room, lattice);
    return room;
}

std::vector<PlantDensity> GeneratedGround::growth(const Patch& patch) const {
    std::vector<PlantDensity> all;
    all.reserve(species_.size());
    const std::optional<Patch> moved = unshifted(patch);
    const Patch& land = moved ? *moved : patch;
    const Field room = roomForPlants(land);
    for (const Species& species : species_) {
        const auto square = static_cast<float>(species.spacing() * species.spacing());
        all.push_back({species.prefab(), species.isTree(), species.density(land, room) / square});
        sites_.clear(all.back().density, land.lattice);
    }
    return all;
}

void GeneratedGround::scatter(const Patch& patch, Plants plants, Objects& objects) const {
    std::vector<bool> taken(patch.heights.size());
    const std::optional<Patch> moved = unshifted(patch);
    const Patch& land = moved ? *moved : patch;
    const Field room = roomForPlants(land);
    // Last kinds first, so that flowers are not crowded out by the grass.
    for (auto species = species_.rbegin(); species != species_.rend(); ++species) {
        if (species->isTree() != (plants == Plants::Trees)) {
            continue;
        }
        species->scatter(land, room, [&](int column, int row, Object object) {
            if (auto sample = taken[row * patch.lattice.width + column];
                !sample && !sites_.isBare(land.lattice.xAt(column), land.lattice.zAt(row))) {
                sample = true;
                object.position = positionOn(patch, column, row);
                objects.push_back(object);
            }
        });
    }
}

Objects GeneratedGround::plants(const Patch& patch) const {
    Objects objects;
    scatter(patch, Plants::Trees, objects);
    if (detailsAreObjects_) {
        scatter(patch, Plants::Details, objects);
    }
    return objects;
}

Objects GeneratedGround::scenery(const Patch& patch, Plants plants) const {
    Objects objects;
    scatter(patch, plants, objects);
    if (plants == Plants::Trees || detailsAreObjects_) {
        std::erase_if(objects, [&](const Object& plant) { return holds(plant); });
    }
    return objects;
}

Objects GeneratedGround::laidObjects() const {
    // Things lie close together along a path, so one square of ground serves several.
    constexpr int side = 32;
    Objects objects;
    Patch square{{0, 0, 0, 0}};
    for (auto [place, object] : paths_.laid()) {
        const QPointF world = worldPoint(place);
        if (!area().contains(world)) {
            continue;
        }
        const QPointF sample = world / spacing();
        const std::int64_t x = floorDivide(sampleBelow(sample.x()), side) * side;
        const std::int64_t z = floorDivide(sampleBelow(sample.y()), side) * side;
        if (square.lattice.width == 0 || square.lattice.x != x || square.lattice.z != z) {
            square.lattice = {x, z, side + 1, side + 1};
            sampleHeights(square);
        }
        const float ground = interpolated(square.heights, sample.x() - static_cast<double>(x),
                                          sample.y() - static_cast<double>(z));
        object.position = {inHundredths(world.x()), stepped(ground), inHundredths(world.y())};
        objects.push_back(object);
    }
    return objects;
}

} // namespace levelweft
