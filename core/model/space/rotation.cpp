#include "core/model/space/rotation.h"

#include "core/model/space/grid.h"

#include <QtMath>

namespace levelweft {

Eigen::Matrix3d rotationMatrix(Vec3 degrees) {
    const auto about = [&](int axis) {
        return Eigen::AngleAxisd(qDegreesToRadians(double{degrees[axis]}), Eigen::Vector3d::Unit(axis));
    };
    return (about(1) * about(0) * about(2)).toRotationMatrix();
}

Vec3 eulerAngles(const Eigen::Matrix3d& rotation) {
    const auto degrees = [](double sine, double cosine) {
        return wrappedDegrees(std::round(qRadiansToDegrees(std::atan2(sine, cosine)) * 1e4) / 1e4);
    };
    const double cosineOfX = std::hypot(rotation(1, 0), rotation(1, 1));
    const float x = degrees(-rotation(1, 2), cosineOfX);
    if (cosineOfX < 1e-7) {
        // Looking straight up or down, Y and Z turn about the same axis.
        return {x, degrees(-rotation(2, 0), rotation(0, 0)), 0};
    }
    return {x, degrees(rotation(0, 2), rotation(2, 2)), degrees(rotation(1, 0), rotation(1, 1))};
}

} // namespace levelweft
