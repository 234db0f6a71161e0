#include "tests/support/engines.h"

#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/format/text/level_text.h"
#include "core/model/source_text.h"

#include <QDirIterator>
#include <QStringEncoder>
#include <QTest>

namespace levelweft {
namespace {

QByteArray randomLevelText() {
    Random random(8);
    Level level;
    for (int count = 0; count < 400; ++count) {
        Object object{Name(QString("Prefab%1").arg(random.below(300)))};
        for (int axis = 0; axis < 3; ++axis) {
            object.position[axis] =
                static_cast<float>((random.unit() - 0.5) * std::pow(10, random.between(0, 7)));
            object.rotation[axis] = typedValue(random.between(-3600, 3600) / 10.0);
        }
        level.objects.append(object);
    }
    return levelText(level);
}

} // namespace

QString PrintedObject::text() const {
    QStringList parts(prefab);
    for (const float number : numbers) {
        parts += decimal(number);
    }
    for (const auto [key, value] : fields.asKeyValueRange()) {
        parts += key + '=' + value;
    }
    return parts.join(' ');
}

PrintedObject printedForm(const Object& object) {
    PrintedObject printed{object.prefab.text()};
    for (const Vec3 vector : {object.position, object.rotation, object.fields.scale()}) {
        printed.numbers << vector.x << vector.y << vector.z;
    }
    for (const auto& [key, value] : object.fields.entries()) {
        printed.fields[key] = *object.fields.value(key);
    }
    return printed;
}

std::optional<PrintedObject> parsePrinted(const QString& line) {
    const QStringList parts = line.split('\t');
    if (parts.size() < 3 || parts[0] != "object") {
        return std::nullopt;
    }
    PrintedObject printed{parts[1]};
    for (const QString& number : parts[2].split(' ', Qt::SkipEmptyParts)) {
        printed.numbers += number.toFloat();
    }
    for (const QString& field : parts.sliced(3)) {
        const auto half = [&](int which) {
            return QString::fromUtf8(
                QByteArray::fromPercentEncoding(field.section('=', which, which).toUtf8()));
        };
        printed.fields[half(0)] = half(1);
    }
    return printed;
}

QStringList gameLines(const QString& output) {
    QStringList lines = output.split('\n', Qt::SkipEmptyParts);
    for (QString& line : lines) {
        const std::optional<PrintedObject> printed = parsePrinted(line);
        line = printed ? printed->text() : line;
    }
    return lines;
}

void addLevelSpellings() {
    QTest::addColumn<QByteArray>("text");
    for (const char* name :
         {"exchange/asymmetric", "track", "spaced-no-title", "notepad", "decimal-commas"}) {
        QTest::newRow(name) << bytesOf(sourcePath(QString("tests/data/%1.txt").arg(name)));
    }
    const QString accented = "Höhle\r\nCafé:1.5,0,0,0,0,0,say=日本 🙂\r\n";
    for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
        QTest::newRow(QStringEncoder::nameForEncoding(encoding))
            << QByteArray(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(accented));
    }
    QTest::newRow("empty") << QByteArray();
    QTest::newRow("random") << randomLevelText();
    QTest::newRow("numbers") << QByteArray(
        "// first\n\nAct 1: 2, go\n\t9 lives\t:\t1E-05 ,+1,.5,5.,-1.5e+2,1e-60,\n"
        "/A:-0,0.1234567890123456789,123456789012345678901234,0,0,0");
    QTest::newRow("fields") << QByteArray("A:0,0,0,0,0,0,, a = 50% + b=c ,%C3%a9=%20:%2,scale=1 x 1,,7,=\n"
                                          "A:0,0,0,0,0,0,scale=1 2\nA:0,0,0,0,0,0,7=,scale=0.5\n");
    QTest::newRow("minus sign") << QString("T\nA:\u22122,1E\u221205, \u2212.5,0,0,0,scale=\u22121\n"
                                           "A:0,0,0,0,0,0,\u22127\nA:1\u22122,0,0,0,0,0\n")
                                       .toUtf8();
    QTest::newRow("parentheses") << QByteArray("A:(1.0, 2.0, 3.0),(0.0, 90.0, 0.0)\nB:1,2,3,4,5,6\n");
    QTest::newRow("semicolons") << QByteArray("A:1;2;3;4;5;6\n");
    QTest::newRow("dated title") << QByteArray("Saved: 2024-01-02 10:30:15 (take 2)\n");
    QTest::newRow("carriage returns") << QByteArray("Title\rA:1\r");
    QTest::newRow("damaged title") << QByteArray("Wall:1,2\nWall:1,2,3,4,5,6\n");
    QTest::newRow("bad lines") << QByteArray(
        "Title:\nA:NaN,0,0,0,0,0\nA:1e99,0,0,0,0,0\nA:0,,0,0,0,0\nno colon\n"
        ":0,0,0,0,0,0\nA:0,0,0,0,0,0x\nA:0,0,0,0,0,k=v\nA:1 2,0,0,0,0,0\n"
        "A:0,0,0,0,0,0,,7\nA:-,0,0,0,0,1.2.3\nA:\nB:1,2,3,4,5,6\n");
}

void compareWithOwnReading(const QStringList& printed, const QByteArray& text) {
    const Level level = readLevelText(text, BadLines::Keep).value();
    QStringList expected("title " + level.title);
    for (const Error& bad : level.source->badLines) {
        // The wording of the cause is the loader's own.
        const QString place = QString("line %1: ").arg(bad.line);
        const QString said = printed.value(expected.size());
        expected += said.startsWith(place) ? said : place;
    }
    level.objects.forEach([&](ObjectId, const Object& object) { expected += printedForm(object).text(); });
    QCOMPARE(printed, expected);
}

ProgramRun compileCSharp(const QStringList& folders, const QString& program) {
    QStringList arguments = {"-warnaserror", "-optimize", "-define:UNITY_2022_2_OR_NEWER", "-out:" + program};
    for (const QString& folder : folders) {
        for (QDirIterator found(folder, {"*.cs"}, QDir::Files, QDirIterator::Subdirectories);
             found.hasNext();) {
            arguments += found.next();
        }
    }
    return runProgram("mcs", arguments);
}

QString writtenInFolders(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(QFileInfo(path).path());
    return written(path, bytes);
}

} // namespace levelweft
