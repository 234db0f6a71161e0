#include "core/rules/walking/base_ground.h"

#include "core/model/ground/ground.h"
#include "core/model/space/cell_coverage.h"

namespace levelweft {
namespace {

constexpr float noHeight = -std::numeric_limits<float>::infinity();

/// The heights of the tops of what is under a position. Each is `noHeight` if there is nothing.
struct Support {
    float floor = noHeight;
    /// The top of a solid block if its position is its middle, and the top if its position is its foot.
    float block = noHeight;
    float drawnBlock = noHeight;
};

Support supportAt(Playfield& field, Vec3 position) {
    const Grid& grid = field.grid();
    Bodies& bodies = field.bodies();
    const CellRange cell{grid.cellOf(position), grid.cellOf(position)};
    const float height = bodies.heightOf(position);
    Support support;
    std::vector<Tread> treads;
    for (const ObjectId id : bodies.near(cell)) {
        const Object& object = field.level().objects[id];
        const Role role = bodies.prefabOf(object).role;
        if (role == Role::Floor && !isGroundPrefab(object.prefab)) {
            bodies.addTreads(object, cell, treads);
        } else if (role == Role::Solid && grid.plane == Plane::XZ &&
                   grid.covers(object, grid.pointOf(position))) {
            const auto top = static_cast<float>(topOf(grid, object));
            const float drawn = 2 * top - object.position.y;
            if (top <= height + grid.cellSize / 20 && drawn > height - mostHeightAboveFloor(grid) &&
                top > support.block) {
                support.block = top;
                support.drawnBlock = drawn;
            }
        }
    }
    for (const Tread& tread : treads) {
        const float sink = tread.kind == Tread::Plain ? mostDepthInFloor(grid) : mostHeightAboveFloor(grid);
        support.floor = tread.height <= height + sink ? std::max(support.floor, tread.height) : support.floor;
    }
    return support;
}

/// The highest base of any wall or floor in the level that is near `height`, or `noHeight`.
float structureUnder(Playfield& field, float height) {
    const float highest = height + mostDepthInFloor(field.grid());
    const float lowest = height - mostHeightAboveFloor(field.grid());
    float found = noHeight;
    field.level().objects.forEach([&](ObjectId, const Object& object) {
        if (const float base = object.position.y; base > lowest && base <= highest && base > found) {
            const Role role = field.bodies().prefabOf(object).role;
            found = role == Role::Solid || role == Role::Barrier || role == Role::Floor ? base : found;
        }
    });
    return found;
}

} // namespace

BaseGround baseGroundOf(Playfield& field, bool needsFloors) {
    const Grid& grid = field.grid();
    if (grid.plane != Plane::XZ) {
        return {.flatGround = needsFloors ? std::nullopt : std::optional(0.0F)};
    }
    BaseGround inferred{needsFloors ? nullptr : groundOf(field.level(), field.source().path)};
    // A room that is entered only by its doorways has no spawn.
    const ObjectIds& ends = field.roles().spawns.empty() ? field.roles().exits : field.roles().spawns;
    const Vec3 spawn =
        ends.empty() ? field.source().start.value_or(Vec3()) : field.level().objects[ends.front()].position;
    const Support support = supportAt(field, spawn);
    const float reach = mostHeightAboveFloor(grid);
    const auto standsAt = [&](float height) {
        inferred.lift = spawn.y - height < reach ? std::max(spawn.y - height, 0.0F) : 0;
    };
    if (support.block != noHeight) {
        inferred.topOfGroundBlocks = support.block + static_cast<float>(grid.cellSize / 20);
    }
    if (inferred.terrain &&
        (inferred.terrain->isEndless() || inferred.terrain->area().contains(grid.pointOf(spawn)))) {
        inferred.topOfGroundBlocks = noHeight;
        return inferred;
    }
    const bool isOnBlock = !needsFloors && support.block > support.floor + grid.cellSize / 20;
    if (needsFloors || (!isOnBlock && support.floor > spawn.y - reach)) {
        inferred.topOfGroundBlocks =
            std::min(inferred.topOfGroundBlocks, support.floor + static_cast<float>(grid.cellSize / 20));
        standsAt(support.floor);
        return inferred;
    }
    const float structure = isOnBlock ? support.drawnBlock : structureUnder(field, spawn.y);
    // If no wall or floor is level with the spawn, it drops onto the floor under it, however far below that
    // is.
    if (structure != noHeight || support.floor == noHeight) {
        // A start that was chosen with the pointer is far above everything, so its height cannot be the
        // ground's.
        inferred.flatGround =
            structure != noHeight ? std::min(structure, spawn.y) : (ends.empty() ? 0 : spawn.y);
        standsAt(*inferred.flatGround);
    }
    return inferred;
}

} // namespace levelweft
