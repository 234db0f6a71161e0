#include "core/model/palette_json.h"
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
        ToolFixture hand;
        hand.tool = makeBrushTool(hand.workspace);
        const Pointer hover = hand.at({2.2, 0});
        QCOMPARE(hand.tool->feedback(hand.context, &hover).ghosts, Objects{objectFrom("Wall:2,0,0,0,0,0")});
        hand.drag({0, 0}, {3, 0});
        QCOMPARE(hand.records(), sortedRecords(levelFromRows({"####"})));
        hand.driver.press(*hand.tool, hand.context, hand.at({0, 5}));
        QCOMPARE(hand.records().size(), 5);
        hand.driver.press(*hand.tool, hand.context, hand.at({0, 5}, {}, Qt::RightButton));
        QCOMPARE(hand.records().size(), 4);
        hand.session().undo();
        QVERIFY(hand.records().isEmpty());
    }

    void oneTreeStandsOnARaisedTileOfTheDesignersOwn() {
        ToolFixture hand(levelFromText("T\nRoad:0,2,0,0,0,0\nRug:1,2,0,0,0,0\n"));
        const Palette own = parsePalette(R"({"prefabs": [{"name": "Road", "role": "floor"},
            {"name": "Rug", "role": "floor", "layer": "Decor"}]})",
                                         {})
                                .value();
        VERIFY_OK(hand.session().project().change([&](Palette& palette) { palette = own; }));
        hand.workspace.choosePrefabs({Name("TreeOak")});
        hand.tool = makeBrushTool(hand.workspace);
        hand.click({0, 0});
        hand.click({1, 0});
        QCOMPARE(hand.records(),
                 (QStringList{"Road:0,2,0,0,0,0", "TreeOak:0,2,0,0,0,0", "TreeOak:1,2,0,0,0,0"}));
    }

    void shapesFillAndEraser() {
        ToolFixture hand;
        hand.tool = makeShapeTool(Shape::Rectangle);
        hand.driver.press(*hand.tool, hand.context, hand.at({0, 0}));
        hand.driver.move(hand.at({3, 2}, Qt::ControlModifier));
        QCOMPARE(hand.driver.gesture()->feedback().ghosts.size(), 10);
        hand.driver.release(hand.at({3, 2}, Qt::ControlModifier));
        hand.workspace.choosePrefabs({Name("Coin")});
        hand.context.replacing = Replacing::AnyLayer;
        hand.tool = makeFillTool();
        hand.click({1, 1});
        QCOMPARE(hand.records(), sortedRecords(levelFromRows({"####", "#$$#", "####"})));
        hand.tool = makeEraserTool();
        hand.drag({0, 2}, {3, 2});
        hand.drag({2, 0}, {3, 1}, {}, Qt::RightButton);
        QCOMPARE(hand.records(), sortedRecords(levelFromRows({"#$", "##"})));
    }

    void selectingMovingAndTurning() {
        ToolFixture hand(levelFromRows({"## # $"}));
        hand.tool = makeWandTool();
        hand.click({0, 0});
        QCOMPARE(hand.session().selection().count(), 2);
        hand.tool = makeSamePrefabTool();
        hand.click({0, 0});
        QCOMPARE(hand.session().selection().count(), 3);
        hand.tool = makeSelectTool(hand.workspace);
        hand.drag({5, 0}, {5, 2});
        hand.drag(hand.tool->feedback(hand.context, nullptr).handles.at(0), {8, 2});
        QCOMPARE(hand.records().first(), "Coin:5,0,2,0,90,0");
    }

    void theEyedropperAndTheRightButtonPick() {
        ToolFixture hand(levelFromRows({"$E"}));
        Name picked;
        hand.tool = makeEyedropper([&](const Prefab& prefab) { picked = prefab.name; });
        hand.click({0, 0});
        QVERIFY(picked == Name("Coin") && hand.workspace.brush().prefab() == picked);
        hand.tool = makeFillTool();
        hand.click({1, 0}, {}, Qt::RightButton);
        QCOMPARE(hand.workspace.brush().prefab().text(), "Exit");
    }

    void theTweakToolOpensAWallAndDragsAKey() {
        ToolFixture hand(levelFromRows({"#k"}));
        hand.tool = makeTweakTool();
        hand.click({0, 0});
        hand.drag({1, 0}, {3, 0});
        QCOMPARE(hand.records(), (QStringList{"Floor:0,0,0,0,0,0", "KeyRed:3,0,0,0,0,0"}));
    }

    void theMapFrameIsDrawnAndItsSidesAreDragged() {
        ToolFixture hand(levelFromRows({"#"}));
        hand.tool = makeMapFrameTool();
        hand.drag({2, 2}, {5, 4});
        hand.drag({3, 4.5}, {3, 6.5});
        QCOMPARE(mapFrameOf(hand.session().level()), QRect(2, 2, 4, 5));
    }

    void sculptingIsOneStep() {
        const Level land = terrainLevel();
        ToolFixture hand(land);
        const auto bench = std::make_shared<SculptBench>();
        hand.tool = std::make_shared<SculptTool>(bench, SculptBrush::Raise);
        hand.drag({20, 20}, {30, 20});
        QTRY_VERIFY_WITH_TIMEOUT(!bench->runner.isActive(), 60'000);
        QCOMPARE(hand.session().history().current().name, "Sculpt the terrain");
        hand.session().undo();
        QVERIFY(hand.session().level() == land);
    }
};

const Suite<GesturesTest> gesturesSuite(__FILE__);

} // namespace levelweft

#include "gestures_test.moc"
