#include "core/model/ground/ground.h"

#include "core/base/decimal.h"
#include "core/base/registry.h"
#include "core/model/ground/field.h"

#include <map>

namespace levelweft {
namespace {

Result<std::shared_ptr<const Ground>> findGround(const Level& level, const QString& levelPath) {
    for (const GroundKind& kind : registered<GroundKind>()) {
        if (auto found = kind.find(level, levelPath); !found || *found) {
            return found;
        }
    }
    return nullptr;
}

/// The four samples round a place, which is given in samples.
Patch squareAt(double x, double z) {
    return {{sampleBelow(x), sampleBelow(z), 2, 2}};
}

double onTriangles(const Field& corners, const Lattice& square, double x, double z) {
    const double alongX = std::clamp(x - static_cast<double>(square.x), 0.0, 1.0);
    const double alongZ = std::clamp(z - static_cast<double>(square.z), 0.0, 1.0);
    const double side = alongX > alongZ ? corners(1, 0) : corners(0, 1);
    return corners(0, 0) + (side - corners(0, 0)) * std::max(alongX, alongZ) +
           (corners(1, 1) - side) * std::min(alongX, alongZ);
}

} // namespace

bool isGroundPrefab(Name prefab) {
    return std::ranges::count(registered<GroundKind>(), prefab, &GroundKind::prefab) > 0;
}

bool isGroundLine(const Object& object) {
    return std::ranges::any_of(registered<GroundKind>(), [&](const GroundKind& kind) {
        return kind.prefab == object.prefab && kind.isLine(object);
    });
}

std::shared_ptr<const Ground> groundOf(const Level& level, const QString& levelPath) {
    return findGround(level, levelPath).value_or(nullptr);
}

std::shared_ptr<const Ground> standingSurfaceOf(const Level& level, const QString& levelPath) {
    if (level.grid.plane != Plane::XZ) {
        return nullptr;
    }
    for (const GroundKind& kind : registered<GroundKind>()) {
        if (auto surface = kind.surface(level)) {
            return surface;
        }
    }
    return groundOf(level, levelPath);
}

std::optional<Error> groundProblem(const Level& level, const QString& levelPath) {
    const auto ground = findGround(level, levelPath);
    return ground ? std::nullopt : std::optional(ground.error());
}

void shareGroundData(const Level& from, Level& to) {
    for (const GroundKind& kind : registered<GroundKind>()) {
        kind.lend(from, to);
    }
}

Area groundAreaOf(const Level& level) {
    Area area;
    for (const GroundKind& kind : registered<GroundKind>()) {
        area = area.united(level.grid.plane == Plane::XZ ? kind.area(level) : Area());
    }
    return area;
}

QString Ground::cacheKeyOver(const Lattice& /*lattice*/) const {
    return key();
}

double Ground::heightAt(double x, double z) const {
    Patch square = squareAt(x / spacing(), z / spacing());
    sampleHeights(square);
    return onTriangles(square.heights, square.lattice, x / spacing(), z / spacing());
}

double Ground::waterDepthAt(double x, double z) const {
    Patch square = squareAt(x / spacing(), z / spacing());
    sampleHeights(square);
    const auto at = [&](const Field& corners) {
        return onTriangles(corners, square.lattice, x / spacing(), z / spacing());
    };
    double surface = seaLevel().value_or(noWater);
    if (square.water.size() > 0) {
        surface = std::max(surface, at((square.water > noWater).select(square.water, square.heights)));
    }
    return std::max(surface - at(square.heights), 0.0);
}

Field Ground::waterDepths(const Patch& patch) const {
    Field depths = (seaLevel().value_or(noWater) - patch.heights).max(0.0F);
    if (patch.water.size() > 0) {
        depths = depths.max(patch.water - patch.heights);
    }
    return depths;
}

Field Ground::openGround(const Patch& patch) const {
    return Field::Ones(patch.lattice.width, patch.lattice.depth);
}

float Ground::inHundredths(double height) {
    return typedValue(std::round(height * 100) / 100);
}

float Ground::standingHeight(double x, double z) const {
    return inHundredths(heightAt(x, z));
}

bool Ground::supports(const Object& object) const {
    return !isGroundLine(object);
}

Patch Ground::patch(const Lattice& lattice) const {
    Patch wider{lattice.grown(1)};
    sampleHeights(wider);
    const auto shifted = [&](int x, int z) {
        return wider.heights.block(1 + x, 1 + z, lattice.width, lattice.depth);
    };
    const auto scale = static_cast<float>(0.5 / (spacing() * lattice.step));
    Patch patch{lattice, shifted(0, 0), (shifted(1, 0) - shifted(-1, 0)) * scale,
                (shifted(0, 1) - shifted(0, -1)) * scale};
    patch.steepness = 1.0F - 1.0F / (1.0F + patch.riseX.square() + patch.riseZ.square());
    if (wider.water.size() > 0) {
        patch.water = wider.water.block(1, 1, lattice.width, lattice.depth);
    }
    return patch;
}

Object followingGround(const Object& object, const Ground& from, Object moved, const Ground& to) {
    const double above =
        exactValue(object.position.y) - exactValue(from.standingHeight(object.position.x, object.position.z));
    // Pickups hover about a cell above what they stand on.
    if (std::abs(above) <= 1.1 * std::max(from.spacing(), 1.0)) {
        moved.position.y =
            typedValue(exactValue(to.standingHeight(moved.position.x, moved.position.z)) + above);
    }
    return moved;
}

void keepOnGround(const Ground& ground, const ObjectStore& before, ObjectStore& after) {
    std::map<std::array<float, 3>, ObjectId> lifted;
    const auto placeOf = [](const Object& object) {
        return std::array{object.position.x, object.position.y, object.position.z};
    };
    for (const ObjectId id : after.differences(before)) {
        Object object = after[id];
        const Vec3 place = object.position;
        if (!object.exists() || !ground.supports(object)) {
            continue;
        }
        if (!before[id].exists()) {
            object.position.y = std::max(place.y, ground.standingHeight(place.x, place.z));
            if (object.position != place) {
                lifted[placeOf(object)] = id;
            }
        } else if (before[id].position.y == place.y && before[id].position != place) {
            object = followingGround(before[id], ground, object, ground);
        }
        after.set(id, object);
    }
    if (lifted.empty()) {
        return;
    }
    // A brush paints at its own height, so it misses an equal object that was lifted onto the ground earlier.
    // Remove the duplicates that this causes.
    before.forEach([&](ObjectId id, const Object& old) {
        if (const auto twin = lifted.find(placeOf(old));
            twin != lifted.end() && after[twin->second] == after[id]) {
            after.markPainted(after.isPainted(twin->second) ? ObjectIds{id} : ObjectIds());
            after.remove(twin->second);
        }
    });
}

} // namespace levelweft
