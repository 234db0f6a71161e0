#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "tests/ui/dressing/dressing_fixture.h"
#include "ui/features/dressing/rules/pattern_grid.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>
#include <QTableWidget>
#include <QTreeWidget>

namespace levelweft {
namespace {

/// The examples' own sheet, in the layout blob-12x4.
QString earthSheet(EditorFixture& editor) {
    return written(editor.path("Earth.png"), bytesOf(":/examples/art/Earth.png"));
}

void openHill(EditorFixture& editor) {
    editor.open("Hill.txt",
                levelText(levelFromRows(
                    {"   @     E ", "  ====  ===", " ==========", "===  ======", "==========="}, Plane::XY)));
}

void dressHill(EditorFixture& editor) {
    openHill(editor);
    editor.answerDialog("Dress the Level");
    dropOnPrefab(editor, "Ground", earthSheet(editor));
}

void dragInSheet(EditorFixture& editor, QWidget& dialog, QPoint from, QPoint to) {
    QWidget& tiles = editor.find("Tiles", &dialog);
    const int side = tiles.height() / 4;
    QTest::mousePress(&tiles, Qt::LeftButton, {}, from * side + QPoint(side, side) / 2);
    EditorFixture::moveMouse(tiles, to * side + QPoint(side, side) / 2, Qt::LeftButton);
    QTest::mouseRelease(&tiles, Qt::LeftButton, {}, to * side + QPoint(side, side) / 2);
}

void clickCheckBox(QTreeWidget& tree, QTreeWidgetItem* row, int column = 0) {
    const QRect box = tree.visualRect(tree.indexFromItem(row, column));
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {box.left() + 10, box.center().y()});
}

} // namespace

class DressingPanelTest : public QObject {
    Q_OBJECT

private slots:
    void aSheetDroppedOnAPrefabIsRecognizedAndDressesTheLevelInOneStep() {
        EditorFixture editor;
        openHill(editor);
        const QStringList plain = editor.records();
        editor.onDialog([&](QWidget& dialog) {
            QCOMPARE(editor.find<QComboBox>("Layout", &dialog).currentText(), "Blob, 12 x 4");
            editor.screenshot("dressing-sheet", &dialog);
            editor.click("Dress the Level", &dialog);
        });
        dropOnPrefab(editor, "Ground", earthSheet(editor));
        QCOMPARE(std::ssize(artOf(editor.level())), plain.filter("Ground:").size());
        QVERIFY(hasRuleSets(loadPalette(editor.path("palette.json")).value()));
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), plain);
        QVERIFY(!hasRuleSets(editor.session().palette()));
        editor.press("Ctrl+Y");
        QVERIFY(isFreshlyDressed(editor.session()));
        QCOMPARE(editor.session().history().steps().size(), 2U);
    }

    void theBrushAndTheEraserWorkThroughTheArt() {
        EditorFixture editor;
        dressHill(editor);
        const QStringList before = editor.records();
        editor.dragCells({3, 1}, {4, 1});
        QCOMPARE(artInCell(editor.level(), {3, 1}), "Earth_33");
        editor.press("E");
        editor.dragCells({3, 1}, {4, 1});
        QCOMPARE(editor.records(), before);
        editor.press("Ctrl+Z");
        QVERIFY(isFreshlyDressed(editor.session()) && editor.records().size() == before.size() + 4);
    }

    void aLevelSavedOutsideItsProjectKeepsItsArt() {
        EditorFixture editor;
        dressHill(editor);
        const QTemporaryDir game;
        editor.answerFileDialog(game.filePath("Hill.txt"));
        editor.press("Ctrl+Shift+S");
        QCOMPARE(editor.session().path(), game.filePath("Hill.txt"));
        QVERIFY(QFile::exists(game.filePath("palette.json")));
        QVERIFY(isFreshlyDressed(editor.session()));
        QCOMPARE(editor.session().palette().tilesets.at(0).image, editor.path("Earth.png"));
    }

    void anotherProjectGetsTheArtOnlyOnRequest() {
        EditorFixture editor;
        dressHill(editor);
        const QByteArray theirs = R"({"prefabs": [{"name": "Crate"}]})";
        QVERIFY(QDir(editor.path({})).mkpath("other"));
        written(editor.path("other/palette.json"), theirs);
        editor.saveAs("other/Hill.txt");
        QCOMPARE(bytesOf(editor.path("other/palette.json")), theirs);
        editor.click("Add Them");
        QVERIFY(isFreshlyDressed(editor.session()));
        QVERIFY(editor.session().palette().find(Name("Crate")));
    }

    void aLevelThatNoRuleFitsSaysSo() {
        EditorFixture editor;
        dressHill(editor);
        editor.open("Cave.txt", "T\nWall:0,0,0,0,0,0\nWall:0,1,0,0,0,0\n");
        editor.trigger("dressing.dress");
        QVERIFY(editor.notices().contains("No rule dresses this level's prefabs: Wall"));
    }

    void aLevelAddedBesideADressedOneIsDressedAndNumberedOn() {
        EditorFixture editor;
        dressHill(editor);
        editor.saveAs("Room1.txt");
        editor.press("Ctrl+4");
        editor.answerDialog("Create");
        editor.click("Add a level");
        editor.shell().files().open(editor.path("Room2.txt"));
        editor.settle();
        QCOMPARE(editor.session().name(), "Room2.txt");
        QVERIFY(isDressed(editor.level()));
    }

    void oneKeyShowsThePlainObjects() {
        EditorFixture editor;
        openHill(editor);
        const auto picture = [&] {
            editor.settle();
            return editor.shell().canvas().grab().toImage().copy(
                QRect(editor.pixelOf(Cell{6, 1}), editor.pixelOf(Cell{9, 0})));
        };
        const QImage plain = picture();
        editor.answerDialog("Dress the Level");
        dropOnPrefab(editor, "Ground", earthSheet(editor));
        const QImage art = picture();
        QVERIFY(art != plain);
        editor.shell().canvas().setFocus();
        editor.press("F4");
        QCOMPARE(picture(), plain);
        editor.press("F4");
        QCOMPARE(picture(), art);
    }

    void aTemplateTakesAPatchAndSingleTiles() {
        EditorFixture editor;
        openHill(editor);
        QImage sheet(5 * 16, 4 * 16, QImage::Format_RGB32);
        sheet.fill(Qt::darkCyan);
        QVERIFY(sheet.save(editor.path("Odd.png")));
        editor.onDialog([&](QWidget& dialog) {
            QVERIFY(editor.find<QComboBox>("Layout", &dialog).currentText().startsWith("Template"));
            dragInSheet(editor, dialog, {0, 0}, {2, 2});
            auto& places = editor.find<QListWidget>("Template", &dialog);
            QTest::mouseClick(places.viewport(), Qt::LeftButton, {},
                              places.visualItemRect(places.item(7)).center());
            dragInSheet(editor, dialog, {4, 3}, {4, 3});
            editor.click("Dress the Level", &dialog);
        });
        dropOnPrefab(editor, "Ground", editor.path("Odd.png"));
        QCOMPARE(artInCell(editor.level(), {3, 3}) + artInCell(editor.level(), {8, 0}), "Odd_1Odd_19");
        editor.onDialog([&](QWidget& dialog) {
            dragInSheet(editor, dialog, {3, 3}, {3, 3});
            editor.click("Dress the Level", &dialog);
        });
        editor.click("Set up the sheet or kit again");
        QCOMPARE(artInCell(editor.level(), {2, 3}) + artInCell(editor.level(), {8, 0}), "Odd_18Odd_19");
    }

    void aRuleIsDrawnAndPlacesCoinsInTheLevelsThatSwitchItOn() {
        EditorFixture editor;
        dressHill(editor);
        editor.onDialog([&](QWidget& dialog) {
            editor.click("Add a rule", &dialog);
            QWidget& pattern = editor.find("Pattern", &dialog);
            QTest::mouseClick(&pattern, Qt::RightButton, {}, PatternGrid::boxOf({0, 0}).center());
            QTest::mouseClick(&pattern, Qt::LeftButton, {}, PatternGrid::boxOf({0, 1}).center());
            QTest::mouseClick(&pattern, Qt::LeftButton, {}, PatternGrid::boxOf({0, -1}).center());
            editor.find<QComboBox>("Add from", &dialog).setCurrentText("Prefabs");
            editor.find<QComboBox>("Prefab to add", &dialog).setCurrentText("Coin");
            editor.click("Add as Variants", &dialog);
            QVERIFY(std::ranges::any_of(dialog.findChildren<QLabel*>(), [](const QLabel* label) {
                return label->text() == "This rule takes 2 cells here.";
            }));
            editor.screenshot("dressing-rules", &dialog);
            auto& pages = editor.find<QTabWidget>("Pages", &dialog);
            pages.setCurrentIndex(1);
            editor.type(editor.find<QLineEdit>("group", &dialog), "Treasure");
            editor.screenshot("dressing-rule-settings", &dialog);
            pages.setCurrentIndex(2);
            auto& groups = editor.find<QTreeWidget>("Groups of rules", &dialog);
            clickCheckBox(groups, groups.topLevelItem(0), 2);
            editor.screenshot("dressing-rule-layer", &dialog);
            editor.click("Apply the Rules", &dialog);
        });
        editor.click("Edit the rules");
        QVERIFY(editor.records().filter("Coin").isEmpty());
        auto& layers = editor.find<QTreeWidget>("Layers of art");
        clickCheckBox(layers, layers.topLevelItem(0)->child(0));
        editor.settle();
        QCOMPARE(editor.records().filter("Coin"),
                 QStringList({"Coin:3,1,0,0,0,0,layer=Ground art", "Coin:4,1,0,0,0,0,layer=Ground art"}));
    }

    void aStampAndItsWeightAreEditedInTheTable() {
        EditorFixture editor;
        dressHill(editor);
        editor.onDialog([&](QWidget& dialog) {
            editor.click("Add a rule", &dialog);
            dragInSheet(editor, dialog, {0, 0}, {1, 0});
            editor.click("Add as a Stamp", &dialog);
            auto& table = editor.find<QTableWidget>("Variants", &dialog);
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                              table.visualItemRect(table.item(1, 2)).center());
            QTest::keyClick(&table, Qt::Key_5);
            QTest::keyClick(table.focusWidget(), Qt::Key_Return);
            QTRY_COMPARE(table.item(0, 2)->text(), "5");
            editor.click("Apply the Rules", &dialog);
        });
        editor.click("Edit the rules");
        const RuleVariant stamp{{{Name("Earth_0")}, {Name("Earth_1"), {1, 0}}}, 5};
        QVERIFY(ruleSetsOf(editor.session().palette())->front().rules.front().variants == std::vector{stamp});
    }

    void pointingShowsTheRuleAndAnOverrideStaysUntilItIsHandedBack() {
        EditorFixture editor;
        dressHill(editor);
        const QStringList before = editor.records();
        EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{3, 3}));
        QVERIFY(editor.find<QLabel>("Rule under the pointer").text().endsWith("Joined right, down and left"));
        editor.screenshot("dressing-panel");
        editor.shell().workspace().choosePrefabs({Name("Earth_36")});
        editor.clickCell({3, 3});
        editor.choosePrefab("Ground");
        editor.clickCell({4, 4});
        QCOMPARE(artInCell(editor.level(), {3, 3}), "Earth_36");
        editor.press("Ctrl+Z");
        editor.press("Shift+F4");
        EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{3, 3}));
        QCOMPARE(editor.message(), "Ground art: overridden by hand");
        editor.clickCell({3, 3}, {}, Qt::RightButton);
        QCOMPARE(editor.records(), before);
        editor.onDialog([&](QWidget& dialog) {
            QVERIFY(editor.find<QListWidget>("Rules", &dialog)
                        .currentItem()
                        ->text()
                        .endsWith("Joined right, down and left"));
            editor.click("Cancel", &dialog);
        });
        editor.clickCell({3, 3});
        editor.settle();
    }

    void aTextEditorsChangeIsDressedWhileOpenAndReportedOtherwise() {
        EditorFixture editor;
        dressHill(editor);
        editor.press("Ctrl+S");
        const QByteArray text = bytesOf(editor.path("Hill.txt")) + "Ground:3,1,0,0,0,0\n";
        written(editor.path("Hill.txt"), text);
        QTRY_VERIFY(!artInCell(editor.level(), {3, 1}).isEmpty());
        QVERIFY(isFreshlyDressed(editor.session()) && editor.session().isModified());
        written(editor.path("Hill.txt"), text + "Ground:4,1,0,0,0,0\n");
        QTRY_VERIFY(!artInCell(editor.level(), {4, 1}).isEmpty());

        written(editor.path("Other.weft"), bytesOf(editor.path("Hill.weft")));
        editor.open("Other.txt", text);
        QVERIFY(editor.notices().contains("out of date") && !editor.session().isModified());
        editor.click("Dress It Again");
        QVERIFY(isFreshlyDressed(editor.session()));
    }

    void otherTabsFollowAChangeOfRules() {
        EditorFixture editor;
        dressHill(editor);
        Session& hill = editor.session();
        editor.open("Pit.txt", "Pit\nGround:0,0,0,0,0,0\nGround:0,1,0,0,0,0\n");
        editor.trigger("dressing.dress");
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QComboBox>("Layout", &dialog).setCurrentText("Sides, 4 x 4");
            editor.click("Dress the Level", &dialog);
        });
        editor.click("Set up the sheet or kit again");
        QCOMPARE(hill.history().current().name, "Follow the dressing rules");
        QCOMPARE(artInCell(hill.level(), {8, 1}), "Earth_14");
    }
};

const Suite<DressingPanelTest> dressingPanelSuite(__FILE__);

} // namespace levelweft

#include "dressing_panel_test.moc"
