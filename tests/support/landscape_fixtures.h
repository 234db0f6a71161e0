#pragma once

#include "core/edit/painting.h"
#include "core/generate/terrain/generated_ground.h"
#include "tests/support/fixtures.h"
#include "tests/support/terrain_fixtures.h"

#include <QJsonArray>

namespace levelweft {

inline std::shared_ptr<const GeneratedGround> generatedGround(const Level& level) {
    return GeneratedGround::of(level);
}

inline Patch wholePatch(const Level& level) {
    return generatedGround(level)->patch(generatedGround(level)->extent());
}

inline Result<Regenerated> triedTerrain(const QJsonObject& changes) {
    return regenerate({}, terrainRequest(smallTerrain(changes)), Palette::builtIn());
}

/// `level` with some of its terrain's values changed.
inline Level changedTerrain(const Level& level, const QJsonObject& changes) {
    RecipeRequest request = requestOf(level, terrainKind);
    for (const QString& name : changes.keys()) {
        request.values.set(name, changes[name]);
    }
    return regenerate(level, request, Palette::builtIn()).value().level;
}

/// The weight of a layer at a sample.
inline float weightAt(const Level& level, const QString& layer, int x, int z) {
    const auto ground = generatedGround(level);
    const auto index =
        std::ranges::find(ground->layers(), layer, &GroundLayer::name) - ground->layers().begin();
    return ground->splat(ground->patch({x, z})).weights.at(index)(0, 0);
}

inline std::vector<QPointF> placesOf(const Level& level, const char* prefab) {
    std::vector<QPointF> places;
    for (const Object& object : level.objects.at(objectsNamed(level, Name(prefab)))) {
        places.push_back(level.grid.pointOf(object.position));
    }
    return places;
}

} // namespace levelweft
