#include "core/base/random.h"
#include "core/generate/regenerate.h"
#include "core/sketch/map_frame.h"
#include "core/sketch/mapping.h"
#include "core/sketch/sketch_file.h"
#include "tests/core/sketch/sketch_fixtures.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QDir>
#include <QtEndian>

#include <zlib.h>

namespace levelweft {
namespace {

QByteArray encoded(const QImage& image, const char* format = "png") {
    QBuffer buffer;
    image.save(&buffer, format);
    return buffer.data();
}

QImage rowOf(const std::vector<QRgb>& colors) {
    return QImage(reinterpret_cast<const uchar*>(colors.data()), static_cast<int>(colors.size()), 1,
                  QImage::Format_ARGB32)
        .copy();
}

QImage shadedPicture() {
    QImage image(96, 96, QImage::Format_RGB32);
    for (int at = 0; at < image.width() * image.height(); ++at) {
        const int x = at % image.width();
        const int y = at / image.width();
        image.setPixel(x, y, qRgb(x * 2, x + y, y * 2));
    }
    return image;
}

QByteArray bigEndian(quint32 value) {
    QByteArray bytes(4, 0);
    qToBigEndian(value, bytes.data());
    return bytes;
}

QByteArray chunk(const QByteArray& typeAndData) {
    return bigEndian(typeAndData.size() - 4) + typeAndData +
           bigEndian(crc32(0, reinterpret_cast<const Bytef*>(typeAndData.constData()), typeAndData.size()));
}

/// A PNG put together by hand, for the kinds that Qt does not write. `kind` and `rows` are in hex.
QByteArray pngOf(QSize size, const QByteArray& kind, const QByteArray& rows, const QByteArray& chunks = {}) {
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR" + bigEndian(size.width()) + bigEndian(size.height()) + QByteArray::fromHex(kind)) +
           chunks + chunk("IDAT" + qCompress(QByteArray::fromHex(rows)).mid(4)) + chunk("IEND");
}

class ImageMapTest : public QObject {
    Q_OBJECT

private slots:
    void pixelsCountFromTheBottomLeft() {
        const QByteArray png = bytesOf(sourcePath("tests/data/platform.png"));
        QCOMPARE(summaryOf(importBytes(png, "png")),
                 "Coin 3,1; Ground 0,0; Ground 1,0; Ground 2,0; Ground 3,0; Player 0,1");
        QVERIFY(sortedRecords(importBytes(png, "png", {{"plane", "XZ"}, {"cell-size", 2.1}})->level)
                    .contains("Ground:6.3,0,0,0,0,0"));
    }

    void readsEveryColorTypeAndDepth() {
        const QByteArray table = chunk("PLTE" + QByteArray::fromHex("000000 555555"));
        const std::vector<QByteArray> files = {
            pngOf({2, 1}, "0200000000", "00 10"),
            pngOf({2, 1}, "0400000000", "00 05"),
            pngOf({2, 1}, "0800000000", "00 0055"),
            pngOf({2, 1}, "1000000000", "00 0000 5555"),
            pngOf({2, 1}, "0802000000", "00 000000 555555"),
            pngOf({2, 1}, "1002000000", "00 000000000000 555555555555"),
            pngOf({2, 1}, "0103000000", "00 40", table),
            pngOf({2, 1}, "0803000000", "00 0001", table),
            pngOf({3, 1}, "0804000000", "00 00ff 5580 117f"),
            pngOf({3, 1}, "1004000000", "00 0000ffff 55559000 11110000"),
            pngOf({2, 1}, "1006000000", "00 000000000000ffff 5555555555559000"),
            pngOf({3, 1}, "0800000000", "00 005577", chunk("tRNS" + QByteArray::fromHex("0077"))),
            pngOf({2, 1}, "0800000000", "00 0055", chunk("gAMA" + bigEndian(100000))),
            pngOf({2, 1}, "0800000001", "00 00 00 55")};
        for (const QByteArray& file : files) {
            QCOMPARE(summaryOf(importBytes(file, "png")), "Color_555555 1,0; Wall 0,0");
        }
        QCOMPARE(summaryOf(importBytes(pngOf({2, 1}, "0100000000", "00 40"), "png")),
                 "Color_FFFFFF 1,0; Wall 0,0");
    }

    void readsBmpAndGifOnlyWhenWhole() {
        const QByteArray bmp = encoded(rowOf({0xffff0000}), "bmp");
        const QByteArray gif =
            "GIF89a" + QByteArray::fromHex("01000100800000 ff0000 000000 2c000000000100010000 0202440100 3b");
        QCOMPARE(summaryOf(importBytes(bmp, "bmp")), "Player 0,0");
        QCOMPARE(summaryOf(importBytes(gif, "gif")), "Player 0,0");
        VERIFY_REFUSED(importBytes(bmp.chopped(3), "bmp"), "partly written");
        VERIFY_REFUSED(importBytes(gif.chopped(3), "gif"), "partly written");
        VERIFY_REFUSED(importBytes(encoded(rowOf({0xffff0000})).chopped(20), "png"), "partly written");
    }

    void colorsTakeTheNearestWithinTheTolerance() {
        const QByteArray png = encoded(rowOf({0xff080808, 0xff090000, 0xff090000, 0x7fff0000}));
        const auto loaded = importBytes(png, "png");
        QCOMPARE(summaryOf(loaded), "Color_090000 1,0; Color_090000 2,0; Wall 0,0");
        QCOMPARE(loaded->notes, {"Unmapped color #090000 (2 pixels) became Color_090000."});
        QCOMPARE(importBytes(png, "png", {{"unmapped", "skip"}})->notes,
                 {"Unmapped color #090000 (2 pixels) was skipped."});
        QCOMPARE(summaryOf(importBytes(png, "png", {{"tolerance", 9}, {"map", QJsonArray{"#000000=Rock"}}})),
                 "Rock 0,0; Rock 1,0; Rock 2,0");
        QCOMPARE(summaryOf(importBytes(png, "png", {{"map", QJsonArray{"#0A0000=", "#000000=Rock"}}})), "");
        VERIFY_REFUSED(importBytes(png, "png", {{"map", QJsonArray{"red=Wall"}}}), "#rrggbb=Prefab");
        VERIFY_REFUSED(importBytes(png, "png", {{"map", QJsonArray{"#ff0000=A:B"}}}), "A:B");
    }

    void aPatchCanBeOneObject() {
        const QByteArray png = encoded(rowOf({0xffff0000, 0xfffe0000, 0, 0xffff0000}));
        QCOMPARE(summaryOf(importBytes(png, "png", {{"place", QJsonArray{"#ff0000=one"}}})),
                 "Player 0.5,0; Player 3,0");
    }

    void noticesScaledPixelArtAndTheBackground() {
        const QTemporaryDir folder;
        const QString path = written(folder.filePath("Big.png"),
                                     encoded(rowOf({0xff000000, 0xffffffff, 0xffffffff}).scaled(12, 4)));
        QVERIFY(importLevel(path)->notes.first().contains("scaled up 4 times"));
        QCOMPARE(importLevel(path)->level.objects.count(), 48U);
        QCOMPARE(importLevel(path, {.values = Values().set("units", 4)})->level.objects.count(), 3U);
        const auto sketch = loadSketch(path, Assets())->sketch;
        QCOMPARE(sketch->keys[sketch->likelyBackground().value()].text, "#ffffff");
    }

    void saysWhatAFileIsWhenItIsNoMap() {
        Random random(1);
        std::vector<QRgb> noise(2000);
        std::ranges::generate(noise, [&] { return 0xff000000 | random.below(1 << 24); });
        VERIFY_REFUSED(importBytes(encoded(rowOf(noise)), "png"), "photograph");
        VERIFY_REFUSED(importBytes("8BPS....", "png"), "Photoshop");
        VERIFY_REFUSED(importBytes("version https://git-lfs.github.com/spec/v1\n", "png"), "Git LFS");
        VERIFY_REFUSED(importBytes({}, "png"), "empty");
        VERIFY_REFUSED(importBytes(pngOf({9000, 8000}, "0100000000", "00"), "png"), "64 million pixels");
    }

    void refusesAPhotographInGrayOrWithAColorTable() {
        const QImage photograph = shadedPicture();
        VERIFY_REFUSED(importBytes(encoded(photograph.convertToFormat(QImage::Format_Grayscale8)), "png"),
                       "looks like a photograph");
        QImage tinted =
            photograph.convertToFormat(QImage::Format_Grayscale8).convertToFormat(QImage::Format_Indexed8);
        for (int at = 0; at < tinted.colorCount(); ++at) {
            tinted.setColor(at, qRgb(at, at, at / 2));
        }
        VERIFY_REFUSED(importBytes(encoded(tinted), "png"), "looks like a photograph");
        const QJsonObject twoTones{{"tolerance", 255}, {"map", QJsonArray{"#ffffff="}}};
        VERIFY_OK(importBytes(encoded(photograph), "png", twoTones));
    }

    void aMapInManyFlatGraysIsNoPhotograph() {
        std::vector<QRgb> grays(200);
        std::ranges::generate(grays, [gray = 0]() mutable { return 0xff000000 | 0x010101 * gray++; });
        VERIFY_OK(importBytes(encoded(rowOf(grays)), "png"));
        VERIFY_OK(importBytes(encoded(rowOf(grays).scaled(1600, 8)), "png"));
    }

    void aLevelThatIsLinkedAlreadyFollowsAGrayPhotograph() {
        const QTemporaryDir folder;
        const QString path = written(folder.filePath("A.png"), encoded(rowOf({0xff000000})));
        const Level level = importLevel(path)->level;
        written(path, encoded(shadedPicture().convertToFormat(QImage::Format_Grayscale8)));
        VERIFY_OK(regenerate(level, requestOf(level), Palette::builtIn()));
    }

    void mergesGrainAndSmoothedEdges() {
        std::vector<QRgb> row(100, 0xffffffff);
        row.insert(row.end(), {0xfff0f5ee, 0xffc8d0d8, 0xff587090, 0xff204060, 0xff204060, 0xff2a4468,
                               0xff80ff20, 0xffff0000});
        const QByteArray png = encoded(rowOf(row));
        QJsonObject values{{"unmapped", "merge"}, {"map", QJsonArray{"#ffffff="}}};
        const auto loaded = importBytes(png, "png", values);
        QCOMPARE(summaryOf(loaded), "Color_204060 102,0; Color_204060 103,0; Color_204060 104,0; "
                                    "Color_204060 105,0; Color_80FF20 106,0; Player 107,0");
        QCOMPARE(loaded->notes.join(' '),
                 "Unmapped color #204060 (4 pixels) became Color_204060. Unmapped color #80ff20 (1 pixel) "
                 "became Color_80FF20. Merged 4 stray colors into the nearest main color.");
        values["map"] = QJsonArray{"#ffffff=", "#204060=", "#80ff20=", "#2a4468=Coin"};
        QCOMPARE(summaryOf(importBytes(png, "png", values)), "Coin 105,0; Player 107,0");
    }

    void aGrainyMapIsMergedAndNotTakenForAPhotograph() {
        const QByteArray png = encoded(grainyMap());
        VERIFY_REFUSED(importBytes(png, "png", {{"tolerance", 0}}), "merge or skip");
        const auto loaded = importBytes(png, "png", {{"unmapped", "merge"}});
        VERIFY_OK(loaded);
        QCOMPARE(prefabCounts(loaded->level).size(), 2U);
    }

    void aSavedMappingNeedsNoRules() {
        const QJsonObject rules{
            {"map", QJsonArray{"#000000=Rock", "#ffffff=", "#123456=Coin", ".foe=EnemyGuard"}},
            {"place", QJsonArray{"#123456=one"}}};
        const Palette palette = withMapping(Palette::builtIn(), Values(rules)).value();
        const QTemporaryDir folder;
        const QString path = written(folder.filePath("A.png"),
                                     encoded(rowOf({0xff000000, 0xffffffff, 0xff123456, 0xffffff00})));
        QCOMPARE(summaryOf(importLevel(path, {palette})), "Coin 2.5,0; Rock 0,0");
        QCOMPARE(palette.find(Name("EnemyGuard"))->selectors, {".foe"});
    }

    void exportImportsAsTheSameObjects() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("L.png");
        Level level = levelFromText(
            "L\nPath:-2.1,0,0,270,0,0\nWall:0,0,0,0,0,0\nWall:2.1,0,0,0,0,0\nMine:6.3,0,2.1,0,0,0\n");
        QCOMPARE(exportLevel(level, path).value(), {"The bottom left pixel is cell (-1, 0)."});
        QCOMPARE(QImage(path).size(), QSize(5, 2));
        QCOMPARE(QImage(path).pixel(1, 1), 0xff000000);
        QCOMPARE(qAlpha(QImage(path).pixel(1, 0)), 0);
        QCOMPARE(sortedRecords(importLevel(path)->level), sortedRecords(level));
        setMapFrame(level, {0, 0, 2, 8});
        QCOMPARE(exportLevel(level, path).value(), {"Left out 2 objects outside the map frame."});
        QCOMPARE(QImage(path).size(), QSize(2, 8));
    }

    void exportSaysWhatAPictureCannotHold() {
        const QTemporaryDir folder;
        Level level = levelFromText("L\nCoin:0,0,0,0,0,0\nFloor:0,0,0,0,0,0\nWall:1.2,0,0,0,0,0\nWall:2,0,0,"
                                    "0,90,0\nExit:3,2,0,0,0,0,next=B\n");
        level.grid = {};
        const QString notes = exportLevel(level, folder.filePath("L.png"))->join('\n');
        for (const char* word : {"1 object stacked", "off the grid", "rotated", "height", "properties"}) {
            QVERIFY2(notes.contains(word), word);
        }
        QCOMPARE(QImage(folder.filePath("L.png")).pixel(0, 0), 0xffffff00);
        level.objects.add(objectFrom("Wall:90000,0,90000,0,0,0"));
        VERIFY_REFUSED(exportLevel(level, folder.filePath("L.png")), "64 million pixels");
    }

    void realMapsGiveOneObjectPerOpaquePixel() {
        if (samplePath("real/png").isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        for (const QFileInfo& file : QDir(samplePath("real/png")).entryInfoList({"*.png"})) {
            const QImage image = QImage(file.filePath()).mirrored();
            const auto loaded = importLevel(file.filePath());
            VERIFY_OK(loaded);
            std::vector<QPointF> opaque;
            for (int at = 0; at < image.width() * image.height(); ++at) {
                if (const QPoint pixel(at % image.width(), at / image.width());
                    qAlpha(image.pixel(pixel)) >= 128) {
                    opaque.emplace_back(pixel);
                }
            }
            QVERIFY(std::ranges::equal(loaded->level.objects.all(), opaque, {}, [](const Object& object) {
                return QPointF(object.position.x, object.position.y);
            }));
        }
    }
};

const Suite<ImageMapTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "image_map_test.moc"
