#include "core/generate/regenerate.h"
#include "tests/support/rules_fixtures.h"
#include "tests/ui/editor_fixture.h"
#include "ui/features/checker/live_checker.h"
#include "ui/play/play_page.h"

#include <QCheckBox>
#include <QDoubleSpinBox>

namespace levelweft {
namespace {

const Report& reportOf(EditorFixture& editor) {
    editor.settle();
    return *editor.shell().findChild<LiveChecker*>()->report();
}

void openLevel(EditorFixture& editor, const Level& level) {
    editor.open("Level1.txt", "Level1\n" + sortedRecords(level).join('\n').toUtf8() + '\n');
}

bool hasLabelAbove(EditorFixture& editor, QPointF point) {
    const QImage around =
        editor.shell().canvas().grab(QRect(editor.pixelOf(point) - QPoint(20, 50), QSize(40, 50))).toImage();
    int labelPixels = 0;
    for (int at = 0; at < around.width() * around.height(); ++at) {
        labelPixels +=
            int{around.pixel(at % around.width(), at / around.width()) == QColor(0x1f9dff).darker(140).rgb()};
    }
    return labelPixels > 80;
}

} // namespace

class PlatformerTest : public QObject {
    Q_OBJECT

private slots:
    void aLadderIsPaintedProvedAndClimbed() {
        EditorFixture editor;
        openLevel(editor,
                  levelFromRows({"    E", " ====", " ====", " ====", " ====", "@====", "====="}, Plane::XY));
        QCOMPARE(reportOf(editor).verdict, Verdict::Unfinishable);
        editor.choosePrefab("Ladder");
        editor.dragCells({0, 1}, {0, 5});
        QCOMPARE(reportOf(editor).verdict, Verdict::Finishable);
        editor.press("F5");
        auto& page = editor.find<PlayPage>("Playtest");
        QTest::keyPress(&page, Qt::Key_Up);
        QTRY_COMPARE_WITH_TIMEOUT(page.game().simulation().position().y, 6.0F, 30'000);
        QTest::keyRelease(&page, Qt::Key_Up);
        QTest::keyPress(&page, Qt::Key_Right);
        QTRY_VERIFY_WITH_TIMEOUT(page.game().simulation().exit(), 30'000);
    }

    void aPathThatStartsOnAMoverSetsItGoing() {
        EditorFixture editor;
        openLevel(editor, with(levelFromRows({"@               E", "==             =="}, Plane::XY),
                               {"Mover:3,0,0,0,0,0"}));
        QCOMPARE(reportOf(editor).verdict, Verdict::Unfinishable);
        editor.press("Shift+A");
        for (const int column : {3, 13, 13}) {
            editor.clickCell({column, 0});
        }
        QCOMPARE(reportOf(editor).verdict, Verdict::Finishable);
        const auto picked = [&](Cell cell) {
            editor.press("Ctrl+Shift+A");
            editor.clickCell(cell);
            return editor.level().objects[editor.session().selection().ids().at(0)].prefab.text();
        };
        QCOMPARE(picked({3, 0}), "Mover");
        QCOMPARE(picked({6, 0}), "Route");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records().filter("Mover"), {"Mover:3,0,0,0,0,0"});
    }

    void aSelectedLeverPointsAtItsDoor() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nSwitchRed:0,0,0,0,0,0,link=a\nDoorBlue:4,4,0,0,0,0,link=a\n"
                                  "DoorBlue:4,0,0,0,0,0\n");
        const auto pictureOf = [&](Cell cell) {
            return editor.shell().canvas().grab({editor.pixelOf(cell) - QPoint(4, 4), QSize(8, 8)}).toImage();
        };
        const QImage toWired = pictureOf({2, 2});
        const QImage toOther = pictureOf({2, 0});
        editor.press("R");
        editor.clickCell({0, 0});
        QVERIFY(pictureOf({2, 2}) != toWired);
        QCOMPARE(pictureOf({2, 0}), toOther);
    }

    void aSignShowsItsTextToAPlayerWhoStandsAtIt() {
        for (const int column : {0, 4}) {
            EditorFixture editor;
            editor.open("Level1.txt",
                        "T\nPlayer:0,1,0,0,0,0\nGround:0,0,0,0,0,0\nGround:4,0,0,0,0,0\nLadder:" +
                            QByteArray::number(column) + ",1,0,0,0,0,text=Mind the gap\n");
            editor.press("F5");
            const QImage view = editor.shell().findChild<PlayPage*>()->grab().toImage();
            int darkest = 255;
            for (int row = 0; row < view.height() / 4; ++row) {
                darkest = std::min(darkest, qGray(view.pixel(view.width() / 2, row)));
            }
            QCOMPARE(darkest < 16, column == 0);
        }
    }

    void theDoubleJumpIsASettingThatCanBeUndone() {
        EditorFixture editor;
        openLevel(editor,
                  levelFromRows({"    E", "  ===", "  ===", "  ===", "  ===", "@ ===", "====="}, Plane::XY));
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QCheckBox>("doubleJump", &dialog).click();
            editor.click("Apply", &dialog);
        });
        editor.trigger("level.settings");
        QCOMPARE(reportOf(editor).verdict, Verdict::Finishable);
        editor.press("Ctrl+Z");
        QCOMPARE(reportOf(editor).verdict, Verdict::Unfinishable);
    }

    void aCaveFollowsANewJumpInTheSameUndoStep() {
        EditorFixture editor;
        const RecipeRequest cave{"cave", Values().set("size", "50x40").set("view", "side")};
        openLevel(editor, {});
        editor.session().replace("Cave",
                                 regenerate({.grid = {Plane::XY}}, cave, Palette::builtIn()).value().level);
        const std::size_t before = editor.level().objects.count();
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QDoubleSpinBox>("jumpHeight", &dialog).setValue(1);
            editor.click("Apply", &dialog);
        });
        editor.trigger("level.settings");
        QTRY_COMPARE(editor.level().rules.jumpHeight, 1);
        QVERIFY(editor.level().objects.count() != before);
        QCOMPARE(codesOf(reportOf(editor)), QStringList());
        editor.press("Ctrl+Z");
        QCOMPARE(editor.level().rules.jumpHeight, 3);
        QCOMPARE(editor.level().objects.count(), before);
    }

    void aNewCellSizeAdvisesRegenerating() {
        EditorFixture editor;
        editor.click("welcome.maze");
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QDoubleSpinBox>("cellSize", &dialog).setValue(4);
            editor.click("Apply", &dialog);
        });
        editor.trigger("level.settings");
        QVERIFY(editor.message().contains("Regenerate"));
        editor.click("Regenerate");
        QCOMPARE(reportOf(editor).verdict, Verdict::Finishable);
    }

    void selectingTheSpawnShowsItsJumps() {
        EditorFixture editor;
        openLevel(
            editor,
            with(levelFromRows({"                            E ", "                           ===",
                                "            $              ===", "         H====         --- ===",
                                "         H====             ===", "         H====             ===",
                                "         H====             ===", "    @    H====           * ===",
                                "==============^^^^^^^^^^======", "=============================="},
                               Plane::XY),
                 {"Mover:15,3,0,0,0,0,path=rail,scale=2 1 1", "Rail:15,3,0,0,0,0,polyline=0 0 7 0,id=rail"}));
        QCOMPARE(reportOf(editor).verdict, Verdict::Finishable);
        const QRect above(editor.pixelOf(Cell{2, 6}), editor.pixelOf(Cell{6, 4}));
        const QImage before = editor.shell().canvas().grab(above).toImage();
        editor.session().select(Selection(RoleIndex(editor.level(), Palette::builtIn()).spawns));
        editor.settle();
        QVERIFY(editor.shell().canvas().grab(above).toImage() != before);
        editor.screenshot("platformer", &editor.shell().canvas());
    }

    void theEndsOfTheRouteAreLabeledFromAfar() {
        EditorFixture editor;
        openLevel(editor, levelFromRows({"@" + QString(20, ' ') + "E"}));
        QCOMPARE(reportOf(editor).verdict, Verdict::Finishable);
        QVERIFY(!hasLabelAbove(editor, {21, 0}));
        Canvas& canvas = editor.shell().canvas();
        canvas.zoomBy(4 / canvas.view().pixelsPerUnit, canvas.rect().center());
        QTRY_VERIFY(hasLabelAbove(editor, {0, 0}) && hasLabelAbove(editor, {21, 0}));
    }

    void theRouteMarksWhereItChangesStorey() {
        EditorFixture editor;
        written(editor.path("palette.json"), bytesOf(sourcePath("tests/data/checker/storeys/palette.json")));
        editor.open("Level1.txt", bytesOf(sourcePath("tests/data/checker/storeys/wall-below.txt")));
        const StoreyChange change = reportOf(editor).route->storeyChanges.at(0);
        const Grid& grid = editor.level().grid;
        QVERIFY(hasLabelAbove(editor, (grid.pointOf(change.from) + grid.pointOf(change.to)) / 2));
        editor.screenshot("route-storeys", &editor.shell().canvas());
    }
};

const Suite<PlatformerTest> platformerSuite(__FILE__);

} // namespace levelweft

#include "platformer_test.moc"
