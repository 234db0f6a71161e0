#include "core/edit/track/cursor.h"
#include "core/format/palette_file.h"
#include "core/model/track/gaps.h"
#include "tests/support/track_oracle.h"
#include "tests/ui/editor_fixture.h"
#include "ui/features/track/piece_view.h"
#include "ui/features/track/track_overlay.h"

#include <QApplication>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace levelweft {
namespace {

void clickPieces(EditorFixture& editor, const QStringList& names) {
    for (const QString& name : names) {
        editor.click("track.piece." + name);
    }
}

void selectCell(EditorFixture& editor, Cell cell) {
    editor.press("R");
    editor.clickCell(cell);
}

void dragArrow(PieceView& view, const TrackEnd& from, const TrackEnd& to) {
    QTest::mousePress(&view, Qt::LeftButton, {}, view.pixelOf(from).toPoint());
    EditorFixture::moveMouse(view, view.pixelOf(to).toPoint(), Qt::LeftButton);
    QTest::mouseRelease(&view, Qt::LeftButton, {}, view.pixelOf(to).toPoint());
}

/// Waits for the dialog to be active first, since until then keys would go to the main window's commands.
void pressInList(QComboBox& list, Qt::Key key) {
    QVERIFY(QTest::qWaitFor([&] {
        list.activateWindow();
        return QApplication::activeWindow() == list.window();
    }));
    list.setFocus();
    QTest::keyClick(&list, key);
}

} // namespace

class TrackPanelTest : public QObject {
    Q_OBJECT

private slots:
    void piecesAreLaidEditedAndClosedIntoALoop() {
        EditorFixture editor;
        editor.click("welcome.track");
        clickPieces(editor, {"Road"});
        editor.choosePrefab("Player");
        editor.press("M");
        clickPieces(editor, {"Road", "Ramp Up", "Left Corner", "Road"});
        editor.press("K");
        for (const char* key : {"Shift+I", "Shift+J", "Shift+I"}) {
            editor.press(key);
        }
        editor.choosePrefab("Exit");
        editor.press("M");
        QTRY_COMPARE(editor.find<QToolButton>("verdict").text(), "Finishable");

        selectCell(editor, {2, 0});
        editor.click("track.mode.insert");
        clickPieces(editor, {"Road", "Road"});
        QCOMPARE(editor.records().filter("Exit"), QStringList("Exit:10.5,2.05,8.4,0,270,0"));
        editor.click("track.mode.replace");
        clickPieces(editor, {"Ramp Up"});
        QCOMPARE(editor.records().filter("Exit"), QStringList("Exit:10.5,3.1,8.4,0,270,0"));
        editor.press("Shift+Del");
        QCOMPARE(editor.records().filter("Exit"), QStringList("Exit:8.4,2.05,8.4,0,270,0"));

        editor.click("track.close");
        QCOMPARE(editor.message(), "Joined with 8 pieces.");
        const TrackFindings found = examineTrack(editor.level(), editor.session().palette());
        QCOMPARE(found.looseEnds + found.overlaps + found.floating, 0);
        QTRY_COMPARE(editor.find<QToolButton>("verdict").text(), "Finishable");
        editor.click("track.mode.add");
        editor.shell().canvas().fit();
        editor.settle();
        editor.screenshot("track-pieces");
        editor.press("Ctrl+Z");
        QCOMPARE(examineTrack(editor.level(), editor.session().palette()).looseEnds, 2);
    }

    void noCommandTakesTheKeyOfAStarterPiece() {
        EditorFixture editor;
        for (const Prefab& prefab : Palette::builtIn().prefabs) {
            for (const TrackButton& button : prefab.track.buttons) {
                QVERIFY2(!editor.shell().commands().clashWith({}, QKeySequence(button.key)),
                         qPrintable(button.key));
            }
        }
    }

    void aCollisionShowsAtOnceAndGoesWithUndo() {
        EditorFixture editor;
        editor.click("welcome.track");
        clickPieces(editor, {"Road", "Road", "Left Corner", "Left Corner", "Left Corner", "Road"});
        const TrackOverlay& overlay = *editor.shell().findChild<TrackOverlay*>();
        QCOMPARE(overlay.collisions().size(), 1);
        QVERIFY(editor.message().contains("runs into itself in 1 cell"));
        const QColor shown =
            editor.shell().canvas().grab().toImage().pixelColor(editor.pixelOf(QPointF(4.6, 0.4)));
        QVERIFY2(shown.red() > shown.green() + 60, qPrintable(shown.name()));
        editor.press("Ctrl+Z");
        QVERIFY(overlay.collisions().empty());
        QCOMPARE(editor.message(), "");
    }

    void joinToHereLeadsTheTrackToTheSelectedPiece() {
        EditorFixture editor;
        editor.click("welcome.track");
        clickPieces(editor, {"Road", "Left Fork", "Road", "Road", "Left Corner"});
        selectCell(editor, {2, 0});
        editor.click("track.join");
        QCOMPARE(editor.message(), "Joined with 4 pieces.");
        QCOMPARE(examineTrack(editor.level(), editor.session().palette()).looseEnds, 1);
    }

    void theEditorMakesAPieceByDraggingAndTypingAndUndoTakesItBack() {
        EditorFixture editor;
        written(editor.path("palette.json"), R"({"prefabs": [{"name": "Plank", "art": "floor"}]})");
        editor.open("Level.txt", "Level\nPath:0,0,0,270,0,0\n");
        editor.onDialog([&](QWidget& dialog) {
            dragArrow(editor.find<PieceView>("piece.view", &dialog), {{0, 0.5}}, {{-0.45, 0.1}});
            QCOMPARE(editor.find<QComboBox>("piece.turn", &dialog).currentText(), "Left");
            editor.find<QDoubleSpinBox>("Rise", &dialog).setValue(0.5);
            auto& key = editor.find<QKeySequenceEdit>("Key 1", &dialog);
            key.setKeySequence(QKeySequence("B"));
            QVERIFY(!editor.find<QPushButton>("Save Piece", &dialog).isEnabled());
            key.setKeySequence(QKeySequence("F9"));
            editor.click("Save Piece", &dialog);
        });
        editor.click("track.piece");
        const Prefab saved = loadPalette(editor.path("palette.json"))->describe(Name("Plank"));
        QCOMPARE(saved.role, Role::Floor);
        QVERIFY(saved.track.ends == (std::vector<TrackEnd>{{{0, -0.5}, 0, 2}, {{-0.5, 0}, 0.5, 3}}));
        QCOMPARE(saved.track.buttons[0].name, "Plank Left Up");
        editor.press("F9");
        clickPieces(editor, {"Plank Right Down"});
        QCOMPARE(editor.records().filter("Plank"),
                 (QStringList{"Plank:1,0,0,0,90,0", "Plank:1,0,1,0,270,0"}));
        for (int step = 0; step < 3; ++step) {
            editor.press("Ctrl+Z");
        }
        QVERIFY(!loadPalette(editor.path("palette.json"))->describe(Name("Plank")).track.exists());
        editor.press("F9");
        QCOMPARE(editor.level().objects.count(), 1);
    }

    void theEditorAddsABranchToAnyPiece() {
        EditorFixture editor;
        editor.click("welcome.track");
        editor.onDialog([&](QWidget& dialog) {
            pressInList(editor.find<QComboBox>("piece.prefab", &dialog), Qt::Key_Down);
            editor.screenshot("piece-editor", &dialog);
            editor.click("Add Branch", &dialog);
            editor.click("Save Piece", &dialog);
        });
        editor.click("track.piece");
        QCOMPARE(editor.session().prefab(Name("PathCorner")).track.ends.size(), 3);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.session().prefab(Name("PathCorner")).track.ends.size(), 2);
    }

    void theRecipeGoesOnFromTheButtonsAndFollowsItsSliders() {
        EditorFixture editor;
        editor.click("welcome.track");
        clickPieces(editor, {"Road", "Left Corner", "Road"});
        const QStringList start = editor.records();
        editor.trigger("trackRecipe.add");
        QCOMPARE(editor.records().filter("Path").size(), 63);
        editor.type(editor.find<QDoubleSpinBox>("length"), "20");
        QCOMPARE(editor.records().filter("Path").size(), 23);
        QTRY_COMPARE(editor.find<QToolButton>("verdict").text(), "Finishable");
        editor.press("Ctrl+Z");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), start);
        editor.trigger("trackRecipe.new");
        QCOMPARE(editor.records().filter("Path").size(), 60);
        QVERIFY(editor.find("track.generate").isVisible());
        editor.screenshot("track-recipe");
    }

    void theCampaignDialogWritesTracks() {
        EditorFixture editor;
        editor.onDialog([&](QWidget& dialog) {
            pressInList(editor.find<QComboBox>("kind", &dialog), Qt::Key_End);
            editor.find<QLineEdit>("Campaign folder", &dialog).setText(editor.path("Tracks"));
            editor.settle();
            QVERIFY(editor.find("last-length", &dialog).isVisible());
            editor.click("Write Levels", &dialog);
        });
        editor.trigger("maze.campaign");
        QVERIFY(editor.shell().workspace().current());
        QCOMPARE(editor.records().filter("Path").size(), 16);
    }

    void aGeneratedTrackGoesOnFromTheArrow() {
        for (const auto& [selected, ahead] : {std::pair(Cell{4, 0}, Cell{5, 0}), {{2, -2}, {2, -3}}}) {
            EditorFixture editor;
            editor.click("welcome.track");
            clickPieces(editor, {"Road", "Right Fork", "Road", "Road"});
            selectCell(editor, {2, 0});
            clickPieces(editor, {"Road", "Road"});
            selectCell(editor, selected);
            editor.trigger("trackRecipe.add");
            TrackMap map = trackMapOf(editor.session());
            const LaidPiece piece = map.piecesIn(selected).at(0);
            QCOMPARE(map.piecesIn(ahead).size(), 1);
            QCOMPARE(map.jointsOf(piece).size(), 2);
        }
    }

    void aPastedTrackKeepsItsGap() {
        EditorFixture editor;
        editor.click("welcome.track");
        for (const char* key : {"I", "K", "I", "Ctrl+A", "Ctrl+C", "Ctrl+D"}) {
            editor.press(key);
        }
        QCOMPARE(tileGapsOf(editor.level()).size(), 2);
        editor.clickCell({2, 3});
        editor.press("Ctrl+V");
        QCOMPARE(tileGapsOf(editor.level()).size(), 3);
    }
};

const Suite<TrackPanelTest> trackPanelSuite(__FILE__);

} // namespace levelweft

#include "track_panel_test.moc"
