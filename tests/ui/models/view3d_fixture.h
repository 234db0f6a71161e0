#pragma once

#include "tests/ui/editor_fixture.h"
#include "ui/view3d/scene.h"
#include "ui/view3d/view3d.h"

#include <QComboBox>

namespace levelweft {

/// The window's 3D view on its own, driven by the mouse at world positions.
class View3DFixture {
public:
    explicit View3DFixture(EditorFixture& editor) : editor_(editor) {
        if (!editor.shell().commands().find("view.3d")->isChecked()) {
            editor.press("Ctrl+3");
        }
        editor.press("Ctrl+1");
        view_ = &editor.find<View3D>("view3d");
        editor.settle();
    }

    View3D& view() { return *view_; }

    /// Moves the camera as a designer would, so that it stops following the level's size.
    void lookAt(const Eigen::Vector3d& target, double distance, double yaw = 20, double pitch = 50) {
        dragPixels({20, 20}, {60, 20}, Qt::RightButton);
        Camera camera{.yaw = yaw, .pitch = pitch, .distance = distance};
        camera.aimAt(target);
        view_->setCamera(camera);
    }

    QPoint pixelOf(const Eigen::Vector3d& point) const {
        return view_->camera().pixelOf(point, view_->size()).toPoint();
    }
    void hover(const Eigen::Vector3d& point) { EditorFixture::moveMouse(*view_, pixelOf(point)); }
    void click(const Eigen::Vector3d& point, Qt::MouseButton button = Qt::LeftButton) {
        dragPixels(pixelOf(point), pixelOf(point), button);
    }
    void drag(const Eigen::Vector3d& from, const Eigen::Vector3d& to) {
        dragPixels(pixelOf(from), pixelOf(to));
    }
    void dragPixels(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
                    Qt::KeyboardModifiers modifiers = {}) {
        QTest::mousePress(view_, button, modifiers, from);
        EditorFixture::moveMouse(*view_, to, button, modifiers);
        QTest::mouseRelease(view_, button, modifiers, to);
        editor_.settle();
    }
    void buildOn(const QString& choice) { editor_.find<QComboBox>("view3d.buildOn").setCurrentText(choice); }

    /// The view's picture once it has settled at full quality; null if that takes too long.
    QImage picture() {
        return QTest::qWaitFor([&] { return view_->isSettled(); }, 60'000) ? view_->grabFramebuffer()
                                                                           : QImage();
    }

private:
    EditorFixture& editor_;
    View3D* view_;
};

} // namespace levelweft
