#pragma once

#include "ui/view3d/frame.h"
#include "ui/view3d/program.h"

#include <QOpenGLVertexArrayObject>

namespace levelweft {

/// Draws objects, scenery and the route as instances of shared meshes. It lives and dies with a current
/// context.
class ObjectRenderer {
public:
    ObjectRenderer();

    /// Of what is in view, draws about `mostTriangles`, the nearest first.
    void draw(const Frame& frame, const Scene& scene, const ChunkSet& set, std::size_t mostTriangles);

private:
    struct Instance {
        Eigen::Matrix3f basis;
        /// From the eye.
        Eigen::Vector3f center;
        float selected;
    };
    struct Visible {
        Instance instance;
        PrefabMeshes::Number mesh;
        /// Those with the highest are left out first.
        float rank;
    };
    struct Uploaded {
        QOpenGLBuffer vertices;
        QOpenGLBuffer indices;
        int indexCount = 0;
    };

    static Uploaded upload(const Mesh& mesh);
    /// Adds `placed` to `visible_` if it is in view. It shrinks away toward `reach`.
    void consider(const Frame& frame, const Placed& placed, double reach, bool selected = false);
    void considerScenery(const Frame& frame, const Scene& scene, const ChunkSet& set);
    void keepNearest(std::size_t mostTriangles);
    void drawVisible();
    void drawRoute(const Frame& frame, const Scene& scene);
    void drawInstances(Uploaded& mesh, const std::vector<Instance>& instances);

    Program program_{"object", "object"};
    QOpenGLVertexArrayObject layout_;
    QOpenGLBuffer instances_;
    Uploaded ribbon_;
    std::shared_ptr<PrefabMeshes> meshes_;
    std::map<PrefabMeshes::Number, Uploaded> uploaded_;
    std::map<std::weak_ptr<const Chunk>, std::vector<Placed>, std::owner_less<>> scenery_;
    /// The point that ranks are measured from, itself measured from the eye.
    Eigen::Vector3f focus_;
    std::vector<Visible> visible_;
};

} // namespace levelweft
