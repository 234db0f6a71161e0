#pragma once

#include "ui/view3d/camera.h"
#include "ui/view3d/view3d.h"

#include <QEventLoop>

namespace levelweft {

inline void waitForPicture(View3D& view) {
    QEventLoop loop;
    QObject::connect(&view, &QOpenGLWidget::frameSwapped, &loop, &QEventLoop::quit);
    view.update();
    loop.exec();
}

/// Turns the camera a little round what it looks at.
inline void orbit(View3D& view, int /*frame*/ = 0) {
    Camera camera = view.camera();
    const Eigen::Vector3d target = camera.target();
    camera.yaw += 2;
    camera.aimAt(target);
    view.setCamera(camera);
}

} // namespace levelweft
