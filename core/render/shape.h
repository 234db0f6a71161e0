#pragma once

#include "core/render/mesh_builder.h"

#include <map>

namespace levelweft {

/// What a shape may vary with.
struct ShapeDetail {
    /// Rows of windows, so that a stretched building has more of them and not taller ones.
    int storeys = 2;
    /// Seen from afar, it needs only its outline.
    bool isFar = false;
};

/// Builds a shape one cell large that stands on y = 0 and faces +Z, starting in its prefab's color. Floors
/// hang below y = 0.
using PrefabShape = void (*)(const MeshBuilder&, ShapeDetail);
/// By the name of the built-in art that they stand for.
using PrefabShapes = std::map<QString, PrefabShape>;

PrefabShapes structureShapes();
PrefabShapes figureShapes();
PrefabShapes plantShapes();
PrefabShapes platformShapes();
PrefabShapes trackShapes();

} // namespace levelweft
