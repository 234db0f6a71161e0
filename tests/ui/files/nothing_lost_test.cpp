#include "core/project/recovery.h"
#include "tests/ui/editor_fixture.h"
#include "ui/shell/crash_recovery.h"
#include "ui/shell/level_files.h"

#include <QDirIterator>
#include <QProcess>
#include <QStandardPaths>

namespace levelweft {
namespace {

const QByteArray oneWall = "T\nWall:0,0,0,0,0,0\n";

/// The levels in the recovery data of every editor, running or not.
QList<RecoveryEntry> recoveryEntries() {
    QList<RecoveryEntry> entries;
    for (QDirIterator files(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                                "/recovery",
                            {"*.level"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        entries += readRecoveryEntry(files.next()).value_or(RecoveryEntry());
    }
    return entries;
}

qsizetype unsavedObjects() {
    qsizetype count = 0;
    for (const RecoveryEntry& entry : recoveryEntries()) {
        count += entry.level ? static_cast<qsizetype>(entry.level->objects.count()) : 0;
    }
    return count;
}

} // namespace

class NothingLostTest : public QObject {
    Q_OBJECT

private slots:
    void closingAsksBeforeLosingChanges() {
        EditorFixture editor;
        editor.open("Level1.txt", oneWall);
        editor.clickCell({1, 0});
        QVERIFY(editor.shell().isWindowModified());
        editor.answerDialog("Cancel");
        QVERIFY(!editor.shell().close());
        editor.settle();
        editor.answerDialog("Save");
        editor.press("Ctrl+W");
        QCOMPARE(bytesOf(editor.path("Level1.txt")), oneWall + "Wall:1,0,0,0,0,0\n");
        QVERIFY(!editor.shell().workspace().current() && recoveryEntries().isEmpty());
    }

    void aFailedSaveSaysWhyAndStaysModified() {
        EditorFixture editor;
        editor.open("Level1.txt", oneWall);
        QFile::setPermissions(editor.path("Level1.txt"), QFile::ReadOwner);
        QTRY_VERIFY(!editor.session().file().changedOnDisk());
        editor.clickCell({1, 0});
        editor.answerDialog("OK");
        editor.press("Ctrl+S");
        QVERIFY(editor.lastDialogText.contains("read-only") && editor.session().isModified());
        QCOMPARE(bytesOf(editor.path("Level1.txt")), oneWall);
    }

    void anEditDuringASaveStaysModified() {
        EditorFixture editor;
        editor.open("Level1.txt", oneWall);
        editor.clickCell({1, 0});
        editor.shell().files().save(editor.session());
        editor.session().edit("Erase", [](Level& level) { level.objects.remove(1); });
        editor.settle();
        QVERIFY(editor.session().isModified());
        editor.press("Ctrl+Z");
        QVERIFY(!editor.session().isModified());
    }

    void aCleanLevelReloadsAsAnUndoStep() {
        EditorFixture editor;
        editor.open("Level1.txt", oneWall);
        for (const QByteArray record : {"Coin:1,0,0,0,0,0", "Coin:2,0,0,0,0,0"}) {
            written(editor.path("Level1.txt"), "T\n" + record + '\n');
            QTRY_COMPARE(editor.records(), QStringList(record));
            QVERIFY(!editor.session().isModified());
        }
        editor.press("Ctrl+Z");
        QVERIFY(editor.session().isModified() && editor.records() == QStringList("Coin:1,0,0,0,0,0"));
    }

    void withEditsOnBothSidesTheDesignerChooses() {
        EditorFixture editor;
        editor.open("Level1.txt", oneWall);
        editor.clickCell({1, 0});
        const QByteArray theirs = "T\nCoin:5,0,0,0,0,0\n";
        written(editor.path("Level1.txt"), theirs);
        QTRY_VERIFY(editor.notices().contains("changed on disk"));
        editor.screenshot("conflict");
        editor.answerDialog("Cancel");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("Level1.txt")), theirs);
        editor.click("Load Their Version");
        QCOMPARE(editor.records(), {"Coin:5,0,0,0,0,0"});
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records().size(), 2);
    }

    void badLinesAreListedAndKept() {
        EditorFixture editor;
        const QByteArray text = bytesOf(sourcePath("tests/data/decimal-commas.txt"));
        editor.answerDialog("Open the Rest");
        editor.open("Level1.txt", text);
        QVERIFY(editor.lastDialogText.contains("Line 3: 8 numbers"));
        editor.clickCell({1, 0});
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("Level1.txt")).replace("Wall:1,0,0,0,0,0\n", ""), text);
    }

    void aDamagedRecipeFileIsSetAsideOnlyOnRequest() {
        EditorFixture editor;
        written(editor.path("Level1.weft"), "{ oops");
        editor.open("Level1.txt", oneWall);
        QVERIFY(editor.notices().contains("recipe file cannot be read"));
        editor.clickCell({1, 0});
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("Level1.weft")), "{ oops");
        editor.click("Set It Aside");
        editor.click("maze.add");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("Level1.weft.old")), "{ oops");
        QVERIFY(bytesOf(editor.path("Level1.weft")).contains("backtracker"));
    }

    void everyLevelComesBackAfterTheRealProgramIsKilled() {
        const QTemporaryDir folder;
        const QByteArray oneTile = "T\nPath:0,0,0,270,0,0\n";
        const QString path = written(folder.filePath("Level1.txt"), oneTile);
        QProcess program;
        program.start(programPath("levelweft"), {path});
        QTRY_COMPARE_WITH_TIMEOUT(recoveryEntries().size(), 1, 60'000);
        const auto send = [](const QStringList& commands) { return runProgram("xdotool", commands).status; };
        QCOMPARE(send({"search", "--sync", "--name", "Level1.txt", "windowfocus", "--sync", "mousemove",
                       "600", "400", "key", "i", "i", "ctrl+n", "sleep", "0.5", "key", "i", "j", "l"}),
                 0);
        QTRY_COMPARE_WITH_TIMEOUT(unsavedObjects(), 6, 30'000);

        EditorFixture editor;
        auto& recovery = *editor.shell().findChild<CrashRecovery*>();
        QVERIFY(!recovery.offerAbandonedLevels());
        program.kill();
        QVERIFY(program.waitForFinished());
        editor.answerDialog("Recover");
        QVERIFY(recovery.offerAbandonedLevels());
        const auto& sessions = editor.shell().workspace().sessions();
        QCOMPARE(sessions.size(), 2);
        QVERIFY(sessions[0]->path() == path && sessions[0]->isModified() &&
                sessions[0]->level().objects.count() == 3);
        QCOMPARE(sortedRecords(sessions[1]->level()),
                 (QStringList{"Path:2.1,0,0,270,0,0", "Path:2.1,0,2.1,270,0,0", "Path:4.2,0,2.1,270,0,0"}));
        QCOMPARE(bytesOf(path), oneTile);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), {"Level1.txt"});
    }

    void quittingAsksOnceAboutEveryEditedLevel() {
        EditorFixture editor;
        for (const char* name : {"A.txt", "B.txt"}) {
            editor.open(name, "T\n");
            editor.clickCell({1, 0});
        }
        editor.answerDialog("Save All");
        QVERIFY(editor.shell().files().closeAll());
        QVERIFY(editor.lastDialogText.contains("Save the changes to A.txt and B.txt?"));
        QCOMPARE(bytesOf(editor.path("A.txt")) + bytesOf(editor.path("B.txt")),
                 QByteArray("T\nWall:1,0,0,0,0,0\n").repeated(2));
    }
};

const Suite<NothingLostTest> nothingLostSuite(__FILE__);

} // namespace levelweft

#include "nothing_lost_test.moc"
