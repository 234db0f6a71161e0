#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/format/format.h"
#include "tests/bench/bench.h"
#include "tests/support/engines.h"

namespace levelweft {
namespace {

constexpr double targetRatio = 2;

QString savedLevel(const QString& name, const std::function<Object(int)>& objectAt) {
    Level level;
    for (int index = 0; index < 1024 * 1024; ++index) {
        level.objects.append(objectAt(index));
    }
    saveLevel(level, scratchPath(name)).value();
    return scratchPath(name);
}

/// Tiled's run reads the map and writes it. Beside it stand the TMX step alone, as the editor takes it, and
/// the whole of `convert`, which also starts up and reads or writes the level's text.
void compareWithTiled(const QString& work, const QString& levelPath, bool isDense) {
    const QString map = scratchPath("exchange.tmx");
    const Level level = loadLevel(levelPath).value().level;
    const double exporting = medianMilliseconds([&] { exportLevel(level, map).value(); }, 3);
    const double importing = medianMilliseconds([&] { importLevel(map).value(); }, 3);
    const ProcessCost tiled = measureProgram(
        "env", {"QT_QPA_PLATFORM=offscreen", "tiled", "--export-map", "tmx", map, scratchPath("tiled.tmx")});
    const auto report = [&](const QString& step, double milliseconds) {
        reportRatio(step + ", " + work, milliseconds, "tiled --export-map", tiled.milliseconds, targetRatio);
    };
    const auto converting = [](const QString& from, const QString& to) {
        return measureProgram(programPath("levelweft-cli"), {"convert", from, to}).milliseconds;
    };
    report("TMX export", exporting);
    report("TMX import", importing);
    report("`convert` from text to TMX", converting(levelPath, map));
    // The text of a dense level is ten times the size of its map, so writing it has no target.
    reportRatio("`convert` from TMX to text, " + work, converting(map, scratchPath("imported.txt")),
                "tiled --export-map", tiled.milliseconds, isDense ? 0 : targetRatio);
}

void compareWithSplitAndParse(const QString& level) {
    const QString program = scratchPath("ParserBench.exe");
    const ProgramRun built = compileCSharp(
        {sourcePath("resources/engines/unity/Runtime/Parser"), sourcePath("tests/bench/csharp")}, program);
    const ProgramRun run = runProgram("mono", {program, level});
    if (run.status != 0) {
        qFatal("the C# benchmark failed: %s", qPrintable(built.errors + run.errors));
    }
    reportRatio("C# parser under Mono, 1M lines", run.output.section(' ', 0, 0).toDouble(),
                "Split and float.Parse", run.output.section(' ', 1).toDouble(), targetRatio);
}

void measureExchange() {
    Random random(1);
    const std::array names = {Name("Wall"), Name("Ground"), Name("BuildingHouse"), Name("DoorRed")};
    const QString dense = savedLevel("dense.txt", [&](int index) {
        return Object{random.pick(names), Grid().positionOf({index % 1024, index / 1024})};
    });
    const QString scattered = savedLevel("scattered.txt", [&](int) {
        const auto hundredths = [&](int count) { return typedValue(random.below(count) / 100.0); };
        return Object{
            random.pick(names), {hundredths(100'000), 0, hundredths(100'000)}, {0, hundredths(36'000), 0}};
    });
    compareWithTiled("1024 x 1024 tiles", dense, true);
    compareWithTiled("1M turned objects", scattered, false);
    compareWithSplitAndParse(scattered);
}

const Registration<Benchmark> registration([] { return Benchmark{80, "exchange", measureExchange}; });

} // namespace
} // namespace levelweft
