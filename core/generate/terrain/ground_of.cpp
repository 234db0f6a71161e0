#include "core/base/recent.h"
#include "core/base/registry.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/maps/map_ground.h"

#include <QDateTime>
#include <QFileInfo>

namespace levelweft {
namespace {

using Found = Result<std::shared_ptr<const Ground>>;

/// A cache key that changes when a Terrain line does, or when another program rewrites a heightmap.
QString keyOf(const TerrainLines& lines, MapLocations& places, const QString& levelPath) {
    QString key;
    for (const TerrainLine& line : lines) {
        const QFileInfo file(places.find(line.heightmap, levelPath));
        key += file.filePath() + QString::number(file.lastModified().toMSecsSinceEpoch()) +
               QString::number(qHashMulti(0, line.files(), line.position.x, line.position.y, line.position.z,
                                          line.size.x, line.size.y, line.size.z, line.sea));
        for (const TerrainLine::Layer& layer : line.layers) {
            key += layer.name + layer.color + QString::number(layer.tiling);
        }
    }
    return key;
}

struct MapGrounds : Recent<Ground, 2> {
    /// Locked while reading, so that several views do not each read the same maps.
    std::mutex reading;
};

Found fromMaps(const TerrainLines& lines, const Assets& assets, const QString& levelPath) {
    auto& places = assets.part<MapLocations>();
    auto& recent = assets.part<MapGrounds>();
    const QString key = keyOf(lines, places, levelPath);
    const std::scoped_lock lock(recent.reading);
    if (auto known = recent.find(key)) {
        return known;
    }
    return readGround(lines, places, levelPath, key).map([&](const auto& ground) {
        return recent.keep(key, ground);
    });
}

/// Whether the line is as the recipe made it: not moved, resized or pointed at other maps.
bool standsAsGenerated(const TerrainLine& line, const GeneratedGround& ground) {
    const std::optional<Lattice> tile = ground.tileNamed(line.heightmap);
    const TerrainLine generated = tile ? ground.lineOf(*tile) : TerrainLine();
    return line.heightmap == generated.heightmap && line.position == generated.position &&
           line.size == generated.size;
}

Found find(const Level& level, const QString& levelPath) {
    const TerrainLines lines = terrainLinesOf(level);
    if (lines.empty()) {
        return nullptr;
    }
    if (auto generated = GeneratedGround::of(level);
        generated && std::ranges::all_of(lines, [&](const TerrainLine& line) {
            return standsAsGenerated(line, *generated);
        })) {
        return generated;
    }
    if (level.assets.part<MapLocations>().find(lines.front().heightmap, levelPath).isEmpty()) {
        if (auto unwritten = GeneratedGround::findByMapPath(level, lines.front().heightmap)) {
            return unwritten;
        }
    }
    return fromMaps(lines, level.assets, levelPath);
}

std::shared_ptr<const Ground> surfaceOfBlocks(const Level& level) {
    const auto generated = GeneratedGround::of(level);
    return generated && generated->style() == GeneratedGround::Style::Blocks ? generated : nullptr;
}

Area areaOfLines(const Level& level) {
    Area area;
    for (const TerrainLine& line : terrainLinesOf(level)) {
        area = area.united(line.area());
    }
    return area;
}

/// Lets `to` find the maps of the Terrain lines in `from`, including maps that have not been written yet.
void lend(const Level& from, Level& to) {
    const TerrainLines lines = terrainLinesOf(from);
    if (lines.empty()) {
        return;
    }
    to.assets.part<MapLocations>().borrow(lines, from.assets.part<MapLocations>());
    for (const Recipes* recipes : {&from.recipes, &from.recipeMemory.detached}) {
        std::ranges::copy_if(*recipes, std::back_inserter(to.recipeMemory.detached),
                             [](const auto& state) { return state->kind == terrainKind; });
    }
}

const Registration<GroundKind> registration([] {
    return GroundKind{.prefab = terrainPrefab(),
                      .find = find,
                      .surface = surfaceOfBlocks,
                      .area = areaOfLines,
                      .isLine = isTerrainLine,
                      .lend = lend};
});

} // namespace
} // namespace levelweft
