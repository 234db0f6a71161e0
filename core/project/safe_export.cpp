#include "core/project/safe_export.h"

#include "core/base/files.h"
#include "core/format/palette_file.h"
#include "core/format/recipe_file.h"
#include "core/format/used_files.h"
#include "core/model/objects/identity.h"
#include "core/project/export_seal.h"
#include "core/project/hand_edit_backup.h"
#include "core/project/level_folder.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <algorithm>

namespace levelweft {
namespace {

bool isLevelPath(const QString& path) {
    return QFileInfo(path).suffix().toLower() == "txt";
}

bool containsFile(const QStringList& files, const QString& path) {
    const QString wanted = realPath(path);
    return std::ranges::any_of(files, [&](const QString& file) { return realPath(file) == wanted; });
}

bool paletteUses(const Palette& palette, const QString& path) {
    const bool mayBeTexture = isPresent(path) && !isLevelPath(path) && !hasModelExtension(path);
    return containsFile(filesUsedBy(palette), path) ||
           (mayBeTexture && containsFile(filesUsedByModels(palette), path));
}

QString kindOfArt(const QString& path) {
    return hasModelExtension(path) ? "model" : "picture";
}

tl::unexpected<Error> refusal(const QString& reason, const QString& path) {
    return fail(reason + ", so it was not written over; choose another name", path);
}

QStringList filesInProperties(const Level& level, const Palette& palette, const QString& levelPath) {
    const auto isFile = [](const Property& property) { return property.valueType() == Property::File; };
    PrefabTable prefabs(palette);
    QStringList files;
    for (const ObjectId id : objectsWithProperties(level.objects, palette, isFile)) {
        const Object& object = level.objects[id];
        for (const Property& property : prefabs[object.prefab].properties) {
            const std::optional<QString> value =
                isFile(property) ? object.fields.value(property.name) : std::nullopt;
            files += value ? property.itemsIn(*value) : QStringList();
        }
    }
    files.removeDuplicates();
    for (QString& file : files) {
        file = QFileInfo(levelPath).dir().absoluteFilePath(file);
    }
    return files;
}

Result<> checkOwnFiles(const QString& path, const Level& level, const FormatOptions& options) {
    const QString& source = options.levelPath;
    if (!source.isEmpty() && !(isLevelPath(source) && isLevelPath(path)) && containsFile({source}, path)) {
        return refusal("the level is read from this file", path);
    }
    if (containsFile(filesUsedBy(level, source), path)) {
        return refusal("the level is made from this file, or shows it", path);
    }
    if (!source.isEmpty() && !isLevelPath(path) &&
        containsFile(filesInProperties(level, options.palette, source), path)) {
        return refusal("a property in the level names this file", path);
    }
    if (paletteUses(options.palette, path)) {
        return refusal("the palette uses this " + kindOfArt(path), path);
    }
    // No format uses a level as its art, so the source is not read again for one.
    if (const Result<const Format*> format = formatOf(source, Direction::Read);
        format && (*format)->filesUsed && QFileInfo::exists(path) && !isLevelPath(realPath(path)) &&
        containsFile((*format)->filesUsed(source), path)) {
        return refusal(QFileInfo(source).fileName() + " uses this file", path);
    }
    return {};
}

bool levelUses(const QString& levelPath, const QString& path) {
    const auto parse = [](const QByteArray& text) { return readLevelText(text, BadLines::Keep); };
    // No line of level text names a Tiled map, its tileset picture or a drawing, so it is not searched for
    // them.
    static const QRegularExpression neverNamed(R"(\.(tmx|tmj|svg|tileset\.png)$)",
                                               QRegularExpression::CaseInsensitiveOption);
    const Level objects = !path.contains(neverNamed) && mayNameFiles(levelPath)
                              ? readFile(levelPath).and_then(parse).value_or(Level())
                              : Level();
    const Result<Level> level = withRecipeFile(objects, levelPath);
    // A damaged recipe file may still be mended, and then needs the file that it names.
    return containsFile(filesUsedBy(level.value_or(objects), levelPath), path) ||
           (!level && readFile(recipePathOf(levelPath))
                          .value_or(QByteArray())
                          .contains(QFileInfo(path).fileName().toUtf8()));
}

Result<> checkNeighbors(const QString& path, const QString& source) {
    if (!QFileInfo(path).isFile() || isLevelPath(realPath(path))) {
        return {};
    }
    QStringList folders = {QFileInfo(path).absolutePath(), QFileInfo(realPath(path)).path()};
    if (!source.isEmpty()) {
        folders += QFileInfo(source).absolutePath();
    }
    folders.removeDuplicates();
    QStringList levels;
    QStringList palettes;
    for (const QString& folder : folders) {
        levels += levelsIn(folder);
        if (const QString palette = findPaletteFile(folder);
            !palette.isEmpty() && !palettes.contains(palette)) {
            palettes += palette;
            levels += levelsIn(QFileInfo(palette).path(), true);
        }
    }
    levels.removeDuplicates();
    for (const QString& palette : palettes) {
        if (paletteUses(loadPalette(palette).value_or(Palette()), path)) {
            return refusal(palette + " uses this " + kindOfArt(path), path);
        }
    }
    const auto user =
        std::ranges::find_if(levels, [&](const QString& level) { return levelUses(level, path); });
    return user == levels.end()
               ? Result<>()
               : refusal(QFileInfo(*user).fileName() + " is made from this file, or shows it", path);
}

/// Whether exporting to `path` would leave the content of `file` unchanged. `file` is `path` or one of its
/// side files.
bool wouldStayTheSame(const QString& file, const Level& level, const QString& path,
                      const FormatOptions& options) {
    const QTemporaryDir scratch;
    const auto inScratch = [&](const QString& name) { return scratch.filePath(QFileInfo(name).fileName()); };
    return scratch.isValid() && exportLevel(level, inScratch(path), options) &&
           haveSameContent(file, inScratch(file));
}

Result<> checkExport(const Level& level, const QString& path, const Format& format,
                     const FormatOptions& options) {
    if (Result<> checked = checkOwnFiles(path, level, options); !checked) {
        return checked;
    }
    for (const QString& file :
         QStringList(path) + (format.sideFiles ? format.sideFiles(path) : QStringList())) {
        Result<> checked = file == path ? checkNeighbors(file, options.levelPath)
                                        : checkNothingDependsOn(file, level, options);
        // Writing the same bytes is allowed, so that a script which exports a picture and imports it as
        // another level can be run twice.
        if (!checked && !wouldStayTheSame(file, level, path, options)) {
            return checked;
        }
    }
    const std::optional<Error> problem = isLevelPath(path) ? recipeFileProblem(path) : std::nullopt;
    return problem ? fail(*problem) : Result<>();
}

} // namespace

Result<> checkNothingDependsOn(const QString& path, const Level& level, const FormatOptions& options) {
    return checkOwnFiles(path, level, options).and_then([&] {
        return checkNeighbors(path, options.levelPath);
    });
}

Result<QStringList> exportSafely(const Level& level, const QString& path, const FormatOptions& options,
                                 bool replacesOwnExport) {
    const auto write = [&] { return exportLevel(level, path, options); };
    const bool isInPlace = !options.levelPath.isEmpty() && containsFile({options.levelPath}, path);
    return formatOf(path, Direction::Write)
        .and_then([&](const Format* format) { return checkExport(level, path, *format, options); })
        .and_then([&] {
            if (!isLevelPath(path)) {
                return withExportBackup(path, write);
            }
            return isInPlace || replacesOwnExport ? write() : withHandEditBackup(path, write);
        });
}

} // namespace levelweft
