#include "core/edit/saved_stamps.h"
#include "core/format/palette_file.h"
#include "core/model/stage.h"
#include "tests/ui/dropping.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QPainter>

namespace levelweft {
namespace {

QRgb sheetTileColor(int id, int blue) {
    return qRgb(20 + id * 25, 220 - id * 25, blue);
}

/// Four plain tiles by two, of 16 pixels.
void drawTestSheet(const QString& path, int blue = 40) {
    QImage sheet(64, 32, QImage::Format_RGB32);
    for (int id = 0; id < 8; ++id) {
        QPainter(&sheet).fillRect(id % 4 * 16, id / 4 * 16, 16, 16, QColor(sheetTileColor(id, blue)));
    }
    QVERIFY(sheet.save(path));
}

void addTestSheet(EditorFixture& editor) {
    drawTestSheet(editor.path("Cave.png"));
    editor.onDialog([&](QWidget& dialog) {
        editor.screenshot("tileset-dialog", &dialog);
        editor.click("Add the Tileset", &dialog);
    });
    dropOnWindow(editor, editor.path("Cave.png"));
}

void dragOverTiles(EditorFixture& editor, QPoint from, QPoint to) {
    QWidget& tiles = editor.find("Tiles");
    const auto middle = [side = tiles.width() / 4](QPoint place) {
        return place * side + QPoint(side, side) / 2;
    };
    QTest::mousePress(&tiles, Qt::LeftButton, {}, middle(from));
    EditorFixture::moveMouse(tiles, middle(to), Qt::LeftButton);
    QTest::mouseRelease(&tiles, Qt::LeftButton, {}, middle(to));
}

QRgb colorShownIn(EditorFixture& editor, Cell cell) {
    return editor.shell().canvas().grab().toImage().pixel(editor.pixelOf(cell) + QPoint(3, 3));
}

const QByteArray oneTileLevel = "A\nCave_0:0,0,0,0,0,0\nPlayer:-2,0,-2,0,0,0\nExit:3,0,3,0,0,0\n";

} // namespace

class TilesetsPanelTest : public QObject {
    Q_OBJECT

private slots:
    void cellsTakeTheShapeOfTilesThatAreNotSquare() {
        EditorFixture editor;
        drawTestSheet(editor.path("Cave.png"));
        written(
            editor.path("palette.json"),
            R"({"prefabs": [{"name": "Coin"}], "tilesets": [{"name": "Cave", "image": "Cave.png", "imageSize": [64, 32], "tileSize": [16, 32]}]})");
        editor.open("A.txt", oneTileLevel);
        const QPoint step = editor.pixelOf(Cell{1, -1}) - editor.pixelOf(Cell{0, 0});
        QVERIFY(std::abs(step.y() - 2 * step.x()) <= 2);
        editor.choosePrefab("Coin");
        editor.clickCell({2, 2});
        QCOMPARE(editor.records().filter("Coin:2,").filter(",2,0,0,0").size(), 1);
        QCOMPARE(colorShownIn(editor, {0, 0}), sheetTileColor(4, 40));
    }

    void rowsThatAreAddedToASheetAppear() {
        EditorFixture editor;
        editor.open("A.txt", "A\n");
        addTestSheet(editor);
        QVERIFY(QImage(editor.path("Cave.png")).copy(0, 0, 64, 48).save(editor.path("Cave.png")));
        QTRY_COMPARE_WITH_TIMEOUT(editor.session().palette().tilesets.at(0).count(), 12, 30'000);
        QCOMPARE(editor.session().palette().tilesets.size(), 1);
    }

    void dropASheetTakeABlockAndPaint() {
        EditorFixture editor;
        addTestSheet(editor);
        dragOverTiles(editor, {1, 0}, {2, 1});
        editor.press("X");
        editor.clickCell({3, 1});
        QCOMPARE(editor.records(), QStringList({"Cave_1:3,0,1,0,0,0,flip=h", "Cave_2:2,0,1,0,0,0,flip=h",
                                                "Cave_5:3,0,0,0,0,0,flip=h", "Cave_6:2,0,0,0,0,0,flip=h"}));
        editor.screenshot("tilesets");
        VERIFY_OK(savePalette(Palette::builtIn(), editor.path("palette.json")));
        editor.saveAs("A.txt");
        QCOMPARE(paletteFor(editor.path("A.txt")).value().tilesets.at(0).count(), 8);
    }

    void aDroppedPictureCanStillBeASketch() {
        EditorFixture editor;
        dropOnWindow(editor, written(editor.path("A.png"), bytesOf(sourcePath("tests/data/platform.png"))));
        QCOMPARE(editor.level().recipes.size(), 1U);
        drawTestSheet(editor.path("B.png"));
        editor.answerDialog("Import as a Sketch");
        editor.answerDialog("Import");
        dropOnWindow(editor, editor.path("B.png"));
        QTRY_COMPARE(editor.level().objects.count(), 64U * 32U);
        QVERIFY(editor.session().palette().tilesets.empty());
    }

    void aStampIsSavedAndTakenUpAgain() {
        EditorFixture editor;
        editor.open("A.txt", oneTileLevel);
        addTestSheet(editor);
        dragOverTiles(editor, {1, 0}, {2, 1});
        const Objects stamp = editor.shell().workspace().brush().stamp;
        editor.onDialog([&](QWidget& dialog) {
            QTest::keyClicks(dialog.focusWidget(), "Pond");
            editor.click("OK", &dialog);
        });
        editor.click("Save the brush's stamp");
        QCOMPARE(stampNames(paletteFor(editor.path("A.txt")).value()), QStringList("Pond"));
        dragOverTiles(editor, {0, 0}, {0, 0});
        QTest::keyClick(&editor.find("Saved stamps"), Qt::Key_Down);
        QVERIFY(editor.shell().workspace().brush().stamp == stamp);
        QCOMPARE(savedStamp(editor.session().palette(), "Pond", {Plane::XZ, 4}).value().back().position.x,
                 4.0F);
        VERIFY_REFUSED(savedStamp(editor.session().palette(), "Pond", {Plane::XY}), "other plane");
        editor.click("Remove the saved stamp");
        QVERIFY(stampNames(editor.session().palette()).isEmpty());
        editor.press("Ctrl+Z");
        QCOMPARE(stampNames(editor.session().palette()), QStringList("Pond"));
    }

    void theExampleIsPlayedInItsOwnArt() {
        EditorFixture editor;
        editor.shell().files().openExample("Meadow/Meadow.txt");
        editor.settle();
        editor.trigger("panel.tilesets");
        editor.screenshot("meadow");
        editor.press("F5");
        QVERIFY(!editor.shell().canvas().isVisible());
        constexpr QRgb water = qRgb(66, 132, 200);
        const auto showsWater = [&] {
            const QImage shown = editor.shell().grab().toImage();
            for (int x = 0; x < shown.width(); ++x) {
                if (shown.pixel(x, shown.height() / 3) == water) {
                    return true;
                }
            }
            return false;
        };
        QTRY_VERIFY(showsWater());
        editor.screenshot("meadow-play");
    }

    void tilesAreEditedAndUndone() {
        EditorFixture editor;
        editor.open("A.txt", oneTileLevel);
        addTestSheet(editor);
        dragOverTiles(editor, {0, 0}, {1, 0});
        editor.onDialog([&](QWidget& dialog) {
            editor.find<QComboBox>("Role", &dialog).setCurrentText("solid");
            editor.find<QDoubleSpinBox>("Probability", &dialog).setValue(0);
            QWidget& shapes = editor.find("Collision", &dialog);
            QTest::mousePress(&shapes, Qt::LeftButton, {}, {1, 96});
            QTest::mouseRelease(&shapes, Qt::LeftButton, {}, {191, 191});
            for (const QPoint corner : {QPoint(1, 96), QPoint(191, 1), QPoint(191, 96), QPoint(1, 96)}) {
                QTest::mouseClick(&shapes, Qt::LeftButton, {}, corner);
            }
            editor.screenshot("tile-dialog", &dialog);
            editor.click("Apply", &dialog);
        });
        editor.click("Edit the Chosen Tiles...");
        const Tileset stored = paletteFor(editor.path("A.txt")).value().tilesets.at(0);
        QCOMPARE(stored.tiles.keys(), QList<int>({0, 1}));
        QCOMPARE(stored.tiles[1].role, Role::Solid);
        QCOMPARE(stored.tiles[1].collision.at(0)["y"].toInt(), 8);
        QCOMPARE(stored.tiles[1].collision.at(1)["polygon"].toArray().size(), 3);
        QCOMPARE(stored.tiles[1].collision.at(1)["polygon"][1],
                 QJsonValue(QJsonObject{{"x", 16}, {"y", -8}}));

        dragOverTiles(editor, {0, 0}, {2, 0});
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            QCOMPARE(editor.shell().workspace().brush().pick(seed).prefab, Name("Cave_2"));
        }
        editor.press("Ctrl+Z");
        QCOMPARE(editor.session().prefab(Name("Cave_1")).role, Role::Decor);
        editor.press("Ctrl+Z");
        QVERIFY(paletteFor(editor.path("A.txt")).value().tilesets.empty());
    }

    void aSheetIsReloadedLostAndFound() {
        EditorFixture editor;
        editor.open("A.txt", oneTileLevel);
        addTestSheet(editor);
        QTRY_COMPARE(colorShownIn(editor, {0, 0}), sheetTileColor(0, 40));
        drawTestSheet(editor.path("Cave.png"), 250);
        QTRY_COMPARE(colorShownIn(editor, {0, 0}), sheetTileColor(0, 250));
        QVERIFY(QFile::rename(editor.path("Cave.png"), editor.path("Moved.png")));
        QTRY_VERIFY(colorShownIn(editor, {0, 0}) != sheetTileColor(0, 250));
        editor.answerFileDialog(editor.path("Moved.png"));
        editor.click("Find the Picture...");
        QTRY_COMPARE(colorShownIn(editor, {0, 0}), sheetTileColor(0, 250));
    }

    void animationsPlayOnTheCanvas() {
        EditorFixture editor;
        editor.open("A.txt", oneTileLevel);
        addTestSheet(editor);
        dragOverTiles(editor, {0, 0}, {0, 0});
        editor.onDialog([&](QWidget& dialog) {
            QTest::keyClicks(&editor.find("Animation", &dialog), "4:170 7");
            editor.click("Apply", &dialog);
        });
        editor.click("Edit the Chosen Tiles...");
        for (const int frame : {4, 7, 4}) {
            QTRY_COMPARE(colorShownIn(editor, {0, 0}), sheetTileColor(frame, 40));
        }
    }

    void aLevelGetsABackgroundAndAnImageLayer() {
        EditorFixture editor;
        editor.open("A.txt", oneTileLevel);
        editor.onDialog([&](QWidget& dialog) {
            QTest::keyClicks(&editor.find("Background", &dialog), "#204060");
            editor.find<QListWidget>("Layers in play", &dialog).item(0)->setCheckState(Qt::Unchecked);
            editor.click("Apply", &dialog);
        });
        editor.trigger("level.stage");
        QTRY_COMPARE(colorShownIn(editor, {2, -1}), 0xff204060);
        QCOMPARE(stageOf(editor.level()).hiddenLayers, QStringList("Actors"));
        QVERIFY(!Document(editor.level()).layers().value("Actors").visible);
        drawTestSheet(editor.path("Sky.png"));
        editor.answerFileDialog(editor.path("Sky.png"));
        editor.trigger("level.imageLayer");
        QTRY_COMPARE(colorShownIn(editor, {-1, 3}), sheetTileColor(1, 40));
        drawTestSheet(editor.path("Sky.png"), 250);
        QTRY_COMPARE(colorShownIn(editor, {-1, 3}), sheetTileColor(1, 250));
        editor.press("Ctrl+Z");
        editor.press("Ctrl+Z");
        QCOMPARE(stageOf(editor.level()), Stage());
    }
};

const Suite<TilesetsPanelTest> tilesetsPanelSuite(__FILE__);

} // namespace levelweft

#include "tilesets_panel_test.moc"
