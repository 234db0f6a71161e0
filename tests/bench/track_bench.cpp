#include "core/edit/track/collisions.h"
#include "core/edit/track/joining.h"
#include "core/format/level_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/support/fixtures.h"
#include "tests/support/track_presses.h"

namespace levelweft {
namespace {

/// A hand-laid track of 5,000 pieces with coins, beside this many trees.
Level longTrackAmong(std::size_t trees) {
    const Values values(QJsonObject{{"length", 5000}, {"coins", 1000}, {"gaps", 50}, {"portals", 10}});
    Level level = regenerate({}, {"track", values}, Palette::builtIn()).value().level;
    level.recipes.clear();
    const Name tree("TreeOak");
    level.objects.append(trees, [&](std::size_t at) {
        return Object{
            tree, level.grid.positionOf({-20 - static_cast<int>(at % 1000), static_cast<int>(at / 1000)})};
    });
    return level;
}

void measureTrackEdits(std::size_t trees, const QString& where) {
    Document document(longTrackAmong(trees));
    const ObjectId second = floorsOf(document)[1];
    const auto timeOf = [&](const ObjectIds& selected, const std::function<bool()>& edit) {
        std::vector<double> times;
        for (int run = 0; run < 5; ++run) {
            document.select(Selection(selected));
            document.index();
            times.push_back(millisecondsOf([&] {
                if (!edit()) {
                    qFatal("a track edit was refused");
                }
                document.index();
            }));
            document.undo();
        }
        return percentile(times, 0.5);
    };
    reportLimit("Add a piece to 5,000" + where,
                timeOf({}, [&] { return pressTrackButton(document, "Road").has_value(); }), 16);
    reportLimit(
        "Insert a corner before 5,000 pieces and 1,000 coins" + where,
        timeOf({second},
               [&] { return pressTrackButton(document, "Left Corner", TrackEdit::InsertAfter).has_value(); }),
        50);
    reportLimit("Close that loop" + where, timeOf({}, [&] { return closeLoop(document).has_value(); }), 200);
    reportLimit("Find its collisions" + where,
                medianMilliseconds([&] { collisionsIn(document.level(), document.palette(), true); }), 16);
}

void measureTracks() {
    measureTrackEdits(0, "");
    measureTrackEdits(1'000'000, ", among 1M objects");
    {
        static_cast<void>(saveLevel(longTrackAmong(1'000'000), scratchPath("track.txt")));
        BenchWindow window;
        window.open(scratchPath("track.txt"));
        std::vector<double> frames;
        for (int press = 0; press < 9; ++press) {
            window.waitUntilIdle();
            frames.push_back(window.command("track.straight"));
        }
        reportLimit("A track button in the window, among 1M objects", percentile(frames, 0.5), 16);
    }
    const QString cli = programPath("levelweft-cli");
    reportLimit("`track --length 100000`",
                measureProgram(cli, {"track", scratchPath("long.txt"), "--length", "100000"}, 1).milliseconds,
                0);
    reportLimit(
        "`campaign --kind track`: 300 levels proved and written",
        measureProgram(cli, {"campaign", scratchPath("tracks"), "--kind", "track", "--levels", "300"}, 1)
            .milliseconds,
        5000);
}

const Registration<Benchmark> registration([] { return Benchmark{52, "track", measureTracks}; });

} // namespace
} // namespace levelweft
