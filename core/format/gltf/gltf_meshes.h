#pragma once

#include "core/model/meshes/mesh.h"

#include <map>

namespace tinygltf {
class Model;
}

namespace levelweft {

/// All of a glTF file but its nodes: meshes, materials and textures, each once. It takes Unity's left-handed
/// space, and mirrors Z to give glTF's right-handed one.
class GltfMeshes {
public:
    GltfMeshes();
    GltfMeshes(const GltfMeshes&) = delete;
    GltfMeshes& operator=(const GltfMeshes&) = delete;
    ~GltfMeshes();

    /// Returns the mesh's index. It must have triangles.
    int add(const QString& name, const Mesh& mesh);
    std::size_t byteCount() const;
    /// A .glb file whose one scene has this name and starts at node 0.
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
