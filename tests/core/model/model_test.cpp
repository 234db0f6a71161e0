#include "core/base/random.h"
#include "core/format/text/level_text.h"
#include "core/model/objects/record.h"
#include "core/model/space/grid_inference.h"
#include "core/model/space/rotation.h"
#include "core/model/space/spatial_index.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void propertiesSurviveAnyText() {
        for (const char* text : {"a,b:c%d", " padded ", "two\nlines", "\"<é>\"", "50%", "", "x=y"}) {
            Object object = objectFrom("Sign:0,0,0,0,0,0,first=1");
            object.fields = object.fields.with(QString("key") + text, text);
            QCOMPARE(objectFrom(recordText(object)).fields.value(QString("key") + text), QString(text));
        }
        QCOMPARE(Fields("odds=50% each").value("odds"), "50% each");
        QCOMPARE(Fields("a = 1 , b=2").with("b", "3").without("c").view(), "a = 1,b=3");
        QCOMPARE(
            objectFrom(recordText({Name("A"), {}, {}, Fields("a=1,7").without("a")})).fields.entries().size(),
            1);
    }

    void scaleIsOneNumberOrThree() {
        QCOMPARE(Fields("scale=4 1 0.5").scale(), (Vec3{4, 1, 0.5}));
        QCOMPARE(Fields("hp=1,scale=2").scale(), (Vec3{2, 2, 2}));
        QCOMPARE(Fields("rescale=2,scale=big").scale(), (Vec3{1, 1, 1}));
        QVERIFY(Fields("scale=2").withScale({1, 1, 1}).isEmpty());
    }

    void theGridIsInferred_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<Plane>("plane");
        QTest::addColumn<double>("cellSize");
        QTest::newRow("track") << bytesOf(sourcePath("tests/data/track.txt")) << Plane::XZ << 2.1;
        QTest::newRow("side-on") << bytesOf(sourcePath("tests/data/spaced-no-title.txt")) << Plane::XY << 1.0;
        QTest::newRow("one row of ground")
            << levelText(levelFromRows({"===="}, Plane::XY)) << Plane::XY << 1.0;
        QTest::newRow("two far objects")
            << QByteArray("T\nPlayer:0,0,0,0,0,0\nExit:10,0,0,0,0,0\n") << Plane::XZ << 1.0;
        QTest::newRow("pillars") << levelText(levelFromRows({"@", "=   =   =   =   ="}, Plane::XY))
                                 << Plane::XY << 1.0;
        QTest::newRow("large tiles")
            << QByteArray("T\nWall:0,0,0,0,0,0\nWall:5,0,0,0,0,0\nWall:10,0,0,0,0,0\nWall:10,0,5,0,0,0\n")
            << Plane::XZ << 5.0;
        QTest::newRow("thin walls") << QByteArray("T\nFloor:0,0,0,0,0,0\nWallThin:0.5,0,0,0,90,0\nFloor:1,0,"
                                                  "0,0,0,0\nWallThin:1.5,0,0,0,90,0\n")
                                    << Plane::XZ << 1.0;
        const QByteArray ledges = levelText(levelFromRows({"@     E", "==   =="}, Plane::XY));
        QTest::newRow("scenery behind a platformer")
            << ledges + QByteArray("TreeOak:3,1,5,0,0,0\n").repeated(9) << Plane::XY << 1.0;
        QTest::newRow("coins between cells")
            << ledges + "Coin:2,2,0,0,0,0\nCoin:2.5,2,0,0,0,0\nCoin:3,2,0,0,0,0\nCoin:3.5,2,0,0,0,0\n"
            << Plane::XY << 1.0;
        QTest::newRow("ground below a track")
            << bytesOf(sourcePath("tests/data/track.txt")) + "Ground:0,-40,0,0,0,0\n"
            << Plane::XZ << 2.1;
        QTest::newRow("terrain")
            << QByteArray("T\nTerrain:0,0,0,0,0,0\nTreeOak:1.2,30,1,0,0,0\nTreeOak:7.7,9,1,0,0,0\n")
            << Plane::XZ << 1.0;
    }

    void theGridIsInferred() {
        QFETCH(QByteArray, text);
        QTEST(levelFromText(text).grid.plane, "plane");
        QTEST(levelFromText(text).grid.cellSize, "cellSize");
    }

    void unknownPrefabsTakeAfterTheirFamily() {
        const Palette none;
        QCOMPARE(none.describe(Name("EnemyBat")).role, Role::Enemy);
        QCOMPARE(none.describe(Name("BuildingMill")).role, Role::Solid);
        QCOMPARE(none.describe(Name("DoorBlack")).channel(), none.describe(Name("KeyBlack")).channel());
        QCOMPARE(none.describe(Name("Keyboard")).role, Role::Decor);
        QCOMPARE(none.describe(Name("Color_12AB9F")).color(), 0xff12ab9f);
        QVERIFY(none.describe(Name("Ship")).color() != none.describe(Name("Shield")).color());
    }

    void eulerAnglesFollowUnity() {
        QCOMPARE(Grid().turnOf(objectFrom("Path:0,0,0,270,10,45")), 55);
        QVERIFY(rotationMatrix({270, 10, 45}).isApprox(rotationMatrix({270, 55, 0})));
        QVERIFY((rotationMatrix({0, 90, 0}) * Eigen::Vector3d::UnitZ()).isApprox(Eigen::Vector3d::UnitX()));
        QVERIFY((rotationMatrix({90, 90, 0}) * Eigen::Vector3d::UnitY()).isApprox(Eigen::Vector3d::UnitX()));
        for (const Vec3 angles : {Vec3{10, 200, 30}, Vec3{270, 45, 0}, Vec3{90, 10, 80}}) {
            QVERIFY(
                rotationMatrix(eulerAngles(rotationMatrix(angles))).isApprox(rotationMatrix(angles), 1e-5));
        }
    }

    void aCopyIsUntouchedByLaterEdits() {
        Level level = levelFromRows({QString(3000, '#')});
        const Level snapshot = level;
        level.objects.remove(5);
        level.objects.add(objectFrom("Coin:0,0,0,0,0,0"));
        QCOMPARE(snapshot.objects.all(), levelFromRows({QString(3000, '#')}).objects.all());
        QCOMPARE(level.objects.differences(snapshot.objects), (ObjectIds{5, 3000}));
        QVERIFY(level.objects.sharesPage(snapshot.objects, 1));
    }

    void theIndexAgreesWithLookingAtEverything() {
        for (int seed = 0; seed < 8; ++seed) {
            Random random(seed);
            // One spot, a small area, and clusters far apart.
            const auto coordinate = [&] {
                return static_cast<float>(
                    seed == 0 ? 3 : random.unit() * 60 + (seed > 4 && random.chance(0.5) ? 1e6 : 0));
            };
            const auto anyObject = [&] {
                return Object{Name("A"),
                              {coordinate(), 0, coordinate()},
                              {0, coordinate(), 0},
                              Fields(random.chance(0.02) ? "scale=30 1 2" : "")};
            };
            Level level;
            SpatialIndex index;
            for (int round = 0; round < 6; ++round) {
                for (int edit = round == 3 ? 20'000 : 800; edit > 0; --edit) {
                    level.objects.set(random.below(level.objects.slotCount() + 2),
                                      random.chance(0.2) ? Object() : anyObject());
                    level.objects.append(random.chance(0.5) ? Object() : anyObject());
                }
                index.update(level);
                const QPointF point(coordinate(), coordinate());
                ObjectIds within;
                ObjectIds covering;
                level.objects.forEach([&](ObjectId id, const Object& object) {
                    within.insert(
                        within.end(),
                        Area::around(point, 4).contains(level.grid.pointOf(object.position)) ? 1 : 0, id);
                    covering.insert(covering.end(), level.grid.covers(object, point) ? 1 : 0, id);
                });
                QCOMPARE(index.within(Area::around(point, 4)), within);
                QCOMPARE(index.covering(point), covering);
            }
        }
    }

    void theIndexFollowsEditsOfEverySize() {
        Random random(1);
        const auto anywhere = [&] {
            return Vec3{static_cast<float>(random.unit() * 200), 0, static_cast<float>(random.unit() * 200)};
        };
        Level level;
        for (int count = 0; count < 40'000; ++count) {
            level.objects.append({Name("A"), anywhere()});
        }
        std::vector<Level> versions = {level};
        SpatialIndex index;
        for (int round = 0; round < 60; ++round) {
            const double share = random.pick(std::array{0.001, 0.02, 0.5, 1.0});
            ObjectIds ids = level.objects.ids();
            std::erase_if(ids, [&](ObjectId) { return !random.chance(share); });
            const float shift = random.chance(0.5) ? 1 : 90;
            const std::uint32_t kind = random.below(4);
            if (kind == 0) {
                level = random.pick(versions);
            } else if (kind == 1) {
                level.objects.append(Objects(ids.size() / 4, {Name("B"), anywhere()}));
            } else {
                level.objects.change(ids, [&](Object object) {
                    object.position.x += shift;
                    return kind == 2 ? object : Object();
                });
            }
            versions.push_back(level);
            index.update(level);
            const Area area = Area::around(level.grid.pointOf(anywhere()), round % 2 == 0 ? 6 : 1000);
            ObjectIds found = index.candidates(area);
            std::ranges::sort(found);
            std::erase_if(found, [&](ObjectId id) {
                return level.objects[id].exists() && !level.grid.footprint(level.objects[id]).touches(area);
            });
            QCOMPARE(found, level.objects.idsWhere([&](const Object& object) {
                return level.grid.footprint(object).touches(area);
            }));
        }
    }

    void aChangeOnManyThreadsEqualsOneAtATime() {
        ObjectStore together;
        together.append(200'000,
                        [](std::size_t at) { return Object{Name("A"), {static_cast<float>(at), 0, 0}}; });
        ObjectStore inTurn = together;
        const ObjectStore snapshot = together;
        const auto change = [](Object object) {
            object.rotation.y = 90;
            return static_cast<int>(object.position.x) % 5000 < 2500 ? Object() : object;
        };
        ObjectIds ids = together.idsWhere([](const Object& object) { return object.position.x > 700; });
        std::ranges::reverse(ids);
        together.change(ids, change);
        for (const ObjectId id : ids) {
            inTurn.set(id, change(inTurn[id]));
        }
        QVERIFY(together == inTurn);
        QCOMPARE(together.count(), together.ids().size());
        QCOMPARE(snapshot.ids().size(), 200'000);
    }

    void fieldsWithOtherSpacingAreEqual() {
        QVERIFY(Fields(" a=1 ,, b=2,") == Fields("a=1,b=2"));
        QCOMPARE(Fields(" scale=2").scale(), (Vec3{2, 2, 2}));
    }
};

const Suite<ModelTest> modelSuite(__FILE__);

} // namespace levelweft

#include "model_test.moc"
