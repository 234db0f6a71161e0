#include "core/base/random.h"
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
        const auto sketch = loadSketch(path)->sketch;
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
