#include "core/model/palette/palette_json.h"
#include "core/sketch/map_frame.h"
#include "tests/support/suite.h"
#include "tests/support/terrain_fixtures.h"
#include "tests/ui/tool_fixture.h"
#include "ui/features/maze/tweak_tool.h"
#include "ui/features/sketch/map_frame_tool.h"
#include "ui/features/terrain/sculpt_tool.h"
#include "ui/tools/tools.h"

#include <QApplication>
#include <QTest>

namespace levelweft {

class GesturesTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QVERIFY(QApplication::allWidgets().isEmpty()); }

    void aStrokeIsOneStepAndASecondPressCancelsIt() {
        ToolFixture fixture;
        fixture.tool = makeBrushTool(fixture.workspace);
        const Pointer hover = fixture.at({2.2, 0});
        QCOMPARE(fixture.tool->feedback(fixture.context, &hover).ghosts,
                 Objects{objectFrom("Wall:2,0,0,0,0,0")});
        fixture.drag({0, 0}, {3, 0});
        QCOMPARE(fixture.records(), sortedRecords(levelFromRows({"####"})));
        fixture.driver.press(*fixture.tool, fixture.context, fixture.at({0, 5}));
        QCOMPARE(fixture.records().size(), 5);
        fixture.driver.press(*fixture.tool, fixture.context, fixture.at({0, 5}, {}, Qt::RightButton));
        QCOMPARE(fixture.records().size(), 4);
        fixture.session().undo();
        QVERIFY(fixture.records().isEmpty());
    }

    void oneTreeStandsOnARaisedTileOfTheDesignersOwn() {
        ToolFixture fixture(levelFromText("T\nRoad:0,2,0,0,0,0\nRug:1,2,0,0,0,0\n"));
        const Palette own = parsePalette(R"({"prefabs": [{"name": "Road", "role": "floor"},
            {"name": "Rug", "role": "floor", "layer": "Decor"}]})",
                                         {})
                                .value();
        VERIFY_OK(fixture.session().project().change([&](Palette& palette) { palette = own; }));
        fixture.workspace.choosePrefabs({Name("TreeOak")});
        fixture.tool = makeBrushTool(fixture.workspace);
        fixture.click({0, 0});
        fixture.click({1, 0});
        QCOMPARE(fixture.records(),
                 (QStringList{"Road:0,2,0,0,0,0", "TreeOak:0,2,0,0,0,0", "TreeOak:1,2,0,0,0,0"}));
    }

    void shapesFillAndEraser() {
        ToolFixture fixture;
        fixture.tool = makeShapeTool(Shape::Rectangle);
        fixture.driver.press(*fixture.tool, fixture.context, fixture.at({0, 0}));
        fixture.driver.move(fixture.at({3, 2}, Qt::ControlModifier));
        QCOMPARE(fixture.driver.gesture()->feedback().ghosts.size(), 10);
        fixture.driver.release(fixture.at({3, 2}, Qt::ControlModifier));
        fixture.workspace.choosePrefabs({Name("Coin")});
        fixture.context.replacing = Replacing::AnyLayer;
        fixture.tool = makeFillTool();
        fixture.click({1, 1});
        QCOMPARE(fixture.records(), sortedRecords(levelFromRows({"####", "#$$#", "####"})));
        fixture.tool = makeEraserTool();
        fixture.drag({0, 2}, {3, 2});
        fixture.drag({2, 0}, {3, 1}, {}, Qt::RightButton);
        QCOMPARE(fixture.records(), sortedRecords(levelFromRows({"#$", "##"})));
    }

    void selectingMovingAndTurning() {
        ToolFixture fixture(levelFromRows({"## # $"}));
        fixture.tool = makeWandTool();
        fixture.click({0, 0});
        QCOMPARE(fixture.session().selection().count(), 2);
        fixture.tool = makeSamePrefabTool();
        fixture.click({0, 0});
        QCOMPARE(fixture.session().selection().count(), 3);
        fixture.tool = makeSelectTool(fixture.workspace);
        fixture.drag({5, 0}, {5, 2});
        fixture.drag(fixture.tool->feedback(fixture.context, nullptr).handles.at(0), {8, 2});
        QCOMPARE(fixture.records().first(), "Coin:5,0,2,0,90,0");
    }

    void theEyedropperAndTheRightButtonPick() {
        ToolFixture fixture(levelFromRows({"$E"}));
        Name picked;
        fixture.tool = makeEyedropper([&](const Prefab& prefab) { picked = prefab.name; });
        fixture.click({0, 0});
        QVERIFY(picked == Name("Coin") && fixture.workspace.brush().prefab() == picked);
        fixture.tool = makeFillTool();
        fixture.click({1, 0}, {}, Qt::RightButton);
        QCOMPARE(fixture.workspace.brush().prefab().text(), "Exit");
    }

    void theTweakToolOpensAWallAndDragsAKey() {
        ToolFixture fixture(levelFromRows({"#k"}));
        fixture.tool = makeTweakTool();
        fixture.click({0, 0});
        fixture.drag({1, 0}, {3, 0});
        QCOMPARE(fixture.records(), (QStringList{"Floor:0,0,0,0,0,0", "KeyRed:3,0,0,0,0,0"}));
    }

    void theMapFrameIsDrawnAndItsSidesAreDragged() {
        ToolFixture fixture(levelFromRows({"#"}));
        fixture.tool = makeMapFrameTool();
        fixture.drag({2, 2}, {5, 4});
        fixture.drag({3, 4.5}, {3, 6.5});
        QCOMPARE(mapFrameOf(fixture.session().level()), QRect(2, 2, 4, 5));
    }

    void sculptingIsOneStep() {
        const Level land = terrainLevel();
        ToolFixture fixture(land);
        const auto sculpting = std::make_shared<SharedSculptState>();
        fixture.tool = std::make_shared<SculptTool>(sculpting, SculptBrush::Raise);
        fixture.drag({20, 20}, {30, 20});
        QTRY_VERIFY_WITH_TIMEOUT(!sculpting->runner.isActive(), 60'000);
        QCOMPARE(fixture.session().history().current().name, "Sculpt the terrain");
        fixture.session().undo();
        QVERIFY(fixture.session().level() == land);
    }
};

const Suite<GesturesTest> gesturesSuite(__FILE__);

} // namespace levelweft

#include "gestures_test.moc"
