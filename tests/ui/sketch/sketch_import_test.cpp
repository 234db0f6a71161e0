#include "core/base/files.h"
#include "core/format/palette_file.h"
#include "core/sketch/sketch_recipe.h"
#include "tests/core/sketch/sketch_fixtures.h"
#include "tests/ui/editor_fixture.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QTableView>

#include <span>

namespace levelweft {
namespace {

/// A white page with a gray wall of `cells` and a player on it.
QByteArray grayWall(int cells) {
    return svgPage(
        "<rect width='100' height='100' fill='white'/><circle class='hero' cx='5' cy='85' r='4' fill='red'/>"
        "<rect y='90' height='10' fill='gray' width='" +
        QByteArray::number(cells * 10) + "'/>");
}

QByteArray blackWall(int cells) {
    return svgPage("<rect y='90' height='10' width='" + QByteArray::number(cells * 10) + "'/>");
}

QPoint cellIn(const QTableView& table, const QString& key, int column) {
    const QModelIndex row = table.model()->match(table.model()->index(0, 0), Qt::DisplayRole, key).value(0);
    return table.visualRect(row.siblingAtColumn(column)).center();
}

void typePrefab(EditorFixture& editor, QWidget& dialog, const QString& key, const QString& prefab) {
    auto& table = editor.find<QTableView>("Mapping", &dialog);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, cellIn(table, key, 2));
    editor.type(editor.find<QComboBox>("Becomes", &dialog), prefab);
}

class SketchImportTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedPngInKnownColorsNeedsNoClicks() {
        EditorFixture editor;
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(sourcePath("tests/data/platform.png"))});
        QDragEnterEvent enter(QPoint(50, 50), Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&editor.shell(), &enter);
        QApplication::sendEvent(&editor.shell(), &drop);
        QTRY_VERIFY(editor.shell().workspace().current());
        QCOMPARE(editor.records().size(), 6);
        QVERIFY(editor.session().isModified() && editor.session().path().isEmpty());
    }

    void unmappedColorsAreListed() {
        EditorFixture editor;
        editor.answerDialog("Import");
        editor.open("Map.svg", grayWall(3));
        QVERIFY(editor.notices().contains("Unmapped color #808080 (1 shape) became Color_808080."));
    }

    void theListOfUnmappedColorsFollowsTheSketch() {
        EditorFixture editor;
        editor.answerDialog("Import");
        editor.open("Map.svg", grayWall(3));
        written(editor.path("Map.svg"), blackWall(3));
        QTRY_VERIFY(editor.notices().contains("would lose its spawn"));
        written(editor.path("Map.svg"),
                blackWall(3).replace("<rect", "<circle cx='5' cy='85' r='4' fill='red'/><rect"));
        QTRY_COMPARE(editor.records().size(), 4);
        QVERIFY(!editor.notices().contains("Unmapped") && !editor.notices().contains("spawn"));

        written(editor.path("Map.svg"), grayWall(2));
        QTRY_VERIFY(editor.notices().contains("Unmapped color #808080"));
        editor.click("sketch.unlink");
        QVERIFY(!editor.notices().contains("Unmapped"));
    }

    void mapsColorsLiveAndSavesThemToThePalette() {
        EditorFixture editor;
        editor.onDialog([&](QWidget& dialog) {
            editor.settle();
            QCOMPARE(editor.find<QLabel>("import.count", &dialog).text(), "Level: 101 objects");
            editor.click("import.background", &dialog);
            QCOMPARE(editor.find<QLabel>("import.count", &dialog).text(), "Level: 4 objects");
            typePrefab(editor, dialog, "#808080", "Ice:");
            QVERIFY(!editor.find<QPushButton>("Import", &dialog).isEnabled());
            typePrefab(editor, dialog, "#808080", "Ice");
            typePrefab(editor, dialog, "class hero", "Coin");
            editor.click("Save this mapping to the palette", &dialog);
            editor.click("Import", &dialog);
        });
        editor.open("Map.svg", grayWall(3));
        QCOMPARE(summaryOf(LoadedLevel{editor.level()}), "Coin 0,1; Ice 0,0; Ice 1,0; Ice 2,0");
        QVERIFY(loadPalette(editor.path("palette.json"))->find(Name("Ice")));
        editor.open("Next.svg", grayWall(2));
        QCOMPARE(summaryOf(LoadedLevel{editor.level()}), "Coin 0,1; Ice 0,0; Ice 1,0");
    }

    void oneClickListsThePlacings() {
        EditorFixture editor;
        editor.onDialog([&](QWidget& dialog) {
            editor.settle();
            editor.click("import.background", &dialog);
            auto& table = editor.find<QTableView>("Mapping", &dialog);
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, cellIn(table, "#808080", 3));
            QAbstractItemView* list = editor.find<QComboBox>("Placing", &dialog).view();
            QTRY_VERIFY(list->isVisible());
            QTest::keyClick(list, Qt::Key_End);
            QTest::keyClick(list, Qt::Key_Return);
            editor.settle();
            editor.click("Import", &dialog);
        });
        editor.open("Map.svg", grayWall(3));
        QCOMPARE(summaryOf(LoadedLevel{editor.level()}), "Color_808080 1,0; Player 0,1");
    }

    void pointingAtARowHighlightsItsShapes() {
        EditorFixture editor;
        editor.answerFileDialog(sourcePath("resources/examples/Dungeon.svg"));
        editor.onDialog([&](QWidget& dialog) {
            editor.settle();
            editor.screenshot("import-dialog", &dialog);
            auto& table = editor.find<QTableView>("Mapping", &dialog);
            const auto shows = [&](QRgb color) {
                const QImage image =
                    editor.find("Sketch", &dialog).grab().toImage().convertToFormat(QImage::Format_RGB32);
                return std::ranges::count(std::span(reinterpret_cast<const QRgb*>(image.constBits()),
                                                    image.width() * image.height()),
                                          color) > 0;
            };
            QVERIFY(shows(0xffffff00) && shows(0xffcfc6b4));
            EditorFixture::moveMouse(*table.viewport(), cellIn(table, "#ffff00", 0));
            editor.settle();
            QVERIFY(shows(0xffffff00) && !shows(0xffcfc6b4));
        });
        editor.press("Ctrl+Shift+I");
        QTRY_VERIFY(editor.lastDialogText.contains("370 x 250 units") && !QApplication::activeModalWidget());
        QVERIFY(!editor.shell().workspace().current());
    }

    void offersToShrinkScaledPixelArt() {
        EditorFixture editor;
        QImage(sourcePath("tests/data/platform.png")).scaled(32, 16).save(editor.path("Big.png"));
        editor.onDialog([&](QWidget& dialog) {
            editor.settle();
            editor.screenshot("import-png", &dialog);
            editor.click("import.scale", &dialog);
            editor.click("Import", &dialog);
        });
        editor.shell().files().open(editor.path("Big.png"));
        editor.settle();
        QCOMPARE(editor.records().size(), 6);
    }

    void mergesStrayColorsIntoARowEach() {
        EditorFixture editor;
        grainyMap().save(editor.path("Grainy.png"));
        editor.onDialog([&](QWidget& dialog) {
            editor.settle();
            editor.click("import.merge", &dialog);
            const QAbstractItemModel& rows = *editor.find<QTableView>("Mapping", &dialog).model();
            QCOMPARE(rows.rowCount(), 2);
            QCOMPARE(rows.index(0, 1).data().toInt(), 2048);
            typePrefab(editor, dialog, rows.index(0, 0).data().toString(), "Ground");
            editor.click("Import", &dialog);
        });
        editor.shell().files().open(editor.path("Grainy.png"));
        editor.settle();
        QCOMPARE(cellsOf(editor.level(), "Ground").size(), 2048U);
    }

    void saysWhatAWrongFileIs() {
        EditorFixture editor;
        editor.onDialog([](QWidget&) {});
        editor.open("Map.png", "8BPS");
        QVERIFY(editor.lastDialogText.contains("Photoshop"));
    }

    void followsItsSketchAsOneUndoStepAroundHandEdits() {
        EditorFixture editor;
        editor.open("Map.svg", blackWall(3));
        editor.press("E");
        editor.clickCell({1, 0});
        const QStringList edited = editor.records();

        written(editor.path("Map.svg"), blackWall(5).chopped(10));
        QTRY_VERIFY(editor.notices().contains("partly written"));
        QVERIFY(QFile::remove(editor.path("Map.svg")));
        QTRY_VERIFY(editor.notices().contains("cannot be read:"));
        QCOMPARE(editor.records(), edited);

        VERIFY_OK(writeFile(editor.path("Map.svg"), blackWall(5)));
        QTRY_COMPARE(summaryOf(LoadedLevel{editor.level()}), "Wall 0,0; Wall 2,0; Wall 3,0; Wall 4,0");
        QVERIFY(!editor.notices().contains("stays as it is"));
        editor.press("Ctrl+Z");
        QCOMPARE(editor.records(), edited);
        editor.click("sketch.update");
        QCOMPARE(editor.records().size(), 4);
        editor.click("sketch.unlink");
        QVERIFY(editor.level().recipes.empty());
    }

    void catchesUpWithASketchThatChangedWhileItWasClosed() {
        EditorFixture editor;
        editor.open("Map.svg", blackWall(3));
        editor.saveAs("Map.txt");
        editor.press("Ctrl+W");
        editor.shell().files().open(editor.path("Map.txt"));
        editor.settle();
        QVERIFY(!editor.session().isModified());
        editor.press("Ctrl+W");
        written(editor.path("Map.svg"), blackWall(6));
        editor.shell().files().open(editor.path("Map.txt"));
        QTRY_VERIFY(editor.shell().workspace().current() && editor.records().size() == 6);
        QVERIFY(editor.session().history().canUndo());
    }

    void linksASketchToALevelThatHasObjects() {
        EditorFixture editor;
        editor.open("Level.txt", "Level\nCoin:1,0,0,0,0,0\nCoin:2,0,5,0,0,0\n");
        editor.answerFileDialog(written(editor.path("Map.svg"), blackWall(3)));
        editor.answerDialog("Import");
        editor.click("sketch.add");
        QCOMPARE(summaryOf(LoadedLevel{editor.level()}), "Coin 1,0; Coin 2,5; Wall 0,0; Wall 1,0; Wall 2,0");
        QCOMPARE(linkedSketchPath(*editor.level().recipes.at(0)), editor.path("Map.svg"));
    }
};

const Suite<SketchImportTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "sketch_import_test.moc"
