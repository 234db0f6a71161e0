#pragma once

#include "ui/session/tool.h"
#include "ui/view3d/scene.h"

namespace levelweft {

/// What a tool works on in the 3D view, from a press to its release: a plane, or the terrain.
struct WorkSurface {
    /// Of the plane that the pointer moves on, along the grid's height axis.
    double height = 0;
    /// Where new objects go, when that is not the working height.
    std::optional<double> buildHeight;
    bool isTerrain = false;
    /// Added to each point, to bring a point on the side of an object into the cell that is meant.
    QPointF nudge;

    /// What lies under a ray. `buildsOnSurfaces` has tools that aim at cells stop at the first object.
    static WorkSurface under(const Ray& ray, const Scene& scene, const Session& session, Tool::Aim aim,
                             bool buildsOnSurfaces, double farthest);

    /// Where a ray meets it; null when it does not, within `farthest`.
    std::optional<Eigen::Vector3d> meeting(const Ray& ray, const Scene& scene, double farthest) const;
    /// Where a point of the working plane is shown.
    Eigen::Vector3d positionOf(QPointF point, const Scene& scene) const;
};

} // namespace levelweft
