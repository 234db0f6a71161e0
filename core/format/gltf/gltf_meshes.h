#pragma once

#include "core/model/meshes/mesh.h"

#include <map>

namespace tinygltf {
class Model;
}

namespace levelweft {

/// Collects everything in a glTF file but its nodes: meshes, materials and textures, each stored once. Meshes
/// come in Unity's left-handed space, and Z is mirrored to give glTF's right-handed one.
class GltfMeshes {
public:
    GltfMeshes();
    GltfMeshes(const GltfMeshes&) = delete;
    GltfMeshes& operator=(const GltfMeshes&) = delete;
    ~GltfMeshes();

    /// Returns the mesh's index. The mesh must have triangles.
    int add(const QString& name, const Mesh& mesh);
    std::size_t byteCount() const;
    /// The bytes of a .glb file without nodes. Its one scene is named `title` and has node 0 as its root.
    std::string glbFile(const QString& title);

private:
    int addView(const void* bytes, std::size_t length, int target);
    template <class Item>
    int addAccessor(const std::vector<Item>& items, int componentType, int type);
    int materialIndex(const Material& material);
    int textureIndex(const Material& material, Material::Map map);

    std::unique_ptr<tinygltf::Model> model_;
    std::vector<Material> materials_;
    std::map<std::shared_ptr<const Texture>, int> images_;
};

} // namespace levelweft
