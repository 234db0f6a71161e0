#include "core/format/text/level_text.h"
#include "core/generate/maze/maze.h"
#include "core/generate/maze/maze_settings.h"
#include "core/generate/maze/passages.h"
#include "core/rules/checker.h"
#include "tests/support/fixtures.h"
#include "tests/support/maze_oracle.h"
#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QImage>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <ranges>

namespace levelweft {
namespace {

Result<Level> maze(const QJsonObject& values) {
    return regenerate({}, {"maze", Values(values)}, Palette::builtIn()).map([](const Regenerated& made) {
        return made.level;
    });
}

QJsonObject anyLayout(Random& random, int smallest, int largest) {
    return {{"size", QString("%1x%2")
                         .arg(random.between(smallest, largest))
                         .arg(random.between(std::max(smallest, 2), largest))},
            {"seed", random.between(0, 1'000'000)},
            {"algorithm", random.pick(mazeAlgorithms()).name},
            {"style", random.pick(QStringList{"blocks", "walls", "city"})},
            {"symmetry", random.pick(QStringList{"none", "none", "mirror", "rotate"})},
            {"straightness", random.chance(0.5) ? 0 : random.between(0, 10) / 10.0}};
}

QByteArray described(const QJsonObject& values) {
    return QJsonDocument(values).toJson(QJsonDocument::Compact);
}

} // namespace

class MazeTest : public QObject {
    Q_OBJECT

private slots:
    void anUnbraidedMazeIsPerfect() {
        for (int seed = 0; seed < 1500; ++seed) {
            Random random(seed);
            const QJsonObject values = anyLayout(random, 1, 7);
            const Result<Level> level = maze(values);
            VERIFY_OK(level);
            const MazeOracle oracle(*level);
            QVERIFY2(oracle.isPerfect() && oracle.isFinishable(), described(values));
        }
    }

    void everyLockIsNeededAndTheCheckerAgrees() {
        int refused = 0;
        for (int seed = 0; seed < 700; ++seed) {
            Random random(seed);
            QJsonObject values = anyLayout(random, 6, 10);
            const int keys = random.between(0, 5);
            const int switches = random.between(0, 2);
            values["keys"] = keys;
            values["switches"] = switches;
            values["enemies"] = random.between(0, 4);
            values["rooms"] = random.between(0, 1);
            values["braid"] = random.between(0, 2) / 2.0;
            const Result<Level> level = maze(values);
            if (!level) {
                ++refused;
                continue;
            }
            const MazeOracle oracle(*level);
            QVERIFY2(oracle.isFinishable(), described(values));
            QCOMPARE(oracle.keyNames().size(), keys + switches);
            for (const QString& key : oracle.keyNames()) {
                QVERIFY2(!oracle.isFinishable(key), described(values));
            }
            const std::map<Cell, int> distances = oracle.distances();
            QCOMPARE(oracle.placesOf("Enemy").size(), values["enemies"].toInt());
            QVERIFY(std::ranges::all_of(oracle.placesOf("Enemy"),
                                        [&](Cell enemy) { return distances.at(enemy) >= 2; }));
            QVERIFY(std::ranges::all_of(oracle.placesOf("Coin"),
                                        [&](Cell coin) { return oracle.neighbors(coin).size() == 1; }));
            const Report report = check(*level, Palette::builtIn());
            QVERIFY2(report.verdict == Verdict::Finishable && report.problems.empty(),
                     described(values) +
                         (report.problems.empty() ? "" : report.problems[0].message.toUtf8()));
            QCOMPARE(report.keyOrder.size(), keys + switches);
        }
        QVERIFY2(refused < 35, QByteArray::number(refused));
    }

    void aBlockMazeHasOneTilePerPlaceFromTheOrigin() {
        const Level level = *maze({{"size", "4x3"}, {"coins", 0}, {"next", "Level2"}});
        QCOMPARE(level.objects.count(), 9 * 7 + 2);
        const Area bounds = boundsOf(level);
        QCOMPARE(QRectF(bounds.left, bounds.bottom, bounds.width(), bounds.height()),
                 QRectF(-0.5, -0.5, 9, 7));
        VERIFY_OK(classicLoad(levelText(level)));
        QVERIFY(sortedRecords(level).filter("Exit").first().endsWith(",next=Level2"));
    }

    void theEndsAreAsFarApartAsTheyCanBe() {
        const MazeOracle oracle(*maze({{"size", "12x12"}, {"algorithm", "prim"}}));
        const std::map<Cell, int> distances = oracle.distances();
        QCOMPARE(distances.at(oracle.placesOf("Exit").at(0)),
                 std::ranges::max(distances | std::views::values));
    }

    void braidAndStraightnessAndSymmetryShow() {
        const auto count = [](const QJsonObject& values, const auto& counts) {
            const MazeOracle oracle(*maze(values));
            return std::ranges::count_if(oracle.distances(),
                                         [&](const auto& entry) { return counts(oracle, entry.first); });
        };
        const auto isDeadEnd = [](const MazeOracle& oracle, Cell cell) {
            return oracle.neighbors(cell).size() == 1;
        };
        const auto runsThrough = [](const MazeOracle& oracle, Cell cell) {
            return std::ranges::any_of(oracle.neighbors(cell),
                                       [&](Cell side) { return oracle.isOpen(cell + cell - side); });
        };
        QCOMPARE(count({{"braid", 1}}, isDeadEnd), 0);
        for (const MazeAlgorithm& algorithm : mazeAlgorithms()) {
            QVERIFY2(count({{"size", "24x24"}, {"algorithm", algorithm.name}, {"straightness", 0.9}},
                           runsThrough) >
                         count({{"size", "24x24"}, {"algorithm", algorithm.name}}, runsThrough),
                     qPrintable(algorithm.name));
        }
        const auto lacksTwin = [](const MazeOracle& oracle, Cell cell) {
            return !oracle.isOpen({32 - cell.u, cell.v});
        };
        QCOMPARE(count({{"symmetry", "mirror"}, {"rooms", 2}, {"braid", 0.5}}, lacksTwin), 0);
    }

    void aMazeTakesTheShapeOfAPicture() {
        const QTemporaryDir folder;
        QImage picture(20, 20, QImage::Format_RGB32);
        picture.fill(Qt::black);
        for (int at = 0; at < 100; ++at) {
            picture.setPixel(10 + at % 10, at / 10, 0xffffffff);
        }
        QVERIFY(picture.save(folder.filePath("shape.png")));
        const Level level = *maze({{"size", "10x10"}, {"mask", folder.filePath("shape.png")}});
        QVERIFY(MazeOracle(level).isPerfect());
        QCOMPARE(MazeOracle(level).distances().size(), 75 * 2 - 1);
        QVERIFY(SpatialIndex(level).within({10.5, 10.5, 99, 99}).empty());
        VERIFY_REFUSED(maze({{"mask", folder.filePath("none.png")}}), "cannot be read");
    }

    void theReplayOpensEveryPassageOnce() {
        const Level level = *maze({{"size", "9x7"}});
        Cells walls = carvingOrder(*level.recipes.at(0));
        QVERIFY(!std::is_sorted(walls.begin(), walls.end()));
        sortCells(walls);
        QCOMPARE(walls.size(), 9 * 7 - 1);
    }

    void impossibleRequestsSaySo() {
        VERIFY_REFUSED(maze({{"size", "2x2"}, {"keys", 8}}), "no room for 8 locks");
        VERIFY_REFUSED(maze({{"size", "1x1"}}), "no room for a spawn and an exit");
        VERIFY_REFUSED(maze({{"size", "3x3"}, {"enemies", 100}}), "100 enemies");
        VERIFY_REFUSED(maze({{"size", "3x3"}, {"rooms", 5}}), "5 rooms");
        VERIFY_REFUSED(maze({{"size", "2001x5"}}), "1 to 2000");
    }

    /// Levels saved by users can be regenerated only while these hold. A change to any of them needs a new
    /// recipe version.
    void version1GivesTheSameBytesAsEver() {
        QByteArrayList digests;
        int turn = 0;
        for (const MazeAlgorithm& algorithm : mazeAlgorithms()) {
            const QJsonObject values{{"algorithm", algorithm.name},
                                     {"style", QStringList{"blocks", "walls", "city"}[turn % 3]},
                                     {"symmetry", turn % 4 == 3 ? "rotate" : "none"},
                                     {"seed", ++turn},
                                     {"keys", 2},
                                     {"switches", 1},
                                     {"enemies", 3},
                                     {"rooms", 2},
                                     {"braid", 0.3},
                                     {"straightness", 0.2}};
            digests +=
                QCryptographicHash::hash(levelText(*maze(values)), QCryptographicHash::Sha1).toHex().left(8);
        }
        QCOMPARE(findRecipe("maze")->version, 1);
        QCOMPARE(digests.join(' '),
                 "3387c927 a031ec62 6c93c6b9 0297eace 68510bd8 9ce2acf8 e1fb5186 ba3ac96c");
    }
};

const Suite<MazeTest> mazeSuite(__FILE__);

} // namespace levelweft

#include "maze_test.moc"
