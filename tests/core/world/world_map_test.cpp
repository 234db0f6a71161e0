#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/palette/palette_json.h"
#include "core/model/palette/world_map.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

/// A map of 16-pixel tiles with one tile, in its top left cell.
QByteArray mapWithCornerTile(int width, int height, bool isInfinite = false) {
    const QByteArray cells = "1" + QByteArray(",0").repeated(width * height - 1);
    const QString size = QString(R"(width="%1" height="%2")").arg(width).arg(height);
    return QString(R"(<map %1 tilewidth="16" tileheight="16" infinite="%2"><tileset firstgid="1" name="T"/>
        <layer name="L" %1><data encoding="csv">%3</data></layer></map>)")
        .arg(isInfinite ? QString(R"(width="30" height="20")") : size, isInfinite ? "1" : "0",
             isInfinite ? R"(<chunk x="0" y="0" )" + size + '>' + cells + "</chunk>" : QString(cells))
        .toUtf8();
}

} // namespace

class WorldMapTest : public QObject {
    Q_OBJECT

private slots:
    void theMapsOfATiledWorldKeepTheirPlaces() {
        const QTemporaryDir game;
        written(game.filePath("hall.tmx"), mapWithCornerTile(4, 3));
        written(game.filePath("wide.tmx"), mapWithCornerTile(16, 16, true));
        written(game.filePath("room-2-1.tmx"), mapWithCornerTile(2, 5));
        const QString world = written(game.filePath("all.world"), R"json({
            "maps": [{"fileName": "hall.tmx", "x": 0, "y": 0}, {"fileName": "wide.tmx", "x": 64, "y": -32}],
            "patterns": [{"regexp": "room-(\\d+)-(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 80, "offsetY": 160}]})json");
        QCOMPARE(runCli({"convert", world, game.filePath("levels")}).status, 0);
        const QHash<QString, QPointF> places =
            worldPlaces(loadPalette(game.filePath("levels/palette.json")).value());
        const auto cornerOf = [&](const QString& name) {
            const Level level = loadLevel(game.filePath("levels/" + name + ".txt")).value().level;
            return places.value(name) + level.grid.pointOf(level.objects.all().front().position);
        };
        QCOMPARE(places.size(), 3);
        QCOMPARE(cornerOf("wide") - cornerOf("hall"), QPointF(4, 2));
        QCOMPARE(cornerOf("room-2-1") - cornerOf("hall"), QPointF(4, -15));
    }

    void aMemberOfAnotherShapeIsKeptAndPlacesNothing() {
        for (const QByteArray world : {R"("forest")", R"({"places": [1, 2], "start": {}})",
                                       R"({"places": {"A": "x", "B": [1e300, 0]}})"}) {
            const Palette palette = parsePalette(R"({"prefabs": [], "world": )" + world + '}', {}).value();
            QVERIFY(worldPlaces(palette).isEmpty() && worldStarts(palette).isEmpty());
            QVERIFY(parsePalette(paletteJson(palette, {}), {}).value() == palette);
        }
    }

    void eachWorldOfAProjectHasItsOwnStart() {
        Palette palette;
        setWorldStart(palette, "Castle/Gate");
        setWorldStart(palette, "Caves/Mouth");
        setWorldStart(palette, "Castle/Moat", {"Castle/Gate", "Castle/Keep"});
        setWorldPlace(palette, "Castle/Moat", {3, 4});
        renameOnWorldMap(palette, "Castle/Moat", "Castle/Bridge");
        QCOMPARE(worldStarts(palette), (QStringList{"Caves/Mouth", "Castle/Bridge"}));
        QCOMPARE(worldPlaces(palette), (QHash<QString, QPointF>{{"Castle/Bridge", {3, 4}}}));
    }
};

const Suite<WorldMapTest> worldMapSuite(__FILE__);

} // namespace levelweft

#include "world_map_test.moc"
