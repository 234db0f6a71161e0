#pragma once

#include "ui/editor/features.h"
#include "ui/shell/shell.h"

#include <QEvent>

namespace levelweft {

/// The real window at 1366 x 768, for timing what a designer does in it.
class BenchWindow {
public:
    BenchWindow();
    ~BenchWindow();

    Shell& shell() { return shell_; }
    Canvas& canvas() { return shell_.canvas(); }

    /// Closes whatever is open, and returns the time from asking for `path` until the canvas has drawn all of
    /// it.
    double open(const QString& path);
    /// The time that `action` takes together with the events and the repaint that follow it.
    static double frame(const std::function<void()>& action);
    /// A frame in which a command is run.
    double command(const QString& id);
    void mouse(QEvent::Type type, QPointF at, Qt::MouseButton button);
    /// Processes events until `isDone`.
    static void waitUntil(const std::function<bool()>& isDone);
    void waitUntilIdle();
    /// Waits until an edit has been applied and drawn, but not for the checker.
    void waitUntilShown();
    void closeLevels();

private:
    Shell shell_{editorFeatures()};
};

} // namespace levelweft
