#include "core/format/format.h"
#include "core/format/palette_file.h"
#include "tests/support/engines.h"
#include "tests/ui/editor_fixture.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>

namespace levelweft {

class ExchangeTest : public QObject {
    Q_OBJECT

    static QStringList recordsIn(const QString& path) {
        const Result<LoadedLevel> loaded = importLevel(path);
        return loaded ? sortedRecords(loaded->level) : QStringList(loaded.error().text());
    }

    static void exportMap(EditorFixture& editor, const QString& name) {
        editor.answerFileDialog(editor.path(name));
        editor.trigger("export.tmx");
    }

    static void addCoin(EditorFixture& editor, int column) {
        editor.session().edit("Add", [&](Level& level) {
            level.objects.add({Name("Coin"), level.grid.positionOf({column, 0})});
        });
    }

    /// A map as Tiled writes it: a full layer Back, a layer Front with one tile, and an empty one above
    /// those.
    static QByteArray openLayeredMap(EditorFixture& editor) {
        QImage sheet(32, 16, QImage::Format_RGB32);
        sheet.fill(Qt::darkGreen);
        sheet.save(editor.path("Rock.png"));
        const auto layer = [](const QByteArray& name, const QByteArray& cells) {
            return " <layer name=\"" + name +
                   "\" width=\"2\" height=\"1\">\n  <data encoding=\"base64\" compression=\"zlib\">\n   " +
                   qCompress(QByteArray::fromHex(cells)).mid(4).toBase64() + "\n  </data>\n </layer>\n";
        };
        QByteArray layers = layer("Back", "0100000001000000") + layer("Front", "0000000002000000") +
                            layer("Spare", "0000000000000000");
        editor.open("Map.tmx", R"(<map width="2" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="Rock" tilewidth="16" tileheight="16">
            <image source="Rock.png" width="32" height="16"/></tileset>)" +
                                   layers + "</map>");
        return layers;
    }

private slots:
    void everyFormatCanBeExportedFromTheMenu() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nWall:0,0,0,0,0,0\n");
        for (const Format* format : formats(Direction::Write)) {
            const QString& extension = format->extensions.first();
            if (!std::ranges::all_of(format->writeParameters, &QString::isEmpty, &Parameter::label)) {
                editor.onDialog([&](QWidget& dialog) {
                    editor.screenshot("export-options-" + extension, &dialog);
                    QVERIFY(dialog.findChildren<QLabel*>().last()->text().endsWith(
                        format->writeParameters.back().help));
                    editor.click("Export...", &dialog);
                });
            }
            editor.answerFileDialog(editor.path("Out"));
            editor.trigger("export." + extension);
            QVERIFY2(QFileInfo(editor.path("Out." + extension)).size() > 0, qPrintable(extension));
        }
        editor.screenshot("file-menu", editor.shell().menuBar()->actions().first()->menu());
    }

    void controlEAsksOnceAndThenRepeats() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\n# a remark\nWall:0,0,0,0,0,0\n");
        editor.onDialog([&](QWidget& dialog) {
            editor.screenshot("export-question", &dialog);
            editor.click("Tiled map", &dialog);
        });
        editor.answerFileDialog(editor.path("Map.tmx"));
        editor.press("Ctrl+E");
        QVERIFY(editor.notices().contains("Comments"));
        editor.screenshot("export-notes");
        addCoin(editor, 2);
        editor.press("Ctrl+E");
        QCOMPARE(recordsIn(editor.path("Map.tmx")), editor.records());
        QVERIFY(editor.message().contains("Map.tmx"));
    }

    void exportOnSaveFollowsTheLevelsFileAndNoOther() {
        EditorFixture editor;
        editor.press("Ctrl+N");
        exportMap(editor, "Map.tmx");
        addCoin(editor, 1);
        editor.saveAs("Level1.txt");
        QCOMPARE(recordsIn(editor.path("Map.tmx")).size(), 0);
        editor.trigger("export.onSave");
        editor.press("Ctrl+W");
        editor.open("Level1.txt", bytesOf(editor.path("Level1.txt")));
        addCoin(editor, 2);
        editor.answerDialog("Save");
        editor.press("Ctrl+W");
        QCOMPARE(recordsIn(editor.path("Map.tmx")).size(), 2);
        editor.open("Level1.txt", bytesOf(editor.path("Level1.txt")));
        addCoin(editor, 3);
        editor.session().file().save(editor.path("Level2.txt"),
                                     [](const Result<QStringList>& saved) { VERIFY_OK(saved); });
        editor.settle();
        QCOMPARE(recordsIn(editor.path("Map.tmx")).size(), 2);
    }

    void aFailedExportSaysWhy() {
        EditorFixture editor;
        editor.open("Level1.txt", "T\nWall:0,0,0,0,0,0\n");
        exportMap(editor, "Map.tmx");
        QFile::setPermissions(editor.path("Map.tmx"), QFile::ReadOwner);
        editor.answerDialog("OK");
        editor.press("Ctrl+E");
        QVERIFY(editor.lastDialogText.contains("read-only"));
    }

    void aTiledMapOpensFromTheSideOrFromAbove() {
        EditorFixture editor;
        const QByteArray map = R"(<map width="1" height="2" tilewidth="8" tileheight="8"><objectgroup>
                                  <object type="Coin" x="4" y="4"/></objectgroup></map>)";
        editor.open("Map.tmx", map);
        QCOMPARE(editor.records(), {"Coin:0,1,0,0,0,0,layer=Layer"});
        editor.answerFileDialog(editor.path("Map.tmx"));
        editor.answerDialog("From Above");
        editor.press("Ctrl+I");
        QCOMPARE(editor.records(), {"Coin:0,0,1,0,0,0,layer=Layer"});
    }

    void anOpenedMapCanBeTurnedToBeSeenFromAbove() {
        EditorFixture editor;
        openLayeredMap(editor);
        editor.click("It Is Seen from Above");
        QCOMPARE(editor.level().grid.plane, Plane::XZ);
        QCOMPARE(editor.shell().workspace().sessions().size(), 1);
        QVERIFY(editor.session().prefab(Name("Rock_0")).tile);
        QCOMPARE(editor.notices(), "");
    }

    void aTileFromThePanelGoesOnTheMapsTopLayerOfSuchTiles() {
        EditorFixture editor;
        openLayeredMap(editor);
        editor.shell().showPanel("tilesets");
        QTest::mouseClick(&editor.find("Tiles"), Qt::LeftButton, {}, {3, 3});
        QVERIFY(editor.message().contains("layer Front"));
        editor.clickCell({0, 0});
        QVERIFY(editor.records().contains("Rock_0:0,0,0,0,0,0,layer=Front"));
        exportMap(editor, "Out.tmx");
        QCOMPARE(bytesOf(editor.path("Out.tmx")).count("<layer "), 3);
    }

    void untouchedLayersGoBackWithTheSameBytes() {
        EditorFixture editor;
        const QByteArray layers = openLayeredMap(editor);
        exportMap(editor, "Out.tmx");
        QVERIFY(bytesOf(editor.path("Out.tmx")).contains(layers));
    }

    void aMapSaysWhenItsArtJoinsAProject() {
        EditorFixture editor;
        written(editor.path("palette.json"), R"({"prefabs": []})");
        openLayeredMap(editor);
        QVERIFY(editor.notices().contains("Undo takes it out"));
        editor.press("Ctrl+Z");
        QVERIFY(!bytesOf(editor.path("palette.json")).contains("Rock"));
    }

    void lookingAtAMapLeavesNoPaletteBehind() {
        EditorFixture editor;
        openLayeredMap(editor);
        openLayeredMap(editor);
        for (const bool isLast : {false, true}) {
            editor.answerDialog("Don't Save");
            editor.press("Ctrl+W");
            QCOMPARE(QFile::exists(editor.path("palette.json")), !isLast);
        }
        openLayeredMap(editor);
        editor.saveAs("Map.txt");
        editor.press("Ctrl+W");
        QVERIFY(QFile::exists(editor.path("palette.json")));
    }

    void aMapsPaletteStaysOnceItIsEdited() {
        EditorFixture editor;
        openLayeredMap(editor);
        VERIFY_OK(editor.session().editPalette(
            "Add", [](Palette& palette, Level&) { palette.put({.name = Name("Crate")}); }));
        editor.answerDialog("Don't Save");
        editor.press("Ctrl+W");
        QVERIFY(bytesOf(editor.path("palette.json")).contains("Crate"));
    }

    void aLevelWithoutArtIsAsLargeInTheGameAsTheOthers() {
        EditorFixture editor;
        writtenInFolders(editor.path("Game/project.godot"), "config_version=5\n");
        writtenInFolders(editor.path("Game/levels/palette.json"), R"({"prefabs": [], "tilesets": [
            {"name": "Rock", "image": "Rock.png", "imageSize": [32, 32], "tileSize": [32, 32]}]})");
        QVERIFY(QImage(32, 32, QImage::Format_RGB32).save(editor.path("Game/levels/Rock.png")));
        written(editor.path("Game/levels/Cave.txt"), "T\nWall:0,0,0,0,0,0\n");
        written(editor.path("Game/levels/Room.txt"), "T\nRock_0:0,0,0,0,0,0\n");
        QCOMPARE(runCli({"install-loader", editor.path("Game")}).status, 0);
        const QJsonDocument catalog =
            QJsonDocument::fromJson(bytesOf(editor.path("Game/addons/levelweft/art/catalog.json")));
        QCOMPARE(catalog["levels"]["levels/Cave.txt"]["cellPixels"].toArray(), QJsonArray({32, 32}));
    }

    void aMapBringsItsArtAndOffersRoles() {
        EditorFixture editor;
        for (const QString name : {"image-rect.png", "big-tile.png"}) {
            written(editor.path(name), bytesOf(sourcePath("tests/data/tiled/" + name)));
        }
        editor.open("Cave.tmx", bytesOf(sourcePath("tests/data/tiled/everything.tmx")));
        QVERIFY(bytesOf(editor.path("palette.json")).contains("image-rect.png"));
        editor.screenshot("tiled-import");
        editor.click("Mark Them");
        QCOMPARE(editor.session().prefab(Name("start")).role, Role::Spawn);
        editor.press("Ctrl+Z");
        editor.press("Ctrl+Z");
        QVERIFY(editor.session().palette().tilesets.empty());
        editor.press("Ctrl+Shift+Z");
        QVERIFY(editor.session().prefab(Name("Rock_0")).tile);

        const QStringList before = editor.records();
        editor.choosePrefab("Coin");
        editor.clickCell({1, 2});
        QCOMPARE(editor.records().size(), before.size() + 1);
    }

    void aMapSavedInAnotherProjectTakesItsTilesAlong() {
        EditorFixture editor;
        for (const QString name : {"grown-tileset.png", "grown-tileset.tsx"}) {
            written(editor.path(name), bytesOf(sourcePath("tests/data/tiled/" + name)));
        }
        QDir(editor.path({})).mkdir("game");
        QCOMPARE(
            runCli({"convert", sourcePath("tests/data/tiled/everything.tmx"), editor.path("game/Other.txt")})
                .status,
            0);
        editor.open("Cave.tmx", bytesOf(sourcePath("tests/data/tiled/grown-tileset.tmx")));
        editor.saveAs("game/Cave.txt");
        QCOMPARE(editor.records().first(), "Rock2_0:0,0,0,0,0,0,layer=Main");
        QCOMPARE(editor.session().prefab(Name("Rock2_0")).tile->set.image, editor.path("grown-tileset.png"));
    }

    void installsTheLoaderAndAsksBeforeReplacingIt() {
        EditorFixture editor;
        writtenInFolders(editor.path("Game/project.godot"), "config_version=5\n");
        const QString script = writtenInFolders(editor.path("Game/addons/levelweft/engine.gd"), "mine");
        editor.answerFileDialog(editor.path("Game"));
        editor.answerDialog("Cancel");
        editor.trigger("engine.installLoader");
        QCOMPARE(bytesOf(script), "mine");
        editor.answerFileDialog(editor.path("Game"));
        editor.answerDialog("Replace Them");
        editor.answerDialog("Close");
        editor.trigger("engine.installLoader");
        QTRY_VERIFY_WITH_TIMEOUT(editor.lastDialogText.contains("Godot 4 loader is installed"), 60'000);
        QCOMPARE(bytesOf(script), bytesOf(":/engines/godot/4/engine.gd"));
    }

    void savingInAGameRenewsWhatItKnowsOfTheLevel() {
        EditorFixture editor;
        writtenInFolders(editor.path("Game/project.godot"), "config_version=5\n");
        QCOMPARE(runCli({"install-loader", editor.path("Game")}).status, 0);
        const QString catalog = editor.path("Game/addons/levelweft/art/catalog.json");
        editor.open("Game/levels/Cave.txt", "T\nWall:0,0,0,0,0,0\nEnemyBat:1,0,0,0,0,0\n");
        QVERIFY(!bytesOf(catalog).contains("EnemyBat"));
        editor.trigger("edit.selectAll");
        editor.trigger("edit.duplicate");
        editor.trigger("file.save");
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(catalog).contains("levels/Cave.txt"), 60'000);
        QVERIFY(bytesOf(catalog).contains("EnemyBat"));
    }

    void importsAPaletteAndTakesItBack() {
        EditorFixture editor;
        writtenInFolders(editor.path("Game/ProjectSettings/ProjectVersion.txt"), {});
        writtenInFolders(editor.path("Game/Assets/Resources/Props/Barrel.prefab"), {});
        editor.open("Level1.txt", "T\n");
        editor.answerFileDialog(editor.path("Game"));
        editor.trigger("engine.importPalette");
        QVERIFY(editor.notices().contains("Imported 1 prefab "));
        QVERIFY(editor.session().palette().find(Name("Props/Barrel")));
        QVERIFY(loadPalette(editor.path("palette.json"))->find(Name("Props/Barrel")));
        editor.screenshot("unity-palette");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.notices(), "");
        QVERIFY(editor.session().palette() == Palette::builtIn());
    }
};

const Suite<ExchangeTest> suite(__FILE__);

} // namespace levelweft

#include "exchange_test.moc"
