#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/maps/map_ground.h"
#include "core/generate/terrain/maps/map_places.h"

#include <QCache>
#include <QDateTime>
#include <QFileInfo>

#include <mutex>

namespace levelweft {
namespace {

using Found = Result<std::shared_ptr<const Ground>>;

/// Changes when a line does, or another program rewrites a heightmap.
QString keyOf(const TerrainLines& lines, const QString& levelPath) {
    QString key;
    for (const TerrainLine& line : lines) {
        const QFileInfo file(findMap(line.heightmap, levelPath));
        key += file.filePath() + QString::number(file.lastModified().toMSecsSinceEpoch()) +
               QString::number(qHashMulti(0, line.files(), line.position.x, line.position.y, line.position.z,
                                          line.size.x, line.size.y, line.size.z, line.sea));
    }
    return key;
}

Found fromMaps(const TerrainLines& lines, const QString& levelPath) {
    static std::mutex mutex;
    static QCache<QString, std::shared_ptr<const Ground>> recent(2);
    const QString key = keyOf(lines, levelPath);
    const std::scoped_lock lock(mutex);
    if (const auto* known = recent.object(key)) {
        return *known;
    }
    Found ground = readGround(lines, levelPath, key);
    if (ground) {
        recent.insert(key, new std::shared_ptr(*ground));
    }
    return ground;
}

/// False for a line that the designer has moved, resized or pointed at other maps.
bool standsAsGenerated(const TerrainLine& line, const GeneratedGround& ground) {
    const std::optional<Lattice> tile = ground.tileNamed(line.heightmap);
    const TerrainLine generated = tile ? ground.lineOf(*tile) : TerrainLine();
    return line.heightmap == generated.heightmap && line.position == generated.position &&
           line.size == generated.size;
}

Found lookUp(const Level& level, const QString& levelPath) {
    const TerrainLines lines = terrainLinesOf(level.objects);
    if (lines.empty()) {
        return nullptr;
    }
    if (auto generated = GeneratedGround::of(level);
        generated && std::ranges::all_of(lines, [&](const TerrainLine& line) {
            return standsAsGenerated(line, *generated);
        })) {
        return generated;
    }
    if (findMap(lines.front().heightmap, levelPath).isEmpty()) {
        if (auto unwritten = GeneratedGround::withMap(lines.front().heightmap)) {
            return unwritten;
        }
    }
    return fromMaps(lines, levelPath);
}

} // namespace

std::shared_ptr<const Ground> groundOf(const Level& level, const QString& levelPath) {
    return lookUp(level, levelPath).value_or(nullptr);
}

std::shared_ptr<const Ground> footingOf(const Level& level, const QString& levelPath) {
    if (level.grid.plane != Plane::XZ) {
        return nullptr;
    }
    const auto generated = GeneratedGround::of(level);
    return generated && generated->style() == GeneratedGround::Style::Blocks ? generated
                                                                             : groundOf(level, levelPath);
}

std::optional<Error> groundProblem(const Level& level, const QString& levelPath) {
    const Found ground = lookUp(level, levelPath);
    return ground ? std::nullopt : std::optional(ground.error());
}

} // namespace levelweft
