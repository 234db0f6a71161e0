#include "core/format/level_file.h"
#include "core/generate/pattern/strips.h"
#include "core/project/by_example/redo_in_same_style.h"
#include "tests/support/generator_fixtures.h"
#include "tests/support/pattern_examples.h"
#include "tests/support/suite.h"
#include "tests/support/walking_oracle.h"

#include <QImage>
#include <QTemporaryDir>

namespace levelweft {
namespace {

using Picture = std::vector<QStringList>;

/// The prefabs in each cell by name, without the puzzle's.
Picture pictureOf(const Level& level, const QRect& cells) {
    Picture picture(cells.height(), QStringList(cells.width()));
    for (const QString& record : sortedRecords(level)) {
        const Object object = objectFrom(record);
        const QString name = object.prefab.text();
        if (const Cell cell = level.grid.cellOf(object.position);
            cells.contains(cell.u, cell.v) &&
            !QStringList{"Pla", "Exi", "Key", "Doo", "Swi", "Gat"}.contains(name.left(3))) {
            picture[cell.v - cells.top()][cell.u - cells.left()] += name;
        }
    }
    return picture;
}

std::set<QString> windowsIn(const Picture& picture, int side) {
    std::set<QString> windows;
    for (int v = 0; v + side <= std::ssize(picture); ++v) {
        for (int u = 0; u + side <= picture[0].size(); ++u) {
            QString window;
            for (int row = 0; row < side; ++row) {
                window += picture[v + row].mid(u, side).join(',') + '/';
            }
            windows.insert(window);
        }
    }
    return windows;
}

std::set<QString> windowsOfExample(const QStringList& rows, int side = 3, const QString& symmetry = "none") {
    Picture picture = pictureOf(exampleLevel(rows),
                                QRect(0, 0, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())));
    std::set<QString> windows;
    for (int view = 0; view < (symmetry == "all" ? 8 : (symmetry == "mirror" ? 2 : 1)); ++view) {
        windows.merge(windowsIn(picture, side));
        Picture next(view % 2 == 0 ? std::ssize(picture) : picture[0].size());
        for (int v = 0; v < std::ssize(picture); ++v) {
            for (int u = 0; u < picture[0].size(); ++u) {
                view % 2 == 0 ? next[v].prepend(picture[v][u]) : next[u].append(picture[v][u]);
            }
        }
        picture = next;
    }
    return windows;
}

bool isMadeOf(const Level& level, const QRect& cells, const std::set<QString>& windows, int side = 3) {
    return std::ranges::includes(windows, windowsIn(pictureOf(level, cells), side));
}

QStringList withEnds(QStringList rows) {
    rows[1][rows[1].indexOf('.')] = '@';
    QString& last = rows[rows.size() - 2];
    last[last.lastIndexOf('.')] = 'E';
    return rows;
}

const QStringList& rowsOf(const QString& name) {
    return patternExamples().at(name);
}

} // namespace

class PatternTest : public QObject {
    Q_OBJECT

private slots:
    void everyWindowOccursInTheExample() {
        for (const auto& [name, rows] : patternExamples()) {
            for (int seed = 0; seed < 4; ++seed) {
                const QString symmetry = QStringList{"none", "mirror", "all", "none"}[seed];
                const int side = seed == 3 ? 2 : 3;
                const QJsonObject values{
                    {"size", "30x23"}, {"seed", seed}, {"symmetry", symmetry}, {"window", side}};
                const Level level = ran({}, patternOf(exampleLevel(rows), values));
                QVERIFY2(isMadeOf(level, {0, 0, 30, 23}, windowsOfExample(rows, side, symmetry), side),
                         withValues(name, values));
                QVERIFY2(windowsIn(pictureOf(level, {0, 0, 30, 23}), 3).size() >= 4,
                         withValues(name + " is blank", values));
            }
        }
    }

    void withASpawnAndAnExitItIsFinishableWithLocks() {
        for (const char* name : {"caverns", "dungeon", "maze", "loops"}) {
            for (int seed = 0; seed < 5; ++seed) {
                const QJsonObject values{{"size", "33x27"},
                                         {"seed", seed},
                                         {"keys", seed % 4},
                                         {"symmetry", seed == 4 ? "all" : "none"}};
                const Level level = ran({}, patternOf(exampleLevel(withEnds(rowsOf(name))), values));
                const QString faults = WalkingOracle(level).faultsOfPuzzle(seed % 4) + complaintsAbout(level);
                QVERIFY2(faults.isEmpty(), withValues(name + faults, values));
                QVERIFY(isMadeOf(level, {0, 0, 33, 27},
                                 windowsOfExample(rowsOf(name), 3, values["symmetry"].toString())));
            }
        }
    }

    void theExamplesOwnLocksComeAlong() {
        QStringList rows = withEnds(rowsOf("dungeon"));
        rows[3].replace(2, 5, "k...D");
        QCOMPARE(WalkingOracle(ran({}, patternOf(exampleLevel(rows), {}))).faultsOfPuzzle(1), "");
    }

    void fromTheSideItIsFinishableByTheJump() {
        QStringList rows = rowsOf("platforms");
        rows[9][1] = '@';
        rows[9][18] = 'E';
        for (int seed = 0; seed < 6; ++seed) {
            const Level level = ran({}, patternOf(levelFromRows(rows, Plane::XY),
                                                  {{"size", "40x16"}, {"seed", seed}, {"keys", seed % 2}}));
            QCOMPARE(level.grid.plane, Plane::XY);
            QVERIFY2(isFinishable(level), qPrintable(complaintsAbout(level)));
        }
    }

    void aWayIsMadeBetweenPinnedEnds() {
        Level level = ran({}, patternOf(exampleLevel(rowsOf("dungeon")), {{"size", "40x30"}}));
        level = paintedWith(level, "Floor", {{3, 3}, {36, 26}});
        level = paintedWith(paintedWith(level, "Player", {{3, 3}}), "Exit", {{36, 26}});
        for (int seed = 2; seed < 10; ++seed) {
            level = ran(level, changed(level, {{"seed", seed}, {"keys", seed % 3}}));
            QCOMPARE(WalkingOracle(level).faultsOfPuzzle(seed % 3), "");
            QCOMPARE(prefabsIn(level, {36, 26}), QStringList({"Exit", "Floor"}));
            QVERIFY(isMadeOf(level, {0, 0, 40, 30}, windowsOfExample(rowsOf("dungeon"))));
        }
    }

    void itJoinsUpWithWhatIsRoundIt() {
        for (const char* name : {"bricks", "caverns", "loops", "slants"}) {
            const Level example = exampleLevel(rowsOf(name));
            const Level left = ran({}, patternOf(example, {{"size", "20x20"}}));
            RecipeRequest request = withSite(patternOf(example, {{"seed", 7}}), {6, 5, 9, 10});
            request.name = "inner";
            QVERIFY2(isMadeOf(ran(left, request), {0, 0, 20, 20}, windowsOfExample(rowsOf(name))), name);
        }
    }

    void aFlooredRegionIsBuiltOver() {
        const Level floored = exampleLevel(QStringList(12, QString(12, '.')));
        const Level level = ran(floored, patternOf(exampleLevel(rowsOf("slants")), {{"size", "12x12"}}));
        QCOMPARE(objectsCalled(level, "Wall").size(), 12 * 12 / 4);
        QCOMPARE(objectsCalled(level, "Floor").size(), 12 * 12);
    }

    void aPinThatFitsNoWindowLeavesASeamAndANote() {
        Level level = ran({}, patternOf(exampleLevel(rowsOf("slants")), {{"size", "16x16"}}));
        level = paintedWith(level, "Wall", {{7, 7}, {8, 7}});
        const Result<Regenerated> made = regenerate(level, changed(level, {{"seed", 2}}), Palette::builtIn());
        VERIFY_OK(made);
        QVERIFY(made->notes.join(' ').contains("seam"));
        QVERIFY(prefabsIn(made->level, {7, 7}).contains("Wall") &&
                prefabsIn(made->level, {8, 7}).contains("Wall"));
        QVERIFY(isMadeOf(made->level, {0, 8, 16, 8}, windowsOfExample(rowsOf("slants"))));
    }

    void redoingAPartKeepsTheRestAndThePuzzle() {
        const QRect part(8, 6, 14, 12);
        for (const char* kind : {"maze", "cave"}) {
            for (int seed = 0; seed < 4; ++seed) {
                const QString size = kind == QString("maze") ? "15x12" : "31x25";
                const Level level =
                    ran({}, {kind, Values(QJsonObject{{"size", size}, {"keys", 2}, {"seed", seed}})});
                const Result<Regenerated> redone = redoInSameStyle(level, part, seed, Palette::builtIn());
                VERIFY_OK(redone);
                QCOMPARE(WalkingOracle(redone->level).faultsOfPuzzle(2), "");
                QVERIFY(pictureOf(redone->level, part) != pictureOf(level, part));
                const Level restored =
                    removeRecipe(redone->level, "pattern", Palette::builtIn()).value().level;
                QCOMPARE(sortedRecords(restored), sortedRecords(level));
                for (const QRect& rest :
                     {QRect(0, 0, 31, 6), QRect(0, 18, 31, 7), QRect(0, 0, 8, 25), QRect(22, 0, 9, 25)}) {
                    QVERIFY(pictureOf(redone->level, rest) == pictureOf(level, rest));
                }
                QVERIFY(
                    isMadeOf(redone->level, {0, 0, 31, 25}, windowsIn(pictureOf(level, {0, 0, 31, 25}), 3)));
            }
        }
    }

    void anExampleThatCannotTileShowsWhy() {
        const auto tried = [](const QStringList& rows) {
            return regenerate({}, patternOf(exampleLevel(rows), {}), Palette::builtIn());
        };
        const Result<Regenerated> stuck = tried({"#..", ".#.", "..$"});
        VERIFY_REFUSED(stuck, "cannot tile 48 x 32 cells: nothing in it continues above this window, whose "
                              "bottom left cell is 0,0");
        VERIFY_REFUSED(stuck, "A B B\n    B A B\n    B B C\nA is Wall; B is Floor; C is Floor and Coin");
        VERIFY_REFUSED(tried({"#.", ".#"}), "smaller than a window");
    }

    void noiseIsTiledOrProvedNotToTile() {
        int refused = 0;
        for (int seed = 0; seed < 3; ++seed) {
            Random random(seed);
            QStringList rows(32, QString(32, '.'));
            for (QString& row : rows) {
                std::ranges::generate(row, [&] { return QChar(".#$"[random.below(3)]); });
            }
            const Level noise = exampleLevel(rows);
            const Result<Regenerated> made = regenerate({}, patternOf(noise, {}), Palette::builtIn());
            QVERIFY(made ? isMadeOf(made->level, {0, 0, 48, 32}, windowsOfExample(rows))
                         : made.error().cause.contains("the example cannot tile 48 x 32 cells"));
            refused += made ? 0 : 1;

            // The example itself fills a sheet of its own size.
            const Example example(exampleJson(noise, Palette::builtIn(), std::nullopt, false).value(),
                                  "none");
            QVERIFY(!isProvedNotToTile(Windows::of(example, 3).value(), {32, 32}, {}));
        }
        QVERIFY(refused > 0);
    }

    void theCommandTakesALevelOrASketchAndKeepsACopy() {
        const QTemporaryDir folder;
        const QString example = folder.filePath("Example.txt");
        const QString path = folder.filePath("More.txt");
        VERIFY_OK(saveLevel(exampleLevel(rowsOf("town")), example));
        QCOMPARE(runCli({"pattern", path, "--example", example, "--size", "24x20", "--seed", "3", "--window",
                         "3", "--symmetry", "all"})
                     .status,
                 0);
        const Level level = loadLevel(path).value().level;
        QVERIFY(isMadeOf(level, {0, 0, 24, 20}, windowsOfExample(rowsOf("town"), 3, "all")));
        const QByteArray before = bytesOf(example);
        QCOMPARE(runCli({"pattern", example, "--example", example}).status, 2);
        QCOMPARE(bytesOf(example), before);
        QVERIFY(QFile::remove(example));
        QCOMPARE(sortedRecords(ran(level, changed(level, {{"example", ""}}))), sortedRecords(level));

        QImage sketch(8, 8, QImage::Format_ARGB32);
        for (int pixel = 0; pixel < 64; ++pixel) {
            sketch.setPixel(pixel % 8, pixel / 8, (pixel + pixel / 8) % 2 == 0 ? 0xff000000 : 0xff00ff00);
        }
        QVERIFY(sketch.save(folder.filePath("Checks.png")));
        QCOMPARE(
            runCli({"pattern", path, "--example", folder.filePath("Checks.png"), "--size", "20x10"}).status,
            0);
        QCOMPARE(objectsCalled(loadLevel(path).value().level, "Ground").size(), 100);
        QCOMPARE(runCli({"pattern", path}).status, 2);
        QVERIFY(!QFile::exists(path + ".old"));
    }
};

const Suite<PatternTest> patternSuite(__FILE__);

} // namespace levelweft

#include "pattern_test.moc"
