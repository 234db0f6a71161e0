#include "core/base/random.h"
#include "core/format/format.h"
#include "tests/bench/bench.h"
#include "tests/bench/workloads.h"
#include "tests/support/fixtures.h"

#include <QFile>

namespace levelweft {
namespace {

ProcessCost measurePeer(const QStringList& command) {
    return measureProgram("env", QStringList("QT_QPA_PLATFORM=offscreen") + command);
}

ProcessCost measureCli(const QStringList& arguments) {
    return measureProgram(programPath("levelweft-cli"), arguments, 7);
}

/// The median milliseconds of a `convert` whose output does not exist yet.
double convertToNewFile(const QString& source) {
    const QString output = scratchPath("new.txt");
    std::vector<double> times(7);
    for (double& time : times) {
        time = measureProgram(programPath("levelweft-cli"), {"convert", source, output}, 1).milliseconds;
        QFile::remove(output);
    }
    return percentile(times, 0.5);
}

/// 1024 x 1024 cells of eight prefabs at random, and the same as one CSV layer, which Tiled handles fastest.
std::pair<QString, QString> denseLevelAndMap() {
    const QString text = scratchPath("one-layer.txt");
    const QString map = scratchPath("one-layer.tmx");
    const std::array names = {Name("Grass"), Name("Dirt"),   Name("Stone"),      Name("DeepWater"),
                              Name("Sand"),  Name("Bricks"), Name("WoodPlanks"), Name("Lava")};
    Random random(1);
    Level level;
    for (int index = 0; index < 1024 * 1024; ++index) {
        level.objects.append({random.pick(names), Grid().positionOf({index % 1024, index / 1024})});
    }
    saveLevel(level, text).value();
    exportLevel(level, map).value();
    return {text, map};
}

void measureFiles() {
    constexpr int million = 1'000'000;
    constexpr int dense = 1024 * 1024;
    const QString text = scratchPath("out.txt");
    const QString picture = scratchPath("out.png");
    const auto tiled = [](const QString& map) {
        return measurePeer({"tiled", "--export-map", "tmx", map, scratchPath("out.tmx")});
    };

    const ProcessCost theirs = tiled(workloadMap(Workload::Scattered, million));
    const ProcessCost ours =
        measureCli({"convert", workloadFile(Workload::Scattered, million), text, "--tidy"});
    reportRatio("Load and rewrite 1M scattered objects", ours.milliseconds, "tiled --export-map",
                theirs.milliseconds, 10);
    reportRatio("The same, peak memory", ours.mebibytes, "tiled --export-map", theirs.mebibytes, 2, "MiB");
    const auto [denseText, denseMap] = denseLevelAndMap();
    const double denseInTiled = tiled(denseMap).milliseconds;
    const QString densePeer = "tiled --export-map, one CSV layer";
    reportRatio("Load 1024 x 1024 cells of eight prefabs at random, and save them as a new file",
                convertToNewFile(denseText), densePeer, denseInTiled, 2);
    reportRatio("The same over an existing file", measureCli({"convert", denseText, text}).milliseconds,
                densePeer, denseInTiled, 2);

    for (const auto& [work, kind, objects, target] :
         {std::tuple("1M scattered objects", Workload::Scattered, million, 10),
          std::tuple("the dense level", Workload::Dense, dense, 4)}) {
        reportRatio(
            QString("Render %1 to 1920 px").arg(work),
            measureCli({"render", workloadFile(kind, objects), picture, "--size", "1920"}).milliseconds,
            "tmxrasterizer",
            measurePeer({"tmxrasterizer", "--size", "1920", workloadMap(kind, objects), picture})
                .milliseconds,
            target);
    }
}

const Registration<Benchmark> registration([] { return Benchmark{10, "files", measureFiles}; });

} // namespace
} // namespace levelweft
