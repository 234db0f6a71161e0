#include "core/model/meshes/model.h"
#include "core/model/palette/palette_json.h"
#include "core/model/space/rotation.h"
#include "core/render/models/coarse_mesh.h"
#include "core/render/models/mesh_picture.h"
#include "tests/support/engines.h"
#include "tests/support/model_fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace levelweft {
namespace {

/// The first letters of the colors in the four quarters of the model as the canvas shows it, row by row.
QString quartersOf(const Model& model) {
    const QImage picture = meshPicture(model.mesh, viewFromAbove(), {-1, -1, 2, 2}, {16, 16});
    QString letters;
    for (const QPoint at : {QPoint(4, 4), QPoint(12, 4), QPoint(4, 12), QPoint(12, 12)}) {
        const QRgb pixel = picture.pixel(at);
        letters += "-bgcrmyw"[(qRed(pixel) > 128) * 4 + (qGreen(pixel) > 128) * 2 + (qBlue(pixel) > 128)];
    }
    return letters;
}

bool spans(const Eigen::AlignedBox3f& box, const Eigen::Vector3f& low, const Eigen::Vector3f& high) {
    return (box.min() - low).norm() < 1e-3 && (box.max() - high).norm() < 1e-3;
}

class ModelReadingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;

    QString saved(const QString& name, const QByteArray& bytes) const {
        return writtenInFolders(QDir::cleanPath(folder_->filePath("game/" + name)), bytes);
    }
    Model read(const QString& name, const QByteArray& bytes, const ModelFile::Fit& fit = {}) const {
        return readModel(saved(name, bytes), folder_->filePath("game"), fit);
    }

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void aModelKeepsItsSizeAndPivotAndFacesOutward() {
        const Model model = read("box.obj", boxObj({0, 0, 1}, {2, 3, 5}, 0xffff0000));
        QVERIFY(spans(model.bounds, {0, 0, -5}, {2, 3, -1}));
        for (std::size_t at = 0; at < model.mesh.indices.size(); at += 3) {
            const auto corner = [&](int number) {
                return toEigen(model.mesh.vertices[model.mesh.indices[at + number]].position);
            };
            const Eigen::Vector3d outward = corner(0) - model.bounds.center().cast<double>();
            QVERIFY((corner(1) - corner(0)).cross(corner(2) - corner(0)).dot(outward) > 0);
            QVERIFY(toEigen(model.mesh.vertices[model.mesh.indices[at]].normal).dot(outward) > 0);
        }
        QVERIFY(model.mesh.vertices[0].color == vertexColor(0xff0000));
        QVERIFY(spans(boundsOf(model, objectFrom("A:10,0,0,0,90,0,scale=2")), {0, 0, -4}, {8, 6, 0}));
        QVERIFY(spans(read("box.obj", boxObj({0, 0, 1}, {2, 3, 5}), {{0, 180, 0}, 2}).bounds, {-4, 0, 2},
                      {0, 6, 10}));
    }

    void textureTransformsShow_data() {
        QTest::addColumn<QJsonObject>("transform");
        QTest::addColumn<QString>("quarters");
        QTest::newRow("none") << QJsonObject() << "rgbw";
        QTest::newRow("across") << QJsonObject{{"offset", QJsonArray{0.5, 0}}} << "grwb";
        QTest::newRow("a corner") << QJsonObject{{"offset", QJsonArray{0, 0.5}},
                                                 {"scale", QJsonArray{0.5, 0.5}}}
                                  << "bbbb";
        // By the extension's matrix, a quarter turn takes u, v to v, -u.
        QTest::newRow("turned") << QJsonObject{{"rotation", M_PI / 2}} << "brwg";
        QTest::newRow("all three") << QJsonObject{{"rotation", M_PI / 2},
                                                  {"scale", QJsonArray{1, 0.5}},
                                                  {"offset", QJsonArray{0.5, 0.5}}}
                                   << "gwgw";
    }

    void textureTransformsShow() {
        QFETCH(QJsonObject, transform);
        QFETCH(QString, quarters);
        saved("my map.png", quarteredPng());
        const Model model = read("square.gltf", jsonBytes(squareGltf("my%20map.png", transform)));
        QCOMPARE(model.warnings, QStringList());
        QCOMPARE(quartersOf(model), quarters);
    }

    void aTextureIsFoundBesideTheModelWhateverItsPathSays() {
        saved("Textures/map.png", quarteredPng());
        saved("square.mtl", "newmtl a\nKd 0.6 0.6 0.6\nmap_Kd C:\\Art\\map.png\n");
        const Model model =
            read("square.obj", "mtllib square.mtl \nusemtl a\nv -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nvt 0 "
                               "1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n");
        QCOMPARE(quartersOf(model), "rgbw");
        QCOMPARE(model.files.size(), 3);
    }

    void nothingOutsideTheProjectIsRead() {
        const QString secret = saved("../secret.png", quarteredPng());
        QVERIFY(QFile::link(secret, QFileInfo(saved("any", "")).dir().filePath("link.png")));
        for (const QString& uri :
             {QString("../secret.png"), QString("%2e%2e/secret.png"), secret, QString("link.png")}) {
            const Model model = read("square.gltf", jsonBytes(squareGltf(uri)));
            QCOMPARE(quartersOf(model), "wwww");
            QVERIFY2(model.warnings.value(0).contains("outside the project"),
                     qPrintable(model.warnings.join(';')));
        }
        saved("../paint.mtl", "newmtl a\nKd 1 0 0\n");
        const Model box = read("box.obj", "mtllib ../paint.mtl\nusemtl a\n" + boxObj({-1, 0, -1}, {1, 1, 1}));
        QCOMPARE(quartersOf(box), "wwww");
        QVERIFY(box.warnings.value(0).contains("paint.mtl lies outside the project"));
        QVERIFY(read("../box.obj", boxObj({}, {1, 1, 1}))
                    .warnings.value(0)
                    .contains("it lies outside the project"));
    }

    void whatCannotBeShownSaysWhy() {
        const auto cause = [](const Model& model) {
            return model.mesh.indices.empty() ? model.problem.value_or(Error()).cause : QString();
        };
        QCOMPARE(cause(readModel(folder_->filePath("lost.glb"), {})), "there is no such file");
        for (const char* name : {"a.glb", "a.gltf", "a.fbx", "a.obj"}) {
            QVERIFY(!cause(read(name, "")).isEmpty());
            QVERIFY(!cause(read(name, quarteredPng())).isEmpty());
        }
        QVERIFY(cause(read("far.obj", boxObj({}, {1e9, 1, 1}))).contains("100,000 units"));
        QVERIFY(cause(read("a.dae", "")).contains("not a glTF"));
        QFile huge(saved("huge.glb", ""));
        QVERIFY(huge.resize(Model::mostBytes + 1));
        QVERIFY(cause(readModel(huge.fileName(), {})).contains("256 MiB"));
        QJsonObject json = squareGltf("lost.png");
        QVERIFY(read("a.gltf", jsonBytes(json)).warnings.value(0).contains("lost.png is missing"));
        json["buffers"] = QJsonArray{QJsonObject{{"byteLength", 120}, {"uri", "lost.bin"}}};
        QCOMPARE(cause(read("a.gltf", jsonBytes(json))), "its file lost.bin is missing");
    }

    void whatWouldOverwhelmTheReaderIsRefusedAtOnce() {
        const auto cause = [&](const QString& name, const QByteArray& bytes) {
            return read(name, bytes).problem.value_or(Error()).cause;
        };
        const auto chain = [](int length, int children) {
            QJsonArray nodes;
            for (int node = 1; node <= length; ++node) {
                nodes += QJsonObject{{"children", QJsonArray::fromVariantList(QVariantList(children, node))}};
            }
            QJsonObject json = squareGltf("map.png");
            json["nodes"] = nodes + QJsonObject{{"mesh", 0}};
            return jsonBytes(json);
        };
        QCOMPARE(cause("a.gltf", "\xef\xbb\xbf" + chain(100, 1)), "");
        QVERIFY(cause("a.gltf", chain(5000, 1)).contains("nested"));
        QVERIFY(cause("a.gltf", chain(40, 2)).contains("tree"));
        QVERIFY(cause("a.gltf", QByteArray(100'000, '[')).contains("JSON"));
        QVERIFY(cause("a.fbx", QByteArray("A: {\n").repeated(100'000)).contains("nested"));
        QVERIFY(cause("a.gltf", R"({"extensionsRequired": ["KHR_mesh_quantization"]})").contains("packed"));
        QVERIFY(cause("a.fbx", "version https://git-lfs.github.com/spec/v1\n").contains("git lfs pull"));
    }

    void aPaletteKeepsItsModels() {
        const QByteArray json =
            R"({"version": 1, "prefabs": [{"name": "A", "model": "kit/a.obj", "modelScale": 0.5, )"
            R"("modelRotation": [0, 180, 0]}, {"name": "B", "model": 7}]})";
        saved("kit/a.obj", boxObj({}, {2, 2, 2}));
        const QString folder = folder_->filePath("game");
        const Palette palette = parsePalette(json, folder).value();
        QVERIFY(spans(modelOf(palette.prefabs[0])->bounds, {-1, 0, 0}, {0, 1, 1}));
        QCOMPARE(palette.prefabs[1].extraJson["model"], 7);
        QVERIFY(paletteJson(palette, folder).contains("\"kit/a.obj\""));
        QCOMPARE(parsePalette(paletteJson(palette, folder), folder).value(), palette);
        VERIFY_REFUSED(parsePalette(QByteArray(json).replace("0.5", "0"), folder), "modelScale");
    }

    void aCoarseMeshReachesAsFarAndKeepsItsColor() {
        const Model model = read("box.obj", boxObj({-2, 0, -0.5}, {2, 4, 0.5}, 0xff00ff00, 8));
        const Mesh coarse = coarseMesh(model.mesh, 1);
        QCOMPARE(coarse.indices.size(), 12U * 3);
        for (const Mesh::Vertex& vertex : coarse.vertices) {
            QVERIFY(std::abs(vertex.position.x) == 2 && std::abs(vertex.position.y - 2) == 2);
            QVERIFY(vertex.color[0] == 0 && vertex.color[1] >= 254);
        }
    }

    void oneWallReadsAlikeInThreeFormats() {
        const QString kit = samplePath("games/kits/dungeon");
        if (kit.isEmpty()) {
            QSKIP("there are no samples");
        }
        const auto pictureOfWall = [](const Model& wall) { return meshThumbnail(wall.mesh, 8).pixel(4, 4); };
        const Model first = readModel(kit + "/wall.gltf.glb", kit);
        for (const char* name : {"/wall.gltf.glb", "/other-formats/wall.fbx", "/other-formats/wall.obj"}) {
            const Model wall = readModel(kit + name, kit);
            QCOMPARE(wall.warnings, QStringList());
            QVERIFY(spans(wall.bounds, {-2, 0, -0.5}, {2, 4, 0.5}));
            QVERIFY(std::abs(qGray(pictureOfWall(wall)) - qGray(pictureOfWall(first))) < 8);
        }
    }
};

const Suite<ModelReadingTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "model_reading_test.moc"
