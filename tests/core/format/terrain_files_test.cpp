#include "core/format/format.h"
#include "core/format/terrain/unused_maps.h"
#include "core/generate/stack_edits.h"
#include "core/generate/terrain/maps/heightmap.h"
#include "core/generate/terrain/sculpt/sculptor.h"
#include "core/generate/terrain/terrain_line.h"
#include "core/model/ground/field.h"
#include "core/model/ground/ground.h"
#include "core/render/land/relief.h"
#include "core/render/level_picture.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/terrain_fixtures.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

TerrainLines linesIn(const QString& path) {
    return terrainLinesOf(levelFromText(bytesOf(path)));
}

bool hasItsMaps(const QString& path) {
    const TerrainLines lines = linesIn(path);
    const auto exists = [&](const QString& file) { return QFileInfo(path).dir().exists(file); };
    return !lines.empty() && std::ranges::all_of(lines, [&](const TerrainLine& line) {
        return std::ranges::all_of(line.files(), exists);
    });
}

} // namespace

class TerrainFilesTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return folder_->filePath(name); }
    QByteArray rawOf(const QString& name) const { return bytesOf(path(linesIn(path(name)).at(0).heightmap)); }
    /// Generates in another process, so that this one can know the ground only from its files.
    void generate(const QString& name, const QStringList& flags = {}) const {
        const ProgramRun run =
            runCli(QStringList{"terrain", path(name), "--size", "33", "--wavelength", "40"} + flags);
        QVERIFY2(run.status == 0, qPrintable(run.errors));
    }

    std::unique_ptr<QTemporaryDir> folder_;

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void theRawIsWhatUnityTakes() {
        const Level level = terrainLevel({{"origin", "-10,7"}, {"spacing", 2}});
        VERIFY_OK(saveLevel(level, path("A.txt")));
        VERIFY_OK(classicLoad(bytesOf(path("A.txt"))));
        const TerrainLine line = linesIn(path("A.txt")).at(0);
        QCOMPARE(line.position, Vec3(-20, 0, 14));
        QCOMPARE(line.size, Vec3(128, 20, 128));
        QCOMPARE(line.details.size(), 5U);
        const QByteArray raw = rawOf("A.txt");
        QCOMPARE(raw.size(), 65 * 65 * 2);
        for (const QPoint sample : {QPoint(0, 0), QPoint(64, 3), QPoint(5, 60)}) {
            const int at = (sample.y() * 65 + sample.x()) * 2;
            const double height =
                (static_cast<uchar>(raw[at]) + 256 * static_cast<uchar>(raw[at + 1])) / 65535.0 * 20;
            QVERIFY(std::abs(height - groundOf(level, {})->heightAt(-20 + 2 * sample.x(),
                                                                    14 + 2 * sample.y())) < 2e-4);
        }
    }

    void tilesShareTheirEdgesAndSplatsSumToOne() {
        VERIFY_OK(
            saveLevel(terrainLevel({{"size", 33}, {"tiles", "2x2"}, {"snow-height", 0.4}}), path("A.txt")));
        const TerrainLines lines = linesIn(path("A.txt"));
        QCOMPARE(lines.size(), 4U);
        const auto samples = [&](int tile) { return readHeightmap(path(lines[tile].heightmap))->samples; };
        QVERIFY((samples(0).row(32) == samples(1).row(0)).all());
        QVERIFY((samples(1).col(32) == samples(3).col(0)).all());
        const QImage first(path(lines[0].splats[0]));
        const QImage second(path(lines[0].splats[1]));
        QCOMPARE(first.size(), QSize(32, 32));
        QCOMPARE(first.copy(31, 0, 1, 32), QImage(path(lines[1].splats[0])).copy(0, 0, 1, 32));
        QCOMPARE(first.copy(0, 0, 32, 1), QImage(path(lines[2].splats[0])).copy(0, 31, 32, 1));
        for (int at = 0; at < 32 * 32; ++at) {
            const QRgb pixel = first.pixel(at % 32, at / 32);
            QCOMPARE(qRed(pixel) + qGreen(pixel) + qBlue(pixel) + qAlpha(pixel) +
                         qRed(second.pixel(at % 32, at / 32)),
                     255);
        }
    }

    void aLevelWithNoRecipeShowsItsGroundFromTheMaps() {
        const Level made = terrainLevel({{"tiles", "2x1"}, {"origin", "5,-9"}});
        VERIFY_OK(saveLevel(made, path("A.txt")));
        QFile::remove(path("A.weft"));
        const Level level = loadLevel(path("A.txt"))->level;
        const auto read = groundOf(level, path("A.txt"));
        const auto generated = groundOf(made, {});
        QVERIFY(read && !read->isEndless());
        QCOMPARE(read->seaLevel(), generated->seaLevel());
        const Lattice lattice{5, -9, 129, 65};
        const Patch patch = generated->patch(lattice);
        QVERIFY((read->patch(lattice).heights - patch.heights).abs().maxCoeff() < 2e-4F);
        QVERIFY((read->splat(patch).weights[Sand] - generated->splat(patch).weights[Sand]).abs().mean() <
                0.02F);
        QVERIFY((read->growth(patch).front().density - generated->growth(patch)[3].density).abs().mean() <
                0.06F);
        QVERIFY(!read->scenery(patch, Ground::Plants::Details).empty());
        QVERIFY(renderLevel(level, Palette::builtIn(), 64, path("A.txt")).image.pixel(50, 16) !=
                pictureBackground);
    }

    void aTileOfTheDesignersOwnShowsBesideGeneratedOnes() {
        Level level = terrainLevel();
        written(path("extra.raw"), QByteArray(8, '\xff'));
        level.objects.append(objectFrom("Terrain:64,0,0,0,0,0,size=64 99 64,heightmap=extra.raw"));
        VERIFY_OK(saveLevel(level, path("A.txt")));
        QCOMPARE(groundOf(level, path("A.txt"))->heightAt(100, 30), 99.0);
    }

    void theHeightReliefIsTheRightWayUp() {
        Level level =
            terrainLevel({{"mountains", 1}, {"pine-density", 0}, {"oak-density", 0}, {"birch-density", 0}});
        setRelief(level, Relief::Height);
        const LevelPicture picture = renderLevel(level, Palette::builtIn(), 260);
        for (const QPointF point : {QPointF(10, 50), QPointF(50, 10), QPointF(25, 8)}) {
            const int gray = qGray(picture.image.pixel(picture.view.toPixels(point).toPoint()));
            QVERIFY(std::abs(gray - groundOf(level, {})->heightAt(point.x(), point.y()) / 20 * 255) < 4);
        }
    }

    void aMissingHeightmapIsNamed() {
        const Level level = levelFromText("T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=gone.raw\n");
        QVERIFY(!groundOf(level, path("A.txt")));
        QVERIFY(groundProblem(level, path("A.txt"))->text().contains("gone.raw"));
        VERIFY_OK(saveLevel(level, path("A.txt")));
    }

    void aBadSizeIsNamed() {
        written(path("own.raw"), QByteArray(8, 1));
        const Level level = levelFromText("T\nTerrain:0,0,0,0,0,0,size=8x8x8,heightmap=own.raw\n");
        QVERIFY(groundProblem(level, path("A.txt"))->text().contains("size="));
    }

    void aLevelDetachedBeforeItsFirstSaveStillGetsItsMaps() {
        Level level = terrainLevel({{"seed", 77}});
        detachRecipe(level, level.recipes.at(0)->name);
        QVERIFY(groundOf(level, {}));
        VERIFY_OK(saveLevel(level, path("A.txt")));
        QVERIFY(hasItsMaps(path("A.txt")));
    }

    void savingElsewhereBringsTheMapsAlong() {
        generate("A.txt", {"--seed", "78"});
        QFile::remove(path("A.weft"));
        QDir().mkpath(path("other"));
        QCOMPARE(runCli({"convert", path("A.txt"), path("other/B.txt")}).status, 0);
        QVERIFY(hasItsMaps(path("other/B.txt")));
    }

    void savingElsewhereKeepsTheLinkToMapsOutsideTheFolder() {
        QDir().mkpath(path("levels"));
        QDir().mkpath(path("far/away"));
        const QByteArray raw(8, 7);
        written(path("own.raw"), raw);
        written(path("levels/A.txt"), "T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=../own.raw,hp=3\n");
        QCOMPARE(runCli({"convert", path("levels/A.txt"), path("far/away/B.txt")}).status, 0);
        QCOMPARE(bytesOf(path("far/away/B.txt")),
                 "T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=../../own.raw,hp=3\n");
        QVERIFY(!QFileInfo::exists(path("far/own.raw")));
        QCOMPARE(runCli({"convert", path("levels/A.txt"), path("far/B.txt")}).status, 0);
        QCOMPARE(bytesOf(path("far/B.txt")), bytesOf(path("levels/A.txt")));
    }

    void savingElsewhereIsNotMisledByAnotherMapOfTheSameName() {
        std::vector<Level> levels;
        for (const QString name : {"a", "b"}) {
            QDir().mkpath(path(name));
            written(path(name + "/same.raw"), name.repeated(8).toLatin1());
            const QByteArray text = "T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=same.raw\n";
            levels.push_back(loadLevel(written(path(name + "/L.txt"), text))->level);
        }
        VERIFY_OK(exportLevel(levels[0], path("L.txt"), {.levelPath = path("a/L.txt")}));
        QCOMPARE(bytesOf(path("same.raw")), "aaaaaaaa");
        VERIFY_OK(exportLevel(levels[1], path("M.txt"), {.levelPath = path("b/L.txt")}));
        QCOMPARE(rawOf("M.txt"), "bbbbbbbb");
        QCOMPARE(rawOf("L.txt"), "aaaaaaaa");
    }

    void oldMapsStayForALevelElsewhereAndUnusedOnesAreListed() {
        QDir().mkpath(path("a"));
        QDir().mkpath(path("b"));
        generate("a/A.txt");
        const QString first = QFileInfo(linesIn(path("a/A.txt")).at(0).heightmap).path();
        written(path("b/B.txt"), bytesOf(path("a/A.txt")).replace("=terrain/", "=../a/terrain/"));
        generate("a/A.txt", {"--seed", "3"});
        QVERIFY(hasItsMaps(path("a/A.txt")) && hasItsMaps(path("b/B.txt")));
        QCOMPARE(unusedMapFolders(path("")).value(), QStringList());
        QFile::remove(path("b/B.txt"));
        QDir().mkpath(path("a/terrain/mine"));
        QCOMPARE(runCli({"unused-maps", path("")}).output, path("a/" + first) + '\n');
        VERIFY_REFUSED(unusedMapFolders(path("nowhere")), "no such folder");
    }

    void undoingPastASaveWritesRemovedMapsAgain() {
        generate("A.txt", {"--seed", "79"});
        const QByteArray before = rawOf("A.txt");
        Level old = loadLevel(path("A.txt"))->level;
        VERIFY_OK(saveLevel(withTerrain(old, smallTerrain()), path("A.txt")));
        QVERIFY(QDir(unusedMapFolders(path("")).value().at(0)).removeRecursively());
        detachRecipe(old, old.recipes.at(0)->name);
        VERIFY_OK(saveLevel(old, path("A.txt")));
        QCOMPARE(rawOf("A.txt"), before);
    }

    void aSaveThatCannotWriteItsMapsLeavesTheOldLevelWhole() {
        VERIFY_OK(saveLevel(terrainLevel(), path("A.txt")));
        const QByteArray text = bytesOf(path("A.txt"));
        const Level next = terrainLevel({{"seed", 5}});
        written(path(QFileInfo(terrainLinesOf(next)[0].heightmap).path()), "a file in the folder's way");
        VERIFY_REFUSED(saveLevel(next, path("A.txt")), "cannot be made");
        QCOMPARE(bytesOf(path("A.txt")), text);
        QVERIFY(hasItsMaps(path("A.txt")));
    }

    void aDiskThatFillsUpInTheLastWriteLeavesNoPartialFile() {
        generate("A.txt", {"--size", "129"});
        const ProgramRun full =
            runProgram("sh", {"-c", R"(trap '' XFSZ; ulimit -f 200; exec "$0" convert "$1" "$2")",
                              programPath("levelweft-cli"), path("A.txt"), path("A.glb")});
        QCOMPARE(full.status, 2);
        QVERIFY2(full.errors.contains("too large"), qPrintable(full.errors));
        QVERIFY(!QFileInfo::exists(path("A.glb")));
    }

    void sculptingIsSavedAndRegeneratesAlike() {
        const Level plain = terrainLevel();
        Sculptor sculptor = Sculptor::of(plain).value();
        sculptor.press({}, {10, 10});
        sculptor.moveTo({50, 30});
        VERIFY_OK(saveLevel(regenerate(plain, sculptor.request(), Palette::builtIn())->level, path("A.txt")));
        const QByteArray text = bytesOf(path("A.txt"));
        const QByteArray raw = rawOf("A.txt");
        QDir(path("terrain")).removeRecursively();
        QVERIFY(runCli({"regenerate", path("A.txt")}).output.contains(" 0 pinned"));
        QCOMPARE(bytesOf(path("A.txt")), text);
        QCOMPARE(rawOf("A.txt"), raw);
    }

    void aPngOrRawCanBeTheSource() {
        QImage image(33, 33, QImage::Format_Grayscale16);
        for (int at = 0; at < 33 * 33; ++at) {
            reinterpret_cast<quint16*>(image.scanLine(32 - at / 33))[at % 33] =
                static_cast<quint16>(at * 59 + 1);
        }
        QVERIFY(image.save(path("in.png")));
        generate("A.txt", {"--source", path("in.png")});
        const Heightmap map = readHeightmap(written(path("in.raw"), rawOf("A.txt"))).value();
        for (int at = 0; at < 33 * 33; ++at) {
            QCOMPARE(map.samples(at % 33, at / 33), at * 59 + 1);
        }
        generate("B.txt", {"--source", path("in.raw")});
        QFile::remove(path("in.raw"));
        QVERIFY(runCli({"regenerate", path("B.txt"), "--set", "seed=2"}).errors.contains("copy"));
        QCOMPARE(rawOf("B.txt"), rawOf("A.txt"));
        VERIFY_REFUSED(readHeightmap(written(path("odd.raw"), "12345")), "5 bytes");
        VERIFY_REFUSED(readHeightmap(written(path("bad.png"), "12345678")), "PNG cannot be read");
    }

    void typedFlagsWinOverThePresetAndSizesAreRoundedUp() {
        const ProgramRun run =
            runCli({"terrain", path("A.txt"), "--preset", "alpine", "--size", "40", "--height", "115"});
        QVERIFY(run.errors.contains("40 became 65"));
        QCOMPARE(loadLevel(path("A.txt"))->level.recipes.at(0)->values,
                 presetValues("alpine").set("size", 40).set("height", 115));
    }

    void theExampleIsWholeAndReproducible() {
        const QString example = sourcePath("resources/examples/Landscape.txt");
        QVERIFY(hasItsMaps(example));
        const Level level = loadLevel(example)->level;
        QCOMPARE(sortedRecords(withTerrain(level, level.recipes.at(0)->values)), sortedRecords(level));
    }

    void aMissingMapIsNotTakenForAnotherProjectsOfTheSameName() {
        const QByteArray text = "T\nTerrain:0,0,0,0,0,0,size=8 8 8,heightmap=../hill.raw\n";
        QDir().mkpath(path("a/levels"));
        QDir().mkpath(path("b/levels"));
        written(path("a/hill.raw"), QByteArray(8, 7));
        VERIFY_OK(loadLevel(written(path("a/levels/L.txt"), text)));
        const QString other = written(path("b/levels/L.txt"), text);
        VERIFY_OK(exportLevel(loadLevel(other)->level, other, {.levelPath = other}));
        QCOMPARE(bytesOf(other), text);
    }
};

const Suite<TerrainFilesTest> suite(__FILE__);

} // namespace levelweft

#include "terrain_files_test.moc"
