#include "core/format/text/level_text.h"
#include "tests/ui/editor_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>

namespace levelweft {
namespace {

/// Opens rows as a level, with room round them.
void openRows(EditorFixture& editor, const QStringList& rows) {
    editor.open("Level1.txt", levelText(levelFromRows(rows)));
    editor.shell().canvas().fit(Area::around({3, 2}, 7));
}

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    void theBrushPaintsStrokesAndLinesAsSingleSteps() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.dragCells({0, 0}, {3, 0});
        QCOMPARE(editor.shell().commands().find("edit.undo")->text(), "&Undo Paint Wall");
        editor.clickCell({3, 2}, Qt::ShiftModifier);
        QCOMPARE(editor.records(), sortedRecords(levelFromRows({"   #", "   #", "####"})));
        for (const char* redo : {"Ctrl+Y", "Ctrl+Shift+Z"}) {
            editor.press("Ctrl+Z");
            QCOMPARE(editor.records().size(), 4);
            editor.press(redo);
            QCOMPARE(editor.records().size(), 6);
        }
    }

    void escapeCancelsAGesture() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        Canvas& canvas = editor.shell().canvas();
        QTest::mousePress(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{0, 0}));
        QCOMPARE(editor.records().size(), 1);
        editor.press("Esc");
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{2, 0}));
        QVERIFY(editor.records().isEmpty() && !editor.session().history().canUndo());
    }

    void theRightButtonPicksAndCapturesAStampThatCanBeTurned() {
        EditorFixture editor;
        openRows(editor, {"#$k"});
        editor.clickCell({1, 0}, {}, Qt::RightButton);
        editor.clickCell({0, 2});
        QVERIFY(editor.records().contains("Coin:0,0,2,0,0,0"));
        editor.dragCells({0, 0}, {2, 0}, {}, Qt::RightButton);
        editor.press("Z");
        editor.clickCell({5, 3});
        QVERIFY(editor.records().contains("Wall:5,0,4,0,90,0") &&
                editor.records().contains("KeyRed:5,0,2,0,90,0"));
    }

    void theWorkingHeightAndFreePlacementAndThinWalls() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.press("PgUp");
        editor.clickCell({1, 1});
        editor.press("PgDown");
        QTest::mouseClick(&editor.shell().canvas(), Qt::LeftButton, Qt::ControlModifier,
                          editor.pixelOf(QPointF(2.25, 0.75)));
        editor.choosePrefab("WallThin");
        QTest::mouseClick(&editor.shell().canvas(), Qt::LeftButton, {}, editor.pixelOf(QPointF(4.4, 1.1)));
        QCOMPARE(editor.records(),
                 (QStringList{"Wall:1,1,1,0,0,0", "Wall:2.25,0,0.75,0,0,0", "WallThin:4.5,0,1,0,90,0"}));
        QCOMPARE(editor.find("position").property("text"), "X 4  Z 1");
    }

    void theEraserTakesOneLayerAndFillIsBounded() {
        EditorFixture editor;
        openRows(editor, {"#####", "#$ $#", "#####"});
        editor.choosePrefab("Floor");
        editor.press("F");
        editor.clickCell({2, 1});
        QCOMPARE(editor.records().filter("Floor").size(), 3);
        editor.press("E");
        editor.dragCells({1, 1}, {4, 1});
        QVERIFY(editor.records().filter("Coin").isEmpty() && editor.records().size() == 15);
        editor.dragCells({0, 0}, {1, 2}, {}, Qt::RightButton);
        QCOMPARE(editor.records().size(), 9);
        editor.press("F");
        editor.clickCell({7, 5});
        QVERIFY(editor.message().contains("edge of the view") && editor.records().size() < 600);
    }

    void aHugeShapeIsPaintedInTheBackgroundAsOneStep() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.press("P");
        Canvas& canvas = editor.shell().canvas();
        canvas.setView({{10, 610}, 1});
        QTest::mousePress(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{0, 0}));
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{599, 499}));
        QVERIFY(editor.level().objects.isEmpty());
        editor.settle();
        QCOMPARE(editor.level().objects.count(), 300'000);
        QCOMPARE(editor.session().index().inCell({599, 499}).size(), 1);
        QCOMPARE(editor.session().history().position(), 1);
    }

    void shapesAndRandomMode() {
        EditorFixture editor;
        openRows(editor, {"$k"});
        editor.dragCells({0, 0}, {1, 0}, {}, Qt::RightButton);
        editor.press("D");
        editor.press("P");
        editor.dragCells({0, 1}, {7, 5});
        QCOMPARE(editor.records().size(), 42);
        QVERIFY(editor.records().filter("Coin").size() > 8 && editor.records().filter("Key").size() > 8);
        editor.press("Ctrl+Z");
        editor.press("Shift+P");
        editor.dragCells({0, 1}, {4, 5}, Qt::ControlModifier);
        QCOMPARE(editor.records().size(), 14);
    }

    void aSelectionIsMovedTurnedFlippedNudgedDuplicatedAndDeleted() {
        EditorFixture editor;
        openRows(editor, {"#D#  $"});
        editor.press("R");
        editor.dragCells({-1, 1}, {1, 0});
        editor.dragCells({0, 0}, {0, 3});
        editor.press("X");
        editor.press("Right");
        QCOMPARE(editor.records(), (QStringList{"Coin:5,0,0,0,0,0", "DoorRed:1,0,3,0,0,0", "Wall:2,0,0,0,0,0",
                                                "Wall:2,0,3,0,0,0"}));
        editor.press("Z");
        editor.press("Ctrl+D");
        QCOMPARE(editor.records().filter("DoorRed"),
                 (QStringList{"DoorRed:2,0,4,0,90,0", "DoorRed:3,0,3,0,90,0"}));
        editor.press("Del");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.session().selection().count(), 2);
        editor.press("Ctrl+A");
        editor.press("Del");
        QVERIFY(editor.records().isEmpty());
    }

    void theHandleTurnsFreely() {
        EditorFixture editor;
        openRows(editor, {"$"});
        editor.press("Ctrl+A");
        Canvas& canvas = editor.shell().canvas();
        const QPoint center = editor.pixelOf(Cell{0, 0});
        QTest::mousePress(&canvas, Qt::LeftButton, {}, editor.pixelOf(QPointF(0, 0.5)) - QPoint(0, 18));
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, center + QPoint(100, -100));
        QCOMPARE(editor.records(), {"Coin:0,0,0,0,45,0"});
    }

    void theWandAndSameAndReplace() {
        EditorFixture editor;
        openRows(editor, {"# #", "##$"});
        editor.press("W");
        editor.clickCell({0, 0});
        QCOMPARE(editor.session().selection().count(), 3);
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QComboBox>("Replacement", &dialog).setCurrentText("Ground");
            editor.click("Replace", &dialog);
        });
        editor.press("Ctrl+H");
        QCOMPARE(editor.records(), sortedRecords(levelFromRows({"= #", "==$"})));
        editor.press("S");
        editor.clickCell({2, 1}, Qt::ShiftModifier);
        QCOMPARE(editor.session().selection().count(), 4);
    }

    void theClipboardHoldsLevelLinesAcrossLevels() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nSign : 1 , 0 , 2 , 0 , 45 , 0 , text=Hi\n");
        editor.press("Ctrl+A");
        editor.press("Ctrl+X");
        QCOMPARE(QGuiApplication::clipboard()->text(), "Sign:1,0,2,0,45,0,text=Hi\n");
        editor.press("Ctrl+N");
        editor.press("Ctrl+Shift+V");
        EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{6, 1}));
        editor.press("Ctrl+V");
        QCOMPARE(editor.records(), (QStringList{"Sign:1,0,2,0,45,0,text=Hi", "Sign:6,0,1,0,45,0,text=Hi"}));
        QGuiApplication::clipboard()->setText("some\nwords");
        editor.press("Ctrl+V");
        QVERIFY(editor.message().contains("no level lines"));
    }

    void theViewPansAndZoomsAboutThePointer() {
        EditorFixture editor;
        openRows(editor, {"#"});
        Canvas& canvas = editor.shell().canvas();
        const QPoint start = editor.pixelOf(Cell{0, 0});
        QWheelEvent wheel(start, canvas.mapToGlobal(start), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        const double scale = canvas.view().pixelsPerUnit;
        QCoreApplication::sendEvent(&canvas, &wheel);
        QVERIFY(canvas.view().pixelsPerUnit > scale && editor.pixelOf(Cell{0, 0}) == start);
        editor.dragCells({0, 0}, {1, 1}, {}, Qt::MiddleButton);
        QTest::keyPress(&canvas, Qt::Key_Space);
        editor.dragCells({0, 0}, {1, 0});
        QTest::keyRelease(&canvas, Qt::Key_Space);
        QVERIFY(editor.pixelOf(Cell{0, 0}).x() > start.x() + scale * 3 && editor.records().size() == 1);
        editor.press("Ctrl+0");
        QVERIFY((editor.pixelOf(Cell{0, 0}) - canvas.rect().center()).manhattanLength() <= 2);
    }

    void anEditedPictureMatchesAFreshOne() {
        EditorFixture editor;
        editor.click("welcome.maze");
        editor.press("B");
        editor.choosePrefab("EnemyGuard");
        editor.dragCells({1, 1}, {20, 14});
        editor.press("E");
        editor.dragCells({0, 20}, {30, 3});
        Canvas& canvas = editor.shell().canvas();
        const QImage patched = canvas.grab().toImage();
        emit editor.shell().workspace().layersChanged();
        editor.settle();
        QCOMPARE(canvas.grab().toImage(), patched);
    }

    void aHeapTooLargeForAFrameIsDrawnAndFollowsEdits() {
        EditorFixture editor;
        editor.open("Heap.txt", "T\n" + QByteArray("Color_7A1FC8:0,0,0,0,0,0\n").repeated(120'000));
        const auto middle = [&] {
            editor.settle();
            return QColor(editor.shell().canvas().grab().toImage().pixel(editor.pixelOf(Cell{0, 0}) +
                                                                         QPoint(5, 5)))
                .name();
        };
        QCOMPARE(middle(), "#7a1fc8");
        editor.session().edit(
            "Add", [](Level& level) { level.objects.add(objectFrom("Color_10C010:0,1,0,0,0,0")); });
        QCOMPARE(middle(), "#10c010");
        editor.press("Ctrl+Z");
        QCOMPARE(middle(), "#7a1fc8");
    }
};

const Suite<ToolsTest> toolsSuite(__FILE__);

} // namespace levelweft

#include "tools_test.moc"
