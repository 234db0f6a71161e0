#include "core/format/level_file.h"
#include "core/generate/scatter/scatter.h"
#include "tests/support/landscape_fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

Result<Regenerated> triedScatter(const Level& level, QJsonObject values, Cell at = {}) {
    values["prefabs"] = values.value("prefabs").toString("Rock");
    return regenerate(level, {.kind = scatterKind, .values = Values(values), .place = {at}},
                      Palette::builtIn());
}

Level withScatter(const Level& level, const QJsonObject& values, Cell at = {}) {
    return triedScatter(level, values, at).value().level;
}

} // namespace

class ScatterTest : public QObject {
    Q_OBJECT

private slots:
    void thingsKeepTheirDistanceAndTheirRegion() {
        for (int seed = 1; seed <= 6; ++seed) {
            const double spacing = 0.6 + seed * 0.5;
            const Level level = withScatter({},
                                            {{"seed", seed},
                                             {"size", "21x21"},
                                             {"shape", "ellipse"},
                                             {"spacing", spacing},
                                             {"density", 1},
                                             {"on-cells", seed % 2 == 0}},
                                            {10, -30});
            const std::vector<QPointF> rocks = placesOf(level, "Rock");
            QVERIFY(static_cast<double>(rocks.size()) > 130 / (spacing * spacing));
            for (std::size_t at = 0; at < rocks.size(); ++at) {
                QVERIFY(lengthOf(rocks[at] - QPointF(20, -20)) <= 10.51);
                for (std::size_t other = 0; other < at; ++other) {
                    QVERIFY(lengthOf(rocks[at] - rocks[other]) > spacing - 0.01);
                }
            }
        }
    }

    void anOutlineIsFilledAndAPathIsFollowed() {
        const auto within = [](const QPolygonF& line) {
            const RecipeRequest request{scatterKind,
                                        Values(QJsonObject{{"prefabs", "Rock*3, Bush"}, {"spacing", 1}})};
            return regenerate({}, scatterWithin(request, line, {}), Palette::builtIn()).value().level;
        };
        const Level filled = within(QPolygonF({{4.5, 4.5}, {44.5, 4.5}, {4.5, 44.5}, {4.5, 4.5}}));
        QVERIFY(placesOf(filled, "Rock").size() > 2 * placesOf(filled, "Bush").size() &&
                placesOf(filled, "Bush").size() > 50);
        for (const QPointF rock : placesOf(filled, "Rock")) {
            QVERIFY(rock.x() >= 4.5 && rock.y() >= 4.5 && rock.x() + rock.y() <= 49.01);
        }
        const Level followed = within(QPolygonF({{2, 2}, {12, 2}, {12, 7}}));
        QCOMPARE(followed.objects.count(), 15U);
        followed.objects.forEach([](ObjectId, const Object& post) {
            QCOMPARE(post.rotation.y, post.position.z == 2 ? 0.0F : 270.0F);
        });
    }

    void itLiesOnTheTerrainAndFollowsIt() {
        const Level land = terrainLevel({{"path", QJsonArray{"name=A,points=0 20;64 20"}}});
        Level level = withScatter(land, {{"size", "64x64"}, {"max-slope", 30}});
        QCOMPARE(generatedGround(level)->key(), generatedGround(land)->key());
        level.objects.add({Name("Player"), {30, generatedGround(level)->standingHeight(30, 40), 40}});
        for (int seed = 2; seed <= 4; ++seed) {
            level = changedTerrain(level, {{"seed", seed}});
            const auto ground = generatedGround(level);
            const Objects rocks = level.objects.at(objectsNamed(level, Name("Rock")));
            QVERIFY(rocks.size() > 20);
            for (const Object& rock : rocks) {
                const Vec3 place = rock.position;
                QVERIFY(std::abs(place.y - ground->heightAt(place.x, place.z)) < 0.1);
                QVERIFY(ground->waterDepthAt(place.x, place.z) == 0 && std::abs(place.z - 20) > 2.5);
            }
            QCOMPARE(level.objects[objectsNamed(level, Name("Player")).at(0)].position.y,
                     ground->standingHeight(30, 40));
        }
    }

    void itKeepsOffWallsAndCanKeepToFloors() {
        Level rooms =
            levelFromText("A\nWall:0,0,0,0,0,0\nFloor:1,0,0,0,0,0\nWall:1,0,0,0,0,0\nFloor:2,3,0,0,0,0\n");
        rooms.grid.plane = Plane::XZ;
        QJsonObject values{{"size", "4x1"}, {"spacing", 1}, {"density", 1}, {"on-cells", true}};
        QCOMPARE(placesOf(withScatter(rooms, values), "Rock"), (std::vector<QPointF>{{2, 0}, {3, 0}}));
        values["on"] = "Floor";
        const Level level = withScatter(rooms, values);
        QCOMPARE(placesOf(level, "Rock").size(), 1U);
        QCOMPARE(level.objects[objectsNamed(level, Name("Rock")).at(0)].position, (Vec3{2, 3, 0}));
    }

    void whatIsDeletedStaysAwayAfterSavingAndANewSeed() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("A.txt");
        QCOMPARE(runCli({"terrain", path, "--size", "33", "--sea-level", "0", "--mountains", "0"}).status, 0);
        QCOMPARE(runCli({"scatter", path, "--add", "--prefabs", "Rock", "--size", "8", "--spacing", "1",
                         "--density", "1", "--on-cells"})
                     .status,
                 0);
        Level level = loadLevel(path)->level;
        QCOMPARE(placesOf(level, "Rock").size(), 64U);
        const QPointF gone = placesOf(level, "Rock")[9];
        level.objects.remove(objectsNamed(level, Name("Rock"))[9]);
        VERIFY_OK(saveLevel(level, path));
        QCOMPARE(runCli({"regenerate", path, "--recipe", "scatter", "--set", "seed=5"}).status, 0);
        const std::vector<QPointF> rocks = placesOf(loadLevel(path)->level, "Rock");
        QCOMPARE(rocks.size(), 63U);
        QCOMPARE(std::ranges::count(rocks, gone), 0);
    }

    void badSettingsAreRefused() {
        VERIFY_REFUSED(triedScatter({}, {{"prefabs", "Rock*0"}}), "weight");
        VERIFY_REFUSED(triedScatter({}, {{"prefabs", ""}}), "names with commas");
        VERIFY_REFUSED(triedScatter({}, {{"shape", "outline"}, {"outline", "1 2;3"}}), "needs an outline");
        VERIFY_REFUSED(triedScatter({}, {{"size", "4096x4096"}, {"spacing", 0.1}}), "limit");
    }
};

const Suite<ScatterTest> suite(__FILE__);

} // namespace levelweft

#include "scatter_test.moc"
