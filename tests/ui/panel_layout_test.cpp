#include "core/format/palette_file.h"
#include "core/project/examples.h"
#include "core/render/level_picture.h"
#include "tests/ui/editor_fixture.h"

#include <QDockWidget>
#include <QListWidget>

namespace levelweft {
namespace {

void openExample(EditorFixture& editor, const QString& path) {
    editor.shell().files().openExample(path);
    editor.settle();
}

/// The panels that can be seen, by id.
QStringList panelsInFront(EditorFixture& editor) {
    QStringList ids;
    for (const QDockWidget* dock : editor.shell().findChildren<QDockWidget*>()) {
        if (editor.shell().panels().isInFront(dock->objectName())) {
            ids += dock->objectName();
        }
    }
    ids.sort();
    return ids;
}

/// The middle of a level's picture, as the welcome page shows it.
QImage examplePicture(const QString& path) {
    constexpr QSize size(336, 252);
    const QImage whole =
        renderLevel(loadLevel(path).value().level, paletteFor(path).value(), 1400, path)
            .image.scaled(size * 1.06, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
    return whole.copy({QPoint(whole.width() - size.width(), whole.height() - size.height()) / 2, size});
}

double meanDifference(const QImage& one, const QImage& other) {
    double sum = 0;
    for (int y = 0; y < one.height(); ++y) {
        for (int x = 0; x < one.width(); ++x) {
            sum += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y)));
        }
    }
    return sum / one.width() / one.height();
}

} // namespace

class PanelLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void theWelcomePageShowsEachExampleAsItLooks() {
        EditorFixture editor;
        QVERIFY(copyExamples(editor.path("examples")));
        const auto& list = editor.find<QListWidget>("Examples");
        QStringList outdated;
        for (int row = 0; const QString& example : exampleLevels()) {
            QVERIFY(list.viewport()->rect().contains(list.visualItemRect(list.item(row++))));
            const QImage fresh = examplePicture(editor.path("examples/" + example));
            if (const QString folder = qEnvironmentVariable("LEVELWEFT_SCREENSHOTS"); !folder.isEmpty()) {
                QVERIFY(fresh.save(folder + '/' + exampleTitle(example) + ".jpg", nullptr, 90));
            }
            if (const QImage stored(examplePicturePath(example));
                stored.size() != fresh.size() || meanDifference(stored, fresh) > 4) {
                outdated += example;
            }
        }
        QCOMPARE(outdated, QStringList());
    }

    void aLevelOpensWithThePanelsThatItNeeds() {
        EditorFixture editor;
        openExample(editor, "Castle/Courtyard.txt");
        QCOMPARE(panelsInFront(editor), (QStringList{"layers", "palette"}));
        QVERIFY(editor.shell().canvas().width() > editor.shell().width() * 3 / 4);
        openExample(editor, "Meadow/Meadow.txt");
        QCOMPARE(panelsInFront(editor), (QStringList{"layers", "tilesets"}));
        openExample(editor, "Dungeon.txt");
        QCOMPARE(panelsInFront(editor), (QStringList{"palette", "problems", "recipes"}));
        editor.screenshot("dressed-level");
        editor.trigger("panel.levels");
        openExample(editor, "Track.txt");
        QCOMPARE(panelsInFront(editor), (QStringList{"levels", "problems", "track"}));
    }

    void aLevelThatCannotBeFinishedOpensWithItsProblems() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nFloor:0,0,0,0,0,0\nPlayer:0,0,0,0,0,0\nExit:9,0,0,0,0,0\n");
        QVERIFY(panelsInFront(editor).contains("problems"));
    }

    void aPanelThatWasClosedStaysClosedForItsLevel() {
        EditorFixture editor;
        openExample(editor, "Dungeon.txt");
        Workspace& workspace = editor.shell().workspace();
        Session* dungeon = workspace.current();
        editor.find("recipes").close();
        openExample(editor, "Castle/Courtyard.txt");
        workspace.setCurrent(dungeon);
        editor.settle();
        QVERIFY(editor.find("recipes").isHidden());
        editor.trigger("panel.recipes");
        QVERIFY(panelsInFront(editor).contains("recipes"));
    }

    void paintingOnANewLevelMovesNoPanel() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        const QStringList panels = panelsInFront(editor);
        const QRect canvas = editor.shell().canvas().geometry();
        editor.choosePrefab("Player");
        editor.clickCell({1, 1});
        editor.choosePrefab("Exit");
        editor.clickCell({5, 1});
        QCOMPARE(panelsInFront(editor), panels);
        QCOMPARE(editor.shell().canvas().geometry(), canvas);
    }

    void aPanelIsTitledByItsTabOrItsBarAndNeverBoth() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        const auto& layers = editor.find<QDockWidget>("layers");
        const auto hasTitleBar = [&] { return layers.widget()->y() >= layers.fontMetrics().height(); };
        QTRY_VERIFY(!hasTitleBar());
        for (const char* neighbor : {"problems", "minimap", "history"}) {
            editor.find(neighbor).close();
        }
        QTRY_VERIFY(hasTitleBar());
        editor.trigger("panel.history");
        editor.trigger("panel.layers");
        QTRY_VERIFY(!hasTitleBar());
    }
};

const Suite<PanelLayoutTest> panelLayoutSuite(__FILE__);

} // namespace levelweft

#include "panel_layout_test.moc"
