#include "core/edit/painting.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/format/text/level_text.h"
#include "core/generate/regenerate.h"
#include "core/model/palette/world_map.h"
#include "core/model/stage.h"
#include "tests/ui/editor_fixture.h"
#include "ui/features/levels/level_list_model.h"
#include "ui/features/world/world_map_view.h"
#include "ui/play/play_page.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QDir>
#include <QLabel>
#include <QListView>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace levelweft {
namespace {

/// The editor with the World view beside the canvas.
class MapFixture : public EditorFixture {
public:
    /// Rooms that each lead to the next, with the first one open.
    void openChain(const QStringList& names) {
        for (qsizetype at = 0; at < names.size(); ++at) {
            const QByteArray link = at + 1 < names.size() ? ",next=" + names[at + 1].toUtf8() : "";
            written(path(names[at] + ".txt"),
                    levelText(levelFromRows({"#######", "#     #", "#@    #", "#     #", "#######"})) +
                        "Exit:5,0,2,0,0,0" + link + '\n');
        }
        openMap(names.first());
    }

    void openCastle() {
        for (const QFileInfo& file :
             QDir(sourcePath("resources/examples/Castle")).entryInfoList(QDir::Files)) {
            written(path(file.fileName()), bytesOf(file.filePath()));
        }
        openMap("Courtyard");
    }

    void openMap(const QString& name) {
        shell().files().open(path(name + ".txt"));
        settle();
        press("Ctrl+4");
        press("Ctrl+1");
    }

    WorldMapView& map() { return find<WorldMapView>("World map"); }
    QString verdict() { return find<QLabel>("worldVerdict").text(); }
    const MapScene::Tile& tile(const QString& name) {
        return map().scene().tiles()[map().scene().find(path(name + ".txt")).value()];
    }

    /// A point of a level's picture that is away from its exits.
    QPoint levelPixel(const QString& name) {
        const QRectF box = map().scene().boxOf(tile(name), map().view());
        return (box.topLeft() + QPointF(box.width(), box.height()) * 0.25).toPoint();
    }
    QPoint exitPixel(const QString& name) {
        const auto& exits = map().scene().exits();
        const auto exit =
            std::ranges::find(exits, map().scene().find(tile(name).path), &MapScene::Exit::tile);
        return map().view().toPixels(map().scene().pointOf(*exit)).toPoint();
    }
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mousePress(&map(), Qt::LeftButton, modifiers, from);
        moveMouse(map(), to, Qt::LeftButton, modifiers);
        QTest::mouseRelease(&map(), Qt::LeftButton, modifiers, to);
        settle();
    }

    /// A field of a level's first exit, as it is on disk.
    QString savedField(const QString& name, const QString& key) {
        const LevelLinks links(loadLevel(path(name + ".txt")).value().level, Palette::builtIn(), {});
        return links.exits.front().object.fields.value(key).value_or(QString());
    }
    /// The chain as it is on disk.
    QString savedOrder(QString name) {
        QStringList order;
        for (; !name.isEmpty() && !order.contains(name); name = savedField(name, "next")) {
            order += name;
        }
        return order.join(' ');
    }
    QString listedVerdict(int row) {
        return find<QListView>("levelList")
            .model()
            ->index(row, 0)
            .data(LevelListModel::VerdictRole)
            .toString();
    }
};

/// Holds a key until the playtest has gone into another level.
bool walkOut(PlayPage& page, Qt::Key key) {
    const QString from = page.game().path();
    QTest::keyPress(&page, key);
    const bool hasLeft = QTest::qWaitFor(
        [&] { return page.game().simulation().exit() || page.game().path() != from; }, 60'000);
    QTest::keyRelease(&page, key);
    return hasLeft && QTest::qWaitFor([&] { return page.game().path() != from; }, 60'000);
}

} // namespace

class WorldViewTest : public QObject {
    Q_OBJECT

private slots:
    void theExampleShowsItsVerdictsAndNamesTheLockThatFails() {
        MapFixture editor;
        editor.openCastle();
        editor.trigger("panel.levels");
        QCOMPARE(editor.verdict(), "The world of 4 levels that starts in Courtyard can be finished.");
        for (int row = 0; row < 4; ++row) {
            QVERIFY(editor.listedVerdict(row).startsWith("Finishable, difficulty "));
        }
        QTRY_COMPARE(editor.find<QToolButton>("verdict").text(), "Finishable");
        editor.screenshot("world");

        QTest::mouseDClick(&editor.map(), Qt::LeftButton, {}, editor.levelPixel("Garden"));
        editor.settle();
        QCOMPARE(editor.session().name(), "Garden.txt");
        editor.session().select(Selection(objectsNamed(editor.level(), Name("KeyRed"))));
        editor.trigger("level.carry");
        QVERIFY(
            editor.verdict().contains("in Courtyard, the exit to Tower at (6, 0, 8) is behind the red door"));
        QCOMPARE(editor.listedVerdict(0), "Cannot be finished");
        editor.click("Go to where it fails");
        QCOMPARE(editor.session().name(), "Courtyard.txt");
        QCOMPARE(editor.level().objects[editor.session().selection().ids().at(0)].prefab, Name("DoorRed"));
        QTRY_COMPARE(editor.find<QListWidget>("problemList")
                         .findItems("red key in Garden has no carry=true", Qt::MatchContains)
                         .size(),
                     1);
    }

    void theMapOpensTwiceAsWideAsTheCanvas() {
        MapFixture editor;
        editor.open("A.txt", "T\n");
        editor.press("Ctrl+4");
        QVERIFY(editor.shell().canvas().isVisible());
        QVERIFY(std::abs(editor.map().width() - 2 * editor.shell().canvas().width()) < 10);
    }

    void aLevelIsDraggedAndTheOthersStay() {
        MapFixture editor;
        editor.openChain({"A", "B", "C"});
        const QHash<QString, QPointF> before = editor.map().scene().places();
        const QPoint down(0, qRound(editor.map().view().pixelsPerUnit * 3));
        editor.drag(editor.levelPixel("B"), editor.levelPixel("B") + down);
        const QHash<QString, QPointF> saved = worldPlaces(paletteFor(editor.path("A.txt")).value());
        QCOMPARE(saved["B"], before[editor.path("B.txt")] - QPointF(0, 3));
        QCOMPARE(editor.tile("B").place, saved["B"]);
        QCOMPARE(editor.tile("C").place, before[editor.path("C.txt")]);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.map().scene().places(), before);
    }

    void theChosenOfTwoLevelsThatOverlapIsOnTop() {
        MapFixture editor;
        written(editor.path("palette.json"),
                R"({"prefabs": [], "world": {"places": {"A": [0, 0], "B": [0, 0]}}})");
        editor.openChain({"A", "B"});
        QTest::mouseClick(&editor.map(), Qt::LeftButton, {}, editor.levelPixel("A"));
        QCOMPARE(editor.map().chosenPath(), editor.path("B.txt"));
        QTest::keyClick(&editor.map(), Qt::Key_Left);
        QTest::mouseClick(&editor.map(), Qt::LeftButton, {}, editor.levelPixel("A"));
        QCOMPARE(editor.map().chosenPath(), editor.path("A.txt"));
    }

    void anArrowReordersTheChainInOneStep() {
        MapFixture editor;
        editor.openChain({"A", "B", "C", "D"});
        const QByteArray bytes = bytesOf(editor.path("A.txt")) + bytesOf(editor.path("C.txt"));
        editor.drag(editor.exitPixel("A"), editor.levelPixel("C"));
        QCOMPARE(editor.savedOrder("A"), "A C B D");
        QVERIFY(!editor.session().isModified());
        editor.press("Ctrl+Z");
        QCOMPARE(editor.savedOrder("A"), "A B C D");
        QCOMPARE(bytesOf(editor.path("A.txt")) + bytesOf(editor.path("C.txt")), bytes);
        editor.press("Ctrl+Y");
        QCOMPARE(editor.savedOrder("A"), "A C B D");

        editor.drag(editor.exitPixel("D"), editor.levelPixel("A"));
        QCOMPARE(editor.savedOrder("C"), "C B D A");
        QVERIFY(editor.verdict().contains("starts in C can be finished"));
        editor.drag(editor.exitPixel("C"), editor.levelPixel("A"), Qt::ShiftModifier);
        QCOMPARE(editor.savedOrder("C"), "C A");
    }

    void aTabWithOtherEditsIsRelinkedButNotSaved() {
        MapFixture editor;
        editor.openChain({"A", "B", "C"});
        editor.session().edit("Coin",
                              [](Level& level) { level.objects.add(objectFrom("Coin:2,0,2,0,0,0")); });
        editor.settle();
        const QByteArray bytes = bytesOf(editor.path("A.txt"));
        editor.drag(editor.exitPixel("A"), editor.levelPixel("C"));
        QVERIFY(editor.records().contains("Exit:5,0,2,0,0,0,next=C"));
        QCOMPARE(bytesOf(editor.path("A.txt")), bytes);
    }

    void twoExitsBecomeADoorwayAndAreUnlinked() {
        MapFixture editor;
        editor.openChain({"A", "B", "C"});
        const QPoint before = editor.levelPixel("C");
        editor.drag(editor.exitPixel("B"), editor.exitPixel("C"));
        QCOMPARE(editor.levelPixel("C"), before);
        QCOMPARE(editor.savedField("C", "next"), "B");
        QVERIFY(!editor.savedField("B", "id").isEmpty() && !editor.savedField("C", "id").isEmpty());
        QCOMPARE(editor.savedField("B", "entry"), editor.savedField("C", "id"));
        QCOMPARE(editor.savedField("C", "entry"), editor.savedField("B", "id"));
        QVERIFY(editor.verdict().contains("has no last exit"));
        QTest::mouseClick(&editor.map(), Qt::LeftButton, {}, editor.exitPixel("C"));
        editor.press("Del");
        QCOMPARE(editor.savedField("C", "next") + editor.savedField("C", "entry"), "");
        QVERIFY(editor.verdict().contains("can be finished"));
    }

    void aLevelAddedAtTheEndIsLinkedAndKeepsTheStart() {
        MapFixture editor;
        editor.openChain({"Level1", "Level2"});
        editor.answerDialog("Create");
        editor.click("Add a level");
        QCOMPARE(editor.savedOrder("Level1"), "Level1 Level2 Level3");
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Level name", &dialog), "Boss"); });
        editor.click("Add a level");
        QCOMPARE(editor.verdict(), "The world of 4 levels that starts in Level1 can be finished.");
        editor.press("Ctrl+Z");
        QVERIFY(!QFile::exists(editor.path("Boss.txt")));
        QCOMPARE(editor.savedOrder("Level1"), "Level1 Level2 Level3");
        written(editor.path("Level3.txt"), bytesOf(editor.path("Level3.txt")) + "Coin:3,0,0,0,0,0\n");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.savedOrder("Level1"), "Level1 Level2");
        QVERIFY(QFile::exists(editor.path("Level3.txt")));
    }

    void aLongVerdictIsShownWhole() {
        MapFixture editor;
        editor.openChain({"A level whose long name takes up a whole line of the verdict", "B"});
        editor.map().parentWidget()->setFixedWidth(340);
        editor.settle();
        const auto& label = editor.find<QLabel>("worldVerdict");
        const QRect text =
            label.fontMetrics().boundingRect(0, 0, label.width(), 0, Qt::TextWordWrap, label.text());
        QVERIFY(text.height() > label.fontMetrics().lineSpacing() * 2);
        QVERIFY(text.height() <= label.height());
    }

    void aNewLevelHasTheBackgroundOfTheOneInFront() {
        MapFixture editor;
        editor.openChain({"A", "B"});
        editor.session().edit(
            "Sky", [](Level& level) { setStage(level, {.size = {9, 9}, .background = 0xff5aa0e6}); });
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Level name", &dialog), "C"); });
        editor.click("Add a level");
        QVERIFY(stageOf(loadLevel(editor.path("C.txt")).value().level) == Stage{.background = 0xff5aa0e6});
    }

    void theStartIsChosenAndSurvivesARenaming() {
        MapFixture editor;
        editor.openChain({"B", "C", "A"});
        QVERIFY(editor.tile("A").isStart);
        QTimer::singleShot(0, [] {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().at(1)).center());
        });
        QContextMenuEvent event(QContextMenuEvent::Mouse, editor.levelPixel("B"),
                                editor.map().mapToGlobal(editor.levelPixel("B")));
        QApplication::sendEvent(&editor.map(), &event);
        editor.settle();
        QVERIFY(editor.tile("B").isStart);
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Level name", &dialog), "Z"); });
        editor.click("Rename level");
        QVERIFY(editor.tile("Z").isStart);
    }

    void theVerdictFollowsLinksThatARenamingChangesInAnOpenTab() {
        MapFixture editor;
        editor.openChain({"A", "B", "C"});
        const QString verdict = editor.verdict();
        QVERIFY(verdict.contains("3 levels"));
        auto& list = editor.find<QListView>("levelList");
        list.setCurrentIndex(list.model()->index(1, 0));
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Level name", &dialog), "Hall"); });
        editor.click("Rename level");
        QCOMPARE(editor.savedField("A", "next"), "Hall");
        QCOMPARE(editor.verdict(), verdict);
    }

    void undoAndRedoOfALinkFollowARenaming() {
        for (const QString renamed : {"A", "B", "C"}) {
            MapFixture editor;
            editor.openChain({"A", "B", "C"});
            editor.drag(editor.exitPixel("B"), editor.exitPixel("C"));
            const auto now = [&](const QString& name) { return name == renamed ? "Hall" : name; };
            auto& list = editor.find<QListView>("levelList");
            list.setCurrentIndex(list.model()->index(renamed[0].unicode() - 'A', 0));
            editor.onDialog(
                [&](QWidget& dialog) { editor.type(editor.find("Level name", &dialog), "Hall"); });
            editor.click("Rename level");
            QVERIFY(!editor.session().isModified());
            editor.press("Ctrl+Z");
            QCOMPARE(editor.savedField(now("B"), "next") + editor.savedField(now("C"), "next"), now("C"));
            QVERIFY(editor.records().filter("Exit").join("").endsWith("next=" + now("B")));
            editor.press("Ctrl+Y");
            QCOMPARE(editor.savedField(now("C"), "next"), now("B"));
            QCOMPARE(editor.savedField(now("B"), "entry"), editor.savedField(now("C"), "id"));
            QCOMPARE(editor.notices(), "");
        }
    }

    void aCaveInAWorldPlansItsLocksFromTheDoorway() {
        MapFixture editor;
        written(editor.path("A.txt"), "T\nPlayer:0,0,0,0,0,0\nExit:2,0,0,0,0,0,next=Cave,entry=in,id=out\n");
        RecipeRequest request{.kind = "cave", .values = Values().set("size", "40x30").set("keys", 2)};
        Level cave = regenerate({}, request, Palette::builtIn())->level;
        cave.objects.append(
            levelFromText("T\nExit:5,0,5,0,0,0\nExit:34,0,24,0,0,0,next=A,entry=out,id=in\n").objects.all());
        VERIFY_OK(saveLevel(regenerate(cave, request, Palette::builtIn())->level, editor.path("Cave.txt")));
        editor.openMap("Cave");
        for (int seed = 2; seed <= 9; ++seed) {
            request.values.set("seed", seed);
            editor.session().replace(
                "Reroll", regenerate(editor.session().level(), request, Palette::builtIn())->level);
            editor.settle();
            QTRY_VERIFY(editor.shell().findChild<LiveWorld*>()->isCurrent());
            QVERIFY2(editor.verdict().contains("can be finished"), qPrintable(editor.verdict()));
            QCOMPARE(editor.records().filter("Door").size(), 2);
            const Vec3 spawn = levelFromText(editor.records().filter("Player").join("").toUtf8())
                                   .objects.all()
                                   .at(0)
                                   .position;
            QVERIFY(std::abs(spawn.x - 34) + std::abs(spawn.z - 24) <= 2);
        }
    }

    void thePlaytestCarriesKeysAndRemembersWhatWasTaken() {
        MapFixture editor;
        written(editor.path("Cellar.txt"),
                "T\nExit:0,0,0,0,0,0,id=up,next=Attic,entry=down\nCoin:1,0,0,0,0,0\nDoorRed:2,0,0,0,0,0\n"
                "Exit:3,0,0,0,0,0,next=Attic\nWall:0,0,1,0,0,0\n");
        editor.open("Attic.txt", "T\nPlayer:0,0,0,0,0,0\nKeyRed:1,0,0,0,0,0,carry=true\nCoin:2,0,0,0,0,0\n"
                                 "Exit:3,0,0,0,0,0,id=down,next=Cellar,entry=up\nWall:0,0,1,0,0,0\n");
        editor.press("F5");
        auto& page = editor.find<PlayPage>("Playtest");
        QVERIFY(walkOut(page, Qt::Key_Right));
        QCOMPARE(page.game().level().objects.at(page.game().simulation().gone()),
                 Objects{objectFrom("DoorRed:2,0,0,0,0,0")});
        QVERIFY(!page.game().simulation().exit());
        editor.screenshot("carrying");
        QVERIFY(walkOut(page, Qt::Key_Right));
        QVERIFY(page.game().path().endsWith("Attic.txt"));
        QCOMPARE(Selection(page.game().simulation().gone()).ids(), (ObjectIds{2, 3}));
        QCOMPARE(page.game().simulation().coins(), 1);
    }

    void theWorldsSolutionIsWatchedFromAnyLevel() {
        MapFixture editor;
        editor.openChain({"A", "B"});
        editor.shell().files().open(editor.path("B.txt"));
        editor.settle();
        editor.press("Shift+F7");
        auto& page = editor.find<PlayPage>("Playtest");
        QVERIFY(page.firstGame().path().endsWith("A.txt"));
        QTRY_VERIFY_WITH_TIMEOUT(page.game().path().endsWith("B.txt") && page.game().simulation().exit(),
                                 60'000);
    }
};

const Suite<WorldViewTest> worldViewSuite(__FILE__);

} // namespace levelweft

#include "world_view_test.moc"
