#include "core/format/level_file.h"
#include "core/generate/terrain/maps/heightmap_file.h"
#include "core/model/source_text.h"
#include "core/project/level_folder.h"
#include "core/rules/next_level.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

QString sample(const QString& name) {
    return sourcePath("tests/data/misread/" + name);
}

Result<DecodedHeightmap> decoded(const QString& name, const HeightmapLayout& layout = {}) {
    return decodeHeightmap(bytesOf(sample(name)), name, layout);
}

/// Heightmaps and level files that are easy to misread without any error.
class MisreadFilesTest : public QObject {
    Q_OBJECT

private slots:
    void everyLayoutGivesTheSameRamp_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("readAs");
        QTest::addColumn<int>("precision");
        QTest::addColumn<QString>("note");
        QTest::newRow("8-bit") << "eight-bit.raw" << "a.raw" << 257 << "33 x 33 samples, 8-bit";
        QTest::newRow("float") << "float.r32" << "a.r32" << 0 << "32-bit float, little-endian";
        QTest::newRow("unnamed float") << "float.r32" << "a.raw" << 0 << "33 x 33 samples, 32-bit float";
        QTest::newRow("big-endian") << "big-endian.raw" << "a.RAW" << 0 << "16-bit, big-endian";
        QTest::newRow("TIFF") << "gray16.tif" << "a.tif" << 0 << "";
    }

    void everyLayoutGivesTheSameRamp() {
        QFETCH(QString, name);
        QFETCH(QString, readAs);
        QFETCH(int, precision);
        QFETCH(QString, note);
        const auto read = decodeHeightmap(bytesOf(sample(name)), readAs, {});
        VERIFY_OK(read);
        QCOMPARE(read->heightmap.samples.size(), 33 * 33);
        for (int at = 0; at < 33 * 33; ++at) {
            const int x = at % 33;
            const int z = at / 33;
            QVERIFY(std::abs(read->heightmap.samples(x, z) - (1234 + 1000 * x + 700 * z)) <= precision);
        }
        QVERIFY2(read->note.contains(note), qPrintable(read->note));
    }

    void aSmoothLittleEndianMapIsNeverTakenForBigEndian() {
        for (const int step : {1, 59, 256, 257}) {
            Heightmap ramp;
            ramp.samples.resize(15, 15);
            for (int at = 0; at < 15 * 15; ++at) {
                ramp.samples(at) = static_cast<std::uint16_t>(at * step);
            }
            QVERIFY(decodeHeightmap(rawBytes(ramp), "a.raw", {})->isStandard);
        }
    }

    void anAssumedSizeIsNotedAndCanBeSet() {
        QVERIFY(decoded("oblong.r16")->note.contains("32 x 32"));
        QVERIFY(decoded("oblong.r16")->note.contains("source-width"));
        const auto read = decoded("oblong.r16", {16, false, 64});
        QCOMPARE(read->heightmap.samples.cols(), 16);
        QCOMPARE(read->heightmap.samples(63, 15), 65535);
        QCOMPARE(read->note, "");
        VERIFY_REFUSED(decoded("oblong.r16", {.width = 60}), "whole rows of 60");
        VERIFY_REFUSED(decoded("float.r32", {.isBigEndian = true}), "source-byte-order");
    }

    void metersAreStretchedOverTheHeight() {
        const std::array<float, 4> meters = {-100, 0, 300, 100};
        const auto read = decodeHeightmap({reinterpret_cast<const char*>(meters.data()), 16}, "a.r32", {});
        QCOMPARE(rawBytes(read->heightmap).toHex(), "00000040ffff0080");
        QVERIFY(read->note.contains("from -100 to 300"));
    }

    void theChannelThatVariesHoldsTheHeights() {
        const auto red = decoded("color-heights.png");
        QVERIFY(red->note.contains("red channel"));
        QVERIFY(red->heightmap.samples(32, 0) > red->heightmap.samples(0, 0) + 10'000);
        const auto blue = decoded("color-heights.png", {.channel = 2});
        QCOMPARE(blue->heightmap.samples.minCoeff(), blue->heightmap.samples.maxCoeff());
    }

    void aSettingReadsTheFileAgain() {
        const QTemporaryDir folder;
        const QString level = folder.filePath("A.txt");
        QVERIFY(runCli({"terrain", level, "--size", "33", "--source", sample("oblong.r16")})
                    .errors.contains("32 x 32"));
        const QByteArray asSquare = bytesOf(level);
        QVERIFY(runCli({"regenerate", level, "--set", "source-width=64"}).errors.contains("64 x 16"));
        QVERIFY(bytesOf(level) != asSquare);
        QCOMPARE(runCli({"regenerate", level, "--set", "source-width=0"}).status, 0);
        QCOMPARE(bytesOf(level), asSquare);
    }

    void aUnicodeMinusIsReadAndKept() {
        const Level level = loadLevel(sample("unicode-minus.txt"))->level;
        QCOMPARE(sortedRecords(level), QStringList({"Coin:4,0,-1,0,0,0", "Wall:-2,0,3,0,0,0"}));
        QCOMPARE(levelText(level), bytesOf(sample("unicode-minus.txt")));
        const Object object = objectFrom("A:\u22121.5E\u221201 ,0,0,0,0,\u221290,scale=\u22121 2 \u22123");
        QCOMPARE(object.position.x, -0.15F);
        QCOMPARE(object.fields.scale(), Vec3({-1, 2, -3}));
    }

    void aFirstLineOfVectorsIsNoTitle() {
        VERIFY_REFUSED(loadLevel(sample("parentheses.txt")),
                       "parentheses.txt:1: the numbers are in parentheses");
        for (const QByteArray line :
             {"Player:1;2;3;0;90;0", "Player: 1 2 3 0 90 0", "Player:[1,2,3][0,0,0]"}) {
            VERIFY_REFUSED(readLevelText(line + "\nWall:2,2,3,0,0,0\n"), "line 1");
        }
        for (const QByteArray title : {"Saved: 2024-01-02 10:30:15", "Act 1: The Cave (part 2, day 3)"}) {
            QCOMPARE(readLevelText(title + "\nWall:2,2,3,0,0,0\n")->title, title);
        }
    }

    void aForeignFileGetsOneMessage() {
        const auto opened = [](const QByteArray& bytes) { return readLevelText(bytes, BadLines::Keep); };
        VERIFY_REFUSED(
            opened("{\n\t\"__header__\": {\n\"fileType\": \"LDtk Project JSON\",\n\"d\": [1,2,3,4,5]}}"),
            "not a level but an LDtk file");
        VERIFY_REFUSED(opened(R"({"width":3,"layers":[]})"), "a JSON file");
        VERIFY_REFUSED(opened(bytesOf(sample("escaped-layer.svg"))), "an XML file");
        VERIFY_REFUSED(opened(bytesOf(sample("color-heights.png"))), "a picture");
        VERIFY_REFUSED(readLevelText(QByteArray("Dear reader,\n").repeated(2000)), "this is not a level;");
        QCOMPARE(opened("T\n" + QByteArray("A:1,5,2,5,3,5,0,0,0\n").repeated(9))->source->badLineCount, 9U);
        QCOMPARE(opened("{\"a\": 1}\nWall:0,0,0,0,0,0\n")->objects.count(), 1U);
    }

    void aNumberNamesTheLevelThatTheLoadersOpen() {
        for (const char* next : {"2", "2.txt", "Level2", "Level2.txt"}) {
            QCOMPARE(levelNamedBy(next), "Level2");
        }
        QCOMPARE(levelNamedBy("2b"), "2b");
        const QTemporaryDir folder;
        const QString first =
            written(folder.filePath("Level1.txt"), "L\nPlayer:0,0,0,0,0,0\nExit:1,0,1,0,0,0,next=2\n");
        written(folder.filePath("2.txt"), "L\n");
        QVERIFY(runCli({"check", first}).output.contains("there is no Level2.txt"));
        written(folder.filePath("Level2.txt"), "L\n");
        const QString checked = runCli({"check", first}).output;
        QVERIFY(checked.contains("finishable") && !checked.contains("leads nowhere"));
        Level level = loadLevel(first)->level;
        followRename(level, "Level2", "Cave");
        QVERIFY(levelText(level).contains("next=Cave\n"));
        QVERIFY(problemWithLevelName(folder.path(), "7").contains("Level7"));
    }
};

const Suite<MisreadFilesTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "misread_files_test.moc"
