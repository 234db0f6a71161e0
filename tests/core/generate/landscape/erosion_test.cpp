#include "core/format/level_file.h"
#include "core/rules/checker.h"
#include "tests/support/landscape_fixtures.h"
#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QTemporaryDir>
#include <queue>

namespace levelweft {
namespace {

/// The water that closed hollows hold, by a priority flood that shares nothing with the generator's.
std::int64_t hollowWater(const Heightmap& map, bool crossesCorners, int seaLevel) {
    const auto width = static_cast<int>(map.samples.rows());
    const auto depth = static_cast<int>(map.samples.cols());
    const std::uint16_t* heights = map.samples.data();
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open;
    std::vector<char> isSeen(map.samples.size());
    for (int at = 0; at < width * depth; ++at) {
        if (at % width == 0 || at % width == width - 1 || at < width || at / width == depth - 1 ||
            heights[at] < seaLevel) {
            open.emplace(heights[at], at);
            isSeen[at] = 1;
        }
    }
    std::int64_t water = 0;
    while (!open.empty()) {
        const auto [level, at] = open.top();
        open.pop();
        water += level - heights[at];
        for (int side = 0; side < 9; ++side) {
            const int x = at % width + side % 3 - 1;
            const int z = at / width + side / 3 - 1;
            if (x >= 0 && z >= 0 && x < width && z < depth && (crossesCorners || side % 2 == 1) &&
                isSeen[z * width + x] == 0) {
                isSeen[z * width + x] = 1;
                open.emplace(std::max<int>(level, heights[z * width + x]), z * width + x);
            }
        }
    }
    return water;
}

Heightmap writtenHeights(const Values& values) {
    const QTemporaryDir folder;
    const Level level = withTerrain({}, values);
    saveLevel(level, folder.filePath("A.txt")).value();
    return readHeightmap(folder.filePath(terrainLinesOf(level).at(0).heightmap)).value();
}

double correlation(const Field& one, const Field& other) {
    const Field first = one - one.mean();
    const Field second = other - other.mean();
    return (first * second).sum() / std::sqrt(first.square().sum() * second.square().sum());
}

} // namespace

class ErosionTest : public QObject {
    Q_OBJECT

private slots:
    void hollowsKeepUnderAQuarterOfTheirWater() {
        const QStringList presets = {"meadows", "alpine", "islands", "canyon"};
        int withHollows = 0;
        for (int seed = 1; seed <= 16; ++seed) {
            Values values = presetValues(presets[seed % 4]);
            values.set("seed", seed)
                .set("size", seed > 14 ? 129 : (seed > 8 ? 65 : 33))
                .set("wavelength", 10 + seed);
            // An island's whole square, and not only the sea in its corner.
            values.set("island-size", values.integer("island-size") > 0 ? values.integer("size") - 1 : 0);
            const Heightmap before = writtenHeights(values);
            const Heightmap after = writtenHeights(values.set("erosion", 1));
            withHollows += int{hollowWater(before, true, 0) > 0};
            for (const int sea : {0, static_cast<int>(values.number("sea-level") * 65535)}) {
                for (const bool crossesCorners : {false, true}) {
                    QVERIFY2(hollowWater(after, crossesCorners, sea) * 4 <=
                                 hollowWater(before, crossesCorners, sea),
                             qPrintable(QString::number(seed)));
                }
            }
        }
        QVERIFY(withHollows >= 14);
    }

    void theEdgeStaysSoThatNeighborsMeet() {
        const Patch plain = wholePatch(terrainLevel({{"tiles", "2x1"}}));
        const Level level = terrainLevel({{"tiles", "2x1"}, {"erosion", 1}, {"rivers", 5}});
        Field change = (wholePatch(level).heights - plain.heights).abs();
        QVERIFY(change.maxCoeff() > 1);
        change.block(1, 1, 127, 63).setZero();
        QCOMPARE(change.maxCoeff(), 0.0F);
        const Lattice beyond{-40, -40, 30, 200};
        QVERIFY((generatedGround(level)->patch(beyond).heights ==
                 generatedGround(terrainLevel())->patch(beyond).heights)
                    .all());
    }

    void anyExtentCanBeEroded() {
        for (const int size : {2, 3, 7, 50}) {
            VERIFY_OK(triedTerrain(
                {{"style", "blocks"}, {"size", size}, {"tiles", "3x1"}, {"erosion", 1}, {"rivers", 3}}));
        }
        QVERIFY(triedTerrain({{"style", "profile"}, {"erosion", 1}})
                    ->notes.join(' ')
                    .contains("heightmap or the blocks"));
    }

    void theBytesAreTheSameEverywhere() {
        const Heightmap heights = writtenHeights(smallTerrain({{"erosion", 0.7}, {"rivers", 3}}));
        QCOMPARE(QCryptographicHash::hash(rawBytes(heights), QCryptographicHash::Sha1).left(8).toHex(),
                 QByteArray("97a75314247b959a"));
    }

    void aTerrainThatUsesNoneOfItIsSavedWithoutIt() {
        const QTemporaryDir folder;
        VERIFY_OK(saveLevel(changedTerrain(terrainLevel({{"erosion", 1}}), {{"erosion", 0}}),
                            folder.filePath("A.txt")));
        QVERIFY(!bytesOf(folder.filePath("A.weft")).contains("erosion"));
        QCOMPARE(sortedRecords(loadLevel(folder.filePath("A.txt"))->level), sortedRecords(terrainLevel()));
    }

    void aPreviewHasTheValleysOfTheFinishedLand() {
        const Level plain =
            terrainLevel({{"size", 257}, {"wavelength", 120}, {"height", 60}, {"mountains", 1}});
        RecipeRequest request = requestOf(plain);
        request.values.set("erosion", 1);
        const RecipeRequest draft = draftOf(request, plain);
        QVERIFY(draft.data != request.data);
        const auto changeBy = [&](const RecipeRequest& wanted) -> Field {
            return wholePatch(regenerate(plain, wanted, Palette::builtIn())->level).heights -
                   wholePatch(plain).heights;
        };
        const Field preview = changeBy(draft);
        QVERIFY(correlation(preview, changeBy(request)) > 0.9);
        // Once the land has been eroded, the slider shows it in full.
        request.values.set("erosion", 0.4);
        QCOMPARE(draftOf(request, plain).data, request.data);
    }

    void riversRunDownhillToTheEdgeAndFillLakes() {
        int lakes = 0;
        for (int seed = 1; seed <= 3; ++seed) {
            const QJsonObject dry{{"seed", seed}, {"size", 129}, {"sea-level", 0}, {"height", 40}};
            const Level plain = terrainLevel(dry);
            const Level level = changedTerrain(plain, {{"rivers", 3}});
            const Patch patch = wholePatch(level);
            const Field depths = generatedGround(level)->waterDepths(patch);
            QVERIFY((depths > 0).count() > 150);
            QVERIFY((depths > 0).count() >= (generatedGround(level)->waterDepths(
                                                 wholePatch(changedTerrain(plain, {{"rivers", 1}}))) > 0)
                                                .count());
            // No water is shut in: its surface holds almost no hollow of its own.
            const Field surface = (patch.heights + depths) / 40;
            const Heightmap wet{(surface * 65535).cast<std::uint16_t>()};
            const Heightmap bed{(patch.heights / 40 * 65535).cast<std::uint16_t>()};
            QVERIFY(hollowWater(wet, true, 0) < hollowWater(bed, true, 0));
            Eigen::Index x = 0;
            Eigen::Index z = 0;
            if (depths.maxCoeff(&x, &z) > 2) {
                ++lakes;
                QCOMPARE(patch.water(x + 1, z), patch.water(x - 1, z));
                QVERIFY(std::abs(generatedGround(level)->waterDepthAt(x, z) - depths(x, z)) < 1e-3);
            }
            for (const Object& tree : level.objects.at(treesOf(level))) {
                QCOMPARE(depths(static_cast<int>(tree.position.x), static_cast<int>(tree.position.z)), 0.0F);
            }
        }
        QVERIFY(lakes > 0);
    }

    void aDeepRiverBlocksThePlayerAndAFordDoesNot() {
        for (const double depth : {0.2, 3.0}) {
            Level level = terrainLevel(
                {{"mountains", 0},
                 {"plains-relief", 0},
                 {"sea-level", 0},
                 {"plains-height", 0.5},
                 {"oak-density", 0},
                 {"birch-density", 0},
                 {"pine-density", 0},
                 {"path",
                  QJsonArray{
                      QString("name=Moat,kind=river,width=16,points=2 32;32 2;62 32;32 62;2 32,depth=%1")
                          .arg(depth)}}});
            level.objects.add({Name("Player"), {32, 10, 32}});
            level.objects.add({Name("Exit"), {-20, 10, -20}});
            QCOMPARE(check(level, Palette::builtIn()).verdict == Verdict::Finishable, depth < 1);
        }
    }

    void theWaterIsSavedAsAMapAndAsBlocks() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("A.txt");
        QCOMPARE(runCli({"terrain", path, "--size", "65", "--wavelength", "48", "--sea-level", "0",
                         "--erosion", "0.5", "--rivers", "2"})
                     .status,
                 0);
        const Level made = loadLevel(path)->level;
        const Field depths = generatedGround(made)->waterDepths(wholePatch(made));
        QFile::remove(folder.filePath("A.weft"));
        const auto read = groundOf(loadLevel(path)->level, path);
        QVERIFY(depths.maxCoeff() > 0.2F);
        QVERIFY((read->waterDepths(read->patch({0, 0, 65, 65})) - depths).abs().maxCoeff() < 0.01F);
        QVERIFY(!placesOf(terrainLevel({{"style", "blocks"}, {"sea-level", 0}, {"rivers", 2}}), "TileWater")
                     .empty());
    }
};

const Suite<ErosionTest> suite(__FILE__);

} // namespace levelweft

#include "erosion_test.moc"
