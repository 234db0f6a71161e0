#include "core/edit/dressing/setup/kit_rules.h"
#include "core/edit/painting.h"
#include "tests/ui/dressing/dressing_fixture.h"
#include "tests/ui/dropping.h"
#include "ui/play/play_page.h"
#include "ui/view3d/view3d.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDoubleSpinBox>

namespace levelweft {
namespace {

bool isProved(EditorFixture& editor) {
    editor.settle();
    return editor.find<QAbstractButton>("verdict").text() == "Finishable";
}

void startMaze(EditorFixture& editor) {
    editor.click("welcome.maze");
    editor.type(editor.find<QDoubleSpinBox>("size", &editor.find("maze")), "6");
    editor.type(editor.find<QDoubleSpinBox>("size2", &editor.find("maze")), "5");
    editor.type(editor.find<QDoubleSpinBox>("keys", &editor.find("maze")), "2");
    editor.saveAs("Maze.txt");
}

void show3d(EditorFixture& editor, const QString& picture) {
    if (View3D::isAvailable()) {
        editor.press("Ctrl+3");
        QTRY_VERIFY_WITH_TIMEOUT(editor.shell().findChild<View3D*>()->isVisible(), 20'000);
        editor.settle();
        editor.screenshot(picture);
        editor.press("Ctrl+3");
    }
}

} // namespace

/// What a designer does from start to end, mostly with other people's art.
class DressingStoryTest : public QObject {
    Q_OBJECT

private slots:
    void aRealMapIsDressedInARealSheetAndFollowsItsPicture() {
        const QString sheet = samplePath("games/sheets/pixel_frog_treasure_hunters_corners_and_sides.png");
        if (sheet.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        EditorFixture editor;
        editor.answerDialog("Import");
        editor.open("Map.png", bytesOf(samplePath("real/png/blaise-io-xssnake__borobudur.png")));
        editor.saveAs("Map.txt");
        editor.answerDialog("Dress the Level");
        dropOnPrefab(editor, "Wall", sheet);
        const std::size_t walls = objectsNamed(editor.level(), Name("Wall")).size();
        QVERIFY(walls > 100);
        QCOMPARE(artOf(editor.level()).size(), walls);
        editor.screenshot("dressing-real-map");

        const std::size_t steps = editor.session().history().position();
        QImage map = QImage(editor.path("Map.png")).convertToFormat(QImage::Format_RGB32);
        map.setPixel(2, 2, 0xff000000);
        QVERIFY(map.save(editor.path("Map.png")));
        QTRY_COMPARE_WITH_TIMEOUT(artOf(editor.level()).size(), walls + 1, 20'000);
        QVERIFY(isFreshlyDressed(editor.session()));
        QCOMPARE(editor.session().history().position(), steps + 1);
    }

    void modelsAreDroppedOnSlotsAndTurned() {
        EditorFixture editor;
        startMaze(editor);
        editor.onDialog([&](QWidget& dialog) {
            for (const QString slot : {"Floor", "Wall", "Corner", "Junction", "Crossing", "End", "Doorway"}) {
                dropFiles(editor.find(slot + " slot", &dialog),
                          {sourcePath("resources/examples/Campaign/kit/" + slot.toLower() + ".obj")});
            }
            editor.screenshot("dressing-kit", &dialog);
            editor.click("Turn the corner", &dialog);
            editor.click("Remove the end", &dialog);
            editor.click("Dress the Level", &dialog);
        });
        editor.trigger("dressing.kit");
        const KitSetup setup = kitSetupOf(ruleSetsOf(editor.session().palette())->front()).value();
        QCOMPARE(setup[KitSlot::Corner].quarters, 1);
        QVERIFY(setup[KitSlot::End].prefabs.empty());
        QVERIFY(editor.session()
                    .prefab(setup[KitSlot::Straight].prefabs.at(0))
                    .model.path()
                    .startsWith(editor.path("models")));
        QVERIFY(isFreshlyDressed(editor.session()) && isProved(editor));
    }

    void aMazeWithKeysIsDressedInTheDungeonKitRerolledAndWalked() {
        const QString kit = samplePath("games/kits/dungeon");
        if (kit.isEmpty() || !View3D::isAvailable()) {
            QSKIP("it needs LEVELWEFT_SAMPLES and OpenGL");
        }
        EditorFixture editor;
        startMaze(editor);
        editor.onDialog([&](QWidget& dialog) {
            dropFiles(dialog, {kit});
            QCOMPARE(editor.find<QDoubleSpinBox>("Kit's grid", &dialog).value(), 4);
            editor.screenshot("dressing-dungeon-kit", &dialog);
            editor.click("Dress the Level", &dialog);
        });
        editor.trigger("dressing.kit");
        const QStringList first = editor.records();
        QCOMPARE(first.filter("wall_doorway").size(), 2);
        editor.shell().canvas().setFocus();
        editor.press("Ctrl+Shift+R");
        QVERIFY(editor.records() != first && isFreshlyDressed(editor.session()) && isProved(editor));
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), first);
        editor.press("Ctrl+Y");
        show3d(editor, "dressing-dungeon");

        editor.press("F6");
        auto& page = editor.find<PlayPage>("Playtest");
        const auto cell = [&] {
            return page.game().level().grid.cellOf(page.game().simulation().position());
        };
        const Cell start = cell();
        QTest::keyPress(&page, Qt::Key_W);
        QTRY_VERIFY_WITH_TIMEOUT(cell() != start, 60'000);
        QTest::keyRelease(&page, Qt::Key_W);
        editor.screenshot("dressing-first-person");
    }

    void theCityKitGivesTheCityStyleRoadsAndHouses() {
        const QString kit = samplePath("games/kits/city");
        if (kit.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        EditorFixture editor;
        startMaze(editor);
        auto& style = editor.find<QComboBox>("style", &editor.find("maze"));
        QTest::keyClick(&style, Qt::Key_End);
        editor.settle();
        editor.onDialog([&](QWidget& dialog) {
            dropFiles(dialog, {kit});
            editor.screenshot("dressing-city-kit", &dialog);
            editor.click("Dress the Level", &dialog);
        });
        editor.trigger("dressing.kit");
        const auto count = [&](const char* pattern) {
            return editor.records().filter(QRegularExpression(pattern)).size();
        };
        QVERIFY(count("^Building") > 50);
        QCOMPARE(count("^building-"), count("^Building"));
        QCOMPARE(count("^(road-|pavement)"), count("^Floor"));
        QVERIFY(isProved(editor));
        show3d(editor, "dressing-city");
    }

    void aKitThatTheProjectHasIsOffered() {
        EditorFixture editor;
        startMaze(editor);
        editor.answerDialog("Add");
        dropOnWindow(editor, sourcePath("resources/examples/Campaign/kit"));
        editor.answerDialog("Dress the Level");
        editor.trigger("dressing.kit");
        QVERIFY(artOf(editor.level()).size() > 100 && isProved(editor));
    }
};

const Suite<DressingStoryTest> dressingStorySuite(__FILE__);

} // namespace levelweft

#include "dressing_story_test.moc"
