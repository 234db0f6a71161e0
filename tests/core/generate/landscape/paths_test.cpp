#include "core/base/random.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/paths/curve.h"
#include "tests/support/landscape_fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

Level withPaths(const QStringList& paths, QJsonObject changes = {}) {
    changes["path"] = QJsonArray::fromStringList(paths);
    return terrainLevel(changes);
}

/// The rise per unit, up or down, from point to point along the middle of the first path.
Eigen::ArrayXd slopesAlong(const Level& level, const Ground& ground) {
    std::vector<double> slopes;
    for (const QPolygonF& run : curveThrough(pointsOf(pathList().read(level.recipes[0]->values)->at(0)))) {
        for (qsizetype at = 1; at < run.size(); ++at) {
            const double rise =
                ground.heightAt(run[at].x(), run[at].y()) - ground.heightAt(run[at - 1].x(), run[at - 1].y());
            slopes.push_back(std::abs(rise) / lengthOf(run[at] - run[at - 1]));
        }
    }
    return Eigen::Map<Eigen::ArrayXd>(slopes.data(), std::ssize(slopes));
}

} // namespace

class PathsTest : public QObject {
    Q_OBJECT

private slots:
    void aRoadGradesPaintsAndClearsUnderAnySeed() {
        Level level = withPaths(
            {"name=Lane,points=2 32;62 32,width=6,grade=25"},
            {{"mountains", 1}, {"wavelength", 20}, {"oak-density", 1}, {"oak-spacing", 2}, {"oak-high", 1}});
        for (int seed = 1; seed <= 5; ++seed) {
            level = changedTerrain(level, {{"seed", seed}});
            const auto ground = generatedGround(level);
            QVERIFY(slopesAlong(level, *ground).maxCoeff() < 0.26);
            QVERIFY(slopesAlong(level, *generatedGround(changedTerrain(level, {{"path", QJsonArray()}})))
                        .maxCoeff() > 0.3);
            for (int x = 6; x < 60; x += 9) {
                QVERIFY(std::abs(ground->heightAt(x, 30) - ground->heightAt(x, 34)) < 0.02);
                QCOMPARE(ground->waterDepthAt(x, 32), 0.0);
                QCOMPARE(weightAt(level, "Dirt", x, 33), 1.0F);
                QCOMPARE(weightAt(level, "Dirt", x, 38), 0.0F);
            }
            for (const QPointF oak : placesOf(level, "TreeOak")) {
                QVERIFY(std::abs(oak.y() - 32) > 3);
            }
            for (const PlantDensity& growth : ground->growth(ground->patch({2, 30, 60, 5}))) {
                QCOMPARE(growth.density.maxCoeff(), 0.0F);
            }
        }
    }

    void aRoadIntoACityMeetsItsStreets() {
        for (int seed = 1; seed <= 5; ++seed) {
            const Level land = withPaths({"name=Lane,points=2 32;60 32,width=6,grade=25"},
                                         {{"mountains", 1}, {"wavelength", 20}, {"seed", seed}});
            const RecipeRequest city{.kind = "maze",
                                     .values = Values().set("style", "city").set("size", "3x3"),
                                     .place = {.at = {48, 26}, .tileSize = 2}};
            const Level level = regenerate(land, city, Palette::builtIn())->level;
            const auto ground = generatedGround(level);
            const double needed = std::abs(ground->heightAt(48, 32) - ground->heightAt(2, 32)) / 45;
            QVERIFY(slopesAlong(level, *ground).maxCoeff() < std::max(needed, 0.25) + 0.02);
        }
    }

    void aDrawnRiverHoldsItsWaterAndNeverRunsUphill() {
        for (int seed = 1; seed <= 5; ++seed) {
            const Level level = withPaths({"name=Brook,kind=river,points=4 32;60 32,depth=1.5"},
                                          {{"seed", seed}, {"sea-level", 0}, {"plains-height", 0.4}});
            const Patch patch = wholePatch(level);
            const float way = patch.water(4, 32) > patch.water(60, 32) ? 1 : -1;
            for (int x = 6; x < 59; ++x) {
                QVERIFY(std::abs(patch.water(x, 32) - patch.heights(x, 32) - 1.5) < 0.01);
                QVERIFY((patch.water(x, 32) - patch.water(x + 1, 32)) * way > -1e-3F);
                QVERIFY(patch.heights(x, 35) > patch.water(x, 35) &&
                        patch.heights(x, 29) > patch.water(x, 29));
            }
        }
    }

    void aRoadCrossesARiverAboveTheWater() {
        const Level level =
            withPaths({"name=Lane,points=32 4;32 60", "name=Brook,kind=river,points=4 32;60 32"},
                      {{"mountains", 0}, {"sea-level", 0}});
        QCOMPARE(generatedGround(level)->waterDepthAt(32, 32), 0.0);
        QVERIFY(generatedGround(level)->waterDepthAt(12, 32) > 1);
    }

    void aFoundWayIsGentlerThanTheStraightOne() {
        for (int seed = 1; seed <= 3; ++seed) {
            const QJsonObject hills{{"seed", seed}, {"size", 129}, {"mountains", 0.7}, {"sea-level", 0}};
            const auto land = generatedGround(terrainLevel(hills));
            const Level found = withPaths({"name=Way,points=8 20;120 110,find-way=true"}, hills);
            const Values way = pathList().read(found.recipes[0]->values)->at(0);
            QVERIFY(!way.flag("find-way"));
            QCOMPARE(pointsOf(way).first(), QPointF(8, 20));
            QCOMPARE(pointsOf(way).last(), QPointF(120, 110));
            const double gentle = slopesAlong(found, *land).square().mean();
            const double straight =
                slopesAlong(withPaths({"name=Way,points=8 20;120 110"}, hills), *land).square().mean();
            QVERIFY2(gentle < straight * 0.6, qPrintable(QString("%1 %2").arg(gentle).arg(straight)));
        }
    }

    void prefabsAreLaidAlongBothSidesOnTheGround() {
        const Level level =
            withPaths({"name=Lane,points=10 30;50 30,along=Lamp,every=10,width=4,offset=1,scale=2"});
        const Objects lamps = level.objects.at(objectsNamed(level, Name("Lamp")));
        QCOMPARE(lamps.size(), 8U);
        for (const Object& lamp : lamps) {
            QCOMPARE(std::abs(lamp.position.z - 30), 3.0F);
            QCOMPARE(std::fmod(lamp.position.x, 10.0F), 5.0F);
            QCOMPARE(lamp.rotation.y, lamp.position.z < 30 ? 0.0F : 180.0F);
            QCOMPARE(lamp.fields.scale().x, 2.0F);
            QVERIFY(std::abs(lamp.position.y -
                             generatedGround(level)->heightAt(lamp.position.x, lamp.position.z)) < 0.02);
        }
    }

    void whatIsKeptDuringADragEqualsAFreshRun() {
        const QJsonObject wide{{"size", 129}, {"tiles", "3x1"}};
        Level level = terrainLevel(wide);
        Random random(5);
        for (int step = 0; step < 4; ++step) {
            const QString road = QString("name=Lane,points=5 60;%1 %2;200 70;290 60;380 60,along=Coin")
                                     .arg(random.between(20, 180))
                                     .arg(random.between(0, 128));
            const auto before = generatedGround(level);
            level = changedTerrain(level, {{"path", QJsonArray{road}}});
            QCOMPARE(sortedRecords(level), sortedRecords(withPaths({road}, wide)));
            QCOMPARE(before->cacheKeyOver({330, 100, 20, 20}) ==
                         generatedGround(level)->cacheKeyOver({330, 100, 20, 20}),
                     step > 0);
        }
    }

    void aSampleIsTheSameInAnyPatch() {
        const Level level =
            withPaths({"name=A,points=3 9;30 50;34 12;60 40", "name=B,kind=river,points=5 60;50 5"},
                      {{"erosion", 0.6}, {"rivers", 2}});
        const Patch whole = wholePatch(level);
        Random random(1);
        for (int trial = 0; trial < 100; ++trial) {
            const int x = random.between(0, 60);
            const int z = random.between(0, 60);
            QCOMPARE(generatedGround(level)->patch({x, z, 2, 2, 4}).heights(1, 1),
                     whole.heights(x + 4, z + 4));
        }
    }

    void badPathsAreRefusedByName() {
        const auto tried = [](const QString& text) { return triedTerrain({{"path", QJsonArray{text}}}); };
        VERIFY_REFUSED(tried("points=1 1;5 5"), "needs name=");
        for (const char* points : {"1 1", "1 1;5", "1 1;nan 4", "1 1;1e30 4", "a b;c d"}) {
            VERIFY_REFUSED(tried(QString("name=A,points=") + points), "needs points=");
        }
        VERIFY_REFUSED(tried("name=A,points=0 0;900000 0"), "limit");
        VERIFY_REFUSED(tried("name=A,points=0 0;9 0,wide=3"), "no setting \"wide\"");
        VERIFY_OK(tried("name=A,points=5 5;5 5;5 5,along=Coin"));
    }
};

const Suite<PathsTest> suite(__FILE__);

} // namespace levelweft

#include "paths_test.moc"
