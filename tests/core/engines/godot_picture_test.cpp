#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/stage.h"
#include "core/project/examples.h"
#include "core/project/level_folder.h"
#include "core/render/cell_pixels.h"
#include "core/render/native_picture.h"
#include "tests/support/godot_game.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QPainter>

namespace levelweft {
namespace {

/// How many pixels of Godot's picture, which is on black, differ from `native` by more than rounding.
int pixelsUnlike(const QImage& native, const QImage& shown) {
    QImage expected(native.size(), QImage::Format_RGB32);
    expected.fill(Qt::black);
    QPainter(&expected).drawImage(0, 0, native);
    const QImage actual = shown.convertToFormat(QImage::Format_RGB32);
    if (actual.size() != expected.size()) {
        return expected.width() * expected.height();
    }
    int unlike = 0;
    for (int y = 0; y < expected.height(); ++y) {
        const uchar* one = expected.constScanLine(y);
        const uchar* other = actual.constScanLine(y);
        for (int x = 0; x < expected.width(); ++x, one += 4, other += 4) {
            const auto isClose = [](int first, int second) { return std::abs(first - second) <= 3; };
            unlike += static_cast<int>(!std::equal(one, one + 4, other, isClose));
        }
    }
    return unlike;
}

/// Compares what Godot 3 draws of 2D levels with Levelweft's own native picture.
class GodotPictureTest : public QObject {
    Q_OBJECT

    /// Each level must have a size.
    static void compareLevels(const GodotGame& game, const QStringList& paths) {
        VERIFY_OK(game.install());
        QStringList steps = {"flat", "setting=first_level \"\"", "setting=stand_ins false",
                             "setting=parallax false"};
        QList<QImage> natives;
        for (const QString& path : paths) {
            const Level level = loadLevel(path).value().level;
            const Palette palette = paletteFor(path).value();
            const QImage& native = natives.emplace_back(renderNative(level, palette).value());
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
            const QImage shown(paths[at] + ".png");
            const int unlike = pixelsUnlike(natives[at], shown);
            if (const QString folder = qEnvironmentVariable("KEEP"); unlike && !folder.isEmpty()) { natives[at].save(folder + "/" + QTest::currentDataTag() + "a.png"); shown.save(folder + "/" + QTest::currentDataTag() + "b.png"); } // TEMP
            QCOMPARE(unlike, 0);
        }
    }

    static void giveSize(const QString& path, const Stage& stage) {
        Level level = loadLevel(path).value().level;
        setStage(level, stage);
        saveLevel(level, path).value();
    }

private slots:
    void initTestCase() {
        if (!GodotGame::canShow()) {
            QSKIP("Godot 3 with a display is not installed");
        }
    }

    void theMeadowLooksTheSame() {
        const GodotGame game;
        for (const QString name : {"Meadow.txt", "Meadow.png", "palette.json"}) {
            game.saved("levels/" + name, bytesOf(":/examples/Meadow/" + name));
        }
        giveSize(game.path("levels/Meadow.txt"), {.size = {24, 16}, .corner = {-1, -1}});
        compareLevels(game, {game.path("levels/Meadow.txt")});
    }

    void flipsTurnsOverhangsAndLooksAreKept() {
        const GodotGame game;
        QImage sheet(64, 64, QImage::Format_ARGB32);
        for (int at = 0; at < 64 * 64; ++at) {
            sheet.setPixel(at % 64, at / 64, qRgba(at % 64 * 4, at / 64 * 4, at * 37 % 256, at % 7 ? 255 : 0));
        }
        sheet.save(game.path("levels/sheet.png"));
        game.saved("levels/palette.json", R"({"prefabs": [
            {"name": "Hero", "role": "spawn", "sprite": "sheet.png", "cellPixels": 16, "pivot": [0.25, 1]}],
          "layers": ["Sky", "Ground", {"name": "Mist", "opacity": 0.5, "tint": "#ff8040", "offset": [0.25, 1]}],
          "tilesets": [
            {"name": "A", "image": "sheet.png", "imageSize": 64, "tileSize": 16, "margin": 1, "spacing": 2},
            {"name": "Tall", "image": "sheet.png", "imageSize": 64, "tileSize": [16, 32], "offset": [2, -3]}]})");
        QByteArray text = "T\nHero:20,1,0,0,0,0\nA_1:3,3,-1,0,0,0\nA_2:3,3,0,0,0,0\nA_3:0.25,11.5,0,0,0,0\n"
                          "A_4:5,11,0,0,0,0,scale=-1 1 1\nA_4:8,11,0,0,0,0,scale=2,id=a\n"
                          "A_5:9,11,0,0,0,0,visible=false\nA_5:10,11,0,0,0,0,tileOpacity=0.5\n"
                          "A_6:11,11,0,0,0,0,layer=Mist\nA_7:12,11,0,0,0,0,layer=Gone\n";
        const QByteArrayList flips = {"", "h", "v", "hv", "d", "dh", "dv", "dhv"};
        for (int at = 0; at < 32; ++at) {
            const auto line = [&](const char* name, int shift, const char* more) {
                return QString("%1:%2,%3,0,0,0,%4,flip=%5%6\n")
                    .arg(name)
                    .arg(at % 8 + shift)
                    .arg(at / 8 * 2 + 1)
                    .arg(at / 8 * 90)
                    .arg(QString(flips[at % 8]), more)
                    .toUtf8();
            };
            text += line("A_8", 0, "") + line("Tall_5", 1, "") + line("Tall_2", 10, ",name=sprite");
        }
        const QString path = game.saved("levels/All.txt", text);
        giveSize(path, {.size = {24, 14},
                        .cellPixels = {16, 16},
                        .hiddenLayers = {"Gone"},
                        .images = {{"Sky", game.path("levels/sheet.png"), {1.5, 13.5}, {}, true, false}}});
        compareLevels(game, {path});
    }

    void realMapsLookTheSame_data() {
        QTest::addColumn<QString>("source");
        if (samplePath("games").isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        for (QDirIterator found(samplePath("games"), {"*.tmx", "*.ldtk"}, QDir::Files,
                                QDirIterator::Subdirectories);
             found.hasNext();) {
            const QFileInfo file(found.next());
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }

    void realMapsLookTheSame() {
        QFETCH(QString, source);
        const GodotGame game;
        QCOMPARE(runCli({"convert", source, game.path(source.endsWith("tmx") ? "levels/A.txt" : "levels")}).status,
                 0);
        compareLevels(game, levelsIn(game.path("levels")).mid(0, 2));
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
