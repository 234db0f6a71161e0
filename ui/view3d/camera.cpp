#include "ui/view3d/camera.h"

#include "core/model/space/rotation.h"

namespace levelweft {
namespace {

double tanHalfHorizontalFov(QSizeF view) {
    return Camera::tanHalfFov * std::max(view.width(), 1.0) / std::max(view.height(), 1.0);
}

} // namespace

Eigen::Matrix3d Camera::axes() const {
    return rotationMatrix({static_cast<float>(pitch), static_cast<float>(yaw), 0});
}

double Camera::distanceToFit(const Eigen::AlignedBox3d& box, QSizeF view) const {
    double needed = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Eigen::Vector3d local =
            axes().transpose() *
            (box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(corner)) - box.center());
        needed = std::max(needed, std::max(std::abs(local.x()) / tanHalfHorizontalFov(view),
                                           std::abs(local.y()) / tanHalfFov) -
                                      local.z());
    }
    return needed * 1.03;
}

Eigen::Matrix4f Camera::projection(QSizeF view, double nearest, double farthest) const {
    Eigen::Matrix4d lens = Eigen::Matrix4d::Zero();
    lens(0, 0) = 1 / tanHalfHorizontalFov(view);
    lens(1, 1) = 1 / tanHalfFov;
    lens(2, 2) = (farthest + nearest) / (farthest - nearest);
    lens(2, 3) = -2 * farthest * nearest / (farthest - nearest);
    lens(3, 2) = 1;
    return (lens * Eigen::Affine3d(axes().transpose()).matrix()).cast<float>();
}

Eigen::Vector3d Camera::rayThrough(QPointF pixel, QSizeF view) const {
    const Eigen::Vector3d local((2 * pixel.x() / view.width() - 1) * tanHalfHorizontalFov(view),
                                (1 - 2 * pixel.y() / view.height()) * tanHalfFov, 1);
    return axes() * local.normalized();
}

QPointF Camera::pixelOf(const Eigen::Vector3d& point, QSizeF view) const {
    const Eigen::Vector3d local = axes().transpose() * (point - eye);
    return {(1 + local.x() / local.z() / tanHalfHorizontalFov(view)) * view.width() / 2,
            (1 - local.y() / local.z() / tanHalfFov) * view.height() / 2};
}

Frustum::Frustum(const Camera& camera, QSizeF view) : eye_(camera.eye) {
    Eigen::Matrix<double, 4, 3> local;
    local << 1, 0, tanHalfHorizontalFov(view), -1, 0, tanHalfHorizontalFov(view), 0, 1, Camera::tanHalfFov, 0,
        -1, Camera::tanHalfFov;
    inward_ = (local.rowwise().normalized() * camera.axes().transpose()).cast<float>();
}

bool Frustum::touches(const Area& area, double lowest, double highest) const {
    const Eigen::Vector3d center(area.center().x(), (lowest + highest) / 2, area.center().y());
    const Eigen::Vector3d half(area.width() / 2, (highest - lowest) / 2, area.height() / 2);
    return (inward_ * (center - eye_).cast<float>() + inward_.cwiseAbs() * half.cast<float>()).minCoeff() >=
           0;
}

} // namespace levelweft
