#pragma once

#include "core/generate/terrain/terrain_parameters.h"
#include "core/generate/terrain/terrain_recipe.h"

namespace levelweft {

/// A small terrain with hills, water and woods, and `changes` on top.
inline Values smallTerrain(const QJsonObject& changes = {}) {
    QJsonObject json = {
        {"size", 65}, {"wavelength", 48}, {"height", 20}, {"sea-level", 0.17}, {"cluster-size", 30}};
    for (const QString& name : changes.keys()) {
        json[name] = changes[name];
    }
    return Values(json).completed(terrainParameters()).value();
}

/// `level` regenerated with these values, keeping its sculpting.
inline Level withTerrain(const Level& level, const Values& values) {
    const RecipeState* state = recipeOfKind(level.recipes, terrainKind);
    const RecipeRequest request = terrainRequest(values, state ? state->data : QJsonObject());
    return regenerate(level, request, Palette::builtIn()).value().level;
}

inline Level terrainLevel(const QJsonObject& changes = {}) {
    return withTerrain({}, smallTerrain(changes));
}

inline ObjectIds treesOf(const Level& level) {
    ObjectIds ids = level.objects.ids();
    std::erase_if(ids, [&](ObjectId id) { return !level.objects[id].prefab.view().starts_with("Tree"); });
    return ids;
}

} // namespace levelweft
