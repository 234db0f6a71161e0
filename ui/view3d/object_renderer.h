#pragma once

#include "ui/view3d/frame.h"
#include "ui/view3d/mesh_drawer.h"

namespace levelweft {

/// Culls the objects and scenery of a frame, chooses their levels of detail, and draws them and the route.
/// Create and destroy it while an OpenGL context is current.
class ObjectRenderer {
public:
    /// In triangles.
    struct Budget {
        /// Past this, models get coarser.
        std::size_t detail;
        /// Past this, the farthest objects are left out.
        std::size_t most;
    };

    ObjectRenderer();

    /// Chooses what `draw` will draw: what is in view, and what casts a shadow there.
    void choose(const Frame& frame, const Scene& scene, const ChunkSet& set, Budget budget);
    /// Like `choose`, for the scene's ghosts.
    void chooseGhosts(const Frame& frame, const Scene& scene, Budget budget);
    void draw(const Frame& frame, MeshDrawer::Pass pass);
    void drawRoute(const Frame& frame, const Scene& scene);

private:
    struct Chosen {
        MeshDrawer::Instance instance;
        ObjectMeshes::Number mesh;
        /// The objects with the highest rank are the first to be left out.
        float rank;
        /// A model's size on screen; 0 for anything that is not a model.
        float pixels;
        bool isInView;
        bool castsShadow;
    };

    void begin(const Frame& frame, const Scene& scene, bool ranksFromEye);
    /// Adds `placed` to `chosen_` if it is visible or casts a shadow. It shrinks to nothing as its distance
    /// nears `reach`.
    void consider(const Frame& frame, const PlacedObject& placed, double reach, bool selected = false);
    void considerScenery(const Frame& frame, const Scene& scene, const ChunkSet& set);
    void coarsenModels(std::size_t triangles);
    void keepNearest(std::size_t triangles);

    MeshDrawer drawer_;
    Mesh ribbon_;
    std::shared_ptr<ObjectMeshes> meshes_;
    std::map<std::weak_ptr<const Chunk>, std::vector<PlacedObject>, std::owner_less<>> scenery_;
    /// The point that ranks are measured from, relative to the eye.
    Eigen::Vector3f focus_;
    std::vector<Chosen> chosen_;
};

} // namespace levelweft
