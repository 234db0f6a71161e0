#include "core/generate/regenerate.h"
#include "core/model/space/storeys.h"
#include "tests/ui/editor_fixture.h"

#include <QComboBox>

namespace levelweft {
namespace {

/// Two floors of 4 x 2 cells at heights 0 and 3, with a wall on each at (1, 0), and steps that lead up to the
/// upper one.
QByteArray twoStoreys() {
    QByteArray text = "House\nWall:1,0,0,0,0,0\nWall:1,3,0,0,0,0\nFloor:-2,1,0,0,0,0\nFloor:-1,2,0,0,0,0\n";
    for (int cell = 0; cell < 16; ++cell) {
        text += QString("Floor:%1,%2,%3,0,0,0\n").arg(cell % 4).arg(cell / 8 * 3).arg(cell / 4 % 2).toUtf8();
    }
    return text;
}

std::vector<double> storeysOfText(const QByteArray& text, const Palette& palette = Palette::builtIn()) {
    Level level = levelFromText(text);
    level.grid = {};
    return storeysOf(level, SpatialIndex(level), palette);
}

QColor colorOfCell(EditorFixture& editor, Cell cell) {
    editor.settle();
    return editor.shell().canvas().grab().toImage().pixelColor(editor.pixelOf(cell) + QPoint(5, 7));
}

} // namespace

class StoreysTest : public QObject {
    Q_OBJECT

private slots:
    void floorsMakeStoreysAndStepsDoNot() {
        QCOMPARE(storeysOfText(twoStoreys()), (std::vector<double>{0, 3}));
        QCOMPARE(
            storeysOfText(twoStoreys() + "Floor:9,6.5,9,0,0,0\nCoin:0,1,0,0,0,0\nTreeOak:0,-0.2,1,0,0,0\n"),
            (std::vector<double>{0, 3, 6.5}));
        QCOMPARE(storeysOfText("T\nWall:0,0,0,0,0,0\nWall:0,1,0,0,0,0\n"), (std::vector<double>{0, 1}));
    }

    void aLampIsOnTheStoreyThatItWasPaintedOn() {
        Palette palette = Palette::builtIn();
        palette.put({.name = Name("Lamp"), .height = 3});
        const StoreyCut ground(0, 3, {}, palette);
        QVERIFY(ground.holds(objectFrom("Lamp:0,3,0,0,0,0")));
        QVERIFY(ground.holds(objectFrom("Coin:0,-0.1,0,0,0,0")));
        QCOMPARE(ground.sideOf(objectFrom("Coin:0,2.9,0,0,0,0")), StoreyCut::Side::Above);
        QCOMPARE(ground.sideOf(objectFrom("Lamp:0,0,0,0,0,0")), StoreyCut::Side::Below);
    }

    void everyToolActsOnTheStoreyInView() {
        EditorFixture editor;
        editor.open("House.txt", twoStoreys());
        editor.press("Shift+PgDown");
        QCOMPARE(editor.find<QComboBox>("Storey in view").currentText(), "Storey at Y 0");
        const auto selected = [&] { return editor.level().objects.at(editor.session().selection().ids()); };
        editor.press("R");
        editor.clickCell({1, 0});
        QCOMPARE(selected(), Objects{objectFrom("Wall:1,0,0,0,0,0")});
        editor.press("W");
        editor.clickCell({3, 1});
        QCOMPARE(selected().size(), 10);
        editor.press("Ctrl+A");
        QCOMPARE(selected().size(), 11);

        editor.press("Shift+PgUp");
        QCOMPARE(editor.session().workingHeight(), 3);
        QVERIFY(selected().empty());
        editor.press("E");
        editor.dragCells({-2, 0}, {3, 1}, {}, Qt::RightButton);
        QCOMPARE(editor.records().size(), 11);
        editor.clickCell({1, 0});
        QCOMPARE(editor.records().size(), 11);
        editor.choosePrefab("Coin");
        editor.press("B");
        editor.clickCell({2, 0});
        QVERIFY(editor.records().contains("Coin:2,3,0,0,0,0"));

        editor.press("Shift+Home");
        editor.press("Ctrl+A");
        QCOMPARE(selected().size(), 12);
    }

    void whatIsPastedLandsOnTheStoreyInView() {
        EditorFixture editor;
        editor.open("House.txt", twoStoreys() + "Coin:2,1,1,0,0,0\n");
        editor.press("Shift+PgDown");
        editor.press("R");
        editor.clickCell({2, 1});
        editor.press("Ctrl+C");
        editor.press("Shift+PgUp");
        EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{3, 1}));
        editor.press("Ctrl+V");
        QVERIFY(editor.records().contains("Coin:3,4,1,0,0,0"));
    }

    void storeysAboveAreHiddenAndThoseBelowDimmed() {
        EditorFixture editor;
        editor.open("House.txt", twoStoreys() + "Wall:3,3,1,0,0,0\n");
        const QColor step = colorOfCell(editor, {-2, 0});
        const QColor wall = colorOfCell(editor, {3, 1});
        auto& box = editor.find<QComboBox>("Storey in view");
        box.setFocus();
        QTest::keyClick(&box, Qt::Key_Down);
        QCOMPARE(box.currentText(), "Storey at Y 3");
        QCOMPARE(colorOfCell(editor, {3, 1}), wall);
        QVERIFY(colorOfCell(editor, {-2, 0}).lightness() < step.lightness() * 0.7);
        QVERIFY(colorOfCell(editor, {-2, 0}) != colorOfCell(editor, {-2, 1}));
        editor.screenshot("storeys");
        QTest::keyClick(&box, Qt::Key_Down);
        QCOMPARE(colorOfCell(editor, {-2, 0}), step);
        QVERIFY(colorOfCell(editor, {3, 1}) != wall);
    }

    void theCeilingFollowsEdits() {
        EditorFixture editor;
        editor.open("House.txt", twoStoreys());
        editor.press("Shift+PgUp");
        editor.press("Shift+PgUp");
        editor.session().edit("Roof",
                              [](Level& level) { level.objects.add(objectFrom("Floor:0,6,0,0,0,0")); });
        QCOMPARE(editor.session().storey().ceiling(), 6);
        editor.press("Ctrl+Z");
        QVERIFY(std::isinf(editor.session().storey().ceiling()));
        editor.press("PgUp");
        QCOMPARE(editor.session().storey().base(), 4);
    }

    void aMazeWithFloorsOpensOnItsLowest() {
        EditorFixture editor;
        const Level tower = regenerate({}, {"maze", Values().set("floors", 2)}, Palette::builtIn())->level;
        editor.shell().workspace().addLevel(tower, "Tower", {});
        QCOMPARE(editor.session().storey().base(), 0);
        QCOMPARE(editor.session().storey().ceiling(), 4);
    }
};

const Suite<StoreysTest> storeysSuite(__FILE__);

} // namespace levelweft

#include "storeys_test.moc"
