#include "core/generate/edits/ownership.h"
#include "tests/support/generator_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/walking_oracle.h"

namespace levelweft {
namespace {

/// Cells that can be walked on at two heights of one storey.
int crossingsIn(const WalkingOracle& oracle) {
    return static_cast<int>(std::ranges::count_if(oracle.places(), [&](const WalkingOracle::Place& place) {
        return place.second % 400 == 0 && oracle.places().contains({place.first, place.second + 200});
    }));
}

Objects raisedFloorsOf(const Level& level) {
    Objects floors = objectsCalled(level, "Floor");
    std::erase_if(floors, [](const Object& floor) { return std::fmod(floor.position.y, 4.0F) == 0; });
    return floors;
}

} // namespace

class StoreyedMazeTest : public QObject {
    Q_OBJECT

private slots:
    void everyFloorIsWalkedAndEveryLockIsNeeded() {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const QString style = random.pick(QStringList{"blocks", "blocks", "walls"});
            const int least = style == "walls" ? 10 : 6;
            const int floors = random.between(1, 4);
            const int keys = random.between(0, 3);
            const int tileSize = seed % 7 == 0 ? 2 : 1;
            const QJsonObject values{{"size", sizeText(least + seed % 3, least + seed % 2)},
                                     {"seed", seed},
                                     {"style", style},
                                     {"floors", floors},
                                     {"stairs", random.between(1, 3)},
                                     {"bridges", random.between(0, 1) * floors},
                                     {"corridor", seed % 5 == 0 ? random.between(2, 3) : 1},
                                     {"braid", random.between(0, 1) * 0.5},
                                     {"keys", keys},
                                     {"switches", seed % 2}};
            const Level level = mazeLevel(values, {.tileSize = tileSize});
            const WalkingOracle oracle(level);
            QVERIFY2(oracle.faultsOfPuzzle(keys + seed % 2).isEmpty(),
                     withValues(oracle.faultsOfPuzzle(keys + seed % 2), values));
            QVERIFY2(oracle.reach({}, false) == oracle.places(), withValues("a floor is cut off", values));
            QVERIFY2(complaintsAbout(level).isEmpty(), withValues(complaintsAbout(level), values));
            QCOMPARE(oracle.placesOf("Player").at(0).second, 0);
            QCOMPARE(oracle.placesOf("Exit").at(0).second, (floors - 1) * (3 * tileSize + 1) * 100);
            for (int key = 0; floors > 1 && key < keys; ++key) {
                const QString color = QStringList{"Red", "Blue", "Green"}[key];
                QVERIFY2(oracle.placesOf("Key" + color).at(0).second !=
                             oracle.placesOf("Door" + color).at(0).second,
                         withValues(color + " is on one floor", values));
            }
        }
    }

    void stairsAndBridgesMakeNoLoopAndPassagesOnlyCross() {
        for (int seed = 0; seed < 20; ++seed) {
            const QJsonObject values{{"size", "14x12"},
                                     {"seed", seed},
                                     {"style", seed % 2 == 0 ? "blocks" : "walls"},
                                     {"floors", 1 + seed % 3},
                                     {"bridges", 3}};
            const WalkingOracle oracle(mazeLevel(values));
            std::size_t ends = 0;
            for (const WalkingOracle::Place& place : oracle.places()) {
                ends += oracle.neighbors(place).size();
            }
            QVERIFY2(ends / 2 + 1 == oracle.places().size(), withValues("it is no tree", values));
            QCOMPARE(crossingsIn(oracle), 3);
        }
    }

    void corridorsAreWiderThanWalls() {
        const Level level = mazeLevel({{"size", "4x3"}, {"corridor", 3}, {"keys", 1}}, {{10, 20}});
        QCOMPARE(ownGridOf(*level.recipes.at(0)).site(), QRect(10, 20, 17, 13));
        // Twelve cells of three by three, and the eleven openings between them.
        QCOMPARE(WalkingOracle(level).places().size(), 12 * 9 + 11 * 3);
    }

    void aPinAppliesToItsOwnStoreyOnly() {
        const Level level = mazeLevel({{"size", "8x8"}, {"floors", 3}, {"keys", 2}});
        const auto coins = WalkingOracle(level).placesOf("Coin");
        const Cell cell = std::ranges::find(coins, 400, &WalkingOracle::Place::second)->first;
        const Level painted = paintedWith(level, "EnemyGuard", {cell}, 4);
        QCOMPARE(ownershipOf(painted, Palette::builtIn()).edits.at(0).pins.cells, Cells{onStorey(cell, 1)});
        for (int seed = 2; seed < 8; ++seed) {
            const WalkingOracle oracle(ran(painted, changed(painted, {{"seed", seed}})));
            QCOMPARE(oracle.faultsOfPuzzle(2), "");
            QVERIFY(oracle.placesOf("EnemyGuard") == std::vector({WalkingOracle::Place{cell, 400}}));
            QVERIFY(oracle.reach({}, false).contains({cell, 400}));
        }
        const WalkingOracle flat(ran(painted, changed(painted, {{"floors", 1}})));
        QVERIFY(flat.reach({}, false).contains(flat.placesOf("EnemyGuard").at(0)));
    }

    void pinnedStairsAndBridgesStayPartOfTheMaze() {
        for (const char* style : {"blocks", "walls"}) {
            const Level level =
                mazeLevel({{"size", "12x12"}, {"floors", 2}, {"bridges", 2}, {"keys", 2}, {"style", style}});
            Cells cells;
            for (const Object& step : raisedFloorsOf(level)) {
                cells.push_back(level.grid.cellOf(step.position));
            }
            sortCells(cells);
            const Level pinned = withPinnedCells(level, cells).value();
            for (int seed = 2; seed < 6; ++seed) {
                const Level again = ran(pinned, changed(pinned, {{"seed", seed}}));
                QCOMPARE(WalkingOracle(again).faultsOfPuzzle(2), "");
                QCOMPARE(raisedFloorsOf(again).size(), raisedFloorsOf(level).size());
            }
        }
    }

    void whatCannotBeBuiltIsRefused() {
        const auto tried = [](const QJsonObject& values) {
            return regenerate({}, {"maze", Values(values)}, Palette::builtIn());
        };
        VERIFY_REFUSED(tried({{"size", "2x2"}, {"floors", 2}}), "no room for stairs through 2 floors");
        VERIFY_REFUSED(tried({{"size", "4x4"}, {"bridges", 9}}), "no room for 9 bridges");
        VERIFY_REFUSED(tried({{"style", "city"}, {"floors", 2}}), "a city has one floor");
        VERIFY_REFUSED(tried({{"size", "2000"}, {"floors", 64}}), "20 million");
    }
};

const Suite<StoreyedMazeTest> storeyedMazeSuite(__FILE__);

} // namespace levelweft

#include "storeyed_maze_test.moc"
