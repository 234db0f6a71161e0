#include "core/edit/track/collisions.h"

#include "core/edit/track/track_map.h"

namespace levelweft {

std::vector<TrackCollision> collisionsIn(const Level& level, const Palette& palette, bool isTrack) {
    struct Claim {
        Cell cell;
        double low;
        double high;
        ObjectId id;
        bool isTile;
    };
    std::vector<Claim> claims;
    PieceShapes shapes(palette, level.grid);
    level.objects.forEach([&](ObjectId id, const Object& object) {
        const PieceShape* shape = shapes.shapeOf(object.prefab);
        if (!shape || (shape->isTile() && !isTrack)) {
            return;
        }
        if (const std::optional<PiecePlace> place = shape->placeOf(object)) {
            for (const Cell cell : shape->body()) {
                claims.push_back({(*place)(cell), place->height + shape->lowest(),
                                  place->height + shape->highest(), id, shape->isTile()});
            }
        }
    });
    std::ranges::sort(claims, [](const Claim& one, const Claim& other) {
        return std::tie(one.cell, one.low, one.id) < std::tie(other.cell, other.low, other.id);
    });
    std::vector<TrackCollision> collisions;
    for (std::size_t at = 1; at < claims.size(); ++at) {
        const Claim& lower = claims[at - 1];
        const Claim& upper = claims[at];
        if (lower.cell != upper.cell || (!collisions.empty() && collisions.back().cell == upper.cell)) {
            continue;
        }
        const bool areLayers =
            lower.isTile && upper.isTile && level.objects[lower.id].prefab != level.objects[upper.id].prefab;
        if (!areLayers && heightsCollide(lower.low, lower.high, upper.low, upper.high, level.grid.cellSize)) {
            collisions.push_back({upper.cell, std::max(lower.id, upper.id), std::min(lower.id, upper.id)});
        }
    }
    return collisions;
}

} // namespace levelweft
