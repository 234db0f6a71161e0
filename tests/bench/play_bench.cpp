#include "core/base/random.h"
#include "core/format/level_file.h"
#include "core/generate/regenerate.h"
#include "core/rules/checker.h"
#include "core/rules/play/simulation.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"

namespace levelweft {
namespace {

Level mazeOf(int side) {
    const Values values =
        Values().set("size", QString("%1x%1").arg(side)).set("keys", 4).set("enemies", side * side / 30);
    return regenerate({}, {"maze", values}, Palette::builtIn()).value().level;
}

double microsecondsPerStep(const Level& level) {
    constexpr int ticks = 60'000;
    const auto simulation = Simulation::begin(level, Palette::builtIn()).value();
    Random random(1);
    return millisecondsOf([&] {
               for (int burst = 0; burst < ticks / 20; ++burst) {
                   const Cell way = random.pick(headings);
                   for (int tick = 0; tick < 20; ++tick) {
                       simulation->step({static_cast<std::int8_t>(way.u * fullSpeed),
                                         static_cast<std::int8_t>(way.v * fullSpeed)});
                   }
               }
           }) *
           1000 / ticks;
}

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

void measurePlay() {
    const Level large = mazeOf(500);
    saveLevel(large, scratchPath("large-maze.txt")).value();
    BenchWindow window;
    window.open(scratchPath("large-maze.txt"));
    reportLimit("F5 to the first frame, 1M objects", millisecondsOf([&] {
                    window.command("play.start");
                    BenchWindow::waitUntil([&] { return !window.canvas().isVisible(); });
                    BenchWindow::frame([] {});
                }),
                200);
    window.shell().showPage(nullptr);
    window.waitUntilIdle();
    reportLimit("A step among enemies, 10,000 objects", microsecondsPerStep(mazeOf(50)), 0,
                QString::fromUtf8("µs"));
    reportLimit("A step among enemies, 1M objects", microsecondsPerStep(large), 0, QString::fromUtf8("µs"));
    const Level ledges = platformer();
    reportLimit("Check a 1000 x 100 platformer", medianMilliseconds([&] {
                    if (check(ledges, Palette::builtIn()).verdict != Verdict::Finishable) {
                        qFatal("the platformer should be finishable");
                    }
                }),
                200);
}

const Registration<Benchmark> registration([] { return Benchmark{70, "play", measurePlay}; });

} // namespace
} // namespace levelweft
