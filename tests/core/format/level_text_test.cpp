#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/format/text/level_text.h"
#include "core/model/source_text.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QStringEncoder>

#include <bit>
#include <cmath>

namespace levelweft {
namespace {

QByteArray sample(const char* name) {
    return bytesOf(sourcePath("tests/data/") + name);
}

/// A file of random records in random spellings, with comments and blank lines between them.
QByteArray messyFile(Random& random) {
    const QByteArrayList numbers = {"0",  "-0",    "1E-05", "+2",       "45.50",
                                    ".5", "-3.25", "1e3",   "16777217", "0.1234567891"};
    const QByteArrayList names = {
        "Wall", "3rd Wave", "X", "Environment/Buildings/Castle/NorthTower (3)", "Props/Caf\xC3\xA9", "a=b"};
    const QByteArray newline = random.chance(0.5) ? "\n" : "\r\n";
    QByteArray text = QByteArray(random.chance(0.3) ? "\xEF\xBB\xBF" : "") +
                      (random.chance(0.7) ? "A title " + newline : "");
    for (int line = random.between(1, random.chance(0.1) ? 2500 : 20); line > 0; --line) {
        text += random.pick(QByteArrayList{"", "", "", "# note" + newline, newline, " // note" + newline});
        text += random.pick(names) + random.pick(QByteArrayList{":", " : ", "\t:"});
        for (int field = 0; field < 6; ++field) {
            text += (field > 0 ? random.pick(QByteArrayList{",", ", ", " , "}) : "") + random.pick(numbers);
        }
        text += random.pick(QByteArrayList{"", "", ",hp=3", " , flag , note=a%2Cb", ","}) + newline;
    }
    return random.chance(0.3) ? text.chopped(newline.size()) : text;
}

} // namespace

class LevelTextTest : public QObject {
    Q_OBJECT

private slots:
    void samplesSaveToTheSameBytes_data() {
        QTest::addColumn<int>("objects");
        QTest::newRow("track.txt") << 7;
        QTest::newRow("spaced-no-title.txt") << 4;
        QTest::newRow("notepad.txt") << 2;
    }

    void samplesSaveToTheSameBytes() {
        QFETCH(int, objects);
        const Level level = levelFromText(sample(QTest::currentDataTag()));
        QCOMPARE(level.objects.count(), objects);
        QCOMPARE(levelText(level), sample(QTest::currentDataTag()));
    }

    void newLinesCopyTheFilesSpacingAndLineEnds() {
        Level level = levelFromText(sample("spaced-no-title.txt"));
        level.objects.append(objectFrom("Rock:1,2.5,0,0,0,90"));
        QCOMPARE(levelText(level), sample("spaced-no-title.txt") + "\nRock : 1 , 2.5 , 0 , 0 , 0 , 90");
        level = levelFromText(sample("notepad.txt"));
        level.objects.add(objectFrom("Coin:1,0,2,0,0,0"));
        QVERIFY(levelText(level).contains("45.50,0\r\nCoin:1,0,2,0,0,0\r\n"));
    }

    void aTidiedFileLoadsInTheClassicLoader() {
        const Level level = levelFromText(sample("notepad.txt"));
        QCOMPARE(level.objects.all().front().prefab.text(), QString::fromUtf8("Props/Café Sign"));
        QVERIFY(!classicLoad(levelText(level)));
        QCOMPARE(levelText(*tidied(level)),
                 "Level 2: The Cave\nProps/Café Sign:1,0,2,0,45.5,0\nWall:2,0,2,0,0,0,hp=3\n");
        QVERIFY(levelText(*tidied(levelFromText(sample("spaced-no-title.txt"))), "Sky")
                    .startsWith("Sky\nSky2:0,3.5,0,0,0,0\n"));
    }

    void utf16IsSavedAsUtf8() {
        const QString text = QString::fromUtf8("Höhle\r\nTür:1,2,3,4,5,6\r\n");
        for (const auto encoding : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            QCOMPARE(
                levelText(levelFromText(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text))),
                text.toUtf8());
        }
    }

    void badLinesAreRefusedWithLineAndCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("words");
        QTest::newRow("decimal commas")
            << sample("decimal-commas.txt") << "line 3: 8 numbers where 6 belong; decimal commas";
        QTest::newRow("too few") << QByteArray("T\nWall:1,2,3\n") << "line 2: too few numbers: 3";
        QTest::newRow("too few before a field")
            << QByteArray("T\nWall:1,2,3,4,5,hp=1\n") << "line 2: too few numbers: 5";
        QTest::newRow("damaged first line") << QByteArray("Wall:1,2\n") << "line 1: too few";
        QTest::newRow("word") << QByteArray("T\n\nWall:1,two,3,0,0,0\n") << "line 3: \"two\" is not a number";
        QTest::newRow("unit") << QByteArray("T\nWall:1,2,3,0,0,0f\n") << "\"0f\" is not a number";
        QTest::newRow("empty number") << QByteArray("T\nWall:1,,3,0,0,0\n") << "number 2 is missing";
        QTest::newRow("nan") << QByteArray("T\nWall:NaN,2,3,0,0,0\n") << "NaN";
        QTest::newRow("overflow") << QByteArray("T\nWall:1e39,2,3,0,0,0\n") << "infinity";
        QTest::newRow("no name") << QByteArray("T\n :1,2,3,0,0,0\n") << "no name";
        QTest::newRow("latin-1") << QByteArray("T\nCaf\xE9:1,2,3,0,0,0\n")
                                 << "line 2: this line holds bytes that are not UTF-8";
        QTest::newRow("old Mac line ends") << QByteArray("T\rWall:1,2,3,0,0,0\r") << "carriage return";
    }

    void badLinesAreRefusedWithLineAndCause() {
        QFETCH(QByteArray, text);
        QFETCH(QString, words);
        VERIFY_REFUSED(readLevelText(text), words);
        const Result<Level> rest = readLevelText(text, BadLines::Keep);
        VERIFY_OK(rest);
        QCOMPARE(rest->source->badLineCount, 1);
        QCOMPARE(levelText(*rest), text);
        VERIFY_REFUSED(tidied(*rest), "would drop 1 line");
    }

    void tooManyLinesAreRefused() {
        VERIFY_REFUSED(readLevelText(QByteArray(41'000'000, '\n')), "limit of 20 million objects");
    }

    void aTitleNeverReadsBackAsSomethingElse() {
        for (const char* title : {"Wall:1,2,3,4,5,6", "Stage: 2", "# one", "two\nlines", " "}) {
            const Level read = levelFromText(levelText({.title = title}));
            QVERIFY2(read.objects.isEmpty() && !read.title.isEmpty(), title);
        }
    }

    void everyFloatIsWrittenPlainlyAndReadsBack() {
        Random random(1);
        for (int round = 0; round < 50'000; ++round) {
            const auto value = round % 2 == 0
                                   ? std::bit_cast<float>(static_cast<std::uint32_t>(random.next()))
                                   : static_cast<float>(random.between(-9'999'999, 9'999'999) / 1000.0);
            if (std::isfinite(value)) {
                const QString text = decimal(value);
                QVERIFY2(parseDecimal(text.toStdString()) == value && !text.contains('e'), qPrintable(text));
            }
        }
        QCOMPARE(decimal(-0.0F), "0");
        QCOMPARE(decimal(1e-5F), "0.00001");
        QCOMPARE(decimal(Grid{Plane::XZ, 2.1}.positionOf({3, 0}).x), "6.3");
    }

    void anyFileSavesUnchangedAndOneEditChangesOneLine() {
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            const QByteArray text = messyFile(random);
            Level level = levelFromText(text);
            QCOMPARE(levelText(level), text);
            QCOMPARE(sortedRecords(levelFromText(levelText(*tidied(level)))), sortedRecords(level));

            const ObjectId id = random.pick(level.objects.ids());
            level.objects.set(id, objectFrom("Changed:7,7,7,0,0,0"));
            QByteArrayList before = text.split('\n');
            QByteArrayList after = levelText(level).split('\n');
            QVERIFY(after.takeAt(id).contains("Changed"));
            before.removeAt(id);
            QCOMPARE(after, before);
        }
    }

    void aLongFileIsWholeWhereverItsPagesAndReadsEnd() {
        for (int seed = 0; seed < 8; ++seed) {
            Random random(seed);
            const QByteArray newline = seed % 2 == 0 ? "\n" : "\r\n";
            const int comments = seed * 341;
            const int records = 10 * 1024 - comments - seed % 3;
            QByteArray text =
                (seed > 3 ? "\xEF\xBB\xBF" : "") + ("# note" + newline).repeated(comments) + "Title";
            for (int line = 0; line < records; ++line) {
                const int length = line == 77 ? 300'000 : random.between(1, 40);
                text += newline + "A:" + QByteArray::number(line) + ",0,0,0,0,0,x=" + QByteArray(length, 'y');
            }
            text += seed % 4 < 2 ? newline : "";
            const Level level = levelFromText(text);
            QCOMPARE(level.title, "Title");
            QCOMPARE(level.objects.count(), records);
            QCOMPARE(level.objects[comments + records].position.x, records - 1);
            QVERIFY(levelText(level) == text);
            QCOMPARE(readLevelText(text + newline + "A:1,2").error().line,
                     comments + records + (seed % 4 < 2 ? 3 : 2));
        }
    }

    void aLevelReadWithoutItsOriginalTextIsSavedTidied() {
        QBuffer file;
        file.setData("T\r\n# note\r\nA : 1 , 2 , 3 , 0 , 0 , 0");
        file.open(QIODevice::ReadOnly);
        QCOMPARE(levelText(readLevelText(file, BadLines::Refuse, {}, OriginalText::Drop).value()),
                 "T\nA:1,2,3,0,0,0\n");
    }
};

const Suite<LevelTextTest> levelTextSuite(__FILE__);

} // namespace levelweft

#include "level_text_test.moc"
