#include "ui/view3d/frame.h"

namespace levelweft {

Frame::Frame(const Scene& scene, const Camera& from, QSizeF view)
    : camera(from), frustum(from, view), altitude(std::abs(scene.altitudeOf(from.eye))),
      pixelsPerUnit(view.height() / 2 / Camera::tanHalfFov) {
    const double cell = scene.level().grid.cellSize;
    reach = std::max(4 * camera.distance, 70 * cell + 5 * altitude);
    if (const Ground* ground = scene.ground().get()) {
        reach =
            std::max({1300 * ground->spacing() + 2 * altitude, 3 * camera.distance, 4.0 * ground->height()});
        treeReach = 800 * ground->spacing();
        detailReach = 42 * ground->spacing();
    }
    // A near plane as far out as it can be keeps the depth buffer fine enough for shores and windows.
    const double clearance = camera.distance > 0 ? std::min(altitude, camera.distance) : 0;
    projection = camera.projection(view, std::max(cell * 0.08, clearance / 40), reach * 1.05);
}

Viewpoint Frame::viewpoint(const Ground& ground, bool allRound) const {
    Viewpoint viewpoint{{camera.eye.x(), camera.eye.z()}, altitude, reach};
    if (allRound) {
        viewpoint.treeReach = treeReach;
        viewpoint.detailReach = detailReach;
    } else {
        viewpoint.sees = [sides = frustum, low = ground.base(), high = ground.base() + ground.height()](
                             const Area& area) { return sides.touches(area, low, high); };
    }
    return viewpoint;
}

} // namespace levelweft
