#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/engines/unity_palette.h"

#include <QFileInfo>

namespace levelweft {
namespace {

QString paletteFileFor(const GameProject& game, const Invocation& invocation) {
    QString file = invocation.values.text("palette");
    file = file.isEmpty() ? paletteFileOf(game) : file;
    return file.isEmpty() ? findPaletteFile(".") : file;
}

Result<ExitStatus> install(const Invocation& invocation) {
    return findGameProject(invocation.arguments[0])
        .and_then([&](const GameProject& project) -> Result<ExitStatus> {
            if (const QStringList changed = changedLoaderFiles(project);
                !changed.isEmpty() && !invocation.values.flag("replace")) {
                return fail("the loader there differs in " + changed.join(", ") +
                                "; give --replace to overwrite it",
                            project.loaderFolder());
            }
            const QString palette = paletteFileFor(project, invocation);
            return copyArtToGame(project, palette).and_then([&](const QStringList& notes) {
                return installLoader(project).map([&] {
                    printResult(project.loaderFolder() + ": the " + project.engineName() + " loader");
                    printNotes(notes + QStringList{artSummary(project, palette), project.firstSteps()});
                    return ExitStatus::Done;
                });
            });
        });
}

Result<ExitStatus> makePalette(const Invocation& invocation) {
    const QString& output = invocation.arguments[1];
    return (QFileInfo::exists(output) ? loadPalette(output) : Palette())
        .and_then(
            [&](const Palette& palette) { return importUnityPalette(invocation.arguments[0], palette); })
        .and_then([&](const ImportedPalette& imported) {
            return savePalette(imported.palette, output).map([&] {
                printNotes(imported.notes + renewGameArt(QFileInfo(output).absolutePath()));
                printResult(output + ": " + counted(imported.added, "prefab") + " added");
                return ExitStatus::Done;
            });
        });
}

const Registration<Command> installRegistration([] {
    const Parameter replace{.name = "replace",
                            .type = Parameter::Flag,
                            .initial = false,
                            .help = "Overwrite a loader that was edited or comes from another version."};
    Parameter palette = paletteParameter();
    palette.help =
        "The project whose art the game gets. By default that of the game's levels, else the one it "
        "had before, else that of the current folder.";
    return Command{100,
                   "install-loader",
                   {"PROJECT"},
                   "Copy the level loader and your art into a Unity or Godot project.",
                   {replace, palette},
                   install};
});

const Registration<Command> paletteRegistration([] {
    return Command{110,
                   "unity-palette",
                   {"PROJECT", "OUT.json"},
                   "Make or extend a palette from the prefabs under a Unity project's Resources folders.",
                   {},
                   makePalette};
});

} // namespace
} // namespace levelweft
