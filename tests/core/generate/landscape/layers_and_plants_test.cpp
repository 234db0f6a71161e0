#include "core/base/random.h"
#include "core/format/level_file.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/sculpt/sculptor.h"
#include "tests/support/landscape_fixtures.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QTemporaryDir>

namespace levelweft {
namespace {

Level dabbed(const Level& level, SculptBrush::Kind kind, const QString& subject, QPointF point) {
    Sculptor sculptor = Sculptor::of(level).value();
    sculptor.press({kind, 14, 0.5, subject}, point);
    return regenerate(level, sculptor.request(), Palette::builtIn()).value().level;
}

std::size_t oaksWithin(const Level& level, double radius) {
    return std::ranges::count_if(placesOf(level, "TreeOak"),
                                 [&](QPointF oak) { return lengthOf(oak - QPointF(32, 32)) < radius; });
}

const QJsonObject flatAndDry{{"mountains", 0}, {"sea-level", 0}, {"oak-spacing", 2}, {"oak-density", 1}};

} // namespace

class LayersAndPlantsTest : public QObject {
    Q_OBJECT

private slots:
    void aPaintedLayerStaysUnderANewSeedAndCanBeTakenOff() {
        Level level =
            changedTerrain(terrainLevel(flatAndDry), {{"layer", QJsonArray{"name=Mud,color=#403020"}}});
        level = changedTerrain(dabbed(level, SculptBrush::PaintLayer, "Mud", {32, 32}), {{"seed", 9}});
        QCOMPARE(weightAt(level, "Mud", 32, 32), 1.0F);
        QCOMPARE(weightAt(level, "Mud", 32, 50), 0.0F);
        QCOMPARE(oaksWithin(level, 6), 0U);
        const Level over = dabbed(level, SculptBrush::PaintLayer, "Snow", {38, 32});
        QCOMPARE(weightAt(over, "Snow", 38, 32), 1.0F);
        Field total = Field::Zero(65, 65);
        for (const Field& weights : generatedGround(over)->splat(wholePatch(over)).weights) {
            QVERIFY(weights.minCoeff() > -1e-6F);
            total += weights;
        }
        QVERIFY((total - 1).abs().maxCoeff() < 1e-5F);
        QCOMPARE(weightAt(dabbed(level, SculptBrush::EraseLayers, {}, {32, 32}), "Mud", 32, 32), 0.0F);
        QVERIFY(
            changedTerrain(level, {{"layer", QJsonArray()}}).recipes[0]->data["paintedLayers"].isUndefined());
    }

    void aForestThatIsKeptToOneValleyStaysThere() {
        const Level wild = terrainLevel(flatAndDry);
        Level kept = dabbed(changedTerrain(wild, {{"plant", QJsonArray{"name=oak,wild=false"}}}),
                            SculptBrush::GrowPlant, "oak", {32, 32});
        Level cleared = dabbed(wild, SculptBrush::KeepPlantOut, "oak", {32, 32});
        QCOMPARE(oaksWithin(dabbed(cleared, SculptBrush::ErasePlant, "oak", {32, 32}), 9),
                 oaksWithin(wild, 9));
        for (int seed = 2; seed < 6; ++seed) {
            kept = changedTerrain(kept, {{"seed", seed}});
            cleared = changedTerrain(cleared, {{"seed", seed}});
            QVERIFY(oaksWithin(kept, 14) > 20);
            QCOMPARE(oaksWithin(kept, 100), oaksWithin(kept, 14));
            QCOMPARE(oaksWithin(cleared, 9), 0U);
            QVERIFY(oaksWithin(cleared, 100) > 100);
        }
    }

    void theDesignersOwnPlantsGrowAsObjectsAndAsMaps() {
        const Level level = terrainLevel(
            {{"plant", QJsonArray{"name=oak,prefab=Palm", "name=pine,removed=true", "name=Bush,density=1",
                                  "name=Moss,prefab=My Moss,kind=detail,density=1"}}});
        QCOMPARE(placesOf(level, "Palm"), placesOf(terrainLevel(), "TreeOak"));
        QVERIFY(placesOf(level, "TreePine").empty() && !placesOf(level, "Bush").empty());
        QCOMPARE(terrainLinesOf(level)[0].details.back().first, "My Moss");
        VERIFY_REFUSED(triedTerrain({{"plant", QJsonArray{"name=More,prefab=GrassShort,kind=detail"}}}),
                       "density map of its own");
    }

    void aListIsWrittenAsItIsRead() {
        Random random(3);
        for (const EntryList* list : {&layerList(), &plantList()}) {
            Values values = smallTerrain();
            for (int step = 0; step < 40; ++step) {
                ListEntries entries = list->read(values).value();
                if (random.chance(0.3) && entries.size() > 1) {
                    entries.erase(entries.begin() + random.below(entries.size()));
                } else if (random.chance(0.4) && entries.size() < 16) {
                    entries.push_back(list->entryNamed(freeEntryName(entries, "Own")));
                    entries.back().set(list == &plantList() ? "prefab" : "tile", "Thing");
                }
                entries[random.below(entries.size())].set("high", random.below(100) / 100.0);
                values = list->written(values, entries);
                QVERIFY(list->read(values).value() == entries);
            }
        }
    }

    void aStandardPlantKeepsItsFlags() {
        ListEntries plants = plantList().read(smallTerrain()).value();
        plants[0].set("density", 0.9);
        QCOMPARE(plantList().written(smallTerrain(), plants), smallTerrain({{"oak-density", 0.9}}));
    }

    void ownLayersAreSavedWithTheirTextures() {
        const QTemporaryDir folder;
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(0x2040c0);
        picture.save(folder.filePath("blue, dark.png"));
        const QString path = folder.filePath("A.txt");
        QStringList arguments = {
            "terrain", path,
            "--size",  "33",
            "--layer", "name=Sand,removed=true",
            "--layer", "name=Slate,cover=1,tiling=2.5,texture=" + folder.filePath("blue, dark.png")};
        for (const char* name : {"A", "B", "C", "D"}) {
            arguments += {"--layer", QString("name=") + name};
        }
        QCOMPARE(runCli(arguments).status, 0);
        QFile::remove(folder.filePath("blue, dark.png"));
        QVERIFY(!bytesOf(folder.filePath("A.weft")).contains("dark"));
        QCOMPARE(
            runCli({"regenerate", path, "--set", "seed=4", "--set", "layer=name=D,color=#ff0000"}).status, 0);
        QFile::remove(folder.filePath("A.weft"));
        const Level level = loadLevel(path)->level;
        QCOMPARE(terrainLinesOf(level)[0].splats.size(), 3);
        const auto ground = groundOf(level, path);
        const GroundLayer& slate = ground->layers().at(4);
        QCOMPARE(slate.name, "Slate");
        QCOMPARE(slate.texture->pixel(3, 3), 0xff2040c0);
        QCOMPARE(slate.color, 0x2040c0U);
        QCOMPARE(slate.tiling, 2.5F);
        QCOMPARE(ground->layers().back().color, 0xff0000U);
        QCOMPARE(ground->splat(ground->patch({0, 0, 33, 33})).weights[4].minCoeff(), 1.0F);
    }

    void badLayersAreRefused() {
        const auto tried = [](const QString& text) { return triedTerrain({{"layer", QJsonArray{text}}}); };
        VERIFY_REFUSED(tried("name=Two words"), "needs name=");
        VERIFY_REFUSED(tried("name=A,color=reddish"), "#rrggbb");
        VERIFY_REFUSED(tried("name=A,texture=" + sourcePath("README.md")), "cannot be read");
    }
};

const Suite<LayersAndPlantsTest> suite(__FILE__);

} // namespace levelweft

#include "layers_and_plants_test.moc"
