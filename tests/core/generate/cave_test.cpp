#include "core/edit/saved_stamps.h"
#include "core/format/level_file.h"
#include "tests/support/generator_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/walking_oracle.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

Level caveLevel(const QJsonObject& values, const Level& start = {}, Placement place = {}) {
    return ran(start, {.kind = "cave", .values = Values(values), .place = place});
}

Palette withGroups(const std::map<QString, QStringList>& groups, Plane plane = Plane::XZ) {
    Palette palette = Palette::builtIn();
    for (const auto& [name, rows] : groups) {
        saveStamp(palette, name, levelFromRows(rows, plane).objects.all(), {plane});
    }
    return palette;
}

const QStringList shrine = {"### ###", "#     #", "# ^$^ #", "#     #", "#######"};
const QStringList shutCell = {"#####", "#   #", "# g #", "#####"};

} // namespace

class CaveTest : public QObject {
    Q_OBJECT

private slots:
    void fromAboveItIsAllJoinedAndEveryLockIsNeeded() {
        for (int seed = 0; seed < 50; ++seed) {
            Random random(seed);
            const QSize size(24 + random.between(0, 30), 24 + seed % 17);
            const int keys = random.between(0, 4);
            const QJsonObject values{{"size", sizeText(size.width(), size.height())},
                                     {"seed", seed},
                                     {"keys", keys},
                                     {"switches", seed % 2},
                                     {"rooms", seed % 4 == 0 ? 5 : 0},
                                     {"openness", random.between(0, 10) / 10.0},
                                     {"loops", random.between(0, 2) / 2.0},
                                     {"enemies", seed % 3}};
            const Level level = caveLevel(values);
            const WalkingOracle oracle(level);
            QVERIFY2(oracle.faultsOfPuzzle(keys + seed % 2).isEmpty(),
                     withValues(oracle.faultsOfPuzzle(keys + seed % 2), values));
            QVERIFY2(oracle.reach({}, false) == oracle.places(), withValues("a floor is cut off", values));
            QVERIFY2(complaintsAbout(level).isEmpty(), withValues(complaintsAbout(level), values));
            QCOMPARE(oracle.placesOf("Door").size(), keys);
            QCOMPARE(oracle.placesOf("Enemy").size(), seed % 3);
            QCOMPARE(objectsCalled(level, "Wall").size() + oracle.places().size(),
                     size.width() * size.height());
            for (const auto& [cell, height] : oracle.places()) {
                QVERIFY(QRect({}, size).adjusted(1, 1, -1, -1).contains(cell.u, cell.v));
            }
        }
    }

    void cavernsAreWideAndNoMaze() {
        const WalkingOracle oracle(caveLevel({}));
        const auto inTheOpen = std::ranges::count_if(
            oracle.places(), [&](const auto& place) { return oracle.neighbors(place).size() == 4; });
        QVERIFY(inTheOpen * 3 > std::ssize(oracle.places()));
        QVERIFY(oracle.places().size() > 64 * 48 * 3 / 10 && oracle.places().size() < 64 * 48 * 7 / 10);
    }

    void fromTheSideItIsFinishableByTheLevelsJump() {
        std::set<QString> aids;
        for (int seed = 0; seed < 16; ++seed) {
            Level start;
            start.rules.jumpHeight = 1 + seed % 4;
            start.rules.jumpDistance = 2 + seed % 3;
            const int tileSize = seed % 8 == 7 ? 2 : 1;
            const QJsonObject values{{"size", tileSize == 1 ? "34x26" : "20x16"},
                                     {"seed", seed},
                                     {"view", "side"},
                                     {"keys", seed % 3},
                                     {"rooms", seed % 5 == 0 ? 4 : 0}};
            const Level level = caveLevel(values, start, {.tileSize = tileSize});
            QCOMPARE(level.grid.plane, Plane::XY);
            QVERIFY2(complaintsAbout(level).isEmpty(), withValues(complaintsAbout(level), values));
            for (const auto& [prefab, count] : prefabCounts(level)) {
                aids.insert(prefab.text());
            }
        }
        QVERIFY(aids.contains("Ladder") && aids.contains("OneWay") && !aids.contains("Floor"));
    }

    void aHigherJumpNeedsFewerLadders() {
        const auto aidsFor = [](int jump) {
            Level start;
            start.rules.jumpHeight = jump;
            const Level level = caveLevel({{"view", "side"}}, start);
            return objectsCalled(level, "Ladder").size() + objectsCalled(level, "OneWay").size();
        };
        QVERIFY(aidsFor(1) > aidsFor(4));
        QCOMPARE(aidsFor(48), 0);
        Level giant;
        giant.rules.playerHeight = 1.75;
        VERIFY_REFUSED(regenerate(giant, {"cave", Values().set("view", "side")}, Palette::builtIn()),
                       "a tile size of 2 fits");
        QCOMPARE(complaintsAbout(caveLevel({{"view", "side"}, {"size", "18x14"}}, giant, {.tileSize = 2})),
                 "");
    }

    void itDigsToWhatIsPinned() {
        Level level = caveLevel({{"size", "40x30"}, {"keys", 2}});
        level = paintedWith(level, "Floor", {{1, 1}, {38, 28}});
        level = paintedWith(paintedWith(level, "Coin", {{1, 1}}), "Wall", {{20, 13}, {20, 14}, {20, 15}});
        for (int seed = 2; seed < 10; ++seed) {
            level = ran(level, changed(level, {{"seed", seed}}));
            const WalkingOracle oracle(level);
            QCOMPARE(oracle.faultsOfPuzzle(2), "");
            QVERIFY(oracle.reach({}, false).contains({{1, 1}, 0}) &&
                    oracle.reach({}, false).contains({{38, 28}, 0}));
            QCOMPARE(prefabsIn(level, {1, 1}), QStringList({"Coin", "Floor"}));
            QVERIFY(prefabsIn(level, {20, 14}).contains("Wall"));
        }
        QCOMPARE(prefabsIn(movedTo(level, {5, 7}), {6, 8}), QStringList({"Coin", "Floor"}));
    }

    void addedToALevelItJoinsUp() {
        const Level path = paintedWith(paintedWith({}, "Floor", {{-2, 9}, {-1, 9}}), "Player", {{-2, 9}});
        for (int seed = 0; seed < 6; ++seed) {
            QCOMPARE(WalkingOracle(caveLevel({{"size", "30x24"}, {"keys", 2}, {"seed", seed}}, path))
                         .faultsOfPuzzle(2),
                     "");
        }
        VERIFY_REFUSED(regenerate(path, {"cave", Values().set("view", "side")}, Palette::builtIn()),
                       "must be seen from above");
    }

    void roomsAreTheDesignersOwn() {
        const Palette palette = withGroups({{"Shrine", shrine}, {"Cell", shutCell}, {"Trap", {"^$^"}}});
        for (int seed = 0; seed < 10; ++seed) {
            const Values values(QJsonObject{{"size", "50x40"}, {"rooms", 6}, {"keys", 2}, {"seed", seed}});
            const Result<Regenerated> made = regenerate({}, {"cave", values}, palette);
            VERIFY_OK(made);
            const WalkingOracle oracle(made->level);
            QCOMPARE(oracle.faultsOfPuzzle(2), "");
            QCOMPARE(complaintsAbout(made->level), "");
            QVERIFY(oracle.reach({}, false) == oracle.places());
            QCOMPARE(oracle.placesOf("Coin").size(), 3);
            QCOMPARE(oracle.placesOf("EnemyGuard").size(), 3);
            // A room that has a doorway keeps all its walls.
            for (const auto& [coin, height] : oracle.placesOf("Coin")) {
                levelFromRows(shrine).objects.forEach(
                    [&, corner = coin - Cell{3, 2}](ObjectId, const Object& object) {
                        QVERIFY(prefabsIn(made->level, corner + Grid().cellOf(object.position))
                                    .contains(object.prefab.text()));
                    });
            }
        }
        const auto named = [&](const QString& names) {
            return regenerate({}, {"cave", Values().set("rooms", 3).set("room-names", names)}, palette);
        };
        QCOMPARE(objectsCalled(named("Cell").value().level, "EnemyGuard").size(), 3);
        VERIFY_REFUSED(named("Cell, Trap"), "\"Trap\" is no room");
        VERIFY_REFUSED(named("Hall"), "no saved group called \"Hall\"");
    }

    void savedRoomsWorkFromTheSideToo() {
        const Palette palette =
            withGroups({{"Hall", {"#######", "#     #", "   $   ", "#######"}}}, Plane::XY);
        for (int seed = 0; seed < 3; ++seed) {
            const Values values(
                QJsonObject{{"size", "40x26"}, {"rooms", 4}, {"keys", 1}, {"seed", seed}, {"view", "side"}});
            const Level level = regenerate({}, {"cave", values}, palette).value().level;
            QCOMPARE(objectsCalled(level, "Coin").size(), 4);
            QCOMPARE(complaintsAbout(level), "");
        }
    }

    void theCommandsWriteWhatRegeneratesAlike() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Cave.txt");
        QCOMPARE(runCli({"cave", path, "--size", "40x30", "--seed", "5", "--keys", "3"}).status, 0);
        const QByteArray first = bytesOf(path);
        QCOMPARE(WalkingOracle(loadLevel(path).value().level).faultsOfPuzzle(3), "");
        QCOMPARE(runCli({"regenerate", path, "--set", "seed=6"}).status, 0);
        QVERIFY(bytesOf(path) != first);
        QCOMPARE(runCli({"regenerate", path, "--set", "seed=5"}).status, 0);
        QCOMPARE(bytesOf(path), first);
        const ProgramRun tiny = runCli({"cave", path, "--size", "5x5", "--keys", "8"});
        QVERIFY(tiny.status == 2 && tiny.errors.contains("no room for 8 locks") && bytesOf(path) == first);

        for (int run = 0; run < 2; ++run) {
            QCOMPARE(runCli({"cave", path, "--view", "side"}).errors, "");
        }

        QCOMPARE(runCli({"campaign", folder.filePath("Caves"), "--kind", "cave", "--levels", "4"}).status, 0);
        QCOMPARE(
            WalkingOracle(loadLevel(folder.filePath("Caves/Level4.txt")).value().level).faultsOfPuzzle(6),
            "");
        QVERIFY(bytesOf(folder.filePath("Caves/Level1.txt")).contains("next=Level2"));
    }
};

const Suite<CaveTest> caveSuite(__FILE__);

} // namespace levelweft

#include "cave_test.moc"
