#pragma once

#include "core/render/ground_chunks.h"
#include "ui/view3d/scene.h"

namespace levelweft {

class ShadowMap;

/// How a scene is seen in one picture.
struct Frame {
    Frame(const Scene& scene, const Camera& from, QSizeF view);

    /// Where the ground is wanted: all round and with its scenery, or only what can be seen of it.
    Viewpoint viewpoint(const Ground& ground, bool allRound) const;

    Camera camera;
    Frustum frustum;
    double altitude;
    /// Where the fog becomes solid.
    double reach;
    /// Scenery shrinks away toward these distances.
    double treeReach = 0;
    double detailReach = 0;
    /// How many pixels a unit covers, one unit away.
    double pixelsPerUnit;
    Eigen::Matrix4f projection;
    /// Null in a picture without shadows.
    const ShadowMap* shadows = nullptr;
};

} // namespace levelweft
