#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/stage.h"
#include "core/project/examples.h"
#include "core/render/cell_pixels.h"
#include "core/render/native_picture.h"
#include "tests/support/engine_levels.h"
#include "tests/support/godot_game.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QPainter>

namespace levelweft {
namespace {

/// Compares what Godot 3 draws of 2D levels with Levelweft's own native picture.
class GodotPictureTest : public QObject {
    Q_OBJECT

    /// Each level must have a size.
    static void compareLevels(const GodotGame& game, const QStringList& paths) {
        QVERIFY(!paths.isEmpty());
        VERIFY_OK(game.install());
        QStringList steps = {"flat", "setting=first_level \"\"", "setting=stand_ins false",
                             "setting=parallax false"};
        QList<QImage> natives;
        for (const QString& path : paths) {
            const Level level = loadLevel(path).value().level;
            const Palette palette = paletteFor(path).value();
            QImage& native = natives.emplace_back(renderNative(level, palette).value());
            QPainter behind(&native);
            behind.setCompositionMode(QPainter::CompositionMode_DestinationOver);
            behind.fillRect(native.rect(), QColor::fromRgba(stageOf(level).background.value_or(0)));
            const Area area = stageOf(level).area(level.grid);
            const QSizeF unit = QSizeF(cellPixelsOf(level, palette)) / level.grid.cellSize;
            steps << QString("view=%1 %2 %3 %4")
                         .arg(area.left * unit.width())
                         .arg(-area.top * unit.height())
                         .arg(native.width())
                         .arg(native.height())
                  << "load=" + QFileInfo(path).fileName() << "picture=" + path + ".png";
        }
        const QString output = game.show(steps).output;
        QVERIFY2(output.count("True") == paths.size(), qPrintable(output));
        for (qsizetype at = 0; at < paths.size(); ++at) {
            QCOMPARE(pixelsUnlike(natives[at], QImage(paths[at] + ".png")), 0);
        }
    }

private slots:
    void initTestCase() {
        if (!GodotGame::canShow()) {
            QSKIP("Godot 3 with a display is not installed");
        }
    }

    void theMeadowLooksTheSameOnItsBackground() {
        const GodotGame game;
        for (const QString name : {"Meadow.txt", "Meadow.png", "palette.json"}) {
            game.saved("levels/" + name, bytesOf(":/examples/Meadow/" + name));
        }
        const QString path = game.path("levels/Meadow.txt");
        Level level = loadLevel(path).value().level;
        setStage(level, {.size = {24, 16}, .corner = {-1, -1}, .background = qRgb(90, 160, 230)});
        VERIFY_OK(saveLevel(level, path));
        compareLevels(game, {path});
    }

    void flipsTurnsOverhangsAndLooksAreKept() {
        const GodotGame game;
        compareLevels(game, {saveLevelOfEveryPicture(game.path("levels"))});
    }

    void realMapsLookTheSame_data() { addRealMaps(); }

    void realMapsLookTheSame() {
        QFETCH(QString, source);
        const GodotGame game;
        compareLevels(game, importedLevels(source, game.path("levels")).mid(0, 2));
    }

    void terrainShowsItsLayersAndItsSea() {
        const GodotGame game;
        VERIFY_OK(copyExamples(game.path("levels")));
        VERIFY_OK(game.install());
        const QString output = game.show({"camera=70 40 10 110 15 -60", "setting=first_level \"Landscape\"",
                                          "start", "picture=" + game.path("land.png")})
                                   .output;
        QCOMPARE(output, "loaded Landscape");
        const QImage shown(game.path("land.png"));
        const QColor sea = shown.pixelColor(shown.width() / 8, shown.height() * 7 / 8);
        const QColor grass = shown.pixelColor(shown.width() * 7 / 10, shown.height() * 17 / 30);
        QVERIFY2(sea.blue() > sea.red() + 20, qPrintable(sea.name()));
        QVERIFY2(grass.green() > grass.blue() + 20, qPrintable(grass.name()));
    }
};

const Suite<GodotPictureTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "godot_picture_test.moc"
