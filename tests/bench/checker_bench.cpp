#include "core/base/random.h"
#include "core/format/level_file.h"
#include "core/generate/regenerate.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/support/fixtures.h"
#include "ui/features/checker/live_checker.h"

namespace levelweft {
namespace {

/// Solid ground, and ledges with coins all the way up, so that nearly all of it can be reached.
Level platformer() {
    Level level{.grid = {Plane::XY}};
    Random random(1);
    const auto put = [&](const char* name, Cell cell) {
        level.objects.append({Name(name), level.grid.positionOf(cell)});
    };
    for (int v = 0; v < 100; v += 3) {
        for (int u = 0; u < 1000; u += v == 0 ? 0 : random.between(2, 12)) {
            for (const int end = std::min(u + random.between(2, 7), 1000); u < end; ++u) {
                put("Ground", {u, v});
            }
            if (random.chance(0.3)) {
                put("Coin", {u - 1, v + 1});
            }
        }
    }
    put("Player", {0, 1});
    put("Exit", {999, 1});
    return level;
}

/// A check that has nothing to go on from an earlier one.
void measureVerdict(const QString& work, const Level& level, Verdict expected, double limit) {
    const auto checkAfresh = [&] {
        Level fresh = level;
        fresh.assets = {};
        if (check(fresh, Palette::builtIn()).verdict != expected) {
            qFatal("%s: the verdict is wrong", qPrintable(work));
        }
    };
    reportLimit(work, medianMilliseconds(checkAfresh), limit);
}

void measureVerdictAfterEdit(const Level& level) {
    saveLevel(level, scratchPath("ledges.txt")).value();
    BenchWindow window;
    window.open(scratchPath("ledges.txt"));
    window.waitUntilIdle();
    const auto* checker = window.shell().findChild<LiveChecker*>();
    Random random(2);
    std::vector<double> times;
    times.reserve(40);
    for (int edit = 0; edit < 40; ++edit) {
        const Object block{Name("Ground"),
                           level.grid.positionOf({random.between(2, 997), random.between(1, 98)})};
        times.push_back(millisecondsOf([&] {
            window.shell().session().edit("Paint", [&](Level& edited) { edited.objects.add(block); });
            BenchWindow::waitUntil([&] { return checker->isCurrent(); });
        }));
        window.waitUntilIdle();
    }
    reportLimit("From one edit of it to the verdict in the window, median", percentile(times, 0.5), 50);
    reportLimit("The same, 95th percentile", percentile(times, 0.95), 50);
}

void measureChecker() {
    const Level ledges = platformer();
    measureVerdict("Check a 1000 x 100 platformer", ledges, Verdict::Finishable, 200);
    measureVerdictAfterEdit(ledges);
    const auto sample = [](const QString& name) {
        return levelFromText(bytesOf(sourcePath("tests/data/checker/" + name + ".txt")));
    };
    measureVerdict("Eleven small keys for twelve doors", sample("eleven-keys-twelve-doors"),
                   Verdict::Unfinishable, 1000);
    measureVerdict("Fourteen small keys in a platformer", sample("fourteen-small-keys"), Verdict::Finishable,
                   1000);
    measureVerdict("One floor of 3000 x 3000", sample("one-huge-floor"), Verdict::Finishable, 1000);
    const Values maze = Values().set("size", "500x500").set("keys", 4);
    measureVerdict("Check a maze of 1M objects with 4 keys",
                   regenerate({}, {"maze", maze}, Palette::builtIn()).value().level, Verdict::Finishable, 0);
}

const Registration<Benchmark> registration([] { return Benchmark{71, "checker", measureChecker}; });

} // namespace
} // namespace levelweft
