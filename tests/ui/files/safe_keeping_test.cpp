#include "core/project/disk_stamp.h"
#include "core/project/recovery.h"
#include "tests/ui/editor_fixture.h"
#include "ui/shell/crash_recovery.h"

#include <QDirIterator>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListWidget>
#include <QSlider>
#include <QStandardPaths>
#include <QToolButton>

namespace levelweft {
namespace {

const QByteArray oneWall = "T\nWall:0,0,0,0,0,0\n";
const QByteArray shortWalk = "T\nPlayer:0,0,0,0,0,0\nExit:2,0,0,0,0,0\n";

QString recoveryRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

/// Writes the recovery data that a crashed editor would have left. Returns the entries' files.
QStringList abandon(const std::vector<RecoveryEntry>& entries) {
    const auto folder = RecoveryFolder::create(recoveryRoot());
    for (int number = 0; const RecoveryEntry& entry : entries) {
        if (!writeRecoveryEntry(folder->entryPath(++number), entry)) {
            qFatal("a recovery entry cannot be written");
        }
    }
    return folder->entries();
}

int levelsOnTrial() {
    int count = 0;
    for (QDirIterator files(recoveryRoot(), {"*.level"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        count += hasOpeningMarker(files.next()) ? 1 : 0;
    }
    return count;
}

bool offerRecovery(EditorFixture& editor) {
    const bool cameBack = editor.shell().findChild<CrashRecovery*>()->offerAbandonedLevels();
    editor.settle();
    return cameBack;
}

void exportTo(EditorFixture& editor, const QString& name) {
    if (name.endsWith(".txt")) {
        editor.answerDialog("Export...");
    }
    editor.answerFileDialog(editor.path(name));
    editor.trigger("export." + name.section('.', -1));
}

} // namespace

class SafeKeepingTest : public QObject {
    Q_OBJECT

private slots:
    void exportOnEverySaveLeavesAFileThatWasEditedElsewhere_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("a Tiled map") << "Out.tmx";
        QTest::newRow("level text") << "Out.txt";
    }
    void exportOnEverySaveLeavesAFileThatWasEditedElsewhere() {
        QFETCH(QString, name);
        EditorFixture editor;
        editor.open("A.txt", oneWall);
        exportTo(editor, name);
        editor.trigger("export.onSave");
        // The same bytes again, as from a checkout, are no edit.
        const QByteArray first = bytesOf(editor.path(name));
        written(editor.path(name), first);
        editor.clickCell({1, 0});
        editor.press("Ctrl+S");
        QVERIFY(bytesOf(editor.path(name)) != first && !QFile::exists(editor.path(name + ".old")));

        const QByteArray theirs = bytesOf(editor.path(name)) + '\n';
        written(editor.path(name), theirs);
        editor.clickCell({2, 0});
        editor.press("Ctrl+S");
        editor.press("Ctrl+E");
        QCOMPARE(bytesOf(editor.path(name)), theirs);
        QVERIFY(editor.notices().contains(name + " was changed since it was last exported"));
        editor.click("Replace It");
        QVERIFY(bytesOf(editor.path(name)) != theirs && !editor.notices().contains("was changed"));
    }

    void anExportNeverReplacesTheLinkedSketch() {
        EditorFixture editor;
        const QByteArray sketch = bytesOf(sourcePath("tests/data/platform.png"));
        QCOMPARE(runCli({"convert", written(editor.path("A.png"), sketch), editor.path("A.txt")}).status, 0);
        editor.open("A.txt", bytesOf(editor.path("A.txt")));
        editor.answerFileDialog(editor.path("A.png"));
        editor.answerDialog("Yes");
        editor.answerDialog("OK");
        editor.trigger("export.png");
        QVERIFY(editor.lastDialogText.contains("was not exported"));
        QCOMPARE(bytesOf(editor.path("A.png")), sketch);
    }

    void saveAsKeepsTheLevelThatItReplaces() {
        EditorFixture editor;
        written(editor.path("B.txt"), shortWalk);
        editor.shell().workspace().addLevel(levelFromText(oneWall));
        editor.answerFileDialog(editor.path("B.txt"));
        editor.answerDialog("Yes");
        editor.press("Ctrl+Shift+S");
        QCOMPARE(bytesOf(editor.path("B.txt")), oneWall);
        QCOMPARE(bytesOf(editor.path("B.txt.old")), shortWalk);
    }

    void afterARecoverySaveAsksAboutOutsideChanges() {
        EditorFixture editor;
        const QString path = written(editor.path("A.txt"), "T\n");
        abandon({{"A.txt", path, diskStamp(path), levelFromText(oneWall)}});
        written(path, shortWalk);
        editor.answerDialog("Recover");
        QVERIFY(offerRecovery(editor));
        QTRY_VERIFY(editor.notices().contains("changed on disk"));
        editor.answerDialog("Cancel");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(path), shortWalk);
        editor.answerDialog("Replace Them");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(path), oneWall);
    }

    void eachLevelIsRecoveredOnItsOwn() {
        EditorFixture editor;
        const Level walk = levelFromText(shortWalk);
        const QStringList files = abandon({{.name = "Suspect", .level = walk},
                                           {.name = "Torn", .level = walk},
                                           {.name = "Later", .level = walk},
                                           {.name = "Sound", .level = walk}});
        setOpeningMarker(files[0], true);
        written(files[1], "{\"na");
        editor.onDialog([&](QWidget& dialog) {
            auto& list = editor.find<QListWidget>("Levels to recover", &dialog);
            QCOMPARE(list.item(3)->text(), "Suspect (unsaved changes), paused");
            list.item(1)->setCheckState(Qt::Unchecked);
            editor.screenshot("recovery", &dialog);
            editor.find<QAbstractButton>("Recover", &dialog).click();
        });
        editor.answerDialog("OK");
        QVERIFY(offerRecovery(editor));
        const auto& sessions = editor.shell().workspace().sessions();
        QCOMPARE(sessions.size(), 2);
        QVERIFY(sessions[0]->name() == "Sound" && sessions[0]->holdReason().isEmpty());
        QCOMPARE(editor.session().name(), "Suspect");
        const auto& verdict = editor.find<QToolButton>("verdict");
        QCOMPARE(verdict.text(), "Not checked");
        editor.click("maze.add");
        QCOMPARE(editor.records().size(), 2);
        QCOMPARE(levelsOnTrial(), 1);
        editor.click("Resume");
        QVERIFY(verdict.text().startsWith("Finishable"));
        QTRY_COMPARE(levelsOnTrial(), 0);

        QVERIFY(QFile::exists(files[1]) && QFile::exists(files[2]));
        editor.answerDialog("Discard");
        QVERIFY(!offerRecovery(editor));
        QVERIFY(!QFile::exists(files[1]) && !QFile::exists(files[2]));
    }

    void aBannerShowsAllItsLines() {
        EditorFixture editor;
        editor.open("A.txt", oneWall);
        editor.session().addNotice(
            {"long", QString("A long sentence that has to wrap. ").repeated(9) + "\nA second line."});
        editor.settle();
        const auto& label = editor.find<QLabel>("notice");
        QVERIFY(label.heightForWidth(label.width()) >= 3 * label.fontMetrics().height());
        QTRY_VERIFY(label.height() >= label.heightForWidth(label.width()));
        editor.screenshot("banner");
    }

    void aBannerWaitsForTheEndOfADrag() {
        EditorFixture editor;
        editor.open("A.txt", oneWall);
        QWidget& canvas = editor.shell().canvas();
        const QSize size = canvas.size();
        QTest::mousePress(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{1, 0}));
        editor.session().addNotice({"news", "Something happened."});
        editor.settle();
        QCOMPARE(canvas.size(), size);
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, editor.pixelOf(Cell{1, 0}));
        QTRY_VERIFY(canvas.height() < size.height());
    }

    void aBannerGoesWithItsStep() {
        EditorFixture editor;
        editor.open("A.txt", oneWall);
        editor.clickCell({1, 0});
        editor.session().addNotice({"note", "About the step."});
        editor.session().addNotice({"file", "About the file.", {}, Notice::Kind::Condition});
        editor.press("Ctrl+Z");
        QCOMPARE(editor.notices(), "About the file.");
        editor.press("Ctrl+Y");
        QVERIFY(editor.notices().contains("About the step."));
        editor.press("Ctrl+Z");
        editor.clickCell({2, 0});
        QCOMPARE(editor.notices(), "About the file.");
    }

    void aPanelsNoteStaysPutInADragAndGoesWithAnUndo() {
        EditorFixture editor;
        QCOMPARE(runCli({"maze", editor.path("M.txt"), "--size", "2x2"}).status, 0);
        editor.open("M.txt", bytesOf(editor.path("M.txt")));
        editor.type(editor.find<QDoubleSpinBox>("keys", &editor.find("maze")), "8");
        const auto& note = editor.find<QLabel>("maze.message");
        const QString text = note.text();
        QVERIFY(note.isVisible() && !text.isEmpty());
        editor.screenshot("panel-note");
        QVERIFY(note.height() >= note.heightForWidth(note.width()));

        auto& slider = editor.find<QSlider>("seed", &editor.find("maze"));
        const int top = slider.mapToGlobal(QPoint()).y();
        QTest::mousePress(&slider, Qt::LeftButton, {}, slider.rect().center());
        EditorFixture::moveMouse(slider, slider.rect().center() + QPoint(20, 0), Qt::LeftButton);
        editor.settle();
        QCOMPARE(slider.mapToGlobal(QPoint()).y(), top);
        QCOMPARE(note.text(), text);
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, slider.rect().center() + QPoint(20, 0));
        editor.settle();

        editor.type(editor.find<QDoubleSpinBox>("keys", &editor.find("maze")), "8");
        QVERIFY(note.isVisible());
        editor.press("Ctrl+Z");
        QVERIFY(!note.isVisible());
    }
};

const Suite<SafeKeepingTest> safeKeepingSuite(__FILE__);

} // namespace levelweft

#include "safe_keeping_test.moc"
