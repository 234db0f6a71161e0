#include "core/format/palette_file.h"
#include "tests/ui/editor_fixture.h"

#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QToolButton>

#include <span>

namespace levelweft {
namespace {

const QByteArray oneCrate = "T\nCrate:0,0,0,0,0,0\n";
const QByteArray shortWalk = "T\nPlayer:0,0,0,0,0,0\nExit:2,0,0,0,0,0\n";
const QByteArray crates = R"({"prefabs": [{"name": "Crate", "role": "solid", "color": "#a06030"}]})";

QString verdict(EditorFixture& editor) {
    return editor.find<QToolButton>("verdict").text();
}

void paint(const QString& path, const QColor& color, int width = 4) {
    QImage picture(width, 4, QImage::Format_ARGB32);
    picture.fill(color);
    QVERIFY(picture.save(path));
}

bool shows(QWidget& widget, const QColor& color) {
    const QImage picture = widget.grab().toImage().convertToFormat(QImage::Format_RGB32);
    const std::span pixels(reinterpret_cast<const QRgb*>(picture.constBits()), picture.sizeInBytes() / 4);
    return std::ranges::count(pixels, color.rgb()) > 4;
}

void renameChosenPrefab(EditorFixture& editor, const QString& name) {
    editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Name", &dialog), name); });
    editor.click("Edit the chosen prefab");
}

QStringList shownRows(const QListWidget& list) {
    QStringList rows;
    for (int row = 0; row < list.count(); ++row) {
        if (!list.item(row)->isHidden()) {
            rows += list.item(row)->text();
        }
    }
    return rows;
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void tabsBelowOnePaletteShareOneProject() {
        EditorFixture editor;
        QVERIFY(QDir(editor.path({})).mkpath("deep"));
        editor.open("deep/A.txt", oneCrate);
        const Session& first = editor.session();
        editor.open("B.txt", oneCrate);
        const Session& second = editor.session();
        QVERIFY(&first.project() != &second.project());
        editor.click("palette.addUnknown");
        QCOMPARE(&first.palette(), &second.palette());
        QVERIFY(first.palette().find(Name("Crate")) && !second.isModified());
        editor.press("Ctrl+Z");
        QVERIFY(!first.palette().find(Name("Crate")));
        QVERIFY(!loadPalette(editor.path("palette.json"))->find(Name("Crate")));

        written(editor.path("deep/palette.json"), crates);
        QTRY_COMPARE(first.prefab(Name("Crate")).role, Role::Solid);
        QCOMPARE(second.prefab(Name("Crate")).role, Role::Decor);
    }

    void undoingARenameLeavesTheOtherTabItsRole() {
        EditorFixture editor;
        written(editor.path("palette.json"), crates);
        editor.open("B.txt", oneCrate);
        Session& other = editor.session();
        editor.open("A.txt", oneCrate);
        editor.choosePrefab("Crate");
        renameChosenPrefab(editor, "Box");
        editor.click("Rename It There Too");
        QCOMPARE(sortedRecords(other.level()), {"Box:0,0,0,0,0,0"});
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), {"Crate:0,0,0,0,0,0"});
        QCOMPARE(editor.session().palette().prefabs.front().name.text(), "Crate");
        QCOMPARE(other.prefab(Name("Box")).role, Role::Solid);
        editor.press("Ctrl+Y");
        other.undo();
        editor.press("Ctrl+Z");
        QVERIFY(editor.session().palette() == loadPalette(written(editor.path("was.json"), crates)).value());
    }

    void undoKeepsWhatWasWrittenToThePaletteSince() {
        EditorFixture editor;
        written(editor.path("palette.json"), crates);
        editor.open("A.txt", oneCrate);
        editor.choosePrefab("Crate");
        renameChosenPrefab(editor, "Box");
        const QByteArray renamed = bytesOf(editor.path("palette.json"));
        written(editor.path("palette.json"), "{ oops");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), {"Box:0,0,0,0,0,0"});
        QVERIFY(editor.notices().contains("That step changes the palette"));
        written(editor.path("palette.json"),
                QByteArray(renamed).replace("\"version\"", "\"studio\": 7, \"version\""));
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), {"Crate:0,0,0,0,0,0"});
        QVERIFY(bytesOf(editor.path("palette.json")).contains("\"studio\": 7"));
        QCOMPARE(editor.notices(), "");
    }

    void undoLeavesTheProjectThatALevelWasSavedInto() {
        EditorFixture editor;
        QVERIFY(QDir(editor.path({})).mkpath("other"));
        written(editor.path("other/palette.json"), crates);
        editor.open("A.txt", oneCrate);
        editor.click("palette.addUnknown");
        editor.saveAs("other/A.txt");
        editor.press("Ctrl+Z");
        QCOMPARE(bytesOf(editor.path("other/palette.json")), crates);
    }

    void aChangedSpriteShowsInEveryView() {
        EditorFixture editor;
        const QColor before(200, 30, 120);
        const QColor after(20, 210, 90);
        paint(editor.path("crate.png"), before);
        written(editor.path("palette.json"), R"({"prefabs": [{"name": "Crate", "sprite": "crate.png"}]})");
        written(editor.path("B.txt"), oneCrate);
        editor.open("A.txt", oneCrate);
        QVERIFY(shows(editor.shell().canvas(), before));
        editor.trigger("panel.levels");
        QTRY_VERIFY(shows(editor.find("levelList"), before));
        paint(editor.path("crate.png"), after);
        QTRY_VERIFY(shows(editor.shell().canvas(), after));
        QTRY_VERIFY(shows(editor.find("levelList"), after));
        editor.trigger("panel.palette");
        QTRY_VERIFY(shows(editor.find("prefabs"), after));
        QVERIFY(!editor.session().history().canUndo());
    }

    void aChangedSpriteShowsInThePlaytest() {
        EditorFixture editor;
        const QColor after(20, 210, 90);
        paint(editor.path("crate.png"), QColor(200, 30, 120));
        written(editor.path("palette.json"), R"({"prefabs": [{"name": "Crate", "sprite": "crate.png"}]})");
        editor.open("A.txt", shortWalk + "Crate:1,0,1,0,0,0\n");
        editor.press("F5");
        QVERIFY(shows(editor.find("Playtest"), QColor(200, 30, 120)));
        paint(editor.path("crate.png"), after);
        QTRY_VERIFY(shows(editor.find("Playtest"), after));
    }

    void thePaletteIsGroupedAndFolds() {
        EditorFixture editor;
        written(
            editor.path("palette.json"),
            R"({"prefabs": [{"name": "Wall"}, {"name": "Crate"}, {"name": "Oak", "group": "Trees"}, {"name": "Lamp"}]})");
        editor.open("A.txt", oneCrate);
        auto& list = editor.find<QListWidget>("prefabs");
        const QStringList all = {"This project (2)", "Crate", "Lamp", "Trees (1)", "Oak",
                                 "Starter kit (1)",  "Wall"};
        QCOMPARE(shownRows(list), all);
        QVERIFY(list.visualItemRect(list.item(3)).top() > list.visualItemRect(list.item(2)).bottom());
        QVERIFY(list.visualItemRect(list.item(4)).top() > list.visualItemRect(list.item(3)).bottom());
        editor.choosePrefab("Lamp");
        editor.screenshot("palette-groups");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(5)).center());
        QCOMPARE(shownRows(list), all.first(6));
        QCOMPARE(editor.shell().workspace().brush().prefab().text(), "Lamp");
        auto& search = editor.find<QLineEdit>("Search prefabs");
        search.setFocus();
        QTest::keyClicks(&search, "wal");
        QCOMPARE(shownRows(list), all.last(2));
        QTest::keyClick(&search, Qt::Key_Return);
        QCOMPARE(editor.shell().workspace().brush().prefab().text(), "Wall");
        QCOMPARE(shownRows(list), all.first(6));
    }

    void aPrefabIsGivenItsGroupInTheDialog() {
        EditorFixture editor;
        written(editor.path("palette.json"), crates);
        editor.open("A.txt", oneCrate);
        editor.choosePrefab("Crate");
        editor.onDialog([&](QWidget& dialog) {
            QTest::keyClicks(&editor.find("Group", &dialog), "Props");
            editor.click("Apply", &dialog);
        });
        editor.click("Edit the chosen prefab");
        const auto& list = editor.find<QListWidget>("prefabs");
        QCOMPARE(shownRows(list), (QStringList{"Props (1)", "Crate"}));
        QCOMPARE(loadPalette(editor.path("palette.json"))->prefabs.front().group, "Props");
        editor.press("Ctrl+Z");
        QCOMPARE(shownRows(list), (QStringList{"This project (1)", "Crate"}));
    }

    void undoBeforeTheFirstSaveLeavesNothingToSave() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Name", &dialog), "Lamp"); });
        editor.click("Add a prefab");
        QVERIFY(editor.shell().isWindowModified());
        editor.press("Ctrl+Z");
        QVERIFY(!editor.shell().isWindowModified());
        editor.press("Ctrl+Y");
        editor.saveAs("A.txt");
        QVERIFY(loadPalette(editor.path("palette.json"))->find(Name("Lamp")));
        editor.press("Ctrl+Z");
        QVERIFY(!loadPalette(editor.path("palette.json"))->find(Name("Lamp")));
    }

    void aDamagedPaletteHoldsTheLevelUntilItIsMended() {
        EditorFixture editor;
        written(editor.path("palette.json"), crates);
        paint(editor.path("Cave.png"), QColor(0xa0, 0x60, 0x30));
        QCOMPARE(runCli({"convert", editor.path("Cave.png"), editor.path("Cave.txt")}).status, 0);
        written(editor.path("palette.json"), QByteArray(crates).replace("}]", "},]"));
        paint(editor.path("Cave.png"), QColor(0xa0, 0x60, 0x30), 5);
        editor.open("Cave.txt", bytesOf(editor.path("Cave.txt")));
        QCOMPARE(verdict(editor), "Not checked");
        editor.screenshot("damaged-palette");
        QCOMPARE(editor.records().filter("Crate:").size(), 16);
        QVERIFY(!editor.session().history().canUndo());

        written(editor.path("palette.json"), crates);
        QTRY_COMPARE(editor.records().filter("Crate:").size(), 20);
        QTRY_COMPARE(verdict(editor), "No route to check");
        QVERIFY(!editor.notices().contains("cannot be read"));
    }

    void aVerdictGoesWhenThePaletteIsDamaged() {
        EditorFixture editor;
        editor.open("A.txt", shortWalk);
        QVERIFY(verdict(editor).startsWith("Finishable") && !editor.session().view().route().empty());
        written(editor.path("palette.json"), "{ oops");
        QTRY_COMPARE(verdict(editor), "Not checked");
        QVERIFY(editor.session().view().route().empty());
        editor.click("maze.add");
        QCOMPARE(editor.records().size(), 2);
        QVERIFY(QFile::remove(editor.path("palette.json")));
        QTRY_VERIFY(verdict(editor).startsWith("Finishable"));
    }

    void aMendedRecipeFileJoinsTheEditsMadeMeanwhile() {
        EditorFixture editor;
        QCOMPARE(runCli({"maze", editor.path("M.txt"), "--size", "4x4"}).status, 0);
        const QByteArray recipe = bytesOf(editor.path("M.weft"));
        written(editor.path("M.weft"), "<<<<<<< ours\n" + recipe);
        editor.open("M.txt", bytesOf(editor.path("M.txt")));
        QCOMPARE(verdict(editor), "Not checked");
        editor.session().edit("Add",
                              [](Level& level) { level.objects.add(objectFrom("Coin:20,0,20,0,0,0")); });
        const QStringList edited = editor.records();
        written(editor.path("M.weft"), recipe);
        QTRY_VERIFY(verdict(editor).startsWith("Finishable"));
        QCOMPARE(editor.records(), edited);
        QCOMPARE(editor.notices(), "");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("M.weft")), recipe);

        written(editor.path("M.weft"), "{ oops");
        QTRY_COMPARE(verdict(editor), "Not checked");
        editor.click("Set It Aside");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("M.weft")), recipe);
    }
};

const Suite<ProjectTest> projectSuite(__FILE__);

} // namespace levelweft

#include "project_test.moc"
