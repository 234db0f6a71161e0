#include "core/edit/document.h"
#include "core/edit/dressing/setup/kit_guesses.h"
#include "core/edit/painting.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/meshes/model.h"
#include "core/project/dressing/kit_models.h"
#include "core/rules/checker.h"
#include "tests/support/dressing_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

/// A kit's files sorted, measured and turned as the dialog first shows them.
KitSetup guessedKit(Palette& palette, const Level& level, const QStringList& paths) {
    KitSetup setup = kitSetupFor(level, palette);
    setup.style = styleForFiles(paths);
    for (const auto& [slot, files] : filesBySlot(paths, setup.style)) {
        const ModelKit kit = surveyModels(files, {}).value();
        for (const Prefab& model : kit.prefabs) {
            setup[slot].prefabs.push_back(addArtModel(palette, model));
        }
    }
    setup.grid = gridOfKit(setup, palette).value();
    for (const KitSlot slot : slotsOf(setup.style)) {
        setup[slot].quarters = quartersToFit(setup, slot, palette);
    }
    return setup;
}

Palette withKit(const Level& level, const QString& folder) {
    Palette palette = Palette::builtIn();
    const KitSetup setup = guessedKit(palette, level, modelFilesAmong({folder}));
    putRuleSet(palette, kitRules(setup, palette, "Kit"));
    return palette;
}

/// Fills the slot for stairs with a prefab that is one cell large.
Palette withStairs(Palette palette) {
    KitSetup setup = kitSetupOf(ruleSetsOf(palette)->front()).value();
    setup[KitSlot::Stairs].prefabs = {Name("Ramp")};
    putRuleSet(palette, kitRules(setup, palette, "Kit"));
    return palette;
}

/// The sides of each cell that a model higher than a floor reaches, as bits in the order of `headings`.
std::map<Cell, int> sidesReached(const Level& level, const Palette& palette) {
    std::map<Cell, int> sides;
    for (const Object& art : artOf(level)) {
        const Eigen::AlignedBox3f box = boundsOf(*modelOf(palette.describe(art.prefab)), art);
        const Cell cell = level.grid.cellAt({box.center().x(), box.center().z()});
        const std::array reach = {box.max().z() - cell.v, box.max().x() - cell.u, cell.v - box.min().z(),
                                  cell.u - box.min().x()};
        for (int side = 0; side < 4 && box.sizes().y() > 0.5; ++side) {
            sides[cell] |= reach[side] > 0.49 ? 1 << side : 0;
        }
    }
    return sides;
}

} // namespace

class KitRulesTest : public QObject {
    Q_OBJECT

private slots:
    void theWallsOfAMazeMeetTheirNeighborsAndNothingElse_data() {
        QTest::addColumn<QString>("folder");
        QTest::newRow("our own") << sourcePath("resources/examples/Campaign/kit");
        QTest::newRow("dungeon") << samplePath("games/kits/dungeon");
    }
    void theWallsOfAMazeMeetTheirNeighborsAndNothingElse() {
        QFETCH(QString, folder);
        if (folder.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        const Level maze =
            regenerate({}, {"maze", Values().set("size", "7x6").set("keys", 2)}, Palette::builtIn())->level;
        const Palette palette = withKit(maze, folder);
        const Level level = dressed(maze, palette).value();
        Cells built;
        maze.objects.forEach([&](ObjectId, const Object& object) {
            if (const Role role = palette.describe(object.prefab).role;
                role == Role::Solid || role == Role::Door) {
                built.push_back(maze.grid.cellOf(object.position));
            }
        });
        sortCells(built);
        const std::map<Cell, int> reached = sidesReached(level, palette);
        QCOMPARE(reached.size(), built.size());
        for (const auto& [cell, sides] : reached) {
            // A door may stand in a bend, where its doorway is straight all the same.
            if (artInCell(level, cell).contains("doorway")) {
                QVERIFY(sides == 0b0101 || sides == 0b1010);
                continue;
            }
            for (int side = 0; side < 4; ++side) {
                QVERIFY2(((sides >> side & 1) != 0) == holds(built, cell + headings[side]),
                         qPrintable(QString("side %1 of %2, %3").arg(side).arg(cell.u).arg(cell.v)));
            }
        }
        QCOMPARE(check(level, palette).problems.size(), check(maze, palette).problems.size());
        QCOMPARE(check(level, palette).route.value().trail.points,
                 check(maze, palette).route.value().trail.points);
    }

    void aThickWallIsBuiltRoundItsOutside() {
        const Level block = levelFromRows({"###", "###", "###"});
        const Level level =
            dressed(block, withKit(block, sourcePath("resources/examples/Campaign/kit"))).value();
        QCOMPARE(artInCell(level, {0, 0}) + ", " + artInCell(level, {1, 0}) + ", " + artInCell(level, {1, 1}),
                 "corner floor, floor wall, floor");
    }

    void stairsFaceAsTheirPlainObjectDoesAndStayInItsCell() {
        const QString folder = samplePath("games/kits/dungeon");
        if (folder.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        Level plain = levelFromText("T\nStairs:2,3,5,0,90,0\n");
        plain.grid = {Plane::XZ, 1};
        const Palette palette = withKit(plain, folder);
        const Object art = artOf(dressed(plain, palette).value()).at(0);
        const Eigen::AlignedBox3f box = boundsOf(*modelOf(palette.describe(art.prefab)), art);
        QVERIFY(std::abs(box.center().x() - 2) + std::abs(box.center().z() - 5) +
                    std::abs(box.min().y() - 3) <
                0.01);
        QVERIFY(std::abs(box.sizes().x() - 1) < 0.01);
    }

    void theExamplesAreDressedAsTheirRulesSay() {
        for (const QString name : {"Platformer", "Dungeon", "Town", "Campaign/Level1", "Campaign/Level5"}) {
            const QString path = sourcePath("resources/examples/" + name + ".txt");
            const Level level = loadLevel(path)->level;
            QVERIFY(artOf(level).size() > 100);
            QVERIFY2(dressed(level, paletteFor(path).value()).value() == level, qPrintable(name));
        }
    }

    void aSetupComesBackFromItsRules() {
        Palette palette = Palette::builtIn();
        KitSetup setup = guessedKit(palette, {}, modelFilesAmong({sourcePath("resources/examples/art")}));
        QCOMPARE(setup.style, KitSetup::Streets);
        setup[KitSlot::Corner].quarters = 3;
        QVERIFY(kitSetupOf(kitRules(setup, palette, "Kit")) == setup);
    }

    void theStepsOfAMazeBecomeUnbrokenFlightsOfStairs() {
        for (const int tileSize : {1, 3}) {
            const RecipeRequest request{.kind = "maze",
                                        .values =
                                            Values().set("size", "6x5").set("floors", 2).set("stairs", 1),
                                        .place = {.tileSize = tileSize}};
            const Level maze = regenerate({}, request, Palette::builtIn())->level;
            const Palette palette = withKit(maze, sourcePath("resources/examples/Campaign/kit"));
            const Level level = dressed(maze, withStairs(palette)).value();
            Objects flight = level.objects.at(objectsNamed(level, Name("Ramp")));
            QCOMPARE(flight.size(), 3 * tileSize);
            std::ranges::sort(flight, {}, [](const Object& step) { return step.position.y; });
            float height = 0;
            for (const Object& step : flight) {
                QVERIFY(std::abs(step.position.y - height) < 0.01);
                height += step.fields.scale().y;
                QCOMPARE(step.rotation, flight[0].rotation);
            }
            QVERIFY(std::abs(height - static_cast<float>(3 * tileSize + 1)) < 0.01);
            QCOMPARE(level.grid.cellOf(flight[1].position) - level.grid.cellOf(flight[0].position),
                     headings[qRound(flight[0].rotation.y / 90)]);
            QVERIFY(std::ranges::none_of(artOf(level), [&](const Object& art) {
                return art.prefab == Name("floor") && art.position.y > 0.5 && art.position.y < height - 0.5;
            }));
        }
    }

    void wallsReachTheStoreyAbove_data() { theWallsOfAMazeMeetTheirNeighborsAndNothingElse_data(); }

    void wallsReachTheStoreyAbove() {
        QFETCH(QString, folder);
        if (folder.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        const Level maze =
            regenerate({}, {"maze", Values().set("size", "6x5").set("floors", 2).set("keys", 1)},
                       Palette::builtIn())
                ->level;
        Palette palette = withKit(maze, folder);
        // How high the art in a corner of the maze rises without a gap.
        const auto heightOfCorner = [&](const Level& level) {
            Objects art = artOf(level);
            std::ranges::sort(art, {}, [](const Object& piece) { return piece.position.y; });
            float top = 0;
            for (const Object& piece : art) {
                if (level.grid.cellOf(piece.position) == Cell{} && piece.position.y < top + 0.05) {
                    top = std::max(top, boundsOf(*modelOf(palette.describe(piece.prefab)), piece).max().y());
                }
            }
            return top;
        };
        const Level level = dressed(maze, palette).value();
        const float stacked = heightOfCorner(level);
        QCOMPARE(check(level, palette).route.value().trail.points,
                 check(maze, palette).route.value().trail.points);
        KitSetup setup = kitSetupOf(ruleSetsOf(palette)->front()).value();
        setup.stacksWalls = false;
        putRuleSet(palette, kitRules(setup, palette, "Kit"));
        const float single = heightOfCorner(dressed(level, palette).value());
        QVERIFY(single > 0.5 && single < 2);
        QVERIFY2(std::abs(stacked - 4 - single) < 0.01, qPrintable(QString::number(stacked)));
    }

    void aLedgeIsNoStepUntilAFloorIsPaintedAboveIt() {
        const Level ledge = levelFromText("T\nFloor:0,0,0,0,0,0\nFloor:1,1,0,0,0,0\n");
        const Palette palette = withStairs(withKit(ledge, sourcePath("resources/examples/Campaign/kit")));
        Document document(dressed(ledge, palette).value(), palette);
        QCOMPARE(artInCell(document.level(), {1, 0}), "floor");
        document.edit("Paint", [](Level& level) { level.objects.add(objectFrom("Floor:2,2,0,0,0,0")); });
        QCOMPARE(artInCell(document.level(), {1, 0}), "Ramp");
    }

    void theDressingFollowsAMazeWithLargeTiles_data() {
        QTest::addColumn<int>("firstTileSize");
        QTest::newRow("large") << 4;
        QTest::newRow("small") << 1;
    }

    void theDressingFollowsAMazeWithLargeTiles() {
        QFETCH(const int, firstTileSize);
        RecipeRequest request{
            .kind = "maze", .values = Values().set("size", "3x3"), .place = {.tileSize = firstTileSize}};
        const Level maze = regenerate({}, request, Palette::builtIn())->level;
        const Palette palette = withKit(maze, sourcePath("resources/examples/Campaign/kit"));
        request.place = {.at = {2, 7}, .tileSize = 3};
        const Level level = regenerate(dressed(maze, palette).value(), request, palette)->level;
        QCOMPARE(sortedRecords(level),
                 sortedRecords(dressed(regenerate(maze, request, palette)->level, palette).value()));
    }
};

const Suite<KitRulesTest> kitRulesSuite(__FILE__);

} // namespace levelweft

#include "kit_rules_test.moc"
