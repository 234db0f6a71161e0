#include "core/base/aseprite.h"
#include "core/base/png.h"
#include "core/edit/arranging.h"
#include "core/edit/layer_edits.h"
#include "core/edit/painting.h"
#include "core/edit/tileset_edits.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/format/used_files.h"
#include "core/model/palette/palette_json.h"
#include "core/render/level_picture.h"
#include "core/render/native_picture.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDataStream>
#include <QDir>
#include <QPainter>
#include <QScopeGuard>
#include <QTemporaryDir>

namespace levelweft {
namespace {

/// An image in which no two pixels have the same color.
QImage patternOf(QSize size) {
    QImage image(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            image.setPixel(x, y, qRgb(x * 3, y * 3, 200));
        }
    }
    return image;
}

/// A project with one tileset, Desert, of three tiles by two.
struct Desert {
    explicit Desert(QSize tile = {8, 8}) : sheet(patternOf({3 * tile.width() + 6, 2 * tile.height() + 4})) {
        sheet.save(folder.filePath("Desert.png"));
        addTileset(palette, cut(tilesetAt(folder.filePath("Desert.png")).value(), tile, 1, 2).value());
    }
    Tileset& set() { return palette.tilesets.front(); }
    QImage tile(int id) { return sheet.copy(set().rectOf(id)); }
    QImage native(const Level& level) const { return renderNative(level, palette).value(); }

    QTemporaryDir folder;
    QImage sheet;
    Palette palette = Palette::builtIn();
};

Level levelOfRecords(const QStringList& records, const Stage& stage = {}) {
    Level level{.grid = {Plane::XY}};
    for (const QString& record : records) {
        level.objects.append(objectFrom(record));
    }
    setStage(level, stage);
    return level;
}

QImage paintedOn(const Level& level, const Palette& palette, const Viewport& view, QSize size,
                 qint64 time = 0) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    LevelPainter painter(palette, layersOf(level, palette));
    painter.setTime(time);
    painter.paint(image, view, level,
                  painter.candidates(level, SpatialIndex(level), view.toWorld(QRectF(image.rect()))));
    return image.convertToFormat(QImage::Format_ARGB32);
}

template <class... Numbers>
QByteArray littleEndian(Numbers... numbers) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    (stream << ... << numbers);
    return bytes;
}

/// Two frames of two pixels. The second links to the first's cel, one pixel on. A hidden layer covers both.
QByteArray smallAseprite() {
    using Word = quint16;
    const auto part = [](Word type, const QByteArray& body) {
        return littleEndian(static_cast<quint32>(body.size() + 6), type) + body;
    };
    const auto layer = [&](Word flags) {
        return part(0x2004, littleEndian(flags) + QByteArray(10, 0) + '\xff');
    };
    const auto cel = [&](Word number, Word x, Word type, const QByteArray& body) {
        return part(0x2005, littleEndian(number, x, Word{0}, quint8{255}, type) + QByteArray(7, 0) + body);
    };
    const QByteArray onePixel = littleEndian(Word{1}, Word{1});
    const QByteArray first = layer(1) + layer(0) +
                             cel(0, 0, 2, onePixel + qCompress(QByteArray("\x10\x20\x30\xff")).sliced(4)) +
                             cel(1, 0, 0, onePixel + "\xff\xff\xff\xff");
    return littleEndian(quint32{0}, Word{0xa5e0}, Word{2}, Word{2}, Word{1}, Word{32}, quint32{1})
               .leftJustified(128, 0) +
           part(0xf1fa, QByteArray(10, 0) + first) +
           part(0xf1fa, QByteArray(10, 0) + cel(0, 1, 1, littleEndian(Word{0})));
}

} // namespace

class TilesetsTest : public QObject {
    Q_OBJECT

private slots:
    void tilesArePrefabsWithoutEntries() {
        Desert desert;
        changeTiles(desert.palette, "Desert", {4}, [](TileTraits& tile) { tile.role = Role::Solid; });
        QCOMPARE(desert.palette.prefabs, Palette::builtIn().prefabs);
        QCOMPARE(desert.palette.describe(Name("Desert_4")).role, Role::Solid);
        QCOMPARE(desert.set().rectOf(4), QRect(11, 11, 8, 8));
        for (const char* other : {"Desert_6", "Desert_04", "Desert_-1", "Desert_", "Desert"}) {
            QVERIFY2(!desert.palette.describe(Name(other)).tile, other);
        }
        desert.palette.put(desert.palette.describe(Name("Desert_4")));
        changeTiles(desert.palette, "Desert", {4}, [](TileTraits& tile) { tile.role = Role::Hazard; });
        QCOMPARE(desert.palette.describe(Name("Desert_4")).role, Role::Hazard);
        desert.palette.put({.name = Name("Rock"), .tileName = Name("Desert_2")});
        QCOMPARE(desert.native(levelOfRecords({"Rock:0,0,0,0,0,0"})), desert.tile(2));
        QVERIFY(filesUsedBy(desert.palette).contains(desert.set().image));
    }

    void aPaletteKeepsAllOfATileset() {
        Desert desert;
        Tileset& set = desert.set();
        set.transparent = 0xffff00ff;
        set.offset = {-2, 3};
        set.fit = Tileset::Fitted;
        set.source = desert.folder.filePath("a/Desert.tsx");
        set.extraJson = {{"later", 1}};
        set.tiles[1] = {"Well",
                        Role::Hazard,
                        {{.name = "depth", .initial = "3"}},
                        0.25,
                        {QJsonObject{{"x", 1}}},
                        {{1, 50}, {2, 70}},
                        {},
                        {},
                        {{"later", true}}};
        desert.palette.putTileset(
            {.name = "Props", .tiles = {{7, {.image = set.image, .rect = {1, 2, 3, 4}}}}});
        desert.palette.put(
            {.name = Name("Hero"), .sprite = "/hero.png", .cellPixels = {8, 8}, .pivot = {0.5, 1}});
        const QByteArray json = paletteJson(desert.palette, desert.folder.path());
        QVERIFY(json.contains("\"Desert.png\""));
        QCOMPARE(parsePalette(json, desert.folder.path()).value(), desert.palette);
        QVERIFY(!paletteJson(Palette::builtIn(), {}).contains("tilesets"));
    }

    void aDamagedTilesetIsRefusedByName() {
        for (const QByteArray members :
             {R"("tileSize":0)", R"("tileSize":8,"image":"a.png")", R"("tileSize":8,"margin":-1)",
              R"("tileSize":8,"tiles":[{"id":1},{"id":1}])", R"("tileSize":8,"tiles":[{"id":1,"rect":[1]}])",
              R"("tileSize":8,"tiles":[{"id":1,"animation":[3]}])"}) {
            VERIFY_REFUSED(parsePalette(R"({"prefabs":[],"tilesets":[{"name":"A",)" + members + "}]}", {}),
                           "tileset \"A\"");
        }
    }

    void flipsAndTurnsAreExact() {
        Desert desert;
        const auto drawn = [&](const QString& rest) {
            return desert.native(levelOfRecords({"Desert_4:0,0,0,0,0," + rest}, {.size = {1, 1}}));
        };
        const QImage tile = desert.tile(4);
        QCOMPARE(drawn("0"), tile);
        QCOMPARE(drawn("0,flip=h"), tile.mirrored(true, false));
        QCOMPARE(drawn("0,scale=1 -1 1"), tile.mirrored(false, true));
        QCOMPARE(drawn("0,flip=dh"), tile.transformed(QTransform().rotate(90)));
        QCOMPARE(drawn("270"), drawn("0,flip=dh"));
        QCOMPARE(drawn("90,flip=h"), tile.mirrored(true, false).transformed(QTransform().rotate(270)));
        for (const Plane plane : {Plane::XY, Plane::XZ}) {
            for (const Qt::Orientation way : {Qt::Horizontal, Qt::Vertical}) {
                Level level = levelOfRecords({}, {.size = {1, 1}});
                level.grid.plane = plane;
                level.objects.append(turned(objectFrom("Desert_4:0,0,0,0,0,0,flip=d"), level.grid, {}, 90));
                const QImage before = desert.native(level);
                level.objects.set(0, flippedWithPicture(level.objects[0], level.grid, {}, way));
                QCOMPARE(desert.native(level), before.mirrored(way == Qt::Horizontal, way == Qt::Vertical));
            }
        }
    }

    void tilesNeedNotBeSquare() {
        Desert desert({8, 12});
        const QImage picture = desert.native(
            levelOfRecords({"Desert_0:0,1,0,0,0,0", "Desert_5:1,0,0,0,0,0", "Wall:0,0,0,0,0,0"}));
        QCOMPARE(picture.size(), QSize(16, 24));
        QCOMPARE(picture.copy(8, 12, 8, 12), desert.tile(5));
        QCOMPARE(picture.pixel(4, 18), 0U);
        const QImage fitted =
            renderLevel(levelOfRecords({"Desert_0:0,1,0,0,0,0", "Desert_5:1,0,0,0,0,0"}), desert.palette, 24)
                .image;
        QCOMPARE(fitted.size(), QSize(16, 24));
        QCOMPARE(fitted.copy(8, 12, 8, 12).convertToFormat(QImage::Format_ARGB32), desert.tile(5));
    }

    void aLargePngHoldsEveryPixel() {
        const QTemporaryDir folder;
        for (const QImage::Format format : {QImage::Format_RGB32, QImage::Format_ARGB32}) {
            QImage image = patternOf({61, 37}).convertToFormat(format);
            image.setPixel(3, 4, format == QImage::Format_RGB32 ? 0xff010203 : 0x07010203);
            VERIFY_OK(writeLargePng(image, folder.filePath("large.png")));
            QCOMPARE(QImage(folder.filePath("large.png")), image);
        }
    }

    void pixelArtIsCrispAndSeamlessAtAnyZoom() {
        Desert desert;
        QStringList records;
        for (int at = 0; at < 400; ++at) {
            records += QString("Desert_%1:%2,%3,0,0,0,0").arg(at % 6).arg(at % 20).arg(-(at / 20));
        }
        for (const double zoom : {3.3, 5.5, 8.0, 9.37, 21.5, 333.3, 1500.0}) {
            const QImage picture =
                paintedOn(levelOfRecords(records), desert.palette, {{-1, -1}, zoom}, {60, 60});
            for (int at = 0; at < 3600; ++at) {
                const QRgb pixel = picture.pixel(at % 60, at / 60);
                QCOMPARE(qAlpha(pixel), 255);
                QVERIFY(zoom < 8 || (qRed(pixel) % 3 == 0 && qGreen(pixel) % 3 == 0));
            }
        }
    }

    void aTallSpriteIsDrawnAndPickedFarFromItsCell() {
        Desert desert;
        const QImage hero = patternOf({8, 40});
        QVERIFY(hero.save(desert.folder.filePath("hero.png")));
        desert.palette.put({.name = Name("Hero"),
                            .sprite = desert.folder.filePath("hero.png"),
                            .cellPixels = {8, 8},
                            .pivot = {0.5, 0.9}});
        const Level level = levelOfRecords({"Hero:0,0,0,0,0,0"});
        QCOMPARE(desert.native(level), hero);
        QCOMPARE(paintedOn(level, desert.palette, {{4, 36}, 8}, {8, 8}), hero.copy(0, 0, 8, 8));
        QVERIFY(topObjectAt(Document(level, desert.palette), {0, 4}).has_value());
        QVERIFY(!topObjectAt(Document(level, desert.palette), {0, 5}));
        QVERIFY(topObjectAt(Document(levelOfRecords({"Hero:0,0,0,0,0,0,scale=10"}), desert.palette), {0, 44})
                    .has_value());
    }

    void aLargeTileStandsOnItsCell() {
        Desert desert({8, 16});
        const QImage picture =
            desert.native(levelOfRecords({"Desert_1:1,0,0,0,0,0"}, {.size = {4, 5}, .cellPixels = {4, 4}}));
        QCOMPARE(picture.size(), QSize(16, 20));
        QCOMPARE(picture.copy(4, 4, 8, 16), desert.tile(1));
    }

    void imageLayersLieAmongTheOthersAndAreSaved() {
        Desert desert;
        const Stage stage{.size = {8, 1},
                          .cellPixels = {8, 8},
                          .background = 0xff102030,
                          .images = {{"Structure", desert.set().image, {-0.5, 0.5}, {}, true}}};
        Level level = levelOfRecords({"Desert_5:0,0,0,0,0,0", "Desert_5:1,0,0,0,0,0,layer=Items"}, stage);
        for (const QImage& picture :
             {desert.native(level), paintedOn(level, desert.palette, {{4, 4}, 8}, {64, 8})}) {
            QCOMPARE(picture.copy(0, 0, 8, 8), desert.sheet.copy(0, 0, 8, 8));
            QCOMPARE(picture.copy(8, 0, 8, 8), desert.tile(5));
            QCOMPARE(picture.copy(30, 0, 30, 8), desert.sheet.copy(0, 0, 30, 8));
        }
        VERIFY_OK(saveLevel(level, desert.folder.filePath("A.txt")));
        QCOMPARE(stageOf(loadLevel(desert.folder.filePath("A.txt")).value().level), stage);
        renameLayer(desert.palette, level, "Structure", "Sky");
        QCOMPARE(stageOf(level).images.front().layer, "Sky");
        deleteLayer(desert.palette, level, "Sky");
        QCOMPARE(renderLevel(level, desert.palette, 64).image.pixel(40, 4), 0xff102030);
    }

    void animationsShowTheirFrames() {
        Desert desert;
        desert.set().tiles[0].animation = {{3, 100}, {4, 50}};
        for (const auto& [time, tile] : {std::pair(0, 3), std::pair(100, 4), std::pair(150, 3)}) {
            QCOMPARE(paintedOn(levelOfRecords({"Desert_0:0,0,0,0,0,0"}), desert.palette, {{4, 4}, 8}, {8, 8},
                               time),
                     desert.tile(tile));
        }
    }

    void aMissingSheetShowsAMarker() {
        Desert desert;
        QVERIFY(QFile::remove(desert.set().image));
        QCOMPARE(desert.native(levelOfRecords({"Desert_5:0,0,0,0,0,0"})).size(), QSize(8, 8));
        QCOMPARE(paintedOn(levelOfRecords({"Desert_5:0,0,0,0,0,0"}), desert.palette, {{8, 8}, 16}, {16, 16})
                     .pixel(0, 0),
                 missingPictureMarker().pixel(0, 0));
    }

    void theCommandAddsASheetOnceAndNeverRenumbersIt() {
        Desert desert;
        const auto restore = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(desert.folder.path());
        QCOMPARE(runCli({"tileset", "Desert.png"}).status, 2);
        QVERIFY(runCli({"tileset", "Desert.png", "--tile-size", "64"}).errors.contains("no tile of 64 x 64"));
        QVERIFY(!QFile::exists("palette.json"));
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(runCli({"tileset", "Desert.png", "--tile-size", "8", "--margin", "1", "--spacing", "2"})
                         .status,
                     0);
        }
        QCOMPARE(loadPalette(desert.folder.filePath("palette.json")).value(), desert.palette);
        QVERIFY(runCli({"tileset", "Desert.png", "--tile-size", "10"})
                    .output.contains("6 tiles, from Desert2_0"));
        written("A.txt", "A\nDesert_4:0,0,0,0,0,0\n");
        QCOMPARE(runCli({"render", "A.txt", "A.png", "--native"}).status, 0);
        QCOMPARE(QImage("A.png").convertToFormat(QImage::Format_ARGB32), desert.tile(4));
        QCOMPARE(runCli({"render", "A.txt", "Desert.png", "--native"}).status, 2);
        written("B.txt", "B\nDesert_4:0,0,0,0,0,0\nDesert_4:900000,0,0,0,0,0\n");
        QVERIFY(runCli({"render", "B.txt", "B.png", "--native"}).errors.contains("too large"));
    }

    void aFolderIsATilesetInNaturalOrder() {
        const QTemporaryDir folder;
        VERIFY_REFUSED(tilesetAt(folder.path()), "no pictures");
        QVERIFY(patternOf({4, 9}).save(folder.filePath("tree10.png")));
        QVERIFY(patternOf({6, 3}).save(folder.filePath("tree9.png")));
        const Tileset set = tilesetAt(folder.path()).value();
        QCOMPARE(set.tileSize, QSize(6, 9));
        QCOMPARE(set.tiles[0].name, "tree9");
        QCOMPARE(set.imageOf(1).size(), QSize(4, 9));
    }

    void asepriteFilesAreFlattened() {
        const QByteArray bytes = smallAseprite();
        const Result<QImage> picture = asepritePicture(bytes);
        VERIFY_OK(picture);
        QCOMPARE(picture->size(), QSize(2, 2));
        QCOMPARE(picture->pixel(0, 0), 0xff102030);
        QCOMPARE(picture->pixel(1, 0), 0U);
        QCOMPARE(picture->pixel(1, 1), 0xff102030);
        for (qsizetype length = 0; length < bytes.size(); ++length) {
            VERIFY_REFUSED(asepritePicture(bytes.first(length)), "not a whole");
        }
    }
};

const Suite<TilesetsTest> tilesetsSuite(__FILE__);

} // namespace levelweft

#include "tilesets_test.moc"
