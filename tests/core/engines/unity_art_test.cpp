#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/meshes/model.h"
#include "core/model/stage.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/level_folder.h"
#include "core/render/art_painter.h"
#include "core/render/cell_pixels.h"
#include "core/render/native_picture.h"
#include "tests/support/engine_levels.h"
#include "tests/support/suite.h"
#include "tests/support/unity_game.h"

#include <QPainter>
#include <QRegularExpression>

namespace levelweft {
namespace {

/// Runs the Unity package's art, worlds, baking and build steps under Mono.
class UnityArtTest : public QObject {
    Q_OBJECT

    UnityGame game_;

    /// Without the warnings of prefabs that the game lacks.
    QStringList play(const QStringList& steps) const {
        return game_.play(steps).filter(QRegularExpression("^(?!warning Levelweft: there is no prefab)"));
    }

    /// Draws the tiles and sprites that the game has made, as a camera would see them.
    QImage pictureOfScene(const QStringList& lines, const QTransform& toPixels, QSize size) const {
        QImage scene(size, QImage::Format_RGB32);
        scene.fill(Qt::black);
        QPainter painter(&scene);
        QHash<QString, QImage> files;
        for (const QString& line : lines.filter(QRegularExpression("^picture "))) {
            const QStringList words = line.split(' ');
            const auto number = [&](int at) { return words[at + 2].toDouble(); };
            const auto corner = [&](int at) {
                const QPointF point = toPixels.map(QPointF(number(8 + at * 3), number(9 + at * 3)));
                return QPointF((point * 16).toPoint()) / 16;
            };
            QImage& file = files[words[1]];
            if (file.isNull()) {
                file.load(artFolderOf(game_.project()) + '/' + words[1] + ".bytes", "PNG");
            }
            const QRect rect = QRectF(number(0), number(1), number(2), number(3)).toRect();
            const QPointF across = (corner(1) - corner(0)) / rect.width();
            const QPointF down = (corner(2) - corner(0)) / rect.height();
            const QColor tint(qRound(number(4) * 255), qRound(number(5) * 255), qRound(number(6) * 255));
            painter.setTransform({across.x(), across.y(), down.x(), down.y(), corner(0).x(), corner(0).y()});
            painter.setOpacity(number(7));
            painter.drawImage(0, 0, tintedPicture(file.copy(rect), tint.rgb()));
        }
        return scene;
    }

    void compareWithNative(const QString& path) const {
        VERIFY_OK(game_.install());
        const Level level = loadLevel(path).value().level;
        const Palette palette = paletteFor(path).value();
        const QImage native = renderNative(level, palette).value();
        const Area area = stageOf(level).area(level.grid);
        const QSizeF unit = QSizeF(cellPixelsOf(level, palette)) / level.grid.cellSize;
        const QStringList lines =
            play({"bare", "dimensions=TwoD", "load=" + QFileInfo(path).fileName(), "pictures"});
        QVERIFY2(lines.value(0).startsWith("loaded"), qPrintable(lines.mid(0, 5).join('\n')));
        const QTransform toPixels =
            QTransform::fromScale(unit.width(), -unit.height()).translate(-area.left, -area.top);
        QCOMPARE(pixelsUnlike(native, pictureOfScene(lines, toPixels, native.size())), 0);
    }

    void saveLand(const QByteArray& more = {}) const {
        game_.saved("h.raw", QByteArray(qsizetype{33} * 33 * 2, 1));
        QImage map(32, 32, QImage::Format_ARGB32);
        map.fill(qRgb(200, 55, 0));
        map.save(game_.saved("m.png", {}));
        game_.saved("Land.txt", "T\nTerrain:0,0,0,0,0,0,size=64 9 64,sea=1,heightmap=h.raw,water=h.raw,"
                                "layers=Moss Path,splat0=m.png,color.Moss=#102030,texture.Path=m.png,"
                                "tiling.Path=4,detail.Fern=m.png,detail.GrassTall=m.png\n" +
                                    more);
    }

private slots:
    void initTestCase() {
        if (!UnityGame::canPlay()) {
            QSKIP("Mono is not installed");
        }
        const ProgramRun run = game_.compile();
        QVERIFY2(run.status == 0, qPrintable(run.output + run.errors));
    }

    void init() { game_.clear(); }

    void flipsTurnsOverhangsAndLooksAreKept() {
        compareWithNative(saveLevelOfEveryPicture(game_.project().levelFolder()));
    }

    void realMapsLookTheSame_data() { addRealMaps(); }

    void realMapsLookTheSame() {
        QFETCH(QString, source);
        const QStringList levels = importedLevels(source, game_.project().levelFolder());
        QVERIFY(!levels.isEmpty());
        compareWithNative(levels.first());
    }

    void theCameraHasTheBackgroundColorWhileTheLevelIsShown() {
        const QString path = game_.saved("A.txt", "T\nWall:0,0,0,0,0,0\nWall:0,1,0,0,0,0\n");
        Level level = loadLevel(path).value().level;
        setStage(level, {.background = qRgb(90, 160, 230)});
        VERIFY_OK(saveLevel(level, path));
        VERIFY_OK(game_.install());
        QCOMPARE(play({"load=A", "background"}), QStringList({"loaded A", "160", "160", "255"}));
    }

    void tilesCollideAndAreAnimated() {
        saveLevelOfCollidingTiles(game_.project().levelFolder());
        VERIFY_OK(game_.install());
        for (const bool isFlat : {true, false}) {
            QStringList steps = {isFlat ? "dimensions=ByPlane" : "dimensions=ThreeD", "load=A", "animation"};
            QStringList expected = {"loaded A", "10 a second: 64 64 64 80"};
            for (const auto& [x, top] : topsOfCollidingTiles()) {
                steps += QString(isFlat ? "top=%1" : "top=%1 0").arg(x);
                expected += QString::number(top);
            }
            QCOMPARE(play(steps), expected);
        }
    }

    void standInsAreSolidAndHaveTheirColors() {
        game_.saved("palette.json",
                    R"({"prefabs": [{"name": "Block", "role": "solid", "colors": ["red"]}]})");
        game_.saved("A.txt", "T\nBlock:2,0,3,0,0,0,scale=1 2 1\nBlock:0,0,0,0,0,0\nBlock:1,0,1,0,0,0\n");
        VERIFY_OK(game_.install());
        const QStringList lines = play({"load=A", "top=2 3", "top=-5 -5", "meshes"});
        QCOMPARE(lines.mid(0, 3), QStringList({"loaded A", "2", "0"}));
        QVERIFY2(lines.value(3).section(' ', -1).toInt() > 100, qPrintable(lines.join('\n')));
    }

    void modelsHaveTheirTrueSize() {
        const QString kit = samplePath("games/kits");
        if (kit.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        game_.saved(
            "palette.json",
            QString(
                R"({"prefabs": [{"name": "Pillar", "role": "solid", "model": "%1/dungeon/pillar.gltf.glb"}]})")
                .arg(kit)
                .toUtf8());
        const QString path = game_.saved("A.txt", "T\nPillar:8,1,0,0,90,0\n");
        VERIFY_OK(game_.install());
        const Prefab pillar = paletteFor(path).value().describe(Name("Pillar"));
        const QStringList lines = play({"load=A", "top=8 0", "meshes"});
        QVERIFY2(std::abs(lines.value(1).toDouble() - 1 - modelOf(pillar)->bounds.max().y()) < 0.01,
                 qPrintable(lines.join('\n')));
        QVERIFY(lines.value(2).section(' ', 2, 2).toULongLong() >= modelOf(pillar)->mesh.indices.size() / 3);
    }

    void scriptsGetTypedValuesAndReferences() {
        saveLevelOfTypedValues(game_.project().levelFolder());
        VERIFY_OK(game_.install());
        QCOMPARE(play({"prefab=Guard", "load=A", "values=guard"}).mid(1),
                 QStringList({"5 2.5 False 128 64", "1 2 0 a|b;c a.ogg", "Marker null"}));
    }

    void keysAreCarriedThroughDoorways() {
        saveHallAndVault(game_.project().levelFolder());
        VERIFY_OK(game_.install());
        QCOMPARE(play({"load=Hall", "touch=red", "touch=blue", "touch=small", "touch=east", "spawn",
                       "touch=west", "step", "touch=red", "touch=blue", "touch=small", "touch=second",
                       "count=door", "touch=west", "count=key", "load=Vault", "count=door"}),
                 QStringList({"loaded Hall", "loaded Vault", "20 1 0", "2", "loaded Hall", "0",
                              "loaded Vault", "2"}));
    }

    void aLoadThatBuildsNothingFails() {
        game_.saved("A.txt", "T\nWall:1,0,0,0,0,0\n");
        game_.saved("B.txt", "T\nGhost:0,0,0,0,0,0,id=a\n");
        VERIFY_OK(game_.install());
        QCOMPARE(play({"load=A", "try=B", "top=1 0"}),
                 QStringList({"loaded A", "error Levelweft: nothing in B could be built.", "False", "1"}));
    }

    void aDamagedCatalogIsNamedAndPrefabsStillLoad() {
        game_.saved("A.txt", "T\nWall:1,0,0,0,0,0\n");
        VERIFY_OK(game_.install());
        const QString catalog = artFolderOf(game_.project()) + "/catalog.json";
        written(catalog, bytesOf(catalog).left(999));
        const QStringList lines = play({"prefab=Wall", "load=A"});
        QVERIFY2(lines.value(0).contains("catalog.json is damaged"), qPrintable(lines.join('\n')));
        QCOMPARE(lines.mid(1), QStringList("loaded A"));
    }

    void aBuiltGameHasItsTerrain_data() {
        QTest::addColumn<QStringList>("pipeline");
        QTest::addColumn<QString>("shader");
        QTest::newRow("built-in") << QStringList() << "Nature/Terrain/Standard";
        QTest::newRow("URP") << QStringList("urp") << "URP/Terrain";
    }

    void aBuiltGameHasItsTerrain() {
        QFETCH(QStringList, pipeline);
        QFETCH(QString, shader);
        saveLand();
        VERIFY_OK(game_.install());
        QCOMPARE(play(pipeline + QStringList{"tall=Fern", "build", "load=Land", "plants", "meshes"}),
                 QStringList({"placeholder False " + shader, "loaded Land", "shader " + shader, "1 1 3 3 1",
                              "1 1 1 1 1", "Moss=16/1 Path=200/4", "mesh Sea 2", "mesh Rivers 2048"}));
    }

    void aSwitchOpensAllOfItsGateAndNoOther() {
        saveTallGates(game_.project().levelFolder());
        VERIFY_OK(game_.install());
        QCOMPARE(play({"load=Gates", "count=gate", "touch=lever", "count=gate"}),
                 QStringList({"loaded Gates", "4", "1"}));
    }

    void bakingSavesAllThatItMakesAndReplacesTheLastBake() {
        saveLand("Terrain:9000,0,0,0,0,0,size=64 9 64,heightmap=h.raw\nWall:1,0,1,0,0,0\nCoin:2,0,2,0,0,0\n");
        saveHallAndVault(game_.project().levelFolder());
        VERIFY_OK(game_.install());
        QCOMPARE(play({"tall=Fern", "bake=Land", "bake=Hall", "reopen", "touch=red", "touch=east",
                       "touch=red", "count=door"}),
                 QStringList({"1 baked, 2 terrains, 0 unsaved, still: Wall Terrain",
                              "1 baked, 0 terrains, 0 unsaved, still:", "loaded Vault", "3"}));
    }
};

const Suite<UnityArtTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "unity_art_test.moc"
