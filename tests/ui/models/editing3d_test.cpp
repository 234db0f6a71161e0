#include "core/model/ground/ground.h"
#include "tests/ui/models/view3d_fixture.h"
#include "ui/view3d/editing/tool_controls.h"

#include <QLineEdit>

namespace levelweft {
namespace {

constexpr const char* aRoom = "A\nFloor:0,0,0,0,0,0\nFloor:1,0,0,0,0,0\nWall:1,0,0,0,0,0\nWall:1,0,1,0,0,0\n";

QPolygonF handleOf(View3DFixture& pane, int axis) {
    const std::optional<Gizmo> gizmo = pane.view().findChild<ToolControls*>()->gizmo();
    return gizmo ? gizmo->pathOf(axis) : QPolygonF(2);
}

class Editing3DTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        if (!View3D::isAvailable()) {
            QSKIP("there is no OpenGL here");
        }
    }

    void theBrushShowsAGhostAndPaintsOnTheStoreyOrOnASurface() {
        EditorFixture editor;
        editor.open("A.txt", aRoom);
        View3DFixture pane(editor);
        pane.lookAt({1, 0, 0}, 9);
        editor.choosePrefab("Wall");
        const QPoint free = pane.pixelOf({-2, 1, 2});
        const QRgb before = pane.picture().pixel(free);
        pane.hover({-2, 0, 2});
        QCOMPARE(pane.view().scene().ghosts, Objects{objectFrom("Wall:-2,0,2,0,0,0")});
        QVERIFY(pane.view().isSettled() && pane.picture().pixel(free) != before);
        const QStringList start = editor.records();
        pane.drag({-2, 0, 2}, {-2, 0, 0});
        QCOMPARE(editor.level().objects.count(), 7U);
        QVERIFY(editor.records().contains("Wall:-2,0,1,0,0,0"));
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), start);

        pane.buildOn("Surface");
        pane.click({1, 1, 1});
        QVERIFY(editor.records().contains("Wall:1,1,1,0,0,0"));
        pane.click({0.5, 1.5, 1});
        QVERIFY(editor.records().contains("Wall:0,1,1,0,0,0"));
    }

    void theEraserTakesWhatIsSeenAndNotWhatWasBehindIt() {
        EditorFixture editor;
        editor.open("A.txt", aRoom);
        View3DFixture pane(editor);
        QVERIFY(pane.view().hasFocus());
        pane.lookAt({1, 0, 0}, 9, 0, 10);
        editor.press("E");
        pane.drag({0.9, 0.5, -0.5}, {1.1, 0.5, -0.5});
        QCOMPARE(editor.records(),
                 QStringList({"Floor:0,0,0,0,0,0", "Floor:1,0,0,0,0,0", "Wall:1,0,1,0,0,0"}));
    }

    void fillBoxSelectAndPickWork() {
        EditorFixture editor;
        editor.open("A.txt", aRoom);
        View3DFixture pane(editor);
        pane.lookAt({1, 0, 0}, 9);
        editor.choosePrefab("Ground");
        editor.press("F");
        pane.click({1, 0, 0});
        QCOMPARE(editor.records().filter("Ground").size(), 2);
        pane.click({0, 0, 0}, Qt::RightButton);
        QCOMPARE(editor.shell().workspace().brush().prefab(), Name("Floor"));
        editor.press("R");
        pane.dragPixels({pane.pixelOf({0.5, 0, 0}).x(), pane.view().height() - 2},
                        {pane.view().width() - 2, 2});
        QCOMPARE(editor.session().selection().count(), 3U);
        pane.dragPixels(pane.pixelOf({0, 0, 0}) - QPoint(20, 15), pane.pixelOf({0, 0, 0}) + QPoint(12, 15));
        QCOMPARE(editor.session().selection().ids(), ObjectIds{1});
        pane.click({1, 1, 1});
        QCOMPARE(editor.session().selection().ids(), ObjectIds{4});
        editor.press("Esc");
        QVERIFY(editor.session().selection().isEmpty());
    }

    void gizmosSnapAndTakeTypedAmounts() {
        EditorFixture editor;
        editor.open("A.txt", "A\nWall:0,0,0,0,0,0\nFloor:1,0,1,0,0,0\n");
        View3DFixture pane(editor);
        pane.lookAt({0, 0, 0}, 12);
        editor.click("Move gizmo");
        pane.click({0, 1, 0});
        const auto wall = [&] { return editor.records().filter("Wall").value(0); };
        const auto stretched = [&](int axis, double times, Qt::KeyboardModifiers modifiers = {}) {
            const QPolygonF handle = handleOf(pane, axis);
            pane.dragPixels(handle[1].toPoint(), (handle[1] + (handle[1] - handle[0]) * times).toPoint(),
                            Qt::LeftButton, modifiers);
        };
        stretched(0, 1.5);
        const float moved = editor.level().objects[1].position.x;
        QVERIFY(moved >= 1 && editor.level().objects[1].position == Vec3({std::round(moved), 0, 0}));
        editor.press("Ctrl+Z");
        stretched(1, 0.3, Qt::ControlModifier);
        QVERIFY(editor.level().objects[1].position.y > 0.1 && editor.level().objects[1].position.y < 0.9);
        editor.press("Ctrl+Z");
        stretched(2, 0);
        auto& amount = editor.find<QLineEdit>("view3d.amount");
        QVERIFY(amount.hasFocus());
        editor.type(amount, "-2,5");
        QCOMPARE(wall(), "Wall:0,0,-2.5,0,0,0");
        editor.press("Ctrl+Z");

        editor.click("Scale gizmo");
        stretched(0, 1.4);
        QCOMPARE(wall(), "Wall:0.5,0,0,0,0,0,scale=2 1 1");
        editor.press("Ctrl+Z");

        editor.click("Rotate gizmo");
        const QPolygonF ring = handleOf(pane, 1);
        pane.dragPixels(ring[30].toPoint(), ring[42].toPoint());
        QCOMPARE(wall(), "Wall:0,0,0,0,90,0");
        QTest::mousePress(&pane.view(), Qt::LeftButton, {}, ring[30].toPoint());
        EditorFixture::moveMouse(pane.view(), ring[36].toPoint(), Qt::LeftButton);
        QCOMPARE(wall(), "Wall:0,0,0,0,135,0");
        editor.press("Esc");
        QTest::mouseRelease(&pane.view(), Qt::LeftButton, {}, ring[36].toPoint());
        QCOMPARE(wall(), "Wall:0,0,0,0,90,0");
    }

    void aTurnAboutAnyAxisIsUndoneByItsOpposite() {
        const Document document(levelFromText("A\nWall:1,2,3,0,90,0\n"));
        const Object start = document.level().objects[1];
        for (int axis = 0; axis < 3; ++axis) {
            const auto turn = [&](double degrees) {
                return AxisChange{AxisChange::Kind::Turn, axis, degrees}.on(document, {0, 0, 0});
            };
            QVERIFY(turn(90)(start).position != start.position);
            QCOMPARE(turn(-90)(turn(90)(start)), start);
        }
    }

    void terrainIsSculptedWhereThePointerMeetsIt() {
        EditorFixture editor;
        editor.trigger("terrain.new");
        View3DFixture pane(editor);
        const auto heightAt = [&](double x) { return groundOf(editor.level(), {})->heightAt(x, 60); };
        const Eigen::Vector3d spot(60, heightAt(60), 60);
        const double elsewhere = heightAt(120);
        pane.lookAt(spot, 40, 0, 60);
        editor.trigger("terrain.raise");
        pane.drag(spot, spot + Eigen::Vector3d(2, 0, 0));
        QVERIFY(heightAt(60) > spot.y());
        QCOMPARE(heightAt(120), elsewhere);
    }

    void theStoreyCutHidesWhatIsAboveAndTheSunCastsShadows() {
        EditorFixture editor;
        editor.open(
            "A.txt",
            "A\nFloor:0,0,0,0,0,0,scale=15 1 15\nFloor:0,3,0,0,0,0\nWall:0,3,0,0,0,0\nFloor:1,3,0,0,0,0\n");
        View3DFixture pane(editor);
        pane.lookAt({0, 0, 0}, 14, 0, 80);
        const QPoint shaded = pane.pixelOf({3.6, 0, 2});
        const int inShadow = qGray(pane.picture().pixel(shaded));
        QCOMPARE(pane.view().objectAt(pane.pixelOf({0, 4, 0})), std::optional<ObjectId>(3));
        editor.trigger("storey.down");
        QVERIFY(editor.session().storey().isOn() && editor.session().workingHeight() == 0);
        QCOMPARE(pane.view().objectAt(pane.pixelOf({0, 4, 0})), std::optional<ObjectId>(1));
        QVERIFY(qGray(pane.picture().pixel(shaded)) > inShadow + 30);
    }
};

const Suite<Editing3DTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "editing3d_test.moc"
