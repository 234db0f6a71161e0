#pragma once

#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"
#include "core/render/grid_indices.h"

#include <deque>
#include <unordered_map>

namespace levelweft {

/// The shape of each prefab, for the 3D view and glTF alike. A shape is one unit large, and is upright at its
/// prefab's default rotation. On XZ it stands on the object's position; on XY it is centered there.
class PrefabMeshes {
public:
    /// An index of a mesh. Numbers are given out consecutively from 0.
    using Number = std::uint32_t;

    PrefabMeshes(const Palette& palette, Plane plane) : prefabs_(palette), plane_(plane) {}

    /// The mesh for an object. Objects that look alike get the same one.
    Number numberOf(const Object& object, bool isFar = false);
    /// The mesh is empty for a prefab that is not drawn, such as Terrain, and for a zone, a path or a note.
    const Mesh& operator[](Number number) const { return meshes_[number]; }
    const Prefab& prefab(Name name) { return prefabs_[name]; }

private:
    PrefabTable prefabs_;
    Plane plane_;
    std::unordered_map<std::uint64_t, Number> numbers_;
    std::deque<Mesh> meshes_;
};

} // namespace levelweft
