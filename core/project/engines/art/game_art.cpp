#include "core/project/engines/art/game_art.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/generate/terrain/terrain_line.h"
#include "core/model/json_members.h"
#include "core/model/meshes/side_files.h"
#include "core/project/engines/art/catalog.h"
#include "core/project/level_folder.h"

namespace levelweft {
namespace {

QJsonObject storedCatalog(const GameProject& game) {
    return readFile(ArtFolder::catalogIn(artFolderOf(game)))
        .and_then([](const QByteArray& bytes) { return parseVersionedJson(bytes, 1); })
        .value_or(QJsonObject());
}

/// The game's folders of levels, relative to the game's folder.
QStringList levelFoldersOf(const GameProject& game, const QString& moreLevels) {
    const QDir root(game.folder);
    QStringList folders = storedCatalog(game)["levelFolders"].toVariant().toStringList();
    folders += root.relativeFilePath(game.levelFolder());
    if (game.engine == Engine::Unity) {
        folders += "Assets/Resources/Levels";
    }
    if (liesWithin(moreLevels, game.folder)) {
        folders += root.relativeFilePath(moreLevels);
    }
    folders.removeDuplicates();
    folders.sort();
    return folders;
}

/// Each level's path, by its key in the catalog. The key is the level's path within the game, or just its
/// file name for a level outside the game, which may be copied in later.
QMap<QString, QString> levelsFor(const GameProject& game, const QStringList& folders,
                                 const QString& paletteFile) {
    const QDir root(game.folder);
    QStringList paths;
    for (const QString& folder : folders) {
        paths += levelsIn(root.filePath(folder), true);
    }
    if (const QString home = QFileInfo(paletteFile).absolutePath(); !paletteFile.isEmpty()) {
        // If the palette lies in or above the game's folder, subfolders are skipped: they hold the game's
        // other text files.
        paths += levelsIn(home, !liesWithin(root.filePath("any"), home));
    }
    QMap<QString, QString> levels;
    for (const QString& path : paths) {
        levels[liesWithin(path, game.folder) ? root.relativeFilePath(path) : QFileInfo(path).fileName()] =
            path;
    }
    return levels;
}

/// Tells Godot to import a terrain's maps as images. By default it imports them as textures, which changes
/// their pixels.
Result<> importMapsAsImages(const GameProject& game, const Level& level, const QString& levelPath) {
    const QByteArray importer = "importer=\"image\"";
    const QString ownMaps = QFileInfo(levelPath).dir().filePath("terrain");
    Result<> written;
    for (const TerrainLine& line : terrainLinesOf(level)) {
        for (const QString& map : line.files()) {
            const QString path = QFileInfo(levelPath).dir().filePath(map);
            if (written && !map.endsWith(".raw") && QFileInfo::exists(path) && liesWithin(path, ownMaps) &&
                liesWithin(path, game.folder) &&
                !readFile(path + ".import").value_or(QByteArray()).contains(importer)) {
                written = writeFile(path + ".import", "[remap]\n\n" + importer + "\ntype=\"Image\"\n");
            }
        }
    }
    return written;
}

} // namespace

QString artFolderOf(const GameProject& game) {
    return game.engine == Engine::Unity ? QDir(game.folder).filePath("Assets/Resources/Levelweft")
                                        : game.loaderFolder() + "/art";
}

bool hasArt(const GameProject& game) {
    return QFileInfo::exists(ArtFolder::catalogIn(artFolderOf(game)));
}

QString paletteFileOf(const GameProject& game) {
    if (QString nearest = findPaletteFile(game.levelFolder()); !nearest.isEmpty()) {
        return nearest;
    }
    const QString earlier = absolutePathOf(storedCatalog(game).value("palette"), game.folder);
    return QFileInfo::exists(earlier) ? earlier : QString();
}

Result<QStringList> copyArtToGame(const GameProject& game, const QString& paletteFile,
                                  const QString& moreLevels, const Progress& progress) {
    const Result<Palette> palette = loadPalette(paletteFile);
    if (!palette) {
        return fail(palette.error());
    }
    if (!QDir().mkpath(artFolderOf(game))) {
        return fail("this folder cannot be made", artFolderOf(game));
    }
    ArtFolder folder(artFolderOf(game));
    Catalog catalog(*palette, folder);
    const QStringList folders = levelFoldersOf(game, moreLevels);
    const QMap<QString, QString> levels = levelsFor(game, folders, paletteFile);
    for (const auto [key, path] : levels.asKeyValueRange()) {
        const Result<LoadedLevel> loaded = loadLevel(path, BadLines::Keep, {}, OriginalText::Drop);
        if (progress.cancelled()) {
            return cancellation();
        }
        // A file that does not load is skipped, since other text files may lie among the levels.
        if (!loaded) {
            continue;
        }
        if (loaded->recipeProblem) {
            folder.note(loaded->recipeProblem->text() + ", so the game does not get that level's settings.");
        }
        catalog.addLevel(key, loaded->level);
        if (const Result<> kept =
                game.engine == Engine::Unity ? Result<>() : importMapsAsImages(game, loaded->level, path);
            !kept) {
            return fail(kept.error());
        }
    }
    QJsonObject json = catalog.json();
    json["levelFolders"] = QJsonArray::fromStringList(folders);
    putIf(json, !paletteFile.isEmpty(), "palette",
          QDir(game.folder).relativeFilePath(QFileInfo(paletteFile).absoluteFilePath()));
    return folder.finish(lineOrientedJson(json));
}

QStringList renewGameArt(const QString& folder, const Progress& progress) {
    const Result<GameProject> game = findGameProject(folder);
    if (!game || !hasArt(*game)) {
        return {};
    }
    QString palette = absolutePathOf(storedCatalog(*game).value("palette"), game->folder);
    if (!QFileInfo(palette).isFile()) {
        palette = paletteFileOf(*game).isEmpty() ? findPaletteFile(folder) : paletteFileOf(*game);
    }
    const QString moreLevels = levelsIn(folder).isEmpty() ? QString() : QDir(folder).absolutePath();
    const Result<QStringList> notes = copyArtToGame(*game, palette, moreLevels, progress);
    return notes ? *notes : QStringList("The game's art was not renewed: " + notes.error().text());
}

QString artSummary(const GameProject& game, const QString& paletteFile) {
    return QString("The art of %1 is in %2.")
        .arg(paletteFile.isEmpty() ? "the starter kit" : QDir::toNativeSeparators(paletteFile),
             QDir::toNativeSeparators(QDir(game.folder).relativeFilePath(artFolderOf(game))));
}

} // namespace levelweft
