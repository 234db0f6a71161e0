#include "core/edit/dressing/setup/sheet_rules.h"
#include "core/edit/dressing/setup/terrain_rules.h"
#include "core/format/tmx/tilesets/terrain_sets.h"
#include "tests/support/dressing_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

Palette paletteFromTiled(const QByteArray& content) {
    const QTemporaryDir folder;
    const QString path = written(
        folder.filePath("T.tsx"),
        "<tileset name='T' tilewidth='8' tileheight='8'><image source='T.png' width='64' height='64'/>" +
            content + "</tileset>");
    Palette palette = Palette::builtIn();
    addTerrainRules(palette, tmx::readTilesetFile(path, palette).value()).value();
    return palette;
}

/// The art's names, row by row from the top, for rows of the initials of `prefabs`.
QString artOver(const QStringList& rows, const QStringList& prefabs, const Palette& palette) {
    Level level{.grid = {Plane::XY, 1}};
    for (int y = 0; y < rows.size(); ++y) {
        for (int x = 0; x < rows[y].size(); ++x) {
            for (const QString& prefab : prefabs.filter(QRegularExpression('^' + rows[y].mid(x, 1)))) {
                level.objects.add({Name(prefab), level.grid.positionOf({x, -y})});
            }
        }
    }
    Objects art = artOf(dressed(level, palette).value());
    std::ranges::sort(art, {},
                      [](const Object& object) { return std::pair(-object.position.y, object.position.x); });
    QStringList names;
    std::ranges::transform(art, std::back_inserter(names),
                           [](const Object& object) { return object.prefab.text().section('_', -1); });
    return names.join(' ');
}

} // namespace

class TerrainRulesTest : public QObject {
    Q_OBJECT

private slots:
    void cornersGiveTransitionsBetweenThreeTerrains() {
        const Palette palette = paletteFromTiled(
            "<tile id='9' probability='0'/><wangsets><wangset name='T' type='corner'>"
            "<wangcolor name='Sand' color='#ffee00'/><wangcolor name='Lake' color='#0000ff'/><wangcolor "
            "name='Moss' color='#00aa00'/>"
            "<wangtile tileid='1' wangid='0,1,0,1,0,1,0,1'/><wangtile tileid='9' wangid='0,1,0,1,0,1,0,1'/>"
            "<wangtile tileid='2' wangid='0,2,0,2,0,2,0,2'/><wangtile tileid='3' wangid='0,3,0,3,0,3,0,3'/>"
            "<wangtile tileid='4' wangid='0,2,0,2,0,1,0,1'/><wangtile tileid='5' wangid='0,3,0,3,0,2,0,2'/>"
            "</wangset></wangsets>");
        QCOMPARE(artOver({"SSLM", "SSLM"}, {"Sand", "Lake", "Moss"}, palette),
                 "1 1 4 5 3 1 1 4 5 3 1 1 4 5 3");
        // Blue stands for an enemy in sketches already.
        QVERIFY(palette.describe(Name("Lake")).color() != 0xff0000ff);
    }

    void edgesJoinRoads() {
        const Palette palette = paletteFromTiled(
            "<wangsets><wangset name='Roads' type='edge'><wangcolor name='Road'/>"
            "<wangtile tileid='1' wangid='0,0,1,0,0,0,0,0'/><wangtile tileid='2' wangid='0,0,0,0,1,0,1,0'/>"
            "<wangtile tileid='3' wangid='1,0,0,0,0,0,0,0'/></wangset></wangsets>");
        QCOMPARE(artOver({"RR", " R"}, {"Road"}, palette), "1 2 3");
    }

    void olderTerrainsAreCorners() {
        const Palette palette =
            paletteFromTiled("<terraintypes><terrain name='Sand' tile='0'/></terraintypes>"
                             "<tile id='1' terrain=',,,0'/><tile id='2' terrain=',,0,'/><tile id='3' "
                             "terrain=',0,,'/><tile id='4' terrain='0,,,'/>");
        QCOMPARE(artOver({"S"}, {"Sand"}, palette), "1 2 3 4");
    }

    void tiledsBlobAgreesWithItsLayout() {
        const QString path = samplePath("games/sheets/wangblob.tsx");
        if (path.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        Palette terrains = Palette::builtIn();
        const Tileset sheet = tmx::readTilesetFile(path, terrains).value();
        VERIFY_OK(addTerrainRules(terrains, sheet));
        Palette layout = Palette::builtIn();
        VERIFY_OK(addSheetRules(layout, {{"Yellow"}, sheet, findSheetLayout("blob-7x7")}, "Art"));
        const QStringList rows = {"YYY YY ", "YYYYYYY", "Y YYY Y", "YYYY  Y", " Y YYYY"};
        QCOMPARE(artOver(rows, {"Yellow"}, terrains), artOver(rows, {"Yellow"}, layout));
    }
};

const Suite<TerrainRulesTest> terrainRulesSuite(__FILE__);

} // namespace levelweft

#include "terrain_rules_test.moc"
