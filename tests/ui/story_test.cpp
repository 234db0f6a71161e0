#include "tests/ui/editor_fixture.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QMimeData>
#include <QSlider>

namespace levelweft {

class StoryTest : public QObject {
    Q_OBJECT

private slots:
    void aDesignerLaysPaintsImportsGeneratesAndSaves() {
        EditorFixture editor;
        editor.click("welcome.track");
        editor.click("track.straight");
        editor.click("track.left");
        editor.choosePrefab("Coin");
        editor.dragCells({3, 3}, {5, 3});
        editor.saveAs("Track.txt");
        QCOMPARE(classicLoad(bytesOf(editor.path("Track.txt"))).value(),
                 (QStringList{"Path:2.1,0,0,270,0,0", "Path:2.1,0,2.1,270,0,0", "Coin:6.3,0,6.3,0,0,0",
                              "Coin:8.4,0,6.3,0,0,0", "Coin:10.5,0,6.3,0,0,0"}));

        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(sourcePath("tests/data/platform.png"))});
        QDragEnterEvent enter(QPoint(50, 50), Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&editor.shell(), &enter);
        QCoreApplication::sendEvent(&editor.shell(), &drop);
        QTRY_COMPARE(editor.shell().workspace().sessions().size(), 2);
        editor.settle();
        QCOMPARE(editor.records().filter("Player"), {"Player:0,1,0,0,0,0"});

        editor.trigger("maze.new");
        editor.dragSlider(editor.find<QSlider>("size", &editor.find("maze")), {0.1, 0.15, 0.2});
        QCOMPARE(editor.shell().workspace().sessions().size(), 3);
        editor.saveAs("Maze.txt");
        QCOMPARE(classicLoad(bytesOf(editor.path("Maze.txt")))->size(), editor.level().objects.count());
    }

    void theWindowAndTheCommandLineWriteTheSameMaze() {
        EditorFixture editor;
        editor.click("welcome.maze");
        QWidget& panel = editor.find("maze");
        editor.dragSlider(editor.find<QSlider>("size", &panel), {0.16, 0.4, 0.1});
        editor.dragSlider(editor.find<QSlider>("seed", &panel), {0.3, 0.6});
        editor.type(editor.find<QDoubleSpinBox>("keys", &panel), "2");
        editor.find<QComboBox>("algorithm", &panel).setFocus();
        editor.press("Down");
        QCOMPARE(editor.session().history().position(), 5);
        editor.saveAs("Maze.txt");

        const Values values = editor.level().recipes.at(0)->values;
        QDir(editor.path({})).mkdir("cli");
        QCOMPARE(runCli({"maze", editor.path("cli/Maze.txt"), "--size", values.text("size"), "--seed",
                         QString::number(values.integer("seed")), "--keys", "2", "--algorithm", "prim"})
                     .status,
                 0);
        QCOMPARE(bytesOf(editor.path("Maze.txt")), bytesOf(editor.path("cli/Maze.txt")));
        QCOMPARE(bytesOf(editor.path("Maze.weft")), bytesOf(editor.path("cli/Maze.weft")));
    }
};

const Suite<StoryTest> storySuite(__FILE__);

} // namespace levelweft

#include "story_test.moc"
