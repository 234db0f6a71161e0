#include "core/format/level_file.h"
#include "core/rules/departures.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

Level checkerCase(const QString& name) {
    return loadLevel(sourcePath("tests/data/checker/" + name + ".txt")).value().level;
}

/// A corridor with `keys` in hand at its start, `doors` at its end, and a side passage for each of `closets`,
/// which is read from the corridor outward.
Level corridor(int keys, const QStringList& closets, int doors) {
    const auto width = static_cast<int>(1 + keys + 2 * closets.size() + doors + 1);
    QStringList rows(4, QString(width, '#'));
    for (int at = 0; at < closets.size(); ++at) {
        for (int depth = 0; depth < closets[at].size(); ++depth) {
            rows[3 - depth][1 + keys + 2 * at] = closets[at][depth];
        }
    }
    return levelFromRows(rows << '@' + QString(keys, 's') + QString(2 * closets.size(), ' ') +
                                     QString(doors, 'S') + 'E');
}

/// A side view with `keys` overhead, and `doors` in a tunnel before the exit.
Level tunnel(int keys, int doors) {
    const QString open(2 * keys + 1, ' ');
    const QString rock(2 * doors + 1, '=');
    return levelFromRows({open + rock, open + rock, ' ' + QString("s ").repeated(keys) + rock, open + rock,
                          open + rock, '@' + open.mid(1) + QString("S ").repeated(doors) + 'E',
                          QString(open.size(), '=') + rock},
                         Plane::XY);
}

} // namespace

class ManyKeysTest : public QObject {
    Q_OBJECT

private slots:
    void levelsWithManyKeysOrAHugeFloorAreDecided() {
        QCOMPARE(fateOf(checkerCase("eleven-keys-twelve-doors")), "door-without-key");
        QCOMPARE(fateOf(checkerCase("fourteen-small-keys")), "finishable");
        QCOMPARE(fateOf(checkerCase("one-huge-floor")), "finishable");
    }

    void aLevelThatNeedsADeathHasNoRoute() {
        const Report report = checked(checkerCase("needs-a-death"));
        QCOMPARE(report.verdict, Verdict::Unfinishable);
        QVERIFY(!report.route && report.hasErrors());
    }

    void sideDoorsAreJudgedWithoutTryingEveryOrder() {
        QCOMPARE(fateOf(corridor(20, QStringList(40, "S$"), 19)), "strands-player");
        QCOMPARE(fateOf(corridor(20, QStringList(30, "S S$"), 21)), "door-without-key");
        QCOMPARE(fateOf(corridor(12, QStringList(24, "Ss"), 12)), "finishable");
        QCOMPARE(fateOf(corridor(12, QStringList(24, "Ss"), 13)), "door-without-key");
        QCOMPARE(fateOf(corridor(1, QStringList(20, "Sss"), 21)), "strands-player");
        QCOMPARE(fateOf(corridor(44, QStringList(20, "S S$"), 4)), "finishable");
        QCOMPARE(fateOf(corridor(43, QStringList(20, "S S$"), 4)), "strands-player");
    }

    void aPlatformerWithManyKeysIsJudgedEitherWay() {
        QCOMPARE(fateOf(tunnel(14, 14)), "finishable");
        QCOMPARE(fateOf(tunnel(14, 15)), "door-without-key");
    }

    void aHugeFloorCostsNoMoreThanItsEdges() {
        const Level floor = checkerCase("one-huge-floor");
        QCOMPARE(checked(floor).route->length, 2800);
        QCOMPARE(fateOf(with(floor, {"Wall:700,0,0,0,0,0,scale=1 1 3000"})), "no-route");
        QCOMPARE(fateOf(with(floor, {"Wall:700,0,0,0,0,0,scale=1 1 2990"})), "finishable");
        QCOMPARE(fateOf(with({}, {"Player:0,0,0,0,0,0", "Floor:0,0,0,0,0,0,scale=3001 1 3001",
                                  "Exit:3000,0,9,0,0,0", "Floor:3002,0,0,0,0,0,scale=3001 1 3001"})),
                 "gap-too-wide");
    }

    void aLeverOpensJustWhatItIsWiredTo() {
        const Level level = with(levelFromRows({"@    E"}),
                                 {"SwitchRed:1,0,0,0,0,0,link=first", "GateRed:2,0,0,0,0,0,link=first"});
        QCOMPARE(fateOf(level), "finishable");
        QCOMPARE(fateOf(with(level, {"GateRed:3,0,0,0,0,0,link=second"})), "door-without-key");
        QCOMPARE(fateOf(with(level, {"GateRed:3,0,0,0,0,0"})), "door-without-key");
        QCOMPARE(fateOf(with(level, {"GateBlue:3,0,0,0,0,0,link=first"})), "finishable");
        QCOMPARE(fateOf(with(level, {"DoorRed:3,0,0,0,0,0,link=first"})), "finishable");
        const Level portals = with(levelFromRows({"@  #  E"}),
                                   {"PortalsRed1:1,0,0,0,0,0,link=a", "PortalsRed2:4,0,0,0,0,0,link=b"});
        QCOMPARE(fateOf(portals), "no-route");
        QCOMPARE(fateOf(with(portals, {"PortalsRed1:5,0,0,0,0,0,link=a"})), "finishable");
    }

    void anExitOutOfReachIsAWarningWhileAnotherIsNot() {
        QCOMPARE(codesOf(checked(levelFromRows({"E@ E"}))), QStringList());
        for (const char* row : {"E@ #E", "E@DE", "E@sS SE"}) {
            const Report report = checked(levelFromRows({row}));
            QCOMPARE(report.verdict, Verdict::Finishable);
            QCOMPARE(codesOf(report), {"unreachable-exit"});
        }
        QCOMPARE(fateOf(levelFromRows({"E#@#E"})), "no-route");
    }

    void aLevelIsEnteredByADoorwayWithWhatIsCarried() {
        for (const Plane plane : {Plane::XZ, Plane::XY}) {
            const Level level = levelFromRows({"#######", "E b D E", "#######"}, plane);
            DepartureFinder finder(level, Palette::builtIn(), {});
            const ObjectId door = 9;
            Arrival arrival{.at = finder.roles().exits.front()};
            const Departures locked = finder.from(arrival).value();
            QCOMPARE(locked.closedLocks, ObjectIds{door});
            QCOMPARE(locked.list, (std::vector<Departure>{{*arrival.at, {8}}}));
            arrival.open = {{"Red"}};
            const Departures open = finder.from(arrival).value();
            QCOMPARE(open.list.size(), 2U);
            for (const Departure& departure : open.list) {
                const auto simulation =
                    Simulation::begin(level, Palette::builtIn(), {.arrival = arrival}).value();
                QCOMPARE(simulation->gone(), ObjectIds{door});
                const Trail trail = finder.route(arrival, departure).value().trail;
                std::ranges::for_each(trail.inputs, [&](Input input) { simulation->step(input); });
                QCOMPARE(simulation->exit(), departure.exit);
                QCOMPARE(simulation->used(), departure.used);
            }
        }
    }
};

const Suite<ManyKeysTest> manyKeysSuite(__FILE__);

} // namespace levelweft

#include "many_keys_test.moc"
