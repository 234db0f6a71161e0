#include "core/base/random.h"
#include "core/format/format.h"
#include "core/model/level_settings.h"
#include "tests/support/suite.h"
#include "tests/support/tiled.h"

#include <QImage>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace levelweft {
namespace {

Level asymmetricLevel(Plane plane) {
    Level level = levelFromText(bytesOf(sourcePath("tests/data/exchange/asymmetric.txt")));
    level.grid = {plane, 2.1};
    return level;
}

Level randomLevel(std::uint64_t seed) {
    Random random(seed);
    const std::array names = {"Wall", "Path", "Coin", "a,b", "tab\there", "bell\a", "ﬁ 50%"};
    const std::array fields = {
        "",          "",         "",        "scale=0 1 0", "scale=-2 1 0.3333", "scale=big",
        "z=1,a=2",   "a=%0D%0A", "a=%0A",   "=x",          "levelweft.line=1",  "k=%EF%BF%BF",
        "a=%20b%09", "name=x",   "odds=50%"};
    Level level{.grid = {seed % 2 == 0 ? Plane::XY : Plane::XZ, random.pick(std::array{1.0, 2.1, 0.25})}};
    for (int count = 0; count < 600; ++count) {
        Object object{Name(random.pick(names)),
                      level.grid.positionOf({random.between(-9, 9), random.between(-5, 20)}, random.below(3)),
                      {},
                      Fields(random.pick(fields))};
        for (int axis = 0; axis < 3; ++axis) {
            const auto any = static_cast<float>((random.unit() - 0.5) * std::pow(10, random.between(-6, 12)));
            object.position[axis] = random.chance(0.1) ? any : object.position[axis];
            object.rotation[axis] =
                random.chance(0.1) ? any : static_cast<float>(random.below(8) / 2 % 3 * 90);
        }
        level.objects.append(object);
    }
    return level;
}

class TmxExportTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString map_ = folder_.filePath("Hall.tmx");

    QStringList recordsIn(const QString& path) const {
        const Result<LoadedLevel> loaded = importLevel(path);
        return loaded ? sortedRecords(loaded->level) : QStringList(loaded.error().text());
    }

private slots:
    void aLevelSavedAgainByTiledComesBackTheSame_data() {
        QTest::addColumn<int>("variant");
        for (int variant = 0; variant < 5; ++variant) {
            QTest::addRow("%d", variant) << variant;
        }
    }

    void aLevelSavedAgainByTiledComesBackTheSame() {
        QFETCH(int, variant);
        Level level = variant < 2 ? asymmetricLevel(static_cast<Plane>(variant)) : randomLevel(variant);
        level.rules = {Movement::Track, 5, 6, 1};
        VERIFY_OK(exportLevel(level, map_));
        QCOMPARE(recordsIn(map_), sortedRecords(level));
        if (QStandardPaths::findExecutable("tiled").isEmpty()) {
            QSKIP("Tiled is not installed");
        }
        const QString saved = folder_.filePath("Saved.tmx");
        QCOMPARE(runTiled("tiled", {"--export-map", "tmx", map_, saved}).status, 0);
        const Result<LoadedLevel> back = importLevel(saved);
        VERIFY_OK(back);
        QCOMPARE(sortedRecords(back->level), sortedRecords(level));
        QCOMPARE(back->level.title, level.title);
        QVERIFY(settingsOf(back->level) == settingsOf(level));
        QCOMPARE(back->notes, QStringList());
    }

    void gridObjectsAreTilesAndTheRestAreObjects() {
        Level level = levelFromRows({"###", "#@.", "#.#"});
        level.objects.append(objectFrom("Coin:0.5,0,1,0,45,0,value=5"));
        VERIFY_OK(exportLevel(level, map_));
        const QByteArray text = bytesOf(map_);
        QVERIFY(text.contains("\n1,1,1,\n1,0,0,\n1,0,1\n"));
        QCOMPARE(text.count("<layer "), 3);
        QCOMPARE(text.count("<object "), 1);
        QVERIFY(text.contains(R"(x="32" y="48" width="32" height="32" rotation="45"><properties>)"
                              R"(<property name="value" value="5"/></properties>)"));
    }

    void tiledDrawsEachPrefabWhereItStands() {
        if (QStandardPaths::findExecutable("tmxrasterizer").isEmpty()) {
            QSKIP("Tiled is not installed");
        }
        const Level level = levelFromText("T\nColor_FF0000:0,0,0,0,0,0\nColor_00FF00:3,0,2,0,0,0\n"
                                          "Color_0000FF:1,0,1,0,90,0,scale=3 1 1\n");
        VERIFY_OK(exportLevel(level, map_));
        QCOMPARE(runTiled("tmxrasterizer", {map_, folder_.filePath("drawn.png")}).status, 0);
        const QImage drawn(folder_.filePath("drawn.png"));
        QCOMPARE(drawn.size(), QSize(4, 3) * 32);
        const auto colorIn = [&](int column, int row) {
            return drawn.pixel(column * 32 + 16, row * 32 + 16);
        };
        QCOMPARE(colorIn(0, 2), 0xffff0000);
        QCOMPARE(colorIn(3, 0), 0xff00ff00);
        QCOMPARE(colorIn(1, 0), 0xff0000ff);
        QCOMPARE(colorIn(1, 2), 0xff0000ff);
        QCOMPARE(qAlpha(colorIn(2, 1)), 0);
    }

    void editsMadeInTiledWinOverTheExactLine() {
        Level level = levelFromText("T\nWall:0,0,0,0,0,0\nCoin:1.2345678,7,0,10,20,30,z=1,a=2,scale=1 5 1\n");
        level.grid = {};
        VERIFY_OK(exportLevel(level, map_));
        const auto gidOf = [](const char* prefab) -> QByteArray {
            const Palette& palette = Palette::builtIn();
            return "gid=\"" + QByteArray::number(palette.find(Name(prefab)) - palette.prefabs.data() + 1) +
                   "\"";
        };
        written(map_, bytesOf(map_)
                          .replace(R"(y="16" width="32")", R"(y="80" width="64")")
                          .replace(R"(rotation="20")", R"(rotation="-90")")
                          .replace(gidOf("Coin"), gidOf("Player"))
                          .replace(R"(name="a" value="2")", R"(name="b" value="3")"));
        QCOMPARE(recordsIn(map_),
                 QStringList({"Player:1.2345678,7,-2,10,270,30,z=1,scale=2 5 1,b=3", "Wall:0,0,0,0,0,0"}));
    }

    void theFileFollowsTheObjectsNotTheirSpread() {
        Level level = levelFromRows(QStringList(40, QString(40, '#')));
        level.objects.append(objectFrom("Coin:900000000,0,-900000000,0,0,0"));
        level.objects.append(objectFrom("Coin:-3e38,0,3e38,0,0,0"));
        VERIFY_OK(exportLevel(level, map_));
        QVERIFY(bytesOf(map_).size() < 20'000);
        QCOMPARE(recordsIn(map_), sortedRecords(level));
    }

    void anEmptyLevelGivesAMapToPaintOn() {
        VERIFY_OK(exportLevel({}, map_));
        QVERIFY(bytesOf(map_).contains("type=\"Wall\""));
        QCOMPARE(recordsIn(map_), QStringList());
    }

    void saysWhatAMapCannotHold() {
        Level level = levelFromText("T\n# remark\nTerrain:0,0,0,0,0,0,heightmap=a.raw\n");
        level.recipes = {std::make_shared<RecipeState>()};
        const QString notes = exportLevel(level, map_).value().join('\n');
        QVERIFY(notes.contains("no recipe") && notes.contains("Comments") &&
                notes.contains("no terrain relief"));
        QCOMPARE(exportLevel(levelFromRows({"#"}), map_).value(), QStringList());
    }

    void aCancelledExportLeavesTheOldMap() {
        written(map_, "old");
        const FormatOptions options;
        options.progress.cancel();
        VERIFY_REFUSED(exportLevel(levelFromRows({"#"}), map_, options), "cancelled");
        QCOMPARE(bytesOf(map_), "old");
    }

    void convertGoesBothWays() {
        const QString track = sourcePath("tests/data/track.txt");
        QCOMPARE(runCli({"convert", track, map_}).status, 0);
        QCOMPARE(runCli({"convert", map_, folder_.filePath("Back.txt")}).status, 0);
        QCOMPARE(recordsIn(folder_.filePath("Back.txt")), recordsIn(track));
    }
};

const Suite<TmxExportTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "tmx_export_test.moc"
