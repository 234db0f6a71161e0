#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/format/tmx/role_suggestions.h"
#include "core/format/tmx/source_map.h"
#include "core/format/tmx/world_file.h"
#include "core/model/palette/world_map.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/ldtk_conversion.h"
#include "core/project/safe_export.h"

#include <QDir>
#include <QFileInfo>

namespace levelweft {
namespace {

bool hasSuffix(const QString& path, const char* suffix) {
    return QFileInfo(path).suffix().toLower() == suffix;
}

/// The palette that a level in `folder` is drawn with: the one named, the nearest, or a new one beside it.
QString palettePathFor(const Invocation& invocation, const QString& folder) {
    const QString named = invocation.values.text("palette");
    return named.isEmpty() ? palettePathForArt(folder) : named;
}

void offerRoles(const Invocation& invocation, const Level& level, Palette& palette) {
    const tmx::RoleSuggestions roles = tmx::suggestRoles(level, palette);
    if (roles.empty()) {
        return;
    }
    const bool isWanted = invocation.values.flag("tmx-roles");
    printNotes({(isWanted ? "Marked " : "For the checker, --tmx-roles would mark ") +
                tmx::suggestionsText(roles, palette) + '.'});
    if (isWanted) {
        tmx::giveRoles(palette, roles);
    }
}

Result<> convertFile(const Invocation& invocation, const QString& input, const QString& output) {
    // A sketch often lies apart from the levels, so the output's palette comes first unless the input is a
    // level.
    const bool outputHasPalette = !findPaletteFile(QFileInfo(output).absolutePath()).isEmpty();
    const bool makesLevel = hasSuffix(output, "txt");
    const bool isImport = !hasSuffix(input, "txt");
    const QString paletteAt = outputHasPalette && isImport ? output : input;
    FormatOptions options{.levelPath = paletteAt,
                          .originalText = makesLevel && !invocation.values.flag("tidy") ? OriginalText::Keep
                                                                                        : OriginalText::Drop};
    const Result<Level> level = formatOf(output, Direction::Write).and_then([&](const Format*) {
        return readInput(invocation, input, options);
    });
    if (!level) {
        return fail(level.error());
    }
    if (isImport && makesLevel && tmx::hasSourceMap(*level)) {
        offerRoles(invocation, *level, options.palette);
    }
    const bool bringsArt =
        isImport && makesLevel &&
        (paletteOf(invocation, paletteAt) != options.palette ||
         (!outputHasPalette && !options.palette.tilesets.empty() && tmx::hasSourceMap(*level)));
    const QString palettePath = palettePathFor(invocation, QFileInfo(output).absolutePath());
    return exportSafely(*level, output, options)
        .map(printNotes)
        .and_then([&] { return bringsArt ? savePalette(options.palette, palettePath) : Result<>(); })
        .map([&] {
            if (bringsArt) {
                printNotes({"The map's tilesets and types are in " + palettePath});
            }
            printResult(output + ": " + counted(static_cast<qint64>(level->objects.count()), "object"));
        });
}

/// Every map is read once before any is written, so that a world with a damaged map changes nothing.
Result<> convertWorld(const Invocation& invocation, const QString& world, const QString& folder) {
    const Result<std::vector<tmx::WorldMap>> maps = tmx::mapsOfWorld(world);
    if (!maps) {
        return fail(maps.error());
    }
    QHash<QString, QPointF> placesOfMaps;
    for (const auto& [map, corner] : *maps) {
        const Result<LoadedLevel> loaded = importLevel(map);
        if (!loaded) {
            return fail(loaded.error());
        }
        placesOfMaps[map] = tmx::placeInWorld(loaded->level, corner);
    }
    if (!QDir().mkpath(folder)) {
        return fail("the folder for the world's levels cannot be made", folder);
    }
    const QString palettePath = palettePathFor(invocation, folder);
    QStringList names;
    QHash<QString, QPointF> places;
    for (const auto& [map, corner] : *maps) {
        const QString stem = QFileInfo(map).completeBaseName();
        const QString name = freeName(
            stem, "-", [&](const QString& text) { return names.contains(text, Qt::CaseInsensitive); });
        names += name;
        const QString output = QDir(folder).filePath(name + ".txt");
        places[worldKeyOf(output, QFileInfo(palettePath).absolutePath())] = placesOfMaps[map];
        if (Result<> done = convertFile(invocation, map, output); !done) {
            return done;
        }
    }
    return loadPalette(QFileInfo::exists(palettePath) ? palettePath : QString())
        .and_then([&](Palette palette) {
            setWorldPlaces(palette, places);
            return savePalette(palette, palettePath);
        });
}

Result<> convertLdtk(const Invocation& invocation, const QString& project, const QString& folder) {
    const QString palettePath = palettePathFor(invocation, folder);
    return convertLdtkProject(project, folder, palettePath).map([&](const ConvertedProject& converted) {
        printNotes(converted.notes +
                   QStringList("The project's tilesets, prefabs and rules are in " + palettePath));
        for (const auto& [file, objects] : converted.levels) {
            printResult(file + ": " + counted(objects, "object"));
        }
    });
}

Result<ExitStatus> convert(const Invocation& invocation) {
    const QString& input = invocation.arguments[0];
    const QString& output = invocation.arguments[1];
    const bool isWorld = hasSuffix(input, "world");
    const auto run = isWorld ? convertWorld : (hasSuffix(input, "ldtk") ? convertLdtk : convertFile);
    return run(invocation, input, output).map([&] {
        if (isWorld || hasSuffix(output, "txt")) {
            printNotes(renewGameArt(isWorld ? output : QFileInfo(output).absolutePath()));
        }
        return ExitStatus::Done;
    });
}

Command convertCommand() {
    Parameters parameters = {paletteParameter()};
    std::array<QStringList, 2> extensions;
    for (const Direction direction : {Direction::Read, Direction::Write}) {
        for (const Format* format : formats(direction)) {
            extensions[static_cast<int>(direction)] += extensionsOf(*format, direction);
            for (const Parameter& parameter :
                 direction == Direction::Read ? format->readParameters : format->writeParameters) {
                if (std::ranges::count(parameters, parameter.name, &Parameter::name) == 0) {
                    parameters.push_back(parameter);
                }
            }
        }
    }
    parameters.push_back({.name = "tmx-roles",
                          .type = Parameter::Flag,
                          .initial = false,
                          .help = "Give roles to a Tiled map's start, exit, collision and the like."});
    const QString summary =
        QString("Convert by extension. IN: %1 world ldtk. OUT: %2, or a folder for world and ldtk.")
            .arg(extensions[0].join(' '), extensions[1].join(' '));
    return {10, "convert", {"IN", "OUT"}, summary, parameters, convert};
}

const Registration<Command> registration(convertCommand);

} // namespace
} // namespace levelweft
