#include "core/format/palette_file.h"
#include "core/format/text/level_text.h"
#include "core/project/level_folder.h"
#include "tests/ui/editor_fixture.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListView>
#include <QTableWidget>
#include <QToolButton>

namespace levelweft {
namespace {

void clickRow(EditorFixture& editor, QListView& list, int row) {
    const QModelIndex index = list.model()->index(row, 0);
    list.scrollTo(index);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
    editor.settle();
}

void typeInCell(EditorFixture& editor, QTableWidget& table, int row, int column, const QString& text) {
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualItemRect(table.item(row, column)).center());
    editor.type(*QApplication::focusWidget(), text);
    QTest::qWait(30);
}

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void propertiesChangeOneObjectOrMany() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nWall:0,0,0,0,0,0,hp=1\nCoin:1,0,0,0,0,0,hp=2\n");
        editor.press("Ctrl+A");
        editor.trigger("panel.properties");
        QTRY_COMPARE(editor.find<QLineEdit>("Position Y").text(), "0");
        QCOMPARE(editor.find<QLineEdit>("Position X").text(), "");
        editor.type(editor.find("Rotation Z"), "12,5");
        editor.type(editor.find("Scale X"), "3");
        auto& table = editor.find<QTableWidget>("Custom properties");
        QCOMPARE(table.item(0, 1)->text(), "(mixed)");
        typeInCell(editor, table, 1, 0, "note");
        typeInCell(editor, table, 1, 1, "a, b: <c>");
        editor.screenshot("properties");
        QCOMPARE(editor.records(), (QStringList{"Coin:1,0,0,0,0,12.5,hp=2,scale=3 1 1,note=a%2C b%3A <c>",
                                                "Wall:0,0,0,0,0,12.5,hp=1,scale=3 1 1,note=a%2C b%3A <c>"}));
    }

    void aCommandTakesWhatIsBeingTypedAndEscapeDropsIt() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nWall:0,0,0,0,0,0\n");
        editor.press("Ctrl+A");
        editor.trigger("panel.properties");
        auto& box = editor.find<QLineEdit>("Rotation Y");
        const auto typeThen = [&](const char* text, const char* keys) {
            QTRY_VERIFY(box.isVisible() && !box.text().isEmpty());
            box.setFocus();
            box.selectAll();
            QTest::keyClicks(&box, text);
            editor.press(keys);
        };
        typeThen("45", "Ctrl+S");
        QCOMPARE(bytesOf(editor.path("Level1.txt")), "T\nWall:0,0,0,0,45,0\n");
        typeThen("7", "Esc");
        QVERIFY(!editor.session().isModified());
        typeThen("90", "Return");
        QCOMPARE(editor.records(), {"Wall:0,0,0,0,90,0"});
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), {"Wall:0,0,0,0,45,0"});
    }

    void lockedAndHiddenLayersAreLeftAlone() {
        EditorFixture editor;
        editor.open("Level1.txt", levelText(levelFromRows({"#$@"})));
        const QImage before = editor.shell().canvas().grab().toImage();
        editor.click("Lock Structure");
        editor.click("Show Items");
        QVERIFY(editor.shell().canvas().grab().toImage() != before);
        editor.clickCell({1, 1});
        QVERIFY(editor.message().contains("Structure layer is hidden or locked"));
        editor.press("Ctrl+A");
        editor.press("Del");
        QCOMPARE(editor.records(), sortedRecords(levelFromRows({"#$"})));
    }

    void theHistoryAndTheMinimapGoWhereTheyAreClicked() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        for (const int u : {0, 5, 10}) {
            editor.clickCell({u, 0});
        }
        editor.trigger("panel.minimap");
        QTest::qWait(30);
        editor.settle();
        QWidget& map = editor.find("minimapView");
        QTest::mouseClick(&map, Qt::LeftButton, {}, {map.width() - 4, map.height() / 2});
        QCOMPARE(editor.level().grid.cellAt(editor.shell().canvas().visibleArea().center()), (Cell{10, 0}));
        editor.trigger("panel.history");
        clickRow(editor, editor.find<QListView>("steps"), 1);
        QCOMPARE(editor.records().size(), 1);
    }

    void thePaletteEditorAddsRefusesAndRenames() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nCrate:0,0,0,0,0,0\nCrate:1,0,0,0,0,0\n");
        const auto stored = [&](const char* name) {
            return loadPalette(editor.path("palette.json")).value().describe(Name(name));
        };
        editor.click("palette.addUnknown");
        editor.choosePrefab("Crate");
        editor.onDialog([&](QWidget& dialog) {
            auto& name = editor.find<QLineEdit>("Name", &dialog);
            name.selectAll();
            QTest::keyClicks(&name, "#Big: Box,");
            QCOMPARE(name.text(), "Big Box");
            editor.find<QComboBox>("Role", &dialog).setCurrentText("solid");
            editor.screenshot("prefab", &dialog);
            editor.click("Apply", &dialog);
        });
        editor.click("Edit the chosen prefab");
        QCOMPARE(editor.records().filter("Big Box").size(), 2);
        QCOMPARE(stored("Big Box").role, Role::Solid);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records().filter("Crate").size(), 2);
        QCOMPARE(stored("Crate").role, Role::Decor);
        editor.press("Ctrl+Y");
        QCOMPARE(stored("Big Box").role, Role::Solid);
    }

    void aPrefabAddedBeforeTheFirstSaveIsWrittenWithIt() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Name", &dialog), "Lamp"); });
        editor.click("Add a prefab");
        editor.clickCell({0, 0});
        editor.saveAs("Level1.txt");
        QCOMPARE(editor.records(), {"Lamp:0,0,0,0,0,0"});
        QVERIFY(loadPalette(editor.path("palette.json"))->find(Name("Lamp")));
    }

    void aDamagedPaletteNeitherBlocksNorIsOverwritten() {
        EditorFixture editor;
        written(editor.path("palette.json"), "{ oops");
        editor.open("Level1.txt", "T\nCrate:0,0,0,0,0,0\n");
        QVERIFY(editor.notices().contains("palette.json:1"));
        editor.answerDialog("OK");
        editor.click("palette.addUnknown");
        QCOMPARE(bytesOf(editor.path("palette.json")), "{ oops");
    }

    void theLevelBrowserListsRenamesDuplicatesAndTrashes() {
        EditorFixture editor;
        written(editor.path("Level10.txt"), "T\nWall:0,0,0,0,0,0\n");
        editor.open("Level2.txt", "T\nExit:0,0,0,0,0,0,next=Level10\n");
        editor.clickCell({2, 0});
        editor.trigger("panel.levels");
        auto& list = editor.find<QListView>("levelList");
        QCOMPARE(list.model()->index(1, 0).data(), "Level10");
        clickRow(editor, list, 1);
        editor.onDialog([&](QWidget& dialog) {
            editor.type(editor.find("Level name", &dialog), "R&D <b>");
            QTest::keyClick(&dialog, Qt::Key_Escape);
        });
        editor.click("Rename level");
        QVERIFY(QFile::exists(editor.path("Level10.txt")));
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Level name", &dialog), "Finale"); });
        editor.click("Rename level");
        QCOMPARE(editor.records(), (QStringList{"Exit:0,0,0,0,0,0,next=Finale", "Wall:2,0,0,0,0,0"}));

        clickRow(editor, list, 0);
        editor.click("Duplicate level");
        QCOMPARE(editor.session().name(), "Finale2.txt");
        editor.answerDialog("Move to Trash");
        editor.click("Move level to trash");
        editor.answerDialog("Create");
        editor.click("New level here");
        QCOMPARE(
            levelsIn(editor.session().folder()),
            (QStringList{editor.path("Finale.txt"), editor.path("Level1.txt"), editor.path("Level2.txt")}));
    }

    void settingsAndTidyAreUndoableEdits() {
        EditorFixture editor;
        const QByteArray original = bytesOf(sourcePath("tests/data/notepad.txt"));
        editor.open("Level1.txt", original);
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("title", &dialog), "Cellar"); });
        editor.press("Ctrl+L");
        QCOMPARE(levelText(editor.level()), QByteArray(original).replace("Level 2: The Cave", "Cellar"));
        editor.trigger("level.tidy");
        editor.press("Ctrl+S");
        QCOMPARE(classicLoad(bytesOf(editor.path("Level1.txt")))->size(), 2);
        editor.press("Ctrl+Z");
        editor.press("Ctrl+Z");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("Level1.txt")), original);
    }

    void typingGoesOnFromANewPropertysNameToItsValue() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nExit:0,0,0,0,0,0\n");
        editor.press("Ctrl+A");
        editor.trigger("panel.properties");
        auto& table = editor.find<QTableWidget>("Custom properties");
        for (const auto& [name, key, value] :
             {std::tuple("next", "Return", "Level2"), std::tuple("hp", "Tab", "5")}) {
            QTRY_VERIFY(table.rowCount() > 0);
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                              table.visualItemRect(table.item(table.rowCount() - 1, 0)).center());
            QTest::keyClicks(QApplication::focusWidget(), name);
            editor.press(key);
            QTest::keyClicks(QApplication::focusWidget(), value);
            editor.press("Return");
        }
        QCOMPARE(editor.records(), QStringList("Exit:0,0,0,0,0,0,next=Level2,hp=5"));
    }

    void aRenamedPrefabKeepsItsRoleInTheOtherLevelsUntilTheyFollow() {
        EditorFixture editor;
        written(editor.path("palette.json"), R"({"prefabs": [{"name": "Lava", "role": "hazard"}]})");
        written(editor.path("Level2.txt"), "T\nLava:1,0,0,0,0,0\n");
        editor.open("Level1.txt", "T\nLava:0,0,0,0,0,0\n");
        const QRgb color = editor.session().prefab(Name("Lava")).color();
        editor.choosePrefab("Lava");
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Name", &dialog), "Magma"); });
        editor.click("Edit the chosen prefab");
        QCOMPARE(editor.session().prefab(Name("Magma")).color(), color);
        QCOMPARE(loadPalette(editor.path("palette.json"))->describe(Name("Lava")).role, Role::Hazard);
        QCOMPARE(editor.notices(), "Lava stays in the palette too, since it is in Level2.txt.");
        QCOMPARE(editor.session().prefab(Name("Lava")).color(), color);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.session().palette().prefabs.front().name.text(), "Lava");
        editor.press("Ctrl+Y");
        QCOMPARE(editor.session().palette().prefabs.front().name.text(), "Magma");
        editor.click("Rename It There Too");
        QCOMPARE(bytesOf(editor.path("Level2.txt")), "T\nMagma:1,0,0,0,0,0\n");
    }

    void trashingALevelNamesThoseThatLeadToIt() {
        EditorFixture editor;
        written(editor.path("Level2.txt"), "T\n");
        editor.open("Level1.txt", "T\nPlayer:0,0,0,0,0,0\nExit:1,0,0,0,0,0,next=Level2\n");
        editor.trigger("panel.levels");
        clickRow(editor, editor.find<QListView>("levelList"), 1);
        editor.answerDialog("Move to Trash");
        editor.click("Move level to trash");
        QVERIFY(editor.lastDialogText.contains("The exit of Level1.txt leads to it"));
        QTRY_COMPARE(editor.find<QToolButton>("verdict").text(), "Finishable, 1 warning");
    }
};

const Suite<PanelsTest> panelsSuite(__FILE__);

} // namespace levelweft

#include "panels_test.moc"
