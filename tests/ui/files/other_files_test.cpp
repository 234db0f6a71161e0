#include "core/format/palette_file.h"
#include "tests/support/dressing_fixtures.h"
#include "tests/support/engines.h"
#include "tests/ui/editor_fixture.h"

namespace levelweft {
namespace {

/// What an edit in one tab does to the files round it.
class OtherFilesTest : public QObject {
    Q_OBJECT

private slots:
    void removingAPrefabThatOtherLevelsUseAsksFirst() {
        EditorFixture editor;
        const QByteArray crates = R"({"prefabs": [{"name": "Crate", "role": "solid"}]})";
        const QString palette = written(editor.path("palette.json"), crates);
        written(editor.path("Cellar.txt"), "T\nCrate:0,0,0,0,0,0\n");
        editor.open("Hall.txt", "T\n");
        editor.shell().workspace().choosePrefabs({Name("Crate")});
        for (const QString answer : {"Cancel", "Remove"}) {
            QCOMPARE(bytesOf(palette), crates);
            editor.answerDialog("Remove from Palette");
            editor.answerDialog(answer);
            editor.click("Edit the chosen prefab");
            QVERIFY2(editor.lastDialogText.contains("Cellar.txt"), qPrintable(editor.lastDialogText));
        }
        QVERIFY(!bytesOf(palette).contains("Crate"));
    }

    void aGameFollowsThePaletteAndTheLevelsBeside() {
        EditorFixture editor;
        writtenInFolders(editor.path("Game/project.godot"), "config_version=5\n");
        QCOMPARE(runCli({"install-loader", editor.path("Game")}).status, 0);
        const QString catalog = editor.path("Game/addons/levelweft/art/catalog.json");
        editor.open("Game/levels/Hall.txt", "T\n");
        written(editor.path("Game/levels/Cellar.txt"), "T\nWall:0,0,0,0,0,0\n");
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(catalog).contains("levels/Cellar.txt"), 60'000);
        VERIFY_OK(editor.session().editPalette(
            "Add", [](Palette& palette, Level&) { palette.put({.name = Name("Crate")}); }));
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(catalog).contains("Crate"), 60'000);
    }

    void aSaveKeepsTypedArtThatTheRulesReplaced() {
        EditorFixture editor;
        const Palette palette =
            paletteWithRules({ruleFromRows({"...", ".##", "..."}, "T_1"), ruleFromRows({"#"}, "T_2")});
        VERIFY_OK(savePalette(palette, editor.path("palette.json")));
        const QString path = written(editor.path("L.txt"), "T\nWall:0,0,0,0,0,0\nWall:0,1,0,0,0,0\n");
        QCOMPARE(runCli({"dress", path}).status, 0);
        const QByteArray typed = bytesOf(path).replace("T_2:0,0", "T_1:0,0");
        editor.open("L.txt", typed);
        editor.session().edit("Add", [](Level& level) { level.objects.append({Name("Wall"), {1, 1, 0}}); });
        editor.trigger("file.save");
        QTRY_VERIFY(bytesOf(path) != typed);
        QCOMPARE(bytesOf(path + ".old"), typed);
    }
};

const Suite<OtherFilesTest> otherFilesSuite(__FILE__);

} // namespace
} // namespace levelweft

#include "other_files_test.moc"
