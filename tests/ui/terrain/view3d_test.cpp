#include "tests/support/terrain_fixtures.h"
#include "tests/ui/editor_fixture.h"
#include "ui/view3d/editing/tool_controls.h"
#include "ui/view3d/scene.h"
#include "ui/view3d/view3d.h"

#include <QComboBox>
#include <QLabel>

namespace levelweft {
namespace {

QImage settledPicture(View3D& view) {
    return QTest::qWaitFor([&] { return view.isSettled(); }, 60'000) ? view.grabFramebuffer() : QImage();
}

QImage pictureOf(View3D& view, const Level& level, Vec3 eye, double yaw = 0, double pitch = 0) {
    view.resize(400, 300);
    view.setLevel(level, Palette::builtIn(), {});
    view.setEye(eye, yaw, pitch);
    view.show();
    return settledPicture(view);
}

bool isPure(QRgb pixel, int channel) {
    const std::array<int, 3> parts = {qRed(pixel), qGreen(pixel), qBlue(pixel)};
    return parts[channel] > 70 && parts[(channel + 1) % 3] + parts[(channel + 2) % 3] < parts[channel] / 2;
}

/// The middle of the pixels that are pure red, green or blue; null when there are none.
QPointF spotOf(const QImage& image, int channel) {
    QPointF sum;
    int count = 0;
    for (int at = 0; at < image.width() * image.height(); ++at) {
        if (const QPoint pixel(at % image.width(), at / image.width()); isPure(image.pixel(pixel), channel)) {
            sum += pixel;
            ++count;
        }
    }
    return sum / std::max(count, 1);
}

Level onXZ(const QByteArray& lines) {
    Level level = levelFromText("T\n" + lines);
    level.grid = {};
    return level;
}

} // namespace

class View3DTest : public QObject {
    Q_OBJECT

private slots:
    void withoutOpenGLThePaneExplainsItself() {
        if (QGuiApplication::platformName() != "offscreen") {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("QT_QPA_PLATFORM", "offscreen");
            const ProgramRun run = runProgram(QCoreApplication::applicationFilePath(),
                                              {"view3d_test", QTest::currentTestFunction()}, environment);
            QVERIFY2(run.status == 0, qPrintable(run.output + run.errors));
            return;
        }
        EditorFixture editor;
        editor.open("A.txt", "A\nWall:0,0,0,0,0,0\n");
        editor.trigger("view.frame3d");
        QVERIFY(editor.find<QLabel>("view3d.unavailable").text().contains("OpenGL 3.3"));
        editor.trigger("terrain.new");
        QVERIFY(!treesOf(editor.level()).empty());
    }

    void init() {
        if (!View3D::isAvailable() && !QByteArray(QTest::currentTestFunction()).startsWith("without")) {
            QSKIP("there is no OpenGL here");
        }
    }

    void spaceIsLeftHandedAsInUnity() {
        View3D view;
        const Level level =
            onXZ("Color_FF0000:3,0,0,0,0,0\nColor_00FF00:0,3,0,0,0,0\nColor_0000FF:0,0,3,0,0,0\n");
        const QImage alongZ = pictureOf(view, level, {0, 0.5F, -9});
        QVERIFY(spotOf(alongZ, 0).x() > 260);
        QVERIFY(spotOf(alongZ, 1).y() < 90 && std::abs(spotOf(alongZ, 1).x() - 200) < 3);
        const QImage alongX = pictureOf(view, level, {-9, 0.5F, 0}, 90);
        QVERIFY(spotOf(alongX, 2).x() > 0 && spotOf(alongX, 2).x() < 140);
    }

    void rotationsApplyZThenXThenY() {
        // A pole along +Y: Z lays it along -X, X leaves it there, and Y swings it to -Z. Any other order
        // ends elsewhere. Seen from above, +Z is up the picture.
        View3D view;
        const QPointF spot = spotOf(
            pictureOf(view, onXZ("Color_FF0000:0,0,0,90,270,90,scale=0.5 6 0.5\n"), {0, 14, 0}, 0, 90), 0);
        QVERIFY2(std::abs(spot.x() - 200) < 3 && std::abs(spot.y() - 212) < 8,
                 qPrintable(QDebug::toString(spot)));
    }

    void itStaysExactFarFromTheOrigin() {
        View3D view;
        const QPointF near = spotOf(pictureOf(view, onXZ("Color_FF0000:2,0,5,0,30,0\n"), {0, 1, 0}), 0);
        QVERIFY(!near.isNull());
        QCOMPARE(spotOf(pictureOf(view, onXZ("Color_FF0000:5000002,0,5000005,0,30,0\n"), {5e6F, 1, 5e6F}), 0),
                 near);
    }

    void objectsCanBeHiddenAndAddedAndTheRouteShows() {
        View3D view;
        const Level level = onXZ("Color_FF0000:0,0,5,0,0,0\n");
        QVERIFY(!spotOf(pictureOf(view, level, {0, 1, 0}), 0).isNull());
        view.setHidden(level.objects.ids());
        view.setExtras({objectFrom("Color_0000FF:-2,0,5,0,0,0")});
        view.setRoute({{0, 0, 2}, {0, 0, 9}});
        const QImage picture = settledPicture(view);
        QVERIFY(spotOf(picture, 0).isNull() && !spotOf(picture, 2).isNull());
        const QColor ribbon = picture.pixelColor(view.camera().pixelOf({0, 0.12, 4}, view.size()).toPoint());
        QVERIFY(ribbon.red() > 230 && ribbon.green() > 180 && ribbon.blue() < 90);
    }

    void theGroundGoesOnWithoutHolesFarBeyondTheLevel() {
        View3D view;
        const Level level = terrainLevel({{"sea-level", 0},
                                          {"snow-height", 1},
                                          {"rock-height", 1},
                                          {"rock-slope", 80},
                                          {"mountains", 1},
                                          {"daisy-density", 0}});
        const QImage picture = pictureOf(view, level, {5e6F, 45, -3e5F}, 37, 42);
        QVERIFY(!picture.isNull());
        for (int at = 0; at < 400 * 300; ++at) {
            // Only the sky is bluer than it is green.
            const QRgb pixel = picture.pixel(at % 400, at / 400);
            QVERIFY(qBlue(pixel) < 200 || qBlue(pixel) <= qGreen(pixel));
        }
    }

    void aCorridorHasNoSeamAndItsWallsHaveFeatures() {
        View3D view;
        const Level level = onXZ("Floor:0,0,0,0,0,0\nWall:0,0,1,0,0,0\n");
        const QImage foot = pictureOf(view, level, {0, 0.3F, 0.2F}, 0, 45);
        for (int y = 0; y < 300; ++y) {
            // Only the plain is greener than it is both red and blue.
            const QRgb pixel = foot.pixel(190, y);
            QVERIFY(qGreen(pixel) <= std::max(qRed(pixel), qBlue(pixel)));
        }
        const QImage close = pictureOf(view, level, {0, 0.6F, 0.2F});
        QVERIFY(std::abs(qGray(close.pixel(180, 150)) - qGray(close.pixel(220, 150))) > 3);
    }

    void aClosedLevelIsLetGo() {
        EditorFixture editor;
        editor.open("A.txt", "A\nWall:0,0,0,0,0,0\n");
        editor.press("Ctrl+3");
        const auto& view = editor.find<View3D>("view3d");
        editor.press("Ctrl+W");
        QVERIFY(view.scene().level().objects.isEmpty());
    }

    void onlyTheNearestOfAHugeLevelAreGathered() {
        Level level;
        for (int at = 0; at < 200 * 200; ++at) {
            level.objects.append({Name("Wall"), level.grid.positionOf({at % 200, at / 200})});
        }
        Scene scene;
        scene.setLevel(level, Palette::builtIn(), {}, nullptr);
        for (const float place : {20.0F, 170.0F}) {
            scene.gather({place, 0, place}, 400);
            QCOMPARE(scene.nearby().size(), 400U);
            for (const PlacedObject& placed : scene.nearby()) {
                QVERIFY((placed.position - Eigen::Vector3f(place, 0, place)).norm() < 15);
            }
        }
        QVERIFY(!scene.isWhole());
    }

    void clickingSelectsInStepWithTheCanvas() {
        EditorFixture editor;
        editor.open("A.txt", "A\nWall:0,0,0,0,0,0\nColor_FF0000:3,0,1,0,0,0\nWall:1,0,4,0,0,0\n");
        editor.press("Ctrl+3");
        auto& view = editor.find<View3D>("view3d");
        editor.find<QComboBox>("view3d.mode").setCurrentText("Orbit");
        const QPoint red = spotOf(settledPicture(view), 0).toPoint();
        QTest::mouseClick(&view, Qt::LeftButton, {}, red);
        QCOMPARE(editor.session().selection().ids(), ObjectIds{2});
        QVERIFY(spotOf(settledPicture(view), 0).isNull());
        QTest::mouseClick(&view, Qt::LeftButton, Qt::ShiftModifier,
                          view.camera().pixelOf({1, 0.5, 4}, view.size()).toPoint());
        QCOMPARE(editor.session().selection().ids(), ObjectIds({2, 3}));
        QTest::mouseClick(&view, Qt::LeftButton, {}, {3, 3});
        QVERIFY(editor.session().selection().isEmpty());
        editor.press("Ctrl+A");
        QCOMPARE(view.scene().selection.count(), 3U);
    }

    void draggingOrbitsAndKeysFly() {
        EditorFixture editor;
        editor.open("A.txt", "A\nWall:0,0,0,0,0,0\nWall:5,0,5,0,0,0\n");
        editor.press("Ctrl+3");
        auto& view = editor.find<View3D>("view3d");
        editor.find<QComboBox>("view3d.mode").setCurrentText("Orbit");
        const Camera start = view.camera();
        QTest::mousePress(&view, Qt::LeftButton, {}, {50, 50});
        EditorFixture::moveMouse(view, {150, 50}, Qt::LeftButton);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, {150, 50});
        QCOMPARE(view.camera().yaw, start.yaw + 25);
        QVERIFY((view.camera().target() - start.target()).norm() < 1e-4);

        editor.find<QComboBox>("view3d.mode").setCurrentText("Fly");
        const Camera before = view.camera();
        QTest::keyPress(&view, Qt::Key_W);
        QTRY_VERIFY(view.camera().eye.y() < before.eye.y() - 0.5);
        QTest::keyRelease(&view, Qt::Key_W);
        editor.press("H");
        QCOMPARE(view.camera().yaw, start.yaw);
    }

    void aTrackShowsItsArrowAndADungeonDoesNot() {
        if (!View3D::isAvailable()) {
            QSKIP("it needs OpenGL");
        }
        EditorFixture editor;
        editor.open("Room.txt", "T\nFloor:0,0,0,0,0,0\nWall:1,0,0,0,0,0\n");
        editor.press("Ctrl+3");
        auto* tools = editor.shell().findChild<ToolControls*>();
        QVERIFY(!tools->trackArrow());
        editor.trigger("track.new");
        editor.click("track.straight");
        editor.click("track.up");
        QCOMPARE(tools->trackArrow().value().position, (Vec3{4.2F, 2.1F, 0}));
    }
};

const Suite<View3DTest> suite(__FILE__);

} // namespace levelweft

#include "view3d_test.moc"
