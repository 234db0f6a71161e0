#include "tests/support/suite.h"
#include "tests/support/unity_game.h"

#include <QDir>
#include <QImage>
#include <QtEndian>

namespace levelweft {
namespace {

/// Runs the installed package under Mono, against the stand-ins in tests/engines/unity.
class UnityLoaderTest : public QObject {
    Q_OBJECT

    UnityGame game_;

    /// Maps of 33 samples in which only x = 5, z = 2 is unlike the rest.
    void saveMaps() const {
        QByteArray raw(33 * 33 * 2, 0);
        qToLittleEndian<quint16>(40000, raw.data() + (2 * 33 + 5) * 2);
        game_.saved("t/h.raw", raw);
        const auto saveMap = [&](const QString& name, QImage::Format format, const QColor& color) {
            QImage image(32, 32, format);
            image.fill(0);
            image.setPixelColor(5, 31 - 2, color);
            image.save(game_.saved(name, {}));
        };
        saveMap("t/s0.png", QImage::Format_ARGB32, {10, 20, 30, 40});
        saveMap("t/s1.png", QImage::Format_ARGB32, {155, 0, 0, 0});
        saveMap("t/d.png", QImage::Format_Grayscale8, Qt::white);
    }

private slots:
    void initTestCase() {
        if (!UnityGame::canPlay()) {
            QSKIP("Mono is not installed");
        }
        const ProgramRun run = game_.compile();
        QVERIFY2(run.status == 0, qPrintable(run.output + run.errors));
    }

    void theParserNeedsNoEngine() {
        const ProgramRun run = compileCSharp(
            {game_.project().loaderFolder() + "/Runtime/Parser", sourcePath("tests/bench/csharp")},
            game_.path("Parser.exe"));
        QVERIFY2(run.status == 0, qPrintable(run.output + run.errors));
    }

    void readsWhatLevelweftReadsInAnyCulture_data() { addLevelSpellings(); }

    void readsWhatLevelweftReadsInAnyCulture() {
        QFETCH(QByteArray, text);
        for (const QString culture : {"en-US", "de-DE", "fr-FR"}) {
            QStringList printed = game_.play({"half", "parse=" + game_.saved("Any.txt", text)}, culture);
            QCOMPARE(printed.takeFirst(), culture == "en-US" ? "0.5" : "0,5");
            compareWithOwnReading(printed, text);
        }
    }

    void placesEachObjectWithItsPoseAndProperties() {
        const QByteArray text = bytesOf(sourcePath("tests/data/exchange/asymmetric.txt"));
        game_.saved("Hall.txt", text);
        const Level level = levelFromText(text);
        QStringList steps;
        QStringList expected("loaded Hall");
        level.objects.forEach([&](ObjectId, const Object& object) {
            steps += "prefab=" + object.prefab.text();
            expected += printedForm(object).text();
        });
        expected += QString("lookups %1").arg(prefabCounts(level).size());
        QCOMPARE(game_.play(steps << "load=Hall" << "scene" << "lookups"), expected);
    }

    void namesAMissingPrefabOrBadLineAndGoesOn() {
        game_.saved(
            "Level1.txt",
            "T\nGhost:0,0,0,0,0,0\nGhost:1,0,0,0,0,0\nWall:2,1,0,0,0,0,0\nWall:1,0,0,0,0,0,scale=2\n");
        const QStringList lines = game_.play({"tall=Wall", "start", "scene"});
        QVERIFY(lines.value(0).startsWith("error Levelweft: Level1, line 4: more than six numbers"));
        QCOMPARE(lines.mid(1),
                 QStringList({"warning Levelweft: there is no prefab \"Ghost\" under a Resources folder.",
                              "loaded Level1", "Wall 1 0 0 0 0 0 2 6 2 scale=2"}));
    }

    void followsNextFromLevelToLevel() {
        game_.saved("Level1.txt", "One\nExit:0,0,0,0,0,0,next=Cave.txt\n");
        game_.saved("Cave.txt", "Cave\nExit:0,0,0,0,0,0,next=3\n");
        writtenInFolders(game_.path("Assets/Resources/Levels/Level3.txt"), "End\nExit:3,0,0,0,0,0\n");
        const QString refusal = "error Levelweft: Gone cannot be loaded: there is no Levels/Gone.txt in "
                                "StreamingAssets or Resources";
        QCOMPARE(
            game_.play({"prefab=Exit", "number=1", "enter=Enemy", "frame", "half", "enter=Player", "frame",
                        "next", "next", "load=Gone", "scene", "asset=Levels/Built", "load=Built"}),
            QStringList({"loaded Level1", "0,5", "loaded Cave", "loaded Level3", "True", "False", refusal,
                         "Exit 3 0 0 0 0 0 1 1 1", "loaded Built"}));
    }

    void reloadsWhenTheFileIsSaved() {
        game_.saved("Level1.txt", "T\n");
        QCOMPARE(
            game_.play({"prefab=Coin", "start", "frame", "save=Coin:1,2,3,0,0,0", "frame", "frame", "scene"}),
            QStringList({"loaded Level1", "loaded Level1", "Coin 1 2 3 0 0 0 1 1 1"}));
    }

    void buildsTerrainTheRightWayUp() {
        saveMaps();
        game_.saved(
            "Land.txt",
            "T\nTerrain:0,0,0,0,0,0,size=64 9.5 32,sea=1.5,heightmap=t/h.raw,"
            "layers=Sand Grass Meadow Rock Snow,splat0=t/s0.png,splat1=t/s1.png,detail.Fern=t/d.png\n");
        QCOMPARE(game_.play({"prefab=Fern", "prefab=Water", "load=Land", "ground"}),
                 QStringList({"loaded Land", "33 samples over 64 9.5 32", "height 40000",
                              "Sand=10 Grass=20 Meadow=30 Rock=40 Snow=155", "Fern=4/4",
                              "Water 32 1.5 16 0 0 0 64 1 32"}));
    }

    void buildsTheTerrainThatLevelweftGenerates() {
        const QString path = game_.saved("Made.txt", {});
        QCOMPARE(runCli({"terrain", path, "--size", "65", "--seed", "3"}).status, 0);
        const Fields terrain =
            std::ranges::max(levelFromText(bytesOf(path)).objects.all(), {}, [](const Object& object) {
                return object.prefab == Name("Terrain");
            }).fields;
        const QByteArray raw = bytesOf(QFileInfo(path).dir().filePath(terrain.value("heightmap").value()));
        QStringList lines = game_.play({"prefab=GrassShort", "load=Made", "ground"});
        lines.removeIf([](const QString& line) { return line.startsWith("warning "); });
        QCOMPARE(lines.mid(0, 3),
                 QStringList({"loaded Made", "65 samples over " + terrain.value("size").value(),
                              "height " + QString::number(qFromLittleEndian<quint16>(raw.constData() +
                                                                                     (2 * 65 + 5) * 2))}));
        int weight = 0;
        for (const QString& layer : lines.value(3).split(' ')) {
            weight += layer.section('=', 1).toInt();
        }
        QCOMPARE(weight, 255);
        QVERIFY(lines.value(4).startsWith("GrassShort="));
    }

    void keepsOnlyTheTilesAroundThePlayer() {
        saveMaps();
        QByteArray text = "T\nPlayer:0,0,0,0,0,0\n";
        for (int tile = 0; tile < 10; ++tile) {
            text += QString("Terrain:%1,0,0,0,0,0,size=500 9 500,heightmap=t/%2.raw\n")
                        .arg(tile * 500)
                        .arg(tile == 9 ? "gone" : "h")
                        .toUtf8();
        }
        game_.saved("Land.txt", text);
        const QStringList lines =
            game_.play({"prefab=Player", "load=Land", "tiles", "walk=2200", "frame", "tiles", "frame",
                        "frame", "frame", "tiles", "walk=4900", "frame", "frame", "frame", "tiles"});
        QCOMPARE(lines.mid(0, 4),
                 QStringList({"loaded Land", "2 at 0 500", "1 at 2000", "3 at 1500 2000 2500"}));
        QVERIFY(lines.value(4).startsWith("error Levelweft: the terrain t/gone.raw was left out"));
        QCOMPARE(lines.mid(5), QStringList("1 at 4000"));
    }
};

const Suite<UnityLoaderTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "unity_loader_test.moc"
