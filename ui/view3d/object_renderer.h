#pragma once

#include "ui/view3d/frame.h"
#include "ui/view3d/mesh_drawer.h"

namespace levelweft {

/// Chooses the objects and scenery of a picture, and how fine each is, and draws them and the route. It lives
/// and dies with a current context.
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
    /// The same for the scene's ghosts.
    void chooseGhosts(const Frame& frame, const Scene& scene, Budget budget);
    void draw(const Frame& frame, MeshDrawer::Pass pass);
    void drawRoute(const Frame& frame, const Scene& scene);

private:
    struct Chosen {
        MeshDrawer::Instance instance;
        ObjectMeshes::Number mesh;
        /// Those with the highest are left out first.
        float rank;
        /// How large a model is on screen; 0 for anything else.
        float pixels;
        bool isInView;
        bool castsShadow;
    };

    void begin(const Frame& frame, const Scene& scene, bool ranksFromEye);
    /// Adds `placed` to `chosen_` if it shows. It shrinks away toward `reach`.
    void consider(const Frame& frame, const Placed& placed, double reach, bool selected = false);
    void considerScenery(const Frame& frame, const Scene& scene, const ChunkSet& set);
    void coarsenModels(std::size_t triangles);
    void keepNearest(std::size_t triangles);

    MeshDrawer drawer_;
    Mesh ribbon_;
    std::shared_ptr<ObjectMeshes> meshes_;
    std::map<std::weak_ptr<const Chunk>, std::vector<Placed>, std::owner_less<>> scenery_;
    /// The point that ranks are measured from, itself measured from the eye.
    Eigen::Vector3f focus_;
    std::vector<Chosen> chosen_;
};

} // namespace levelweft
