#include "core/edit/dressing/rule_chance.h"
#include "core/model/dressing/rule_json.h"
#include "core/model/dressing/shown_palette.h"
#include "core/model/palette/palette_json.h"
#include "core/model/stage.h"
#include "tests/support/dressing_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <set>

namespace levelweft {
namespace {

Level solidBlock(int side) {
    return levelFromRows(QStringList(side, QString(side, '#')), Plane::XY);
}

QStringList artLines(const Level& plain, const Palette& palette) {
    Level art;
    art.objects.append(artOf(dressed(plain, palette).value()));
    return sortedRecords(art);
}

} // namespace

class DressingRulesTest : public QObject {
    Q_OBJECT

private slots:
    void randomNumbersMatchLdtk() {
        QCOMPARE(randomAtCell(0, {0, 0}, 100), 0);
        QCOMPARE(randomAtCell(12345, {7, 3}, 100), 28);
        QCOMPARE(randomAtCell(9999999, {100, 200}, 100), 42);
        QCOMPARE(randomAtCell(4242, {511, 511}, 100), 65);
    }

    void theFirstRuleThatFitsTakesTheCell() {
        const Palette palette =
            paletteWithRules({ruleFromRows({".-.", ".#.", "..."}, "T_1"), ruleFromRows({"#"}, "T_2")});
        QCOMPARE(artLines(levelFromRows({"# ", "##"}, Plane::XY), palette),
                 QStringList({"T_1:0,1,0,0,0,0,layer=Art", "T_1:1,0,0,0,0,0,layer=Art",
                              "T_2:0,0,0,0,0,0,layer=Art"}));
    }

    void mirroringAndTurningApplyToThePatternAndTheArt() {
        DressingRule end = ruleFromRows({"...", "-##", "..."}, "T_1");
        end.mirrorsX = true;
        QCOMPARE(artLines(levelFromRows({"##"}, Plane::XY), paletteWithRules({end})),
                 QStringList({"T_1:0,0,0,0,0,0,layer=Art", "T_1:1,0,0,0,0,0,flip=h,layer=Art"}));
        end.mirrorsX = false;
        end.turns = true;
        QCOMPARE(artLines(levelFromRows({"#", "#"}), paletteWithRules({end})),
                 QStringList({"T_1:0,0,0,0,270,0,layer=Art", "T_1:0,0,1,0,90,0,layer=Art"}));
    }

    void eachStoreyIsDressedByItself() {
        const Palette palette =
            paletteWithRules({ruleFromRows({"...", ".##", "..."}, "T_1"), ruleFromRows({"#"}, "T_2")});
        Level level = levelFromText("T\nWall:0,0,0,0,0,0\nWall:1,3,0,0,0,0\nWall:0,3,0,0,0,0\n");
        level.grid = {Plane::XZ, 1};
        QCOMPARE(artLines(level, palette),
                 QStringList({"T_1:0,3,0,0,0,0,layer=Art", "T_2:0,0,0,0,0,0,layer=Art",
                              "T_2:1,3,0,0,0,0,layer=Art"}));
    }

    void aLongWallIsAllOfItsCells() {
        Level level = levelFromText("T\nWall:1.5,0,0,0,0,0,scale=4 1 1\nWall:0,0,5,0,90,0,scale=3 1 1\n");
        level.grid = {Plane::XZ, 1};
        const Level art = dressed(level, paletteWithRules({ruleFromRows({"#"}, "T_1")})).value();
        QCOMPARE(artOf(art).size(), 7U);
        QCOMPARE(artInCell(art, {3, 0}) + artInCell(art, {0, 6}), "T_1T_1");
    }

    void aRuleThatFollowsObjectsTakesTheirPlaceAndTurn() {
        DressingRule rule{.pattern = {{{}, "role:barrier"}},
                          .variants = {{{{Name("T_1"), {0, -0.25}}}}},
                          .followsObject = true};
        Level level = levelFromText("T\nWallThin:0.5,0,1,0,90,0\nWallThin:1,0,0.5,0,0,0\nWall:1,0,1,0,0,0\n");
        level.grid = {Plane::XZ, 1};
        QCOMPARE(artLines(level, paletteWithRules({rule})),
                 QStringList({"T_1:0.75,0,1,0,90,0,layer=Art", "T_1:1,0,0.75,0,0,0,layer=Art"}));
    }

    void weightsChanceSpacingAndNoiseGiveTheirShares() {
        const auto share = [](const DressingRule& rule) {
            const Objects art = artOf(dressed(solidBlock(60), paletteWithRules({rule})).value());
            return static_cast<double>(std::ranges::count(art, Name("T_1"), &Object::prefab)) / 3600;
        };
        const DressingRule all = ruleFromRows({"#"}, "T_1");
        DressingRule rule = all;
        rule.variants.push_back({{{Name("T_2")}}, 3});
        QVERIFY(std::abs(share(rule) - 0.25) < 0.03);
        (rule = all).chance = 0.1;
        QVERIFY(std::abs(share(rule) - 0.1) < 0.02);
        (rule = all).spacing = {2, 3};
        QCOMPARE(share(rule), 1.0 / 6);
        rule.stagger = DressingRule::Rows;
        QCOMPARE(share(rule), 1.0 / 6);
        (rule = all).noise = RuleNoise();
        QVERIFY(std::abs(share(rule) - 0.5) < 0.12);
    }

    void stampsThatReserveTheirAreaAreNeverOverlapped() {
        DressingRule stamp = ruleFromRows({"...", ".##", ".##"}, "T_1");
        stamp.variants = {
            {{{Name("T_1")}, {Name("T_2"), {1, 0}}, {Name("T_3"), {0, 1}}, {Name("T_4"), {1, 1}}}}};
        stamp.reserves = true;
        DressingRule before = ruleFromRows({"#"}, "T_8");
        before.chance = 0.05;
        // The level is wider than one block of a `LayerPass`.
        const Level level =
            dressed(solidBlock(120), paletteWithRules({before, stamp, ruleFromRows({"#"}, "T_9")})).value();
        const Objects art = artOf(level);
        std::set<Cell> cells;
        for (const Object& object : art) {
            cells.insert(level.grid.cellOf(object.position));
        }
        QCOMPARE(art.size(), 14'400U);
        QCOMPARE(cells.size(), 14'400U);
        const auto count = [&](const char* name) {
            return std::ranges::count(art, Name(name), &Object::prefab);
        };
        QVERIFY(count("T_1") > 2000);
        QCOMPARE(count("T_4"), count("T_1"));
    }

    void anEarlierRuleLiesInFront() {
        DressingRule moss = ruleFromRows({"#"}, "T_1");
        moss.stops = false;
        QCOMPARE(artLines(solidBlock(1), paletteWithRules({moss, ruleFromRows({"#"}, "T_2")})),
                 QStringList({"T_1:0,0,-0.001,0,0,0,layer=Art", "T_2:0,0,0,0,0,0,layer=Art"}));
        moss.variants[0].isOpaque = true;
        QCOMPARE(artLines(solidBlock(1), paletteWithRules({moss, ruleFromRows({"#"}, "T_2")})).size(), 1);
    }

    void aSetThatStaysInTheLevelKnowsItsEdge() {
        Level level = levelFromRows({"  ", "# "}, Plane::XY);
        setStage(level, {.size = {2, 2}});
        DressingRule buried = ruleFromRows({"...", "##.", "..."}, "T_1");
        const DressingRule sky = ruleFromRows({"-"}, "T_2");
        const auto names = [&] {
            const Level art = dressed(level, paletteWithRules({buried, sky}, {.staysInLevel = true})).value();
            return artInCell(art, {0, 0}) + '|' + artInCell(art, {1, 1}) + '|' +
                   QString::number(artOf(art).size());
        };
        QCOMPARE(names(), "|T_2|3");
        buried.outside = Name("Wall");
        QCOMPARE(names(), "T_1|T_2|4");
    }

    void aLevelSwitchesOptionalGroupsOn() {
        DressingRule snow = ruleFromRows({"#"}, "T_1");
        snow.group = "Winter";
        const Palette palette = paletteWithRules({snow, ruleFromRows({"#"}, "T_2")},
                                                 {.groups = {{.name = "Winter", .isOptional = true}}});
        Level level = dressed(solidBlock(1), palette).value();
        QCOMPARE(artInCell(level, {}), "T_2");
        setDressing(level, LevelDressing{.layers = {{"Art", {.groups = {"Winter"}}}}});
        QCOMPARE(artInCell(dressed(level, palette).value(), {}), "T_1");
    }

    void whatWasOnTheLayerBeforeIsKept() {
        Level level = solidBlock(2);
        level.objects.add(objectFrom("T_7:0,0,0,0,0,0,layer=Art"));
        const Palette palette = paletteWithRules({ruleFromRows({"#"}, "T_1")});
        level = dressed(level, palette).value();
        QCOMPARE(artInCell(level, {}), "T_7");
        QCOMPARE(dressed(level, palette).value(), level);
        undress(level);
        QCOMPARE(sortedRecords(level).filter("T_"), QStringList("T_7:0,0,0,0,0,0,layer=Art"));
    }

    void plainObjectsAreHiddenOnlyWhileTheirArtIsShown() {
        const Palette palette =
            paletteWithRules({ruleFromRows({"#"}, "T_1")}, {.hides = {"Wall", "Building*"}});
        const Level level = dressed(solidBlock(1), palette).value();
        QCOMPARE(shownPalette(level, palette).describe(Name("BuildingShop")).art, "none");
        QCOMPARE(shownPalette(level, palette).describe(Name("Wall")).role, Role::Solid);
        QVERIFY(prefabsUnderArt(level, palette, {{"Art", {.visible = false}}}, SeenIn::TwoD).empty());
        const Level fromAbove = dressed(levelFromRows({"#"}), palette).value();
        QCOMPARE(shownPalette(fromAbove, palette, SeenIn::ThreeD), palette);
        QCOMPARE(shownPalette(solidBlock(1), palette), palette);
    }

    void aHugeObjectIsRefusedAtOnce() {
        VERIFY_REFUSED(dressed(levelFromText("T\nWall:0,0,0,0,0,0,scale=1000000000\n"),
                               paletteWithRules({ruleFromRows({"#"}, "T_1")})),
                       "huge scale");
    }

    void rulesComeBackFromThePaletteFile() {
        const DressingRule rule{
            .id = 7,
            .name = "Moss",
            .group = "Damp",
            .isActive = false,
            .pattern = {{{-4, 4}, "group:Stone", false}, {{}, "Wall"}},
            .outside = Name(),
            .mirrorsX = true,
            .mirrorsY = true,
            .turns = true,
            .chance = 0.25,
            .spacing = {2, 3},
            .phase = {1, 2},
            .stagger = DressingRule::Columns,
            .noise = RuleNoise{3, 0.5, 4},
            .variants = {{{{Name("T_1"), {1, -2}, 90, 0.5, Fields("flip=v")}, {Name("Coin")}}, 3, true},
                         {{{Name("T_2")}}},
                         {}},
            .offset = {1, 2},
            .scatterFrom = {-3, -4},
            .scatterTo = {5, 6},
            .stops = false,
            .reserves = true,
            .followsObject = true,
            .stackHeight = 1.5,
            .extraJson = {{"later", 1}}};
        const RuleSet set{.layer = "Art",
                          .rules = {rule},
                          .groups = {{"Damp", false, true}},
                          .prefabGroups = {{"Stone", {"Wall", "role:solid"}}},
                          .hides = {"Wall"},
                          .cellSize = 0.5,
                          .pixels = 8,
                          .shift = {0.5, 0.5},
                          .modelGrid = 4,
                          .staysInLevel = true,
                          .ordersByDepth = false,
                          .setup = {{"sheet", "T"}},
                          .extraJson = {{"newer", true}}};
        Palette palette = Palette::builtIn();
        putRuleSet(palette, set);
        QCOMPARE(palette.layers.indexOf("Art"), palette.layers.indexOf("Structure") + 1);
        const Result<Palette> read = parsePalette(paletteJson(palette, "/"), "/");
        VERIFY_OK(read);
        QVERIFY(ruleSetsOf(*read).value() == RuleSets{set});
    }

    void damagedRulesAreNamed_data() {
        QTest::addColumn<QByteArray>("rule");
        QTest::addColumn<QString>("cause");
        QTest::newRow("wide") << QByteArray(R"({"pattern": [[5, 0, "Wall"]]})") << "9 x 9";
        QTest::newRow("term") << QByteArray(R"({"pattern": ["Wall"]})") << "each entry of the pattern";
        QTest::newRow("group") << QByteArray(R"({"pattern": [[0, 0, "group:X"]]})") << "no group of prefabs";
        QTest::newRow("chance") << QByteArray(R"({"chance": "half"})") << "chance must be a number";
        QTest::newRow("spacing") << QByteArray(R"({"spacing": [0, 1]})") << "at least 1";
        QTest::newRow("weight") << QByteArray(R"({"place": [{"parts": [], "weight": 0}]})") << "weight";
        QTest::newRow("name") << QByteArray(R"({"place": ["a:b"]})") << "colon";
        QTest::newRow("scatter") << QByteArray(R"({"scatterFrom": [2, 0]})") << "scatter";
    }
    void damagedRulesAreNamed() {
        QFETCH(QByteArray, rule);
        QFETCH(QString, cause);
        const auto read =
            parsePalette(R"({"prefabs": [], "dressing": {"Art": {"rules": [{}, )" + rule + "]}}}", "/");
        VERIFY_REFUSED(read, "dressing \"Art\": rule 2: ");
        VERIFY_REFUSED(read, cause);
    }
};

const Suite<DressingRulesTest> dressingRulesSuite(__FILE__);

} // namespace levelweft

#include "dressing_rules_test.moc"
