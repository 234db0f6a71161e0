#include "core/base/files.h"
#include "tests/core/world/world_fixtures.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace levelweft {
namespace {

ProvedWorld proved(const WorldLevels& levels) {
    return proveWorldsAmong(levels, [](const WorldLevel&) { return false; }).at(0);
}

/// As "Level code", in the order of the levels.
QStringList findingsOf(const ProvedWorld& world) {
    QStringList found;
    for (int level = 0; level < world.world.size(); ++level) {
        for (const Problem& problem : world.report.worldContexts[level].problems) {
            found += world.world[level].name() + ' ' + problem.code;
        }
    }
    return found;
}

Report reportOn(const ProvedWorld& world, int level) {
    return checkInWorld(world.world[level].level, Palette::builtIn(), {}, world.report.worldContexts[level]);
}

/// A row between two walls.
std::shared_ptr<const WorldLevel> corridor(const QString& name, const QString& row,
                                           const QStringList& records = {}) {
    const QString wall(row.size(), '#');
    return room(name, {wall, row, wall}, records);
}

std::shared_ptr<const WorldLevel> roomOf(const QString& name, const Level& level) {
    return std::make_shared<const WorldLevel>("/world/" + name + ".txt", level, Palette::builtIn());
}

/// A row of halls that begins with `keys` carried small keys and ends in `lastRoom`. Each of the `closets`
/// halls between has a small door to a side room that holds `prize`.
WorldLevels hallOfClosets(int keys, int closets, const QString& prize, const QString& lastRoom) {
    WorldLevels levels;
    for (int number = 1; number <= closets; ++number) {
        QStringList records = {QString("Exit:0,0,2,0,0,0,id=west,next=Hall%1,entry=east").arg(number - 1),
                               QString("Exit:4,0,2,0,0,0,id=east,next=Hall%1,entry=west").arg(number + 1),
                               QString("Exit:2,0,0,0,0,0,id=side,next=Side%1,entry=out").arg(number)};
        levels.push_back(roomOf("Hall" + QString::number(number),
                                with(levelFromRows({"     ", "##S##", "## ##"}), records)));
        levels.push_back(corridor("Side" + QString::number(number), "   #",
                                  {QString("Exit:0,0,1,0,0,0,id=out,next=Hall%1,entry=side").arg(number),
                                   prize + ":2,0,1,0,0,0,carry=true"}));
    }
    levels.push_back(corridor("Hall0", "#@  ",
                              QStringList(keys, "KeySmall:2,0,1,0,0,0,carry=true")
                                  << "Exit:3,0,1,0,0,0,id=east,next=Hall1,entry=west"));
    levels.push_back(corridor("Hall" + QString::number(closets + 1), "  " + lastRoom,
                              {QString("Exit:0,0,1,0,0,0,id=west,next=Hall%1,entry=east").arg(closets)}));
    return levels;
}

void copyFolder(const QString& from, const QTemporaryDir& to) {
    for (const QFileInfo& file : QDir(sourcePath(from)).entryInfoList(QDir::Files)) {
        written(to.filePath(file.fileName()), bytesOf(file.filePath()));
    }
}

void replaceIn(const QString& path, const QByteArray& from, const QByteArray& to) {
    written(path, bytesOf(path).replace(from, to));
}

} // namespace

class WorldProofTest : public QObject {
    Q_OBJECT

private slots:
    void theSixRoomsFailAtEachPlaceThatIsBlocked() {
        const ProgramRun run = runCli({"check", sourcePath("tests/data/rooms")});
        QCOMPARE(run.status, 1);
        QVERIFY(run.output.contains("in Room4, the exit to Room5 at (12, 0, 0) cannot be reached"));
        QVERIFY(run.output.contains(
            "in Room2, the exit to Room3 at (12, 0, 0) is behind the red door at (11, 0, 0), "
            "and the red key in Room1 has no carry=true"));
        QVERIFY(!run.output.contains("Room4.txt: finishable") &&
                run.output.contains("Room5.txt: finishable"));
        const ProgramRun alone = runCli({"check", sourcePath("tests/data/rooms/Room4.txt")});
        QCOMPARE(alone.status, 0);
        QVERIFY(alone.output.contains("warning"));
    }

    void theExampleIsProvedAndFailsWithoutCarrying() {
        const QTemporaryDir folder;
        copyFolder("resources/examples/Castle", folder);
        const ProgramRun run = runCli({"check", folder.path(), "--strict", "--json"});
        QCOMPARE(run.status, 0);
        const QJsonDocument result = QJsonDocument::fromJson(run.output.toUtf8());
        for (const QJsonValue file : result["files"].toArray()) {
            QCOMPARE(file["problems"].toArray(), QJsonArray());
        }
        QCOMPARE(fileNames(result["worlds"][0]["route"].toVariant().toStringList()).join(' '),
                 "Courtyard.txt Library.txt Courtyard.txt Garden.txt Courtyard.txt Tower.txt");
        QCOMPARE(runCli({"check", folder.filePath("Garden.txt"), "--strict"}).status, 0);

        replaceIn(folder.filePath("Library.txt"), ",carry=true", "");
        for (const QString& path : {folder.path(), folder.filePath("Courtyard.txt")}) {
            const ProgramRun broken = runCli({"check", path});
            QCOMPARE(broken.status, 1);
            QVERIFY(broken.output.contains("the red key in Garden cannot be brought there"));
        }
    }

    void theKeyToCarryIsOneThatThePlayerGetsTo() {
        const QTemporaryDir folder;
        copyFolder("tests/data/rooms", folder);
        written(folder.filePath("Attic.txt"), "T\nPlayer:0,0,0,0,0,0\nKeyRed:1,0,0,0,0,0\n"
                                              "Exit:2,0,0,0,0,0,next=Room5\n");
        written(folder.filePath("palette.json"), R"({"prefabs": [], "world": {"start": "Room1"}})");
        const QString output = runCli({"check", folder.path()}).output;
        QVERIFY2(output.contains("the red key in Room1 has no carry=true"), qPrintable(output));
    }

    void aCarriedKeyThatSpoilsALaterPuzzleIsReported() {
        const QTemporaryDir folder;
        const QByteArray start = "T\nPlayer:0,0,0,0,0,0\n";
        written(folder.filePath("B.txt"),
                start + "KeyRed:1,0,0,0,0,0\nDoorRed:2,0,0,0,0,0\nExit:3,0,0,0,0,0\n");
        for (const QByteArray key : {"KeyRed", "KeyBlue"}) {
            written(folder.filePath("A.txt"),
                    start + key + ":1,0,0,0,0,0,carry=true\nExit:2,0,0,0,0,0,next=B\n");
            const ProgramRun run = runCli({"check", folder.path()});
            QCOMPARE(run.status, 0);
            QCOMPARE(run.output.contains("B.txt:3: warning: the red key is not needed here"),
                     key == "KeyRed");
        }
    }

    void aRoomThatIsEnteredByADoorwayIsMeasuredLikeOneWithASpawn() {
        const QTemporaryDir folder;
        QByteArray floor = "T\n";
        for (int x = 0; x < 14; ++x) {
            floor += QString("Wall:%1,0,0,0,0,0\n").arg(x).toUtf8();
        }
        const QByteArray room = floor + "KeyRed:6,1,0,0,0,0\nExit:12,1,0,0,0,0\n";
        const auto verdictOf = [&](const QString& path) {
            return runCli({"check", path}).output.section("B.txt: finishable", 1).section('\n', 0, 0);
        };
        const QString withSpawn = verdictOf(written(folder.filePath("B.txt"), room + "Player:1,1,0,0,0,0\n"));
        QVERIFY(withSpawn.contains("difficulty"));
        written(folder.filePath("A.txt"),
                floor + "Player:2,1,0,0,0,0\nExit:12,1,0,0,0,0,next=B,entry=west,id=east\n");
        written(folder.filePath("B.txt"), room + "Exit:1,1,0,0,0,0,next=A,entry=east,id=west\n");
        QCOMPARE(verdictOf(folder.path()), withSpawn);
    }

    void theProjectMayNameAnotherStart() {
        const QTemporaryDir folder;
        written(folder.filePath("Boss.txt"),
                "T\nPlayer:0,0,0,0,0,0\nDoorRed:1,0,0,0,0,0\nExit:2,0,0,0,0,0\n");
        written(folder.filePath("Intro.txt"),
                "T\nPlayer:0,0,0,0,0,0\nKeyRed:1,0,0,0,0,0,carry=true\nExit:2,0,0,0,0,0,next=Boss\n");
        QCOMPARE(runCli({"check", folder.path()}).status, 1);
        written(folder.filePath("palette.json"), R"({"prefabs": [], "world": {"start": "Intro"}})");
        const ProgramRun run = runCli({"check", folder.path()});
        QCOMPARE(run.status, 0);
        QVERIFY(run.output.contains("The world of 2 levels that starts in Intro can be finished."));
    }

    void aKeyBeyondItsDoorIsNotAssumed() {
        const ProvedWorld world = proved({corridor("A", "#@D ", {"Exit:3,0,1,0,0,0,next=B"}),
                                          corridor("B", "#@ E", {"KeyRed:2,0,1,0,0,0,carry=true"})});
        QCOMPARE(findingsOf(world), QStringList("A world-locked"));
        QCOMPARE(reportOn(world, 0).verdict, Verdict::Unfinishable);
        QCOMPARE(world.world[0].level.objects[reportOn(world, 0).problems.front().objects.front()].prefab,
                 Name("DoorRed"));
    }

    void aPlainKeyIsNotCarriedBecauseItsTwinIs() {
        const ProvedWorld world =
            proved({corridor("A", " #@k ", {"KeyRed:0,0,1,0,0,0,carry=true", "Exit:4,0,1,0,0,0,next=B"}),
                    corridor("B", "#@DE")});
        QCOMPARE(findingsOf(world), QStringList("B world-locked"));
    }

    void aLevelThatTheProofDoesNotPassGetsNoTickForBorrowedKeys() {
        const ProvedWorld world = proved({corridor("A", "#@ E", {"KeyRed:2,0,1,0,0,0,carry=true"}),
                                          corridor("B", "#@D ", {"Exit:3,0,1,0,0,0,next=A"})});
        QCOMPARE(findingsOf(world), QStringList("B level-unreached"));
        QCOMPARE(reportOn(world, 1).verdict, Verdict::Undecided);
    }

    void aCarriedLeverOpensJustItsDoorInAnotherLevel() {
        const auto lever =
            corridor("A", "#@  ", {"SwitchRed:2,0,1,0,0,0,link=vault,carry=true", "Exit:3,0,1,0,0,0,next=B"});
        const ProvedWorld wired = proved({lever, corridor("B", "#@ E", {"DoorRed:2,0,1,0,0,0,link=vault"})});
        QVERIFY(routeFinishes(wired.world, wired.report));
        QCOMPARE(reportOn(wired, 1).verdict, Verdict::Finishable);
        QCOMPARE(findingsOf(proved({lever, corridor("B", "#@DE")})), QStringList("B world-locked"));
    }

    void aRoomsRouteLeadsOnAndNotBack() {
        const ProvedWorld world =
            proved({corridor("A", "#@ ", {"Exit:2,0,1,0,0,0,id=east,next=B,entry=west"}),
                    corridor("B", "       E", {"Exit:0,0,1,0,0,0,id=west,next=A,entry=east"})});
        QCOMPARE(reportOn(world, 1).route.value().length, 7);
    }

    void aShortcutIsOpenedFromItsFarSide() {
        const ProvedWorld world =
            proved({corridor("A", " @G w  #", {"Exit:0,0,1,0,0,0,next=B", "Exit:6,0,1,0,0,0,id=back,next=B"}),
                    corridor("B", " @E", {"Exit:0,0,1,0,0,0,next=A,entry=back"})});
        QCOMPARE(findingsOf(world), QStringList());
        QVERIFY(!reportOn(world, 0).hasErrors());
        QVERIFY(check(world.world[0].level, Palette::builtIn()).hasErrors());
    }

    void aCarriedSmallKeySpentOnTheWrongDoorStrands() {
        const ProvedWorld world =
            proved({corridor("A", "# S@  ",
                             {"KeyBlue:1,0,1,0,0,0,carry=true", "KeySmall:4,0,1,0,0,0,carry=true",
                              "Exit:5,0,1,0,0,0,next=B"}),
                    corridor("B", "#@SE")});
        QVERIFY(routeFinishes(world.world, world.report));
        QCOMPARE(findingsOf(world), QStringList("A strands-player"));
        QCOMPARE(world.report.verdict, Verdict::Unfinishable);
    }

    void trapsAndSlipsAreNamed() {
        const ProvedWorld world =
            proved({corridor("A", " @ ",
                             {"Exit:0,0,1,0,0,0,next=B,entry=cell", "Exit:2,0,1,0,0,0,next=C,entry=gone"}),
                    corridor("B", "# #@E", {"Coin:1,0,1,0,0,0,id=cell"}), corridor("C", "#@E")});
        QCOMPARE(findingsOf(world), (QStringList{"A no-way-back", "A entry-missing", "B no-way-out"}));
    }

    void aSpareExitDoesNotHideABlockedEnd() {
        const auto first = corridor("A", "E@ ", {"Exit:2,0,1,0,0,0,next=B"});
        const auto second = corridor("B", "#@ ", {"Exit:2,0,1,0,0,0,next=C"});
        const ProvedWorld locked =
            proved({first, second, corridor("C", " @DE", {"Exit:0,0,1,0,0,0,next=B"})});
        QCOMPARE(findingsOf(locked), (QStringList{"A no-way-back", "A world-ends-early", "C end-unreached"}));
        QCOMPARE(
            summaryOf(locked.world, locked.report),
            "the world of 3 levels that starts in A can be finished in A, but the world's end in C cannot be "
            "reached: in C, the last exit at (3, 0, 1) is behind the red door at (2, 0, 1), and no level has "
            "a red key");
        QCOMPARE(findingsOf(proved({first, second, corridor("C", "#@E")})),
                 QStringList("A world-ends-early"));

        const ProvedWorld twoEndings =
            proved({corridor("A", " @ ", {"Exit:0,0,1,0,0,0,next=B", "Exit:2,0,1,0,0,0,next=C"}),
                    corridor("B", "#@E"), corridor("C", "#@E")});
        QCOMPARE(findingsOf(twoEndings), QStringList());
    }

    void aDoubtfulProofFailsAStrictCheck() {
        const QByteArray start = "T\nPlayer:0,0,0,0,0,0\n";
        const std::vector<QByteArrayList> folders = {
            {start + "Exit:1,0,0,0,0,0,next=Nowhere\n"},
            {start + "Floor:1,0,0,0,0,0\nFloor:10,0,0,0,0,0\nExit:10,0,0,0,0,0\n"},
            {start + "Exit:-1,0,0,0,0,0\nExit:1,0,0,0,0,0,next=L1\n",
             start + "Exit:-1,0,0,0,0,0,next=L0\nDoorRed:1,0,0,0,0,0\nExit:2,0,0,0,0,0\n"}};
        for (const QByteArrayList& levels : folders) {
            const QTemporaryDir folder;
            for (qsizetype at = 0; at < levels.size(); ++at) {
                written(folder.filePath(QString("L%1.txt").arg(at)), levels[at]);
            }
            const ProgramRun usual = runCli({"check", folder.path()});
            QVERIFY2(usual.status == 0 && usual.output.contains("warning"), qPrintable(usual.output));
            QCOMPARE(runCli({"check", folder.path(), "--strict"}).status, 1);
        }
    }

    void aWorldOfPlatformersIsProvedAndPlayed() {
        const auto side = [](const QString& name, const QStringList& rows, const QStringList& records) {
            return roomOf(name, with(levelFromRows(rows, Plane::XY), records));
        };
        const auto gate =
            side("A", {"=======", "  @ D E", "======="}, {"Exit:0,1,0,0,0,0,id=west,next=B,entry=east"});
        const auto tower = [&](int height) {
            return side("B", {"        ", "========"},
                        {"Exit:7,1,0,0,0,0,id=east,next=A,entry=west",
                         QString("Ground:1,%1,0,0,0,0").arg(height),
                         QString("KeyRed:1,%1,0,0,0,0,carry=true").arg(height + 3)});
        };
        const ProvedWorld world = proved({gate, tower(3)});
        QCOMPARE(findingsOf(world), QStringList());
        QCOMPARE(world.report.route.size(), 3U);
        QVERIFY(routeFinishes(world.world, world.report));
        QCOMPARE(findingsOf(proved({gate, tower(4)})), QStringList("A world-locked"));
    }

    void aWorldOfTracksIsProvedAndPlayed() {
        const auto stage = [](const QString& name, const QString& row, const QString& link) {
            Level level = with(levelFromRows({row}), {"Player:0,0,0,0,0,0", "Exit:5,0,0,0,0,0" + link});
            level.rules.movement = Movement::Track;
            level.rules.trackGap = 1;
            return roomOf(name, level);
        };
        const auto first = stage("A", "... ..", ",next=B");
        const ProvedWorld world = proved({first, stage("B", ".. ...", "")});
        QCOMPARE(findingsOf(world), QStringList());
        QVERIFY(routeFinishes(world.world, world.report));
        QCOMPARE(findingsOf(proved({first, stage("B", "..  ..", "")})), QStringList("B world-no-route"));
    }

    void manySmallKeysCarriedBetweenRoomsAreDecided() {
        const QString twelveDoors = QString(12, 'S') + 'E';
        QCOMPARE(findingsOf(proved(hallOfClosets(11, 24, "KeySmall", twelveDoors))),
                 QStringList("Hall25 world-locked"));
        QCOMPARE(findingsOf(proved(hallOfClosets(12, 24, "Coin", "#E"))),
                 QStringList("Hall25 world-no-route"));
        for (const char* prize : {"KeySmall", "Coin"}) {
            const ProvedWorld world = proved(hallOfClosets(12, 24, prize, twelveDoors));
            QVERIFY2(routeFinishes(world.world, world.report),
                     qPrintable(summaryOf(world.world, world.report)));
        }
    }

    void aWorldWithNoLastExitHasNothingToProve() {
        const ProvedWorld world = proved({corridor("A", "#@ ", {"Exit:2,0,1,0,0,0,next=B"}),
                                          corridor("B", "#@ ", {"Exit:2,0,1,0,0,0,next=A"})});
        QCOMPARE(world.report.verdict, Verdict::NothingToProve);
        QVERIFY(!world.report.failingLevel(world.world));
    }

    void aLevelThatCannotBeReadLeavesTheWorldUndecided() {
        const ProvedWorld world =
            proved({corridor("A", " @#E", {"Exit:0,0,1,0,0,0,next=B"}),
                    std::make_shared<const WorldLevel>("/world/B.txt", fail("damaged"), Palette::builtIn())});
        QCOMPARE(world.report.verdict, Verdict::Undecided);
    }

    /// Each room has a key and a door of its own, and doorways both ways; the last is walled off.
    void manyRoomsWithKeysAreDecidedWithoutTryingEveryOrder() {
        constexpr int rooms = 60;
        WorldLevels levels;
        for (int number = 1; number <= rooms; ++number) {
            QStringList doorways;
            if (number > 1) {
                doorways += QString("Exit:0,0,1,0,0,0,id=west,next=R%1,entry=east").arg(number - 1);
            }
            doorways += number < rooms
                            ? QString("Exit:7,0,1,0,0,0,id=east,next=R%1,entry=west").arg(number + 1)
                            : "Exit:7,0,1,0,0,0";
            levels.push_back(
                corridor('R' + QString::number(number), number < rooms ? " @skSD  " : " @skSD# ", doorways));
        }
        QCOMPARE(findingsOf(proved(levels)), QStringList("R60 world-no-route"));
    }
};

const Suite<WorldProofTest> worldProofSuite(__FILE__);

} // namespace levelweft

#include "world_proof_test.moc"
