#include "core/edit/painting.h"
#include "core/generate/terrain/sculpt/sculptor.h"
#include "core/model/ground/ground.h"
#include "core/model/objects/record.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/terrain_fixtures.h"

namespace levelweft {
namespace {

Level sculpted(const Level& level, SculptBrush::Kind kind, QPointF point, int dabs = 1) {
    Sculptor sculptor = Sculptor::of(level).value();
    sculptor.press({kind, 10, 1}, point);
    while (--dabs > 0) {
        sculptor.dab(point);
    }
    return regenerate(level, sculptor.request(), Palette::builtIn()).value().level;
}

double heightIn(const Level& level, double x, double z) {
    return groundOf(level, {})->heightAt(x, z);
}

} // namespace

class TerrainEditsTest : public QObject {
    Q_OBJECT

private slots:
    void raisedGroundRidesOnANewSeed() {
        // The point is a corner of four squares of sculpting, at negative coordinates.
        const Level plain = terrainLevel();
        const Level raised = sculpted(plain, SculptBrush::Raise, {-32, 0}, 2);
        QVERIFY(std::abs(heightIn(raised, -32, 0) - heightIn(plain, -32, 0) - 2) < 0.01);
        QVERIFY(heightIn(raised, -34, -3) > heightIn(plain, -34, -3) + 1);
        QCOMPARE(heightIn(raised, -20, 0), heightIn(plain, -20, 0));
        const Level reseeded = withTerrain(raised, smallTerrain({{"seed", 9}}));
        QVERIFY(std::abs(heightIn(reseeded, -32, 0) - heightIn(terrainLevel({{"seed", 9}}), -32, 0) - 2) <
                0.01);
        const Level lowered = sculpted(raised, SculptBrush::Lower, {-32, 0}, 2);
        QVERIFY(std::abs(heightIn(lowered, -33, 2) - heightIn(plain, -33, 2)) < 0.01);
    }

    void flattenedGroundStaysFlatUnderANewSeed() {
        const Level plain = terrainLevel({{"mountains", 1}});
        const Level flat =
            withTerrain(sculpted(plain, SculptBrush::Flatten, {30, 30}, 20), smallTerrain({{"seed", 4}}));
        for (const QPointF point : {QPointF(30, 30), QPointF(34, 28), QPointF(26.5, 33)}) {
            QVERIFY(std::abs(heightIn(flat, point.x(), point.y()) - heightIn(plain, 30, 30)) < 0.01);
        }
    }

    void smoothingTakesTheRoughnessOut() {
        const auto roughness = [](const Level& level) {
            return groundOf(level, {})->patch({27, 27, 7, 7}).riseX.abs().mean();
        };
        const Level rough = terrainLevel({{"wavelength", 4}});
        QVERIFY(roughness(sculpted(rough, SculptBrush::Smooth, {30, 30}, 8)) < roughness(rough) / 2);
    }

    void coarseLatticesSeeTheSameSculpting() {
        const auto ground = groundOf(sculpted(terrainLevel(), SculptBrush::Raise, {0, 0}, 3), {});
        const Field fine = ground->patch({-19, -19, 41, 41}).heights;
        QVERIFY((ground->patch({-19, -19, 11, 11, 4}).heights ==
                 fine(Eigen::seqN(0, 11, 4), Eigen::seqN(0, 11, 4)))
                    .all());
    }

    void movedAndDeletedTreesStaySoAndFollowTheGround() {
        const Level start = terrainLevel();
        const ObjectIds trees = treesOf(start);
        Level level = start;
        Object moved = level.objects[trees[0]];
        moved.position.x += 7.5F;
        level.objects.set(trees[0], moved);
        level.objects.remove(trees[1]);
        const ObjectId player = level.objects.add(objectFrom("Player:20,0,20,0,0,0"));
        const ObjectId balloon = level.objects.add(objectFrom("Coin:40,50,40,0,0,0"));
        keepOnGround(*groundOf(level, {}), start.objects, level.objects);
        const auto stands = [&](ObjectId id) {
            const Vec3 place = level.objects[id].position;
            return std::abs(place.y - heightIn(level, place.x, place.z)) < 0.006;
        };
        QVERIFY(stands(trees[0]) && stands(player));

        for (const int height : {21, 26, 17, 22}) {
            level = withTerrain(level, smallTerrain({{"height", height}}));
            QVERIFY(stands(trees[0]) && stands(player));
        }
        QCOMPARE(level.objects[trees[0]].position.x, moved.position.x);
        QCOMPARE(level.objects[balloon].position.y, 50.0F);
        for (const Object& object : level.objects.all()) {
            for (const ObjectId gone : {trees[0], trees[1]}) {
                QVERIFY(object.prefab != start.objects[gone].prefab ||
                        level.grid.cellOf(object.position) !=
                            level.grid.cellOf(start.objects[gone].position));
            }
        }
        level = sculpted(level, SculptBrush::Raise, {20, 20}, 4);
        QVERIFY(stands(player));
    }

    void editsAtAProfilesSurfaceFollowIt() {
        const auto values = [](int height) {
            return smallTerrain({{"style", "profile"},
                                 {"height", height},
                                 {"sea-level", 0},
                                 {"size", 200},
                                 {"oak-density", 1},
                                 {"oak-high", 1}});
        };
        const auto edited = [&](int height) {
            Level level = withTerrain({}, values(height));
            std::map<int, ObjectId> tops;
            for (const ObjectId id : objectsNamed(level, Name("Ground"))) {
                tops[qRound(level.objects[id].position.x)] = id;
            }
            const auto put = [&](const char* prefab, int column, int above) {
                const Cell top = level.grid.cellOf(level.objects[tops[column]].position);
                level.objects.add({Name(prefab), level.grid.positionOf(top + Cell{0, above})});
            };
            put("Player", 3, 1);
            put("Coin", 5, 2);
            for (const int above : {1, 2, 3}) {
                put("Wall", 7, above);
            }
            level.objects.add(objectFrom("Coin:9,90,0,0,0,0"));
            level.objects.remove(tops[11]);
            level.objects.remove(treesOf(level).at(0));
            return level;
        };
        Level level = edited(20);
        for (const int height : {32, 14, 20}) {
            level = withTerrain(level, values(height));
            QCOMPARE(sortedRecords(level), sortedRecords(edited(height)));
        }
    }

    void whatIsPaintedOnBlocksStandsOnThemUnlessItIsOne() {
        Level level = terrainLevel({{"style", "blocks"}});
        const ObjectStore before = level.objects;
        const ObjectId player = level.objects.add(objectFrom("Player:9,0,0,0,0,0"));
        const ObjectId tile = level.objects.add(objectFrom("TileRock:5,0,5,0,0,0"));
        const ObjectId outside = level.objects.add(objectFrom("Coin:-9,0,9,0,0,0"));
        keepOnGround(*standingSurfaceOf(level, {}), before, level.objects);
        QVERIFY(level.objects[player].position.y > 0);
        QCOMPARE(level.objects[player].position, before[9].position);
        QCOMPARE(level.objects[tile].position.y, 0.0F);
        QCOMPARE(level.objects[outside].position.y, 0.0F);
    }

    void paintingTwiceOnTheGroundLeavesOneObject() {
        Level level = terrainLevel();
        const std::size_t count = level.objects.count();
        for (int time = 0; time < 2; ++time) {
            const ObjectStore before = level.objects;
            level.objects.add(objectFrom("Wall:9,0,9,0,0,0"));
            keepOnGround(*groundOf(level, {}), before, level.objects);
        }
        QCOMPARE(level.objects.count(), count + 1);
    }

    void anEditedTerrainLineKeepsItsPropertyAndGetsTheNewMaps() {
        Level level = terrainLevel();
        Object line = level.objects[0];
        line.fields = line.fields.with("material", "Moss");
        level.objects.set(0, line);
        for (const int seed : {2, 3}) {
            level = withTerrain(level, smallTerrain({{"seed", seed}}));
            Object expected = terrainLevel({{"seed", seed}}).objects[0];
            expected.fields = expected.fields.with("material", "Moss");
            QCOMPARE(sortedRecords(level).filter("Terrain:"), QStringList(recordText(expected)));
            QVERIFY(groundOf(level, {})->isEndless());
        }
    }

    void damagedSculptingIsRefused() {
        const QJsonObject data = {{"sculpted", QJsonObject{{"0,1", "AAAA"}}}};
        VERIFY_REFUSED(regenerate({}, terrainRequest(smallTerrain(), data), Palette::builtIn()), "\"0,1\"");
        VERIFY_REFUSED(Sculptor::of(terrainLevel({{"style", "profile"}})), "heightmap or blocks");
    }

    void aProfileThatRisesAndFallsAgainLeavesEveryEditWhereItWas() {
        const auto values = [](int height) {
            return smallTerrain({{"style", "profile"}, {"height", height}, {"sea-level", 0}});
        };
        Level level = withTerrain({}, values(40));
        const ObjectIds column = level.objects.idsWhere(
            [](const Object& object) { return object.position.x == 5 && object.prefab == Name("Ground"); });
        const Cell top = level.grid.cellOf(level.objects[column.back()].position);
        level.objects.add({Name("Player"), level.grid.positionOf(top + Cell{0, 1})});
        level.objects.add({Name("Coin"), level.grid.positionOf(top + Cell{0, 4})});
        const QStringList before = sortedRecords(level);
        for (const int height : {44, 48, 52, 56, 60, 30, 40}) {
            level = withTerrain(level, values(height));
        }
        QCOMPARE(sortedRecords(level), before);
    }
};

const Suite<TerrainEditsTest> suite(__FILE__);

} // namespace levelweft

#include "terrain_edits_test.moc"
