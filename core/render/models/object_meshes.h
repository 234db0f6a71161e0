#pragma once

#include "core/model/layers.h"
#include "core/render/models/picture_meshes.h"
#include "core/render/prefab_meshes.h"

#include <Eigen/Geometry>

namespace levelweft {

/// What each object looks like in 3D, for the view and glTF alike: its model, its tile or sprite, or else its
/// built-in shape. Use it on one thread.
class ObjectMeshes {
public:
    /// Small and dense.
    using Number = std::uint32_t;
    /// How many parts of its longest side each of a model's coarse meshes tells apart.
    static constexpr std::array<int, 6> divisions = {1, 2, 4, 8, 16, 48};

    /// It holds on to nothing of `level` but its grid, its layers and its stage.
    ObjectMeshes(const Level& level, const Palette& palette);

    /// The mesh for an object. Objects that look alike get the same one.
    Number numberOf(const Object& object, bool isFar = false);
    /// It has no triangles for what is not drawn, such as Terrain, a zone or a hidden tile.
    const Mesh& operator[](Number number) const { return *entries_[number].mesh; }
    const Eigen::AlignedBox3f& boundsOf(Number number) const { return entries_[number].bounds; }
    bool isModel(Number number) const { return entries_[number].kind == Kind::Model; }
    /// What the object's mesh must be scaled by, before it is turned, to be in world units.
    Eigen::Vector3d scaleOf(Number number, const Object& object) const;
    /// A model's mesh with `divisions[step]`, or the whole one if that is hardly larger.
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
    /// By the numbers of the prefab and the fields, which are held so that the number stays theirs.
    std::unordered_map<std::uint64_t, std::pair<Fields, Number>> ofFields_;
    /// By the prefab's number, the flips and the layer's rank, which is -1 for a hidden one.
    std::map<std::tuple<std::uint32_t, bool, bool, bool, int>, Number> ofPicture_;
};

} // namespace levelweft
