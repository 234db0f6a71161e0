#include "tests/bench/bench.h"

#include "tests/support/fixtures.h"
#include "ui/view3d/surface_format.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>

#include <cstdio>

namespace levelweft {
namespace {

QString figure(double value, const QString& unit) {
    return QString::number(value, 'f', value < 10 ? 1 : 0) + (unit == "x" ? "" : " ") + unit;
}

} // namespace

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double percentile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples[std::min(samples.size() - 1,
                            static_cast<std::size_t>(share * static_cast<double>(samples.size())))];
}

double medianMilliseconds(const std::function<void()>& work, int runs) {
    std::vector<double> samples(runs);
    std::ranges::generate(samples, [&] { return millisecondsOf(work); });
    return percentile(samples, 0.5);
}

std::optional<ProcessCost> tryProgram(const QString& program, const QStringList& arguments) {
    const QString peak = scratchPath("peak");
    ProgramRun run;
    const double milliseconds = millisecondsOf(
        [&] { run = runProgram("time", QStringList{"-q", "-f", "%M", "-o", peak, program} + arguments); });
    if (run.status != 0 && (run.status != 1 || !arguments.contains("check"))) {
        if (!run.errors.contains("limit")) {
            qFatal("%s failed: %s", qPrintable(program), qPrintable(run.errors));
        }
        return std::nullopt;
    }
    return ProcessCost{milliseconds, bytesOf(peak).trimmed().toDouble() / 1024};
}

ProcessCost measureProgram(const QString& program, const QStringList& arguments, int runs) {
    std::vector<ProcessCost> costs(runs);
    std::ranges::generate(costs, [&] { return tryProgram(program, arguments).value(); });
    std::ranges::sort(costs, {}, &ProcessCost::milliseconds);
    return costs[costs.size() / 2];
}

void printRow(const QStringList& cells) {
    std::printf("| %s |\n", qUtf8Printable(cells.join(" | ")));
    std::fflush(stdout);
}

void reportRatio(const QString& work, double ours, const QString& peer, double theirs, double target,
                 const QString& unit) {
    printRow({work, figure(ours, unit), peer + ", " + figure(theirs, unit), figure(theirs / ours, "x"),
              target > 0 ? QString::number(target) + 'x' : "",
              target > 0 ? (theirs / ours >= target ? "yes" : "**no**") : ""});
}

void reportLimit(const QString& work, double ours, double limit, const QString& unit) {
    printRow({work, figure(ours, unit), "", "", limit > 0 ? "under " + figure(limit, unit) : "",
              limit > 0 ? (ours <= limit ? "yes" : "**no**") : ""});
}

} // namespace levelweft

int main(int argc, char* argv[]) {
    using namespace levelweft;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, scratchPath({}).toUtf8());
    }
    levelweft::setDefaultSurfaceFormat();
    const QApplication application(argc, argv);
    const QStringList wanted = QApplication::arguments().mid(1);
    for (const Benchmark& benchmark : registered<Benchmark>()) {
        if (wanted.isEmpty() || wanted.contains(benchmark.name)) {
            std::printf("\n### %s\n\n", qPrintable(benchmark.name));
            printRow(benchmark.columns);
            printRow(QStringList(benchmark.columns.size(), "---"));
            benchmark.run();
        }
    }
}
