#include "core/generate/edits/ownership.h"
#include "core/model/ground/ground.h"
#include "tests/support/recipe_fixtures.h"
#include "tests/ui/editor_fixture.h"

#include <QApplication>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace levelweft {
namespace {

QListWidget& stack(EditorFixture& editor) {
    return editor.find<QListWidget>("recipes.list");
}

/// The recipes' names as the list shows them, from the top down.
QStringList names(EditorFixture& editor) {
    QStringList shown;
    for (int row = 0; row < stack(editor).count(); ++row) {
        shown += stack(editor).item(row)->text();
    }
    return shown;
}

void clickRow(EditorFixture& editor, int row, bool onTick = false) {
    const QRect box = stack(editor).visualItemRect(stack(editor).item(row));
    QTest::mouseClick(stack(editor).viewport(), Qt::LeftButton, {},
                      onTick ? QPoint(box.left() + 9, box.center().y()) : box.center());
    editor.settle();
}

void addFromMenu(EditorFixture& editor, const QString& id) {
    QMenu* menu = editor.find<QToolButton>("recipes.add").menu();
    const auto pick = [&] {
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(editor.shell().commands().find(id)).center());
    };
    const QObject waiting;
    QObject::connect(menu, &QMenu::aboutToShow, &waiting, pick, Qt::QueuedConnection);
    editor.click("recipes.add");
}

void set(EditorFixture& editor, const QString& page, const QString& parameter, const QString& value) {
    editor.type(editor.find<QDoubleSpinBox>(parameter, &editor.find(page)), value);
}

QString verdict(EditorFixture& editor) {
    return editor.find<QAbstractButton>("verdict").text();
}

/// The kinds and places of the city's buildings, counted from its corner.
QStringList planOf(const Level& level) {
    const Cell corner = recipeNamed(level.recipes, "city")->place.at;
    QStringList plan;
    level.objects.forEach([&](ObjectId, const Object& object) {
        if (const Cell cell = level.grid.cellOf(object.position) - corner;
            object.prefab.view().starts_with("Building")) {
            plan += QString("%1 %2 %3").arg(object.prefab.text()).arg(cell.u).arg(cell.v);
        }
    });
    return plan;
}

} // namespace

class RecipesPanelTest : public QObject {
    Q_OBJECT

private slots:
    void aCityIsAddedToATerrainAndDraggedAbout() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.click("terrain.add");
        set(editor, "terrain", "size", "257");
        const QStringList land = editor.records();
        addFromMenu(editor, "maze.addCity");
        QCOMPARE(names(editor), (QStringList{"city", "terrain"}));
        QVERIFY(editor.find("maze").isVisible() &&
                !editor.shell().findChild<QWidget*>("terrain")->isVisible());
        QVERIFY(!editor.shell().findChild<QDockWidget*>("track")->isVisible());
        QCOMPARE(objectsCalled(editor.level(), "Floor").at(0).fields.scale(), Vec3(6, 1, 6));
        const QStringList plan = planOf(editor.level());
        const Cell before = editor.level().recipes[1]->place.at;

        const std::size_t steps = editor.session().history().position();
        editor.click("tool.moveRecipe", &editor.find("recipes"));
        editor.dragCells({128, 128}, {98, 168});
        QCOMPARE(editor.session().history().position(), steps + 1);
        const RecipeState& city = *editor.level().recipes[1];
        QVERIFY(std::abs(city.place.at.u - before.u + 30) <= 1 &&
                std::abs(city.place.at.v - before.v - 40) <= 1);
        QCOMPARE(planOf(editor.level()), plan);
        const Area site = areaOf(ownGridOf(city).site(), city.grid);
        const auto ground = groundOf(editor.level(), {});
        QCOMPARE(ground->standingHeight(site.left, site.bottom),
                 ground->standingHeight(site.right, site.top));
        editor.level().objects.forEach([&](ObjectId, const Object& object) {
            QVERIFY(!object.prefab.view().starts_with("Tree") ||
                    !site.contains(city.grid.pointOf(object.position)));
        });
        QVERIFY(verdict(editor).startsWith("Finishable"));
        editor.screenshot("recipes");

        const QStringList trees = editor.records().filter("Tree");
        set(editor, "maze", "seed", "5");
        QVERIFY(planOf(editor.level()) != plan);
        QCOMPARE(editor.records().filter("Tree"), trees);
        editor.press("Ctrl+Z");
        clickRow(editor, 1);
        set(editor, "terrain", "seed", "5");
        QVERIFY(editor.records().filter("Tree") != trees);
        QCOMPARE(planOf(editor.level()), plan);
        editor.press("Ctrl+Z");

        clickRow(editor, 0, true);
        QCOMPARE(editor.records(), land);
        clickRow(editor, 0, true);
        editor.saveAs("Town.txt");
        QVERIFY(runCli({"regenerate", editor.path("Town.txt")}).output.contains(" 0 pinned"));
    }

    void aFloorPaintedOnTheCityOpensABuildingUpOnTheGround() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.click("terrain.add");
        set(editor, "terrain", "size", "129");
        addFromMenu(editor, "maze.addCity");
        const Cell post = editor.level().recipes[1]->place.at + Cell{14, 14};
        const qsizetype buildings = planOf(editor.level()).size();
        editor.choosePrefab("Floor");
        editor.clickCell(post);
        QCOMPARE(planOf(editor.level()).size(), buildings - 1);
        QVERIFY(holds(ownershipOf(editor.level(), Palette::builtIn()).pinned, post));
    }

    void aTerrainThatIsPastedIntoAnotherLevelBringsItsMaps() {
        EditorFixture editor;
        QDir().mkpath(editor.path("a"));
        QDir().mkpath(editor.path("b"));
        written(editor.path("a/own.raw"), QByteArray(8, 7));
        editor.open("a/L.txt", "T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=own.raw\n");
        for (const QString name : {"b/Own.txt", "b/Generated.txt"}) {
            editor.shell().canvas().setFocus();
            editor.press("Ctrl+A");
            editor.press("Ctrl+C");
            editor.press("Ctrl+N");
            editor.press("Ctrl+Shift+V");
            editor.saveAs(name);
            QVERIFY(groundOf(levelFromText(bytesOf(editor.path(name))), editor.path(name)));
            editor.shell().workspace().addLevel(ran({}, {"terrain", Values().set("size", 33)}));
            editor.settle();
        }
    }

    void aMazeFillsASelectedRegionOfAHandMadeLevel() {
        EditorFixture editor;
        QStringList rows(13, "####" + QString(14, '.') + "####");
        rows[0] = rows[12] = QString(22, '#');
        rows[9].replace(0, 4, "#@..");
        rows[2].replace(18, 4, "..E#");
        editor.open("Hall.txt", levelText(levelFromRows(rows)));
        const QStringList handmade = editor.records();
        editor.press("R");
        editor.dragCells({4, 1}, {17, 11});
        editor.click("maze.addInSelection");
        QCOMPARE(ownGridOf(*editor.level().recipes.at(0)).site(), QRect(4, 1, 14, 11));
        QVERIFY(editor.records().filter("Wall").size() > handmade.filter("Wall").size() + 50);
        QCOMPARE(editor.records().filter(QRegularExpression("^(Player|Exit)")),
                 handmade.filter(QRegularExpression("^(Player|Exit)")));
        QVERIFY(verdict(editor).startsWith("Finishable"));
        editor.click("maze.reroll");
        QVERIFY(verdict(editor).startsWith("Finishable"));
        editor.screenshot("region");
        editor.click("recipe.remove");
        QCOMPARE(editor.records(), handmade);
    }

    void twoSketchesAreLinkedNamedReorderedAndFollowed() {
        EditorFixture editor;
        const auto draw = [&](const QString& name, const char* color, int width) {
            QImage image(width, 1, QImage::Format_RGB32);
            image.fill(QColor(color));
            QVERIFY(image.save(editor.path(name)));
        };
        draw("walls.png", "#000000", 3);
        draw("earth.png", "#00ff00", 2);
        editor.press("Ctrl+N");
        for (const char* name : {"walls.png", "earth.png"}) {
            editor.answerFileDialog(editor.path(name));
            editor.answerDialog("Import");
            editor.trigger("sketch.add");
        }
        QCOMPARE(names(editor), (QStringList{"sketch2", "sketch"}));
        QCOMPARE(prefabsIn(editor.level(), {1, 0}), QStringList("Ground"));

        for (const char* name : {"sketch", "<b>Earth"}) {
            clickRow(editor, 0);
            editor.press("F2");
            QTest::keyClicks(QApplication::focusWidget(), name);
            editor.press("Return");
            QCOMPARE(editor.shell().findChild<QLabel*>("recipes.message")->text().contains("already"),
                     QString(name) == "sketch");
        }
        editor.click("recipe.down");
        QCOMPARE(names(editor), (QStringList{"sketch", "<b>Earth"}));
        QCOMPARE(prefabsIn(editor.level(), {1, 0}), QStringList("Wall"));

        draw("earth.png", "#00ff00", 5);
        QTRY_COMPARE(prefabsIn(editor.level(), {4, 0}), QStringList("Ground"));
        draw("walls.png", "#000000", 1);
        QTRY_COMPARE(prefabsIn(editor.level(), {1, 0}), QStringList("Ground"));
        const QStringList records = editor.records();
        editor.click("recipe.detach");
        QCOMPARE(names(editor), QStringList("sketch"));
        QCOMPARE(editor.records(), records);
    }

    void aTextFromAnotherRunAsksBeforeAnythingIsGenerated() {
        EditorFixture editor;
        const QString path = editor.path("Maze.txt");
        QCOMPARE(runCli({"maze", path}).status, 0);
        const QByteArray older = bytesOf(path);
        QCOMPARE(runCli({"regenerate", path, "--set", "seed=2"}).status, 0);
        const QStringList newer = sortedRecords(levelFromText(bytesOf(path)));
        editor.open("Maze.txt", older);
        QTRY_VERIFY(editor.notices().contains("out of step"));
        const QStringList opened = editor.records();
        editor.click("maze.reroll");
        QCOMPARE(editor.records(), opened);
        editor.click("Follow the Recipe File");
        QCOMPARE(editor.records(), newer);
        QVERIFY(!editor.notices().contains("out of step"));
        editor.press("Ctrl+Z");
        QTRY_VERIFY(editor.notices().contains("out of step"));
    }

    void theTweakToolTogglesTheTilesOfAPlacedAndEnlargedMaze() {
        for (const char* style : {"blocks", "walls"}) {
            EditorFixture editor;
            editor.shell().workspace().addLevel(
                mazeLevel({{"size", "4x4"}, {"style", style}, {"coins", 0}}, {{10, 20}, 3}));
            editor.settle();
            const QStringList before = editor.records();
            editor.press("T");
            const QPoint pixel = editor.pixelOf(ownGridOf(*editor.level().recipes[0]).centerOf({4, 3}));
            for (const bool isBack : {false, true}) {
                QTest::mouseClick(&editor.shell().canvas(), Qt::LeftButton, {}, pixel);
                editor.settle();
                QCOMPARE(editor.records() == before, isBack);
                QCOMPARE(ownershipOf(editor.level(), Palette::builtIn()).edits[0].pins.cells,
                         (isBack ? Cells() : Cells{{4, 3}}));
            }
        }
    }
};

const Suite<RecipesPanelTest> suite(__FILE__);

} // namespace levelweft

#include "recipes_panel_test.moc"
