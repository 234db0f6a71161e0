#include "core/rules/departures.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

/// `rows` side by side with themselves, between a spawn and an exit on the floor.
Level repeatedCourse(QStringList rows, int times) {
    for (qsizetype row = 0; row < rows.size(); ++row) {
        const qsizetype height = rows.size() - 1 - row;
        const QString ends = height == 0 ? "==" : (height == 1 ? "@E" : "  ");
        rows[row] = ends[0] + rows[row].repeated(times) + ends[1];
    }
    return levelFromRows(rows, Plane::XY);
}

/// The way on is a drop through a shaft, round two shelves of spikes.
const QStringList slalom = {
    "===========", "         ==", "  H===   ==", "  H===   ==", "  H===   ==", "  H===^^ ==",
    "  H===   ==", "  H===   ==", "  H===   ==", "  H===   ==", "  H===   ==", "  H===   ==",
    "  H=== ^^==", "  H===   ==", "  H===     ", "==========="};

} // namespace

class PreciseJumpsTest : public QObject {
    Q_OBJECT

private slots:
    void eachOfManyPreciseDropsIsFound() {
        const Level level = repeatedCourse(slalom, 8);
        QCOMPARE(fateOf(level), "finishable");
        QCOMPARE(codesOf(checked(level)).value(0), "needs-precision");
        QCOMPARE(fateOf(with(level, {"Ground:88,1,0,0,0,0"})), "no-route");

        DepartureFinder finder(level, Palette::builtIn(), {});
        const Departures departures = finder.from({}).value();
        QVERIFY(departures.isComplete);
        QVERIFY(replays(level, finder.route({}, departures.list.at(0)).value()));
    }

    void tooManyPreciseDropsAreUndecided() {
        const Report report = checked(repeatedCourse(slalom, 150));
        QCOMPARE(report.verdict, Verdict::Undecided);
        QCOMPARE(codesOf(report), {"undecided"});
    }

    void aWideGapIsCertainInALargeLevel() {
        const QString ground(600, '=');
        const Level level =
            levelFromRows({'@' + QString(1203, ' ') + 'E', ground + "     " + ground}, Plane::XY);
        QCOMPARE(fateOf(level), "gap-too-wide");
        QCOMPARE(fateOf(with(level, {"Ground:0,100000,0,0,0,0"})), "gap-too-wide");
    }

    /// The red door is the only step up to the exit, so its key must be left lying. Then each small key
    /// before it is a choice as well.
    void tooManyWaysOfLeavingKeysAreUndecided() {
        const auto stepOfADoor = [](int smallKeys) {
            const QString air(smallKeys * 3, ' ');
            Level level = levelFromRows({air + "=========", air + "       SE",
                                         QString("s  ").repeated(smallKeys) + "      ===", air + "k @  D===",
                                         QString(air.size() + 9, '=')},
                                        Plane::XY);
            level.rules.jumpHeight = 1;
            return level;
        };
        QCOMPARE(fateOf(stepOfADoor(1)), "finishable");
        QCOMPARE(fateOf(stepOfADoor(14)), "undecided");
    }
};

const Suite<PreciseJumpsTest> preciseJumpsSuite(__FILE__);

} // namespace levelweft

#include "precise_jumps_test.moc"
