#pragma once

#include "core/model/objects/object.h"

#include <Eigen/Geometry>

namespace levelweft {

inline Eigen::Vector3d toEigen(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// The matrix of Unity's Euler angles, R = Ry Rx Rz, acting on Unity's left-handed coordinates.
Eigen::Matrix3d rotationMatrix(Vec3 degrees);
/// The inverse of `rotationMatrix`, with each angle from 0 up to 360.
Vec3 eulerAngles(const Eigen::Matrix3d& rotation);

} // namespace levelweft
