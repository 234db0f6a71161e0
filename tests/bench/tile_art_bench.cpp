#include "core/base/random.h"
#include "core/edit/tileset_edits.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/palette/palette_json.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/tile_art.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QPainter>

namespace levelweft {
namespace {

/// Real art, from the examples of Debian's Tiled: 24 x 12 tiles, of which the upper half is ground.
const QString exampleSheet = "/usr/share/doc/tiled/examples/buch-outdoor.png";

/// A new folder whose palette has `sheet` as the tileset Sheet.
QDir projectWith(const QString& name, const QImage& sheet) {
    const QDir folder(scratchPath(name));
    folder.mkpath(".");
    sheet.save(folder.filePath("Sheet.png"));
    Palette palette = Palette::builtIn();
    addTileset(palette, cut(tilesetAt(folder.filePath("Sheet.png")).value(), {16, 16}, 0, 0).value());
    written(folder.filePath("palette.json"), paletteJson(palette, folder.path()));
    return folder;
}

void compareWithRasterizer() {
    // 280 cells of 16 pixels each way are 20 million pixels.
    const QString level = tiledLevelFile(280);
    const auto compare = [&](const QString& work, const QStringList& ours, const QStringList& theirs,
                             double target) {
        const QString picture = scratchPath("art.png");
        reportRatio(work,
                    measureProgram(programPath("levelweft-cli"), QStringList{"render", level, picture} + ours)
                        .milliseconds,
                    "tmxrasterizer",
                    measureProgram("env", QStringList{"QT_QPA_PLATFORM=offscreen", "tmxrasterizer"} + theirs +
                                              QStringList{level + ".tmx", picture})
                        .milliseconds,
                    target);
    };
    compare("Draw 20M pixels of tiles at native size", {"--native"}, {}, 2);
    compare("The same map at 1920 px", {"--size", "1920"}, {"--size", "1920"}, 4);
}

void measureLargeTileset() {
    QImage sheet(200 * 16, 100 * 16, QImage::Format_ARGB32_Premultiplied);
    sheet.fill(Qt::transparent);
    QPainter(&sheet).fillRect(sheet.rect(), QImage(exampleSheet));
    QByteArray text = "Many\n";
    for (int at = 0; at < 2000; ++at) {
        text += QString("Sheet_%1:%2,0,%3,0,0,0\n").arg(at * 10).arg(at % 50).arg(at / 50).toUtf8();
    }
    const QString level = written(projectWith("many-tiles", sheet).filePath("Many.txt"), text);
    BenchWindow window;
    reportLimit("Open a project of 20,000 tiles, with 2,000 of them in the level", window.open(level), 300);
}

const Registration<Benchmark> tileArtRegistration([] {
    return Benchmark{85, "tile-art", [] {
                         compareWithRasterizer();
                         measureLargeTileset();
                     }};
});

} // namespace

QString tiledLevelFile(int side) {
    const QDir folder = projectWith("tiles" + QString::number(side), QImage(exampleSheet));
    const Palette palette = loadPalette(folder.filePath("palette.json")).value();
    const Tileset& set = palette.tilesets.front();
    std::vector<Name> names;
    std::ranges::generate_n(std::back_inserter(names), set.count(),
                            [&, id = 0]() mutable { return set.prefabName(id++); });
    const QString size = QString(R"(width="%1" height="%1")").arg(side);
    QString map = QString(R"(<map version="1.8" orientation="orthogonal" %1 tilewidth="16" tileheight="16">)"
                          R"(<tileset firstgid="1" name="Sheet" tilewidth="16" tileheight="16">)"
                          R"(<image source="Sheet.png"/></tileset>)")
                      .arg(size);
    Random random(1);
    Level level;
    for (const QString& layer : palette.layers.first(4)) {
        const bool isGround = layer == set.layer;
        const Fields fields = isGround ? Fields() : Fields().with("layer", layer);
        map += QString(R"(<layer name="%1" %2><data encoding="csv">)").arg(layer, size);
        for (int at = 0; at < side * side; ++at) {
            // The ground is full, and a quarter of each layer above it.
            const int id =
                isGround ? random.between(0, 143) : (random.chance(0.25) ? random.between(144, 287) : -1);
            map += (at == 0 ? "" : ",") + QString::number(id + 1);
            if (id >= 0) {
                level.objects.append(
                    {names[id], level.grid.positionOf({at % side, -(at / side)}), {}, fields});
            }
        }
        map += "</data></layer>";
    }
    QString path = folder.filePath("Map.txt");
    saveLevel(level, path).value();
    written(path + ".tmx", (map + "</map>").toUtf8());
    return path;
}

} // namespace levelweft
