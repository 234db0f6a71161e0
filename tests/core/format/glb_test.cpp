#include "core/format/format.h"
#include "core/model/ground/ground.h"
#include "core/model/space/rotation.h"
#include "tests/support/fixtures.h"
#include "tests/support/model_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/terrain_fixtures.h"

#include <QJsonArray>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace levelweft {
namespace {

const QByteArray asymmetric = "Odd \"one\" <é>\n"
                              "Wall:1,2,3,10,20,30,scale=4 1 2\n"
                              "Wall:-5,0,7,0,0,0,scale=-1 1 1\n"
                              "Props/Café \"Sign\":0,0,9,0,90,0,note=a <b> & \"c\"%2C é\n";

Eigen::Vector3d vectorOf(const QJsonValue& json) {
    return {json[0].toDouble(), json[1].toDouble(), json[2].toDouble()};
}

Level everyPrefab(Plane plane) {
    Level level{.grid = {plane, 2.1}};
    for (const Prefab& prefab : Palette::builtIn().prefabs) {
        level.objects.append(
            {prefab.name, {static_cast<float>(level.objects.count()), 0, 0}, prefab.rotation});
    }
    return level;
}

} // namespace

class GlbTest : public QObject {
    Q_OBJECT

    QString exported(const Level& level) const {
        const QString path = folder_.filePath("out.glb");
        return exportLevel(level, path) ? path : QString();
    }

    QTemporaryDir folder_;

private slots:
    void nodesAreNamedShareMeshesAndAreMirroredIntoPlace() {
        Level level = levelFromText(asymmetric);
        level.grid = {};
        const QJsonObject json = glbJson(exported(level));
        const QJsonArray nodes = json["nodes"].toArray();
        QCOMPARE(nodes[0]["name"], level.title);
        QCOMPARE(nodes[2]["name"], "Wall.2");
        QCOMPARE(nodes[3]["name"], "Props/Café \"Sign\".1");
        QCOMPARE(nodes[3]["extras"]["note"], "a <b> & \"c\", é");
        QCOMPARE(json["meshes"].toArray().size(), 2);
        QCOMPARE(nodes[1]["mesh"], nodes[2]["mesh"]);

        const QJsonValue turn = nodes[1]["rotation"];
        const Eigen::Quaterniond rotation(turn[3].toDouble(), turn[0].toDouble(), turn[1].toDouble(),
                                          turn[2].toDouble());
        const Eigen::Vector3d point(0.3, 0.5, 0.7);
        const Eigen::DiagonalMatrix<double, 3> mirror(1, 1, -1);
        const Eigen::Vector3d inUnity =
            rotationMatrix({10, 20, 30}) * point.cwiseProduct(Eigen::Vector3d(4, 1, 2)) +
            Eigen::Vector3d(1, 2, 3);
        const Eigen::Vector3d inGltf = rotation * (mirror * point).cwiseProduct(vectorOf(nodes[1]["scale"])) +
                                       vectorOf(nodes[1]["translation"]);
        QVERIFY((inGltf - mirror * inUnity).norm() < 1e-5);
    }

    void aFileLargerThanItsBufferHoldsEveryNode() {
        Level level = terrainLevel({{"tiles", "2x1"}});
        for (int at = 0; at < 20'000; ++at) {
            level.objects.append({Name("Wall"), {static_cast<float>(at), 0, 0}});
        }
        const QJsonArray nodes = glbJson(exported(level))["nodes"].toArray();
        QCOMPARE(static_cast<std::size_t>(nodes.size()), level.objects.count() + 3);
        QCOMPARE(nodes[0]["children"].toArray().size(), nodes.size() - 1);
        QCOMPARE(nodes[2]["name"], "Terrain.1.Water");
        QCOMPARE(nodes.last()["name"], "Wall.20000");
    }

    void theKhronosValidatorFindsNoErrors() {
        if (!QFileInfo::exists(sourcePath("build/tools/node_modules/gltf-validator"))) {
            QSKIP("tests/install-tools has not been run");
        }
        for (const Level& level : {Level(), levelFromText(asymmetric), everyPrefab(Plane::XZ),
                                   everyPrefab(Plane::XY), terrainLevel({{"tiles", "2x1"}})}) {
            const ProgramRun run =
                runProgram("node", {sourcePath("tests/validate-gltf.js"), exported(level)});
            QVERIFY2(run.status == 0 && run.output.contains("\"numErrors\": 0"),
                     qPrintable(run.output + run.errors));
        }
    }

    void assimpReadsTheTerrainFacingUp() {
        if (QStandardPaths::findExecutable("assimp").isEmpty()) {
            QSKIP("assimp is not installed");
        }
        const Level level = terrainLevel({{"size", 33},
                                          {"origin", "10,100"},
                                          {"sea-level", 0},
                                          {"oak-density", 0},
                                          {"pine-density", 0},
                                          {"birch-density", 0}});
        const ProgramRun info = runProgram("assimp", {"info", exported(level)});
        QCOMPARE(info.status, 0);
        QVERIFY2(info.output.contains(QRegularExpression("Faces: +2048\\b")), qPrintable(info.output));

        const QString obj = folder_.filePath("out.obj");
        QCOMPARE(runProgram("assimp", {"export", exported(level), obj}).status, 0);
        const auto ground = groundOf(level, {});
        std::vector<Eigen::Vector3d> vertices;
        for (const QString& line : QString(bytesOf(obj)).split('\n')) {
            const QStringList words = line.simplified().split(' ');
            if (words[0] == "v") {
                const Eigen::Vector3d& vertex =
                    vertices.emplace_back(words[1].toDouble(), words[2].toDouble(), words[3].toDouble());
                QVERIFY(vertex.z() <= -100 &&
                        std::abs(vertex.y() - ground->heightAt(vertex.x(), -vertex.z())) < 1e-4);
            } else if (words[0] == "f") {
                const auto corner = [&](int at) {
                    return vertices.at(words[at].section('/', 0, 0).toInt() - 1);
                };
                QVERIFY((corner(2) - corner(1)).cross(corner(3) - corner(1)).y() > 0);
            }
        }
        QCOMPARE(vertices.size(), 33U * 33);
    }

    void whatIsLeftOutIsNoted() {
        const QString path = folder_.filePath("notes.glb");
        QVERIFY(exportLevel(terrainLevel(), path)->join(' ').contains("density maps"));
        const Level lost = levelFromText("T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=lost.raw\n");
        QVERIFY(exportLevel(lost, path)->join(' ').contains("lost.raw"));
    }
};

const Suite<GlbTest> suite(__FILE__);

} // namespace levelweft

#include "glb_test.moc"
