#include "core/edit/saved_stamps.h"
#include "core/format/level_file.h"
#include "core/generate/edits/ownership.h"
#include "tests/support/generator_fixtures.h"
#include "tests/support/pattern_examples.h"
#include "tests/support/walking_oracle.h"
#include "tests/ui/editor_fixture.h"
#include "ui/session/storey_view.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListWidget>

namespace levelweft {
namespace {

void setValue(EditorFixture& editor, const QString& kind, const QString& parameter, const QString& value) {
    editor.type(editor.find<QDoubleSpinBox>(parameter, &editor.find(kind)), value);
}

void openLevel(EditorFixture& editor, const Level& level) {
    QVERIFY(saveLevel(level, editor.path("Saved.txt")));
    editor.open("Sample.txt", bytesOf(editor.path("Saved.txt")));
}

void selectRegion(EditorFixture& editor, Cell from, Cell to) {
    editor.shell().canvas().setFocus();
    editor.press("R");
    editor.dragCells(from, to);
}

} // namespace

class CaveAndPatternPanelsTest : public QObject {
    Q_OBJECT

private slots:
    void aCaveIsTweakedRerolledAndChosenFromTheGallery() {
        EditorFixture editor;
        editor.trigger("cave.new");
        setValue(editor, "cave", "keys", "3");
        editor.screenshot("cave");
        editor.click("tool.tweak", &editor.find("cave"));
        QCOMPARE(prefabsIn(editor.level(), {1, 1}), QStringList{"Wall"});
        editor.clickCell({1, 1});
        const QStringList tweaked = editor.records();
        editor.click("cave.reroll");
        QVERIFY(WalkingOracle(editor.level()).reach({}, false).contains({{1, 1}, 0}));
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), tweaked);

        setValue(editor, "cave", "size", "30");
        qint64 chosen = 0;
        editor.onDialog([&](QWidget& dialog) {
            editor.settle();
            auto& seeds = editor.find<QListWidget>("seeds", &dialog);
            editor.screenshot("cave-gallery", &dialog);
            chosen = seeds.item(2)->data(Qt::UserRole).toLongLong();
            QTest::mouseClick(seeds.viewport(), Qt::LeftButton, {},
                              seeds.visualItemRect(seeds.item(2)).center());
        });
        editor.click("cave.gallery");
        QCOMPARE(editor.level().recipes.at(0)->values.integer("seed"), chosen);
        QCOMPARE(WalkingOracle(editor.level()).faultsOfPuzzle(3), "");
    }

    void aCaveTurnsOnItsSide() {
        EditorFixture editor;
        editor.trigger("cave.new");
        setValue(editor, "cave", "keys", "2");
        editor.find<QComboBox>("view", &editor.find("cave")).setCurrentText("side");
        editor.settle();
        QCOMPARE(editor.level().grid.plane, Plane::XY);
        QCOMPARE(complaintsAbout(editor.level()), "");
        editor.screenshot("cave-side");
    }

    void roomsComeFromTheProjectsGroups() {
        EditorFixture editor;
        editor.open("Dungeon.txt", "Dungeon\n");
        std::ignore = editor.session().editPalette("Save groups", [](Palette& palette, Level&) {
            saveStamp(palette, "Shrine",
                      exampleLevel({"####.####", "#.......#", "#.#.$.#.#", ".........", "#.#...#.#",
                                    "#.......#", "####.####"})
                          .objects.all(),
                      {});
            saveStamp(palette, "Pit",
                      exampleLevel({"#######", "#.....#", "..^$^..", "#.^^^.#", "#.....#", "#######"})
                          .objects.all(),
                      {});
        });
        editor.trigger("cave.addRooms");
        setValue(editor, "cave", "keys", "2");
        QCOMPARE(objectsCalled(editor.level(), "Coin").size(), 10);
        QCOMPARE(WalkingOracle(editor.level()).faultsOfPuzzle(2), "");
        editor.screenshot("rooms");
    }

    void aSelectedSampleGivesMoreLikeIt() {
        EditorFixture editor;
        openLevel(editor, exampleLevel(patternExamples().at("dungeon")));
        const QStringList sample = editor.records();
        selectRegion(editor, {0, 0}, {17, 15});
        editor.trigger("pattern.addLikeSelection");
        QCOMPARE(editor.records().size(), sample.size() + 54 * 48);
        setValue(editor, "pattern", "keys", "2");
        QCOMPARE(WalkingOracle(editor.level()).faultsOfPuzzle(2), "");
        editor.screenshot("pattern");

        // An example of only three rows cannot be continued upward, so the recipe fails.
        const QStringList made = editor.records();
        selectRegion(editor, {1, 0}, {4, 2});
        editor.click("pattern.takeExample");
        QVERIFY(editor.find<QLabel>("pattern.message").text().contains("cannot tile"));
        editor.screenshot("pattern-stuck");
        QCOMPARE(editor.records(), made);
    }

    void anExampleFileFillsANewLevel() {
        EditorFixture editor;
        VERIFY_OK(saveLevel(exampleLevel(patternExamples().at("caverns")), editor.path("Example.txt")));
        editor.open("New.txt", "New\n");
        editor.answerFileDialog(editor.path("Example.txt"));
        editor.trigger("pattern.addFromFile");
        QCOMPARE(editor.records().size(), 48 * 32);
    }

    void redoingAPartIsOneKeyAndOneUndoStep() {
        EditorFixture editor;
        editor.click("welcome.maze");
        setValue(editor, "maze", "keys", "2");
        const QStringList before = editor.records();
        selectRegion(editor, {8, 6}, {22, 18});
        editor.press("Ctrl+Alt+R");
        QVERIFY(editor.records() != before);
        QCOMPARE(editor.level().recipes.back()->kind, "pattern");
        QCOMPARE(WalkingOracle(editor.level()).faultsOfPuzzle(2), "");
        editor.screenshot("pattern-redone");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), before);
    }

    void floorsAreShownAndTweakedOneAtATime() {
        EditorFixture editor;
        editor.click("welcome.maze");
        setValue(editor, "maze", "floors", "2");
        QTRY_VERIFY(editor.session().storey().isOn());
        QCOMPARE(editor.session().storey().ceiling(), 4);
        editor.screenshot("maze-floors-plan");
        showStorey(editor.session(), 4);
        editor.clickCell({2, 2});
        QCOMPARE(ownershipOf(editor.level(), Palette::builtIn()).edits.at(0).pins.cells,
                 Cells{onStorey({2, 2}, 1)});
        QVERIFY(WalkingOracle(editor.level()).places().contains({{2, 2}, 400}));
    }
};

const Suite<CaveAndPatternPanelsTest> caveAndPatternPanelsSuite(__FILE__);

} // namespace levelweft

#include "cave_and_pattern_panels_test.moc"
