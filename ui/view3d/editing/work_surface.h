#pragma once

#include "ui/session/tool.h"
#include "ui/view3d/scene.h"

namespace levelweft {

/// What a tool works on in the 3D view, from a press to its release: a plane, or the terrain.
struct WorkSurface {
    /// The height of the plane that the pointer moves on, along the grid's height axis.
    double height = 0;
    /// The height for new objects, if it differs from the working height.
    std::optional<double> buildHeight;
    bool isTerrain = false;
    /// Added to each point, to bring a point on the side of an object into the cell that is meant.
    QPointF nudge;

    /// The surface under a ray. With `buildsOnSurfaces`, tools that aim at cells stop at the first object.
    static WorkSurface under(const Ray& ray, const Scene& scene, const Session& session, Tool::Aim aim,
                             bool buildsOnSurfaces, double farthest);

    /// Where a ray meets the surface; null if it does not within `farthest`.
    std::optional<Eigen::Vector3d> intersection(const Ray& ray, const Scene& scene, double farthest) const;
    /// The 3D position of a point of the working plane on this surface.
    Eigen::Vector3d positionOf(QPointF point, const Scene& scene) const;
};

} // namespace levelweft
