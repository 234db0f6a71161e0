#pragma once

#include "core/model/layers.h"
#include "core/render/models/picture_meshes.h"
#include "core/render/shapes/prefab_meshes.h"

#include <Eigen/Geometry>

namespace levelweft {

/// What each object looks like in 3D, for the view and glTF alike: its model, its tile or sprite, or else its
/// built-in shape. Use it on one thread.
class ObjectMeshes {
public:
    /// An index of a mesh. Numbers are given out consecutively from 0.
    using Number = std::uint32_t;
    /// The levels of detail of a model, each as the `divisions` that is passed to `coarseMesh`.
    static constexpr std::array<int, 6> divisions = {1, 2, 4, 8, 16, 48};

    /// Only the grid, the layers and the stage of `level` are kept.
    ObjectMeshes(const Level& level, const Palette& palette);

    /// The mesh for an object. Objects that look alike get the same one.
    Number numberOf(const Object& object, bool isFar = false);
    /// The mesh is empty for objects that are not drawn, such as Terrain, a zone or a hidden tile.
    const Mesh& operator[](Number number) const { return *entries_[number].mesh; }
    const Eigen::AlignedBox3f& boundsOf(Number number) const { return entries_[number].bounds; }
    bool isModel(Number number) const { return entries_[number].kind == Kind::Model; }
    /// What the object's mesh must be scaled by, before it is turned, to be in world units.
    Eigen::Vector3d scaleOf(Number number, const Object& object) const;
    /// The coarse mesh of a model for `divisions[step]`, or `number` itself if that would save too few
    /// triangles.
    Number coarser(Number number, std::size_t step);

    const Prefab& prefab(Name name) { return shapes_.prefab(name); }

private:
    enum class Kind { Shape, Picture, Model };
    struct Entry {
        const Mesh* mesh;
        Kind kind;
        Eigen::AlignedBox3f bounds;
        /// For a shape: whether it is part of the structure, and whether its prefab's rotation lays it flat.
        bool fillsCells = false;
        bool isLaidFlat = false;
        std::array<std::optional<Number>, divisions.size()> coarser{};
    };

    Number add(const Mesh& mesh, Kind kind);
    Number own(Mesh mesh, Kind kind);
    Number shapeNumber(const Object& object, const Prefab& prefab, bool isFar);
    Number pictureNumber(const Object& object, const Prefab& prefab);
    Number modelNumber(const Prefab& prefab);

    Grid grid_;
    PrefabMeshes shapes_;
    PictureMeshes pictures_;
    DrawOrder order_;
    std::vector<Entry> entries_;
    std::deque<Mesh> owned_;
    /// By the number that `shapes_` gives.
    std::vector<std::optional<Number>> ofShape_;
    NameTable<Number> ofModel_;
    std::vector<std::pair<ModelFile, Number>> ofFile_;
    /// Keyed by the numbers of the prefab and the fields. The entry keeps the fields alive, so that their
    /// number cannot be reused.
    std::unordered_map<std::uint64_t, std::pair<Fields, Number>> ofFields_;
    /// By the prefab's number, the flips and the layer's rank, which is -1 for a hidden one.
    std::map<std::tuple<std::uint32_t, bool, bool, bool, int>, Number> ofPicture_;
};

} // namespace levelweft
