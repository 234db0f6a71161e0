#include "core/format/level_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/support/fixtures.h"
#include "ui/features/world/world_map_view.h"

#include <QApplication>
#include <QDir>
#include <QMouseEvent>

namespace levelweft {
namespace {

constexpr int worldLevels = 300;

/// Halls of 40 x 24 cells with doorways both ways. Each has a small key and its door, and a gate whose
/// carried switch is in the hall before.
QString hallsFolder() {
    QString folder = scratchPath("halls");
    QDir().mkpath(folder);
    for (int number = 1; number <= worldLevels; ++number) {
        QStringList rows(24, '#' + QString(9, ' ') + '#' + QString(19, ' ') + '#' + QString(8, ' ') + '#');
        rows.first() = rows.last() = QString(40, '#');
        rows[11] = "  @       S" + QString(29, ' ');
        rows[3][5] = 's';
        Level level = levelFromRows(rows);
        const auto add = [&](const QString& record) { level.objects.append(objectFrom(record)); };
        add(QString("SwitchGreen:20,0,3,0,0,0,link=g%1,carry=true").arg(number + 1));
        add(QString("Exit:39,0,12,0,0,0,id=east") +
            (number < worldLevels ? QString(",next=Hall%1,entry=west").arg(number + 1) : ""));
        if (number > 1) {
            add(QString("GateGreen:30,0,12,0,0,0,link=g%1").arg(number));
            add(QString("Exit:0,0,12,0,0,0,id=west,next=Hall%1,entry=east").arg(number - 1));
        }
        saveLevel(level, QString("%1/Hall%2.txt").arg(folder).arg(number)).value();
    }
    return folder;
}

/// Pans at three zooms, from the whole world down to a few levels.
double slowPan(WorldMapView& map) {
    const auto mouse = [&](QEvent::Type type, QPoint at) {
        QMouseEvent event(type, at, map.mapToGlobal(at),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::MiddleButton, Qt::MiddleButton, {});
        QApplication::sendEvent(&map, &event);
    };
    std::vector<double> times;
    map.fit();
    for (int zoom = 0; zoom < 3; ++zoom) {
        BenchWindow::frame([&] { mouse(QEvent::MouseButtonPress, map.rect().center()); });
        for (int step = 1; step <= 100; ++step) {
            const QPointF round(std::sin(step * 0.2) * 200, std::cos(step * 0.2) * 120 - 120);
            times.push_back(
                BenchWindow::frame([&] { mouse(QEvent::MouseMove, map.rect().center() + round.toPoint()); }));
        }
        mouse(QEvent::MouseButtonRelease, map.rect().center());
        map.zoomBy(3, map.rect().center());
    }
    return percentile(times, 0.99);
}

void measureWorld(const QString& what, const QString& folder, const QString& first) {
    reportLimit("check --strict of " + what,
                measureProgram(programPath("levelweft-cli"), {"check", folder, "--strict"}).milliseconds,
                2000);
    BenchWindow window;
    auto& world = *window.shell().findChild<LiveWorld*>();
    const auto waitForProof = [&] {
        BenchWindow::waitUntil([&] { return world.isCurrent() && !world.study()->worlds.empty(); });
    };
    reportLimit("Open its first level, until the world is proved", millisecondsOf([&] {
                    window.open(QDir(folder).filePath(first));
                    waitForProof();
                }),
                2000);
    window.waitUntilIdle();
    reportLimit("Prove it again after an edit", millisecondsOf([&] {
                    window.shell().session().edit(
                        "Coin", [](Level& level) { level.objects.add(objectFrom("Coin:1,0,1,0,0,0")); });
                    waitForProof();
                }),
                0);
    window.command("view.world");
    window.command("view.canvas");
    auto& map = *window.shell().findChild<WorldMapView*>();
    reportLimit("Draw and check every level for the map", millisecondsOf([&] {
                    BenchWindow::waitUntil([&] {
                        return std::ranges::all_of(map.scene().tiles(), &MapScene::Tile::isCardCurrent);
                    });
                }),
                0);
    reportLimit("Pan the map, 99th percentile", slowPan(map), 16);
}

void measureStoreys() {
    Level tower;
    tower.objects.append(1'000'000, [floor = Name("Floor")](std::size_t at) {
        const auto along = [&](std::size_t each, std::size_t count) {
            return static_cast<float>(at / each % count);
        };
        return Object{floor, {along(1, 500), along(250'000, 4) * 3, along(500, 500)}};
    });
    saveLevel(tower, scratchPath("tower.txt")).value();
    BenchWindow window;
    window.open(scratchPath("tower.txt"));
    window.waitUntilIdle();
    std::vector<double> times;
    for (const char* command :
         {"storey.up", "storey.up", "storey.up", "storey.up", "storey.down", "storey.down"}) {
        times.push_back(window.command(command));
        window.waitUntilIdle();
    }
    reportLimit("Go to another storey among 1M objects, median", percentile(times, 0.5), 16);
}

void measureWorlds() {
    const QString campaign = scratchPath("chain");
    runCli({"campaign", campaign, "--levels", QString::number(worldLevels)});
    measureWorld("a campaign of 300 mazes", campaign, "Level1.txt");
    measureWorld("300 halls with doorways and carried switches", hallsFolder(), "Hall1.txt");
    measureStoreys();
}

const Registration<Benchmark> worldBenchmark([] { return Benchmark{75, "worlds", measureWorlds}; });

} // namespace
} // namespace levelweft
