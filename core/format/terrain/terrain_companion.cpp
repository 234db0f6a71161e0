#include "core/base/files.h"
#include "core/base/registry.h"
#include "core/format/level_file.h"
#include "core/format/terrain/terrain_maps.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/maps/map_locations.h"

namespace levelweft {
namespace {

bool staysInsideFolder(const QString& file) {
    return QDir::isRelativePath(file) && !QDir::cleanPath(file).startsWith("../");
}

Result<> makeFolderFor(const QDir& folder, const QString& file) {
    const QString path = QFileInfo(folder.filePath(file)).path();
    return QDir().mkpath(path) ? Result<>() : fail("this folder for the terrain's maps cannot be made", path);
}

/// Copies the maps that are not beside the level from where they were last seen. Nothing is written outside
/// the level's folder.
Result<> copyMaps(const TerrainLine& line, MapLocations& places, const QDir& folder) {
    for (const QString& file : line.files()) {
        if (const QString source = places.find(file, {});
            staysInsideFolder(file) && !source.isEmpty() && !folder.exists(file)) {
            Result<> copied = makeFolderFor(folder, file)
                                  .and_then([&] { return readFile(source); })
                                  .and_then([&](const QByteArray& bytes) {
                                      return writeFile(folder.filePath(file), bytes);
                                  });
            if (!copied) {
                return copied;
            }
        }
    }
    return {};
}

Result<> provideMaps(const Level& level, const TerrainLine& line, const QDir& folder,
                     const Progress& progress) {
    Result<> copied = copyMaps(line, level.assets.part<MapLocations>(), folder);
    const auto ground = GeneratedGround::findByMapPath(level, line.heightmap);
    const std::optional<Lattice> tile = ground ? ground->tileNamed(line.heightmap) : std::nullopt;
    if (!copied || !tile ||
        std::ranges::all_of(line.files(), [&](const QString& file) { return folder.exists(file); })) {
        return copied;
    }
    return makeFolderFor(folder, ground->lineOf(*tile).heightmap).and_then([&] {
        return writeTileMaps(*ground, *tile, folder, progress);
    });
}

void rememberWhereMapsAre(const Level& level, const QString& levelPath) {
    level.assets.part<MapLocations>().remember(terrainLinesOf(level), levelPath);
}

/// Makes sure that the maps which the level's terrain lines name exist. Old maps are never removed, since
/// another level may point at them.
Result<> writeMaps(const Level& level, const QString& levelPath, const Progress& progress) {
    for (const TerrainLine& line : terrainLinesOf(level)) {
        if (Result<> provided = provideMaps(level, line, QFileInfo(levelPath).dir(), progress); !provided) {
            return provided;
        }
    }
    rememberWhereMapsAre(level, levelPath);
    return {};
}

/// Whether `file`, seen from `folder`, is the map at `source`, or will be once `copyMaps` has run.
bool reaches(const QString& file, const QDir& folder, const QString& source) {
    const QFileInfo target(folder, file);
    if (!target.exists()) {
        return staysInsideFolder(file);
    }
    return target == QFileInfo(source) || GeneratedGround::isMapsFolder(QFileInfo(file).path()) ||
           (staysInsideFolder(file) && readFile(target.filePath()) == readFile(source).value_or(""));
}

/// By old path, the new path of each map that the old path would not lead to from a level at `to`.
QHash<QString, QString> newPaths(const Level& level, const QString& from, const QString& to) {
    const QDir folder = QFileInfo(to).dir();
    // The system resolves ".." from a folder's real location, not from a symbolic link to it.
    const QDir real(folder.canonicalPath());
    QHash<QString, QString> paths;
    for (const TerrainLine& line : terrainLinesOf(level)) {
        for (const QString& file : line.files()) {
            if (const QString source = level.assets.part<MapLocations>().find(file, from);
                !source.isEmpty() && !reaches(file, folder, source)) {
                paths[file] = real.relativeFilePath(QFileInfo(source).canonicalFilePath());
            }
        }
    }
    return paths;
}

Level relink(Level level, const QString& from, const QString& to) {
    level.assets.part<MapLocations>().rememberNew(terrainLinesOf(level), from);
    const QHash<QString, QString> paths = newPaths(level, from, to);
    for (const ObjectId id : paths.isEmpty() ? ObjectIds() : level.objects.ids()) {
        if (Object object = level.objects[id]; isTerrainLine(object)) {
            for (const auto& [key, value] : object.fields.entries()) {
                object.fields = paths.contains(value) ? object.fields.with(key, paths[value]) : object.fields;
            }
            level.objects.set(id, object);
        }
    }
    return level;
}

const Registration<Companion> registration([] {
    return Companion{.write = writeMaps, .opened = rememberWhereMapsAre, .relink = relink};
});

} // namespace
} // namespace levelweft
