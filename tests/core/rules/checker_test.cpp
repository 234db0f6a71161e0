#include "core/base/random.h"
#include "core/format/text/level_text.h"
#include "core/rules/checker.h"
#include "core/rules/jumping/jump_preview.h"
#include "tests/support/fixtures.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/suite.h"

#include <bit>

namespace levelweft {
namespace {

QStringList problemsIn(const QStringList& rows) {
    return codesOf(checked(levelFromRows(rows)));
}

/// A row of track tiles with the spawn on the first and the exit on the last. A digit is a tile that many
/// steps up.
Level track(const QString& row, int gap = 0) {
    Level level{.rules = {.trackGap = gap}};
    for (int at = 0; at < row.size(); ++at) {
        level =
            row[at].isDigit() ? with(level, {QString("Path:%1,%2,0,270,0,0").arg(at).arg(row[at])}) : level;
    }
    return with(level, {"Player:0,1,0,0,0,0",
                        QString("Exit:%1,%2,0,0,0,0").arg(row.size() - 1).arg(row.back().digitValue() + 1)});
}

} // namespace

class CheckerTest : public QObject {
    Q_OBJECT

private slots:
    void theSamplesGiveTheirVerdicts() {
        const auto sample = [](const char* name) {
            return checked(levelFromText(bytesOf(sourcePath("tests/data/") + name)));
        };
        QCOMPARE(sample("solvable.txt").verdict, Verdict::Finishable);
        QCOMPARE(sample("key-behind-door.txt").problems.at(0).message, "the red key is behind the red door");
        QCOMPARE(sample("wrong-door-strands.txt").problems.at(0).message,
                 "spending a small key on DoorSmall at (2, 0, 1) strands the player");
    }

    void problemsAreNamedAndTheirFixesMendThem_data() {
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<QString>("code");
        QTest::newRow("walled off") << QStringList{"@ ## E"} << "no-route";
        QTest::newRow("spikes") << QStringList{"@^E"} << "no-route";
        QTest::newRow("key behind its door") << QStringList{"@ DkE"} << "key-behind-lock";
        QTest::newRow("switch behind its gate") << QStringList{"@ GwE"} << "key-behind-lock";
        QTest::newRow("each other's keys") << QStringList{"kB @ DbE"} << "locks-hold-each-others-keys";
        QTest::newRow("no key") << QStringList{"@ DE"} << "door-without-key";
        QTest::newRow("key walled off") << QStringList{"k#@ DE"} << "key-unreachable";
        QTest::newRow("too few small keys") << QStringList{"@s S SE"} << "door-without-key";
        QTest::newRow("wrong small door") << QStringList{"$S @sSE"} << "strands-player";
        QTest::newRow("coin walled off") << QStringList{"$#@E"} << "unreachable-pickup";
        QTest::newRow("coin beyond the exit") << QStringList{"@E$"} << "unreachable-pickup";
        QTest::newRow("half a portal pair") << QStringList{"1@E"} << "portal-unpaired";
    }

    void problemsAreNamedAndTheirFixesMendThem() {
        QFETCH(QStringList, rows);
        QFETCH(QString, code);
        Level level = levelFromRows(rows);
        const Report report = checked(level);
        QCOMPARE(codesOf(report), {code});
        QCOMPARE(report.verdict, report.hasErrors() ? Verdict::Unfinishable : Verdict::Finishable);
        QVERIFY(report.problems[0].fix);
        report.problems[0].fix->apply(level);
        QCOMPARE(codesOf(checked(level)), QStringList());
    }

    void soundLevelsHaveNoProblems() {
        for (const char* row : {"k@DE", "@kDbBwGE", "@1#2E", "@sSsSE", "sS@sSE", "D@E", "$S@ssSE"}) {
            QVERIFY2(problemsIn({row}).isEmpty(), row);
        }
    }

    void aDoorThatCanBeWalkedRoundIsAWarning() {
        QCOMPARE(problemsIn({"$    ", " ### ", "@kD E"}), {"door-bypassed"});
    }

    void aLevelWithoutEndsGetsOnlyANotice() {
        const Report report = checked(levelFromRows({"#@Dk#"}));
        QCOMPARE(codesOf(report), {"no-exit"});
        QCOMPARE(report.problems[0].severity, Severity::Notice);
        QCOMPARE(problemsIn({"E"}), {"no-spawn"});
    }

    void slipsOfTheHandAreWarnings() {
        const Level level = levelFromRows({"@E#"});
        QCOMPARE(codesOf(checked(with(level, {"Wall:2,0,0,0,0,0"}))), {"duplicate"});
        QCOMPARE(codesOf(checked(with(level, {"EnemyGuard:2,0,0,0,0,0", "EnemyGuard:2,1,0,0,0,0"}))),
                 {"inside-wall"});
        QCOMPARE(codesOf(checked(with(level, {"Wall:0,0,0,0,0,0"}))),
                 (QStringList{"spawn-blocked", "inside-wall"}));
        for (const char* scale : {"scale=big", "scale=1,5 1 1", "scale=2 2"}) {
            QCOMPARE(codesOf(checked(with(
                         level, {QString("Lamp:0,0,0,0,0,0,") + scale, "Lamp:1,0,0,0,0,0,scale=1 1 1,lit"}))),
                     {"bad-scale"});
        }
        const Level linked = levelFromText(
            "T\nPlayer:0,0,0,0,0,0\n\nExit:1,0,0,0,0,0,next=track\nExit:2,0,0,0,0,0,next=Nowhere\n");
        const Report report =
            check(linked, Palette::builtIn(), {.path = sourcePath("tests/data/Level1.txt")});
        QCOMPARE(codesOf(report), (QStringList{"unreachable-exit", "next-missing", "classic-loader"}));
        QCOMPARE(report.problems[1].objects, ObjectIds{4});
        QCOMPARE(report.problems[2].line, 3);
    }

    void thinAndScaledWallsBlock() {
        const Level open = levelFromRows({"$   ", "@  E", "$   "});
        QCOMPARE(checked(with(open, {"WallThin:1.5,0,1,0,90,0", "WallThin:1.5,0,0,0,90,0"})).route->length,
                 5);
        QVERIFY(checked(with(open, {"WallThin:1.5,0,1,0,90,0,scale=3 1 1"})).hasErrors());
        QVERIFY(checked(with(open, {"Wall:1.5,0,1,0,70,0,scale=5 1 0.1"})).hasErrors());
        QVERIFY(!checked(with(open, {"Ground:0,-1,1,0,0,0", "Ground:1,-1,1,0,0,0,scale=1 1 3"})).hasErrors());
    }

    void theRouteFetchesOnlyTheKeysThatItNeeds() {
        const Report report = checked(levelFromRows({"b@ #####", "## #####", "k    D E"}));
        QCOMPARE(report.keyOrder, {"red key"});
        QCOMPARE(report.route->length, 12);
        QCOMPARE(report.route->backtracking, 2);
        QCOMPARE(report.deadEnds, 2);
        QCOMPARE(report.route->decisions, 2);
        QCOMPARE(report.difficulty, 4.7);
    }

    void theDistanceMapMarksWhatCannotBeReached() {
        const Report report = check(levelFromRows({"$#@ E"}), Palette::builtIn(), {.wantsDistances = true});
        QCOMPARE(std::vector(report.distances->distances.begin(), report.distances->distances.begin() + 4),
                 (std::vector{DistanceMap::unreachable, DistanceMap::noRoom, 0, 1}));
    }

    void aSearchThatMeetsItsBoundIsUndecided() {
        QCOMPARE(checked(with({}, {"Player:0,0,0,0,0,0", "Exit:900000000,0,900000000,0,0,0"})).verdict,
                 Verdict::Undecided);
    }

    void emptySpaceCostsNothingToCross() {
        const Level far = with(levelFromRows({"#####", "#@kD ", "#####"}), {"Exit:90000,0,70000,0,0,0"});
        QCOMPARE(checked(far).route->length, 89'999 + 69'999);
        QCOMPARE(codesOf(checked(with(far, {"Wall:89999,0,70000,0,0,0", "Wall:90000,0,69999,0,0,0"}))),
                 {"no-route"});
    }

    void whatThePlayerStandsOnIsNoWall() {
        const Level onGround =
            with(levelFromRows({"@  E"}), {"Ground:1.5,-0.5,0,0,0,0,scale=4 1 1", "Ground:0,-0.5,0,0,0,0"});
        QCOMPARE(codesOf(checked(onGround)), QStringList());
        QCOMPARE(codesOf(checked(with(onGround, {"Wall:2,-0.5,0,0,0,0,scale=1 6 1"}))), {"no-route"});
    }

    void tracksAllowOneStepAndOnlyTheGapsThatAreSet() {
        QCOMPARE(checked(track("00121")).movement, Movement::Track);
        QCOMPARE(codesOf(checked(track("00121"))), QStringList());
        QCOMPARE(codesOf(checked(track("0022"))), {"no-route"});
        QCOMPARE(codesOf(checked(track("00 00"))), {"gap-too-wide"});
        QCOMPARE(codesOf(checked(track("00 00", 1))), QStringList());
        QCOMPARE(
            codesOf(checked(with(track("00   00"), {"PortalsRed1:1,1,0,0,0,0", "PortalsRed2:5,1,0,0,0,0"}))),
            QStringList());
        Level wide = track("00   00", 1);
        checked(wide).problems.at(0).fix->apply(wide);
        QCOMPARE(checked(wide).verdict, Verdict::Finishable);
    }

    void aJumpClearsItsLimitsAndNoMore() {
        for (int limit = 1; limit <= 8; ++limit) {
            for (const int size : {limit, limit + 1}) {
                Level gap = levelFromRows(
                    {"@" + QString(size + 4, ' ') + 'E', "===" + QString(size, ' ') + "==="}, Plane::XY);
                gap.rules.jumpDistance = limit;
                QCOMPARE(codesOf(checked(gap)), size == limit ? QStringList() : QStringList("gap-too-wide"));
                Level ledge = levelFromRows(QStringList("      E") + QStringList(size - 1, "   ====") +
                                                QStringList{"@  ====", "======="},
                                            Plane::XY);
                ledge.rules.jumpHeight = limit;
                QCOMPARE(codesOf(checked(ledge)), size == limit ? QStringList() : QStringList("no-route"));
            }
        }
    }

    void platformersKnowPitsLedgesAndOneWayDrops() {
        const auto problems = [](const QStringList& rows) {
            return codesOf(checked(levelFromRows(rows, Plane::XY)));
        };
        QCOMPARE(problems({"@   E", "== ==", "== ==", "== ==", "== ==", "====="}), {"pit"});
        QCOMPARE(problems({"@   E", "== ==", "== ==", "== ==", "==^==", "====="}), QStringList());
        QCOMPARE(problems({"$    ", "     ", "     ", "     ", "     ", "@   E", "====="}),
                 {"unreachable-pickup"});
        QCOMPARE(problems({"=======", "@    DE", "== ====", "== ====", "== ====", "==k====", "======="}),
                 {"no-route"});
        QCOMPARE(problems({"     E", "@    =", "==    "}), QStringList());
        QCOMPARE(problems({"       E", "       =", "@", "=="}), {"gap-too-wide"});
        // Round an overhang, and into an opening one cell high.
        QCOMPARE(problems({" E ", " = ", "   ", " @ ", "==="}), QStringList());
        QCOMPARE(problems({"  ===", "  ===", "  ===", "    E", "@ ===", "====="}), QStringList());
    }

    void slopesAreWalkedAsDrawn() {
        Level level = with(levelFromRows({"        E", "       ==", "", "", "@", "=="}, Plane::XY),
                           {"Wall:4,1.9,0,0,0,36,scale=7 1 1"});
        level.rules.jumpHeight = 0;
        QCOMPARE(checked(level).verdict, Verdict::Finishable);
        QVERIFY(!previewJumps(level, SpatialIndex(level), Palette::builtIn(), {0, 1}).jumps.empty());
    }

    void anOpenedWallLeavesFloorWhereThereIsFloorBesideIt() {
        Level level = with(levelFromRows({"@ # E"}), {"Floor:1,0,0,0,0,0", "Floor:3,0,0,0,0,0"});
        checked(level).problems.front().fix->apply(level);
        QCOMPARE(sortedRecords(level).filter(":2,"), QStringList("Floor:2,0,0,0,0,0"));
        QCOMPARE(checked(levelFromRows({"@^E"})).problems.front().fix->label, "Clear 1 obstacle");
    }

    void aRouteWalksWhereItNeedNotJump() {
        for (int distance = 1; distance < 9; ++distance) {
            const Level level =
                levelFromRows({'@' + QString(distance - 1, ' ') + 'E', QString(12, '=')}, Plane::XY);
            QCOMPARE(checked(level).route->jumps, 0);
        }
    }

    void everyDuplicateAndNothingElseIsFoundAmongMany() {
        Level level = levelFromRows(QStringList(300, QString(300, '#')));
        const ObjectIds twins = {level.objects.append(level.objects[7]),
                                 level.objects.append(level.objects[88'000])};
        ObjectIds found;
        for (const Problem& problem : checked(level).problems) {
            found.insert(found.end(), problem.objects.begin(), problem.objects.end());
        }
        QCOMPARE(found, twins);
    }

    void objectsWithOneHashAreNoDuplicates() {
        // The last number that is hashed holds position.z and rotation.z, so it can cancel a change of x.
        const Object wall{Name("Wall"), {}};
        const auto hashBeforeZ = [&](float x) {
            return hashOf(quint64{wall.prefab.number()} << 32, quint64{std::bit_cast<quint32>(x)} << 32, 0);
        };
        Object twin = wall;
        do {
            const quint64 z = hashBeforeZ(0) - hashBeforeZ(++twin.position.x);
            twin.position.z = std::bit_cast<float>(static_cast<quint32>(z >> 32));
            twin.rotation.z = std::bit_cast<float>(static_cast<quint32>(z));
        } while (!(std::abs(twin.position.z) < 100 && std::abs(twin.rotation.z) < 360));
        QCOMPARE(twin.hash(), wall.hash());
        Level level;
        level.objects.append({wall, twin});
        QVERIFY(!codesOf(checked(level)).contains("duplicate"));
    }

    void aWallOnATrackIsNamedAmongThoseBesideIt() {
        Level level = with(track("0000000"), {"Wall:1,1,1,0,0,0", "Spikes:2,1,-1,0,0,0", "Wall:4,1,0,0,0,0",
                                              "Wall:5,1,2,0,0,0", "Wall:6,1,2,0,0,0"});
        level.rules.movement = Movement::Track;
        const Problem problem = checked(level).problems.front();
        QVERIFY(problem.message.endsWith("Wall at (4, 1, 0) is in the way"));
        QCOMPARE(problem.fix->label, "Clear 1 obstacle");
        problem.fix->apply(level);
        QCOMPARE(checked(level).verdict, Verdict::Finishable);
    }
};

const Suite<CheckerTest> checkerSuite(__FILE__);

} // namespace levelweft

#include "checker_test.moc"
