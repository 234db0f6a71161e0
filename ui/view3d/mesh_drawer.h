#pragma once

#include "core/model/meshes/mesh.h"
#include "ui/view3d/program.h"

#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>

#include <Eigen/Core>

namespace levelweft {

/// Draws many instances of a mesh, with its materials. It lives and dies with a current context.
class MeshDrawer {
public:
    struct Instance {
        Eigen::Matrix3f basis;
        /// From the eye.
        Eigen::Vector3f center;
        /// 1 for a selected object, -1 for one below the storey in view.
        float veil;
    };
    enum class Pass {
        /// Into the frame's shadow map.
        Shadows,
        Solid,
        /// What blends with the things behind it, and so comes after them.
        Glass,
        /// Everything, faintly.
        Ghosts,
        /// In its own color, whichever way it faces.
        Unlit,
    };

    MeshDrawer();

    /// Drops what it has kept of the meshes that it was given, which must be done before any of them goes.
    void forgetMeshes() { uploaded_.clear(); }
    /// `isMirrored` says that the instances are inside out.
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

    Programs programs_{"object", "object"};
    QOpenGLVertexArrayObject layout_;
    QOpenGLBuffer instances_;
    std::map<const Mesh*, Uploaded> uploaded_;
    std::map<std::weak_ptr<const Texture>, std::unique_ptr<QOpenGLTexture>, std::owner_less<>> textures_;
};

} // namespace levelweft
