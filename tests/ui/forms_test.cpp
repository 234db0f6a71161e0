#include "core/format/palette_file.h"
#include "tests/ui/editor_fixture.h"
#include "ui/widgets/parameter_form.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QTest>

namespace levelweft {
namespace {

void typeAtFocus(const QString& text) {
    for (const QChar key : text) {
        QTest::keyClicks(QApplication::focusWidget(), key);
    }
}

} // namespace

class FormsTest : public QObject {
    Q_OBJECT

private slots:
    void tabbingOnTypesOverTheNextNumber() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nWall:0,1,7,0,0,0\n");
        editor.press("Ctrl+A");
        editor.trigger("panel.properties");
        auto& first = editor.find<QLineEdit>("Position X");
        QTRY_COMPARE(first.text(), "0");
        first.setFocus(Qt::TabFocusReason);
        typeAtFocus("-21");
        editor.press("Tab");
        editor.shell().repaint();
        editor.settle();
        // The panel is also refreshed halfway through typing the next number.
        typeAtFocus("2\t3");
        editor.shell().repaint();
        editor.settle();
        typeAtFocus("4\t");
        QCOMPARE(editor.records(), {"Wall:-21,2,34,0,0,0"});
    }

    void aFormThatIsRefreshedLeavesTypingAlone() {
        ParameterForm form({{.name = "count", .label = "Count", .initial = 15, .maximum = 999},
                            {.name = "note", .label = "Note", .type = Parameter::Text, .initial = "old"}});
        form.show();
        form.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&form));
        form.findChild<QDoubleSpinBox*>("count")->setFocus(Qt::TabFocusReason);
        for (const char* keys : {"4", "2", "\t", "n", "ew", "\t"}) {
            form.setValues(Values(form.values()));
            typeAtFocus(keys);
        }
        QCOMPARE(form.values().integer("count"), 42);
        QCOMPARE(form.values().text("note"), "new");
    }

    void aNewPrefabTakesItsRolesLayerAndARelativeSprite() {
        EditorFixture editor;
        written(editor.path("palette.json"), R"({"prefabs": [], "studio": "ours"})");
        QVERIFY(QDir(editor.path("")).mkdir("art") && QDir(editor.path("")).mkdir("levels"));
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QVERIFY(picture.save(editor.path("art/road.png")));
        editor.open("levels/Level1.txt", "T\n");
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QComboBox>("Role", &dialog).setCurrentText("floor");
            QTest::keyClicks(&editor.find("Sprite", &dialog), "art/road.png");
            editor.type(editor.find("Name", &dialog), "Road");
        });
        editor.click("Add a prefab");
        const Palette palette = loadPalette(editor.path("palette.json")).value();
        QCOMPARE(palette.describe(Name("Road")).layer, "Ground");
        QCOMPARE(palette.describe(Name("Road")).sprite, editor.path("art/road.png"));
        QCOMPARE(palette.extraJson["studio"], "ours");
    }

    void theTrackPanelKeepsTheDesignersOwnPiece() {
        const QByteArray palette =
            R"({"prefabs": [{"name": "Floor", "role": "floor"}, {"name": "Road", "role": "floor"}]})";
        EditorFixture editor;
        written(editor.path("palette.json"), palette);
        editor.open("Level1.txt", "T\nRoad:0,0,0,0,0,0\nRoad:2,0,0,0,0,0\n");
        editor.press("I");
        editor.press("Ctrl+S");
        editor.press("Ctrl+N");
        editor.press("Ctrl+W");
        editor.press("I");
        QCOMPARE(editor.records().filter("Road").size(), 4);
        QCOMPARE(editor.level().rules.movement, Movement::Track);

        auto& tile = editor.find<QComboBox>("Track tile");
        editor.trigger("panel.track");
        tile.showPopup();
        QTest::keyClick(tile.view(), Qt::Key_Up);
        QTest::keyClick(tile.view(), Qt::Key_Return);
        editor.press("Ctrl+Z");
        editor.press("I");
        QCOMPARE(editor.records().filter("Floor").size(), 1);
    }

    void trackKeysLayNothingInAMaze() {
        EditorFixture editor;
        editor.click("welcome.maze");
        const QStringList before = editor.records();
        for (const char* key : {"I", "J", "L", "U", "O", "K", "N", "M"}) {
            editor.press(key);
            QVERIFY(editor.message().contains("not a track"));
        }
        QCOMPARE(editor.records(), before);
    }

    void workThatRunsOutOfMemoryFailsAlone() {
        EditorFixture editor;
        Job job;
        QStringList heard;
        job.start([](const Progress&) -> Result<int> { throw std::bad_alloc(); },
                  [&](const Result<int>& result) { heard += result ? "done" : result.error().cause; });
        editor.settle();
        job.start([](const Progress&) -> int { throw std::bad_alloc(); }, [&](int) { heard += "done"; },
                  [&](const Error& error) { heard += error.cause; });
        editor.settle();
        QCOMPARE(heard.filter("not enough memory").size(), 2);
        QVERIFY(editor.message().contains("not enough memory"));
        job.start([](const Progress&) { return 1; }, [&](int) { heard += "done"; });
        editor.settle();
        QCOMPARE(heard.mid(2), QStringList("done"));
    }
};

const Suite<FormsTest> formsSuite(__FILE__);

} // namespace levelweft

#include "forms_test.moc"
