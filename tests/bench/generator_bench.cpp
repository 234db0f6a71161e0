#include "tests/bench/bench.h"
#include "tests/support/pattern_examples.h"

namespace levelweft {
namespace {

double generating(const RecipeRequest& request, int runs) {
    return medianMilliseconds([&] { regenerate({}, request, Palette::builtIn()).value(); }, runs);
}

void measureCaves() {
    const RecipeRequest maze{"maze", Values(QJsonObject{{"size", "500x500"}, {"keys", 4}})};
    const RecipeRequest cave{"cave", Values(QJsonObject{{"size", "1000x1000"}, {"keys", 4}})};
    reportRatio("A cave of 1000 x 1000 tiles with four keys", generating(cave, 7),
                "our maze of 1001 x 1001 tiles", generating(maze, 7), 1);
    const auto saving = [](const QString& kind, const QString& size) {
        return measureProgram(programPath("levelweft-cli"),
                              {kind, scratchPath(kind + ".txt"), "--size", size, "--keys", "4"}, 5)
            .milliseconds;
    };
    reportRatio("The same by command, with its 1M lines saved", saving("cave", "1000x1000"), "`maze`",
                saving("maze", "500x500"), 1);
}

void measurePatterns() {
    constexpr int seeds = 30;
    for (const auto& [name, rows] : patternExamples()) {
        RecipeRequest request = patternOf(exampleLevel(rows), {{"size", "128x128"}});
        std::vector<double> times;
        times.reserve(seeds);
        int solved = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            request.values.set("seed", seed);
            times.push_back(
                millisecondsOf([&] { solved += regenerate({}, request, Palette::builtIn()) ? 1 : 0; }));
        }
        const double median = percentile(times, 0.5);
        reportLimit(QString("Pattern `%1`, 128 x 128, %2 of %3 seeds solved: the slowest (median %4 ms)")
                        .arg(name)
                        .arg(solved)
                        .arg(seeds)
                        .arg(median, 0, 'f', 1),
                    solved == seeds ? percentile(times, 1) : std::numeric_limits<double>::infinity(), 100);
        request.values.set("size", "512x512");
        reportLimit("The same at 512 x 512, against that median", generating(request, 3) / median, 20, "x");
    }
}

const Registration<Benchmark> caves([] { return Benchmark{52, "cave", measureCaves}; });
const Registration<Benchmark> patterns([] { return Benchmark{54, "pattern", measurePatterns}; });

} // namespace
} // namespace levelweft
