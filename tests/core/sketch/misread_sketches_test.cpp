#include "core/edit/painting.h"
#include "core/sketch/sketch_recipe.h"
#include "tests/core/sketch/sketch_fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

Result<LoadedLevel> importSample(const QString& name, const QJsonObject& values = {}) {
    return importLevel(sourcePath("tests/data/misread/" + name), {.values = Values(values)});
}

/// One cell of each color, from the left.
QByteArray cellsIn(const QByteArrayList& colors) {
    QByteArray body;
    for (int at = 0; at < colors.size(); ++at) {
        body += "<rect y='90' width='10' height='10' x='" + QByteArray::number(at * 10) + "' fill='" +
                colors[at] + "'/>";
    }
    return body;
}

QJsonObject mapping(const QJsonArray& rules) {
    return {{"map", rules}};
}

/// Sketches that are easy to misread without any error, and links made under the first edition's rules.
class MisreadSketchesTest : public QObject {
    Q_OBJECT

private slots:
    void aShortBmpHeaderHasItsMasksInside() {
        QCOMPARE(summaryOf(importSample("alpha-header.bmp")),
                 "Coin 4,2; Player 1,1; Wall 0,0; Wall 1,0; Wall 2,0; Wall 4,0; Wall 5,0");
    }

    void anIdMatchesEscapedOrNot() {
        for (const char* rule : {"#spike_row=Spikes", "#spike_x5F_row=Spikes"}) {
            const auto loaded = importSample("escaped-layer.svg", {{"units", 10}, {"map", QJsonArray{rule}}});
            QCOMPARE(summaryOf(loaded), "Spikes 1,0; Spikes 2,0; Wall 0,0; Wall 0,1");
            QCOMPARE(loaded->notes, {});
        }
        QCOMPARE(unescapedId("_x31_st_x5F_x41__x00E9__xZ_"), "1st_x41_\u00e9_xZ_");
    }

    void aRuleWinsThroughoutItsTolerance() {
        const QByteArray reds = cellsIn({"#f00", "#f60000", "#f50000"});
        QCOMPARE(summaryOf(importShapes(reds, mapping({"#fe0000=Lava"}))),
                 "Color_F50000 2,0; Lava 0,0; Lava 1,0");
        QCOMPARE(summaryOf(importShapes(cellsIn({"#404040", "#404040", "#505050"}),
                                        {{"unmapped", "merge"}, {"map", QJsonArray{"#515151=Rock"}}})),
                 "Color_404040 0,0; Color_404040 1,0; Rock 2,0");
    }

    void aRealMapHasTenLavaAndOneWhite() {
        const QString path = samplePath("real/png/EloToJaa-LabirynthTeleportGame__Map1.png");
        if (path.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        const Level level = importLevel(path, {.values = Values(mapping({"#fe0000=Lava"}))})->level;
        QCOMPARE(cellsOf(level, "Lava").size(), 10U);
        QVERIFY(cellsOf(level, "Player").empty());
        QCOMPARE(
            std::ranges::count_if(prefabCounts(level),
                                  [](const auto& entry) { return entry.first.text().startsWith("Color_F"); }),
            1);
    }

    void aRuleThatMatchesNothingIsReported() {
        QJsonObject values = mapping({"#000001=Rock", "#123456=Lava", ".coin=Coin"});
        values["place"] = QJsonArray{"#door=one"};
        QCOMPARE(importShapes(cellsIn({"#000"}), values)->notes,
                 QStringList({"The map rule #123456=Lava matches nothing in the sketch.",
                              "The map rule .coin=Coin matches nothing in the sketch.",
                              "The place rule #door=one matches nothing in the sketch."}));
    }

    void nearUnmappedColorsTakeTheCommonestOnesPrefab() {
        const QByteArray grays = cellsIn({"#808080", "#818181", "#818181", "#8a8a8a"});
        QCOMPARE(summaryOf(importShapes(grays)),
                 "Color_818181 0,0; Color_818181 1,0; Color_818181 2,0; Color_8A8A8A 3,0");
        QCOMPARE(cellsOf(importShapes(grays, {{"tolerance", 0}})->level, "Color_808080").size(), 1U);
    }

    void aSpawnKeyOrPickupIsOneObjectWhateverItsShape() {
        const QByteArray pieces = "<rect x='12' y='92' width='16' height='6' fill='#ff0'/>"
                                  "<path d='M5 55H85' stroke='#f00'/>";
        QCOMPARE(summaryOf(importShapes(pieces)), "Coin 1.5,0; Player 4,4");
        QCOMPARE(summaryOf(importShapes(pieces, {{"place", QJsonArray{"#ffff00=fill"}}})),
                 "Coin 1,0; Coin 2,0; Player 4,4");
        const QByteArray nested = "<g id='keys'><rect y='90' width='20' height='10'/>"
                                  "<rect id='ledge' y='80' width='20' height='10'/></g>";
        QCOMPARE(summaryOf(importShapes(nested, mapping({"#keys=KeyRed", "#ledge=Wall"}))),
                 "KeyRed 0.5,0; Wall 0,1; Wall 1,1");
    }

    void aPlainMaskClips_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QByteArray>("sameAs");
        const QByteArray room = "<path d='M20 20H80V80H20Z' ";
        const QByteArray walls = "<path fill-rule='evenodd' d='M20 20H80V80H20ZM30 30H70V70H30Z'/>";
        for (const QByteArray width : {"2", "8", "20"}) {
            QTest::addRow("inside stroke %s", width.data())
                << "<mask id='m' fill='white'>" + room + "/></mask>" + room +
                       "fill='none' stroke='#000' mask='url(#m)' stroke-width='" + width + "'/>"
                << walls;
        }
        QTest::newRow("outside stroke")
            << QByteArray(
                   "<mask id='m' maskUnits='userSpaceOnUse' x='20' y='20' width='60' height='60' "
                   "fill='black'>"
                   "<rect fill='white' x='20' y='20' width='60' height='60'/><path d='M30 "
                   "30H70V70H30Z'/></mask>"
                   "<path d='M30 30H70V70H30Z' fill='none' stroke='#000' stroke-width='20' mask='url(#m)'/>")
            << walls;
        const QByteArray page = "<rect width='100' height='100'/>";
        QTest::newRow("mask group") << "<mask id='m' style='mask-type:alpha'>" + room +
                                           "fill='#d9d9d9'/></mask><g mask='url(#m)'>" + page + "</g>"
                                    << room + "/>";
        QTest::newRow("by the box") << "<mask id='m' maskContentUnits='objectBoundingBox'><g fill='#fff' "
                                       "transform='translate(.2 .2)'>"
                                       "<rect width='.6' height='.6'/></g></mask><g mask='url(#m)'>" +
                                           page + "</g>"
                                    << room + "/>";
        QTest::newRow("empty") << "<mask id='m'/>" + room + "mask='url(#m)'/><g mask='url(#m)'>" + page +
                                      "</g>" + cellsIn({"#000"})
                               << cellsIn({"#000"});
    }

    void aPlainMaskClips() {
        QFETCH(QByteArray, body);
        QFETCH(QByteArray, sameAs);
        const auto loaded = importShapes(body);
        QCOMPARE(summaryOf(loaded), summaryOf(importShapes(sameAs)));
        QCOMPARE(loaded->notes, {});
    }

    void aSoftMaskIsStillListedAsSkipped() {
        const auto loaded = importShapes("<mask id='m'><rect width='10' height='100' fill='gray'/></mask>"
                                         "<g mask='url(#m)'>" +
                                         cellsIn({"#000", "#000"}) + "</g>");
        QCOMPARE(summaryOf(loaded), "Wall 0,0; Wall 1,0");
        QCOMPARE(loaded->notes, {"Skipped 1 mask."});
    }

    void anEarlierLinkKeepsItsEdition() {
        for (const QString name : {"Drawn", "Blocks"}) {
            const Level level =
                loadLevel(sourcePath("tests/data/misread/first-edition/" + name + ".txt"))->level;
            const auto again = regenerate(level, requestOf(level), Palette::builtIn());
            VERIFY_OK(again);
            QCOMPARE(levelText(again->level), levelText(level));
            QCOMPARE(again->level.recipes.at(0)->digest, level.recipes.at(0)->digest);
            QVERIFY(!again->level.recipes.at(0)->data.contains("edition"));
        }
    }

    void linkingAgainTakesTheLatestEditionAndKeepsEdits() {
        Level level = loadLevel(sourcePath("tests/data/misread/first-edition/Drawn.txt"))->level;
        level.objects.append(objectFrom("Exit:9,0,0,0,0,0"));
        RecipeRequest request = requestOf(level);
        request.data = {};
        // The link's rule for red now wins over the palette's Player.
        VERIFY_REFUSED(regenerate(level, request, Palette::builtIn()), "lose its spawn");
        removeObjects(level, objectsNamed(level, Name("Player")));
        const auto again = regenerate(level, request, Palette::builtIn());
        VERIFY_OK(again);
        const Level& relinked = again->level;
        QCOMPARE(cellsOf(level, "Coin").size(), 2U);
        QCOMPARE(cellsOf(relinked, "Coin").size(), 1U);
        QCOMPARE(cellsOf(relinked, "Exit").size(), 1U);
    }
};

const Suite<MisreadSketchesTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "misread_sketches_test.moc"
