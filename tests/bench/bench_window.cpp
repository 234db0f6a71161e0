#include "tests/bench/bench_window.h"

#include "tests/bench/bench.h"
#include "ui/shell/level_files.h"

#include <QMouseEvent>
#include <QTest>

namespace levelweft {

BenchWindow::BenchWindow() {
    shell_.resize(1366, 768);
    shell_.show();
    static_cast<void>(QTest::qWaitForWindowExposed(&shell_));
}

BenchWindow::~BenchWindow() {
    closeLevels();
}

void BenchWindow::closeLevels() {
    while (shell_.workspace().current()) {
        shell_.workspace().close(shell_.session());
    }
    waitUntilIdle();
}

double BenchWindow::open(const QString& path) {
    closeLevels();
    return millisecondsOf([&] {
        shell_.files().open(path);
        waitUntil([&] { return shell_.workspace().current() && canvas().isFullyDrawn(); });
    });
}

double BenchWindow::frame(const std::function<void()>& action) {
    return millisecondsOf([&] {
        action();
        QCoreApplication::processEvents();
    });
}

double BenchWindow::command(const QString& id) {
    return frame([&] { shell_.commands().find(id)->trigger(); });
}

void BenchWindow::mouse(QEvent::Type type, QPointF at, Qt::MouseButton button) {
    QMouseEvent event(type, at, canvas().mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : button,
                      button, {});
    QCoreApplication::sendEvent(&canvas(), &event);
}

void BenchWindow::waitUntil(const std::function<bool()>& isDone) {
    QCoreApplication::processEvents();
    while (!isDone()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void BenchWindow::waitUntilShown() {
    const auto isEdit = [](const Job::Running& job) {
        return !job.label.isEmpty() && job.label != "Checking";
    };
    waitUntil([&] { return std::ranges::none_of(Job::running(), isEdit) && canvas().isFullyDrawn(); });
}

void BenchWindow::waitUntilIdle() {
    waitUntil(
        [&] { return Job::running().empty() && (!shell_.workspace().current() || canvas().isFullyDrawn()); });
}

} // namespace levelweft
