#include "core/format/palette_file.h"
#include "core/project/engines/art/game_art.h"
#include "core/render/cell_pixels.h"
#include "tests/support/engines.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QImage>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace levelweft {
namespace {

class GameArtTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;
    GameProject game_;
    QString palette_;

    void paintSheet(Qt::GlobalColor color) const {
        QImage sheet(32, 16, QImage::Format_RGB32);
        sheet.fill(color);
        sheet.setPixelColor(0, 0, Qt::magenta);
        sheet.save(folder_->filePath("design/Rock.bmp"));
    }

    QStringList sheetsInGame() const { return QDir(artFolderOf(game_)).entryList({"Rock-*"}); }

private slots:
    void init() {
        folder_.emplace();
        game_ = {folder_->filePath("game"), Engine::Godot4};
        writtenInFolders(game_.folder + "/project.godot", {});
        palette_ = writtenInFolders(
            folder_->filePath("design/palette.json"),
            R"({"prefabs": [], "tilesets": [)"
            R"({"name": "Rock", "image": "Rock.bmp", "imageSize": [32, 16], "tileSize": 16, "transparent": "magenta"}]})");
        paintSheet(Qt::red);
    }

    void installingBringsTheArtAndRemembersItsProject() {
        QCOMPARE(runCli({"install-loader", game_.folder, "--palette", palette_}).status, 0);
        const QStringList before = sheetsInGame();
        const QImage brought = QImage::fromData(bytesOf(artFolderOf(game_) + '/' + before.value(0)), "PNG");
        QCOMPARE(brought.pixelColor(1, 0), QColor(Qt::red));
        QCOMPARE(brought.pixelColor(0, 0).alpha(), 0);

        const QString own = written(artFolderOf(game_) + "/notes.png.bytes", "mine");
        paintSheet(Qt::blue);
        QCOMPARE(runCli({"install-loader", game_.folder}).status, 0);
        QCOMPARE(sheetsInGame().size(), 1);
        QVERIFY(sheetsInGame() != before);
        QCOMPARE(bytesOf(own), "mine");
    }

    void levelsShareOneScaleWhicheverSheetTheyUseMost() {
        written(palette_, R"({"prefabs": [], "tilesets": [
            {"name": "Small", "image": "Rock.bmp", "imageSize": [32, 16], "tileSize": 8},
            {"name": "Large", "image": "Rock.bmp", "imageSize": [32, 16], "tileSize": 16},
            {"name": "Wide", "image": "Rock.bmp", "imageSize": [32, 16], "tileSize": [32, 16]}]})");
        const QByteArrayList prefabs = {"Small_0", "Large_0", "Large_1", "Wall", "Wide_0"};
        for (const QByteArray& prefab : prefabs) {
            writtenInFolders(game_.levelFolder() + '/' + prefab + ".txt", "T\n" + prefab + ":0,0,0,0,0,0\n");
        }
        const Level mixed = levelFromText(
            "T\nSmall_0:0,0,0,0,0,0\nSmall_0:1,0,0,0,0,0\nSmall_0:5,0,0,0,0,0\n"
            "Large_0:2,0,0,0,0,0\nLarge_0:3,0,0,0,0,0\nLarge_1:4,0,0,0,0,0\nLarge_1:6,0,0,0,0,0\n");
        QCOMPARE(cellPixelsOf(mixed, loadPalette(palette_).value()), QSize(16, 16));
        QCOMPARE(runCli({"install-loader", game_.folder, "--palette", palette_}).status, 0);
        const QJsonDocument catalog = QJsonDocument::fromJson(bytesOf(artFolderOf(game_) + "/catalog.json"));
        for (const QByteArray& prefab : prefabs) {
            QCOMPARE(catalog["levels"][QString("levels/" + prefab + ".txt")]["cellPixels"][0].toInt(),
                     prefab == "Wide_0" ? 32 : 16);
        }
    }

    void commandsThatWriteLevelsInAGameRenewItsCatalog() {
        QCOMPARE(runCli({"install-loader", game_.folder, "--palette", palette_}).status, 0);
        const QDir levels(game_.levelFolder());
        const auto catalog = [&] { return bytesOf(artFolderOf(game_) + "/catalog.json"); };
        QCOMPARE(runCli({"track", levels.filePath("T.txt")}).status, 0);
        QVERIFY(catalog().contains("levels/T.txt"));
        QVERIFY(QDir(game_.folder).mkdir("bonus"));
        QCOMPARE(runCli({"convert", levels.filePath("T.txt"), game_.folder + "/bonus/B.txt"}).status, 0);
        QVERIFY(catalog().contains("bonus/B.txt"));
        QCOMPARE(runCli({"campaign", levels.path(), "--levels", "2"}).status, 0);
        QVERIFY(catalog().contains("levels/Level2.txt"));
        QCOMPARE(sheetsInGame().size(), 1);
    }

    void installingEnablesTheExportPluginBesideOthers() {
        const QString settings =
            written(game_.folder + "/project.godot",
                    "[editor_plugins]\r\n\r\nenabled=PackedStringArray(\"res://addons/a/plugin.cfg\")\r\n");
        VERIFY_OK(installLoader(game_));
        VERIFY_OK(installLoader(game_));
        QCOMPARE(bytesOf(settings),
                 "[editor_plugins]\r\n\r\nenabled=PackedStringArray(\"res://addons/levelweft/"
                 "plugin.cfg\", \"res://addons/a/plugin.cfg\")\r\n");
    }

    void aMissingPictureIsNamedAndADamagedPaletteRefused() {
        QFile::remove(folder_->filePath("design/Rock.bmp"));
        QVERIFY(copyArtToGame(game_, palette_).value().join(' ').contains("Rock.bmp cannot be read"));
        written(palette_, "{");
        QCOMPARE(runCli({"install-loader", game_.folder, "--palette", palette_}).status, 2);
    }

    /// Installing never deletes a script, so Unity would compile a dropped or renamed one beside the new
    /// ones.
    void theUnityPackageReplacesEveryScriptThatWasReleased() {
        for (const QString name :
             {"LevelExit", "LevelFile", "LevelLoader", "LevelProperties", "Prefabs", "TerrainMaps",
              "TerrainTiles", "Parser/Decimals", "Parser/Fields", "Parser/Level", "Parser/LevelParser"}) {
            QVERIFY2(QFile::exists(":/engines/unity/Runtime/" + name + ".cs"), qPrintable(name));
        }
    }
};

const Suite<GameArtTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "game_art_test.moc"
