#pragma once

#include "core/render/shapes/mesh_builder.h"

#include <map>

namespace levelweft {

/// What a shape may vary with.
struct ShapeDetail {
    /// Rows of windows, so that a stretched building has more of them and not taller ones.
    int storeys = 2;
    /// Whether the shape is far away, so that a rough version will do.
    bool isFar = false;
};

/// Builds a shape one cell large that stands on y = 0 and faces +Z, starting in its prefab's color. Floors
/// hang below y = 0.
using PrefabShape = void (*)(const MeshBuilder&, ShapeDetail);
/// Shapes by the name of the built-in art that they correspond to.
using PrefabShapes = std::map<QString, PrefabShape>;

PrefabShapes structureShapes();
PrefabShapes figureShapes();
PrefabShapes plantShapes();
PrefabShapes platformShapes();
PrefabShapes trackShapes();

} // namespace levelweft
