#include "tests/bench/bench.h"
#include "tests/bench/workloads.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QGuiApplication>
#include <QPixmap>
#include <QProcess>
#include <QScreen>
#include <QThread>

namespace levelweft {
namespace {

bool isLevelOnScreen() {
    const QImage screen = QGuiApplication::primaryScreen()
                              ->grabWindow(0, 200, 150, 700, 450)
                              .toImage()
                              .convertToFormat(QImage::Format_RGB32);
    const auto* pixels = reinterpret_cast<const QRgb*>(screen.constBits());
    return std::count(pixels, pixels + screen.width() * screen.height(), workloadColor) > 2000;
}

/// From starting an editor until the level's own color is on the screen, which is the same test for any
/// editor.
ProcessCost timeToFirstPaint(const QString& program, const QString& file, int runs) {
    std::vector<double> times;
    double mebibytes = 0;
    for (int run = 0; run < runs; ++run) {
        // A fresh home, with the notices that Tiled shows on its first run already seen.
        const QString home = scratchPath("home");
        QDir(home).removeRecursively();
        QDir().mkpath(home + "/mapeditor.org");
        written(home + "/mapeditor.org/tiled.conf",
                "[Install]\nCheckForUpdates=false\nDisplayNews=false\nDonationDialogTime=2999-01-01\n");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", home);
        environment.insert("XDG_DATA_HOME", home);
        QProcess process;
        process.setProcessEnvironment(environment);
        times.push_back(millisecondsOf([&] {
            process.start(program, {file});
            for (const QDeadlineTimer deadline(300'000); !isLevelOnScreen(); QThread::msleep(8)) {
                if (deadline.hasExpired() || process.waitForFinished(0)) {
                    qFatal("%s never showed the level", qPrintable(program));
                }
            }
        }));
        const QByteArray status = bytesOf(QString("/proc/%1/status").arg(process.processId()));
        mebibytes =
            QString(status.mid(status.indexOf("VmHWM:"))).simplified().section(' ', 1, 1).toDouble() / 1024;
        process.kill();
        process.waitForFinished();
        while (isLevelOnScreen()) {
            QThread::msleep(20);
        }
    }
    return {percentile(times, 0.5), mebibytes};
}

void measureLaunch() {
    const QString editor = programPath("levelweft");
    reportRatio("Start to a small level on screen",
                timeToFirstPaint(editor, workloadFile(Workload::Dense, 900), 7).milliseconds, "Tiled",
                timeToFirstPaint("tiled", workloadMap(Workload::Dense, 900), 7).milliseconds, 1);
    const ProcessCost ours = timeToFirstPaint(editor, workloadFile(Workload::Scattered, 1'000'000), 5);
    const ProcessCost theirs = timeToFirstPaint("tiled", workloadMap(Workload::Scattered, 1'000'000), 1);
    reportRatio("Open 1M objects to first paint", ours.milliseconds, "Tiled", theirs.milliseconds, 20);
    reportRatio("The same, peak memory", ours.mebibytes, "Tiled", theirs.mebibytes, 8, "MiB");
}

const Registration<Benchmark> registration([] { return Benchmark{20, "launch", measureLaunch}; });

} // namespace
} // namespace levelweft
