#pragma once

#include "core/model/space/grid.h"

#include <QSizeF>

#include <Eigen/Geometry>

namespace levelweft {

/// A perspective camera in Unity's left-handed space: looking along +Z, +X is to the right.
struct Camera {
    /// The tangent of half the vertical field of view.
    static constexpr double tanHalfFov = 0.52;

    Eigen::Vector3d eye = Eigen::Vector3d::Zero();
    /// Degrees, as Unity's Y and X rotations: clockwise from +Z, and downward.
    double yaw = 0;
    double pitch = 0;
    /// The distance to the point that the camera orbits; 0 for a first-person camera.
    double distance = 0;

    /// A matrix whose columns are the camera's right, up and forward directions.
    Eigen::Matrix3d axes() const;
    Eigen::Vector3d target() const { return eye + axes().col(2) * distance; }
    void aimAt(const Eigen::Vector3d& point) { eye = point - axes().col(2) * distance; }

    /// How far from the middle of `box` the camera must be to see all of it.
    double distanceToFit(const Eigen::AlignedBox3d& box, QSizeF view) const;

    /// The matrix from eye-relative world positions to OpenGL's clip space.
    Eigen::Matrix4f projection(QSizeF view, double nearest, double farthest) const;
    /// The unit direction through a pixel.
    Eigen::Vector3d rayThrough(QPointF pixel, QSizeF view) const;
    /// How far in front of the eye a world position is.
    double depthOf(const Eigen::Vector3d& point) const { return axes().col(2).dot(point - eye); }
    /// How many world units a pixel covers at that depth.
    static double pixelSizeAt(double depth, QSizeF view) {
        return 2 * tanHalfFov * depth / std::max(view.height(), 1.0);
    }
    /// Where a world position in front of the camera is drawn.
    QPointF pixelOf(const Eigen::Vector3d& point, QSizeF view) const;

    bool operator==(const Camera&) const = default;
};

/// The four side planes of what a camera sees. Sphere centers are relative to its eye.
class Frustum {
public:
    Frustum(const Camera& camera, QSizeF view);

    bool touches(const Eigen::Vector3f& center, float radius) const {
        return (inward_ * center).minCoeff() >= -radius;
    }
    /// Tests the box over an area of XZ between two heights, in world coordinates.
    bool touches(const Area& area, double lowest, double highest) const;

private:
    Eigen::Matrix<float, 4, 3> inward_;
    Eigen::Vector3d eye_;
};

} // namespace levelweft
