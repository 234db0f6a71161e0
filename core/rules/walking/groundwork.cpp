#include "core/rules/walking/groundwork.h"

#include "core/model/coverage.h"
#include "core/model/ground/ground.h"

namespace levelweft {
namespace {

constexpr float nowhere = -std::numeric_limits<float>::infinity();

/// The tops of what is under a position, or `nowhere`.
struct Support {
    float floor = nowhere;
    /// A block's top if it was placed by its middle, and if it was placed by its foot.
    float block = nowhere;
    float drawnBlock = nowhere;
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
            if (top <= height + grid.cellSize / 20 && drawn > height - reachOfPieces(grid) &&
                top > support.block) {
                support.block = top;
                support.drawnBlock = drawn;
            }
        }
    }
    for (const Tread& tread : treads) {
        const float sink = tread.kind == Tread::Plain ? sinkOfPieces(grid) : reachOfPieces(grid);
        support.floor = tread.height <= height + sink ? std::max(support.floor, tread.height) : support.floor;
    }
    return support;
}

/// The highest that a wall or a floor begins at, just under `height`.
float structureUnder(Playfield& field, float height) {
    const float highest = height + sinkOfPieces(field.grid());
    const float lowest = height - reachOfPieces(field.grid());
    float found = nowhere;
    field.level().objects.forEach([&](ObjectId, const Object& object) {
        if (const float base = object.position.y; base > lowest && base <= highest && base > found) {
            const Role role = field.bodies().prefabOf(object).role;
            found = role == Role::Solid || role == Role::Barrier || role == Role::Floor ? base : found;
        }
    });
    return found;
}

} // namespace

Groundwork groundworkOf(Playfield& field, bool needsFloors) {
    const Grid& grid = field.grid();
    if (grid.plane != Plane::XZ) {
        return {.flatGround = needsFloors ? std::nullopt : std::optional(0.0F)};
    }
    Groundwork work{needsFloors ? nullptr : groundOf(field.level(), field.source().path)};
    // A room that is entered only by its doorways has no spawn.
    const ObjectIds& ends = field.roles().spawns.empty() ? field.roles().exits : field.roles().spawns;
    const Vec3 spawn =
        ends.empty() ? field.source().start.value_or(Vec3()) : field.level().objects[ends.front()].position;
    const Support support = supportAt(field, spawn);
    const float reach = reachOfPieces(grid);
    const auto standsAt = [&](float height) {
        work.lift = spawn.y - height < reach ? std::max(spawn.y - height, 0.0F) : 0;
    };
    if (support.block != nowhere) {
        work.topOfGroundBlocks = support.block + static_cast<float>(grid.cellSize / 20);
    }
    if (work.terrain && (work.terrain->isEndless() || work.terrain->area().contains(grid.pointOf(spawn)))) {
        work.topOfGroundBlocks = nowhere;
        return work;
    }
    const bool isOnBlock = !needsFloors && support.block > support.floor + grid.cellSize / 20;
    if (needsFloors || (!isOnBlock && support.floor > spawn.y - reach)) {
        work.topOfGroundBlocks =
            std::min(work.topOfGroundBlocks, support.floor + static_cast<float>(grid.cellSize / 20));
        standsAt(support.floor);
        return work;
    }
    const float structure = isOnBlock ? support.drawnBlock : structureUnder(field, spawn.y);
    // With nothing level with it, the spawn drops onto a floor however far below.
    if (structure != nowhere || support.floor == nowhere) {
        // A start that was chosen with the pointer is far above everything.
        work.flatGround = structure != nowhere ? std::min(structure, spawn.y) : (ends.empty() ? 0 : spawn.y);
        standsAt(*work.flatGround);
    }
    return work;
}

} // namespace levelweft
