#include "core/format/level_file.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/registry.h"
#include "core/format/format.h"
#include "core/format/recipe_file.h"

#include <QFileInfo>

namespace levelweft {
namespace {

Result<> saveRecipeFile(const Level& level, const QString& levelPath, QStringList& notes) {
    const QString path = recipePathOf(levelPath);
    const QString folder = QFileInfo(path).absolutePath();
    if (!isPresent(path)) {
        return needsRecipeFile(level) ? writeFile(path, recipeJson(level, folder)) : Result<>();
    }
    const Result<Level> stored = withRecipeFile({}, levelPath);
    if (!stored) {
        notes += stored.error().text() +
                 "; it was left as it is, so the level's settings and recipe were not saved";
        return {};
    }
    const QByteArray json = recipeJson(level, folder, earlierTextsFor(level, *stored, levelPath));
    return json == readFile(path).value_or(QByteArray()) ? Result<>() : writeFile(path, json);
}

Format levelFormat() {
    return {
        .name = "Level text",
        .extensions = {"txt"},
        .writeParameters = {{.name = "tidy",
                             .label = "Tidy",
                             .type = Parameter::Flag,
                             .initial = false,
                             .help = "Write every line in the standard form, add a title if there is none, "
                                     "and leave out blank lines and comments."}},
        .read =
            [](const QString& path, const FormatOptions& options) {
                return loadLevel(path, BadLines::Refuse, options.progress, options.originalText);
            },
        .write =
            [](const Level& level, const QString& path, const FormatOptions& options) {
                return (options.values.flag("tidy") ? tidied(level) : level)
                    .and_then([&](const Level& written) {
                        return saveLevel(relinked(written, options.levelPath, path), path, options.progress);
                    });
            },
    };
}

const Registration<Format> registration(levelFormat);

} // namespace

Result<LoadedLevel> loadLevel(const QString& path, BadLines badLines, const Progress& progress,
                              OriginalText originalText) {
    Result<Level> level;
    const Result<> read = readFile(path, limits::levelBytes, [&](QIODevice& device) {
        level = readLevelText(device, badLines, progress, originalText);
    });
    if (!read || !level) {
        return fail(read ? level.error().in(path) : read.error());
    }
    for (const Companion& companion : registered<Companion>()) {
        if (companion.opened) {
            companion.opened(*level, path);
        }
    }
    const Result<Level> complete = withRecipeFile(*level, path);
    if (!complete && badLines == BadLines::Refuse) {
        return fail(complete.error());
    }
    if (!complete) {
        return LoadedLevel{.level = *level, .recipeProblem = complete.error()};
    }
    return LoadedLevel{*complete};
}

Result<QStringList> saveLevel(const Level& level, const QString& path, const Progress& progress) {
    if (recipePathOf(path) == path) {
        return fail("a level cannot be saved as .weft, which is the name of its recipe file", path);
    }
    QStringList notes;
    const Result<> saved = writeFile(path, [&](QIODevice& device) {
        Result<> step = writeLevelText(level, device, QFileInfo(path).completeBaseName(), progress);
        // When the text could not be written, nothing beside it is touched, and `writeFile` says why.
        if (static_cast<QFileDevice&>(device).error() != QFileDevice::NoError) {
            return step;
        }
        for (const Companion& companion : registered<Companion>()) {
            step = step.and_then([&] { return companion.write(level, path, progress); });
        }
        return step.and_then([&] { return saveRecipeFile(level, path, notes); });
    });
    if (!saved) {
        return fail(saved.error());
    }
    return notes;
}

Level relinked(Level level, const QString& from, const QString& to) {
    for (const Companion& companion : registered<Companion>()) {
        if (companion.relink) {
            level = companion.relink(std::move(level), from, to);
        }
    }
    return level;
}

Result<Level> withRecipeFile(const Level& level, const QString& levelPath) {
    const QString path = recipePathOf(levelPath);
    if (!isPresent(path)) {
        return level;
    }
    return readFile(path)
        .and_then([&](const QByteArray& json) {
            return withRecipeJson(level, json, QFileInfo(path).absolutePath());
        })
        .map_error([&](const Error& error) { return error.in(path); });
}

std::optional<Error> recipeFileProblem(const QString& levelPath) {
    const Result<Level> stored = withRecipeFile({}, levelPath);
    return stored ? std::nullopt : std::optional(stored.error());
}

} // namespace levelweft
