#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/generate/regenerate.h"

namespace levelweft {
namespace {

Result<RecipeRequest> requestFor(const Level& level, const QString& path, const QStringList& settings) {
    if (!level.recipe) {
        return fail("this level has no recipe to run; its .weft file would hold one", path);
    }
    RecipeRequest request = RecipeRequest::from(level);
    for (const QString& setting : settings) {
        if (!setting.contains('=')) {
            return fail(QString("--set takes NAME=VALUE, not \"%1\"").arg(setting));
        }
        const Parameters& parameters = findRecipe(request.kind)->parameters;
        if (const Result<> parsed =
                request.values.parse(parameters, setting.section('=', 0, 0), setting.section('=', 1));
            !parsed) {
            return fail(parsed.error());
        }
    }
    return request;
}

Result<ExitStatus> run(const Invocation& invocation) {
    const QString& path = invocation.arguments[0];
    const Result<LoadedLevel> loaded = loadLevel(path);
    const Result<Palette> palette = paletteOf(invocation, path);
    if (!loaded || !palette) {
        return fail(loaded ? palette.error() : loaded.error());
    }
    return requestFor(loaded->level, path, invocation.values.list("set"))
        .and_then([&](const RecipeRequest& request) { return regenerate(loaded->level, request, *palette); })
        .and_then([&](const Regenerated& made) {
            return saveLevel(made.level, path).map([&](const QStringList& notes) {
                printNotes(made.notes + notes);
                printResult(path + ": " + counted(static_cast<qint64>(made.level.objects.count()), "object") +
                            ", " + counted(std::ssize(made.level.recipe->pins.cells), "pinned cell"));
                return ExitStatus::Done;
            });
        });
}

const Registration<Command> registration([] {
    const Parameter set{.name = "set",
                        .type = Parameter::List,
                        .help = "NAME=VALUE: change a setting first. The names are the generator's flags."};
    return Command{70,
                   "regenerate",
                   {"FILE"},
                   "Run a level's maze, terrain or linked sketch again, around the hand edits.",
                   {set, paletteParameter()},
                   run};
});

} // namespace
} // namespace levelweft
