#include "core/sketch/map_frame.h"
#include "core/sketch/underlay.h"
#include "tests/core/sketch/sketch_fixtures.h"
#include "tests/ui/editor_fixture.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>

namespace levelweft {
namespace {

const QByteArray smallLevel =
    "Map\nGround:0,0,0,0,0,0\nGround:1,0,0,0,0,0\nGround:3,0,0,0,0,0\nCoin:3,2,0,0,0,0\n";

QPoint pixelIn(const Canvas& canvas, QPointF point) {
    return canvas.view().toPixels(point).toPoint();
}

QRgb colorAt(Canvas& canvas, QPointF point) {
    return canvas.grab().toImage().pixel(pixelIn(canvas, point));
}

void drag(EditorFixture& editor, Canvas& canvas, QPointF from, QPointF to) {
    QTest::mousePress(&canvas, Qt::LeftButton, {}, pixelIn(canvas, from));
    EditorFixture::moveMouse(canvas, pixelIn(canvas, to), Qt::LeftButton);
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, pixelIn(canvas, to));
    editor.settle();
}

class ImageMapViewTest : public QObject {
    Q_OBJECT

private slots:
    void paintsPixelsWithSwatchesAndTheEyedropper() {
        EditorFixture editor;
        editor.open("Map.txt", smallLevel);
        editor.press("Ctrl+2");
        auto& map = editor.find<Canvas>("Image map");
        QTRY_COMPARE(colorAt(map, {3.3, 2.3}), 0xffffff00);

        auto& swatches = editor.find<QListWidget>("Swatches");
        const QModelIndex player =
            swatches.model()->match(swatches.model()->index(0, 0), Qt::AccessibleTextRole, "Player").value(0);
        QTest::mouseClick(swatches.viewport(), Qt::LeftButton, {}, swatches.visualRect(player).center());
        QCOMPARE(swatches.viewport()->grab().toImage().pixel(swatches.visualRect(player).topLeft()),
                 swatches.palette().text().color().rgb());
        editor.press("B");
        drag(editor, map, {0, 0}, {0, 0});
        editor.press("C");
        drag(editor, map, {3, 2}, {3, 2});
        drag(editor, map, {1, 1}, {2, 1});
        QCOMPARE(summaryOf(LoadedLevel{editor.level()}),
                 "Coin 1,1; Coin 2,1; Coin 3,2; Ground 1,0; Ground 3,0; Player 0,0");

        editor.shell().canvas().setFocus();
        editor.press("Ctrl+Z");
        editor.press("Ctrl+Z");
        QVERIFY(!editor.session().isModified());
        QTRY_COMPARE(colorAt(map, {0.2, 0.2}), 0xff00ff00);
    }

    void theFrameIsResizedUndoneAndSaved() {
        EditorFixture editor;
        editor.open("Map.txt", smallLevel);
        editor.press("Q");
        Canvas& canvas = editor.shell().canvas();
        drag(editor, canvas, {3.5, 2.5}, {5.5, 1.5});
        QCOMPARE(mapFrameOf(editor.level()), QRect(0, 0, 6, 2));
        drag(editor, canvas, {1, 1}, {-1, 3});
        QCOMPARE(mapFrameOf(editor.level()), QRect(-1, 1, 3, 3));
        editor.press("Ctrl+Z");
        editor.press("Ctrl+S");
        QCOMPARE(runCli({"convert", editor.path("Map.txt"), editor.path("Map.png")}).errors,
                 "Left out 1 object outside the map frame.\n");
        QCOMPARE(QImage(editor.path("Map.png")).size(), QSize(6, 2));
        editor.trigger("level.fitMapFrame");
        QCOMPARE(mapFrameOf(editor.level()), QRect(0, 0, 4, 3));
    }

    void anUnderlayShowsBehindTheLevel() {
        EditorFixture editor;
        editor.open("Map.txt", smallLevel);
        QImage outside(8, 8, QImage::Format_RGB32);
        outside.fill(Qt::red);
        outside.save(editor.path("outside.png"));
        written(
            editor.path("Trace.svg"),
            svgPage(
                "<rect width='100' height='100' fill='blue'/><image width='100' height='100' xlink:href='" +
                editor.path("outside.png").toUtf8() + "'/>"));
        QWidget* panel = &editor.find("Underlay");
        editor.type(editor.find<QLineEdit>("file", panel), editor.path("Trace.svg"));
        const std::size_t steps = editor.session().history().position();
        editor.dragSlider(editor.find<QSlider>("opacity", panel), {0.5, 0.7, 1.0});
        QCOMPARE(editor.session().history().position(), steps + 1);
        Canvas& canvas = editor.shell().canvas();
        QCOMPARE(colorAt(canvas, {1.2, 1.2}), 0xff0000ff);
        QVERIFY(colorAt(canvas, {1.2, 0.2}) != 0xff0000ff);
        editor.press("Ctrl+S");
        QVERIFY(bytesOf(editor.path("Map.weft")).contains("\"file\": \"Trace.svg\""));

        editor.type(editor.find<QLineEdit>("file", panel), editor.path("Gone.png"));
        QVERIFY(editor.find<QLabel>("underlay.message").text().startsWith("Cannot be read"));
    }

    void anExampleShowsInBothViewsOverItsSketch() {
        EditorFixture editor;
        editor.shell().files().openExample("Dungeon.txt");
        editor.settle();
        editor.press("Ctrl+2");
        editor.shell().showPanel("recipes");
        QVERIFY(editor.find<QLabel>("sketch.status").text().startsWith("Linked to Dungeon.svg"));
        QVERIFY(!editor.session().isModified());
        Level level = editor.level();
        setUnderlay(level, Values().set("file", level.recipes.at(0)->values.text("file")));
        const Area area = loadUnderlay(underlayOf(level).text("file"))->areaIn(level);
        QCOMPARE(QRectF(area.left, area.bottom, area.width(), area.height()), QRectF(-0.5, -0.5, 37, 25));
        editor.screenshot("image-map");
    }
};

const Suite<ImageMapViewTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "image_map_view_test.moc"
