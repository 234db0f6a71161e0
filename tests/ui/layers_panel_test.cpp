#include "core/edit/layer_edits.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "tests/ui/editor_fixture.h"
#include "tests/ui/tool_fixture.h"
#include "ui/play/flat_game_view.h"
#include "ui/tools/tools.h"

#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTest>

namespace levelweft {
namespace {

void nameLayer(EditorFixture& editor, const QString& command, const QString& name) {
    editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Layer name", &dialog), name); });
    editor.click(command);
}

QString layersIn(EditorFixture& editor) {
    return editor.session().layerList().names.join(' ');
}

/// Two walls on their own layer, and an empty layer on top.
Level withFrontLayer(const LayerLook& look = {}) {
    Level level = levelFromRows({"##"});
    addLayer(level, Palette::builtIn(), "Front", {});
    setLayerLook(level, Palette::builtIn(), "Front", look);
    return level;
}

} // namespace

class LayersPanelTest : public QObject {
    Q_OBJECT

private slots:
    void onePrefabIsPaintedOnTwoLayersAndSaved() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nWall:0,0,0,0,0,0\nCoin:2,0,0,0,0,0\n");
        nameLayer(editor, "layer.add", "<b>Roof, top & all");
        QVERIFY(editor.find<QLabel>("currentLayer").text().startsWith("Layer: <b>Roof"));
        editor.clickCell({0, 0});
        editor.click("Paint on Automatic");
        editor.clickCell({1, 0});
        QCOMPARE(editor.records().filter("Wall"),
                 (QStringList{"Wall:0,0,0,0,0,0", "Wall:0,0,0,0,0,0,layer=<b>Roof%2C top & all",
                              "Wall:1,0,0,0,0,0"}));
        editor.click("Paint on <b>Roof, top & all");
        nameLayer(editor, "layer.edit", "Roof");
        editor.click("layer.lower");
        editor.press("Ctrl+S");
        QVERIFY(!QFileInfo::exists(editor.path("palette.json")));
        editor.press("Ctrl+W");
        editor.open("Level1.txt", bytesOf(editor.path("Level1.txt")));
        QCOMPARE(layersIn(editor), "Ground Structure Decor Items Roof Actors");
        QCOMPARE(editor.records().filter("layer="), {"Wall:0,0,0,0,0,0,layer=Roof"});
    }

    void everyLayerEditIsOneUndoStep() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nWall:0,0,0,0,0,0\nCoin:2,0,0,0,0,0,layer=Decor\n");
        const auto state = [&] {
            return std::tuple(editor.records(), editor.session().layerList(), editor.session().palette());
        };
        std::vector states = {state()};
        const auto step = [&](const QString& layer, const std::function<void()>& act) {
            editor.click("Paint on " + layer);
            act();
            QVERIFY2(state() != states.back(), qPrintable(layer));
            states.push_back(state());
        };
        step("Ground", [&] { nameLayer(editor, "layer.add", "Rugs"); });
        step("Rugs", [&] { editor.click("layer.raise"); });
        step("Rugs", [&] { editor.dragSlider(editor.find<QSlider>("Opacity of Rugs"), {0.97, 0.7, 0.4}); });
        step("Structure", [&] { nameLayer(editor, "layer.edit", "Walls"); });
        step("Actors", [&] { editor.click("layer.merge"); });
        step("Decor", [&] {
            editor.answerDialog("Delete Layer");
            editor.click("layer.delete");
        });
        step("Rugs", [&] {
            editor.shell().canvas().setFocus();
            editor.press("Ctrl+A");
            editor.click("layer.takeSelection");
        });
        step("Rugs", [&] { editor.trigger("layer.share"); });
        QCOMPARE(editor.records(), {"Wall:0,0,0,0,0,0,layer=Rugs"});
        QCOMPARE(loadPalette(editor.path("palette.json"))->layers.join(' '), "Ground Walls Rugs Items");
        for (std::size_t at = states.size() - 1; at-- > 0;) {
            editor.trigger("edit.undo");
            QVERIFY2(state() == states[at], qPrintable(QString("step %1: %2").arg(at).arg(layersIn(editor))));
        }
        for (std::size_t at = 1; at < states.size(); ++at) {
            editor.trigger("edit.redo");
            QVERIFY2(state() == states[at], qPrintable(QString("step %1: %2").arg(at).arg(layersIn(editor))));
        }
    }

    void aMazeStaysItsRecipesThroughLayerEdits() {
        EditorFixture editor;
        editor.click("welcome.maze");
        const QStringList generated = editor.records();
        editor.click("Paint on Structure");
        nameLayer(editor, "layer.edit", "Walls");
        editor.click("layer.merge");
        editor.click("Paint on Items");
        editor.answerDialog("Delete Layer");
        editor.click("layer.delete");
        QCOMPARE(editor.records(), generated);

        editor.type(editor.find<QDoubleSpinBox>("seed"), "77");
        const QStringList rerolled = editor.records();
        editor.press("Ctrl+N");
        editor.click("maze.add");
        editor.type(editor.find<QDoubleSpinBox>("seed"), "77");
        QVERIFY(rerolled != generated);
        QCOMPARE(rerolled, editor.records());
    }

    void theDialogSetsALookAndRefusesATakenName() {
        EditorFixture editor;
        Level level =
            levelFromRows({"           E", "  $$     ===", "@      $    ", "======  ===="}, Plane::XY);
        for (const Object& hill :
             levelFromRows({"  ##      # ", " ####    ###", "######  ####", ""}, Plane::XY).objects.all()) {
            level.objects.append({Name("TileRock"), hill.position, {}, Fields("layer=Far hills")});
        }
        moveLayer(level, Palette::builtIn(), "Far hills", -5);
        VERIFY_OK(saveLevel(level, editor.path("Level1.txt")));
        editor.open("Level1.txt", bytesOf(editor.path("Level1.txt")));
        const QImage plain = editor.shell().canvas().grab().toImage();
        editor.click("Paint on Far hills");
        editor.onDialog([&](QWidget& dialog) {
            const auto retype = [&](const char* box, const char* text) {
                editor.find(box, &dialog).setFocus(Qt::TabFocusReason);
                QTest::keySequence(&editor.find(box, &dialog), QKeySequence::SelectAll);
                QTest::keyClicks(&editor.find(box, &dialog), text);
            };
            retype("Layer name", "Items");
            QVERIFY(!editor.find<QPushButton>("Apply", &dialog).isEnabled());
            retype("Layer name", "Far hills");
            retype("Tint", "#a0b4ff");
            retype("Opacity", "0.6");
            editor.screenshot("layer-dialog", &dialog);
            editor.type(editor.find("Parallax across", &dialog), "0.3");
        });
        editor.click("layer.edit");
        QVERIFY(editor.session().layerList().looks["Far hills"] ==
                LayerLook({0.6, {}, {0.3, 1}, 0xffa0b4ff}));
        QVERIFY(editor.shell().canvas().grab().toImage() != plain);
        editor.screenshot("layers");
    }

    void toolsHonorTheCurrentLayer() {
        ToolFixture fixture(withFrontLayer());
        fixture.session().setCurrentLayer(Name("Front"));
        fixture.workspace.choosePrefabs({Name("Coin")});
        fixture.tool = makeFillTool();
        fixture.click({0, 0});
        QCOMPARE(fixture.records().filter("layer=Front").size(), 2);

        fixture.session().setCurrentLayer(Name("Structure"));
        fixture.click({0, 0}, {}, Qt::RightButton);
        QCOMPARE(fixture.workspace.brush().prefab().text(), "Wall");
        fixture.tool = makeSelectTool(fixture.workspace);
        fixture.click({0, 0});
        QCOMPARE(fixture.session().selection().ids(),
                 objectsWithin(Document(levelFromRows({"##"})), Area::around({}, 0.1)));
        fixture.tool = makeEraserTool();
        fixture.click({0, 0});
        fixture.click({0, 0});
        fixture.drag({0, 0}, {1, 0}, {}, Qt::RightButton);
        QCOMPARE(fixture.records(),
                 (QStringList{"Coin:0,0,0,0,0,0,layer=Front", "Coin:1,0,0,0,0,0,layer=Front"}));
        fixture.click({0, 0}, Qt::ShiftModifier);
        QCOMPARE(fixture.records().size(), 1);
    }

    void toolsFollowALayersOffset() {
        ToolFixture fixture(withFrontLayer({.offset = {10, 0}}));
        fixture.session().setCurrentLayer(Name("Front"));
        fixture.tool = makeBrushTool(fixture.workspace);
        const Pointer hover = fixture.at({13, 0});
        QCOMPARE(fixture.tool->feedback(fixture.context, &hover).frames.at(0).area.center(), QPointF(13, 0));
        fixture.click({13, 0});
        QCOMPARE(fixture.records().last(), "Wall:3,0,0,0,0,0,layer=Front");
        fixture.tool = makeSelectTool(fixture.workspace);
        fixture.drag({11, -1}, {15, 1});
        QCOMPARE(fixture.session().selection().count(), 1);
        fixture.drag(fixture.tool->feedback(fixture.context, nullptr).handles.at(0), {13, -2});
        QCOMPARE(fixture.records().last(), "Wall:3,0,0,0,180,0,layer=Front");
        fixture.tool = makeEraserTool();
        fixture.click({13, 0});
        QCOMPARE(fixture.records().size(), 2);
    }

    void thePlaytestDrawsThePlayerInItsLayer() {
        const auto played = [](const QByteArray& player) {
            EditorFixture editor;
            editor.open("Level1.txt", "T\nFloor:0,0,0,0,0,0,layer=Roof\nWall:2,0,0,0,0,0\n" + player + '\n');
            editor.press("F5");
            const QList<QWidget*> widgets = editor.shell().findChildren<QWidget*>();
            const auto view = std::ranges::find_if(
                widgets, [](QWidget* some) { return dynamic_cast<FlatGameView*>(some) != nullptr; });
            QTest::qWait(50);
            const QImage image = view == widgets.end() ? QImage() : (*view)->grab().toImage();
            return image.copy(QRect(image.rect().center() - QPoint(image.height() / 15, 0), QSize(4, 4)));
        };
        const QImage covered = played("Player:0,0,0,0,0,0");
        QVERIFY(!covered.isNull());
        QCOMPARE(played("Player:0,0,0,0,0,0,layer=Ground"), covered);
        QVERIFY(played("Player:0,0,0,0,0,0,layer=Sky") != covered);
    }
};

const Suite<LayersPanelTest> layersPanelSuite(__FILE__);

} // namespace levelweft

#include "layers_panel_test.moc"
