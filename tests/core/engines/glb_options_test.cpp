#include "core/format/level_file.h"
#include "core/model/stage.h"
#include "tests/support/engines.h"
#include "tests/support/fixtures.h"
#include "tests/support/model_fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace levelweft {
namespace {

class GlbOptionsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    /// The objects' names, with "*" after each that has a mesh.
    QString nodesOf(const QString& level, const QStringList& flags) const {
        const QString path = folder_.filePath("out.glb");
        QFile::remove(path);
        const ProgramRun run = runCli(QStringList{"convert", level, path} + flags);
        QStringList names;
        for (const QJsonValue node : run.status == 0 ? glbJson(path)["nodes"].toArray() : QJsonArray()) {
            names += node["name"].toString() + (node["mesh"].isDouble() ? "*" : "");
        }
        return names.mid(1).join(' ') + (run.status == 0 ? "" : run.errors);
    }

private slots:
    void standInsAreLeftOutAndCollisionIsMarked() {
        written(folder_.filePath("a.png"), bytesOf(":/examples/Meadow/Meadow.png"));
        written(folder_.filePath("palette.json"),
                R"({"prefabs": [{"name": "Crate", "role": "solid", "sprite": "a.png"}]})");
        const QString level =
            written(folder_.filePath("A.txt"), "T\nCoin:0,0,0,0,0,0\nWall:1,0,0,0,0,0\nCrate:2,0,0,0,0,0\n");
        QCOMPARE(nodesOf(level, {}), "Coin.1* Wall.1* Crate.1*");
        QCOMPARE(nodesOf(level, {"--no-stand-ins"}), "Coin.1 Wall.1 Crate.1*");
        QCOMPARE(nodesOf(level, {"--collision"}), "Coin.1* Wall.1-col* Crate.1-col*");
        QCOMPARE(nodesOf(level, {"--no-stand-ins", "--collision"}), "Coin.1 Wall.1-colonly* Crate.1-col*");
    }

    void terrainIsMarkedAndItsWaterIsNot() {
        const QString level = folder_.filePath("Land.txt");
        QCOMPARE(runCli({"terrain", level, "--size", "33", "--preset", "islands"}).status, 0);
        QVERIFY(
            nodesOf(level, {"--no-stand-ins", "--collision"}).startsWith("Terrain.1-col* Terrain.1.Water*"));
    }

    void aLayerThatTheLevelHidesOnlyCollides() {
        const QString path = folder_.filePath("Hidden.txt");
        Level level = levelFromText("T\nCoin:0,0,0,0,0,0\nWall:1,0,0,0,0,0\n");
        setStage(level, {.hiddenLayers = {"Structure"}});
        VERIFY_OK(saveLevel(level, path));
        QCOMPARE(nodesOf(path, {}), "Coin.1* Wall.1");
        QCOMPARE(nodesOf(path, {"--collision"}), "Coin.1* Wall.1-colonly*");
    }
};

const Suite<GlbOptionsTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "glb_options_test.moc"
