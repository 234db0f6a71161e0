#include "core/base/random.h"
#include "core/rules/jumping/jumping_field.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <unordered_set>

namespace levelweft {
namespace {

/// A walled room with some of everything.
Level randomRoom(Random& random, Cell size, const QString& pieces) {
    QStringList rows(size.v, QString(size.u, ' '));
    const double blocks = 0.1 + random.unit() * 0.3;
    for (QString& row : rows) {
        std::ranges::generate(row, [&] { return random.chance(blocks) ? '=' : ' '; });
    }
    for (const QChar piece : pieces) {
        if (random.chance(0.4)) {
            rows[random.between(0, size.v - 1)][random.between(0, size.u - 1)] = piece;
        }
    }
    rows[random.between(0, size.v - 1)][size.u - 1] = 'E';
    rows[random.between(size.v / 2, size.v - 1)][0] = '@';
    for (QString& row : rows) {
        row = '=' + row + '=';
    }
    const QStringList lid = {QString(size.u + 2, '=')};
    Level level = levelFromRows(lid + rows + lid, Plane::XY);
    level.rules = {.jumpHeight = random.between(0, 2), .jumpDistance = random.between(1, 2)};
    level.rules.doubleJump = random.chance(0.1);
    level.rules.playerWidth = random.chance(0.15) ? random.between(2, 5) / 4.0 : level.rules.playerWidth;
    level.rules.playerHeight = random.chance(0.15) ? random.between(2, 7) / 4.0 : level.rules.playerHeight;
    if (random.chance(0.2)) {
        level.objects.append(
            {Name("Wall"),
             level.grid.positionOf({random.between(2, size.u - 1), random.between(1, size.v)}),
             {0, 0, static_cast<float>(random.between(-45, 45))},
             Fields("scale=2 0.3 1")});
    }
    return level;
}

/// Tries every input in every tick with every inventory. It shares the physics with the checker, and nothing
/// of its search.
bool canBePlayed(const Level& level) {
    const Palette& palette = Palette::builtIn();
    JumpingField field({level, SpatialIndex(level), palette, RoleIndex(level, palette)});
    const Result<Body> start =
        field.physics().placed(level.grid.cellOf(level.objects[field.roles().spawns.front()].position));
    std::vector<std::pair<Body, Inventory>> pending;
    if (start) {
        pending.emplace_back(*start, Inventory(field.roles()));
    }
    std::unordered_set<std::uint64_t> seen;
    const int climbs = field.roles().hasLadders ? 1 : 0;
    while (!pending.empty()) {
        const auto [from, carried] = pending.back();
        pending.pop_back();
        for (int keys = 0; keys < 6 * (1 + 2 * climbs); ++keys) {
            Body body = from;
            Inventory inventory = carried;
            Events events;
            const auto speed = [](int way) { return static_cast<std::int8_t>(way * fullSpeed); };
            field.physics().step(body, {speed(keys % 3 - 1), speed(keys / 6 - climbs), keys / 3 % 2 == 1},
                                 inventory, events);
            if (events.exit) {
                return true;
            }
            const int marks = int{body.usedSecondJump} + 2 * int{body.holdsJump} + 4 * int{body.isInDoorway};
            const std::uint64_t state = hashOf(body.x, body.y, body.air, body.boost * 8 + marks,
                                               std::hash<std::vector<bool>>()(inventory.flags()));
            if (!events.died && seen.insert(state).second) {
                pending.emplace_back(body, std::move(inventory));
            }
        }
    }
    return false;
}

Object randomMover(Random& random, Cell size) {
    const QString path = QString("polyline=0 0 %1 %2").arg(random.between(-4, 4)).arg(random.between(-3, 3));
    return {Name("Mover"),
            Grid{Plane::XY}.positionOf({random.between(2, size.u - 1), random.between(1, size.v - 1)}),
            {},
            Fields((path + (random.chance(0.5) ? ",period=2" : ",period=4")).toStdString())};
}

} // namespace

/// Blocks strewn in the open air, between a ledge on the left with the spawn and an exit on the right.
Level randomClimb(Random& random) {
    QStringList rows(10, QString(20, ' '));
    for (int block = 0; block < 30; ++block) {
        rows[random.between(0, 9)][random.between(3, 19)] = '=';
    }
    rows[random.between(0, 6)][19] = 'E';
    rows[7].replace(0, 3, " @ ");
    rows[8].replace(0, 3, "===");
    Level level = levelFromRows(rows, Plane::XY);
    level.rules = {.jumpHeight = random.between(1, 3), .jumpDistance = random.between(2, 4)};
    return level;
}

/// Adds `length` cells of ground to the left of column 0, in `row`.
Level withRunway(Level level, int length, int row) {
    for (int column = -length; column < 0; ++column) {
        level.objects.append({Name("Ground"), level.grid.positionOf({column, row})});
    }
    return level;
}

class BruteForceJumpingTest : public QObject {
    Q_OBJECT

private slots:
    void everyRouteIsFoundAndReplays() {
        const int levels = seedCount(2000);
        int routes = 0;
        for (int seed = 0; seed < levels; ++seed) {
            Random random(seed);
            const Level level =
                randomRoom(random, {random.between(4, 6), random.between(3, 4)}, "HHH--*^^kDsS12");
            const Report report = checked(level);
            const QByteArray which =
                "seed " + QByteArray::number(seed) + ": " + codesOf(report).join(' ').toUtf8();
            QVERIFY2(report.route.has_value() == canBePlayed(level), which);
            QVERIFY2(report.route ? replays(level, *report.route) : report.hasErrors(), which);
            routes += report.route ? 1 : 0;
        }
        QVERIFY2(routes > levels / 5 && routes < levels * 4 / 5, QByteArray::number(routes));
    }

    void theVerdictDoesNotDependOnWhatLiesBehindTheSpawn() {
        int precise = 0;
        for (int seed = 0; seed < seedCount(150); ++seed) {
            Random random(seed);
            const Level small = withRunway(randomClimb(random), 12, 1);
            const Report report = checked(small);
            Level large = withRunway(small, 400, 1);
            large = with(large, QStringList(12, "KeySmall:-300,2,0,0,0,0")
                                    << "DoorSmall:-390,2,0,0,0,0" << "Mover:-350,4,0,0,0,0,polyline=0 0 2 0");
            const Report again = checked(large);
            QVERIFY2(again.verdict == report.verdict && report.verdict != Verdict::Undecided,
                     QByteArray::number(seed));
            QVERIFY2(!again.route || replays(large, *again.route), QByteArray::number(seed));
            precise += codesOf(again).contains("needs-precision") ? 1 : 0;
        }
        QVERIFY2(precise > seedCount(150) / 40, QByteArray::number(precise));
    }

    void everyRouteAmongMoversReplays() {
        const int levels = seedCount(300);
        int routes = 0;
        for (int seed = 0; seed < levels; ++seed) {
            Random random(seed);
            const Cell size{random.between(6, 9), random.between(4, 6)};
            Level level = randomRoom(random, size, "HH-*^^^^kD12");
            for (int mover = random.between(1, 2); mover > 0; --mover) {
                level.objects.append(randomMover(random, size));
            }
            const Report report = checked(level);
            QVERIFY2(report.route ? replays(level, *report.route) : report.hasErrors(),
                     QByteArray::number(seed));
            routes += report.route ? 1 : 0;
        }
        QVERIFY2(routes > levels / 6, QByteArray::number(routes));
    }

    void aCheckAfterAnEditEqualsAFreshOne() {
        const auto gistOf = [](const Report& report) {
            return QStringList(codesOf(report))
                   << QString::number(report.difficulty)
                   << QString::number(report.route ? report.route->trail.inputs.size() : 0);
        };
        for (int seed = 0; seed < seedCount(20); ++seed) {
            Random random(seed);
            Level level = randomRoom(random, {30, 6}, "HHHH----**^^$$$$kD");
            level.rules = {.jumpHeight = 3, .jumpDistance = 3};
            level.objects.append(objectFrom("Mover:28,6,0,0,0,0,period=2"));
            for (int edit = 0; edit < 12; ++edit) {
                const Vec3 place = level.grid.positionOf({random.between(2, 29), random.between(1, 6)});
                const ObjectIds there =
                    level.objects.idsWhere([&](const Object& object) { return object.position == place; });
                if (there.empty()) {
                    const std::array names = {"Ground", "Ground", "Ladder", "OneWay",
                                              "Spring", "Spikes", "Coin",   "KeyRed"};
                    level.objects.add({Name(random.pick(names)), place});
                } else {
                    level.objects.remove(there.front());
                }
                Level fresh = level;
                fresh.assets = {};
                QCOMPARE(gistOf(checked(level)), gistOf(checked(fresh)));
            }
        }
    }
};

const Suite<BruteForceJumpingTest> bruteForceJumpingSuite(__FILE__);

} // namespace levelweft

#include "brute_force_jumping_test.moc"
