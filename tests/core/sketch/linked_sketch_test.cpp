#include "core/sketch/sketch_recipe.h"
#include "tests/core/sketch/sketch_fixtures.h"
#include "tests/support/suite.h"

#include <QDir>

namespace levelweft {
namespace {

QByteArray wallOf(int cells) {
    return svgPage("<rect y='90' height='10' width='" + QByteArray::number(cells * 10) + "'/>");
}

static Result<bool> sketchChanged(const Level& level) {
    return linkedSketchChanged(*level.recipes.at(0), level.assets);
}

class LinkedSketchTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        folder_.emplace();
        QVERIFY(QDir(folder_->path()).mkpath("game/art"));
        written(path("game/art/Map.svg"), wallOf(3));
        QCOMPARE(runCli({"convert", path("game/art/Map.svg"), path("game/Map.txt")}).status, 0);
    }

    void handEditsSurviveANewSketch() {
        written(path("game/Map.txt"), "Map\nWall:0,0,0,0,0,0\nWall:2,0,0,0,0,0\nCoin:3,0,0,0,0,0\n");
        written(path("game/art/Map.svg"), wallOf(5));
        QVERIFY(sketchChanged(loadLevel(path("game/Map.txt"))->level).value());
        QCOMPARE(runCli({"regenerate", path("game/Map.txt")}).status, 0);
        QCOMPARE(summaryOf(loadLevel(path("game/Map.txt"))),
                 "Coin 3,0; Wall 0,0; Wall 2,0; Wall 3,0; Wall 4,0");
        QVERIFY(!sketchChanged(loadLevel(path("game/Map.txt"))->level).value());
    }

    void theLinkIsRelative() {
        QVERIFY(bytesOf(path("game/Map.weft")).contains("\"art/Map.svg\""));
        QVERIFY(QDir(folder_->path()).rename("game", "moved"));
        QCOMPARE(runCli({"regenerate", path("moved/Map.txt"), "--set", "map=#000000=Ground"}).status, 0);
        QCOMPARE(summaryOf(loadLevel(path("moved/Map.txt"))), "Ground 0,0; Ground 1,0; Ground 2,0");
    }

    void aGuessIsKeptWhenTheSketchWouldSuggestAnother() {
        written(path("game/art/Map.svg"), svgPage("<rect y='92' width='16' height='8'/>"));
        QCOMPARE(runCli({"regenerate", path("game/Map.txt")}).status, 0);
        QCOMPARE(summaryOf(loadLevel(path("game/Map.txt"))), "Wall 0,0; Wall 1,0");
    }

    void aMissingOrHalfWrittenSketchChangesNothing() {
        const auto files = [&] { return bytesOf(path("game/Map.txt")) + bytesOf(path("game/Map.weft")); };
        const QByteArray before = files();
        written(path("game/art/Map.svg"), wallOf(5).chopped(4));
        QVERIFY(
            runCli({"regenerate", path("game/Map.txt")}).errors.contains("Map.svg:1: this SVG is damaged"));
        QVERIFY(QFile::remove(path("game/art/Map.svg")));
        QCOMPARE(runCli({"regenerate", path("game/Map.txt")}).status, 2);
        QCOMPARE(files(), before);
    }

    void theExamplesAreWhatTheirSketchesGive() {
        for (const QString name : {"Platformer", "Dungeon"}) {
            const Level level = loadLevel(sourcePath("resources/examples/" + name + ".txt")).value().level;
            const auto again = regenerate(level, requestOf(level), Palette::builtIn());
            VERIFY_OK(again);
            QVERIFY(again->level.objects == level.objects && again->level.recipes.at(0)->pins.cells.empty());
            QCOMPARE(again->notes, {});
        }
    }

private:
    QString path(const QString& name) const { return folder_->filePath(name); }

    std::optional<QTemporaryDir> folder_;
};

const Suite<LinkedSketchTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "linked_sketch_test.moc"
