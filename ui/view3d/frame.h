#pragma once

#include "core/render/land/ground_chunks.h"
#include "ui/view3d/scene.h"

namespace levelweft {

class ShadowMap;

/// The camera, projection and draw distances for one frame of a scene.
struct Frame {
    Frame(const Scene& scene, const Camera& from, QSizeF view);

    /// Says which terrain chunks are needed: with `allRound`, those in every direction with their scenery,
    /// and otherwise only the visible ones.
    Viewpoint viewpoint(const Ground& ground, bool allRound) const;

    Camera camera;
    Frustum frustum;
    double altitude;
    /// The distance at which the fog becomes opaque.
    double reach;
    /// Scenery shrinks to nothing as it nears these distances.
    double treeReach = 0;
    double detailReach = 0;
    /// How many pixels a unit covers, one unit away.
    double pixelsPerUnit;
    Eigen::Matrix4f projection;
    /// Null in a picture without shadows.
    const ShadowMap* shadows = nullptr;
};

} // namespace levelweft
