#include "tests/ui/editor_fixture.h"

namespace levelweft {

class LdtkImportTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectOpensAndItsRulesFollowTheBrush() {
        EditorFixture editor;
        editor.answerFileDialog(sourcePath("tests/data/ldtk/Keep.ldtk"));
        editor.answerDialog("Choose a Folder...");
        editor.answerFileDialog(editor.path({}));
        editor.trigger("file.importLdtk");
        QCOMPARE(editor.session().path(), editor.path("Hall.txt"));
        QVERIFY(editor.notices().contains("Imported 2 levels"));
        QCOMPARE(editor.records().filter("Stones_0").size(), 3);
        editor.choosePrefab("rock");
        editor.clickCell({2, 0});
        QCOMPARE(editor.records().filter("Stones_0").size(), 4);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records().filter("Stones_0").size(), 3);
    }
};

const Suite<LdtkImportTest> ldtkImportSuite(__FILE__);

} // namespace levelweft

#include "ldtk_import_test.moc"
