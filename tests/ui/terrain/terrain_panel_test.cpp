#include "core/generate/terrain/terrain_line.h"
#include "core/model/ground/ground.h"
#include "core/render/land/relief.h"
#include "tests/support/terrain_fixtures.h"
#include "tests/ui/editor_fixture.h"
#include "ui/view3d/scene.h"
#include "ui/view3d/view3d.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDockWidget>
#include <QSlider>

namespace levelweft {
namespace {

void openSmallTerrain(EditorFixture& editor) {
    editor.shell().workspace().addLevel(terrainLevel());
    editor.shell().showPanel("recipes");
    editor.settle();
}

double heightIn(EditorFixture& editor, double x, double z) {
    return groundOf(editor.level(), {})->heightAt(x, z);
}

QWidget* panelOf(EditorFixture& editor) {
    return &editor.find("terrain");
}

void chooseNext(EditorFixture& editor, const QString& name) {
    auto& box = editor.find<QComboBox>(name, panelOf(editor));
    QTest::mouseClick(&box, Qt::LeftButton);
    QTest::keyClick(box.view(), Qt::Key_Down);
    QTest::keyClick(box.view(), Qt::Key_Return);
    editor.settle();
}

} // namespace

class TerrainPanelTest : public QObject {
    Q_OBJECT

private slots:
    void theWelcomeTileMakesATerrainThatASliderChangesInOneStep() {
        EditorFixture editor;
        editor.click("welcome.terrain");
        const Level start = editor.level();
        const std::size_t steps = editor.session().history().steps().size();
        editor.dragSlider(editor.find<QSlider>("Mountains", panelOf(editor)), {0.42, 0.5, 0.6});
        QVERIFY(editor.level().recipes.at(0)->values.number("mountains") > 0.5);
        QCOMPARE(editor.session().history().steps().size(), steps + 1);
        if (View3D::isAvailable()) {
            auto& view = editor.find<View3D>("view3d");
            QCOMPARE(view.scene().ground()->key(), groundOf(editor.level(), {})->key());
            QTRY_VERIFY_WITH_TIMEOUT(view.isSettled(), 60'000);
        }
        editor.screenshot("terrain");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), sortedRecords(start));
        editor.saveAs("Land.txt");
        QCOMPARE(bytesOf(editor.path(terrainLinesOf(start).at(0).heightmap)).size(), 513 * 513 * 2);
    }

    void aPresetChangesTheLookAndCanBeReturnedTo() {
        EditorFixture editor;
        openSmallTerrain(editor);
        chooseNext(editor, "preset");
        QCOMPARE(editor.find<QComboBox>("noise", panelOf(editor)).currentText(), "ridged");
        QCOMPARE(editor.level().recipes.at(0)->values.number("height"), 20.0);
        editor.click("terrain.reset");
        QCOMPARE(editor.level().recipes.at(0)->values, presetValues("alpine").set("size", 65));
    }

    void aStrokeIsOneStepAndEscapeCancelsIt() {
        EditorFixture editor;
        openSmallTerrain(editor);
        const double before = heightIn(editor, 30, 30);
        editor.click("terrain.raise");
        editor.dragCells({20, 30}, {40, 30});
        const double raised = heightIn(editor, 30, 30);
        QVERIFY(raised > before + 1);
        QCOMPARE(editor.session().history().steps().size(), 2U);

        Canvas& canvas = editor.shell().canvas();
        QTest::mousePress(&canvas, Qt::RightButton, {}, editor.pixelOf(Cell{30, 30}));
        QTRY_VERIFY(heightIn(editor, 30, 30) < raised);
        QTest::keyClick(&canvas, Qt::Key_Escape);
        QTest::mouseRelease(&canvas, Qt::RightButton, {}, editor.pixelOf(Cell{30, 30}));
        editor.settle();
        QCOMPARE(heightIn(editor, 30, 30), raised);
        editor.click("terrain.clear");
        QCOMPARE(heightIn(editor, 30, 30), before);
    }

    void sculptingALevelWithNoTerrainSaysWhyNot() {
        EditorFixture editor;
        editor.open("A.txt", "A\nWall:0,0,0,0,0,0\n");
        editor.press("1");
        editor.clickCell({0, 0});
        QVERIFY(editor.message().contains("needs a generated terrain"));
    }

    void paintedObjectsStandOnTheGroundAndOthersCanBeDropped() {
        EditorFixture editor;
        openSmallTerrain(editor);
        editor.choosePrefab("Player");
        editor.press("B");
        editor.clickCell({30, 31});
        const ObjectId player = objectsNamed(editor.level(), Name("Player")).at(0);
        const Object standing = editor.level().objects[player];
        QVERIFY(std::abs(standing.position.y - heightIn(editor, 30, 31)) < 0.006);
        editor.session().edit(
            "Lift", [&](Level& level) { level.objects.set(player, objectFrom("Player:30,70,31,0,0,0")); });
        editor.session().select(Selection({player}));
        editor.press("V");
        QCOMPARE(editor.level().objects[player], standing);
    }

    void theCanvasShowsTheChosenRelief() {
        EditorFixture editor;
        openSmallTerrain(editor);
        // The median along a line, since some of it is under trees.
        const auto middle = [&] {
            const QImage picture = editor.shell().canvas().grab().toImage();
            std::vector<QColor> colors;
            colors.reserve(41);
            for (int x = 12; x < 53; ++x) {
                colors.push_back(picture.pixelColor(editor.pixelOf(QPointF(x + 0.25, 40.25))));
            }
            std::ranges::sort(colors, {}, &QColor::saturation);
            return colors[colors.size() / 2];
        };
        QVERIFY(middle().saturation() > 40);
        chooseNext(editor, "relief");
        QCOMPARE(reliefOf(editor.level()), Relief::Height);
        QVERIFY(middle().saturation() < 20);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.find<QComboBox>("relief", panelOf(editor)).currentText(), "shaded");
    }

    void saveAsInAnotherFolderStillFindsTheGround() {
        EditorFixture editor;
        QDir().mkpath(editor.path("levels"));
        written(editor.path("own.raw"), QByteArray(8, 7));
        editor.open("levels/A.txt", "A\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=../own.raw\n");
        editor.session().file().save(editor.path("B.txt"),
                                     [](const Result<QStringList>& saved) { VERIFY_OK(saved); });
        editor.settle();
        QVERIFY(bytesOf(editor.path("B.txt")).endsWith("heightmap=own.raw\n"));
        QCOMPARE(terrainLinesOf(editor.level()).at(0).heightmap, "own.raw");
        QVERIFY(!editor.session().isModified());
        editor.press("Ctrl+Z");
        editor.press("Ctrl+S");
        QVERIFY(bytesOf(editor.path("B.txt")).endsWith("heightmap=own.raw\n"));
    }

    void unusedMapsGoToTheTrashOnlyWhenConfirmed() {
        EditorFixture editor;
        openSmallTerrain(editor);
        editor.saveAs("Land.txt");
        const auto heightmap = [&] { return editor.path(terrainLinesOf(editor.level()).at(0).heightmap); };
        const QString old = heightmap();
        chooseNext(editor, "preset");
        editor.press("Ctrl+S");
        editor.answerDialog("Cancel");
        editor.trigger("terrain.unusedMaps");
        QVERIFY(QFileInfo::exists(old));
        editor.answerDialog("Move to Trash");
        editor.trigger("terrain.unusedMaps");
        QVERIFY(!QFileInfo::exists(old) && QFileInfo::exists(heightmap()));
    }

    void aMissingHeightmapGetsANoticeUntilItsLineIsMended() {
        EditorFixture editor;
        editor.open("A.txt", "A\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=gone.raw\n");
        QTRY_VERIFY(editor.notices().contains("gone.raw"));
        written(editor.path("here.raw"), QByteArray(8, 7));
        editor.session().edit("Mend", [](Level& level) {
            level.objects.set(1, objectFrom("Terrain:0,0,0,0,0,0,size=8 8 8,heightmap=here.raw"));
        });
        QCOMPARE(editor.notices(), "");
    }
};

const Suite<TerrainPanelTest> suite(__FILE__);

} // namespace levelweft

#include "terrain_panel_test.moc"
