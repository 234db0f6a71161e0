#include "core/format/text/level_text.h"
#include "core/rules/checker.h"
#include "tests/ui/editor_fixture.h"
#include "ui/play/play_page.h"
#include "ui/play/visible_storeys.h"
#include "ui/session/storey_view.h"
#include "ui/view3d/view3d.h"

#include <QListWidget>

namespace levelweft {
namespace {

PlayPage& pageOf(EditorFixture& editor) {
    return editor.find<PlayPage>("Playtest");
}

/// Holds arrow keys until the player is in `target`, correcting itself as a person would. False if that takes
/// too long.
bool walkTo(PlayPage& page, Cell target) {
    const Game* game = &page.game();
    for (const QDeadlineTimer deadline(20'000); !deadline.hasExpired();) {
        const QPointF offset =
            game->level().grid.centerOf(target) - game->level().grid.pointOf(game->simulation().position());
        const Cell away{static_cast<int>(offset.x() * 4), static_cast<int>(offset.y() * 4)};
        if (away == Cell{} || game->simulation().exit()) {
            return true;
        }
        const Qt::Key key = away.u != 0 ? (away.u > 0 ? Qt::Key_Right : Qt::Key_Left)
                                        : (away.v > 0 ? Qt::Key_Up : Qt::Key_Down);
        QTest::keyClick(&page, key);
        for (const int ticks = game->simulation().ticks();
             &page.game() == game && game->simulation().ticks() == ticks && !game->simulation().exit();) {
            QTest::qWait(1);
        }
        if (&page.game() != game) {
            return true;
        }
    }
    return false;
}

} // namespace

class PlayTest : public QObject {
    Q_OBJECT

private slots:
    void onlyThePlayersStoreyAndWhatLiesOpenBelowAreDrawn() {
        const auto shownWithPlayerAt = [](const QByteArray& height) {
            Level level = levelFromText("T\nPlayer:0," + height +
                                        ",0,0,0,0\n"
                                        "Floor:1,0,0,0,0,0,scale=3 1 1\nFloor:0.5,4,0,0,0,0,scale=2 1 1\n"
                                        "KeyRed:1,0,0,0,0,0\nKeyBlue:1,4,0,0,0,0\nKeyGreen:2,0,0,0,0,0\n");
            level.grid.plane = Plane::XZ;
            ObjectIds ids = level.objects.ids();
            hideOtherStoreys(*Game::begin(level, Palette::builtIn(), {}, {}).value(), level, ids);
            QStringList names;
            for (const Object& object : level.objects.at(ids)) {
                names += object.prefab.text();
            }
            return names.filter("Key").join(' ');
        };
        QCOMPARE(shownWithPlayerAt("0"), "KeyRed KeyGreen");
        QCOMPARE(shownWithPlayerAt("4"), "KeyBlue KeyGreen");
    }

    void anExampleIsPlayedThroughAKeyItsDoorAndTheExitIntoTheNextLevel() {
        EditorFixture editor;
        auto& examples = editor.find<QListWidget>("Examples");
        QTest::mouseClick(
            examples.viewport(), Qt::LeftButton, {},
            examples.visualItemRect(examples.findItems("Campaign", Qt::MatchExactly).value(0)).center());
        editor.settle();
        const Level level = editor.level();
        const Report report = check(level, Palette::builtIn());
        QCOMPARE(report.keyOrder, {"red key"});
        editor.press("F5");
        PlayPage& page = pageOf(editor);
        for (const Vec3 point : report.route->trail.points) {
            QVERIFY(walkTo(page, level.grid.cellOf(point)));
        }
        QTRY_VERIFY(page.game().path().endsWith("Level2.txt"));
        editor.screenshot("play");
        QVERIFY(page.firstGame().simulation().inventory().has(0));
        editor.press("Esc");
        QVERIFY(editor.shell().canvas().isVisible() && editor.level() == level &&
                !editor.session().isModified());
    }

    void playingNeedsASpawnOrThePointer() {
        EditorFixture editor;
        editor.open("Level1.txt", levelText(levelFromRows({"#   E#"})));
        editor.answerDialog("OK");
        editor.press("F5");
        QVERIFY(editor.lastDialogText.contains("no spawn"));
        EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{1, 0}));
        const QImage before = editor.shell().canvas().grab().toImage();
        editor.press("Shift+F5");
        QTest::keyPress(&pageOf(editor), Qt::Key_D);
        QTRY_VERIFY(pageOf(editor).game().simulation().exit());
        QVERIFY(editor.find("gameStatus").accessibleName().contains("Finished"));
        editor.press("Esc");
        EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{1, 0}));
        QVERIFY(editor.shell().canvas().grab().toImage() != before);
    }

    void playingFromThePointerStartsOnTheStoreyInView() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nFloor:1,0,0,0,0,0\nFloor:1,0,1,0,0,0\nFloor:1,0,2,0,0,0\n"
                                  "Floor:1,4,0,0,0,0\nFloor:1,4,1,0,0,0\nFloor:1,4,2,0,0,0\n");
        for (const float base : {0.0F, 4.0F}) {
            showStorey(editor.session(), base);
            EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{1, 1}));
            editor.press("Shift+F5");
            QCOMPARE(pageOf(editor).game().simulation().position().y, base);
            editor.press("Esc");
        }
    }

    void theSolutionOfAPlatformerIsWatched() {
        EditorFixture editor;
        editor.open("Level1.txt",
                    levelText(levelFromRows({"          $ E", "@  $     ====", "====         "}, Plane::XY)));
        editor.press("R");
        const QImage unselected = editor.shell().canvas().grab().toImage().copy(
            QRect(editor.pixelOf(Cell{3, 5}), editor.pixelOf(Cell{7, 3})));
        editor.clickCell({3, 0});
        QVERIFY(editor.shell().canvas().grab().toImage().copy(
                    QRect(editor.pixelOf(Cell{3, 5}), editor.pixelOf(Cell{7, 3}))) != unselected);
        editor.screenshot("jumps");
        editor.answerDialog("OK");
        editor.press("F7");
        QVERIFY(editor.lastDialogText.contains("no route"));
        editor.press("B");
        editor.clickCell({4, 0});
        editor.clickCell({5, 0});
        editor.press("F7");
        QTRY_VERIFY_WITH_TIMEOUT(pageOf(editor).game().simulation().exit(), 20'000);
    }

    void aCityIsWalkedInFirstPerson() {
        if (!View3D::isAvailable()) {
            QSKIP("there is no OpenGL here");
        }
        EditorFixture editor;
        editor.shell().files().openExample("Campaign/Level5.txt");
        editor.settle();
        editor.press("F6");
        PlayPage& page = pageOf(editor);
        const Vec3 start = page.game().simulation().position();
        QTest::keyPress(&page, Qt::Key_W);
        QTRY_VERIFY_WITH_TIMEOUT(page.game().level().grid.cellOf(page.game().simulation().position()) !=
                                     page.game().level().grid.cellOf(start),
                                 20'000);
        QTest::keyRelease(&page, Qt::Key_W);
        editor.screenshot("first-person");
        QVERIFY(page.findChild<View3D*>()->isVisible());
        editor.press("Tab");
        QVERIFY(!page.findChild<View3D*>()->isVisible());
    }
};

const Suite<PlayTest> playSuite(__FILE__);

} // namespace levelweft

#include "play_test.moc"
