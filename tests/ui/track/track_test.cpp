#include "core/edit/track/track_buttons.h"
#include "tests/ui/editor_fixture.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolButton>

namespace levelweft {

class TrackTest : public QObject {
    Q_OBJECT

private slots:
    void buttonsLayATrackThatTheClassicLoaderReads() {
        EditorFixture editor;
        editor.screenshot("welcome");
        editor.click("welcome.track");
        for (const char* button :
             {"straight", "straight", "straight", "place", "left", "up", "gap", "right", "down", "portal"}) {
            editor.click(QString("track.") + button);
        }
        editor.screenshot("track");
        editor.saveAs("Level1.txt");
        QCOMPARE(bytesOf(editor.path("Level1.txt")), "Level1\n"
                                                     "Path:2.1,0,0,270,0,0\n"
                                                     "Path:4.2,0,0,270,0,0\n"
                                                     "Path:6.3,0,0,270,0,0\n"
                                                     "Coin:6.3,1,0,0,90,0\n"
                                                     "Path:6.3,0,2.1,270,0,0\n"
                                                     "Path:6.3,2.1,4.2,270,0,0\n"
                                                     "Path:8.4,2.1,6.3,270,0,0\n"
                                                     "Path:10.5,0,6.3,270,0,0\n"
                                                     "PortalsRed1:10.5,1,6.3,0,90,0\n"
                                                     "Path:18.9,0,6.3,270,0,0\n"
                                                     "PortalsRed2:18.9,1,6.3,0,90,0\n");
        QCOMPARE(editor.shell().windowTitle(), "Level1.txt[*] - Levelweft");
        QVERIFY(!editor.shell().isWindowModified());
    }

    void keysLayTilesAndUndoMovesTheArrowBack() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.press("I");
        editor.press("J");
        editor.press("K");
        QCOMPARE(trackCursor(editor.session()), (TrackCursor{{2.1F, 0, 4.2F}, 0}));
        editor.press("Ctrl+Z");
        editor.press("Ctrl+Z");
        QCOMPARE(trackCursor(editor.session()), (TrackCursor{{2.1F, 0, 0}, 1}));
        QCOMPARE(editor.records(), {"Path:2.1,0,0,270,0,0"});
    }

    void theStepIsASetting() {
        EditorFixture editor;
        editor.click("welcome.track");
        editor.type(editor.find<QDoubleSpinBox>("track.step"), "0,7");
        editor.press("I");
        editor.press("I");
        editor.press("I");
        QCOMPARE(editor.records().last(), "Path:2.1,0,0,270,0,0");
    }

    void runningIntoATileIsShownAndNotDoubled() {
        EditorFixture editor;
        editor.click("welcome.track");
        for (const char* key : {"I", "J", "J", "J", "J"}) {
            editor.press(key);
        }
        QCOMPARE(editor.level().objects.count(), 4);
        QVERIFY(editor.message().contains("already"));
    }

    void aReopenedTrackGoesOnFromItsEndOrFromASelectedTile() {
        EditorFixture editor;
        editor.open("track.txt", bytesOf(sourcePath("tests/data/track.txt")));
        editor.press("I");
        QVERIFY(editor.records().contains("Path:10.5,0,10.5,270,0,0"));
        editor.press("R");
        editor.clickCell({1, 0});
        editor.press("I");
        QVERIFY(editor.records().contains("Path:0,0,0,270,0,0"));
    }

    void aWallOnATrackBlocksItAndWhatIsPaintedStandsOnItsTile() {
        EditorFixture editor;
        editor.click("welcome.track");
        for (const char* key : {"I", "I", "U", "I"}) {
            editor.press(key);
        }
        editor.choosePrefab("Player");
        editor.clickCell({1, 0});
        editor.choosePrefab("Exit");
        editor.press("M");
        editor.choosePrefab("Coin");
        editor.clickCell({3, 0});
        QCOMPARE(editor.records().filter("Coin"), QStringList("Coin:6.3,2.1,0,0,0,0"));
        QTRY_COMPARE(editor.find<QToolButton>("verdict").text(), "Finishable");
        editor.choosePrefab("Wall");
        editor.clickCell({2, 2});
        editor.clickCell({2, 0});
        QTRY_VERIFY(editor.find<QToolButton>("verdict").text().startsWith("Cannot be finished"));
        editor.press("M");
        QCOMPARE(editor.records().filter("Wall").size(), 3);
        editor.press("Ctrl+Shift+R");
        QCOMPARE(
            editor.message(),
            "Untitled track has no maze, so this one has a new tab. The Recipes panel adds one to a level.");
    }
};

const Suite<TrackTest> trackSuite(__FILE__);

} // namespace levelweft

#include "track_test.moc"
