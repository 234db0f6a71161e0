#include "core/base/random.h"
#include "core/generate/regenerate.h"
#include "core/rules/checker.h"
#include "core/rules/play/simulation.h"
#include "tests/support/fixtures.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

constexpr Input right{fullSpeed};

std::unique_ptr<Simulation> played(const Level& level, Input input, int ticks) {
    std::unique_ptr<Simulation> simulation = Simulation::begin(level, Palette::builtIn()).value();
    for (int tick = 0; tick < ticks; ++tick) {
        simulation->step(input);
    }
    return simulation;
}

Level randomLevel(Movement movement, Random& random) {
    const bool isSideOn = movement == Movement::Platformer;
    QStringList rows(random.between(5, 9), QString(random.between(6, 16), ' '));
    const double walls = movement == Movement::Track ? 0 : 0.1 + random.unit() * 0.2;
    for (QString& row : rows) {
        std::ranges::generate(row, [&] { return random.chance(walls) ? '#' : ' '; });
    }
    for (const QChar piece : QString("^^$$kDDbBsSsSwGG12@E")) {
        if (QString("@E").contains(piece) || random.chance(0.7)) {
            rows[random.between(0, static_cast<int>(rows.size()) - 1)]
                [random.between(0, static_cast<int>(rows[0].size()) - 1)] = piece;
        }
    }
    Level level = levelFromRows(isSideOn ? rows << QString(rows[0].size() / 2, '=') : rows,
                                isSideOn ? Plane::XY : Plane::XZ);
    level.rules = {movement, random.between(1, 5), random.between(1, 6), random.between(0, 2)};
    for (int at = 0; movement == Movement::Track && at < rows.size() * rows[0].size(); ++at) {
        if (random.chance(0.75)) {
            level.objects.append(
                {Name("Path"), level.grid.positionOf({at % static_cast<int>(rows[0].size()),
                                                      at / static_cast<int>(rows[0].size())},
                                                     random.chance(0.8) ? 0 : random.between(-2, 1))});
        }
    }
    for (int slab = 0; movement != Movement::Track && slab < 2; ++slab) {
        const auto turn = static_cast<float>(random.between(0, 180));
        level.objects.append({Name(slab == 0 ? "Wall" : "WallThin"),
                              level.grid.positionAt({random.unit() * 12, random.unit() * 6}),
                              isSideOn ? Vec3{0, 0, turn} : Vec3{0, turn, 0}, Fields("scale=3 0.6 0.6")});
    }
    return level;
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void everyRouteThatTheCheckerFindsCanBePlayed_data() {
        QTest::addColumn<Movement>("movement");
        QTest::newRow("top-down") << Movement::TopDown;
        QTest::newRow("track") << Movement::Track;
        QTest::newRow("platformer") << Movement::Platformer;
    }

    void everyRouteThatTheCheckerFindsCanBePlayed() {
        QFETCH(Movement, movement);
        int finishable = 0;
        const int levels = seedCount(movement == Movement::Platformer ? 250 : 1500);
        for (int seed = 0; seed < levels; ++seed) {
            Random random(seed);
            const Level level = randomLevel(movement, random);
            const Report report = check(level, Palette::builtIn());
            QVERIFY2(report.verdict != Verdict::Unfinishable || report.hasErrors(), QByteArray::number(seed));
            if (report.verdict != Verdict::Finishable) {
                continue;
            }
            ++finishable;
            QVERIFY2(report.route, QByteArray::number(seed));
            const auto simulation =
                Simulation::begin(level, Palette::builtIn(), {.hasEnemies = false}).value();
            for (const Input input : report.route->trail.inputs) {
                simulation->step(input);
            }
            QVERIFY2(simulation->exit() && simulation->deaths() == 0, QByteArray::number(seed));
        }
        QVERIFY2(finishable > levels / 5, QByteArray::number(finishable));
    }

    void noInputGetsThroughAWall() {
        for (const Plane plane : {Plane::XY, Plane::XZ}) {
            Level level = levelFromRows({"#####E", "#   # ", "# @ # ", "##### "}, plane);
            level.rules.jumpHeight = 16;
            level.rules.jumpDistance = 1;
            const auto simulation = played(level, {}, 0);
            Random random(1);
            for (int burst = 0; burst < 1500; ++burst) {
                const Input input{static_cast<std::int8_t>(random.between(-127, 127)),
                                  static_cast<std::int8_t>(random.between(-127, 127)), random.chance(0.5)};
                for (int tick = random.between(1, 12); tick > 0; --tick) {
                    simulation->step(input);
                    QVERIFY((Area{0.5, 0.5, 3.5, 2.5}.contains(level.grid.pointOf(simulation->position()))));
                }
            }
        }
    }

    void keysOpenTheirOwnDoorsAndSmallKeysAreSpent() {
        QVERIFY(played(levelFromRows({"@$kD$wGsSE"}), right, 100)->exit());
        QCOMPARE(played(levelFromRows({"@$kD$wGsSE"}), right, 100)->coins(), 2);
        QCOMPARE(played(levelFromRows({"@$kD$wGsSE"}), right, 100)->gone().size(), 7);
        QVERIFY(!played(levelFromRows({"@bDE"}), right, 100)->exit());
        const auto spent = played(levelFromRows({"@sSSE"}), right, 100);
        QVERIFY(!spent->exit() && spent->inventory().smallKeys() == 0 && spent->events().isBarred());
        QVERIFY(played(levelFromRows({"@1#2E"}), right, 100)->exit());
    }

    void hazardsAndFallsSendThePlayerBack() {
        const auto spiked = played(levelFromRows({"@$^E"}), right, 13);
        QVERIFY(spiked->deaths() == 1 && spiked->coins() == 1 && spiked->position() == Vec3());
        Level track = levelFromRows({".. .."});
        track.objects.append({objectFrom("Player:0,1,0,0,0,0"), objectFrom("Exit:4,1,0,0,0,0")});
        track.rules.trackGap = 1;
        QCOMPARE(played(track, right, 14)->deaths(), 1);
        QVERIFY(played(track, {fullSpeed, 0, true}, 40)->exit());
        QVERIFY(played(levelFromRows({"@      E", "=      ="}, Plane::XY), right, 100)->deaths() > 0);
    }

    void theKindsOfEnemyBehaveDifferently() {
        const auto after = [](const char* row, int ticks) {
            return played(levelFromRows({row}), {}, ticks)->enemies().at(0);
        };
        QCOMPARE(after("@#   g    E", 60).point(), QPointF(5, 0));
        QVERIFY(!after("@#   g    E", 60).isAsleep() && after("@#   g    E", 180).isAsleep());
        QVERIFY(after("@#   p    E", 60).point().x() > 7);
        QVERIFY(after("@    c    E", 60).point().x() < 3);
        QCOMPARE(after("@        cE", 60).point(), QPointF(9, 0));
        QVERIFY(played(levelFromRows({"@            gE"}), right, 110)->deaths() > 0);
        // A player who waits for the guard to fall asleep can walk past it.
        const auto patient = played(levelFromRows({"@   gE"}), {}, 160);
        for (int tick = 0; tick < 50; ++tick) {
            patient->step(right);
        }
        QVERIFY(patient->exit() && patient->deaths() == 0);
    }

    void aLevelWithNowhereToStartSaysSo() {
        VERIFY_REFUSED(Simulation::begin(levelFromRows({"#E"}), Palette::builtIn()), "no spawn");
        for (const Plane plane : {Plane::XY, Plane::XZ}) {
            Level level = levelFromRows({"@E"}, plane);
            level.objects.append(objectFrom("Wall:0,0,0,0,0,0"));
            VERIFY_REFUSED(Simulation::begin(level, Palette::builtIn()), "the spawn is inside a wall");
            VERIFY_OK(Simulation::begin(level, Palette::builtIn(), {.start = Vec3{-1, 0, 0}}));
        }
    }

    void aTerrainWithoutASpawnIsWalkedFromTheNearestGoodSpot() {
        const Values values = Values().set("preset", "islands").set("size", 513);
        const Level island = regenerate({}, {"terrain", values}, Palette::builtIn())->level;
        const auto walk = Simulation::begin(island, Palette::builtIn(), {.start = Vec3{20, 1e6, 256}});
        VERIFY_OK(walk);
        QVERIFY((*walk)->position().x > 30);
    }
};

const Suite<SimulationTest> simulationSuite(__FILE__);

} // namespace levelweft

#include "simulation_test.moc"
