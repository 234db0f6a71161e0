#include "app/cli/command.h"
#include "core/format/terrain_folders.h"
#include "core/generate/terrain/terrain_parameters.h"
#include "core/generate/terrain/terrain_recipe.h"

namespace levelweft {
namespace {

/// The preset, with the typed flags over it.
RecipeRequest requestFor(const Invocation& invocation) {
    Values values = presetValues(invocation.values.text("preset"));
    for (const QString& name : invocation.given) {
        values.set(name, invocation.values.json()[name]);
    }
    return terrainRequest(values);
}

Result<ExitStatus> listUnusedMaps(const Invocation& invocation) {
    return unusedMapFolders(invocation.arguments[0]).map([](const QStringList& folders) {
        std::ranges::for_each(folders, printResult);
        return ExitStatus::Done;
    });
}

const Registration<Command> unusedRegistration([] {
    return Command{120,     "unused-maps",
                   {"DIR"}, "List the folders of terrain maps in or below DIR that no level there uses.",
                   {},      listUnusedMaps};
});

const Registration<Command> terrainRegistration([] {
    return generatorCommand(60, terrainKind, "Generate terrain: maps for Unity, blocks, or side-on ground.",
                            requestFor);
});

} // namespace
} // namespace levelweft
