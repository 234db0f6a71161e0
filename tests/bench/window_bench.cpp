#include "core/base/random.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/tile_art.h"
#include "tests/bench/workloads.h"
#include "tests/support/fixtures.h"
#include "ui/features/checker/live_checker.h"

#include <QListView>
#include <QScrollBar>

#include <cmath>

namespace levelweft {
namespace {

constexpr int framesEach = 300;

/// The 99th percentile of frames that each do `action`, with a check running in the background all the while.
double slowFrame(BenchWindow& window, const std::function<void(int)>& action) {
    auto& checker = *window.shell().findChild<LiveChecker*>();
    std::vector<double> times;
    for (int step = 0; step < framesEach; ++step) {
        if (Job::running().empty()) {
            checker.checkNow();
        }
        times.push_back(BenchWindow::frame([&] { action(step); }));
    }
    return percentile(times, 0.99);
}

void measureFrames(BenchWindow& window, const QString& what, Name painted = Name("Coin")) {
    Random random(1);
    Canvas& canvas = window.canvas();
    const auto anywhere = [&] {
        return QPoint(random.between(150, canvas.width() - 150), random.between(50, canvas.height() - 50));
    };
    // Each action is timed at every zoom, from the whole level down to large tiles.
    const auto atEveryZoom = [&](int step) {
        if (step % 50 == 0) {
            canvas.fit();
            canvas.zoomBy(std::pow(2.5, step / 50), QRectF(canvas.rect()).center());
        }
    };
    QStringList cells = {what};
    const auto report = [&](const std::function<void(int)>& action) {
        const double milliseconds = slowFrame(window, action);
        cells += QString(milliseconds < 16 ? "%1 ms" : "**%1 ms**").arg(milliseconds, 0, 'f', 1);
    };
    report([&](int step) {
        atEveryZoom(step);
        window.mouse(QEvent::MouseButtonPress, {300, 300}, Qt::MiddleButton);
        window.mouse(QEvent::MouseMove, step % 50 < 25 ? QPoint(320, 310) : QPoint(275, 295),
                     Qt::MiddleButton);
        window.mouse(QEvent::MouseButtonRelease, {300, 300}, Qt::MiddleButton);
    });
    canvas.fit();
    report([&](int step) { canvas.zoomBy(step / 20 % 2 == 0 ? 1.25 : 0.8, QRectF(canvas.rect()).center()); });
    window.shell().workspace().choosePrefabs({painted});
    report([&](int step) {
        atEveryZoom(step);
        const QPoint at = anywhere();
        window.mouse(QEvent::MouseButtonPress, at, Qt::LeftButton);
        window.mouse(QEvent::MouseButtonRelease, at, Qt::LeftButton);
    });
    report([&](int step) {
        atEveryZoom(step);
        window.shell().session().undo();
    });
    printRow(cells);
}

void measureEveryWorkload() {
    BenchWindow window;
    for (const int kind : chosenWorkloads()) {
        window.open(workloadFile(static_cast<Workload>(kind), 1'000'000));
        measureFrames(window, workloadNames()[kind]);
    }
}

void measureTileFrames() {
    BenchWindow window;
    window.open(tiledLevelFile(1024));
    measureFrames(window, "1024 x 1024 cells of four layers", Name("Sheet_3"));
}

void measureLevelBrowser(BenchWindow& window) {
    const QString folder = scratchPath("browsed");
    runCli({"campaign", folder, "--levels", "300"});
    window.open(folder + "/Level1.txt");
    window.command("panel.levels");
    QScrollBar& bar = *window.shell().findChild<QListView*>("levelList")->verticalScrollBar();
    reportLimit("Scroll through 300 levels while their thumbnails come, 99th percentile",
                slowFrame(window, [&](int step) { bar.setValue(bar.maximum() * step / framesEach); }), 16);
}

void measureWindow() {
    BenchWindow window;
    window.open(workloadFile(Workload::Scattered, 1'000'000));
    const auto report = [&](const QString& work, const QString& command, double limit) {
        window.waitUntilIdle();
        reportLimit(work, window.command(command), limit);
    };
    report("Select all of 1M objects", "edit.selectAll", 100);
    report("Move them", "edit.nudgeRight", 500);
    report("Undo that", "edit.undo", 500);
    report("Delete them", "edit.delete", 500);
    report("Undo that", "edit.undo", 500);
    measureLevelBrowser(window);
}

const Registration<Benchmark> frames([] {
    return Benchmark{25,
                     "frames",
                     measureEveryWorkload,
                     {"1M objects, 99th percentile", "Pan", "Zoom", "Brush dab", "Undo"}};
});
const Registration<Benchmark> tileFrames([] {
    return Benchmark{
        86, "tile-frames", measureTileFrames, {"Tiles, 99th percentile", "Pan", "Zoom", "Brush dab", "Undo"}};
});
const Registration<Benchmark> registration([] { return Benchmark{30, "window", measureWindow}; });

} // namespace
} // namespace levelweft
