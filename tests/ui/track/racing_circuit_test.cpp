#include "core/project/engines/game_project.h"
#include "tests/support/track_oracle.h"
#include "tests/ui/dropping.h"
#include "tests/ui/editor_fixture.h"
#include "ui/play/play_page.h"

#include <QDoubleSpinBox>
#include <QProcess>
#include <QStandardPaths>
#include <QToolButton>

namespace levelweft {
namespace {

/// Godot imports models only in its editor, so this runs the editor until all `models` have been imported.
bool importInGodot(const QString& folder, int models) {
    QProcess editor;
    editor.setStandardOutputFile(QProcess::nullDevice());
    editor.setStandardErrorFile(QProcess::nullDevice());
    editor.start("godot3-server", {"--path", folder, "--editor"});
    const bool isDone = QTest::qWaitFor(
        [&] { return QDir(folder + "/.import").entryList({"*.glb-*.md5"}).size() == models; }, 120'000);
    editor.kill();
    editor.waitForFinished();
    return isDone;
}

} // namespace

class RacingCircuitTest : public QObject {
    Q_OBJECT

private slots:
    void aCircuitOfARealKitIsBuiltWalkedAndMeetsItselfInGodot() {
        const QString kit = samplePath("games/kits/racing");
        if (kit.isEmpty()) {
            QSKIP("needs LEVELWEFT_SAMPLES");
        }
        EditorFixture editor;
        written(editor.path("project.godot"), "config_version=4\n");
        QDir(editor.path(".")).mkdir("levels");
        written(editor.path("palette.json"),
                R"({"prefabs": [{"name": "Player", "role": "spawn", "art": "player"},
                                                             {"name": "Exit", "role": "exit", "art": "exit"}]})");
        editor.open("levels/Level1.txt", "Level1\n");
        editor.onDialog([&](QWidget& dialog) { editor.click("Add", &dialog); });
        dropOnWindow(editor, kit);
        editor.onDialog([&](QWidget& dialog) {
            editor.screenshot("racing-piece", &dialog);
            editor.click("Save Piece", &dialog);
        });
        editor.choosePrefab("racing/track-corner");
        editor.click("track.piece");
        editor.click("track.kit");
        QCOMPARE(editor.message(), "Made 2 pieces: racing/track-finish and racing/track-straight.");

        editor.click("track.piece.Finish");
        editor.choosePrefab("Player");
        editor.click("track.place");
        for (const char* button : {"Straight", "Straight", "Corner Left", "Straight", "Corner Right",
                                   "Corner Left", "Corner Left", "Straight", "Straight"}) {
            editor.click(QString("track.piece.") + button);
        }
        editor.choosePrefab("Exit");
        editor.click("track.place");
        editor.click("track.close");
        const TrackFindings found = examineTrack(editor.level(), editor.session().palette());
        QCOMPARE(found.pieces, 16);
        QCOMPARE(found.looseEnds + found.overlaps + found.floating, 0);
        QCOMPARE(editor.records().filter("finish").size(), 1);
        QTRY_COMPARE(editor.find<QToolButton>("verdict").text(), "Finishable");
        editor.shell().canvas().fit();
        editor.press("Ctrl+S");
        editor.screenshot("racing-circuit");

        editor.press("F7");
        auto* page = editor.shell().findChild<PlayPage*>();
        QVERIFY(page);
        QTRY_VERIFY_WITH_TIMEOUT(page->game().simulation().exit(), 30'000);
        editor.screenshot("racing-walked");
        if (QStandardPaths::findExecutable("godot3-server").isEmpty()) {
            QSKIP("Godot 3 is not installed");
        }
        VERIFY_OK(findGameProject(editor.path(".")).and_then(installLoader));
        written(editor.path("circuit.gd"), bytesOf(sourcePath("tests/engines/godot/circuit.gd")));
        QVERIFY(importInGodot(editor.path("."), 6));
        const ProgramRun run = runProgram("godot3-server", {"--path", editor.path("."), "-s", "circuit.gd"},
                                          QProcessEnvironment::systemEnvironment(), 60);
        QVERIFY2(run.status == 0 && run.output.contains("pieces 16 joints 16 loose 0"),
                 qPrintable(run.output + run.errors));
    }

    void aForkFromASmallerKitIsScaledToFit() {
        if (samplePath("games/kits/city").isEmpty()) {
            QSKIP("needs LEVELWEFT_SAMPLES");
        }
        EditorFixture editor;
        editor.open("Level1.txt", "Level1\n");
        for (const QString kit : {"city", "racing"}) {
            editor.answerDialog("Add");
            dropOnWindow(editor, samplePath("games/kits/" + kit));
        }
        editor.click("track.kit");
        QCOMPARE(editor.find<QDoubleSpinBox>("track.step").value(), 10);
        QVERIFY(editor.session().prefab(Name("road-corner")).track.buttons.at(0).key.startsWith("Alt+"));
        for (const char* button : {"Finish", "Split Left", "Split Right", "Finish"}) {
            editor.click(QString("track.piece.") + button);
        }
        QCOMPARE(editor.records().filter("road-split x10:").size(), 2);
        QCOMPARE(editor.session().prefab(Name("road-split x10")).model.fit().scale, 10);
        QCOMPARE(editor.session().prefab(Name("road-split")).model.fit().scale, 1);
        QCOMPARE(examineTrack(editor.level(), editor.session().palette()).parts, 1);
    }
};

const Suite<RacingCircuitTest> racingCircuitSuite(__FILE__);

} // namespace levelweft

#include "racing_circuit_test.moc"
