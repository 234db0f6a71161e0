#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/format/level_file.h"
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

/// Whole programs are compared, so each side pays for starting, reading one file and writing another.
void compareWithTiled(const QString& work, const QString& level) {
    const QString cli = programPath("levelweft-cli");
    const QString map = scratchPath("exchange.tmx");
    const ProcessCost exporting = measureProgram(cli, {"convert", level, map});
    const ProcessCost importing = measureProgram(cli, {"convert", map, scratchPath("imported.txt")});
    const ProcessCost tiled = measureProgram(
        "env", {"QT_QPA_PLATFORM=offscreen", "tiled", "--export-map", "tmx", map, scratchPath("tiled.tmx")});
    reportRatio("Level to TMX, " + work, exporting.milliseconds, "tiled --export-map", tiled.milliseconds,
                targetRatio);
    reportRatio("TMX to level, " + work, importing.milliseconds, "tiled --export-map", tiled.milliseconds,
                targetRatio);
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
    compareWithTiled("1024 x 1024 tiles", dense);
    compareWithTiled("1M turned objects", scattered);
    compareWithSplitAndParse(scattered);
}

const Registration<Benchmark> registration([] { return Benchmark{80, "exchange", measureExchange}; });

} // namespace
} // namespace levelweft
