#include "core/generate/maze/passages.h"
#include "core/generate/regenerate.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/support/fixtures.h"
#include "ui/features/checker/live_checker.h"

#include <QCoreApplication>
#include <QSlider>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/prim_minimum_spanning_tree.hpp>

namespace levelweft {
namespace {

constexpr int side = 1000;

void carveWithBoost() {
    using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                        boost::property<boost::edge_weight_t, int>>;
    Graph graph(side * side);
    Random random(1);
    for (int cell = 0; cell < side * side; ++cell) {
        if (cell % side + 1 < side) {
            boost::add_edge(cell, cell + 1, random.between(0, 1'000'000), graph);
        }
        if (cell + side < side * side) {
            boost::add_edge(cell, cell + side, random.between(0, 1'000'000), graph);
        }
    }
    std::vector<Graph::vertex_descriptor> parents(side * side);
    boost::prim_minimum_spanning_tree(graph, parents.data());
}

/// Drags a slider of the level's top recipe onward, so that no step finds an earlier one's results. With
/// `isChecked`, a step lasts until its verdict is back.
double sliderStep(const Level& level, const QString& parameter, bool isChecked = true) {
    BenchWindow window;
    window.shell().workspace().addLevel(level);
    window.shell().showPanel("recipes");
    window.waitUntilIdle();
    auto& slider = *window.shell().findChild<QWidget*>("maze")->findChild<QSlider*>(parameter);
    const auto& checker = *window.shell().findChild<LiveChecker*>();
    slider.setSliderDown(true);
    const double milliseconds = medianMilliseconds(
        [&] {
            const std::uint64_t revision = window.shell().session().revision();
            slider.setValue(slider.value() + 1);
            BenchWindow::waitUntil([&] {
                return window.shell().session().revision() != revision &&
                       (!isChecked || checker.isCurrent()) && window.canvas().isFullyDrawn();
            });
            QCoreApplication::processEvents();
        },
        parameter == "size" ? 11 : 41);
    slider.setSliderDown(false);
    return milliseconds;
}

Level withMaze(const Level& level, const QJsonObject& values, Placement place = {}) {
    return regenerate(level, {.kind = "maze", .values = Values(values), .place = place}, Palette::builtIn())
        .value()
        .level;
}

void measureStack() {
    const Level land =
        regenerate({}, {"terrain", Values().set("size", 513)}, Palette::builtIn()).value().level;
    const Level town = withMaze(land, {{"style", "city"}, {"size", "20x20"}}, {{130, 130}, 6});
    reportLimit("Slider step, the seed of a 20 x 20 city on 513 x 513 terrain: regenerated and painted",
                sliderStep(town, "seed", false), 33);
    reportLimit("The same for its size, which levels the land anew", sliderStep(town, "size", false), 33);
    reportLimit("The seed's step, until its verdict is back too", sliderStep(town, "seed"), 0);
}

void measureMazes() {
    const double boost = medianMilliseconds(carveWithBoost);
    for (const MazeAlgorithm& algorithm : mazeAlgorithms()) {
        const double ours = medianMilliseconds([&] {
            Passages passages(side, side);
            Random random(1);
            algorithm.carve(passages, random, 0);
        });
        const QString work = "Carve 1000 x 1000 cells, `" + algorithm.name + '`';
        const int target = algorithm.name == "prim" ? 8 : (algorithm.name == "backtracker" ? 25 : 0);
        target > 0 ? reportRatio(work, ours, "Boost.Graph Prim", boost, target) : reportLimit(work, ours, 0);
    }
    const QString cli = programPath("levelweft-cli");
    reportLimit("`maze --size 1000x1000 --keys 4`, with its 4M lines saved",
                measureProgram(cli, {"maze", scratchPath("maze.txt"), "--size", "1000x1000", "--keys", "4"})
                    .milliseconds,
                0);
    reportLimit("`check` of that maze", measureProgram(cli, {"check", scratchPath("maze.txt")}).milliseconds,
                0);
    reportLimit("Slider step, 100 x 100 with 4 keys: regenerated, checked and painted",
                sliderStep(withMaze({}, {{"size", "100x100"}, {"keys", 4}}), "seed"), 33);
    reportLimit(
        "300 levels written and checked",
        measureProgram(cli, {"campaign", scratchPath("campaign"), "--levels", "300"}, 1).milliseconds +
            measureProgram(cli, {"check", scratchPath("campaign")}, 1).milliseconds,
        5000);
}

const Registration<Benchmark> stack([] { return Benchmark{65, "recipes", measureStack}; });
const Registration<Benchmark> registration([] { return Benchmark{50, "maze", measureMazes}; });

} // namespace
} // namespace levelweft
