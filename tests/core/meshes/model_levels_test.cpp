#include "core/edit/painting.h"
#include "core/format/palette_file.h"
#include "core/model/meshes/model.h"
#include "core/model/space/rotation.h"
#include "core/project/engines/unity_palette.h"
#include "core/project/models/model_kit.h"
#include "core/render/level_picture.h"
#include "core/render/models/mesh_picture.h"
#include "core/render/models/object_meshes.h"
#include "tests/support/engines.h"
#include "tests/support/model_fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace levelweft {
namespace {

Level levelOn(Grid grid, const QByteArray& lines) {
    Level level = levelFromText("T\n" + lines);
    level.grid = grid;
    return level;
}

class ModelLevelsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;

    QString path(const QString& name) const { return folder_->filePath(name); }
    QString saved(const QString& name, const QByteArray& bytes) const {
        return writtenInFolders(path(name), bytes);
    }

    Palette handWrittenPalette() const {
        saved("kit/map.png", quarteredPng());
        saved("kit/square.gltf", jsonBytes(squareGltf("map.png")));
        saved("kit/packed.gltf", jsonBytes(squareGltf("data:image/png;base64," + quarteredPng().toBase64())));
        saved("kit/beam.obj", boxObj({0, 0, -1}, {6, 3, 0}, 0xffff0000));
        saved("sheet.png", quarteredPng());
        return loadPalette(saved("palette.json", R"({"version": 1, "prefabs": [
            {"name": "Square", "model": "kit/square.gltf"}, {"name": "Same", "model": "kit/square.gltf"},
            {"name": "Packed", "model": "kit/packed.gltf"}, {"name": "Beam", "model": "kit/beam.obj"},
            {"name": "Lost", "model": "kit/lost.glb"}, {"name": "Hero", "role": "enemy", "sprite": "sheet.png"}],
            "tilesets": [{"name": "Set", "image": "sheet.png", "imageSize": [32, 32], "tileSize": [16, 16]}]})"))
            .value();
    }

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void theCanvasShowsAModelAtItsFootprintAndAClickFindsIt_data() {
        QTest::addColumn<bool>("isSideOn");
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QPointF>("inside");
        QTest::addColumn<QPointF>("outside");
        QTest::newRow("above") << false << QByteArray("Beam:0,0,0,0,0,0") << QPointF(5.5, 0.5)
                               << QPointF(-0.3, -0.3);
        QTest::newRow("turned") << false << QByteArray("Beam:0,0,0,0,90,0") << QPointF(0.5, -5.5)
                                << QPointF(2, 0.5);
        QTest::newRow("askew") << false << QByteArray("Beam:0,0,0,0,135,0") << QPointF(-3.2, -3.9)
                               << QPointF(3, 3);
        QTest::newRow("scaled") << false << QByteArray("Beam:0,0,0,0,0,0,scale=-1 1 4") << QPointF(-5, 3.5)
                                << QPointF(1, 1);
        QTest::newRow("tilted") << false << QByteArray("Beam:0,0,0,90,0,0") << QPointF(5, 2.5)
                                << QPointF(5, 3.5);
        QTest::newRow("side") << true << QByteArray("Beam:0,0,0,0,0,0") << QPointF(5.5, 2.5)
                              << QPointF(1, -0.4);
        QTest::newRow("side askew") << true << QByteArray("Beam:0,0,0,0,0,45") << QPointF(3, 5)
                                    << QPointF(4, -2);
    }

    void theCanvasShowsAModelAtItsFootprintAndAClickFindsIt() {
        QFETCH(bool, isSideOn);
        QFETCH(QByteArray, line);
        QFETCH(QPointF, inside);
        QFETCH(QPointF, outside);
        const Palette palette = handWrittenPalette();
        const Level level =
            levelOn({isSideOn ? Plane::XY : Plane::XZ}, line + "\nWall:-8,-8,-8,0,0,0\nWall:8,8,8,0,0,0\n");
        const LevelPicture picture = renderLevel(level, palette, 170);
        const auto isRed = [&](QPointF point) {
            const QRgb pixel = picture.image.pixel(picture.view.toPixels(point).toPoint());
            return qRed(pixel) > 150 && qGreen(pixel) < 40;
        };
        QVERIFY(isRed(inside) && !isRed(outside));
        const Document document(level, palette);
        QCOMPARE(topObjectAt(document, inside), std::optional<ObjectId>(1));
        QVERIFY(!topObjectAt(document, outside));
    }

    void anExportHoldsEachMeshAndTextureOnceAtItsTrueSize() {
        handWrittenPalette();
        const QString level = saved("A.txt", "A\nSquare:0,0,0,0,0,0\nSquare:4,0,0,0,0,0\nSame:8,0,0,0,0,"
                                             "0\nPacked:12,0,0,0,0,0\nBeam:16,0,4,0,90,0\n");
        const ProgramRun run = runCli({"convert", level, path("A.glb")});
        QCOMPARE(run.status, 0);
        const QJsonObject json = glbJson(path("A.glb"));
        QCOMPARE(json["meshes"].toArray().size(), 3);
        QCOMPARE(json["images"].toArray().size(), 1);
        QCOMPARE(bytesOf(path("A.glb")).count(quarteredPng()), 1);
        const Model whole = readModel(path("A.glb"), {});
        QVERIFY(whole.bounds.isApprox(
            Eigen::AlignedBox3f(Eigen::Vector3f(-1, 0, -2), Eigen::Vector3f(17, 3, 4))));
        const QImage picture = meshPicture(whole.mesh, viewFromAbove(), {-1, -1, 2, 2}, {2, 2});
        QVERIFY(qRed(picture.pixel(0, 0)) > 140 && qBlue(picture.pixel(0, 0)) < 50 &&
                qBlue(picture.pixel(0, 1)) > 140);
    }

    void tilesAndSpritesAreExportedWithTheirArt() {
        handWrittenPalette();
        const QString level = saved("A.txt", "A\nSet_1:0,0,0,0,0,0\nSet_2:1,0,0,0,0,0\nHero:2,0,1,0,0,"
                                             "0\nLost:3,0,1,0,0,0\nSquare:9,0,9,0,0,0\n");
        const ProgramRun run = runCli({"convert", level, path("A.glb")});
        QVERIFY(run.errors.contains("lost.glb of Lost"));
        QCOMPARE(glbJson(path("A.glb"))["images"].toArray().size(), 2);
        const QImage picture =
            meshPicture(readModel(path("A.glb"), {}).mesh, viewFromAbove(), {-0.5, -0.5, 2, 1}, {2, 1});
        QVERIFY(qGreen(picture.pixel(0, 0)) > 150 && qBlue(picture.pixel(0, 0)) < 50 &&
                qBlue(picture.pixel(1, 0)) > 150);
        if (QFileInfo::exists(sourcePath("build/tools/node_modules/gltf-validator"))) {
            const ProgramRun validated =
                runProgram("node", {sourcePath("tests/validate-gltf.js"), path("A.glb")});
            QVERIFY2(validated.output.contains("\"numErrors\": 0"), qPrintable(validated.output));
        }
    }

    void aFlippedSpriteIsFlippedIn3DAsOnTheCanvas() {
        const Palette palette = handWrittenPalette();
        for (const QByteArray flip : {"", "h", "v", "d", "dh", "dv"}) {
            Palette sized = palette;
            sized.prefabs.back().cellPixels = {32, 32};
            const Level level = levelOn({Plane::XY}, "Hero:0,0,0,0,0,0,flip=" + flip + '\n');
            ObjectMeshes meshes(level, sized);
            const QImage deep = meshPicture(meshes[meshes.numberOf(level.objects[1])], viewToward(0, 0),
                                            {-0.5, -0.5, 1, 1}, {16, 16});
            const QImage flat = renderLevel(level, sized, 16).image;
            for (const QPoint at : {QPoint(4, 4), QPoint(12, 4), QPoint(4, 12)}) {
                QCOMPARE(deep.pixel(at) & 0x808080, flat.pixel(at) & 0x808080);
            }
        }
    }

    void scaledShapesFitTheirCells() {
        const Level level =
            levelOn({Plane::XZ, 2}, "Path:0,0,0,270,0,0,scale=9 1 5\nWallThin:0,0,0,0,0,0,scale=9 1 "
                                    "1\nDoorRed:0,0,0,0,90,0,scale=9 1 5\nWall:0,0,0,0,0,0,scale=9 1 5\n");
        ObjectMeshes meshes(level, Palette::builtIn());
        level.objects.forEach([&](ObjectId, const Object& object) {
            const ObjectMeshes::Number number = meshes.numberOf(object);
            const Eigen::Vector3d size =
                (rotationMatrix(object.rotation) *
                 meshes.boundsOf(number).sizes().cast<double>().cwiseProduct(meshes.scaleOf(number, object)))
                    .cwiseAbs();
            const Area cells = level.grid.footprint(object);
            QVERIFY(std::abs(size.x() - cells.width()) < 0.25 && size.y() < 2.1);
            QVERIFY(object.prefab == Name("WallThin") || std::abs(size.z() - cells.height()) < 0.25);
        });
    }

    void commandsNameALostModelAndWriteOverNone() {
        handWrittenPalette();
        const QString level = saved("A.txt", "A\nLost:0,0,0,0,0,0\nSquare:4,0,0,0,0,0\n");
        QVERIFY(runCli({"check", level}).output.contains("A.txt:2: warning: the model lost.glb of Lost"));
        QVERIFY(runCli({"render", level, path("A.png")}).errors.contains("lost.glb"));
        QCOMPARE(runCli({"render", level, path("kit/map.png")}).status, 2);
        QCOMPARE(bytesOf(path("kit/map.png")), quarteredPng());
        saved("kit/lost.glb", "mine");
        QCOMPARE(runCli({"convert", level, path("kit/lost.glb")}).status, 2);
        QCOMPARE(bytesOf(path("kit/lost.glb")), "mine");
    }

    void aKitIsCopiedNamedAndGivenRolesAndACellSize() {
        saved("pack/floor_big.obj", boxObj({-2, -0.1F, -2}, {2, 0, 2}));
        saved("pack/wall.obj", boxObj({-2, 0, -0.5}, {2, 4, 0.5}));
        saved("pack/Coin.obj", boxObj({}, {0.3F, 0.3F, 0.3F}));
        saved("pack/more/wall.gltf", jsonBytes(squareGltf("../map.png")));
        saved("pack/map.png", quarteredPng());
        saved("game/models/pack/wall.obj", "another");
        const QString game = path("game");
        Palette palette = Palette::builtIn();
        for (int time = 0; time < 2; ++time) {
            const ModelKit kit = copyIntoProject(surveyModels({path("pack")}, game).value(), game).value();
            QCOMPARE(kit.cellSize, 4);
            QCOMPARE(addModels(palette, kit, game),
                     (std::vector{Name("wall"), Name("Coin"), Name("floor_big"), Name("wall_obj")}));
            QCOMPARE(palette.prefabs.size(), Palette::builtIn().prefabs.size() + 3);
        }
        QCOMPARE(bytesOf(game + "/models/pack/wall.obj"), "another");
        QCOMPARE(palette.find(Name("wall"))->model.path(), game + "/models/pack2/more/wall.gltf");
        QCOMPARE(modelWarnings(*palette.find(Name("wall"))), QStringList());
        QVERIFY(palette.find(Name("floor_big"))->role == Role::Floor &&
                palette.find(Name("wall_obj"))->role == Role::Solid);
        QVERIFY(modelOf(*palette.find(Name("Coin"))));
        VERIFY_REFUSED(surveyModels({path("pack/map.png")}, game), "no glTF");
    }

    void inAGodotProjectModelsGoWhereTheLoaderLooks() {
        saved("game/project.godot", "config_version=4\n");
        saved("game/levels/A.txt", "A\n");
        const ModelKit kit =
            surveyModels({saved("pack/wall.obj", boxObj({}, {1, 1, 1}))}, path("game/levels")).value();
        const Prefab wall = copyIntoProject(kit, path("game/levels")).value().prefabs.at(0);
        QCOMPARE(wall.model.path(), path("game/prefabs/pack/wall.obj"));
        QCOMPARE(wall.name.text(), "pack/wall");
    }

    void theUnityPaletteFindsModelsAndMirrorsThemAsUnityDoes() {
        saved("ProjectSettings/any", "");
        saved("Assets/Resources/Kit/Rock.obj", boxObj({0, 0, 0}, {1, 2, 3}));
        saved("Assets/Art/gate.obj", boxObj({0, 0, 0}, {1, 2, 3}));
        saved("Assets/Art/gate.obj.meta", "guid: abc123\nModelImporter:\n  meshes:\n    globalScale: 2\n");
        saved("Assets/Resources/Arch.prefab",
              "%YAML 1.1\n--- !u!4 &1\nTransform:\n--- !u!33 &2\nMeshFilter:\n  m_Mesh: {fileID: -42, guid: "
              "abc123, type: 3}\n");
        const Palette palette = importUnityPalette(folder_->path(), {}).value().palette;
        QCOMPARE(palette.prefabs.size(), 2U);
        const Eigen::Vector3f corner(-0.5, 1, 1.5);
        QVERIFY(modelOf(*palette.find(Name("Kit/Rock")))->bounds.center().isApprox(corner));
        QVERIFY(modelOf(*palette.find(Name("Arch")))->bounds.center().isApprox(corner * 2));
    }
};

const Suite<ModelLevelsTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "model_levels_test.moc"
