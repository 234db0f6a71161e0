#include "core/base/random.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/generate/digest.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/stack_edits.h"
#include "core/project/campaign.h"
#include "core/rules/checker.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/track_oracle.h"
#include "tests/support/track_presses.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

Level generatedTrack(const QJsonObject& values, const Palette& palette = Palette::builtIn(),
                     const Level& into = {}) {
    return regenerate(into, {"track", Values(values)}, palette).value().level;
}

Level trackWith(const Level& level, const QString& name, const QJsonValue& value) {
    RecipeRequest request = requestOf(level);
    request.values.set(name, value);
    return regenerate(level, request, Palette::builtIn()).value().level;
}

qsizetype countOnTrack(const Level& level, const QString& start) {
    return sortedRecords(level).filter(QRegularExpression('^' + start)).size();
}

bool keepsAll(const Level& level, const QStringList& records) {
    const QStringList now = sortedRecords(level);
    return std::ranges::all_of(records, [&](const QString& record) { return now.contains(record); });
}

} // namespace

class TrackRecipeTest : public QObject {
    Q_OBJECT

private slots:
    void everyTrackIsWholeClearOfItselfAndAsWasAsked() {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const Palette palette = seed % 2 == 0 ? Palette::builtIn() : paletteWithLargePieces();
            const int length = random.between(24, 90);
            const int gaps = random.between(0, 4);
            const int portals = random.between(0, 6);
            const Level level = generatedTrack({{"seed", seed},
                                                {"length", length},
                                                {"turns", random.between(0, 4) / 4.0},
                                                {"climbs", random.between(0, 2) / 2.0},
                                                {"gaps", gaps},
                                                {"portals", portals},
                                                {"coins", 5},
                                                {"enemies", 2}},
                                               palette);
            const TrackFindings found = examineTrack(level, palette);
            QCOMPARE(found.pieces, length);
            QCOMPARE(found.gaps, gaps);
            QCOMPARE(found.looseEnds, 2 + 2 * portals);
            QCOMPARE(found.overlaps + found.floating, 0);
            QVERIFY(found.leadsToExit);
            QCOMPARE(countOnTrack(level, "Portals"), 2 * portals);
            QCOMPARE(countOnTrack(level, "Coin"), 5);
            QCOMPARE(countOnTrack(level, "Enemy"), 2);
            QCOMPARE(countOnTrack(level, "Path"), seed % 2 == 0 ? length : 0);
            const Report report = check(level, palette);
            QCOMPARE(report.verdict, Verdict::Finishable);
            QVERIFY2(report.problems.empty(),
                     report.problems.empty() ? "" : qPrintable(report.problems[0].message));
        }
    }

    void turnsAndClimbsAreShares() {
        const Level flat = generatedTrack({{"length", 200}, {"turns", 0}, {"climbs", 0}});
        QCOMPARE(countOnTrack(flat, "PathStraight"), 200);
        const Level wild = generatedTrack({{"length", 600}, {"turns", 0.5}, {"climbs", 0.25}});
        QVERIFY(std::abs(countOnTrack(wild, "PathCorner") - 300) < 50);
        QVERIFY(std::abs(countOnTrack(wild, "PathRamp") - 150) < 50);
    }

    void aLongTrackOfCornersFindsItsWayOut() {
        QCOMPARE(countOnTrack(generatedTrack({{"length", 3000}, {"turns", 1}, {"climbs", 0}}), "Path"), 3000);
    }

    void theOutputIsTheSameEverywhere() {
        QCOMPARE(digestOf(generatedTrack({{"seed", 7}, {"gaps", 2}, {"portals", 1}, {"enemies", 3}}).objects),
                 "ebafcc731c138e71");
    }

    void theTrackLiesAboveAndRightOfItsCorner() {
        RecipeRequest request{"track"};
        request.place.at = {100, -50};
        const Level level = regenerate({}, request, Palette::builtIn())->level;
        const Area area = positionBounds(level, level.objects.ids());
        QVERIFY(level.grid.cellAt({area.left, area.bottom}) == request.place.at);
    }

    void handEditsStayAndOtherSettingsLeaveTheLayoutAlone() {
        Document document(generatedTrack({{"length", 40}, {"gaps", 2}, {"portals", 1}}));
        document.select(Selection({floorsOf(document)[20]}));
        VERIFY_OK(pressTrackButton(document, "Ramp Up", TrackEdit::InsertAfter));
        pressTrackButtons(document, {"KeyRed"});
        const Level edited = document.level();
        QCOMPARE(sortedRecords(trackWith(edited, "seed", 1)), sortedRecords(edited));
        const Level richer = trackWith(edited, "coins", 25);
        QVERIFY(keepsAll(richer, sortedRecords(edited)));
        QVERIFY(countOnTrack(richer, "Coin") > countOnTrack(edited, "Coin"));
        QCOMPARE(examineTrack(richer, document.palette()).floating, 0);
    }

    void anotherSeedLeadsThroughWhatTheDesignerLaidAndPlaced() {
        for (int seed = 1; seed <= 12; ++seed) {
            Document document(generatedTrack({{"length", 50}, {"seed", seed}, {"coins", 0}}));
            const QStringList generated = sortedRecords(document.level());
            document.select(Selection({floorsOf(document)[15]}));
            pressTrackButtons(document, {"KeyRed"});
            if (seed % 2 == 0) {
                document.select(Selection({floorsOf(document)[42]}));
                VERIFY_OK(pressTrackButton(document, "Ramp Up", TrackEdit::InsertAfter));
            }
            QStringList edits = sortedRecords(document.level());
            edits.removeIf([&](const QString& record) { return generated.contains(record); });
            const int overlaps = examineTrack(document.level(), document.palette()).overlaps;
            const Level level = trackWith(document.level(), "seed", seed + 100);
            QVERIFY(keepsAll(level, edits));
            QVERIFY(!keepsAll(level, sortedRecords(document.level())));
            const TrackFindings found = examineTrack(level, document.palette());
            QVERIFY2(found.leadsToExit && found.parts == 1, qPrintable(QString::number(seed)));
            QCOMPARE(found.floating, 0);
            QVERIFY(found.overlaps <= overlaps);
            QCOMPARE(countOnTrack(level, "Exit"), 1);
        }
    }

    void anotherSeedLeavesNoHoleWherePivotsLieOutsideTheirPieces() {
        for (int seed = 1; seed <= 8; ++seed) {
            const Palette palette = paletteWithLargePieces();
            Document document(generatedTrack({{"length", 30}, {"seed", seed}, {"coins", 0}}, palette),
                              palette);
            document.select(Selection({floorsOf(document)[25]}));
            VERIFY_OK(pressTrackButton(document, "Long", TrackEdit::InsertAfter));
            RecipeRequest request = requestOf(document.level());
            request.values.set("seed", 100);
            const Result<Regenerated> made = regenerate(document.level(), request, palette);
            VERIFY_OK(made);
            QVERIFY2(examineTrack(made->level, palette).leadsToExit, qPrintable(QString::number(seed)));
            QCOMPARE(sortedRecords(regenerate(made->level, requestOf(made->level), palette)->level),
                     sortedRecords(made->level));
        }
    }

    void anEditThatMovesMostOfTheTrackIsSavedAndKept() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Track.txt");
        Document document(generatedTrack({{"length", 150}, {"gaps", 3}}));
        document.select(Selection({floorsOf(document)[3]}));
        VERIFY_OK(pressTrackButton(document, "Ramp Up", TrackEdit::InsertAfter));
        VERIFY_OK(saveLevel(document.level(), path));
        const Level opened = loadLevel(path)->level;
        const Result<Regenerated> again = regenerate(opened, requestOf(opened), document.palette());
        VERIFY_OK(again);
        QCOMPARE(sortedRecords(again->level), sortedRecords(document.level()));
    }

    void releasingThePinsGivesTheUneditedTrack() {
        const Level fresh = generatedTrack({});
        Document document(fresh);
        document.select(Selection({floorsOf(document)[30]}));
        VERIFY_OK(deletePiece(document));
        RecipeRequest request = requestOf(document.level());
        request.releasesPins = true;
        QCOMPARE(sortedRecords(regenerate(document.level(), request, document.palette())->level),
                 sortedRecords(fresh));
    }

    void theRecipeContinuesAHandLaidStart() {
        const QList<QStringList> starts = {
            {"Road", "Player", "Left Corner", "Ramp Up", "Left Corner", "Road"},
            {"Long", "Sweep Right", "Gap", "Long"},
            {"Straight", "Player", "Right", "Gap", "Straight", "Down"}};
        for (const QStringList& start : starts) {
            Document document({}, paletteWithLargePieces());
            pressTrackButtons(document, start);
            Level level = generatedTrack({{"length", 30}}, document.palette(), document.level());
            for (const int seed : {2, 3}) {
                RecipeRequest request = requestOf(level);
                request.values.set("seed", seed);
                level = regenerate(level, request, document.palette())->level;
                QVERIFY(keepsAll(level, sortedRecords(document.level())));
                QCOMPARE(floorsOf(Document(level, document.palette())).size(),
                         floorsOf(document).size() + 30);
                QCOMPARE(countOnTrack(level, "Player"), 1);
                QCOMPARE(examineTrack(level, document.palette()).overlaps, 0);
                QCOMPARE(check(level, document.palette()).verdict, Verdict::Finishable);
            }
        }
    }

    void aGeneratedTrackFollowsEditsOfTheStartThatItContinues() {
        const Palette palette = paletteWithLargePieces();
        Document begun({}, palette);
        pressTrackButtons(begun, {"Road", "Player", "Road", "Road", "Left Corner", "Road", "Road", "Road"});
        const auto floorCount = [&](const Level& level) { return floorsOf(Document(level, palette)).size(); };
        for (const QString button : {"Road", "Left Corner", "Right Corner", "Ramp Up", "Gap", "Delete"}) {
            for (const int seed : {1, 2, 3}) {
                const auto edited = [&](const Level& level) {
                    Document document(level, palette);
                    document.addFinisher(
                        [&](const Level& before, Level& after) { finishPainting(before, after, palette); });
                    document.select(Selection({floorsOf(document)[1]}));
                    const Result<> done = button == "Delete"
                                              ? deletePiece(document)
                                              : pressTrackButton(document, button, TrackEdit::InsertAfter);
                    return done.map([&] { return document.level(); }).value();
                };
                const Level handLaid = edited(begun.level());
                const QTemporaryDir folder;
                const QString path = folder.filePath("Track.txt");
                VERIFY_OK(saveLevel(
                    edited(generatedTrack({{"length", 40}, {"seed", seed}, {"portals", 1}, {"gaps", 1}},
                                          palette, begun.level())),
                    path));
                const Level level = loadLevel(path)->level;
                QCOMPARE(ownershipOf(level, palette).handmade.size(), handLaid.objects.count());
                QCOMPARE(ownershipOf(level, palette).pinned, Cells());
                QCOMPARE(sortedRecords(regenerate(level, requestOf(level), palette)->level),
                         sortedRecords(level));
                for (const bool releases : {false, true}) {
                    RecipeRequest request = requestOf(level);
                    request.values.set("seed", 9);
                    request.releasesPins = releases;
                    const Level rerolled = regenerate(level, request, palette)->level;
                    QVERIFY(keepsAll(rerolled, sortedRecords(handLaid)));
                    QCOMPARE(floorCount(rerolled), floorCount(handLaid) + 40);
                    QCOMPARE(check(rerolled, palette).verdict, Verdict::Finishable);
                }
            }
        }
    }

    void onlyTheEditedPieceOfAGeneratedTrackBecomesTheDesigners() {
        const Palette& palette = Palette::builtIn();
        Document begun({}, palette);
        pressTrackButtons(begun, {"Road", "Player", "Road", "Road"});
        for (int seed = 1; seed <= 24; ++seed) {
            const Level start = seed % 2 == 0 ? begun.level() : Level();
            const Level fresh = generatedTrack({{"length", 80}, {"seed", seed}}, palette, start);
            Document document(fresh, palette);
            document.addFinisher(
                [&](const Level& before, Level& after) { finishPainting(before, after, palette); });
            document.select(Selection({floorsOf(document)[20]}));
            VERIFY_OK(seed % 3 == 0 ? deletePiece(document)
                                    : pressTrackButton(document, seed % 3 == 1 ? "Road" : "Left Corner",
                                                       TrackEdit::InsertAfter));
            const Level& edited = document.level();
            // The edited cell may hold a coin too.
            QVERIFY2(ownershipOf(edited, palette).handmade.size() <= start.objects.count() + 3,
                     qPrintable(QString::number(seed)));

            RecipeRequest request = requestOf(edited);
            request.releasesPins = true;
            QCOMPARE(sortedRecords(regenerate(edited, request, palette)->level), sortedRecords(fresh));
            const Level rerolled = trackWith(edited, "seed", 99);
            QVERIFY(keepsAll(rerolled, sortedRecords(start)));
            QCOMPARE(countOnTrack(rerolled, "Exit"), 1);
            QCOMPARE(check(rerolled, palette).verdict, Verdict::Finishable);
        }
    }

    void aPlayerOnTheSelectedFirstPieceFacesAlongTheTrack() {
        Document document;
        pressTrackButtons(document, {"Road", "Road", "Road"});
        document.select(Selection({floorsOf(document).front()}));
        VERIFY_OK(placeOnTrack(document, Name("Player")));
        QCOMPARE(sortedRecords(document.level()).filter("Player"), {"Player:2.1,1,0,0,90,0"});
    }

    void theCommandTakesTheProjectsPiecesAndRegeneratesToTheSameBytes() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Track.txt");
        VERIFY_OK(savePalette(paletteWithLargePieces(), folder.filePath("palette.json")));
        QCOMPARE(runCli({"track", path, "--length", "25", "--seed", "4", "--gaps", "2", "--name", "Course"})
                     .status,
                 0);
        const QByteArray text = bytesOf(path);
        VERIFY_OK(classicLoad(text));
        QCOMPARE(examineTrack(loadLevel(path)->level, paletteWithLargePieces()).pieces, 25);
        QCOMPARE(runCli({"check", path, "--strict"}).status, 0);
        QCOMPARE(runCli({"regenerate", path, "--recipe", "Course"}).status, 0);
        QCOMPARE(bytesOf(path), text);
        const ProgramRun refused = runCli({"track", path, "--pieces", "Long,Wall"});
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.errors.contains("\"Wall\" is not a track piece"));
        QCOMPARE(runCli({"campaign", folder.filePath("All"), "--kind", "track", "--keys", "2"}).status, 2);
        QCOMPARE(runCli({"campaign", folder.filePath("All"), "--kind", "track", "--levels", "3"}).status, 0);
        QVERIFY(bytesOf(folder.filePath("All/Level2.txt")).contains("Sweep:"));
        QCOMPARE(runCli({"check", folder.filePath("All"), "--strict"}).status, 0);
    }

    void aCampaignOfTracksGrowsHarder() {
        const QTemporaryDir folder;
        const auto plan = planCampaign(Values().set("kind", "track").set("levels", 12));
        VERIFY_OK(plan);
        VERIFY_OK(writeCampaign(*plan, folder.path(), false));
        double last = 0;
        for (int number = 1; number <= 12; ++number) {
            const Level level = loadLevel(folder.filePath(QString("Level%1.txt").arg(number)))->level;
            QVERIFY(examineTrack(level, Palette::builtIn()).leadsToExit);
            const double difficulty = check(level, Palette::builtIn()).difficulty;
            QVERIFY(difficulty > std::exchange(last, difficulty));
            QCOMPARE(sortedRecords(level).filter(QString("next=Level%1").arg(number + 1)).size(),
                     number < 12 ? 1 : 0);
        }
    }
};

const Suite<TrackRecipeTest> trackRecipeSuite(__FILE__);

} // namespace levelweft

#include "track_recipe_test.moc"
