#include "core/base/random.h"
#include "core/rules/checker.h"
#include "core/rules/walking/walking_field.h"
#include "tests/support/fixtures.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

namespace levelweft {
namespace {

/// A small level whose pieces are heaped on a few of its cells.
Level stackedLevel(Movement movement, Random& random) {
    Level level{.grid = {movement == Movement::Platformer ? Plane::XY : Plane::XZ}};
    level.rules = {movement, random.between(1, 3), random.between(1, 4), random.between(0, 1)};
    const Cell size{random.between(4, 8), random.between(1, 4)};
    const auto anyCell = [&] { return Cell{random.between(0, size.u - 1), random.between(0, size.v - 1)}; };
    const auto put = [&](const char* name, Cell cell, int height = 0) {
        level.objects.append({Name(name), level.grid.positionOf(cell, height)});
    };
    put("Player", {0, 0});
    put("Exit", {size.u - 1, random.between(0, size.v - 1)});
    for (Cell cell; cell.u < size.u; ++cell.u) {
        if (movement == Movement::Platformer && random.chance(0.9)) {
            put("Ground", {cell.u, -1});
        }
        for (cell.v = 0; cell.v < size.v; ++cell.v) {
            if (movement == Movement::Track && (cell == Cell() || random.chance(0.85))) {
                put("Path", cell);
            }
            if (movement == Movement::Track ? random.chance(0.15) : cell != Cell() && random.chance(0.12)) {
                put(movement == Movement::Track ? "Path" : "Wall", cell,
                    movement == Movement::Track ? random.between(-1, 1) : 0);
            }
        }
    }
    const Cells heaps = {anyCell(), anyCell(), anyCell()};
    for (const char* piece :
         {"PortalsRed1", "PortalsRed2", "PortalsBlue1", "PortalsBlue2", "KeyRed", "DoorRed", "KeyBlue",
          "DoorBlue", "KeySmall", "KeySmall", "DoorSmall", "DoorSmall", "SwitchGreen", "GateGreen", "Coin"}) {
        if (random.chance(0.7)) {
            put(piece, random.chance(0.6) ? random.pick(heaps) : anyCell());
        }
    }
    if (random.chance(0.3)) {
        put("Spikes", random.pick(heaps));
    }
    return level;
}

/// Whether some strides lead to the exit without a death, found by trying every place with every inventory.
bool canBeWalked(const Level& level) {
    const Palette& palette = Palette::builtIn();
    WalkingField field({level, SpatialIndex(level), palette, RoleIndex(level, palette)},
                       *level.rules.movement);
    const Result<Node> start = field.standingAt(level.objects[field.roles().spawns.front()].position);
    std::vector<std::pair<Node, Inventory>> pending;
    if (start) {
        pending.emplace_back(*start, Inventory(field.roles()));
    }
    std::set<std::pair<Node, std::vector<bool>>> seen;
    while (!pending.empty()) {
        const auto [from, carried] = pending.back();
        pending.pop_back();
        for (int way = 0; way < 8; ++way) {
            Inventory inventory = carried;
            Events events;
            const Node to = field.stride(from, way % 4, {way >= 4, way >= 4}, inventory, events).to;
            if (events.exit) {
                return true;
            }
            if (!events.died && seen.emplace(to, inventory.flags()).second) {
                pending.emplace_back(to, inventory);
            }
        }
    }
    return false;
}

} // namespace

class StackedPiecesTest : public QObject {
    Q_OBJECT

private slots:
    void aDoorOnAPortalGetsAVerdictAndARoute() {
        const Level level = levelFromText(bytesOf(sourcePath("tests/data/door-on-portal.txt")));
        const Report report = check(level, Palette::builtIn());
        QCOMPARE(report.verdict, Verdict::Finishable);
        QVERIFY(report.route && replays(level, *report.route));
    }

    void aKeyBeyondAPortalWithNoWayBackProvesNothing() {
        Level level = levelFromRows({"1@DE#2"});
        level.objects.append(objectFrom("KeyRed:5,0,0,0,0,0"));
        const Report report = check(level, Palette::builtIn());
        QCOMPARE(report.verdict, Verdict::Unfinishable);
        QVERIFY(report.hasErrors());
    }

    void everyVerdictHoldsAndEveryRouteReplays_data() {
        QTest::addColumn<Movement>("movement");
        QTest::newRow("top-down") << Movement::TopDown;
        QTest::newRow("track") << Movement::Track;
        QTest::newRow("platformer") << Movement::Platformer;
    }

    void everyVerdictHoldsAndEveryRouteReplays() {
        QFETCH(Movement, movement);
        const int levels = seedCount(movement == Movement::Platformer ? 200 : 2000);
        int routes = 0;
        for (int seed = 0; seed < levels; ++seed) {
            Random random(seed);
            const Level level = stackedLevel(movement, random);
            const Report report = check(level, Palette::builtIn());
            const QByteArray which = "seed " + QByteArray::number(seed);
            QVERIFY2(report.verdict == Verdict::Finishable
                         ? report.route.has_value()
                         : report.verdict == Verdict::Unfinishable && report.hasErrors(),
                     which);
            QVERIFY2(!report.route || replays(level, *report.route), which);
            QVERIFY2(movement == Movement::Platformer || report.route.has_value() == canBeWalked(level),
                     which);
            routes += report.route ? 1 : 0;
        }
        QVERIFY2(routes > levels / 5 && routes < levels, QByteArray::number(routes));
    }
};

const Suite<StackedPiecesTest> stackedPiecesSuite(__FILE__);

} // namespace levelweft

#include "stacked_pieces_test.moc"
