#include "core/generate/terrain/generated_ground.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/terrain_fixtures.h"

#include <QLineF>
#include <QThreadPool>

#include <set>

namespace levelweft {
namespace {

std::shared_ptr<const GeneratedGround> generated(const Level& level) {
    return GeneratedGround::of(*level.recipes.at(0), level.assets).value();
}

Field heightsOf(const QJsonObject& changes) {
    const auto ground = generated(terrainLevel(changes));
    return ground->patch(ground->extent()).heights;
}

QStringList plantRecords(const Level& level) {
    return sortedRecords(level).filter(QRegularExpression("^(?!Terrain)"));
}

} // namespace

class TerrainTest : public QObject {
    Q_OBJECT

private slots:
    void neighborsAgreeExactlyAtTheirEdge_data() {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<int>("origin");
        for (const char* preset : {"meadows", "alpine", "islands", "canyon"}) {
            QTest::addRow("%s", preset) << preset << -20;
            QTest::addRow("%s, far out", preset) << preset << 5'000'000;
        }
    }

    void neighborsAgreeExactlyAtTheirEdge() {
        QFETCH(QString, preset);
        QFETCH(int, origin);
        const auto ground = generated(withTerrain({}, presetValues(preset).set("size", 33)));
        const Patch east = ground->patch({origin + 32, origin - 5, 20, 38});
        const Patch west = ground->patch({origin, origin, 33, 33});
        const auto agree = [](const Field& western, const Field& eastern) {
            return (western.row(32) == eastern.row(0).tail(33)).all();
        };
        QVERIFY(agree(west.heights, east.heights));
        QVERIFY(agree(west.riseX, east.riseX) && agree(west.riseZ, east.riseZ));
        const Splat westSplat = ground->splat(west);
        const Splat eastSplat = ground->splat(east);
        Field total = Field::Zero(33, 33);
        for (int layer = 0; layer < SplatLayerCount; ++layer) {
            QVERIFY(agree(westSplat.weights[layer], eastSplat.weights[layer]));
            QVERIFY(westSplat.weights[layer].minCoeff() >= 0);
            total += westSplat.weights[layer];
        }
        QVERIFY((total - 1).abs().maxCoeff() < 1e-6F);
    }

    void plantsDoNotDependOnWhereTheAreaIsCut() {
        const QStringList whole = plantRecords(terrainLevel({{"origin", "-32,-32"}, {"details", "objects"}}));
        QStringList quarters;
        for (const char* origin : {"0,0", "-32,0", "0,-32", "-32,-32"}) {
            quarters +=
                plantRecords(terrainLevel({{"origin", origin}, {"size", 33}, {"details", "objects"}}));
        }
        quarters.removeDuplicates();
        quarters.sort();
        QVERIFY(whole.size() > 500);
        QCOMPARE(quarters, whole);
    }

    void theOutputIsTheSameOnAnyNumberOfThreadsAndAnyMachine() {
        QThreadPool* pool = QThreadPool::globalInstance();
        const auto restore =
            qScopeGuard([pool, count = pool->maxThreadCount()] { pool->setMaxThreadCount(count); });
        for (const int threads : {1, 5}) {
            pool->setMaxThreadCount(threads);
            // When this changes, saved levels no longer regenerate alike: raise the recipe's version.
            QCOMPARE(terrainLevel({{"size", 257}}).recipes.at(0)->digest, "259ab0895701c26c");
        }
    }

    void plantsStandOnDryGentleGroundAndKeepTheirDistance() {
        const Level level = terrainLevel({{"size", 129},
                                          {"pine-density", 1},
                                          {"pine-low", 0},
                                          {"pine-max-slope", 20},
                                          {"pine-min-slope", 5},
                                          {"details", "objects"}});
        const auto ground = groundOf(level, {});
        QList<QPointF> pines;
        std::set<std::string_view> kinds;
        for (const Object& plant : level.objects.all()) {
            if (isTerrainLine(plant)) {
                continue;
            }
            const auto [x, y, z] = plant.position;
            kinds.insert(plant.prefab.view());
            QVERIFY(std::abs(y - ground->heightAt(x, z)) < 0.006);
            QVERIFY(y > *ground->seaLevel());
            const double rise = std::hypot(ground->heightAt(x + 1, z) - ground->heightAt(x - 1, z),
                                           ground->heightAt(x, z + 1) - ground->heightAt(x, z - 1)) /
                                2;
            const double degrees = qRadiansToDegrees(std::atan(rise));
            QVERIFY(degrees < 38.1);
            if (plant.prefab.view() == "TreePine") {
                QVERIFY(degrees > 4.9 && degrees < 20.1);
                QVERIFY(std::ranges::all_of(pines, [&](QPointF other) {
                    return QLineF(other, {plant.position.x, plant.position.z}).length() >= 5;
                }));
                pines += QPointF(x, z);
            }
        }
        QCOMPARE(kinds.size(), plantKinds.size());
        QVERIFY(pines.size() > 40);
    }

    void eachShapingValueDoesWhatItSays() {
        QVERIFY(heightsOf({{"mountains", 0}}).maxCoeff() < 7);
        QVERIFY(heightsOf({{"mountains", 1}}).mean() > 10);
        QVERIFY(heightsOf({{"mountains", 1}, {"curve-middle", 0}}).mean() <
                heightsOf({{"mountains", 1}}).mean() - 2);
        const Field stepped = heightsOf({{"terraces", 4}, {"terrace-strength", 1}});
        QVERIFY(((stepped / 5 - (stepped / 5).round()).abs() < 1e-5F).count() > stepped.size() / 2);
        const Field island = heightsOf({{"island-size", 64}});
        QCOMPARE(island.row(0).maxCoeff() + island.col(64).maxCoeff(), 0.0F);
        QVERIFY(island(32, 32) > 1);
        QVERIFY((heightsOf({{"seed", 2}}) != heightsOf({})).any());
    }

    void bandsDecideTheLayers() {
        const auto mean = [](const QJsonObject& changes, SplatLayer layer) {
            const auto ground = generated(terrainLevel(changes));
            return ground->splat(ground->patch(ground->extent())).weights[layer].mean();
        };
        QCOMPARE(mean({{"snow-height", 1}}, Snow), 0.0F);
        QVERIFY(mean({{"snow-height", 0}}, Snow) > 0.8F);
        QVERIFY(mean({{"rock-slope", 3}}, Rock) > 0.6F);
        QVERIFY(mean({{"sand-band", 0.8}}, Sand) > 0.7F);
        QVERIFY(mean({{"meadow-share", 1}}, Grass) < 0.01F);
    }

    void aNewPresetKeepsWhatTheDesignerChanged() {
        const Level meadows = withTerrain({}, presetValues("meadows").set("size", 33).set("height", 55));
        RecipeRequest request = requestOf(meadows);
        request.values.set("preset", "alpine");
        const Values values = regenerate(meadows, request, Palette::builtIn())->level.recipes.at(0)->values;
        QCOMPARE(values, presetValues("alpine").set("size", 33).set("height", 55));
    }

    void blocksGiveOneTileACellAtSteppedHeights() {
        const Level level =
            terrainLevel({{"style", "blocks"}, {"size", 40}, {"step", 0.5}, {"spacing", 2.1}});
        std::map<Cell, float> tiles;
        for (const Object& object : level.objects.all()) {
            const Cell cell = level.grid.cellOf(object.position);
            QVERIFY(level.grid.isOnGrid(object.position));
            QVERIFY(std::abs(std::remainder(object.position.y, 1.05)) < 1e-4);
            if (object.prefab.view().starts_with("Tile")) {
                QVERIFY(tiles.emplace(cell, object.position.y).second);
            } else {
                QCOMPARE(object.position.y, tiles.at(cell));
            }
        }
        QCOMPARE(tiles.size(), 1600U);
        QVERIFY(!groundOf(level, {}));
    }

    void aProfileIsSolidGroundOnXY() {
        const Level level = terrainLevel({{"style", "profile"}, {"size", 50}});
        QCOMPARE(level.grid.plane, Plane::XY);
        std::map<int, int> columns;
        for (const Object& object : level.objects.all()) {
            QCOMPARE(object.position.z, 0.0F);
            if (object.prefab.view() == "Ground") {
                QCOMPARE(level.grid.cellOf(object.position).v,
                         columns[level.grid.cellOf(object.position).u]++);
            }
        }
        QCOMPARE(columns.size(), 50U);
        QVERIFY(
            std::ranges::any_of(columns, [&](const auto& column) { return column.second != columns.at(0); }));
    }

    void tooMuchIsRefused() {
        const auto run = [](const QJsonObject& changes) {
            return regenerate({}, terrainRequest(Values(changes)), Palette::builtIn());
        };
        VERIFY_REFUSED(run({{"size", 4098}}), "4097");
        VERIFY_REFUSED(run({{"size", 4097}, {"tiles", "3x3"}}), "8193");
        VERIFY_REFUSED(run({{"size", 4097}, {"tiles", "2x1"}, {"style", "blocks"}}), "20 million");
        VERIFY_REFUSED(run({{"height", 10000}, {"spacing", 0.01}, {"style", "profile"}}), "20 million");
    }
};

const Suite<TerrainTest> suite(__FILE__);

} // namespace levelweft

#include "terrain_test.moc"
