#include "core/base/random.h"
#include "core/edit/arranging.h"
#include "core/edit/painting.h"
#include "core/edit/regions.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/maze/maze.h"
#include "core/generate/prefab_renames.h"
#include "core/generate/stack_edits.h"
#include "core/model/objects/record.h"
#include "core/rules/checker.h"
#include "tests/support/fixtures.h"
#include "tests/support/maze_oracle.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

Level maze(const QJsonObject& values) {
    return regenerate({}, {"maze", Values(values)}, Palette::builtIn())->level;
}

Regenerated reseeded(const Level& level, int seed) {
    RecipeRequest request = requestOf(level);
    request.values.set("seed", seed);
    return regenerate(level, request, Palette::builtIn()).value();
}

QStringList recordsIn(const Level& level, const Cells& cells) {
    Level part;
    level.objects.forEach([&](ObjectId, const Object& object) {
        part.objects.append(holds(cells, level.grid.cellOf(object.position)) ? object : Object());
    });
    return sortedRecords(part);
}

void toggleTile(Level& level, Cell cell) {
    const ObjectIds here = SpatialIndex(level).inCell(cell);
    if (here.size() == 1) {
        setPrefab(level, here, Name(level.objects[here[0]].prefab.view() == "Wall" ? "Floor" : "Wall"));
    }
}

void moveTo(Level& level, const char* prefab, Cell cell) {
    level.objects.change(objectsNamed(level, Name(prefab)), [&](Object object) {
        object.position = level.grid.positionOf(cell);
        return object;
    });
}

} // namespace

class PinsTest : public QObject {
    Q_OBJECT

private slots:
    void randomPinsAreKeptAndTheMazeStillWorks() {
        for (int seed = 0; seed < 250; ++seed) {
            Random random(seed);
            Level level = maze({{"size", "9x8"},
                                {"seed", seed},
                                {"keys", 2},
                                {"algorithm", seed % 2 == 0 ? "prim" : "backtracker"}});
            for (int round = 0; round < 3; ++round) {
                toggleTile(level, {random.between(1, 17), random.between(1, 15)});
                toggleTile(level, {random.between(1, 17), random.between(1, 15)});
                const Cells pinned = ownershipOf(level, Palette::builtIn()).pinned;
                const QStringList mine = recordsIn(level, pinned);
                const Regenerated made = reseeded(level, seed * 7 + round + 1000);
                level = made.level;
                QCOMPARE(level.recipes.at(0)->pins.cells, pinned);
                QCOMPARE(recordsIn(level, pinned), mine);
                const MazeOracle oracle(level);
                QVERIFY2(made.notes.isEmpty() && oracle.isFinishable() && !oracle.isFinishable("KeyRed") &&
                             !oracle.isFinishable("KeyBlue"),
                         QByteArray::number(seed));
            }
        }
    }

    void theGeneratorRoutesRoundAWallAndJoinsAnOpening() {
        Level level = maze({{"size", "6x6"}, {"coins", 0}});
        toggleTile(level, {4, 4});
        toggleTile(level, {7, 7});
        for (int seed = 2; seed < 40; ++seed) {
            const MazeOracle oracle(reseeded(level, seed).level);
            QVERIFY(oracle.isPerfect() && oracle.isOpen({4, 4}) && !oracle.isOpen({7, 7}));
        }
    }

    void draggedPiecesStayAndAreBuiltRound() {
        for (const char* style : {"blocks", "walls"}) {
            for (const char* piece : {"Player", "Exit", "KeyRed", "DoorRed"}) {
                Level level = maze({{"size", "10x10"}, {"keys", 2}, {"style", style}, {"coins", 0}});
                moveTo(level, piece, {7, 5});
                for (int seed = 2; seed < 14; ++seed) {
                    level = reseeded(level, seed).level;
                    const MazeOracle oracle(level);
                    QCOMPARE(oracle.placesOf(piece), (Cells{{7, 5}}));
                    QVERIFY2(oracle.isFinishable() && !oracle.isFinishable("KeyRed") &&
                                 !oracle.isFinishable("KeyBlue"),
                             QByteArray(style) + piece + QByteArray::number(seed));
                }
            }
        }
    }

    void longWallsSmallDoorsAndAnExitInAPassageAreAllowedFor() {
        const std::vector<std::pair<const char*, QStringList>> cases = {
            {"blocks", {"Wall:8,0,8,0,0,0,scale=3 1 1"}},
            {"walls", {"WallThin:2,0,2.5,0,0,0,scale=3 1 1"}},
            {"blocks", {"DoorSmall:5,0,5,0,0,0", "DoorSmall:7,0,7,0,0,0"}},
            {"blocks", {"Exit:7,0,7,0,0,0"}}};
        for (const auto& [style, records] : cases) {
            Level level = maze({{"size", "8x8"}, {"keys", 1}, {"style", style}, {"coins", 0}});
            for (const QString& record : records) {
                level.objects.add(objectFrom(record));
            }
            RecipeRequest request = requestOf(level);
            for (int seed = 2; seed < 22; ++seed) {
                request.values.set("seed", seed).set("coins", 1);
                const Report report =
                    check(regenerate(level, request, Palette::builtIn())->level, Palette::builtIn());
                QVERIFY2(report.verdict == Verdict::Finishable &&
                             std::ranges::count(report.problems, "unreachable-pickup", &Problem::code) == 0,
                         qPrintable(records[0] + QString::number(seed)));
            }
        }
    }

    void anEditInATextEditorIsPinnedAcrossSaves() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Level1.txt");
        QCOMPARE(runCli({"maze", path}).status, 0);
        written(path,
                bytesOf(path).replace("Wall:2,0,2,0,0,0\n", "Floor:2,0,2,0,0,0\nStatue:2,0,2,0,45,0\n"));
        for (const char* setting : {"seed=5", "algorithm=wilson", "size=20x20"}) {
            QVERIFY(runCli({"regenerate", path, "--set", setting}).output.contains("1 pinned cell"));
            QCOMPARE(recordsIn(loadLevel(path)->level, {{2, 2}}),
                     (QStringList{"Floor:2,0,2,0,0,0", "Statue:2,0,2,0,45,0"}));
        }
    }

    void anOutputThatCannotBeReproducedLosesNothing() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Level1.txt");
        QCOMPARE(runCli({"maze", path}).status, 0);
        const QByteArray before = bytesOf(path);
        written(recipePathOf(path), bytesOf(recipePathOf(path)).replace("\"seed\": 1,", "\"seed\": 2,"));
        QVERIFY(runCli({"regenerate", path}).errors.contains("could not be reproduced"));
        QCOMPARE(bytesOf(path), before);
    }

    void impossiblePinsStayAndTheCheckerShowsWhere() {
        Level level = maze({{"size", "6x6"}, {"coins", 0}});
        moveTo(level, "Exit", {5, 5});
        const Cells ring = {{5, 4}, {4, 5}, {6, 5}, {5, 6}};
        for (const Cell cell : ring) {
            setPrefab(level, SpatialIndex(level).inCell(cell), Name("Wall"));
        }
        const Regenerated made = reseeded(*withPinnedCells(level, ring), 2);
        QVERIFY(made.notes.join(' ').contains("pinned cells leave no way"));
        const Report report = check(made.level, Palette::builtIn());
        QCOMPARE(report.problems.at(0).code, "no-route");
        QVERIFY(holds(ring, level.grid.cellAt(*report.problems[0].place)));
    }

    void aRenamedPrefabStaysTheRecipes() {
        Level level = maze({});
        renamePrefab(level, Name("Wall"), Name("Stone"));
        renamePrefab(level, Name("Stone"), Name("Brick"));
        level = reseeded(level, 2).level;
        QVERIFY(level.recipes.at(0)->pins.cells.empty());
        QCOMPARE(sortedRecords(level).filter("Brick").replaceInStrings("Brick", "Wall"),
                 sortedRecords(maze({{"seed", 2}})).filter("Wall"));
    }

    void tweaksLeftOutsideASmallerMazeAreMentioned() {
        Level level = maze({});
        toggleTile(level, {30, 8});
        RecipeRequest request = requestOf(level);
        request.values.set("size", "6x6");
        QVERIFY(regenerate(level, request, Palette::builtIn())->notes.join(' ').contains("1 pinned tile"));
    }

    void releasedCellsGoBackToTheRecipe() {
        const Level original = maze({});
        Level level = original;
        toggleTile(level, {2, 2});
        level.objects.add(objectFrom("Statue:2,0,2,0,0,0"));
        RecipeRequest request = requestOf(level = reseeded(level, 2).level);
        request.values.set("seed", 1);
        level = regenerate(level, request, Palette::builtIn())->level;
        QCOMPARE(sortedRecords(releaseCells(level, {{2, 2}}, Palette::builtIn())->level),
                 sortedRecords(original));
    }

    void aRegionIsRerolledAlone() {
        const Cells region = *shapeCells(Shape::Rectangle, {5, 5}, {19, 17}, true);
        for (int seed = 0; seed < 40; ++seed) {
            const Level before =
                maze({{"seed", seed}, {"keys", 3}, {"enemies", 3}, {"braid", seed % 2 * 0.5}});
            const Level after =
                regenerate(before, withRegionRerolled(requestOf(before), region.front(), region.back()),
                           Palette::builtIn())
                    ->level;
            const ObjectIds changed = after.objects.differences(before.objects);
            QVERIFY(!changed.empty());
            QVERIFY(std::ranges::all_of(changed, [&](ObjectId id) {
                return holds(region, after.grid.cellOf(after.objects[id].position));
            }));
            const MazeOracle oracle(after);
            QVERIFY(oracle.isFinishable() && std::ranges::none_of(oracle.keyNames(), [&](const QString& key) {
                        return oracle.isFinishable(key);
                    }));
        }
    }
};

const Suite<PinsTest> pinsSuite(__FILE__);

} // namespace levelweft

#include "pins_test.moc"
