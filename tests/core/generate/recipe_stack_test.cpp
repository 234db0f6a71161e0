#include "core/base/random.h"
#include "core/edit/regions.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/maze/maze.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/paths/curve.h"
#include "core/generate/terrain/sculpt/sculptor.h"
#include "core/model/ground/ground.h"
#include "core/render/level_picture.h"
#include "core/rules/checker.h"
#include "tests/support/landscape_fixtures.h"
#include "tests/support/recipe_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/terrain_fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace levelweft {
namespace {

Level withCity(const Level& land) {
    return ran(land, {.kind = "maze",
                      .values = Values(QJsonObject{{"style", "city"}, {"size", "3x3"}}),
                      .name = "Town",
                      .place = {{10, 12}, 6}});
}

bool isOfCity(const Object& object) {
    return !object.prefab.view().starts_with("Tree") && object.prefab.view() != "Terrain";
}

/// The city's lines without their height, counted from `corner`.
QStringList planOf(const Level& level, Cell corner = {10, 12}) {
    Level plan;
    for (Object object : level.objects.at(level.objects.idsWhere(isOfCity))) {
        object.position = {object.position.x - static_cast<float>(corner.u), 0,
                           object.position.z - static_cast<float>(corner.v)};
        plan.objects.append(object);
    }
    return sortedRecords(plan);
}

QStringList landOf(Level level) {
    removeObjects(level, level.objects.idsWhere(isOfCity));
    return sortedRecords(level);
}

/// Two rooms with a corridor each to a hall of `width` x `height` cells, whose bottom left is (5, 1).
Level hall(int width, int height, int entry, int way) {
    QStringList rows;
    for (int v = height + 1; v >= 0; --v) {
        const bool isInside = v >= 1 && v <= height;
        rows += (v == entry ? "#@..." : "#####") + QString(width, isInside ? '.' : '#') +
                (v == way ? "..E#" : "####");
    }
    return levelFromRows(rows);
}

} // namespace

class RecipeStackTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return folder_->filePath(name); }
    std::unique_ptr<QTemporaryDir> folder_;

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void theReliefRoundADraggedCityIsThatOfALevelOpenedAfresh() {
        const auto relief = [](const Level& level) {
            QImage image(400, 400, QImage::Format_RGB32);
            image.fill(0);
            paintBackdrops(image, Viewport::centered({128, 128}, image.size(), 1.5), level, {});
            return image;
        };
        Level level = withCity(terrainLevel({{"mountains", 1}, {"size", 257}}));
        for (int corner = 73; corner < 76; ++corner) {
            const QImage before = relief(level);
            level = movedTo(level, {corner, 218 - corner}, "Town");
            Level afresh = level;
            afresh.assets = {};
            QCOMPARE(relief(level), relief(afresh));
            QVERIFY(relief(level) != before);
        }
    }

    void aCityFlattensAndClearsItsSiteWhereverItIsDragged() {
        Level level = withCity(terrainLevel({{"mountains", 1}}));
        const QStringList plan = planOf(level);
        for (const Cell corner : {Cell{10, 12}, Cell{21, 3}, Cell{-8, 20}}) {
            level = movedTo(level, corner, "Town");
            QCOMPARE(planOf(level, corner), plan);
            const auto ground = groundOf(level, {});
            const Area site = areaOf({corner.u, corner.v, 42, 42}, level.grid);
            level.objects.forEach([&](ObjectId, const Object& object) {
                if (isOfCity(object)) {
                    QCOMPARE(object.position.y, ground->standingHeight(object.position.x, object.position.z));
                    // Just clear of the ground, so that floors do not flicker against it.
                    QVERIFY(std::abs(object.position.y -
                                     ground->heightAt(object.position.x, object.position.z) - 0.04) < 0.006);
                    QVERIFY(object.position.y > *ground->seaLevel());
                    QVERIFY(!object.prefab.view().starts_with("Building") || object.fields.scale().y >= 6);
                } else if (object.prefab.view() != "Terrain") {
                    QVERIFY(!site.contains(level.grid.pointOf(object.position)));
                }
            });
            QVERIFY(!treesOf(level).empty() && isFinishable(level));
            QVERIFY(ownershipOf(level, Palette::builtIn()).handmade.empty());
        }
    }

    void aCitysGatesCutOffLittleOfItsMaze() {
        const Level land = terrainLevel({{"mountains", 0}, {"sea-level", 0}});
        for (int seed = 1; seed <= 10; ++seed) {
            const auto stepsWith = [&](bool joins) {
                const Level level =
                    ran(land, {.kind = "maze",
                               .values = Values(QJsonObject{
                                   {"style", "city"}, {"size", "7x7"}, {"seed", seed}, {"join", joins}}),
                               .place = {{10, 12}, 2}});
                return check(level, Palette::builtIn()).route.value().trail.points.size();
            };
            QVERIFY2(stepsWith(true) > stepsWith(false) / 2, qPrintable(QString::number(seed)));
        }
    }

    void aFoundRoadGoesRoundACity() {
        const Level town = withCity(terrainLevel({{"mountains", 0}, {"sea-level", 0}, {"size", 129}}));
        const Level level =
            changedTerrain(town, {{"path", QJsonArray{"name=Way,points=30 2;30 70,find-way=true"}}});
        const QPolygonF handles = pointsOf(pathList().read(level.recipes[0]->values)->at(0));
        QVERIFY(handles.size() > 2);
        for (const QPolygonF& run : curveThrough(handles)) {
            for (const QPointF point : run) {
                QVERIFY(!areaOf({10, 12, 42, 42}, level.grid).contains(point));
            }
        }
    }

    void eachSeedLeavesTheOtherRecipeAlone() {
        Level level = withCity(terrainLevel());
        // An opened wall and a coin, which a new plan would be laid out round.
        const double height = level.recipes[1]->elevation;
        level = paintedWith(paintedWith(level, "Floor", {{22, 18}, {28, 24}}, height), "Coin", {{17, 19}},
                            height);
        const Level newLand = ran(level, changed(level, {{"seed", 9}}));
        QVERIFY(landOf(newLand) != landOf(level) && newLand.recipes[1]->elevation != height);
        QCOMPARE(planOf(newLand), planOf(level));
        QVERIFY(std::ranges::all_of(
            newLand.objects.at(newLand.objects.idsWhere(isOfCity)),
            [&](const Object& object) { return object.position.y == newLand.recipes[1]->elevation; }));
        const Level newCity = ran(newLand, changed(newLand, {{"seed", 9}}, "Town"));
        QVERIFY(planOf(newCity) != planOf(newLand));
        QCOMPARE(newCity.recipes[0], newLand.recipes[0]);
    }

    void hidingOrRemovingACityGivesTheLandBackAndDetachingDoesNot() {
        const Level land = terrainLevel();
        const Level level = withCity(land);
        RecipeRequest hiding = requestOf(level, "Town");
        hiding.isHidden = true;
        const Level hidden = ran(level, hiding);
        QCOMPARE(sortedRecords(hidden), sortedRecords(land));
        hiding.isHidden = false;
        QCOMPARE(sortedRecords(ran(hidden, hiding)), sortedRecords(level));
        QCOMPARE(sortedRecords(removeRecipe(level, "Town", Palette::builtIn())->level), sortedRecords(land));
        Level detached = level;
        detachRecipe(detached, "Town");
        QCOMPARE(sortedRecords(ran(detached, requestOf(detached))), sortedRecords(level));
    }

    void groundGoesUnderWhatWasThereAndAnotherIsRefused() {
        const Level level = withTerrain(mazeLevel({{"size", "4x4"}}), smallTerrain());
        QCOMPARE(level.recipes[0]->kind, "terrain");
        QCOMPARE(objectsCalled(level, "Player").at(0).position.y, groundOf(level, {})->standingHeight(4, 4));
        QCOMPARE(objectsCalled(reorderRecipe(level, "maze", 0, Palette::builtIn())->level, "Player")
                     .at(0)
                     .position.y,
                 0.0F);
        VERIFY_REFUSED(
            regenerate(level, RecipeRequest{.kind = "terrain", .name = "More"}, Palette::builtIn()),
            "one ground");
    }

    void aMovedTerrainTakesItsLandSculptingAndEditsAlong() {
        Level level = terrainLevel();
        Sculptor sculptor = Sculptor::of(level).value();
        sculptor.press({}, {20, 20});
        level = ran(level, sculptor.request());
        level = paintedWith(level, "Wall", {{20, 20}}, groundOf(level, {})->standingHeight(20, 20));
        const Level moved = movedTo(level, {100, -7});
        QCOMPARE(groundOf(moved, {})->heightAt(120, 13), groundOf(level, {})->heightAt(20, 20));
        QCOMPARE(prefabsIn(moved, {120, 13}), prefabsIn(level, {20, 20}));
        QCOMPARE(sortedRecords(movedTo(moved, {0, 0})), sortedRecords(level));
    }

    void aMazeFillsARegionAndJoinsItsOpenings() {
        for (int seed = 0; seed < 120; ++seed) {
            Random random(seed);
            const int width = random.between(9, 16);
            const int height = random.between(9, 14);
            const Level room = hall(width, height, random.between(1, height), random.between(1, height));
            const QJsonObject values{
                {"seed", seed}, {"keys", seed % 2}, {"style", seed % 3 == 0 ? "walls" : "blocks"}};
            const Level level =
                ran(room, *withRegionFilled({"maze", Values(values)}, {5, 1}, {4 + width, height}));
            QVERIFY2(isFinishable(level), QByteArray::number(seed));
            QCOMPARE(objectsCalled(level, "Player"), objectsCalled(room, "Player"));
            QCOMPARE(objectsCalled(level, "Exit"), objectsCalled(room, "Exit"));
            const Area region = areaOf({5, 1, width, height}, level.grid);
            const ObjectIds made = level.objects.differences(room.objects);
            QVERIFY(std::ssize(made) > width * height / 3);
            for (const ObjectId id : made) {
                QVERIFY(!room.objects[id].exists() &&
                        region.contains(level.grid.pointOf(level.objects[id].position)));
            }
            Level keyless = level;
            removeObjects(keyless, objectsNamed(level, Name("KeyRed")));
            QCOMPARE(isFinishable(keyless), seed % 2 == 0);
            QCOMPARE(sortedRecords(removeRecipe(level, "maze", Palette::builtIn())->level),
                     sortedRecords(room));
        }
    }

    void aDraggedMazeTakesItsEditsAndLeavesWhatItPassedOver() {
        Level level = levelFromText("T\nStatue:3,0,3,0,0,0\nWall:25,0,3,0,0,0\n");
        level = paintedWith(ran(level, {"maze", Values(QJsonObject{{"size", "4x4"}})}), "Lamp", {{1, 1}});
        level = movedTo(movedTo(level, {22, 0}), {50, 50});
        QCOMPARE(prefabsIn(level, {3, 3}), QStringList("Statue"));
        QCOMPARE(prefabsIn(level, {25, 3}), QStringList("Wall"));
        QVERIFY(prefabsIn(level, {51, 51}).contains("Lamp"));
    }

    void endsThatStoodAnywhereInTheRegionAreBuiltRound() {
        for (int seed = 0; seed < 150; ++seed) {
            Random random(seed);
            const int side = 9 + seed % 2;
            QStringList rows(side + 2, '#' + QString(side, '.') + '#');
            rows.first() = rows.last() = QString(side + 2, '#');
            const auto along = [&] { return random.pick(std::array{1, 2, 3, side - 1, side}); };
            rows[along()][random.between(1, 2)] = '@';
            rows[along()][random.between(side - 1, side)] = 'E';
            const Level room = levelFromRows(rows);
            const Level level = ran(
                room, *withRegionFilled({"maze", Values(QJsonObject{{"seed", seed}})}, {1, 1}, {side, side}));
            QVERIFY2(isFinishable(level), QByteArray::number(seed));
            QCOMPARE(objectsCalled(level, "Player").size() + objectsCalled(level, "Exit").size(), 2U);
        }
    }

    void whatWasThereBeforeStaysBehindThoughItGainsAProperty() {
        Level level = ran(hall(9, 9, 2, 3), *withRegionFilled({"maze"}, {5, 1}, {13, 9}));
        const ObjectId floor = SpatialIndex(level).inCell({8, 4}).at(0);
        setField(level, floor, "tint", "red");
        QCOMPARE(movedTo(level, {40, 40}).objects[floor], level.objects[floor]);
    }

    void anExitThatWasMovedIntoAMazeIsNotDoubledWhenItMoves() {
        Level level = ran(hall(9, 9, 2, 3), *withRegionFilled({"maze"}, {5, 1}, {13, 9}));
        removeObjects(level, objectsNamed(level, Name("Exit")));
        QCOMPARE(objectsCalled(movedTo(paintedWith(level, "Exit", {{8, 4}}), {6, 1}), "Exit").size(), 1U);
    }

    void aPropertySurvivesARecipeThatCoversItsPiece() {
        Level level = mazeLevel({});
        setField(level, objectsNamed(level, Name("Player")).at(0), "hp", "3");
        const Object player = objectsCalled(level, "Player").at(0);
        level = ran(level, {.kind = "maze",
                            .values = Values(QJsonObject{{"size", "3x3"}}),
                            .name = "b",
                            .place = {level.grid.cellOf(player.position) - Cell{3, 3}}});
        QCOMPARE(objectsCalled(level, "Player"), Objects{player});
        QCOMPARE(objectsCalled(movedTo(level, {90, 90}, "b"), "Player"), Objects{player});
    }

    void handEditsInATextEditorAreNotTakenForAnotherRun() {
        const QString level = path("L.txt");
        QCOMPARE(runCli({"maze", level}).status, 0);
        QCOMPARE(runCli({"regenerate", level, "--set", "enemies=1"}).status, 0);
        written(level, QString(bytesOf(level)).remove(QRegularExpression("Enemy.*\n")).toUtf8());
        QVERIFY(runCli({"regenerate", level}).errors.contains("now pinned: 1 cell"));
        written(level,
                QString(bytesOf(level)).replace(QRegularExpression("(Wall:.*)"), "\\1,tint=red").toUtf8());
        QCOMPARE(runCli({"regenerate", level}).status, 0);
    }

    void twoSketchesShareALevelAndTheLaterLiesOnTop() {
        const QByteArray svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 1'><rect width='3' "
                               "height='1' fill='%1'/></svg>";
        written(path("a.svg"), QByteArray(svg).replace("%1", "#000000"));
        written(path("b.svg"), QByteArray(svg).replace("%1", "#00ff00"));
        QCOMPARE(runCli({"convert", path("a.svg"), path("L.txt"), "--units", "1"}).status, 0);
        QCOMPARE(
            runCli({"sketch", path("L.txt"), "--add", "--file", path("b.svg"), "--units", "1", "--at", "2,0"})
                .status,
            0);
        const Level level = loadLevel(path("L.txt"))->level;
        QCOMPARE(level.objects.count(), 5U);
        QCOMPARE(prefabsIn(level, {2, 0}), QStringList("Ground"));
        QCOMPARE(prefabsIn(reorderRecipe(level, "sketch2", 0, Palette::builtIn())->level, {2, 0}),
                 QStringList("Wall"));
        written(path("b.svg"), QByteArray(svg).replace("%1", "#ffff00"));
        QVERIFY(runCli({"regenerate", path("L.txt")}).output.contains(" 0 pinned"));
        QVERIFY(prefabsIn(loadLevel(path("L.txt"))->level, {3, 0}).contains("Coin"));
    }

    void theCommandLineAddsNamesPlacesAndReleases() {
        const QString level = path("L.txt");
        QCOMPARE(runCli({"maze", level, "--add"}).status, 2);
        QCOMPARE(runCli({"terrain", level, "--size", "65"}).status, 0);
        const QStringList city = {"maze", level,  "--add", "--style",     "city", "--size",
                                  "2x2",  "--at", "4,6",   "--tile-size", "3"};
        QCOMPARE(runCli(city + QStringList{"--name", "Old Town"}).status, 0);
        QVERIFY(runCli(city + QStringList{"--name", "Old Town"}).errors.contains("already"));
        QCOMPARE(QJsonDocument::fromJson(runCli({"info", level, "--json"}).output.toUtf8())["recipes"],
                 QJsonValue(QJsonArray{QJsonObject{{"name", "terrain"}, {"kind", "terrain"}},
                                       QJsonObject{{"name", "Old Town"}, {"kind", "maze"}}}));
        const QByteArray text = bytesOf(level);
        QVERIFY(runCli({"regenerate", level, "--set", "seed=2"}).errors.contains("terrain, Old Town"));
        QVERIFY(runCli({"regenerate", level}).output.contains(" 0 pinned"));
        QCOMPARE(bytesOf(level), text);
        QCOMPARE(runCli({"regenerate", level, "--recipe", "Old Town", "--set", "at=30,30"}).status, 0);
        QCOMPARE(planOf(loadLevel(level)->level, {30, 30}), planOf(levelFromText(text), {4, 6}));
        const QByteArray moved = bytesOf(level);
        written(level, QString(moved).remove(QRegularExpression("Building\\w+:31,[^,]*,31,.*\n")).toUtf8());
        QVERIFY(runCli({"regenerate", level}).output.contains(" 1 pinned"));
        QCOMPARE(runCli({"regenerate", level, "--recipe", "Old Town", "--release"}).status, 0);
        QCOMPARE(sortedRecords(loadLevel(level)->level), sortedRecords(levelFromText(moved)));
        QVERIFY(QFileInfo::exists(level + ".old"));
    }

    void anyStackIsSavedWholeAndReproducesAfterOpening() {
        for (int seed = 0; seed < 25; ++seed) {
            Random random(seed);
            Level level = seed % 2 == 0 ? terrainLevel({{"style", seed % 4 == 0 ? "blocks" : "heightmap"}})
                                        : hall(9, 9, 2, 3);
            for (int step = 0; step < 7; ++step) {
                const Cell cell{random.between(0, 30), random.between(0, 30)};
                const QString name = level.recipes.empty() ? QString() : random.pick(level.recipes)->name;
                RecipeRequest request = name.isEmpty() ? RecipeRequest() : requestOf(level, name);
                switch (name.isEmpty() ? 0 : random.below(5)) {
                case 0:
                    request = {"maze",
                               Values(QJsonObject{{"size", "4x3"}}),
                               {},
                               freeRecipeName(level.recipes, "m"),
                               {cell, random.between(1, 2)}};
                    break;
                case 1:
                    level = paintedWith(level, random.pick(std::array{"Floor", "Wall", "Coin", "TreeOak"}),
                                        {cell}, level.recipes.back()->elevation);
                    continue;
                case 2:
                    request.place.at = cell;
                    request.keepsPlan = true;
                    break;
                case 3:
                    request.isHidden = !request.isHidden;
                    break;
                default:
                    request.values.set("seed", step);
                }
                level = regenerate(level, request, Palette::builtIn()).value_or(Regenerated{level}).level;
            }
            VERIFY_OK(saveLevel(level, path("L.txt")));
            const Level opened = loadLevel(path("L.txt"))->level;
            QCOMPARE(recipeJson(opened, {}), recipeJson(level, {}));
            const Ownership ownership = ownershipOf(opened, Palette::builtIn());
            QVERIFY(ownership.reproduced);
            QCOMPARE(ownership.pinned, ownershipOf(level, Palette::builtIn()).pinned);
        }
    }

    void aTextFromAnotherRunIsNeverSilentlyPinned_data() {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QString>("setting");
        QTest::addColumn<bool>("restoresText");
        const QStringList terrain = {"terrain", "--size", "129"};
        QTest::newRow("an older text") << QStringList{"maze"} << "seed=2" << true;
        QTest::newRow("an older text that differs a little") << QStringList{"maze"} << "coins=0" << true;
        QTest::newRow("an older recipe file") << QStringList{"maze"} << "seed=2" << false;
        QTest::newRow("another style") << QStringList{"maze"} << "style=city" << false;
        QTest::newRow("a small maze") << QStringList{"maze", "--size", "5x5"} << "seed=2" << false;
        QTest::newRow("other snow") << terrain << "snow-height=0.5" << false;
        QTest::newRow("thin walls") << QStringList{"maze", "--style", "walls"} << "seed=2" << false;
        QTest::newRow("a terrain's text") << terrain << "seed=2" << true;
        QTest::newRow("a terrain's recipe file") << terrain << "seed=2" << false;
    }

    void aTextFromAnotherRunIsNeverSilentlyPinned() {
        QFETCH(const QStringList, command);
        QFETCH(const QString, setting);
        QFETCH(const bool, restoresText);
        const QString level = path("L.txt");
        QCOMPARE(runCli(command + QStringList(level)).status, 0);
        const QByteArray oldText = bytesOf(level);
        const QByteArray oldRecipe = bytesOf(path("L.weft"));
        QCOMPARE(runCli({"regenerate", level, "--set", setting}).status, 0);
        const QByteArray ofRecipe = restoresText ? bytesOf(level) : oldText;
        written(restoresText ? level : path("L.weft"), restoresText ? oldText : oldRecipe);
        // Saving it again settles nothing.
        QCOMPARE(runCli({"convert", level, level}).status, 0);
        const QByteArray text = bytesOf(level);
        const QByteArray recipe = bytesOf(path("L.weft"));
        const ProgramRun refused = runCli({"regenerate", level, "--set", "seed=3"});
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.errors.contains("out of step") && refused.errors.contains("--trust"));
        QVERIFY(bytesOf(level) == text && bytesOf(path("L.weft")) == recipe);

        QVERIFY(runCli({"regenerate", level, "--trust", "recipe"}).output.contains(" 0 pinned"));
        QCOMPARE(sortedRecords(loadLevel(level)->level), sortedRecords(levelFromText(ofRecipe)));
        written(level, text);
        written(path("L.weft"), recipe);
        QCOMPARE(runCli({"regenerate", level, "--trust", "text"}).status, 0);
        QCOMPARE(runCli({"regenerate", level}).status, 0);
    }

    void sweepingEditsInTheEditorAreNotTakenForAnotherRun() {
        Level level =
            paintedWith(mazeLevel({}), "Floor", *shapeCells(Shape::Rectangle, {1, 1}, {31, 23}, true));
        VERIFY_OK(saveLevel(level, path("L.txt")));
        QCOMPARE(runCli({"regenerate", path("L.txt"), "--set", "seed=2"}).status, 0);
    }

    void sculptingCostsEachStrokeOnlyWhatItTouched() {
        Document document(terrainLevel({{"size", 33}}));
        for (int stroke = 0; stroke < 40; ++stroke) {
            Sculptor sculptor = Sculptor::of(document.level()).value();
            sculptor.press({.radius = 12}, {stroke * 64.0 + 1000, 16});
            document.replace("Sculpt", ran(document.level(), sculptor.request()));
        }
        const auto& steps = document.history().steps();
        const auto stored = static_cast<std::size_t>(recipeJson(document.level(), {}).size());
        QVERIFY(steps[2].bytes > stored / 60);
        QVERIFY(steps.back().bytes - steps[2].bytes < stored / 4);
    }

    void historyCountsWhatARecipeCopied() {
        History history({}, 3'000'000);
        for (int step = 0; step < 10; ++step) {
            const RecipeState state{.data = {{"copy", QString(500'000, QChar('a' + step))}}};
            history.push({"Follow", {.recipes = {std::make_shared<const RecipeState>(state)}}});
        }
        QCOMPARE(history.steps().size(), 3U);
    }

    void aClosedLevelFreesItsCaches() {
        std::weak_ptr<const Ground> ground;
        std::weak_ptr<const RecipeOutput> output;
        {
            const Level level = withCity(terrainLevel());
            ground = groundOf(level, {});
            output = lastOutput(*level.recipes[1], level.assets, {});
            QVERIFY(!ground.expired() && !output.expired());
        }
        QVERIFY(ground.expired() && output.expired());
    }

    void saveAsNeverCopiesAnotherLevelsMap() {
        const QByteArray text = "T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=hill.raw\n";
        for (const char* name : {"a", "b", "c", "d"}) {
            QDir().mkpath(path(name));
        }
        written(path("a/hill.raw"), "aaaaaaaa");
        written(path("b/hill.raw"), "bbbbbbbb");
        const Level first = loadLevel(written(path("a/L.txt"), text))->level;
        const Level second = loadLevel(written(path("b/L.txt"), text))->level;
        const Level mapless = loadLevel(written(path("c/L.txt"), text))->level;
        QVERIFY(groundOf(second, path("b/L.txt")) && !groundOf(mapless, path("c/L.txt")));
        VERIFY_OK(saveLevel(relinked(mapless, path("c/L.txt"), path("d/M.txt")), path("d/M.txt")));
        QVERIFY(!QFileInfo::exists(path("d/hill.raw")));
        VERIFY_OK(saveLevel(first, path("d/L.txt")));
        QCOMPARE(bytesOf(path("d/hill.raw")), "aaaaaaaa");
    }
};

const Suite<RecipeStackTest> suite(__FILE__);

} // namespace levelweft

#include "recipe_stack_test.moc"
