#include "core/model/level_settings.h"
#include "core/rules/jumping/jump_preview.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

namespace levelweft {
namespace {

Level sideView(const QStringList& rows) {
    return levelFromRows(rows, Plane::XY);
}

/// A wall of `height` cells to get up, with `column` in front of it from the ground up.
Level cliff(int height, const QString& column = {}) {
    QStringList rows = {"======"};
    for (int row = 0; row < height; ++row) {
        rows.prepend((row == 0 ? "@ " : "  ") + column.mid(row, 1).leftJustified(1) + "===");
    }
    return sideView(QStringList("     E") + rows);
}

Level chasm(int width) {
    return sideView({'@' + QString(width + 4, ' ') + 'E', "===" + QString(width, ' ') + "==="});
}

/// A palette whose tile `Cave_0` has this role and these collision shapes, in 16 pixels.
Palette paletteWithTile(Role role, const char* shapes = "[]") {
    Palette palette = Palette::builtIn();
    palette.putTileset(
        {.name = "Cave",
         .image = "cave.png",
         .imageSize = {16, 16},
         .tiles = {{0, {.role = role, .collision = QJsonDocument::fromJson(shapes).array()}}}});
    return palette;
}

} // namespace

class PlatformPiecesTest : public QObject {
    Q_OBJECT

private slots:
    void aLadderIsClimbedUpAndDown() {
        QCOMPARE(fateOf(cliff(9)), "no-route");
        QCOMPARE(codesOf(checked(cliff(9, "HHHHHHHHH"))), QStringList());
        Level withoutJumps = cliff(9, "HHHHHHHHH");
        withoutJumps.rules.jumpHeight = 0;
        QCOMPARE(fateOf(withoutJumps), "finishable");
        QCOMPARE(fateOf(cliff(9, "   HHHHH")), "finishable");
        QCOMPARE(fateOf(cliff(9, "HHHH")), "no-route");
        QCOMPARE(fateOf(sideView({"=@   =", "===H==", "=  H =", "=E H =", "======"})), "finishable");
    }

    void aOneWayPlatformIsPassedFromBelowAndStoodOnFromAbove() {
        const QStringList shaft = {"=E=", "= =", "= =", "=-=", "= =", "= =", "=-=", "= =", "=@=", "==="};
        QCOMPARE(fateOf(sideView(shaft)), "finishable");
        QCOMPARE(fateOf(sideView(QStringList(shaft).replaceInStrings("-", "="))), "no-route");
        QCOMPARE(fateOf(sideView(QStringList(shaft).replaceInStrings("-", " "))), "no-route");
        QCOMPARE(fateOf(sideView({"===", "=@=", "=-=", "=E=", "==="})), "no-route");
    }

    void aSpringReachesItsPowerAndNoMore() {
        QCOMPARE(fateOf(cliff(7, "*")), "finishable");
        QCOMPARE(fateOf(cliff(8, "*")), "no-route");
        for (const int power : {4, 12, 30}) {
            const QString spring = QString("Spring:2,1,0,0,0,0,power=%1").arg(power);
            QCOMPARE(fateOf(with(cliff(power + 1), {spring})), "finishable");
            QCOMPARE(fateOf(with(cliff(power + 2), {spring})), "no-route");
        }
        QCOMPARE(fateOf(sideView({"   E", "   =", "   =", "   =", "   =", "@  =", "==*="})), "finishable");
    }

    void aMoverCarriesThePlayerAlongItsPath() {
        QCOMPARE(fateOf(with(chasm(16), {"Mover:4,0,0,0,0,0"})), "gap-too-wide");
        QCOMPARE(fateOf(with(chasm(16), {"Mover:4,0,0,0,0,0,polyline=0 0 13 0"})), "finishable");
        QCOMPARE(fateOf(with(chasm(16), {"Mover:4,0,0,0,0,0,polyline=0 0 3 0"})), "gap-too-wide");
        QCOMPARE(fateOf(with(chasm(16), {"Mover:4,0,0,0,0,0,path=rail,period=4",
                                         "Rail:4,0,0,0,0,0,polygon=0 0 13 0 6 4,id=rail"})),
                 "finishable");
        QCOMPARE(fateOf(with(cliff(12), {"Mover:1,1,0,0,0,0,polyline=0 0 0 10"})), "finishable");
    }

    void aMoverWithoutAPathGetsAWarning() {
        const auto problemsWith = [](const QStringList& records) {
            return codesOf(checked(with(chasm(1), records)));
        };
        QCOMPARE(problemsWith({"Mover:4,3,0,0,0,0"}), QStringList("mover-without-path"));
        QCOMPARE(problemsWith({"Mover:4,3,0,0,0,0,polyline=0 0 2 0"}), QStringList());
        QCOMPARE(problemsWith({"Mover:4,3,0,0,0,0,path=rail", "Rail:4,3,0,0,0,0,polyline=0 0 2 0,id=rail"}),
                 QStringList());
        QCOMPARE(problemsWith({"Mover:4,3,0,0,0,0,path=gone"}), QStringList("reference-dangling"));
    }

    void twoMoversConnectOnlyIfTheyMeetInTime() {
        const Level first = with(chasm(26), {"Mover:3,0,0,0,0,0,polyline=0 0 12 0,period=8"});
        QCOMPARE(fateOf(with(first, {"Mover:28,0,0,0,0,0,polyline=0 0 -12 0,period=8"})), "finishable");
        QCOMPARE(fateOf(with(first, {"Mover:16,0,0,0,0,0,polyline=0 0 12 0,period=8"})), "gap-too-wide");
    }

    void aTileSlopeIsWalkedUpAndIsNoBox() {
        const Palette palette = paletteWithTile(
            Role::Solid,
            R"([{"x": 0, "y": 16, "polygon": [{"x": 0, "y": 0}, {"x": 16, "y": 0}, {"x": 16, "y": -16}]}])");
        Level level = sideView({"     E", "    ==", "@  ===", "======"});
        level.rules.jumpHeight = 0;
        QCOMPARE(fateOf(with(level, {"Cave_0:2,1,0,0,0,0", "Cave_0:3,2,0,0,0,0"}), palette), "finishable");
        QCOMPARE(fateOf(with(level, {"Cave_0:2,1,0,0,0,0,flip=h", "Cave_0:3,2,0,0,0,0"}), palette),
                 "no-route");
        QCOMPARE(fateOf(with(level, {"Wall:1.5,0.5,0,0,0,0,polygon=0 0 2 0 2 2"})), "finishable");
    }

    void anyTileCanTakeARole() {
        const auto column = [](const QList<int>& rows) {
            Level level = cliff(7);
            for (const int row : rows) {
                level.objects.append({Name("Cave_0"), level.grid.positionOf({2, row})});
            }
            return level;
        };
        QCOMPARE(fateOf(column({1, 2, 3, 4, 5}), paletteWithTile(Role::Decor)), "no-route");
        QCOMPARE(fateOf(column({1, 2, 3, 4, 5}), paletteWithTile(Role::Ladder)), "finishable");
        QCOMPARE(fateOf(column({2, 5}), paletteWithTile(Role::OneWay)), "finishable");
        QCOMPARE(fateOf(column({1}), paletteWithTile(Role::Spring)), "finishable");
        QCOMPARE(
            fateOf(with(cliff(7), {"Cave_0:1,2,0,0,0,0,polyline=0 0 0 5"}), paletteWithTile(Role::Mover)),
            "finishable");
    }

    void thePlayerFitsOnlyWhereItsSizeAllows() {
        const auto fate = [](const QStringList& rows, double width, double height) {
            Level level = sideView(rows);
            level.rules.playerWidth = width;
            level.rules.playerHeight = height;
            return fateOf(level);
        };
        const QStringList tunnel = {"=======", "=  =  =", "=@   E=", "======="};
        QCOMPARE(fate(tunnel, 1, 1), "finishable");
        QCOMPARE(fate(tunnel, 1, 1.1), "no-route");
        const QStringList hatch = {"=========", "= @     =", "====  ===", "=E      =", "========="};
        QCOMPARE(fate(hatch, 2, 1), "finishable");
        QCOMPARE(fate(hatch, 2.25, 1), "no-route");
        for (const double width : {0.25, 1.0, 2.0}) {
            for (const int gap : {4, 5}) {
                Level level = chasm(gap);
                level.rules.playerWidth = width;
                QCOMPARE(fateOf(level), gap == 4 ? "finishable" : "gap-too-wide");
            }
        }
    }

    void aDoubleJumpGoesTwiceAsHighAndNearlyTwiceAsFar() {
        const auto fate = [](Level level) {
            level.rules.doubleJump = true;
            return fateOf(level);
        };
        QCOMPARE(fate(cliff(6)), "finishable");
        QCOMPARE(fate(cliff(7)), "no-route");
        QCOMPARE(fate(chasm(7)), "finishable");
        QCOMPARE(fate(chasm(12)), "gap-too-wide");
    }

    void thePreviewShowsThePlayerAndBothJumps() {
        Level level = sideView({"@", "="});
        level.rules = {.playerWidth = 1, .playerHeight = 2, .doubleJump = true};
        const JumpPreview preview = previewJumps(level, SpatialIndex(level), Palette::builtIn(), {0, 1});
        QCOMPARE(QSizeF(preview.player.width(), preview.player.height()), QSizeF(1, 2));
        const auto topOf = [&](int jump) {
            return static_cast<int>(std::ranges::max(preview.jumps.at(jump).points, {}, &Vec3::y).y);
        };
        QCOMPARE(topOf(2), 4);
        QCOMPARE(topOf(3), 7);
    }

    void newSettingsAreStoredOnlyOnceTheyAreChanged() {
        Level level;
        QCOMPARE(storedSettingsOf(level).size(), 6);
        level.rules = {.maxSlope = 30, .playerWidth = 1.5, .playerHeight = 2, .doubleJump = true};
        QVERIFY(withSettings({}, Values(storedSettingsOf(level))).value().rules == level.rules);
    }
};

const Suite<PlatformPiecesTest> platformPiecesSuite(__FILE__);

} // namespace levelweft

#include "platform_pieces_test.moc"
