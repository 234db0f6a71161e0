#include "core/model/meshes/model.h"
#include "core/rules/checker.h"
#include "tests/support/engines.h"
#include "tests/support/model_fixtures.h"
#include "tests/ui/dropping.h"
#include "tests/ui/models/view3d_fixture.h"
#include "ui/play/play_page.h"

#include <QLineEdit>

namespace levelweft {
namespace {

void addKit(EditorFixture& editor, const QString& path, const QString& screenshot = {}) {
    editor.onDialog([&editor, screenshot](QWidget& dialog) {
        if (!screenshot.isEmpty()) {
            editor.screenshot(screenshot, &dialog);
        }
        editor.click("Add", &dialog);
    });
    dropOnWindow(editor, path);
}

/// Paints with the pieces of a kit whose cells are 4 wide, by clicks in the 3D view.
struct KitBuilder {
    void paint(const QString& piece, int quarterTurns, Cell from, Cell to) {
        editor.choosePrefab(piece);
        for (int turn = 0; turn < quarterTurns; ++turn) {
            editor.trigger("edit.rotate");
        }
        const double height = editor.session().workingHeight();
        pane.drag({from.u * 4.0, height, from.v * 4.0}, {to.u * 4.0, height, to.v * 4.0});
    }
    void put(const QString& piece, int quarterTurns, Cell cell) { paint(piece, quarterTurns, cell, cell); }

    EditorFixture& editor;
    View3DFixture& pane;
};

class ModelKitsTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedFolderBecomesPrefabsInOneUndoStep() {
        EditorFixture editor;
        const QTemporaryDir elsewhere;
        writtenInFolders(elsewhere.filePath("kit/floor.obj"), boxObj({-2, -0.1F, -2}, {2, 0, 2}));
        writtenInFolders(elsewhere.filePath("kit/stairs.obj"), boxObj({-2, 0, 0}, {2, 4, 4}));
        writtenInFolders(elsewhere.filePath("kit/broken.glb"), "glTF");
        editor.open("A.txt", "A\n");
        addKit(editor, elsewhere.filePath("kit"));
        QCOMPARE(editor.level().grid.cellSize, 4);
        QVERIFY(bytesOf(editor.path("palette.json")).contains("\"models/kit/stairs.obj\""));

        // The model's pivot is at its edge, yet it fills the clicked cell, and painting there again replaces
        // it.
        editor.choosePrefab("stairs");
        editor.clickCell({1, 1});
        QCOMPARE(editor.records(), QStringList("stairs:4,0,6,0,0,0"));
        editor.trigger("edit.rotate");
        editor.clickCell({1, 1});
        QCOMPARE(editor.records(), QStringList("stairs:6,0,4,0,90,0"));
        for (int step = 0; step < 3; ++step) {
            editor.press("Ctrl+Z");
        }
        QVERIFY(!editor.session().palette().find(Name("floor")));
        QCOMPARE(editor.level().grid.cellSize, 1);
    }

    void modelsThatThePaletteHasAreNotCountedAsAdded() {
        EditorFixture editor;
        writtenInFolders(editor.path("kit/floor.obj"), boxObj({-2, -0.1F, -2}, {2, 0, 2}));
        editor.open("A.txt", "A\n");
        addKit(editor, editor.path("kit"));
        QCOMPARE(editor.message(), "Added 1 model. Choose one in the palette, and paint.");
        written(editor.path("kit/stairs.obj"), boxObj({-2, 0, 0}, {2, 4, 4}));
        addKit(editor, editor.path("kit"));
        QCOMPARE(editor.message(),
                 "Added 1 model; the palette had 1 already. Choose one in the palette, and paint.");
    }

    void aChangedModelOrTextureShowsAtOnce() {
        EditorFixture editor;
        written(editor.path("square.gltf"), jsonBytes(squareGltf("map.png")));
        written(editor.path("palette.json"),
                R"({"version": 1, "prefabs": [{"name": "Thing", "model": "square.gltf"}]})");
        editor.open("A.txt", "A\nThing:0,0,0,0,0,0\nThing:1,0,5,0,0,0\n");
        const auto model = [&] { return editor.session().prefab(Name("Thing")).model.loaded(); };
        QCOMPARE(model().warnings.size(), 1);
        written(editor.path("map.png"), quarteredPng());
        QTRY_VERIFY(model().warnings.isEmpty());
        editor.settle();
        QCOMPARE(editor.shell().canvas().grab().toImage().pixel(editor.pixelOf(QPointF(-0.7, 0.7))),
                 0xffff0000);
        if (View3D::isAvailable()) {
            View3DFixture pane(editor);
            pane.lookAt({0, 0, 0}, 6);
            const QRgb seen = pane.picture().pixel(pane.pixelOf({-0.5, 0, -0.5}));
            QVERIFY(qBlue(seen) > 180 && qRed(seen) < 60);
        }
        written(editor.path("square.gltf"), "{");
        QTRY_VERIFY(model().problem.has_value());
    }

    void thePrefabDialogChoosesAModel() {
        EditorFixture editor;
        written(editor.path("box.obj"), boxObj({}, {1, 1, 1}));
        editor.open("A.txt", "A\n");
        editor.choosePrefab("Wall");
        editor.onDialog([&](QWidget& dialog) {
            QTest::keyClicks(&editor.find<QLineEdit>("Model", &dialog), "box.obj");
            editor.click("Apply", &dialog);
        });
        editor.trigger("palette.edit");
        QVERIFY(modelOf(editor.session().prefab(Name("Wall"))));
    }

    void aTwoStoreyDungeonIsBuiltByClicksAndWalked() {
        const QString kit = samplePath("games/kits/dungeon");
        if (kit.isEmpty() || !View3D::isAvailable()) {
            QSKIP("it needs the samples and OpenGL");
        }
        EditorFixture editor;
        editor.open("Dungeon.txt", "Dungeon\n");
        addKit(editor, kit, "kit-import");
        View3DFixture pane(editor);
        pane.lookAt({10, 0, 10}, 38, 25, 45);
        KitBuilder build{editor, pane};
        const auto storey = [&](int firstRow) {
            for (int row = firstRow; row <= 5; ++row) {
                build.paint("floor_tile_large", 0, {0, row}, {5, row});
            }
            build.paint("wall", 0, {1, 5}, {4, 5});
            build.paint("wall", 1, {0, std::max(firstRow, 1)}, {0, 4});
            build.paint("wall", 1, {5, std::max(firstRow, 1)}, {5, 4});
            build.put("wall_corner", 0, {5, 5});
            build.put("wall_corner", 3, {0, 5});
        };
        storey(0);
        build.paint("wall", 0, {1, 0}, {4, 0});
        build.put("wall_doorway", 0, {3, 0});
        build.put("wall_corner", 1, {5, 0});
        build.put("wall_corner", 2, {0, 0});
        build.put("stairs", 0, {2, 2});
        build.put("pillar", 0, {4, 3});
        build.put("barrel_large", 0, {4, 1});
        build.put("Player", 0, {2, 1});
        editor.type(editor.find("workingHeight"), "4");
        storey(3);
        build.put("chest", 0, {1, 4});
        build.put("Exit", 0, {4, 4});
        editor.press("Ctrl+S");
        QCOMPARE(editor.records().filter("floor_tile_large").size(), 54);
        QVERIFY(editor.records().contains("stairs:8,0,10,0,0,0"));
        editor.choosePrefab("barrel_large");
        pane.hover({12, 4, 16});
        pane.picture();
        editor.screenshot("kit-dungeon");
        editor.press("Ctrl+1");
        editor.click("Move gizmo");
        pane.click({16, 2, 4});
        pane.picture();
        editor.screenshot("kit-gizmo");
        if (const QString folder = qEnvironmentVariable("LEVELWEFT_SCREENSHOTS"); !folder.isEmpty()) {
            written(folder + "/Dungeon.txt", bytesOf(editor.path("Dungeon.txt")));
        }

        const Report report = check(editor.level(), editor.session().palette());
        QVERIFY2(report.route && !report.hasErrors(),
                 qPrintable(report.problems.empty() ? "" : report.problems[0].message));
        editor.press("F6");
        editor.screenshot("kit-first-person");
        editor.press("Esc");
        editor.press("F7");
        const PlayPage& page = editor.find<PlayPage>("Playtest");
        QTRY_VERIFY_WITH_TIMEOUT(page.firstGame().simulation().exit(), 60'000);
        QVERIFY(page.firstGame().simulation().position().y > 3.9);
    }
};

const Suite<ModelKitsTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "model_kits_test.moc"
