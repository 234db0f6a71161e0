#pragma once

#include "core/model/meshes/mesh.h"
#include "core/model/meshes/side_files.h"

#include <Eigen/Geometry>
#include <assimp/scene.h>

namespace levelweft {

enum class ModelFormat { Gltf, Fbx, Obj };

/// A material, and how its maps lie on a mesh.
struct ReadMaterial {
    Material material;
    unsigned uvChannel = 0;
    /// From Assimp's coordinates to those of `Mesh::Vertex`, with the file's texture transform.
    Eigen::AffineCompact2f uvTransform = Eigen::AffineCompact2f::Identity();
};

/// Adds a clause to `warnings` for each texture that cannot be used.
ReadMaterial readMaterial(const aiScene& scene, const aiMaterial& source, ModelFormat format,
                          ModelSideFiles& files, QStringList& warnings);

} // namespace levelweft
