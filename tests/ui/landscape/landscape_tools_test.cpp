#include "core/generate/terrain/lists/terrain_lists.h"
#include "tests/support/landscape_fixtures.h"
#include "tests/ui/models/view3d_fixture.h"

#include <QCheckBox>
#include <QSlider>
#include <QTabBar>

namespace levelweft {
namespace {

void openLand(EditorFixture& editor, const QJsonObject& changes = {}) {
    editor.shell().workspace().addLevel(terrainLevel(changes));
    editor.shell().showPanel("recipes");
    editor.settle();
}

ListEntries entriesIn(EditorFixture& editor, const EntryList& list) {
    return list.read(editor.level().recipes.at(0)->values).value();
}

void showTab(EditorFixture& editor, int index) {
    auto& bar = editor.find<QTabBar>("terrain.tabs");
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(index).center());
    editor.settle();
}

/// The handles of a path, to the nearest cell.
QPolygon handlesIn(EditorFixture& editor, std::size_t path = 0) {
    return pointsOf(entriesIn(editor, pathList()).at(path)).toPolygon();
}

std::size_t stepsIn(EditorFixture& editor) {
    return editor.session().history().steps().size();
}

} // namespace

class LandscapeToolsTest : public QObject {
    Q_OBJECT

private slots:
    void theErosionSliderIsOneStepAndEndsWithTheFinishedLand() {
        EditorFixture editor;
        openLand(editor);
        editor.dragSlider(editor.find<QSlider>("Erosion"), {0.1, 0.5, 0.9});
        QCOMPARE(stepsIn(editor), 2U);
        const double erosion = editor.level().recipes.at(0)->values.number("erosion");
        QVERIFY(erosion > 0.7);
        QCOMPARE(editor.records(), sortedRecords(terrainLevel({{"erosion", erosion}})));
    }

    void aRoadIsDrawnAndItsHandlesAreMovedAddedAndRemoved() {
        EditorFixture editor;
        openLand(editor);
        editor.press("5");
        for (const Cell cell : {Cell{8, 10}, Cell{30, 10}, Cell{56, 10}}) {
            editor.clickCell(cell);
        }
        editor.clickCell({40, 50}, {}, Qt::RightButton);
        QCOMPARE(handlesIn(editor), QPolygon({{8, 10}, {30, 10}, {56, 10}}));
        editor.dragCells({44, 10}, {44, 30});
        const std::size_t steps = stepsIn(editor);
        editor.dragCells({30, 10}, {26, 40});
        QCOMPARE(stepsIn(editor), steps + 1);
        QCOMPARE(handlesIn(editor), QPolygon({{8, 10}, {26, 40}, {44, 30}, {56, 10}}));
        QCOMPARE(weightAt(editor.level(), "Dirt", 26, 40), 1.0F);

        Canvas& canvas = editor.shell().canvas();
        QTest::mousePress(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{8, 10}));
        EditorFixture::moveMouse(canvas, editor.pixelOf(Cell{8, 50}), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(handlesIn(editor).first(), QPoint(8, 50), 30'000);
        QTest::keyClick(&canvas, Qt::Key_Escape);
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{8, 50}));
        editor.clickCell({44, 30}, {}, Qt::RightButton);
        QCOMPARE(handlesIn(editor), QPolygon({{8, 10}, {26, 40}, {56, 10}}));
        editor.press("Ctrl+Z");
        QCOMPARE(handlesIn(editor).size(), 4);

        editor.type(editor.find<QComboBox>("terrain.path.along"), "Coin");
        QVERIFY(placesOf(editor.level(), "Coin").size() > 30);
        editor.dragSlider(editor.find<QSlider>("Width"), {0.07, 0.12, 0.15});
        QVERIFY(entriesIn(editor, pathList())[0].number("width") > 6);
        editor.screenshot("terrain-paths-small");
        editor.click("Remove the path");
        QCOMPARE(editor.records(), sortedRecords(terrainLevel()));
    }

    void aRoadFindsItsWayFromHereToThere() {
        EditorFixture editor;
        openLand(editor, {{"mountains", 0.8}});
        showTab(editor, 1);
        editor.click("terrain.way");
        editor.clickCell({5, 8});
        editor.clickCell({58, 55});
        QCOMPARE(stepsIn(editor), 2U);
        QVERIFY(handlesIn(editor).size() > 2);
        QCOMPARE(handlesIn(editor).last(), QPoint(58, 55));
        editor.click("terrain.river");
        editor.dragCells({4, 60}, {20, 58});
        QCOMPARE(entriesIn(editor, pathList()).at(1).text("kind"), "river");
    }

    void aNewLayerIsGivenATextureAndPaintedOnTheCanvasAndIn3D() {
        EditorFixture editor;
        openLand(editor, {{"mountains", 0}, {"sea-level", 0}});
        showTab(editor, 2);
        editor.onDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        editor.click("Add a layer");
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(0xe020e0);
        picture.save(editor.path("pink.png"));
        editor.answerFileDialog(editor.path("pink.png"));
        editor.click("Texture...");
        QVERIFY(generatedGround(editor.level())->layers().back().texture);
        editor.click("terrain.paintLayer");
        editor.clickCell({10, 10});
        QCOMPARE(weightAt(editor.level(), "Dirt", 10, 10), 1.0F);
        editor.screenshot("terrain-layers-small");
        editor.clickCell({10, 10}, {}, Qt::RightButton);
        QCOMPARE(weightAt(editor.level(), "Dirt", 10, 10), 0.0F);
        if (View3D::isAvailable()) {
            View3DFixture pane(editor);
            const Eigen::Vector3d spot(50, generatedGround(editor.level())->heightAt(50, 50), 50);
            pane.lookAt(spot, 20);
            pane.click(spot);
            QCOMPARE(weightAt(editor.level(), "Dirt", 50, 50), 1.0F);
            const QColor seen = pane.picture().pixelColor(pane.pixelOf(spot));
            QVERIFY(seen.red() > 2 * seen.green() && seen.blue() > 2 * seen.green());
        }
    }

    void aPlantIsAddedAndKeptToWhereItIsPainted() {
        EditorFixture editor;
        openLand(editor, {{"mountains", 0}, {"sea-level", 0}});
        showTab(editor, 3);
        editor.dragSlider(editor.find<QSlider>("Density", &editor.find("terrain.plant")), {0.4, 0.6, 0.9});
        QVERIFY(editor.level().recipes.at(0)->values.number("oak-density") > 0.7);
        editor.onDialog([](QWidget& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentText("Coin");
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        editor.click("Add a plant");
        QTest::keyClick(&editor.find<QCheckBox>("Grows wild"), Qt::Key_Space);
        editor.settle();
        QVERIFY(placesOf(editor.level(), "Coin").empty());
        editor.click("terrain.paintPlant");
        editor.clickCell({20, 20});
        QVERIFY(placesOf(editor.level(), "Coin").size() > 10);
        editor.screenshot("terrain-plants-small");
        editor.press("Ctrl+Z");
        QVERIFY(placesOf(editor.level(), "Coin").empty());
    }

    void aScatterFillsTheSelectedZoneWithTheBrushsPrefab() {
        EditorFixture editor;
        editor.open("A.txt", "A\nZone:10,0,10,0,0,0,shape=ellipse,scale=20 1 20\n");
        editor.choosePrefab("TreePine");
        editor.press("Ctrl+A");
        editor.trigger("scatter.add");
        const std::vector<QPointF> pines = placesOf(editor.level(), "TreePine");
        QVERIFY(pines.size() > 20);
        for (const QPointF pine : pines) {
            QVERIFY(lengthOf(pine - QPointF(10, 10)) < 10.01);
        }
        editor.dragSlider(editor.find<QSlider>("Density", &editor.find("scatter")), {0.7, 0.5, 0.2});
        QVERIFY(placesOf(editor.level(), "TreePine").size() < pines.size() / 2);
        editor.press("Ctrl+Z");
        QCOMPARE(placesOf(editor.level(), "TreePine"), pines);
        editor.screenshot("scatter");
    }

    void nearGroundIsSharpAndARiverIsWater() {
        if (!View3D::isAvailable()) {
            QSKIP("There is no OpenGL here.");
        }
        EditorFixture editor;
        openLand(editor, {{"mountains", 0},
                          {"sea-level", 0},
                          {"path", QJsonArray{"name=A,points=0 12;64 12,width=16",
                                              "name=B,kind=river,points=0 45;64 45,width=10"}}});
        View3DFixture pane(editor);
        const auto ground = generatedGround(editor.level());
        pane.lookAt({32, ground->heightAt(32, 12), 12}, 3);
        const QImage road = pane.picture();
        int contrast = 0;
        for (int x = road.width() / 2 - 100; x < road.width() / 2 + 100; ++x) {
            contrast += std::abs(qGray(road.pixel(x, road.height() / 2)) -
                                 qGray(road.pixel(x + 5, road.height() / 2)));
        }
        QVERIFY2(contrast > 400, qPrintable(QString::number(contrast)));
        const Eigen::Vector3d river(32, ground->heightAt(32, 45), 45);
        pane.lookAt(river, 12);
        const QColor water = pane.picture().pixelColor(pane.pixelOf(river));
        QVERIFY(water.blue() > water.red() + 50);
    }
};

const Suite<LandscapeToolsTest> suite(__FILE__);

} // namespace levelweft

#include "landscape_tools_test.moc"
