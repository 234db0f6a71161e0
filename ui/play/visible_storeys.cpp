#include "ui/play/visible_storeys.h"

namespace levelweft {

void hideOtherStoreys(const Game& game, const Level& scene, ObjectIds& ids) {
    const Grid& grid = scene.grid;
    if (grid.plane != Plane::XZ || game.isOutdoors()) {
        return;
    }
    const double headroom = 0.95 * std::max(grid.cellSize, 2.0);
    PrefabTable prefabs(game.palette());
    const auto heightOf = [&](ObjectId id) { return scene.objects[id].position.y; };
    const auto roleOf = [&](ObjectId id) { return prefabs[scene.objects[id].prefab].role; };
    const auto objectsOver = [&](Vec3 position) {
        ObjectIds over = game.simulation().field().index().covering(grid.pointOf(position));
        std::erase_if(over, [&](ObjectId id) { return heightOf(id) < position.y + headroom; });
        return over;
    };
    const Vec3 feet = game.simulation().position();
    if (std::ranges::count(objectsOver(feet), Role::Floor, roleOf) > 0) {
        std::erase_if(ids, [&](ObjectId id) { return heightOf(id) >= feet.y + headroom; });
    }
    const float highest = ids.empty() ? feet.y : heightOf(std::ranges::max(ids, {}, heightOf));
    // Layers are drawn in their order at any height, so a key downstairs would lie on top of the floor above.
    std::erase_if(ids, [&](ObjectId id) {
        const Object& object = scene.objects[id];
        const auto hidesIt = [&](ObjectId other) {
            return heightOf(other) <= highest &&
                   (roleOf(other) == Role::Floor || roleOf(other) == Role::Solid);
        };
        return object.position.y + headroom <= highest && roleOf(id) != Role::Floor &&
               std::ranges::any_of(objectsOver(object.position), hidesIt);
    });
}

} // namespace levelweft
