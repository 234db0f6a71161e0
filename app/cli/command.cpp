#include "app/cli/command.h"

#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/generate/regenerate.h"
#include "core/project/safe_export.h"

#include <cstdio>

namespace levelweft {

void printResult(const QString& line) {
    std::fputs((line + '\n').toUtf8().constData(), stdout);
}

void printNotes(const QStringList& notes) {
    for (const QString& note : notes) {
        std::fputs((note + '\n').toUtf8().constData(), stderr);
    }
}

Parameter paletteParameter() {
    return {.name = "palette",
            .type = Parameter::File,
            .initial = "",
            .help = "The palette to use instead of the nearest palette.json."};
}

Parameter jsonParameter() {
    return {.name = "json", .type = Parameter::Flag, .initial = false, .help = "Print the result as JSON."};
}

Result<Palette> paletteOf(const Invocation& invocation, const QString& levelPath) {
    const QString named = invocation.values.text("palette");
    return named.isEmpty() ? paletteFor(levelPath) : loadPalette(named);
}

Result<Level> readInput(const Invocation& invocation, const QString& path, FormatOptions& options) {
    return paletteOf(invocation, options.levelPath.isEmpty() ? path : options.levelPath)
        .and_then([&](const Palette& palette) {
            options = {palette, invocation.values, path, {}, options.spelling};
            return importLevel(path, options);
        })
        .map([](const LoadedLevel& loaded) {
            printNotes(loaded.notes);
            return loaded.level;
        });
}

Command generatorCommand(int order, const QString& kind, const QString& summary,
                         const std::function<RecipeRequest(const Invocation&)>& request) {
    const auto run = [kind, request](const Invocation& invocation) -> Result<ExitStatus> {
        const QString& path = invocation.arguments[0];
        FormatOptions options;
        return formatOf(path, Direction::Write)
            .and_then([&](const Format*) { return paletteOf(invocation, path); })
            .and_then([&](const Palette& palette) {
                options.palette = palette;
                return regenerate({}, request ? request(invocation) : RecipeRequest{kind, invocation.values},
                                  palette);
            })
            .and_then([&](const Regenerated& made) {
                return exportSafely(made.level, path, options).map([&](const QStringList& notes) {
                    printNotes(made.notes + notes);
                    printResult(path + ": " +
                                counted(static_cast<qint64>(made.level.objects.count()), "object"));
                    return ExitStatus::Done;
                });
            });
    };
    return {order, kind, {"OUT.txt"}, summary, findRecipe(kind)->parameters, run};
}

} // namespace levelweft
