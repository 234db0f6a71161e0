#pragma once

#include "core/model/meshes/mesh.h"
#include "ui/view3d/shader_program.h"

#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>

#include <Eigen/Core>

namespace levelweft {

/// Draws many instances of a mesh, with its materials. Create and destroy it while an OpenGL context is
/// current.
class MeshDrawer {
public:
    struct Instance {
        Eigen::Matrix3f basis;
        /// Relative to the camera's eye.
        Eigen::Vector3f center;
        /// 1 for a selected object, -1 for one below the storey in view, and otherwise 0.
        float veil;
    };
    enum class Pass {
        /// Draws into the frame's shadow map.
        Shadows,
        Solid,
        /// Draws the alpha-blended materials, and so comes after `Solid`.
        Glass,
        /// Draws all materials, translucent.
        Ghosts,
        /// Draws without lighting.
        Unlit,
    };

    MeshDrawer();

    /// Drops the uploaded copies of all meshes. They are keyed by address, so call this before a mesh is
    /// destroyed.
    void forgetMeshes() { uploaded_.clear(); }
    /// `isMirrored` says that the instances have a negative determinant, which reverses their winding.
    void draw(const Frame& frame, Pass pass, const Mesh& mesh, const std::vector<Instance>& instances,
              bool isMirrored = false);

private:
    struct Uploaded {
        QOpenGLBuffer vertices;
        QOpenGLBuffer indices;
        std::vector<Mesh::Part> parts;
    };

    void useMaterial(const Frame& frame, Pass pass, const Material& material);
    void bindMap(const Material& material);

    ProgramVariants programs_{"object", "object"};
    QOpenGLVertexArrayObject layout_;
    QOpenGLBuffer instances_;
    std::map<const Mesh*, Uploaded> uploaded_;
    std::map<std::weak_ptr<const Texture>, std::unique_ptr<QOpenGLTexture>, std::owner_less<>> textures_;
};

} // namespace levelweft
