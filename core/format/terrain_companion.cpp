#include "core/base/files.h"
#include "core/base/registry.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/format/terrain_maps.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/map_ground.h"

#include <QDirIterator>

namespace levelweft {
namespace {

using GroundPointer = std::shared_ptr<const GeneratedGround>;

/// The ground of the recipe that the save on this thread is replacing.
thread_local GroundPointer replacedGround;

GroundPointer generatedGroundOf(const Level& level) {
    const bool isTerrain = level.recipe && level.recipe->kind == terrainKind;
    return isTerrain ? GeneratedGround::of(*level.recipe).value_or(nullptr) : nullptr;
}

GroundPointer savedGround(const QString& levelPath) {
    const QDir folder = QFileInfo(levelPath).dir();
    if (!folder.exists(GeneratedGround::mapsFolder)) {
        return nullptr;
    }
    return readFile(recipePathOf(levelPath))
        .and_then([&](const QByteArray& json) { return withRecipeJson({}, json, folder.absolutePath()); })
        .map(generatedGroundOf)
        .value_or(nullptr);
}

Result<> makeFolderFor(const QDir& folder, const QString& file) {
    const QString path = QFileInfo(folder.filePath(file)).path();
    return QDir().mkpath(path) ? Result<>() : fail("this folder for the terrain's maps cannot be made", path);
}

/// Copies the maps that are not beside the level from where they were last seen. A map outside the level's
/// folder is the designer's to keep in place.
Result<> copyMaps(const TerrainLine& line, const QDir& folder) {
    for (const QString& file : line.files()) {
        const bool isBelow = QDir::isRelativePath(file) && !QDir::cleanPath(file).startsWith("../");
        if (const QString source = findMap(file, {}); isBelow && !source.isEmpty() && !folder.exists(file)) {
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

Result<> provideMaps(const TerrainLine& line, const QDir& folder, const Progress& progress) {
    Result<> copied = copyMaps(line, folder);
    const GroundPointer ground = GeneratedGround::withMap(line.heightmap);
    const std::optional<Lattice> tile = ground ? ground->tileNamed(line.heightmap) : std::nullopt;
    if (!copied || !tile ||
        std::ranges::all_of(line.files(), [&](const QString& file) { return folder.exists(file); })) {
        return copied;
    }
    return makeFolderFor(folder, ground->lineOf(*tile).heightmap).and_then([&] {
        return writeTileMaps(*ground, *tile, folder, progress);
    });
}

Result<> write(const Level& level, const QString& levelPath, const Progress& progress) {
    replacedGround = savedGround(levelPath);
    // Having had the ground is what lets `withMap` find it.
    generatedGroundOf(level);
    for (const TerrainLine& line : terrainLinesOf(level.objects)) {
        if (Result<> provided = provideMaps(line, QFileInfo(levelPath).dir(), progress); !provided) {
            return provided;
        }
    }
    return {};
}

/// Whether a level in or below `folder` names `key`, or might: a file that cannot be read counts, and so does
/// a folder too large to search.
bool mayBeInUse(const QString& key, const QDir& folder) {
    constexpr int mostEntries = 20'000;
    const QByteArray narrow = key.toLatin1();
    const QByteArray wide = QByteArray(reinterpret_cast<const char*>(key.utf16()), key.size() * 2).chopped(1);
    QDirIterator entries(folder.path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    for (int seen = 0; entries.hasNext(); ++seen) {
        const QFileInfo entry = entries.nextFileInfo();
        const QString name = entry.fileName().toLower();
        if (seen > mostEntries) {
            return true;
        }
        const bool mayBeLevel = name.contains(".txt") || name.contains(".tmx") ||
                                (!name.contains('.') && entry.path() == folder.path());
        if (entry.isFile() && mayBeLevel) {
            const Result<QByteArray> text = readFile(entry.filePath());
            if (!text || text->contains(narrow) || text->contains(wide)) {
                return true;
            }
        }
    }
    return false;
}

void rememberWhereMapsAre(const Level& level, const QString& levelPath) {
    rememberMaps(terrainLinesOf(level.objects), levelPath);
}

/// Removes only the maps of the recipe that was just replaced. This process can write those again, so an undo
/// past the save loses nothing.
void cleanUp(const Level& level, const QString& levelPath) {
    rememberWhereMapsAre(level, levelPath);
    const GroundPointer old = std::exchange(replacedGround, nullptr);
    const QDir folder = QFileInfo(levelPath).dir();
    const auto usesOld = [&](const TerrainLine& line) { return line.heightmap.contains(old->key()); };
    if (!old || !folder.exists(old->folder()) ||
        std::ranges::any_of(terrainLinesOf(level.objects), usesOld) || mayBeInUse(old->key(), folder)) {
        return;
    }
    for (const Lattice& tile : old->tiles()) {
        for (const QString& file : old->lineOf(tile).files()) {
            QFile::remove(folder.filePath(file));
        }
    }
    folder.rmdir(old->folder());
    folder.rmdir(GeneratedGround::mapsFolder);
}

const Registration<Companion> registration([] {
    return Companion{.write = write, .cleanUp = cleanUp, .opened = rememberWhereMapsAre};
});

} // namespace
} // namespace levelweft
