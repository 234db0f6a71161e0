#include "core/base/random.h"
#include "core/format/level_file.h"
#include "core/generate/regenerate.h"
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
}

const Registration<Benchmark> registration([] { return Benchmark{70, "play", measurePlay}; });

} // namespace
} // namespace levelweft
