#include "tests/ui/editor_fixture.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>

namespace levelweft {

class MisreadInWindowTest : public QObject {
    Q_OBJECT

private slots:
    void thePreviewShowsTheHeightmapAsItWasRead() {
        EditorFixture editor;
        editor.trigger("terrain.new");
        const auto* preview = editor.shell().findChild<QWidget*>("terrain.preview");
        QVERIFY(preview->isHidden());
        const auto caption = [&] { return preview->findChild<QLabel*>()->text(); };
        editor.type(editor.find<QLineEdit>("source"), sourcePath("tests/data/misread/oblong.r16"));
        QVERIFY(preview->isVisible());
        QVERIFY(caption().startsWith("32 x 32"));
        editor.type(editor.find<QDoubleSpinBox>("source-width"), "64");
        QCOMPARE(caption(), "64 x 16 samples, from 0% to 100% of the height");
        editor.screenshot("heightmap-preview");
        editor.trigger("edit.undo");
        QVERIFY(caption().startsWith("32 x 32"));
    }

    void aForeignFileIsRefusedInOneSentence() {
        EditorFixture editor;
        editor.answerDialog("OK");
        editor.open("Scene.tscn", "[gd_scene format=3]\n" + QByteArray("[node name=\"A\"]\n").repeated(50));
        QVERIFY2(editor.lastDialogText.contains("not a level but a Godot scene"),
                 qPrintable(editor.lastDialogText));
        QVERIFY(!editor.shell().workspace().current());
    }
};

const Suite<MisreadInWindowTest> suite(__FILE__);

} // namespace levelweft

#include "misread_in_window_test.moc"
