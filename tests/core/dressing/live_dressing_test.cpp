#include "core/base/random.h"
#include "core/edit/dressing/art_origins.h"
#include "core/edit/dressing/overrides.h"
#include "core/edit/dressing/rule_renaming.h"
#include "core/edit/layer_edits.h"
#include "core/edit/painting.h"
#include "core/edit/transaction.h"
#include "core/format/level_file.h"
#include "core/generate/edits/ownership.h"
#include "core/model/stage.h"
#include "tests/support/dressing_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

Palette edgePalette() {
    return paletteWithRules({ruleFromRows({".-.", ".#.", "..."}, "T_1"), ruleFromRows({"#"}, "T_2")},
                            {.hides = {"Wall"}});
}

Level dressedRows(const QStringList& rows) {
    return dressed(levelFromRows(rows, Plane::XY), edgePalette()).value();
}

void paintCell(Document& document, const char* prefab, Cell cell, const char* fields = "") {
    document.edit("Paint", [&](Level& level) {
        paint(level, document, {{Name(prefab), level.grid.positionOf(cell), {}, Fields(fields)}});
    });
}

void eraseTop(Document& document, Cell cell) {
    document.edit("Erase", [&](Level& level) {
        level.objects.remove(topObjectAt(document, level.grid.centerOf(cell)).value());
    });
}

DressingRule randomRule(Random& random) {
    const auto tile = [&] { return Name("T_" + QString::number(random.below(64))); };
    const auto point = [&](int most) {
        return QPoint(random.between(-most, most), random.between(-most, most));
    };
    DressingRule rule;
    for (int count = random.between(1, 3); count > 0; --count) {
        rule.pattern.push_back({point(random.chance(0.2) ? 4 : 1),
                                random.pick(QStringList{"Wall", "Ground", "role:solid", "*"}),
                                random.chance(0.6)});
    }
    for (int count = random.between(1, 3); count > 0; --count) {
        rule.variants.push_back({{{tile()}}, random.between(1, 3), random.chance(0.3)});
        if (random.chance(0.3)) {
            rule.variants.back().parts.push_back({tile(), point(2), 90});
        }
    }
    rule.outside = random.pick(std::vector<std::optional<Name>>{std::nullopt, Name(), Name("Wall")});
    for (bool* flag : {&rule.mirrorsX, &rule.mirrorsY, &rule.turns, &rule.reserves}) {
        *flag = random.chance(0.25);
    }
    rule.followsObject = random.chance(0.15);
    rule.stops = random.chance(0.6);
    rule.chance = random.chance(0.3) ? 0.5 : 1;
    rule.spacing = random.chance(0.2) ? QPoint(2, 3) : QPoint(1, 1);
    rule.stagger = static_cast<DressingRule::Stagger>(random.below(3));
    rule.noise = random.chance(0.2) ? std::optional(RuleNoise()) : std::nullopt;
    rule.offset = random.chance(0.2) ? point(24) : QPoint();
    rule.scatterTo = random.chance(0.2) ? QPoint(9, 20) : QPoint();
    rule.stackHeight = random.chance(0.3) ? 1 : 0;
    return rule;
}

/// An object near the origin, where four of the blocks of a `LayerPass` meet.
Object randomObject(Random& random, const Grid& grid) {
    const Cell cell{random.between(-7, 7), random.between(-7, 7)};
    const double height = grid.plane == Plane::XZ && random.chance(0.3) ? 3 : 0;
    return {Name(random.chance(0.7) ? "Wall" : "Ground"),
            grid.positionOf(cell, height),
            {},
            Fields(random.chance(0.1) ? "scale=3 2 2" : "")};
}

void editAtRandom(Document& document, Random& random) {
    if (random.chance(0.15)) {
        random.chance(0.6) ? document.undo() : document.redo();
        return;
    }
    Transaction transaction(document, "Edit");
    Level& level = transaction.level;
    for (int move = random.between(1, 3); move > 0; --move) {
        if (random.chance(0.3)) {
            level = transaction.start();
        }
        const ObjectIds plain =
            level.objects.idsWhere([](const Object& object) { return object.fields.layer().isEmpty(); });
        const Object object = randomObject(random, level.grid);
        if (plain.empty() || random.chance(0.5)) {
            level.objects.add(object);
        } else {
            level.objects.set(random.pick(plain), random.chance(0.5) ? object : Object());
        }
        if (random.chance(0.5)) {
            transaction.preview();
        }
    }
    if (random.chance(0.9)) {
        transaction.commit();
    }
}

} // namespace

class LiveDressingTest : public QObject {
    Q_OBJECT

private slots:
    void dressingAfterEachEditEqualsDressingOnceAtTheEnd() {
        std::size_t pieces = 0;
        for (int seed = 0; seed < 20; ++seed) {
            Random random(seed);
            std::vector<DressingRule> rules(6);
            std::ranges::generate(rules, [&] { return randomRule(random); });
            const Palette palette =
                paletteWithRules(rules, {.cellSize = random.pick(std::array{1.0, 1.0, 0.5, 2.0}),
                                         .shift = seed % 3 == 0 ? QPointF(0.5, 0.5) : QPointF(),
                                         .staysInLevel = seed % 4 == 0});
            Level start{.grid = {seed % 2 == 0 ? Plane::XY : Plane::XZ, seed % 5 == 0 ? 2.1 : 1}};
            setStage(start, {.size = {12, 12}, .corner = {-6, -6}});
            for (int count = 0; count < 60; ++count) {
                start.objects.add(randomObject(random, start.grid));
            }
            Document document(dressed(start, palette).value(), palette);
            for (int step = 0; step < 30; ++step) {
                editAtRandom(document, random);
            }
            Level plain = document.level();
            undress(plain);
            plain.assets = {};
            QVERIFY2(sortedRecords(dressed(plain, palette).value()) == sortedRecords(document.level()),
                     qPrintable(QString("seed %1").arg(seed)));
            pieces += artOf(document.level()).size();
        }
        QVERIFY(pieces > 2000);
    }

    void erasingOneCellIsOneStepAndChangesOnlyTheLinesNearIt() {
        const Level start = dressedRows(QStringList(20, QString(20, '#')));
        Document document(start, edgePalette());
        eraseTop(document, {5, 5});
        QCOMPARE(artInCell(document.level(), {5, 5}) + artInCell(document.level(), {5, 4}), "T_1");
        QCOMPARE(document.level().objects.differences(start.objects).size(), 3U);
        document.undo();
        QCOMPARE(document.level(), start);
    }

    void aTilePaintedOverArtStaysUntilItIsErased() {
        Document document(dressedRows({"##", "##"}), edgePalette());
        paintCell(document, "T_9", {0, 1});
        QCOMPARE(sortedRecords(document.level()).filter("T_9"),
                 QStringList("T_9:0,1,0,0,0,0,layer=Art,override=true"));
        paintCell(document, "Wall", {0, 2});
        QCOMPARE(artInCell(dressed(document.level(), edgePalette()).value(), {0, 1}), "T_9");
        eraseTop(document, {0, 1});
        QCOMPARE(artInCell(document.level(), {0, 1}), "T_2");
    }

    void onItsOwnLayerArtCanBeChangedAndErased() {
        Document document(dressedRows({"##", "##"}), edgePalette());
        document.setCurrentLayer(Name("Art"));
        eraseTop(document, {0, 0});
        paintCell(document, "Coin", {1, 0}, "layer=Art");
        const QTemporaryDir folder;
        VERIFY_OK(saveLevel(document.level(), folder.filePath("a.txt")));
        Level level = dressed(loadLevel(folder.filePath("a.txt"))->level, edgePalette()).value();
        QCOMPARE(artInCell(level, {0, 0}) + artInCell(level, {1, 0}), "Coin");
        QCOMPARE(releaseAllOverrides(level), 2U);
        QCOMPARE(sortedRecords(dressed(level, edgePalette()).value()),
                 sortedRecords(dressedRows({"##", "##"})));
    }

    void anErasedSpotIsForgottenWithItsWall() {
        Document document(dressedRows({"##"}), edgePalette());
        document.setCurrentLayer(Name("Art"));
        eraseTop(document, {0, 0});
        document.setCurrentLayer({});
        eraseTop(document, {0, 0});
        paintCell(document, "Wall", {0, 0});
        QCOMPARE(artInCell(document.level(), {0, 0}), "T_1");
    }

    void aReloadedFileIsDressedInTheSameUndoStep() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.txt");
        Document document(dressedRows({"##"}), edgePalette());
        VERIFY_OK(saveLevel(document.level(), path));
        written(path, bytesOf(path) + "Wall:0,1,0,0,0,0\n");
        document.replace("Reload", loadLevel(path)->level);
        QCOMPARE(artInCell(document.level(), {0, 0}) + artInCell(document.level(), {0, 1}), "T_2T_1");
        QCOMPARE(document.history().position(), 1U);
    }

    void artAndOverridesPinNothingInAMaze() {
        const Palette palette = edgePalette();
        Document document(dressed(regenerate({}, {"maze"}, palette)->level, palette).value(), palette);
        paintCell(document, "T_9", {0, 0});
        QVERIFY(ownershipOf(document.level(), palette).pinned.empty());
        RecipeRequest request = requestOf(document.level());
        request.values.set("seed", 5);
        const Level rerolled = regenerate(document.level(), request, palette)->level;
        const QStringList fresh =
            sortedRecords(dressed(regenerate({}, request, palette)->level, palette).value());
        QCOMPARE(artInCell(rerolled, {0, 0}), "T_9");
        QCOMPARE(sortedRecords(rerolled).filter(QRegularExpression("^(?!T_\\d+:0,0,0,)")),
                 fresh.filter(QRegularExpression("^(?!T_\\d+:0,0,0,)")));
    }

    void wideTilesOfAMazeAreOneCellOfArt() {
        const Palette palette = edgePalette();
        const Level maze = regenerate({}, {.kind = "maze", .place = {{1, 5}, 2}}, palette)->level;
        const Objects art = artOf(dressed(maze, palette).value());
        QCOMPARE(art.size(), objectsNamed(maze, Name("Wall")).size());
        QCOMPARE(art.front().fields.scale().x, 2);
    }

    void aChangeOfRulesIsOneStepWithItsArt() {
        Document document(dressedRows({"#"}), edgePalette());
        VERIFY_OK(document.editPalette("Rules", [](Palette& palette, Level&) {
            renamePrefabInRules(palette, Name("T_1"), Name("T_5"));
        }));
        QCOMPARE(artInCell(document.level(), {}), "T_5");
        document.undo();
        QCOMPARE(artInCell(document.level(), {}), "T_1");
        QVERIFY(ruleSetsOf(document.palette()).value() == ruleSetsOf(edgePalette()).value());
    }

    void theDressingFollowsItsLayersNewName() {
        Document document(dressedRows({"##"}), edgePalette());
        paintCell(document, "T_9", {1, 0});
        VERIFY_OK(document.editPalette(
            "Rename", [](Palette& palette, Level& level) { renameLayer(palette, level, "Art", "Rock"); }));
        QCOMPARE(sortedRecords(document.level()).filter("T_"),
                 QStringList({"T_1:0,0,0,0,0,0,layer=Rock", "T_9:1,0,0,0,0,0,layer=Rock,override=true"}));
    }

    void aTileKnowsItsRule() {
        const Document document(dressedRows({"#", "#"}), edgePalette());
        QCOMPARE(pointedArt(document, {0.2, 1.3}).value().origin.value().rule, 0);
        QCOMPARE(pointedArt(document, {0, 0}).value().origin.value().rule, 1);
        QVERIFY(!pointedArt(document, {1, 0}));
    }
};

const Suite<LiveDressingTest> liveDressingSuite(__FILE__);

} // namespace levelweft

#include "live_dressing_test.moc"
