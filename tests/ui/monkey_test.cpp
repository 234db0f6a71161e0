#include "core/base/random.h"
#include "core/format/text/level_text.h"
#include "tests/ui/editor_fixture.h"

#include <QComboBox>
#include <QListWidget>

namespace levelweft {
namespace {

/// Every command that edits or changes the view without opening a dialog, a page or another tab.
QList<QAction*> harmlessCommands(Shell& shell) {
    QList<QAction*> found;
    for (const auto& [spec, action] : shell.commands().entries()) {
        const bool isWanted = spec.id.startsWith("edit.") || spec.id.startsWith("tool.") ||
                              spec.id.startsWith("track.") || spec.id.startsWith("recipe.") ||
                              spec.id.startsWith("panel.") || spec.id.startsWith("level.") ||
                              spec.id == "view.fit" || spec.id == "view.heat" || spec.id == "view.imageMap";
        if (isWanted && !spec.text.endsWith("...") && spec.id != "track.new") {
            found += action;
        }
    }
    return found;
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void thousandsOfRandomActionsUndoToTheOriginalBytes_data() {
        QTest::addColumn<int>("seed");
        QTest::newRow("track.txt") << 1;
        QTest::newRow("notepad.txt") << 2;
        QTest::newRow("spaced-no-title.txt") << 3;
        QTest::newRow("maze") << 4;
    }

    void thousandsOfRandomActionsUndoToTheOriginalBytes() {
        QFETCH(int, seed);
        EditorFixture editor;
        const bool isMaze = seed == 4;
        if (isMaze) {
            QCOMPARE(runCli({"maze", editor.path("Level1.txt"), "--size", "7x6", "--keys", "2"}).status, 0);
        }
        const QByteArray original =
            bytesOf(isMaze ? editor.path("Level1.txt") : sourcePath("tests/data/") + QTest::currentDataTag());
        editor.open("Level1.txt", original);
        Canvas& canvas = editor.shell().canvas();
        const QList<QAction*> commands = harmlessCommands(editor.shell());
        Random random(seed);
        const auto anywhere = [&] {
            return QPoint(random.between(0, canvas.width()), random.between(0, canvas.height()));
        };
        for (int action = 0; action < 800; ++action) {
            const int kind = random.between(0, 19);
            const auto button = random.pick(std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton,
                                                       Qt::RightButton, Qt::MiddleButton});
            const auto modifiers = random.pick(
                std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier});
            if (editor.level().objects.count() > 3000) {
                editor.press("Ctrl+Z");
            } else if (kind < 8) {
                QTest::mousePress(&canvas, button, modifiers, anywhere());
                EditorFixture::moveMouse(canvas, anywhere(), button, modifiers);
                // Some commands, and Escape, arrive in the middle of a gesture.
                if (kind == 0) {
                    random.chance(0.5) ? random.pick(commands)->trigger()
                                       : QTest::keyClick(&canvas, Qt::Key_Escape);
                }
                QTest::mouseRelease(&canvas, button, modifiers, anywhere());
            } else if (kind < 17) {
                random.pick(commands)->trigger();
            } else if (kind < 19) {
                editor.shell().workspace().choosePrefabs({random.pick(Palette::builtIn().prefabs).name});
            } else if (!editor.level().recipes.empty()) {
                editor.find<QComboBox>("algorithm", &editor.find("maze"))
                    .setCurrentIndex(random.between(0, 7));
            }
            action % 16 == 0 ? editor.settle() : QCoreApplication::processEvents();
            // A zoomed-out view would let one fill cover millions of cells.
            if (canvas.visibleArea().width() > 60 * editor.level().grid.cellSize) {
                canvas.fit(Area::around({}, 10 * editor.level().grid.cellSize));
            }
        }
        editor.settle();
        QVERIFY(editor.session().history().steps().size() > 50);
        QCOMPARE(sortedRecords(levelFromText(levelText(editor.level()))), editor.records());
        canvas.setFocus();
        while (editor.session().history().canUndo()) {
            QTest::keyClick(&canvas, Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(!editor.session().isModified());
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("Level1.txt")), original);
    }
};

const Suite<MonkeyTest> monkeySuite(__FILE__);

} // namespace levelweft

#include "monkey_test.moc"
