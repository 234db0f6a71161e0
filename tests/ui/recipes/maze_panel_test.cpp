#include "core/format/text/level_text.h"
#include "core/generate/edits/ownership.h"
#include "core/project/level_folder.h"
#include "tests/support/maze_oracle.h"
#include "tests/ui/editor_fixture.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListWidget>
#include <QSlider>

namespace levelweft {
namespace {

Cells pinned(EditorFixture& editor) {
    return ownershipOf(editor.level(), Palette::builtIn()).pinned;
}

QString verdict(EditorFixture& editor) {
    return editor.find<QAbstractButton>("verdict").text();
}

void set(EditorFixture& editor, const QString& parameter, const QString& value) {
    editor.type(editor.find<QDoubleSpinBox>(parameter, &editor.find("maze")), value);
}

} // namespace

class MazePanelTest : public QObject {
    Q_OBJECT

private slots:
    void aDragPreviewsLiveAndEscapeTakesItBack() {
        EditorFixture editor;
        editor.click("welcome.maze");
        const QStringList before = editor.records();
        auto& slider = editor.find<QSlider>("size", &editor.find("maze"));
        QTest::mousePress(&slider, Qt::LeftButton, {}, {slider.width() / 3, 5});
        editor.settle();
        QVERIFY(editor.records().size() > before.size() && editor.session().history().position() == 1);
        QTest::keyClick(&slider, Qt::Key_Escape);
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width() / 3, 5});
        editor.settle();
        QCOMPARE(editor.records(), before);
        QCOMPARE(editor.session().history().position(), 1);
    }

    void anImpossibleRequestSaysSoAndChangesNothing() {
        EditorFixture editor;
        editor.click("welcome.maze");
        set(editor, "size", "2");
        set(editor, "size2", "2");
        const QStringList before = editor.records();
        set(editor, "keys", "8");
        QVERIFY(editor.find<QLabel>("maze.message").text().contains("no room for 8 locks"));
        QCOMPARE(editor.records(), before);
        QCOMPARE(editor.find<QDoubleSpinBox>("keys", &editor.find("maze")).value(), 0);
    }

    void tweaksSurviveRerollsUntilTheyAreReleased() {
        EditorFixture editor;
        editor.click("welcome.maze");
        set(editor, "keys", "3");
        set(editor, "enemies", "4");
        editor.clickCell({8, 8});
        editor.dragCells(MazeOracle(editor.level()).placesOf("Exit").at(0), {15, 11});
        QCOMPARE(pinned(editor).size(), 3);
        set(editor, "seed", "12");
        editor.screenshot("maze");
        editor.click("maze.reroll");
        const MazeOracle oracle(editor.level());
        QVERIFY(oracle.isOpen({8, 8}) && (oracle.placesOf("Exit") == Cells{{15, 11}}) &&
                oracle.isFinishable());
        QVERIFY(verdict(editor).startsWith("Finishable"));

        editor.press("R");
        editor.dragCells({-1, -1}, {3, 3});
        editor.click("recipe.pin", &editor.find("maze"));
        QVERIFY(pinned(editor).size() >= 16 + 2);
        editor.trigger("recipe.releaseAll");
        QVERIFY(pinned(editor).empty() && !MazeOracle(editor.level()).isOpen({8, 8}));
        editor.click("recipe.detach");
        QVERIFY(editor.level().recipes.empty());
    }

    void aThinWallIsToggledAtItsEdge() {
        EditorFixture editor;
        editor.click("welcome.maze");
        editor.find<QComboBox>("style", &editor.find("maze")).setCurrentText("walls");
        editor.settle();
        const QStringList before = editor.records();
        for (const bool isBack : {false, true}) {
            QTest::mouseClick(&editor.shell().canvas(), Qt::LeftButton, {}, editor.pixelOf(QPointF(3.48, 4)));
            QCOMPARE(editor.records().contains("WallThin:3.5,0,4,0,90,0"),
                     before.contains("WallThin:3.5,0,4,0,90,0") == isBack);
        }
    }

    void aBrokenMazeIsFoundAndFixedFromTheProblemsPanel() {
        EditorFixture editor;
        editor.click("welcome.maze");
        const MazeOracle oracle(editor.level());
        const Cell doorway = oracle.neighbors(oracle.placesOf("Exit").at(0)).at(0);
        editor.clickCell(doorway);
        QCOMPARE(verdict(editor), "Cannot be finished, 1 problem");
        editor.click("view.unreachable");
        editor.click("view.heat");
        editor.screenshot("problem");
        auto& list = editor.find<QListWidget>("problemList");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
        QVERIFY((editor.shell().canvas().visibleArea().center() - editor.level().grid.centerOf(doorway))
                    .manhattanLength() < 0.1);
        editor.click("quickFix");
        QVERIFY(verdict(editor).startsWith("Finishable") && !editor.session().view().route().empty());
    }

    void aDrawnShapeBecomesAMazeAndItsCarvingIsReplayed() {
        EditorFixture editor;
        editor.open("Shape.txt", levelText(levelFromRows({"# ", "##"})));
        editor.press("Ctrl+A");
        editor.trigger("maze.shape");
        QCOMPARE(MazeOracle(editor.level()).distances().size(), 192 * 2 - 1);
        const QImage whole = editor.shell().canvas().grab().toImage();
        editor.click("maze.replay");
        QVERIFY(editor.shell().canvas().grab().toImage() != whole);
        editor.click("maze.replay");
        QCOMPARE(editor.shell().canvas().grab().toImage(), whole);
    }

    void theGallerySortsSeedsAndAClickAdoptsOne() {
        EditorFixture editor;
        editor.click("welcome.maze");
        qint64 hardest = 0;
        editor.onDialog([&](QWidget& dialog) {
            editor.settle();
            auto& seeds = editor.find<QListWidget>("seeds", &dialog);
            QCOMPARE(seeds.count(), 24);
            editor.screenshot("gallery", &dialog);
            QVERIFY(seeds.item(0)->text().section(' ', -1).toInt() <
                    seeds.item(23)->text().section(' ', -1).toInt());
            hardest = seeds.item(23)->data(Qt::UserRole).toLongLong();
            seeds.scrollToBottom();
            QTest::mouseClick(seeds.viewport(), Qt::LeftButton, {},
                              seeds.visualItemRect(seeds.item(23)).center());
        });
        editor.click("maze.gallery");
        QCOMPARE(editor.level().recipes.at(0)->values.integer("seed"), hardest);
    }

    void aCampaignIsPlottedThenWrittenAndAsksBeforeReplacing() {
        EditorFixture editor;
        written(editor.path("Level2.txt"), "Mine\n");
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QDoubleSpinBox>("levels", &dialog).setValue(12);
            editor.find("Campaign folder", &dialog).setProperty("text", "Levels");
            editor.settle();
            editor.screenshot("campaign", &dialog);
            editor.find("Campaign folder", &dialog).setProperty("text", editor.path({}));
            editor.answerDialog("Cancel");
            editor.click("Write Levels", &dialog);
            QCOMPARE(levelsIn(editor.path({})).size(), 1);
            editor.answerDialog("Replace Them");
            editor.click("Write Levels", &dialog);
        });
        editor.trigger("maze.campaign");
        QCOMPARE(levelsIn(editor.path({})).size(), 12);
        QCOMPARE(editor.session().name(), "Level1.txt");
        editor.screenshot("levels");
    }
};

const Suite<MazePanelTest> mazePanelSuite(__FILE__);

} // namespace levelweft

#include "maze_panel_test.moc"
