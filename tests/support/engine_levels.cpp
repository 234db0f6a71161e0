#include "tests/support/engine_levels.h"

#include "core/format/level_file.h"
#include "core/model/stage.h"
#include "core/project/level_folder.h"
#include "tests/support/engines.h"

#include <QDirIterator>
#include <QPainter>
#include <QTest>

namespace levelweft {

QString saveLevelOfEveryPicture(const QString& folder) {
    QImage sheet(64, 64, QImage::Format_ARGB32);
    for (int at = 0; at < 64 * 64; ++at) {
        sheet.setPixel(at % 64, at / 64, qRgba(at % 64 * 4, at / 64 * 4, at * 37 % 256, at % 7 ? 255 : 0));
    }
    sheet.save(writtenInFolders(folder + "/sheet.png", {}));
    writtenInFolders(folder + "/palette.json", R"({"prefabs": [
            {"name": "Hero", "role": "spawn", "sprite": "sheet.png", "cellPixels": 16, "pivot": [0.25, 1]}],
          "layers": ["Sky", "Ground", {"name": "Mist", "opacity": 0.5, "tint": "#ff8040", "offset": [0.25, 1]}],
          "tilesets": [
            {"name": "A", "image": "sheet.png", "imageSize": 64, "tileSize": 16, "margin": 1, "spacing": 2},
            {"name": "Tall", "image": "sheet.png", "imageSize": 64, "tileSize": [16, 32], "offset": [2, -3]}]})");
    QByteArray text = "T\nHero:20,1,0,0,0,0\nA_1:3,3,-1,0,0,0\nA_2:3,3,0,0,0,0\nA_3:0.25,11.5,0,0,0,0\n"
                      "A_4:5,11,0,0,0,0,scale=-1 1 1\nA_4:8,11,0,0,0,0,scale=2,id=a\n"
                      "A_5:9,11,0,0,0,0,visible=false\nA_5:10,11,0,0,0,0,tileOpacity=0.5\n"
                      "A_6:11,11,0,0,0,0,layer=Mist\nA_7:12,11,0,0,0,0,layer=Gone\n";
    const QByteArrayList flips = {"", "h", "v", "hv", "d", "dh", "dv", "dhv"};
    for (int at = 0; at < 32; ++at) {
        const auto line = [&](const char* name, int shift, const char* more) {
            return QString("%1:%2,%3,0,0,0,%4,flip=%5%6\n")
                .arg(name)
                .arg(at % 8 + shift)
                .arg(at / 8 * 2 + 1)
                .arg(at / 8 * 90)
                .arg(QString(flips[at % 8]), more)
                .toUtf8();
        };
        text += line("A_8", 0, "") + line("Tall_5", 1, "") + line("Tall_2", 10, ",name=sprite");
    }
    QString path = writtenInFolders(folder + "/All.txt", text);
    Level level = loadLevel(path).value().level;
    setStage(level, {.size = {24, 14},
                     .cellPixels = {16, 16},
                     .hiddenLayers = {"Gone"},
                     .images = {{"Sky", folder + "/sheet.png", {1.5, 13.5}, {}, true, false}}});
    saveLevel(level, path).value();
    return path;
}

void saveLevelOfCollidingTiles(const QString& folder) {
    writtenInFolders(folder + "/Meadow.png", bytesOf(":/examples/Meadow/Meadow.png"));
    writtenInFolders(folder + "/palette.json", R"({"prefabs": [], "tilesets": [
            {"name": "T", "image": "Meadow.png", "imageSize": [128, 32], "tileSize": 16, "tiles": [
              {"id": 1, "role": "solid"}, {"id": 2, "collision": [{"x": 0, "y": 12, "width": 16, "height": 4}]},
              {"id": 3, "role": "one-way"}, {"id": 4, "animation": [[4, 300], [5, 100]]}]}]})");
    QByteArray text = "T\nT_0:0,2,0,0,0,0\nT_2:2,2,0,0,0,0\nT_2:4,2,0,0,0,0,flip=v\nT_3:6,2,0,0,0,0\n"
                      "T_2:8,2,0,0,0,180,name=own\nT_1:10,2,0,0,0,0,visible=false\nT_4:12,2,0,0,0,0\n"
                      "Wall:14,2,0,0,0,0,shape=rectangle,scale=1 2 1\n"
                      "Mover:16,1,0,0,0,0,polyline=0 0 4 0\n";
    for (int x = 0; x <= 14; ++x) {
        text += QString("T_1:%1,0,0,0,0,0\n").arg(x).toUtf8();
    }
    writtenInFolders(folder + "/A.txt", text);
}

QList<std::pair<int, double>> topsOfCollidingTiles() {
    return {{0, 0.5}, {2, 1.75}, {4, 2.5}, {6, 2.5}, {8, 2.5}, {10, 2.5}, {14, 3}, {16, 1.5}};
}

void saveLevelOfTypedValues(const QString& folder) {
    writtenInFolders(folder + "/palette.json", R"({"prefabs": [{"name": "Guard", "properties": [
            {"name": "hp", "type": "integer", "default": 5}, {"name": "speed", "type": "number", "default": 2.5},
            {"name": "asleep", "type": "flag"}, {"name": "tint", "type": "color"}, {"name": "post", "type": "point"},
            {"name": "voice", "type": "file"}, {"name": "loot", "type": "list"},
            {"name": "friends", "type": "list", "of": "reference"}]}]})");
    writtenInFolders(folder + "/A.txt",
                     "T\nGuard:0,1,0,0,0,0,id=guard,speed=fast,asleep=false,tint=#ff800040,post=1 2,"
                     "voice=a.ogg,loot=a\\|b|c,friends=later|gone,other=7\n"
                     "Marker:3,0,0,0,0,0,id=later\n");
}

void saveHallAndVault(const QString& folder) {
    writtenInFolders(folder + "/Hall.txt", "T\nPlayer:0,1,0,0,0,0\nKeyRed:2,0,0,0,0,0,carry=true,id=red\n"
                                           "KeyBlue:4,0,0,0,0,0,id=blue\n"
                                           "KeySmall:6,0,0,0,0,0,id=small,carry=true\n"
                                           "Exit:8,0,0,0,0,0,id=east,next=Vault,entry=west\n");
    writtenInFolders(folder + "/Vault.txt",
                     "T\nExit:20,1,0,0,0,0,id=west,next=Hall,entry=east\n"
                     "DoorRed:2,0,0,0,0,0,id=red\nDoorBlue:4,0,0,0,0,0,id=blue\n"
                     "DoorSmall:6,0,0,0,0,0,id=small\nDoorSmall:8,0,0,0,0,0,id=second\n");
}

void saveTallGates(const QString& folder) {
    writtenInFolders(folder + "/Gates.txt", "T\nPlayer:0,1,0,0,0,0\nSwitchRed:2,0,0,0,0,0,id=lever\n"
                                            "GateRed:8,0,0,0,0,0\nGateRed:8,1,0,0,0,0\nGateRed:8,2,0,0,0,0\n"
                                            "GateBlue:12,0,0,0,0,0\n");
}

void addRealMaps() {
    QTest::addColumn<QString>("source");
    if (samplePath("games").isEmpty()) {
        QSKIP("LEVELWEFT_SAMPLES is not set");
    }
    // One of each game is quick enough for every run.
    const QStringList usual = {"lab", "082-2", "routec", "Typical_2D_platformer_example"};
    for (QDirIterator found(samplePath("games"), {"*.tmx", "*.ldtk"}, QDir::Files,
                            QDirIterator::Subdirectories);
         found.hasNext();) {
        const QFileInfo file(found.next());
        // That project has no art to compare.
        if (qEnvironmentVariableIsSet("LEVELWEFT_ALL_MAPS") ? file.baseName() != "SeparateLevelFiles"
                                                            : usual.contains(file.baseName())) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }
}

QStringList importedLevels(const QString& source, const QString& folder) {
    const bool isImported =
        runCli({"convert", source, source.endsWith("tmx") ? folder + "/A.txt" : folder}).status == 0;
    return isImported ? levelsIn(folder) : QStringList();
}

int pixelsUnlike(const QImage& native, const QImage& shown) {
    QImage expected(native.size(), QImage::Format_RGB32);
    expected.fill(Qt::black);
    QPainter(&expected).drawImage(0, 0, native);
    const QImage actual = shown.convertToFormat(QImage::Format_RGB32);
    if (actual.size() != expected.size()) {
        return expected.width() * expected.height();
    }
    int unlike = 0;
    for (int y = 0; y < expected.height(); ++y) {
        const uchar* one = expected.constScanLine(y);
        const uchar* other = actual.constScanLine(y);
        for (int x = 0; x < expected.width(); ++x, one += 4, other += 4) {
            const auto isClose = [](int first, int second) { return std::abs(first - second) <= 3; };
            unlike += static_cast<int>(!std::equal(one, one + 4, other, isClose));
        }
    }
    return unlike;
}

} // namespace levelweft
