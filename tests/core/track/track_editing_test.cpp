#include "core/base/random.h"
#include "core/edit/arranging.h"
#include "core/edit/track/collisions.h"
#include "core/edit/track/gap_edits.h"
#include "core/edit/track/joining.h"
#include "core/model/objects/record.h"
#include "core/model/track/gaps.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/track_oracle.h"
#include "tests/support/track_presses.h"

namespace levelweft {
namespace {

/// A piece's button, and those that are pressed after it before the next piece's.
using Presses = QList<QStringList>;

struct ButtonKit {
    Palette palette;
    QStringList buttons;
    /// The button to press after a gap.
    QString straight;
};

std::vector<ButtonKit> buttonKits() {
    return {{Palette::builtIn(), {"Straight", "Straight", "Left", "Right", "Up", "Down"}, "Straight"},
            {Palette::builtIn(), {"Road", "Left Corner", "Right Corner", "Ramp Up", "Ramp Down"}, "Road"},
            {paletteWithLargePieces(),
             {"Long", "Sweep Left", "Sweep Right", "Slope Up", "Slope Down", "Bend"},
             "Long"}};
}

std::unique_ptr<Document> documentAfter(const Presses& presses, const Palette& palette) {
    auto document = std::make_unique<Document>(Level(), palette);
    for (const QStringList& group : presses) {
        pressTrackButtons(*document, group);
    }
    return document;
}

/// Whether no two pieces share a cell, and no plain tile touches any but the two that it was laid between.
bool isUnambiguous(const Document& document, qsizetype pieces) {
    const Level& level = document.level();
    const Objects floors = level.objects.at(floorsOf(document));
    for (std::size_t one = 0; one < floors.size() && floors[one].prefab == Name("Path"); ++one) {
        for (std::size_t other = one + 2; other < floors.size(); ++other) {
            const Cell apart =
                level.grid.cellOf(floors[one].position) - level.grid.cellOf(floors[other].position);
            if (std::abs(apart.u) + std::abs(apart.v) < 2) {
                return false;
            }
        }
    }
    return std::ssize(floors) == pieces && collisionsIn(level, document.palette(), true).empty();
}

Presses randomPresses(const ButtonKit& kit, Random& random) {
    Presses presses = {{kit.straight, "Player"}, {kit.straight}};
    for (int count = 0; count < 9; ++count) {
        QStringList group = {presses.last().contains("Gap") ? kit.straight : random.pick(kit.buttons)};
        group << QStringList(random.chance(0.4) ? 1 : 0, "Coin")
              << QStringList(random.chance(0.2) ? 1 : 0, "Gap");
        presses += group;
    }
    return presses << QStringList{kit.straight, "Exit"};
}

QStringList linesInOrder(const Level& level) {
    QStringList lines;
    level.objects.forEach([&](ObjectId, const Object& object) { lines += recordText(object); });
    return lines;
}

QStringList gapTexts(const Document& document) {
    QStringList texts;
    for (const RoadEnd& gap : gapsOf(document.level(), document.palette())) {
        texts += QString("%1 %2 %3 %4").arg(gap.cell.u).arg(gap.cell.v).arg(gap.height).arg(gap.heading);
    }
    texts.sort();
    return texts;
}

} // namespace

class TrackEditingTest : public QObject {
    Q_OBJECT

private slots:
    void anEditInTheMiddleGivesWhatTheEditedPressesWould() {
        int compared = 0;
        for (const ButtonKit& kit : buttonKits()) {
            for (int seed = 0; seed < 60; ++seed) {
                Random random(seed);
                const Presses before = randomPresses(kit, random);
                const int at = random.between(1, static_cast<int>(before.size()) - 2);
                const bool followsGap = before[at - 1].contains("Gap");
                const QString button = followsGap && seed % 3 == 1 ? kit.straight : random.pick(kit.buttons);
                const QStringList gap = before[at].filter("Gap");
                Presses after = before;
                if (seed % 3 == 0) {
                    after[at].removeAll("Gap");
                    after.insert(at + 1, QStringList(button) + gap);
                } else if (seed % 3 == 1) {
                    after[at][0] = button;
                } else {
                    after[at - 1] += gap;
                    after.removeAt(at);
                }
                const auto edited = documentAfter(before, kit.palette);
                const auto wanted = documentAfter(after, kit.palette);
                // What stands on a replaced piece keeps its heading, and two gaps in a row are no jump.
                const bool differsByDesign =
                    seed % 3 == 1 ? before[at].contains("Coin") : seed % 3 == 2 && followsGap;
                if (differsByDesign || !isUnambiguous(*edited, before.size()) ||
                    !isUnambiguous(*wanted, after.size())) {
                    continue;
                }
                const Level start = edited->level();
                edited->select(Selection({floorsOf(*edited)[at]}));
                VERIFY_OK(seed % 3 == 2
                              ? deletePiece(*edited)
                              : pressTrackButton(*edited, button, static_cast<TrackEdit>(seed % 3 + 1)));
                QCOMPARE(linesInOrder(edited->level()), linesInOrder(wanted->level()));
                QCOMPARE(gapTexts(*edited), gapTexts(*wanted));
                edited->undo();
                QVERIFY(edited->level() == start);
                ++compared;
            }
        }
        QVERIFY2(compared > 90, qPrintable(QString::number(compared)));
    }

    void aTangledTrackTakesAnyEditAndUndoesIt() {
        const QStringList buttons = {"Straight", "Left",        "Right",     "Up",          "Down",
                                     "Gap",      "Portal Pair", "Road",      "Left Corner", "Left Corner",
                                     "Ramp Up",  "Ramp Down",   "Left Fork", "Coin"};
        for (int seed = 0; seed < 20; ++seed) {
            Random random(seed);
            Document document;
            for (int press = 0; press < 80; ++press) {
                if (const ObjectIds floors = floorsOf(document); !floors.empty() && random.chance(0.4)) {
                    document.select(Selection({random.pick(floors)}));
                }
                const Level before = document.level();
                const std::size_t position = document.history().position();
                const auto edit = static_cast<TrackEdit>(random.between(0, 2));
                const Result<> done = random.chance(0.1)
                                          ? deletePiece(document)
                                          : pressTrackButton(document, random.pick(buttons), edit);
                QVERIFY(done || document.level() == before);
                if (document.history().position() > position) {
                    document.undo();
                    QVERIFY(document.level() == before);
                    document.redo();
                }
            }
        }
    }

    void theRestFollowsThroughPortalsAndIntoBranches() {
        Document document;
        pressTrackButtons(document,
                          {"Road", "Player", "Road", "Right Fork", "Road", "Portal Pair", "Road", "Exit"});
        document.select(Selection({floorsOf(document)[2]}));
        pressTrackButtons(document, {"Ramp Up", "Coin"});
        document.select(Selection({floorsOf(document)[0]}));
        VERIFY_OK(pressTrackButton(document, "Left Corner", TrackEdit::InsertAfter));
        const TrackFindings found = examineTrack(document.level(), document.palette());
        QCOMPARE(found.parts, 1);
        QCOMPARE(found.floating, 0);
        QVERIFY(sortedRecords(document.level()).contains("Exit:4.2,1,16.8,0,0,0"));
    }

    void aBranchStaysOnItsForkWhileTheRestIsPushedAcrossIt() {
        // The far side comes back beside the branch, and each straight at the top pushes it one cell closer.
        const auto trackWith = [](int straights) {
            const auto roads = [](int count) { return QStringList(count, "Road"); };
            const QStringList left = {"Left Corner"};
            const QStringList overpass = {"Ramp Up", "Ramp Up", "Road", "Ramp Down", "Ramp Down"};
            auto document = documentAfter({roads(3),
                                           {"Right Fork"},
                                           roads(5),
                                           left,
                                           roads(2),
                                           left,
                                           roads(straights),
                                           left,
                                           overpass,
                                           roads(2),
                                           left,
                                           roads(2)},
                                          Palette::builtIn());
            document->select(Selection({floorsOf(*document)[3]}));
            pressTrackButtons(*document, roads(4));
            return document;
        };
        const auto edited = trackWith(3);
        for (int added = 0; added < 4; ++added) {
            edited->select(Selection({floorsOf(*edited)[14]}));
            VERIFY_OK(pressTrackButton(*edited, "Road", TrackEdit::InsertAfter));
        }
        QCOMPARE(sortedRecords(edited->level()), sortedRecords(trackWith(7)->level()));
    }

    void aButtonInTheMiddleInsertsAndGoesOnInserting() {
        Document document;
        pressTrackButtons(document, {"Road", "Road", "Road", "Exit"});
        document.select(Selection({floorsOf(document)[1]}));
        pressTrackButtons(document, {"Ramp Up", "Ramp Up", "Gap"});
        QVERIFY(sortedRecords(document.level()).contains("Exit:12.6,3.1,0,0,90,0"));
        pressTrackButtons(document, {"Gap"});
        QVERIFY(sortedRecords(document.level()).contains("Exit:10.5,3.1,0,0,90,0"));
        QVERIFY(gapTexts(document).isEmpty());
    }

    void objectsSurviveReplacingAPieceAndTheExitSurvivesDeletingIt() {
        Document document;
        pressTrackButtons(document, {"Road", "Player", "Road", "Coin", "Road", "Exit"});
        document.select(Selection({floorsOf(document)[1]}));
        VERIFY_OK(pressTrackButton(document, "Ramp Up", TrackEdit::Replace));
        QVERIFY(sortedRecords(document.level()).contains("Coin:4.2,1.525,0,0,90,0"));
        for (const int at : {2, 0}) {
            document.select(Selection({floorsOf(document)[at]}));
            VERIFY_OK(deletePiece(document));
        }
        QCOMPARE(sortedRecords(document.level()).filter("Player").size(), 1);
        QCOMPARE(sortedRecords(document.level()).filter("Exit").size(), 1);
        QCOMPARE(examineTrack(document.level(), document.palette()).floating, 0);
    }

    void aReleasedTrackIsEditedOverItsGapsAndPortals() {
        Level level = levelFromText(bytesOf(sourcePath("resources/examples/Track.txt")));
        level.rules.trackGap = 1;
        Document document(level);
        document.select(Selection({floorsOf(document)[1]}));
        VERIFY_OK(pressTrackButton(document, "Up", TrackEdit::InsertAfter));
        QCOMPARE(document.level().objects.count(), level.objects.count() + 1);
        QVERIFY(sortedRecords(document.level()).contains("Exit:25.2,3.1,18.9,0,90,0"));
    }

    void aGapBetweenTilesGoesWithThem() {
        Document document;
        pressTrackButtons(document, {"Straight", "Gap", "Straight"});
        Level level = document.level();
        level.objects.change(level.objects.ids(),
                             [&](const Object& object) { return turned(object, level.grid, {}, 90); });
        carryTileGaps(document.level(), level);
        QVERIFY(tileGapsOf(level) == (std::vector<RoadEnd>{{{0, -1}, 0, 2}}));
    }

    void aClosedLoopHasNoLooseEndAndNoCollision() {
        int closed = 0;
        for (const ButtonKit& kit : {buttonKits()[1], buttonKits()[2]}) {
            for (int seed = 0; seed < 10; ++seed) {
                Random random(seed);
                const Presses presses = randomPresses(kit, random);
                const auto document = documentAfter(presses, kit.palette);
                if (!isUnambiguous(*document, presses.size()) || !closeLoop(*document)) {
                    continue;
                }
                const TrackFindings found = examineTrack(document->level(), kit.palette);
                QCOMPARE(found.looseEnds, 0);
                QCOMPARE(found.overlaps, 0);
                VERIFY_REFUSED(closeLoop(*document), "closed already");
                ++closed;
            }
        }
        QVERIFY2(closed >= 14, qPrintable(QString::number(closed)));
    }

    void aTrackOfThousandsIsClosed() {
        const Values values(QJsonObject{{"length", 5000}, {"coins", 1000}, {"gaps", 50}, {"portals", 10}});
        Level level = regenerate({}, {"track", values}, Palette::builtIn())->level;
        level.recipes.clear();
        Document document(level);
        VERIFY_OK(closeLoop(document));
        QVERIFY(collisionsIn(document.level(), document.palette(), true).empty());
        VERIFY_REFUSED(closeLoop(document), "closed already");
    }

    void theLoopTakesTheFewestPiecesAndGoesRoundWalls() {
        Document document;
        pressTrackButtons(document, {"Road", "Road", "Left Corner"});
        QCOMPARE(closeLoop(document).value_or(0), 5);
        document.undo();
        document.edit("Paint", [](Level& level) { level.objects.add(objectFrom("Wall:2.1,0,2.1,0,0,0")); });
        QCOMPARE(closeLoop(document).value_or(0), 7);
        Document tiles;
        pressTrackButtons(tiles, {"Straight", "Straight", "Straight", "Left", "Straight"});
        QCOMPARE(closeLoop(tiles).value_or(0), 3);
    }

    void aBranchIsJoinedToTheSelectedFork() {
        Document document;
        pressTrackButtons(document, {"Road", "Left Fork", "Ramp Up", "Road", "Left Corner"});
        VERIFY_REFUSED(joinToSelection(document), "Select the piece");
        document.select(Selection({floorsOf(document)[1]}));
        VERIFY_OK(joinToSelection(document));
        const TrackFindings found = examineTrack(document.level(), document.palette());
        QCOMPARE(found.looseEnds, 1);
        QCOMPARE(found.overlaps, 0);
    }

    void aJoinThatNoPiecesMakeIsRefused() {
        Palette palette = paletteWithLargePieces();
        palette.prefabs.resize(1);
        Document document({}, palette);
        pressTrackButtons(document, {"Long", "Long"});
        const Level before = document.level();
        VERIFY_REFUSED(closeLoop(document), "No way was found");
        QVERIFY(document.level() == before);
    }

    void aCircuitStaysClosedWhenItGrowsAndShrinks() {
        const QStringList side = {"Road", "Road", "Left Corner"};
        for (int at = 0; at < 12; ++at) {
            for (const QString button : {"Road", "Ramp Up", "Delete"}) {
                Document document;
                pressTrackButtons(document, QStringList{"Left Corner", "Player"} + side + side + side);
                pressTrackButtons(document, {"Road", "Road"});
                const bool deletes = button == "Delete";
                if (deletes && at % 3 == 0) {
                    continue;
                }
                document.select(Selection({floorsOf(document)[at]}));
                VERIFY_OK(deletes ? deletePiece(document)
                                  : pressTrackButton(document, button, TrackEdit::InsertAfter));
                const TrackFindings found = examineTrack(document.level(), document.palette());
                QCOMPARE(found.pieces, deletes ? 10 : 14);
                QCOMPARE(found.looseEnds + found.overlaps + found.floating, 0);
            }
        }
    }

    void aGapIsCopiedOnlyWithBothItsTiles() {
        Document document;
        pressTrackButtons(document, {"Straight", "Gap", "Straight"});
        Level level = document.level();
        ObjectStore takeoff;
        takeoff.append(level.objects[floorsOf(document)[0]]);
        copyTileGaps(document.level(), takeoff, level, {0, 5});
        QCOMPARE(tileGapsOf(level).size(), 1);
        copyTileGaps(document.level(), document.level().objects, level, {0, 5}, 2);
        QVERIFY(tileGapsOf(level) == (std::vector<RoadEnd>{{{1, 0}, 0, 1}, {{1, 5}, 2, 1}}));
    }
};

const Suite<TrackEditingTest> trackEditingSuite(__FILE__);

} // namespace levelweft

#include "track_editing_test.moc"
