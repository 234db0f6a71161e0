#include "ui/view3d/editing/work_surface.h"

namespace levelweft {
namespace {

/// The height for objects placed on top of `object`, which the ray hit at `height`. It is rounded, because
/// kits' floors have some thickness and their walls have bevels, which should not end up in the level's
/// coordinates.
double heightOnTop(const Object& object, const Prefab& prefab, double height, double cell) {
    const double base = exactValue(object.position.y) - exactValue(prefab.height);
    if (prefab.role == Role::Floor && std::abs(height - base) < 0.15 * cell) {
        return base;
    }
    const double rise = height - base;
    const double quarters = std::round(rise / cell * 4) * cell / 4;
    return base + (std::abs(rise - quarters) < 0.06 * cell ? quarters : std::round(rise * 100) / 100);
}

} // namespace

WorkSurface WorkSurface::under(const Ray& ray, const Scene& scene, const Session& session, Tool::Aim aim,
                               bool buildsOnSurfaces, double farthest) {
    const Grid& grid = scene.level().grid;
    const bool aimsAtCells = aim == Tool::Aim::AtCells;
    const bool seeksObject = !aimsAtCells || (buildsOnSurfaces && grid.plane == Plane::XZ);
    const std::optional<Hit> hit = seeksObject ? scene.pick(ray) : std::nullopt;
    if (hit && session.storey().holds(scene.level().objects[hit->id])) {
        const Object& object = scene.level().objects[hit->id];
        const Prefab& prefab = session.prefab(object.prefab);
        const double height = ray.at(hit->distance)[grid.heightAxis()];
        const QPointF outward = QPointF(hit->normal.x(), hit->normal[grid.vAxis()]) * grid.cellSize / 20;
        if (!aimsAtCells) {
            return {.height = height, .nudge = -outward};
        }
        // When a side is hit, new objects go beside the object, at the height of its base.
        const bool isTop = hit->normal.y() > 0.5;
        return {.height = height,
                .buildHeight = isTop ? heightOnTop(object, prefab, height, grid.cellSize)
                                     : exactValue(object.position.y) - exactValue(prefab.height),
                .nudge = isTop ? QPointF() : outward};
    }
    WorkSurface plane{.height = session.workingHeight()};
    const std::optional<Eigen::Vector3d> onPlane = plane.intersection(ray, scene, farthest);
    // A nonzero working height wins wherever the ray meets its plane before the terrain.
    const double reach = onPlane && plane.height != 0 ? (*onPlane - ray.from).norm() : farthest;
    plane.isTerrain = scene.distanceToGround(ray, reach).has_value();
    return plane;
}

std::optional<Eigen::Vector3d> WorkSurface::intersection(const Ray& ray, const Scene& scene,
                                                         double farthest) const {
    const Eigen::Vector3d up = Eigen::Vector3d::Unit(scene.level().grid.heightAxis());
    const std::optional<double> distance =
        isTerrain ? scene.distanceToGround(ray, farthest) : ray.distanceTo(up * height, up);
    return distance && *distance <= farthest ? std::optional(ray.at(*distance)) : std::nullopt;
}

Eigen::Vector3d WorkSurface::positionOf(QPointF point, const Scene& scene) const {
    if (scene.level().grid.plane == Plane::XY) {
        return {point.x(), point.y(), height};
    }
    const Ground* ground = isTerrain ? scene.ground().get() : nullptr;
    return {point.x(), ground ? ground->heightAt(point.x(), point.y()) : buildHeight.value_or(height),
            point.y()};
}

} // namespace levelweft
