#include "core/generate/terrain/profile.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/generate/terrain/generated_ground.h"

#include <unordered_map>

namespace levelweft {
namespace {

struct Profile {
    explicit Profile(const GeneratedGround& seen)
        : ground(seen), grid{Plane::XY, seen.spacing()},
          patch(seen.patch({seen.extent().x, seen.extent().z, seen.extent().width})) {}

    Cell topOf(int column) const { return grid.cellOf(ground.positionOn(patch, column, 0)); }

    /// The row of the highest block under or over `cell`. Empty beside the ground.
    std::optional<int> surfaceAt(Cell cell) const {
        const std::int64_t column = cell.u - patch.lattice.x;
        return column >= 0 && column < patch.lattice.width ? std::optional(topOf(static_cast<int>(column)).v)
                                                           : std::nullopt;
    }

    /// Seen from the side, an object's position is its middle.
    Objects plants() const {
        Objects objects = ground.plants(patch);
        for (Object& plant : objects) {
            const double lift = (1 + double{plant.fields.scale().y}) / 2 * grid.cellSize;
            plant.position = grid.positionAt({plant.position.x, plant.position.y + lift});
            plant.rotation = {};
        }
        return objects;
    }

    const GeneratedGround& ground;
    Grid grid;
    Patch patch;
};

/// The cells that belong to the surface wherever it goes, sorted.
Cells anchorsOf(const Profile& profile, const Pins& pins) {
    Cells anchors;
    // Pickups hover about a cell above what they stand on.
    const auto addIfNear = [&](Cell cell, double bottom) {
        if (const auto top = profile.surfaceAt(cell); top && std::abs(bottom - (*top + 0.5)) <= 1.1) {
            anchors.push_back(cell);
        }
    };
    for (const Cell cell : pins.cells) {
        addIfNear(cell, cell.v - 0.5);
    }
    for (const Object& object : pins.objects) {
        addIfNear(profile.grid.cellOf(object.position),
                  object.position.y / profile.grid.cellSize - std::abs(object.fields.scale().y) / 2);
    }
    for (const Object& plant : profile.plants()) {
        anchors.push_back(profile.grid.cellOf(plant.position));
    }
    sortCells(anchors);
    return anchors;
}

/// By how many rows each pinned cell that moves does so.
std::unordered_map<Cell, int> risesOf(const Profile& from, const Profile& to, const Pins& pins) {
    std::unordered_map<Cell, int> rises;
    for (const Cell anchor : anchorsOf(from, pins)) {
        const std::optional<int> before = from.surfaceAt(anchor);
        const std::optional<int> after = to.surfaceAt(anchor);
        if (!before || !after || !holds(pins.cells, anchor) || rises.contains(anchor)) {
            continue;
        }
        for (const int direction : {-1, 1}) {
            for (Cell cell = anchor; holds(pins.cells, cell); cell.v += direction) {
                rises[cell] = *after - *before;
            }
        }
    }
    return rises;
}

} // namespace

Result<Objects> profileOf(const GeneratedGround& ground) {
    const Profile profile(ground);
    const int width = profile.patch.lattice.width;
    if (profile.patch.heights.cast<double>().sum() / profile.grid.cellSize + width > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    Objects objects;
    const Name block("Ground");
    for (int column = 0; column < width; ++column) {
        const Cell top = profile.topOf(column);
        for (int v = 0; v <= top.v; ++v) {
            objects.push_back({block, profile.grid.positionOf({top.u, v})});
        }
    }
    std::ranges::copy(profile.plants(), std::back_inserter(objects));
    return objects;
}

void carryAlongProfile(const GeneratedGround& from, const GeneratedGround& to, Pins& pins) {
    const Profile before(from);
    const std::unordered_map<Cell, int> rises = risesOf(before, Profile(to), pins);
    const auto riseOf = [&](Cell cell) { return rises.contains(cell) ? rises.at(cell) : 0; };
    for (Object& object : pins.objects) {
        if (const int rise = riseOf(before.grid.cellOf(object.position)); rise != 0) {
            object.position.y = typedValue(exactValue(object.position.y) + rise * before.grid.cellSize);
        }
    }
    for (Cell& cell : pins.cells) {
        cell.v += riseOf(cell);
    }
    sortCells(pins.cells);
}

} // namespace levelweft
