#include "core/base/random.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/dressing/setup/sheet_rules.h"
#include "core/edit/tileset_edits.h"
#include "core/format/level_file.h"
#include "core/model/palette/palette_json.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QProcess>

#include <ranges>

namespace levelweft {
namespace {

constexpr int groundRules = 13;

/// 47 rules dress Wall as a blob, and 13 more dress Ground by its sides.
Palette sixtyRules(const QDir& folder) {
    folder.mkpath(".");
    QFile::copy("/usr/share/doc/tiled/examples/buch-outdoor.png", folder.filePath("Sheet.png"));
    const Tileset sheet = cut(tilesetAt(folder.filePath("Sheet.png")).value(), {16, 16}, 0, 0).value();
    Palette palette = Palette::builtIn();
    if (!addSheetRules(palette, {{"Wall"}, sheet, findSheetLayout("blob-12x4")}, "Art")) {
        qFatal("the sheet is too small for the layout");
    }
    RuleSet set = ruleSetsOf(palette)->front();
    for (const int mask : masksOf(Joining::Sides) | std::views::reverse | std::views::take(groundRules)) {
        set.rules.push_back({.id = set.freeRuleId(),
                             .pattern = patternOfMask(Joining::Sides, mask, "Ground", "Ground"),
                             .variants = {{{{sheet.prefabName(100 + static_cast<int>(set.rules.size()))}}}}});
    }
    putRuleSet(palette, set);
    written(folder.filePath("palette.json"), paletteJson(palette, folder.path()));
    return palette;
}

/// Every cell holds something, and the edges are as ragged as chance makes them.
Level raggedLevel(int side) {
    Level level{.grid = {Plane::XY, 1}};
    Random random(1);
    const Name wall("Wall");
    const Name ground("Ground");
    for (int at = 0; at < side * side; ++at) {
        level.objects.append(
            {random.chance(0.65) ? wall : ground, level.grid.positionOf({at % side, -(at / side)})});
    }
    return level;
}

double dressingTime(const Level& plain, const Palette& palette) {
    return medianMilliseconds([&] {
        Level level = plain;
        level.assets = {};
        dressed(level, palette).value();
    });
}

/// Without the property, Tiled's rules match nothing along the edge of a map.
QByteArray tiledMap(QSize size, const std::vector<std::pair<QString, std::vector<int>>>& layers) {
    const QString extent = QString("width='%1' height='%2'").arg(size.width()).arg(size.height());
    QString map = "<map version='1.8' orientation='orthogonal' " + extent +
                  " tilewidth='16' tileheight='16'><properties><property name='MatchOutsideMap' "
                  "type='bool' value='true'/></properties><tileset firstgid='1' source='Sheet.tsx'/>";
    for (const auto& [name, gids] : layers) {
        QStringList cells;
        std::ranges::transform(gids, std::back_inserter(cells), [](int gid) { return QString::number(gid); });
        map += QString("<layer name='%1' %2><data encoding='csv'>%3</data></layer>")
                   .arg(name, extent, cells.join(','));
    }
    return (map + "</map>").toUtf8();
}

int gidOfPlain(const QString& prefab) {
    return prefab == "Wall" ? 287 : 288;
}

/// The same rules for Tiled: each is a region of 3 x 3 in one row.
QByteArray tiledRules(const Palette& palette) {
    const std::vector<DressingRule> rules = ruleSetsOf(palette)->front().rules;
    const int width = static_cast<int>(rules.size()) * 4;
    std::vector<int> regions(static_cast<std::size_t>(width) * 3);
    std::vector<int> wanted = regions;
    std::vector<int> unwanted = regions;
    std::vector<int> output = regions;
    for (int number = 0; number < std::ssize(rules); ++number) {
        const auto indexOf = [&](QPoint at) { return (at.y() + 1) * width + number * 4 + at.x() + 1; };
        for (const RuleTerm& term : rules[number].pattern) {
            regions[indexOf(term.at)] = 1;
            (term.isWanted ? wanted : unwanted)[indexOf(term.at)] = gidOfPlain(term.what);
        }
        output[indexOf({})] =
            palette.tileNamed(rules[number].variants.front().parts.front().prefab).value().id + 1;
    }
    return tiledMap({width, 3}, {{"regions", regions},
                                 {"input_Plain", wanted},
                                 {"inputnot_Plain", unwanted},
                                 {"output_Art", output}});
}

/// The median time of `autoMap` alone, in a script that Tiled runs when the map opens. Its tiles must be
/// ours.
double automappingTime(const QDir& folder, const Level& plain, const Palette& palette, int side) {
    std::vector<int> gids;
    plain.objects.forEach(
        [&](ObjectId, const Object& object) { gids.push_back(gidOfPlain(object.prefab.text())); });
    written(folder.filePath("Sheet.tsx"),
            "<tileset name='Sheet' tilewidth='16' tileheight='16'><image source='Sheet.png'/></tileset>");
    written(folder.filePath("Map.tmx"),
            tiledMap({side, side}, {{"Plain", gids}, {"Art", std::vector<int>(gids.size())}}));
    written(folder.filePath("Rules.tmx"), tiledRules(palette));
    written(folder.filePath("rules.txt"), "Rules.tmx\n");
    folder.mkpath("mapeditor.org");
    written(folder.filePath("mapeditor.org/tiled.conf"),
            "[Install]\nDisplayNews=false\nCheckForUpdates=false\n");
    folder.mkpath("tiled/extensions");
    written(folder.filePath("tiled/extensions/measure.js"),
            "tiled.assetOpened.connect(function(map) {\n"
            "    var times = [], sum = 0;\n"
            "    for (var run = 0; run < 3; ++run) {\n"
            "        var start = Date.now();\n"
            "        map.autoMap();\n"
            "        times.push(Date.now() - start);\n"
            "        for (var at = 0; run == 0 && at < map.width * map.height; ++at)\n"
            "            sum += (map.layerAt(1).cellAt(at % map.width, Math.floor(at / map.width)).tileId + "
            "1) * (at % 97);\n"
            "        map.undo();\n"
            "    }\n"
            "    var file = new TextFile(map.fileName + '.result', TextFile.WriteOnly);\n"
            "    file.write(times.sort(function(a, b) { return a - b; })[1] + ' ' + sum);\n"
            "    file.commit();\n"
            "});\n");
    QProcess tiled;
    tiled.start("env",
                {"QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + folder.path(),
                 "XDG_DATA_HOME=" + folder.path(), "tiled", "--new-instance", folder.filePath("Map.tmx")});
    const QString result = folder.filePath("Map.tmx.result");
    for (int waits = 0; waits < 600 && !QFile::exists(result) && !tiled.waitForFinished(100); ++waits) {
    }
    tiled.kill();
    tiled.waitForFinished();
    qint64 sum = 0;
    dressed(plain, palette)->objects.forEach([&](ObjectId, const Object& object) {
        const Cell cell = plain.grid.cellOf(object.position);
        sum += (palette.tileNamed(object.prefab).value_or(TileOfSet{.id = -1}).id + qint64{1}) *
               ((cell.u - cell.v * side) % 97);
    });
    const QByteArrayList figures = bytesOf(result).split(' ');
    if (figures.value(1).toLongLong() != sum) {
        qFatal("Tiled's automapping gave other tiles than the dressing");
    }
    return figures.first().toDouble();
}

double dabTime(const QString& path) {
    BenchWindow window;
    window.open(path);
    Canvas& canvas = window.canvas();
    canvas.zoomBy(16 / canvas.view().pixelsPerUnit, QRectF(canvas.rect()).center());
    window.waitUntilIdle();
    Random random(1);
    std::vector<double> times;
    for (int dab = 0; dab < 300; ++dab) {
        window.shell().workspace().choosePrefabs({Name(dab % 2 == 0 ? "Wall" : "Ground")});
        const QPoint at(random.between(50, canvas.width() - 50), random.between(50, canvas.height() - 50));
        times.push_back(BenchWindow::frame([&] {
            window.mouse(QEvent::MouseButtonPress, at, Qt::LeftButton);
            window.mouse(QEvent::MouseButtonRelease, at, Qt::LeftButton);
        }));
    }
    return percentile(times, 0.99);
}

void measureDressing() {
    const QDir folder(scratchPath("dressing"));
    const Palette palette = sixtyRules(folder);
    const Level small = raggedLevel(256);
    const double smallTime = dressingTime(small, palette);
    reportLimit("Dress 256 x 256 cells with 60 rules", smallTime, 10);
    reportRatio("The same", smallTime, "Tiled's automapping", automappingTime(folder, small, palette, 256),
                40);
    const Level large = raggedLevel(1024);
    reportLimit("Dress 1024 x 1024 cells", dressingTime(large, palette), 200);
    const Level art = dressed(large, palette).value();
    reportLimit("Dress them again", dressingTime(art, palette), 200);
    saveLevel(art, folder.filePath("Large.txt")).value();
    reportLimit("A brush dab with its dressing at that size, 99th percentile",
                dabTime(folder.filePath("Large.txt")), 16);
}

const Registration<Benchmark> dressingRegistration([] { return Benchmark{88, "dressing", measureDressing}; });

} // namespace
} // namespace levelweft
