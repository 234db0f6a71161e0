#include "core/base/random.h"
#include "tests/core/sketch/sketch_fixtures.h"
#include "tests/support/suite.h"

#include <QDir>

#include <zlib.h>

#include <set>

namespace levelweft {
namespace {

/// Whether one can walk from any of the cells to any other, side by side.
bool isUnbroken(const Cells& cells) {
    std::set<Cell> left(cells.begin(), cells.end());
    for (Cells open = {cells.front()}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        if (left.erase(cell) > 0) {
            std::ranges::transform(headings, std::back_inserter(open),
                                   [&](Cell step) { return cell + step; });
        }
    }
    return left.empty();
}

class SvgLevelTest : public QObject {
    Q_OBJECT

private slots:
    void aCircleIsOneObjectAtItsExactCenter() {
        for (const char* shape :
             {"<circle cx='27' cy='65' r='14'/>",
              "<ellipse cx='27' cy='65' rx='9' ry='2' transform='rotate(30 27 65)'/>",
              "<rect x='22' y='60' width='10' height='10' rx='5'/>",
              "<circle cx='27' cy='65' r='9' fill='none' stroke='#000'/>",
              "<path d='M37 65c0 5.5-4.5 10-10 10s-10-4.5-10-10 4.5-10 10-10 10 4.5 10 10z'/>"}) {
            QCOMPARE(summaryOf(importShapes(shape)), "Wall 2.2,3");
        }
        QCOMPARE(
            importShapes("<circle cx='50' cy='50' r='20'/>", {{"shapes", "fill"}})->level.objects.count(),
            12U);
        QCOMPARE(importShapes("<path d='M30 50a20 20 0 0 1 40 0z'/>")->level.objects.count(), 6U);
    }

    void fillsTheCellsWhoseCentersItCovers() {
        QCOMPARE(summaryOf(importShapes("<polygon points='0,100 32,100 0,68'/>")),
                 "Wall 0,0; Wall 0,1; Wall 0,2; Wall 1,0; Wall 1,1; Wall 2,0");
        const QByteArray ring = "<path d='M0 0h30v30h-30zM10 10h10v10h-10z' fill-rule='%1'/>";
        QCOMPARE(importShapes(QString(ring).arg("evenodd").toUtf8())->level.objects.count(), 8U);
        QCOMPARE(importShapes(QString(ring).arg("nonzero").toUtf8())->level.objects.count(), 9U);
    }

    void aThinShapeGivesAnUnbrokenRun() {
        QCOMPARE(summaryOf(importShapes("<rect x='10' y='91' width='30' height='1'/>")),
                 "Wall 1,0; Wall 2,0; Wall 3,0");
        QCOMPARE(summaryOf(importShapes("<path d='M1 99h2l-1-2z'/>")), "Wall 0,0");
        QCOMPARE(importShapes("<rect x='10' y='10' width='40' height='40' fill='none' stroke='#000'/>")
                     ->level.objects.count(),
                 16U);
        Random random(4);
        for (int round = 0; round < 60; ++round) {
            const QString turned = QString("transform='translate(%1 %2) rotate(%3)'/>")
                                       .arg(random.unit() * 50)
                                       .arg(random.unit() * 50)
                                       .arg(random.below(24) * 15);
            for (const QString shape : {"<rect width='120' height='2' ",
                                        "<path d='M0 0L60 0C90 0 90 50 20 70' fill='none' stroke='#000' ",
                                        "<path d='M0 0h50v20h80v3h-80v27h-50z' "}) {
                const Cells cells = cellsOf(importShapes((shape + turned).toUtf8())->level, "Wall");
                QVERIFY2(cells.size() >= 11 && isUnbroken(cells), qPrintable(shape + turned));
            }
        }
    }

    void laterShapesCoverEarlierOnes() {
        const QByteArray floor = "<rect y='90' width='30' height='10'/>";
        const QByteArray middle = "<rect x='10' y='90' width='10' height='10' fill='lime'/>";
        const QByteArray player = "<circle cx='15' cy='95' r='4' fill='red'/>";
        QCOMPARE(summaryOf(importShapes(floor + middle + player)),
                 "Ground 1,0; Player 1,0; Wall 0,0; Wall 2,0");
        QCOMPARE(summaryOf(importShapes(player + middle)), "Ground 1,0");
        QCOMPARE(summaryOf(importShapes(floor + player + middle, {{"map", QJsonArray{"#00ff00="}}})),
                 "Wall 0,0; Wall 2,0");
    }

    void rulesMatchIdsClassesAndLayers() {
        const QByteArray body = "<g inkscape:label='Traps'><circle cx='5' cy='95' r='1'/><circle class='a "
                                "gold' cx='15' cy='95' r='1'/>"
                                "<circle id='abcdef' class='gold' cx='25' cy='95' r='1'/></g><rect id='way' "
                                "y='80' width='30' height='10'/>";
        const QJsonArray rules{"layer:Traps=Spikes", ".gold=Coin", "id:abcdef=KeyRed", "#way=Exit"};
        QCOMPARE(summaryOf(importShapes(body, {{"map", rules}, {"place", QJsonArray{"#way=one"}}})),
                 "Coin 1,0; Exit 1,1; KeyRed 2,0; Spikes 0,0");
    }

    void exactRectanglesKeepRotationAndScale() {
        const QByteArray plank = "<rect x='10' y='45' width='40' height='5' transform='rotate(30 30 47.5)'/>";
        QCOMPARE(sortedRecords(importShapes(plank, {{"shapes", "exact"}})->level),
                 {"Wall:2.5,4.75,0,0,0,330,scale=4 0.5 1"});
        QCOMPARE(sortedRecords(importShapes(plank, {{"shapes", "exact"}, {"plane", "XZ"}})->level),
                 {"Wall:2.5,0,4.75,0,30,0,scale=4 1 0.5"});
    }

    void statesItsGuessOfTheUnits() {
        const auto loaded =
            importBytes(svgPage("<rect width='96' height='32'/><rect y='64' width='32' height='64'/>",
                                "viewBox='0 0 640 480'"),
                        "svg");
        QCOMPARE(loaded->level.objects.count(), 5U);
        QVERIFY(loaded->notes.first().startsWith("Guessed the units per cell: 32."));
    }

    void readsSvgz() {
        QCOMPARE(summaryOf(importBytes(gzipped(svgPage("<circle cx='5' cy='95' r='4'/>")), "svgz",
                                       {{"units", 10}})),
                 "Wall 0,0");
        VERIFY_REFUSED(importBytes(gzipped(svgPage({})).chopped(9), "svgz"), "partly written");
    }

    void exportImportsAsTheSameObjects() {
        const QTemporaryDir folder;
        const Level level = levelFromText(
            "L\nPath:-2.1,0,0,270,0,0\nPath:0,0,0,270,0,0\nPath:2.1,1.5,0,270,90,0\nCoin:0,1,0,0,0,0\n"
            "Wall:4.33,0,-7.1,0,30,0,scale=4 1 1\nA <b> & "
            "\"c\":6.3,0,0,0,0,0,next=L%2C2\nPath:0,0,0,270,0,0\n");
        VERIFY_OK(exportLevel(level, folder.filePath("L.svg")));
        const auto loaded = importLevel(folder.filePath("L.svg"));
        VERIFY_OK(loaded);
        QCOMPARE(sortedRecords(loaded->level), sortedRecords(level));
        QVERIFY(loaded->level.grid == level.grid);
    }

    void anExportedShapeCanBeMovedAndRecolored() {
        const QTemporaryDir folder;
        VERIFY_OK(exportLevel(levelFromRows({"@$"}, Plane::XY), folder.filePath("L.svg")));
        QByteArray svg = bytesOf(folder.filePath("L.svg"));
        svg.replace("fill=\"#ff0000\"", "fill=\"#ff0000\" transform=\"translate(0 -20)\"")
            .replace("fill=\"#ffff00\"", "fill=\"blue\"");
        QCOMPARE(summaryOf(importBytes(svg, "svg")), "EnemyGuard 1,0; Player 0,2");
    }

    void refusesPastEachLimit() {
        QCOMPARE(summaryOf(importShapes(QByteArray("<g>").repeated(255) + "<circle cx='5' cy='95' r='4'/>" +
                                        QByteArray("</g>").repeated(255))),
                 "Wall 0,0");
        VERIFY_REFUSED(importShapes(QByteArray("<g>").repeated(300) + QByteArray("</g>").repeated(300)),
                       "256 levels");
        QString chain = "<rect id='n0' width='1' height='1'/>";
        QString bomb = chain;
        for (int at = 1; at < 300; ++at) {
            chain += QString("<use id='n%1' href='#n%2'/>").arg(at).arg(at - 1);
            bomb += at < 40
                        ? QString("<g id='n%1'><use href='#n%2'/><use href='#n%2'/></g>").arg(at).arg(at - 1)
                        : "";
        }
        VERIFY_REFUSED(importShapes(chain.toUtf8()), "256 levels");
        VERIFY_REFUSED(importShapes(bomb.toUtf8()), "5 million shapes");
        VERIFY_REFUSED(importShapes("<rect width='1e5' height='1e5'/>"), "20 million objects");
        VERIFY_REFUSED(importShapes("<rect width='1' height='1e20'/>"), "20 million objects");
        VERIFY_REFUSED(importShapes("<circle cx='1e20' r='1'/><circle cx='1e12' r='1'/>"), "billion cells");
        VERIFY_REFUSED(importBytes(svgPage("<rect").chopped(6), "svg"), "partly written");
        VERIFY_REFUSED(importBytes("<html/>", "svg"), "not an SVG");
    }

    void costFollowsObjectsAndNotArea() {
        const QByteArray body =
            "<rect x='-1e9' y='-1e9' width='2e9' height='2e9' fill='white'/><rect x='1e7' y='-1e7' "
            "width='10' height='10'/><rect y='90' width='10' height='10'/>";
        QCOMPARE(importShapes(body, {{"map", QJsonArray{"#ffffff="}}})->level.objects.count(), 2U);
    }

    void realDrawingsImportWithDefaultSettings() {
        if (samplePath("real/svg").isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        for (const QFileInfo& file : QDir(samplePath("real/svg")).entryInfoList({"*.svg"})) {
            const auto loaded = importLevel(file.filePath());
            VERIFY_OK(loaded);
            // The pool is 16 circles and three red polygons, each of which is one Player.
            const std::size_t count = loaded->level.objects.count();
            QVERIFY2(file.fileName().endsWith("__Pool.svg") ? count == 19 : count > 50,
                     qPrintable(file.fileName()));
        }
    }

private:
    static QByteArray gzipped(const QByteArray& bytes) {
        const QTemporaryDir folder;
        const QString path = folder.filePath("packed");
        gzFile file = gzopen(QFile::encodeName(path).constData(), "wb");
        gzwrite(file, bytes.constData(), static_cast<unsigned>(bytes.size()));
        gzclose(file);
        return bytesOf(path);
    }
};

const Suite<SvgLevelTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "svg_level_test.moc"
