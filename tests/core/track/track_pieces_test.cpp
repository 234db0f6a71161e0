#include "core/edit/track/collisions.h"
#include "core/edit/track/kit.h"
#include "core/format/level_file.h"
#include "core/model/palette/palette_json.h"
#include "core/model/track/gaps.h"
#include "core/rules/checker.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/track_oracle.h"
#include "tests/support/track_presses.h"

#include <QTemporaryDir>

namespace levelweft {

class TrackPiecesTest : public QObject {
    Q_OBJECT

private slots:
    void piecesAreTurnedToTheHeading() {
        Document document;
        pressTrackButtons(document, {"Road", "Left Corner", "Ramp Up", "Coin", "Right Corner", "Ramp Down"});
        QCOMPARE(sortedRecords(document.level()),
                 (QStringList{"Coin:4.2,1.525,2.1,0,0,0", "PathCorner:4.2,0,0,0,180,0",
                              "PathCorner:4.2,1.05,4.2,0,0,0", "PathRamp:4.2,0,2.1,0,0,0",
                              "PathRamp:6.3,0,4.2,0,270,0", "PathStraight:2.1,0,0,0,90,0"}));
    }

    void largePiecesMeetWhereverTheirPivotsAre() {
        Document document({}, paletteWithLargePieces());
        pressTrackButtons(document, {"Long", "Player", "Sweep Left", "Slope Up", "Bend", "Gap", "Long",
                                     "Sweep Right", "Portal Pair", "Slope Down", "Long", "Exit"});
        QCOMPARE(document.level().grid.cellSize, 4);
        const TrackFindings found = examineTrack(document.level(), document.palette());
        QCOMPARE(found.pieces, 9);
        QCOMPARE(found.gaps, 1);
        QCOMPARE(found.overlaps + found.floating, 0);
        QVERIFY(found.leadsToExit);
        QCOMPARE(check(document.level(), document.palette()).verdict, Verdict::Finishable);
    }

    void aPieceForOtherCellsIsRefused() {
        Document document({}, paletteWithLargePieces());
        pressTrackButtons(document, {"Straight"});
        VERIFY_REFUSED(pressTrackButton(document, "Long"), "made for cells of 4");
        QCOMPARE(document.level().objects.count(), 1);
    }

    void aWideCurveFollowsItsArc() {
        Prefab curve;
        curve.track.ends = {{{0, -0.5}, 0, 2}, {{2.5, 2}, 0, 1}};
        const PieceShape shape(curve, Grid());
        Cells cells;
        std::ranges::transform(shape.road(), std::back_inserter(cells), &RoadCell::cell);
        QVERIFY(cells == (Cells{{0, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 2}}));
        QCOMPARE(shape.body().size(), 9);
    }

    void aForkGoesOnFromItsOtherEndWhenItIsSelected() {
        Document document;
        pressTrackButtons(document, {"Road", "Left Fork", "Road"});
        document.select(Selection({floorsOf(document)[1]}));
        pressTrackButtons(document, {"Road"});
        QVERIFY(sortedRecords(document.level()).contains("PathStraight:4.2,0,2.1,0,0,0"));
        QCOMPARE(examineTrack(document.level(), document.palette()).looseEnds, 3);
    }

    void aReopenedTrackGoesOnAsIfItHadStayedOpen() {
        const QTemporaryDir folder;
        for (const char* last :
             {"Road", "Left Corner", "Right Corner", "Ramp Down", "Left Fork", "Portal Pair"}) {
            Document open;
            pressTrackButtons(open, {"Road", "Straight", "Gap", "Straight", "Right Corner", last});
            VERIFY_OK(saveLevel(open.level(), folder.filePath("Track.txt")));
            Document reopened(loadLevel(folder.filePath("Track.txt"))->level);
            QCOMPARE(gapsOf(reopened.level(), reopened.palette()).size(), 1);
            pressTrackButtons(open, {"Road"});
            pressTrackButtons(reopened, {"Road"});
            QCOMPARE(sortedRecords(reopened.level()), sortedRecords(open.level()));
        }
    }

    void onlyTheGapThatWasLaidIsJumped() {
        for (const char* piece : {"Straight", "Road"}) {
            Document document;
            pressTrackButtons(document, {piece, "Player", piece, "Gap", piece, piece, piece, piece, "Exit"});
            QCOMPARE(check(document.level(), document.palette()).verdict, Verdict::Finishable);
            document.edit("Erase", [&](Level& level) { level.objects.remove(floorsOf(document)[4]); });
            QCOMPARE(check(document.level(), document.palette()).verdict, Verdict::Unfinishable);
        }
    }

    void aCrossingCollidesAndABridgeDoesNot() {
        const QStringList loop = {"Left Corner", "Left Corner", "Road", "Left Corner", "Road"};
        Document flat;
        pressTrackButtons(flat, QStringList{"Road", "Road", "Road", "Road"} + loop);
        const std::vector<TrackCollision> collisions = collisionsIn(flat.level(), flat.palette(), true);
        QCOMPARE(collisions.size(), 1);
        QVERIFY(collisions[0].cell == (Cell{3, 0}));
        QCOMPARE(std::ranges::count(check(flat.level(), flat.palette()).problems, "pieces-collide",
                                    &Problem::code),
                 1);
        Document bridged;
        pressTrackButtons(bridged, {"Road", "Road", "Ramp Up", "Ramp Up", "Left Corner", "Left Corner",
                                    "Road", "Road", "Left Corner", "Road"});
        QVERIFY(collisionsIn(bridged.level(), bridged.palette(), true).empty());
    }

    void piecesAreSavedWithThePaletteAndUndone() {
        const Palette palette = paletteWithLargePieces();
        QVERIFY(parsePalette(paletteJson(palette, {}), {}).value() == palette);
        Document document({}, palette);
        VERIFY_OK(document.editPalette("Change",
                                       [](Palette& edited, Level&) { edited.prefabs[0].track.weight = 3; }));
        document.undo();
        QVERIFY(document.palette() == palette);
    }

    void aDamagedPieceIsRefusedWithItsCause() {
        const auto read = [](const QByteArray& second, const QByteArray& more = {}) {
            return parsePalette(
                R"({"prefabs": [{"name": "A", "track": {"ends": [{"at": [0, 0, -0.5], "side": "back"})" +
                    second + ']' + more + "}}]}",
                {});
        };
        const QByteArray front = R"(, {"at": [0, 0, 0.5], "side": "front"})";
        VERIFY_OK(read(front));
        VERIFY_REFUSED(read(""), "2 to 8 ends");
        VERIFY_REFUSED(read(R"(, {"at": [0, 0.5], "side": "front"})"), "three numbers");
        VERIFY_REFUSED(read(R"(, {"at": [0, 0, 0.5], "side": "up"})"), "front, right, back, left");
        VERIFY_REFUSED(read(R"(, {"at": [0.3, 0, 0.5], "side": "front"})"), "one grid");
        VERIFY_REFUSED(read(R"(, {"at": [0, 0, 1e30], "side": "front"})"), "more than 32 cells");
        VERIFY_REFUSED(read(front, R"(, "buttons": [{"name": "B", "leave": 3}])"), "two different ends");
        VERIFY_REFUSED(read(front, R"(, "cellSize": "10")"), "cell size");
    }

    void anotherProgramsTrackMemberIsKept() {
        const Palette palette =
            parsePalette(R"({"prefabs": [{"name": "Radio", "track": "song.ogg"}]})", {}).value();
        QVERIFY(paletteJson(palette, {}).contains(R"("track":"song.ogg")"));
    }
};

const Suite<TrackPiecesTest> trackPiecesSuite(__FILE__);

} // namespace levelweft

#include "track_pieces_test.moc"
