#include "tests/ui/editor_fixture.h"
#include "ui/editor/features.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDockWidget>
#include <QKeySequenceEdit>
#include <QListWidget>
#include <QScrollArea>
#include <QScrollBar>
#include <QTreeWidget>
#include <QWindow>

namespace levelweft {

class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void noTwoCommandsShareAKey() {
        EditorFixture editor;
        const Actions& commands = editor.shell().commands();
        for (const auto& [spec, action] : commands.entries()) {
            QCOMPARE(commands.find(spec.id), action);
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(key[0].key() != Qt::Key_unknown && !commands.clashWith(spec.id, key),
                         qPrintable(spec.id));
            }
        }
    }

    /// With LEVELWEFT_SCREENSHOTS set, this also writes the tables there, to be pasted into the page.
    void theShortcutsPageIsCurrent() {
        EditorFixture editor;
        const QByteArray tables = editor.shell().commands().shortcutsPage().toUtf8();
        if (qEnvironmentVariableIsSet("LEVELWEFT_SCREENSHOTS")) {
            written(qEnvironmentVariable("LEVELWEFT_SCREENSHOTS") + "/shortcuts.md", tables);
        }
        QVERIFY(bytesOf(sourcePath("docs/shortcuts.md")).endsWith(tables));
    }

    void aKeyCanBeReboundButNotToOneThatIsTaken() {
        EditorFixture editor;
        editor.onDialog([&](QWidget& dialog) {
            auto& list = editor.find<QTreeWidget>("Commands", &dialog);
            list.setCurrentItem(list.findItems("File > New Top-Down Level", Qt::MatchExactly).value(0));
            auto& key = editor.find<QKeySequenceEdit>("New key", &dialog);
            QTest::keyClick(&key, Qt::Key_B);
            QCOMPARE(list.currentItem()->text(1), "Ctrl+N");
            QTest::keyClick(&key, Qt::Key_F9);
        });
        editor.trigger("help.shortcuts");
        editor.press("Ctrl+N");
        QVERIFY(!editor.shell().workspace().current());
        editor.press("F9");
        QVERIFY(editor.shell().workspace().current());
        QCOMPARE(Shell(editorFeatures()).commands().find("file.new")->shortcut(), QKeySequence("F9"));
    }

    void commandSearchRunsWhatWasTyped() {
        EditorFixture editor;
        editor.onDialog([&](QWidget& dialog) { editor.type(editor.find("Command", &dialog), "side level"); });
        editor.press("Ctrl+Shift+P");
        QCOMPARE(editor.level().grid.plane, Plane::XY);
    }

    void theWelcomePageOffersEachWorkflowAndRecentFiles() {
        EditorFixture editor;
        for (const char* tile : {"track", "paint", "import", "maze", "terrain"}) {
            QVERIFY(editor.find(QString("welcome.") + tile).isVisible());
        }
        editor.open("A & <b>[*].txt", "T\n");
        QCOMPARE(editor.shell().windowHandle()->title(), "A & <b>[*].txt - Levelweft");
        editor.press("Ctrl+W");
        auto& recent = editor.find<QListWidget>("Open");
        QTest::mouseClick(recent.viewport(), Qt::LeftButton, {},
                          recent.visualItemRect(recent.item(1)).center());
        editor.settle();
        QCOMPARE(editor.session().name(), "A & <b>[*].txt");
    }

    void theFirstLevelHasATabBeforeItIsEdited() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\n");
        const QWidget& tabs = editor.find("Open levels");
        QVERIFY(tabs.isVisible() && tabs.height() > tabs.fontMetrics().height());
    }

    void theLayoutAndThemeAreRemembered() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        editor.trigger("view.lightTheme");
        QVERIFY(canvasColor().lightness() > 200);
        editor.find("layers").close();
        const int width = editor.find("palette").width();
        editor.shell().close();
        Shell again(editorFeatures());
        again.show();
        QVERIFY(QTest::qWaitForWindowExposed(&again));
        again.workspace().addLevel({});
        QTRY_COMPARE(again.findChild<QDockWidget*>("palette")->width(), width);
        again.workspace().close(again.session());
        QVERIFY(again.findChild<QDockWidget*>("layers")->isHidden() &&
                !again.findChild<QDockWidget*>("palette")->isHidden());
        QVERIFY(again.commands().find("view.lightTheme")->isChecked());
    }

    void everyControlHasANameAndEveryPanelFitsASmallScreen() {
        EditorFixture editor;
        editor.click("welcome.maze");
        QVERIFY(editor.shell().minimumSizeHint().width() <= 1366 &&
                editor.shell().minimumSizeHint().height() <= 700);
        for (const QDockWidget* dock : editor.shell().findChildren<QDockWidget*>()) {
            editor.trigger("panel." + dock->objectName());
            editor.screenshot("panel-" + dock->objectName());
            const auto* area = qobject_cast<QScrollArea*>(dock->widget());
            QVERIFY2(!area || area->horizontalScrollBar()->maximum() == 0, qPrintable(dock->objectName()));
        }
        for (const QWidget* widget : editor.shell().findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            bool isPartOfAControl = false;
            for (const QWidget* holder = widget->parentWidget(); holder; holder = holder->parentWidget()) {
                isPartOfAControl = isPartOfAControl || holder->inherits("QComboBox") ||
                                   holder->inherits("QAbstractSpinBox") ||
                                   holder->inherits("QAbstractItemView") || holder->inherits("QTabBar");
            }
            const bool isNamed = !widget->accessibleName().isEmpty() ||
                                 (button && !button->text().isEmpty()) ||
                                 widget->objectName().startsWith("qt_") || widget->inherits("QTabBar");
            QVERIFY2(isNamed || isPartOfAControl || !(widget->focusPolicy() & Qt::TabFocus),
                     qPrintable(widget->metaObject()->className() + widget->objectName()));
        }
    }

    void slowWorkShowsProgressAndCanBeCancelled() {
        EditorFixture editor;
        Job job("Working");
        bool wasCancelled = false;
        job.start(
            [](const Progress& progress) {
                for (const QDeadlineTimer deadline(20'000);
                     !progress.cancelled() && !deadline.hasExpired();) {
                    QTest::qSleep(5);
                }
                return progress.cancelled();
            },
            [&](bool cancelled) { wasCancelled = cancelled; });
        QTRY_VERIFY(editor.find("progress").isVisible());
        editor.click("Cancel", &editor.find("progress"));
        QVERIFY(wasCancelled);
    }

    void aDoubleClickOnTheWelcomePagePaintsNothing() {
        EditorFixture editor;
        const QWidget& card = editor.find("welcome.paint");
        const QPoint at = card.mapTo(&editor.shell(), card.rect().center());
        QTest::mouseDClick(editor.shell().windowHandle(), Qt::LeftButton, {}, at);
        editor.settle();
        QCOMPARE(editor.shell().childAt(at), &editor.shell().canvas());
        QCOMPARE(editor.records(), QStringList());
        QTest::mouseDClick(editor.shell().windowHandle(), Qt::LeftButton, {}, at);
        QCOMPARE(editor.records().size(), 1);
    }

    void aLevelIsMadeWithKeysAlone() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        for (const char* prefab : {"player", "exit"}) {
            editor.press("Ctrl+F");
            QTest::keyClicks(QApplication::focusWidget(), prefab);
            for (const char* key : {"Return", "Return", "Right"}) {
                editor.press(key);
            }
        }
        QCOMPARE(editor.records(), (QStringList{"Exit:6,0,0,0,0,0", "Player:5,0,0,0,0,0"}));
        QCOMPARE(editor.shell().canvas().pointer()->cell, (Cell{7, 0}));
        for (int presses = 0; presses < 60; ++presses) {
            editor.press("Tab");
            QVERIFY(editor.shell().rect().contains(
                QApplication::focusWidget()->mapTo(&editor.shell(), QPoint())));
        }
        editor.trigger("panel.layers");
        editor.press("Esc");
        QVERIFY(editor.shell().canvas().hasFocus());
    }
};

const Suite<ShellTest> shellSuite(__FILE__);

} // namespace levelweft

#include "shell_test.moc"
