#include "core/base/random.h"
#include "core/edit/regions.h"
#include "core/format/level_file.h"
#include "core/generate/blocks/tile_pins.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/maze/maze.h"
#include "core/generate/maze/maze_settings.h"
#include "core/sketch/sketch_recipe.h"
#include "tests/support/recipe_fixtures.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QTemporaryDir>

namespace levelweft {
namespace {

const QStringList styles = {"blocks", "walls", "city"};

Cells rectangle(Cell low, Cell high) {
    return *shapeCells(Shape::Rectangle, low, high, true);
}

/// Opens or closes a tile as the tweak tool does. A tile with a piece on it is left alone.
void toggleTile(Level& level, Cell tile) {
    const TileDrawing drawing = mazeDrawing(*level.recipes.at(0));
    const ObjectIds here = level.objects.idsWhere(
        [&](const Object& object) { return drawing.grid().cellOf(object.position) == tile; });
    const bool isOpen = here.empty() || level.objects[here[0]].prefab.view() == "Floor";
    if (here.size() <= 1) {
        removeObjects(level, here);
        level.objects.add((isOpen ? drawing.wallAt(tile) : drawing.floorAt(tile)).value_or(Object()));
    }
}

void dragPiece(Level& level, const char* prefab, Cell tile) {
    const TileDrawing drawing = mazeDrawing(*level.recipes.at(0));
    level.objects.change(objectsNamed(level, Name(prefab)), [&](Object object) {
        object.position = drawing.placeOn(tile);
        return object;
    });
}

/// A maze with a few walls toggled, and perhaps a piece dragged or given a property.
Level editedMaze(Random& random) {
    Level level = mazeLevel({{"size", "8x7"},
                             {"seed", random.between(1, 9999)},
                             {"keys", random.between(0, 1)},
                             {"style", random.pick(styles)}},
                            {.tileSize = random.pick(std::array{1, 1, 2, 3})});
    for (int edit = random.between(1, 4); edit > 0; --edit) {
        const Cell cell{random.between(0, 6) * 2 + 1, random.between(0, 5) * 2 + 1};
        toggleTile(level, cell + headings[random.below(2)]);
    }
    if (random.chance(0.5)) {
        dragPiece(level, random.pick(std::array{"Player", "Exit", "KeyRed"}),
                  {random.between(0, 7) * 2 + 1, random.between(0, 6) * 2 + 1});
    }
    if (random.chance(0.5)) {
        setField(level, objectsNamed(level, Name("Player")).at(0), "hp", "3");
    }
    return level;
}

} // namespace

class HandEditsTest : public QObject {
    Q_OBJECT

    /// Saves `rows` as the level's sketch and regenerates from it. `#` is a wall, `@` the player and `g` a
    /// guard; the top row comes first.
    Level follow(const Level& level, const QStringList& rows) {
        const Result<Regenerated> made = tryToFollow(level, rows);
        if (!made) {
            qFatal("%s", qPrintable(made.error().text()));
        }
        return made->level;
    }

    Result<Regenerated> tryToFollow(const Level& level, const QStringList& rows) {
        const std::map<QChar, QRgb> colors = {{'#', 0xff000000}, {'@', 0xffff0000}, {'g', 0xff0000ff}};
        QImage image(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), QImage::Format_ARGB32);
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                image.setPixel(x, y, colors.contains(rows[y][x]) ? colors.at(rows[y][x]) : 0);
            }
        }
        image.save(folder_.filePath("sketch.png"));
        return level.recipes.empty() ? importSketch(folder_.filePath("sketch.png"), {}, Palette::builtIn())
                                     : regenerate(level, requestOf(level), Palette::builtIn());
    }

    Level savedAndOpened(const Level& level) {
        saveLevel(level, folder_.filePath("Level.txt")).value();
        return loadLevel(folder_.filePath("Level.txt"))->level;
    }

    QTemporaryDir folder_;

private slots:
    void aPaintedRoomStaysARoom() {
        for (int seed = 0; seed < 45; ++seed) {
            Random random(seed);
            const Cell corner{random.between(1, 4), random.between(1, 3)};
            const Cells room = rectangle(corner, corner + Cell{4, 4});
            const Area inside =
                Area::spanning(QPointF(corner.u, corner.v), QPointF(corner.u + 4, corner.v + 4));
            const auto wallsInside = [&](const Level& level) {
                return level.objects.idsWhere([&](const Object& object) {
                    return closesTile(Palette::builtIn().describe(object.prefab).role) &&
                           inside.contains(level.grid.pointOf(object.position));
                });
            };
            Level level = paintedWith(
                mazeLevel({{"size", "10x9"}, {"seed", seed}, {"style", styles[seed % 3]}}), "Floor", room);
            QCOMPARE(wallsInside(level), ObjectIds());
            level = seed % 2 == 0 ? savedAndOpened(level) : level;
            for (int round = 1; round <= 2; ++round) {
                level = ran(level, changed(level, {{"seed", seed + 100 * round}}));
                QCOMPARE(wallsInside(level), ObjectIds());
                QVERIFY(std::ranges::all_of(
                    room, [&](Cell cell) { return prefabsIn(level, cell).count("Floor") == 1; }));
                QVERIFY(isFinishable(level));
            }
        }
    }

    void aRoomThatWasTypedIntoTheTextStaysARoom() {
        for (int seed = 0; seed < 20; ++seed) {
            const Cell corner{2 + seed % 2, 2 + seed / 2 % 2};
            const Cells room = rectangle(corner, corner + Cell{4, 4});
            Level level = mazeLevel({{"size", "8x8"}, {"seed", seed}});
            setPrefab(level, level.objects.idsWhere([&](const Object& object) {
                return object.prefab.view() == "Wall" && holds(room, level.grid.cellOf(object.position));
            }),
                      Name("Floor"));
            level = ran(level, changed(level, {{"seed", 99}}));
            QVERIFY(std::ranges::all_of(room,
                                        [&](Cell cell) { return prefabsIn(level, cell).contains("Floor"); }));
            QCOMPARE(ran(level, requestOf(level)).recipes[0]->pins, level.recipes[0]->pins);
        }
    }

    void aSpawnThatWasMovedByHandIsNotDoubledByItsPixel() {
        Level level = follow({}, {"@....", "#####"});
        removeObjects(level, objectsNamed(level, Name("Player")));
        level = follow(paintedWith(level, "Player", {{4, 1}}), {".@...", "#####"});
        QCOMPARE(sortedRecords(savedAndOpened(level)).filter("Player"), QStringList("Player:4,1,0,0,0,0"));
    }

    void whatStoodOnPlainGroundStaysOnTopWhenItGrowsThicker() {
        const Level level = paintedWith(follow({}, {".....", "#####"}), "Coin", {{2, 1}});
        QCOMPARE(prefabsIn(follow(level, {".....", "#####", "#####", "#####"}), {2, 3}), QStringList("Coin"));
    }

    void paintingOneCellLeavesALargeTileWhole() {
        const Level level = mazeLevel({{"size", "3x3"}}, {.tileSize = 3});
        QCOMPARE(sortedRecords(paintedWith(level, "Floor", {{4, 4}, {5, 4}})), sortedRecords(level));
        QCOMPARE(
            prefabsIn(paintedWith(level, "Path", {{4, 4}}), {4, 4}).filter(QRegularExpression("Floor|Path")),
            (QStringList{"Floor", "Path"}));
        const Level opened = paintedWith(level, "Floor", {{6, 6}});
        QCOMPARE(sortedRecords(opened).filter(QRegularExpression(":[678],0,[678],")),
                 QStringList("Floor:7,0,7,0,0,0,scale=3 1 3"));
    }

    void paintingFloorOnFloorIsAnUndoStepAndLeavesTheTextAlone() {
        const Level level = mazeLevel({});
        const Level painted = paintedWith(level, "Floor", {{1, 1}});
        QVERIFY(painted != level);
        QCOMPARE(levelText(painted), levelText(level));
    }

    void grassPinsNeitherAWallNorAFloor() {
        const Level plain = mazeLevel({});
        Level level = paintedWith(plain, "GrassShort", rectangle({0, 0}, {12, 12}));
        level = ran(level, changed(level, {{"seed", 2}}));
        QCOMPARE(objectsCalled(level, "GrassShort").size(), 169U);
        removeObjects(level, objectsNamed(level, Name("GrassShort")));
        QCOMPARE(sortedRecords(level), sortedRecords(mazeLevel({{"seed", 2}})));
    }

    void aProjectsOwnGrassPinsOnlyItsLayer() {
        Palette palette = Palette::builtIn();
        palette.put({.name = Name("Tuft"), .art = "grass-short", .sprite = "/none/tuft.png"});
        for (const char* name : {"grass_large", "statue"}) {
            Prefab prefab{.name = Name(name)};
            prefab.model = ModelFile("/none/model.glb", "/none", {});
            palette.put(prefab);
        }
        const auto wholeCellsPinnedBy = [&](const char* name) {
            return ownershipOf(paintedWith(mazeLevel({}), name, {{1, 1}}), palette)
                .edits[0]
                .pins.cells.size();
        };
        QCOMPARE(wholeCellsPinnedBy("Tuft"), 0U);
        QCOMPARE(wholeCellsPinnedBy("grass_large"), 0U);
        QCOMPARE(wholeCellsPinnedBy("statue"), 1U);
    }

    void whatIsBuiltOnAnotherStoreyPinsNothing() {
        Level level = paintedWith(mazeLevel({}), "Floor", rectangle({2, 2}, {9, 9}), 3);
        level = ran(level, changed(level, {{"seed", 2}}));
        const ObjectIds upstairs =
            level.objects.idsWhere([](const Object& object) { return object.position.y == 3; });
        QCOMPARE(upstairs.size(), 64U);
        removeObjects(level, upstairs);
        QCOMPARE(sortedRecords(level), sortedRecords(mazeLevel({{"seed", 2}})));
    }

    void aRestyledOrRescaledMazeKeepsItsEditsAndItsWayOut() {
        for (int seed = 0; seed < 300; ++seed) {
            Random random(seed);
            const Level before = editedMaze(random);
            if (!isFinishable(before)) {
                continue;
            }
            RecipeRequest request = changed(before, {{"style", random.pick(styles)}});
            request.place = {{random.between(-9, 9), random.between(-9, 9)}, random.between(1, 4)};
            const Level after = ran(before, request);
            const QByteArray which = QByteArray::number(seed);
            QVERIFY2(isFinishable(after), which);
            QVERIFY2(std::ranges::includes(after.recipes[0]->pins.cells,
                                           ran(before, requestOf(before)).recipes[0]->pins.cells),
                     which);
            const Area site = areaOf(ownGridOf(*after.recipes[0]).site(), after.grid);
            QVERIFY2(after.objects
                         .idsWhere([&](const Object& object) {
                             return !site.contains(after.grid.pointOf(object.position));
                         })
                         .empty(),
                     which);
            QCOMPARE(objectsCalled(after, "Player").size(), 1U);
            QCOMPARE(objectsCalled(after, "Player")[0].fields, objectsCalled(before, "Player")[0].fields);
        }
    }

    void anOpenedAndAClosedWallComeBackFromEveryStyle() {
        Level level = mazeLevel({{"coins", 0}});
        for (const Cell tile : {Cell{2, 1}, Cell{3, 4}, Cell{8, 5}, Cell{9, 10}}) {
            toggleTile(level, tile);
        }
        level = ran(level, requestOf(level));
        const QStringList records = sortedRecords(level);
        for (const char* style : {"walls", "city", "blocks"}) {
            level = ran(level, changed(level, {{"style", style}}));
        }
        QCOMPARE(sortedRecords(level).filter(QRegularExpression("^(Wall|Floor)")),
                 records.filter(QRegularExpression("^(Wall|Floor)")));
    }

    void aShrunkMazeStaysFinishable() {
        for (int seed = 0; seed < 300; ++seed) {
            Random random(seed);
            const Level before = editedMaze(random);
            const QString size = QString("%1x%2").arg(random.between(4, 7)).arg(random.between(4, 6));
            if (isFinishable(before)) {
                QVERIFY2(isFinishable(ran(before, changed(before, {{"size", size}}))),
                         QByteArray::number(seed));
            }
        }
    }

    void aPropertyTravelsWithItsPiece() {
        Level level = mazeLevel({{"keys", 1}, {"enemies", 3}, {"next", "Two"}});
        for (const char* piece : {"Player", "Exit", "KeyRed", "EnemyGuard"}) {
            setField(level, objectsNamed(level, Name(piece)).at(0), "hp", "3");
        }
        for (int seed = 2; seed < 12; ++seed) {
            const QJsonObject values{
                {"seed", seed}, {"style", styles[seed % 3]}, {"next", "Three"}, {"keys", 1}, {"enemies", 3}};
            level = savedAndOpened(ran(level, changed(level, values)));
            QStringList records = sortedRecords(level);
            QCOMPARE(records.filter(",hp=3").size(), 4);
            QCOMPARE(records.replaceInStrings(",hp=3", ""), sortedRecords(mazeLevel(values)));
        }
    }

    void anEditedPieceThatIsNoLongerMadeStays() {
        Level level = mazeLevel({{"enemies", 1}});
        setField(level, objectsNamed(level, Name("EnemyPatrol")).at(0), "hp", "9");
        const Object enemy = objectsCalled(level, "EnemyPatrol").at(0);
        level = ran(level, changed(level, {{"enemies", 0}, {"seed", 5}}));
        QCOMPARE(objectsCalled(level, "EnemyPatrol"), Objects{enemy});
        QVERIFY(prefabsIn(level, level.grid.cellOf(enemy.position)).contains("Floor"));
    }

    void aRegionIsRerolledAloneWhateverWasEditedElsewhere() {
        const Cells region = rectangle({1, 1}, {13, 11});
        for (int seed = 0; seed < 40; ++seed) {
            Random random(seed);
            Level level = mazeLevel({{"seed", seed}, {"keys", 2}});
            for (int round = 0; round < 2; ++round) {
                for (int edit = 0; edit < 3; ++edit) {
                    const Cell wall = Cell{random.between(0, 14) * 2 + 1, random.between(0, 10) * 2 + 1} +
                                      headings[random.below(2)];
                    if (prefabsIn(level, wall) == QStringList("Wall")) {
                        toggleTile(level, wall);
                    }
                }
                const Level before = level;
                level = savedAndOpened(
                    ran(before, withRegionRerolled(requestOf(before), region.front(), region.back())));
                QVERIFY(sortedRecords(level) != sortedRecords(before));
                const auto outside = [&](Level part) {
                    removeObjects(part, part.objects.idsWhere([&](const Object& object) {
                        return holds(region, part.grid.cellOf(object.position));
                    }));
                    return sortedRecords(part);
                };
                QCOMPARE(outside(level), outside(before));
                QVERIFY(isFinishable(level));
            }
        }
    }

    void grassOnEmptyCellsPunchesNoHoleInALaterWall() {
        Level level = paintedWith(follow({}, {"@...", "...."}), "GrassShort", {{1, 0}, {2, 0}});
        level = follow(follow(level, {"@...", "...#"}), {"@...", "####"});
        QCOMPARE(prefabsIn(level, {1, 0}), (QStringList{"GrassShort", "Wall"}));
    }

    void aGuardWithAPropertyFollowsItsPixel() {
        Level level = follow({}, {"@g....g", "#######"});
        setField(level, objectsNamed(level, Name("EnemyGuard")).at(0), "hp", "5");
        level = follow(level, {"@..g..g", "#######"});
        QCOMPARE(sortedRecords(level).filter("Enemy"),
                 (QStringList{"EnemyGuard:3,1,0,0,0,0,hp=5", "EnemyGuard:6,1,0,0,0,0"}));
        level = follow(level, {"@.....g", "#######"});
        QCOMPARE(sortedRecords(level).filter("Enemy"),
                 (QStringList{"EnemyGuard:3,1,0,0,0,0,hp=5", "EnemyGuard:6,1,0,0,0,0"}));
    }

    void editsFollowTheDrawingWhenItsPageGrowsOrIsCropped() {
        const QStringList drawing = {"....#.....", "@...#..g..", "###.######", "##########"};
        for (int seed = 0; seed < 40; ++seed) {
            Random random(seed);
            Level level = paintedWith(follow({}, drawing), "Coin", {{2, 2}, {12, 1}});
            removeObjects(level, SpatialIndex(level).inCell({5, 1}));
            const auto [left, right, below, above] = std::array{random.between(0, 5), random.between(0, 5),
                                                                random.between(0, 5), random.between(0, 5)};
            QStringList grown;
            for (const QString& row : drawing) {
                grown += QString(left, '.') + row + QString(right, '.');
            }
            // New rows below are often more ground.
            grown = QStringList(above, QString(grown[0].size(), '.')) + grown +
                    QStringList(below, QString(grown[0].size(), seed % 2 == 0 ? '#' : '.'));
            const Level larger = follow(level, grown);
            const Cell shift{left, below};
            QCOMPARE(prefabsIn(larger, Cell{2, 2} + shift), QStringList("Coin"));
            QCOMPARE(prefabsIn(larger, Cell{12, 1} + shift), QStringList("Coin"));
            QCOMPARE(prefabsIn(larger, Cell{5, 1} + shift), QStringList());
            QCOMPARE(sortedRecords(follow(larger, drawing)), sortedRecords(level));
        }
    }

    void aRunThatWouldLoseTheSpawnIsRefused() {
        Level level = follow({}, {"@.", "##"});
        VERIFY_REFUSED(tryToFollow(level, {"..", "##"}), "lose its spawn");
        removeObjects(level, objectsNamed(level, Name("Player")));
        VERIFY_OK(tryToFollow(level, {"..", "##"}));
    }

    void releasingCellsLeavesWhatWasNeverTheRecipes() {
        const Level level = paintedWith(mazeLevel({}), "Statue", {{1, 1}, {60, 60}});
        const Level released = releaseCells(level, {{1, 1}, {60, 60}}, Palette::builtIn())->level;
        QCOMPARE(sortedRecords(released).filter("Statue"), QStringList("Statue:60,0,60,0,0,0"));
    }
};

const Suite<HandEditsTest> suite(__FILE__);

} // namespace levelweft

#include "hand_edits_test.moc"
