#include "app/cli/command.h"

#include "core/format/palette_file.h"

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
            options = {palette, invocation.values, path, {}, options.originalText};
            return importLevel(path, options);
        })
        .map([&](const LoadedLevel& loaded) {
            if (loaded.addToPalette) {
                loaded.addToPalette(options.palette);
            }
            printNotes(loaded.notes);
            return loaded.level;
        });
}

} // namespace levelweft
