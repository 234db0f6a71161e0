#pragma once

#include "core/model/dressing/rule_set.h"

namespace levelweft {

/// The key in `Tileset::extraJson` of its terrain sets, which are stored as the "wangsets" of a Tiled JSON
/// file.
constexpr QLatin1StringView terrainSetsMember("terrainSets");

bool hasTerrainSets(const Tileset& tileset);

/// Adds the tileset, a plain prefab for each of its terrains, and a layer of rules for each of its terrain
/// sets, with the transitions between the terrains. Returns those prefabs.
Result<std::vector<Name>> addTerrainRules(Palette& palette, const Tileset& tileset);

} // namespace levelweft
