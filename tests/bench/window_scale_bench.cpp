#include "core/base/registry.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/scale_table.h"
#include "tests/support/fixtures.h"
#include "ui/shell/level_files.h"
#include "ui/view3d/view3d.h"

#include <QFile>
#include <QRegularExpression>

#include <malloc.h>

namespace levelweft {
namespace {

/// Its time, and the most memory that the process held meanwhile.
ProcessCost costOf(const std::function<void()>& work) {
    malloc_trim(0);
    if (QFile reset("/proc/self/clear_refs"); reset.open(QIODevice::WriteOnly)) {
        reset.write("5");
    }
    const double milliseconds = millisecondsOf(work);
    static const QRegularExpression peak(R"(VmHWM:\s*(\d+))");
    return {milliseconds, peak.match(bytesOf("/proc/self/status")).captured(1).toDouble() / 1024};
}

struct Operation {
    QString work;
    std::function<void()> run;
    /// Puts the window back as it was, and is not timed.
    std::function<void()> tidy = [] {};
};

std::vector<Operation> operationsIn(BenchWindow& window) {
    const auto run = [&window](const QStringList& commands) {
        for (const QString& command : commands) {
            window.command(command);
            window.waitUntilShown();
        }
    };
    const auto clickWith = [&window, run](const QString& tool) {
        run({tool});
        const Level& level = window.shell().session().level();
        const QPointF at = window.canvas().view().toPixels(level.grid.pointOf(level.objects[50].position));
        window.mouse(QEvent::MouseButtonPress, at, Qt::LeftButton);
        window.mouse(QEvent::MouseButtonRelease, at, Qt::LeftButton);
        window.waitUntilShown();
    };
    const auto selectNone = [run] { run({"edit.selectNone"}); };
    const auto undo = [run] { run({"edit.undo"}); };
    return {
        {"Select all, move, undo", [run] { run({"edit.selectAll", "edit.nudgeRight", "edit.undo"}); },
         selectNone},
        {"Select all, rotate, undo", [run] { run({"edit.selectAll", "edit.rotate", "edit.undo"}); },
         selectNone},
        {"Select all, cut, paste", [run] { run({"edit.selectAll", "edit.cut", "edit.paste"}); },
         [run] { run({"edit.undo", "edit.undo", "edit.selectNone"}); }},
        {"Magic wand", [clickWith] { clickWith("tool.wand"); }, selectNone},
        {"Fill", [clickWith] { clickWith("tool.fill"); }, undo},
        {"Paint a cell and save",
         [&window, clickWith] {
             clickWith("tool.brush");
             window.shell().files().saveAndWait(window.shell().session());
         },
         undo},
        {"Start a playtest",
         [&window] {
             window.command("play.start");
             BenchWindow::waitUntil([&] { return !window.canvas().isVisible(); });
         },
         [&window] { window.shell().showPage(nullptr); }},
        {"Show it in 3D",
         [&window] {
             window.command("view.3d");
             window.shell().findChild<View3D*>()->grabFramebuffer();
         },
         [run] { run({"view.3d"}); }},
    };
}

void measureWindow() {
    BenchWindow window;
    const std::vector<Operation> operations = operationsIn(window);
    std::vector<ScaleRow> rows = {{"Open"}};
    for (const Operation& operation : operations) {
        rows.push_back({operation.work});
    }
    measureAtEverySize(rows, [&](const QString& file) {
        rows[0].costs.push_back(typicalCost([&] {
            window.closeLevels();
            return costOf([&] { window.open(file); });
        }));
        window.shell().workspace().choosePrefabs({Name("Coin")});
        for (std::size_t at = 0; at < operations.size(); ++at) {
            rows[at + 1].costs.push_back(typicalCost([&] {
                const ProcessCost cost = costOf(operations[at].run);
                operations[at].tidy();
                window.waitUntilShown();
                return cost;
            }));
        }
        window.closeLevels();
    });
}

const Registration<Benchmark> registration([] {
    return Benchmark{91, "window-scale", measureWindow, scaleColumns()};
});

} // namespace
} // namespace levelweft
