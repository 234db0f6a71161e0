#include "app/cli/generator_command.h"

#include "core/base/words.h"
#include "core/generate/edits/recipe_file_mismatch.h"
#include "core/generate/placement.h"
#include "core/project/dressing/typed_art.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/safe_export.h"

#include <QFileInfo>

namespace levelweft {
namespace {

Result<Level> startingLevel(const Invocation& invocation) {
    const QString& path = invocation.arguments[0];
    if (!invocation.values.flag("add")) {
        return formatOf(path, Direction::Write).map([](const Format*) { return Level(); });
    }
    if (!path.endsWith(".txt", Qt::CaseInsensitive)) {
        return fail("--add takes a level's .txt file", path);
    }
    return loadLevel(path).map([](const LoadedLevel& loaded) { return loaded.level; });
}

Result<RecipeRequest> withNameAndPlace(RecipeRequest request, const Invocation& invocation,
                                       const Level& level) {
    const QString name = invocation.values.text("name").trimmed();
    if (recipeNamed(level.recipes, name)) {
        return fail(
            QString("the level has a recipe called \"%1\" already; change it with regenerate").arg(name),
            invocation.arguments[0]);
    }
    request.name = name.isEmpty() ? freeRecipeName(level.recipes, request.kind) : name;
    request.place = placementOf(invocation.values);
    return request;
}

Result<ExitStatus> generate(const Invocation& invocation, const RequestMaker& makeRequest) {
    const QString& path = invocation.arguments[0];
    const Result<Level> level = startingLevel(invocation);
    const Result<Palette> palette = paletteOf(invocation, path);
    if (!level || !palette) {
        return fail(level ? palette.error() : level.error());
    }
    return makeRequest(invocation, *level)
        .and_then([&](const RecipeRequest& request) { return withNameAndPlace(request, invocation, *level); })
        .and_then(
            [&](const RecipeRequest& request) { return regenerateFile(*level, path, {request}, *palette); })
        .and_then([&](const Regenerated& made) {
            const FormatOptions options{.palette = *palette,
                                        .levelPath = invocation.values.flag("add") ? path : QString()};
            const auto save = [&] { return exportSafely(made.level, path, options); };
            return withTypedArtBackup(path, *level, made.level, *palette, save)
                .map([&](const QStringList& notes) {
                    printNotes(made.notes + notes + renewGameArt(QFileInfo(path).absolutePath()));
                    printResult(path + ": " +
                                counted(static_cast<qint64>(made.level.objects.count()), "object"));
                    return ExitStatus::Done;
                });
        });
}

} // namespace

Result<Regenerated> regenerateFile(const Level& level, const QString& path,
                                   const std::vector<RecipeRequest>& requests, const Palette& palette) {
    return regenerate(level, requests, palette).map_error([&](const Error& error) {
        return outOfStep(level)
                   ? Error{error.cause + ". Restore the other file, or run regenerate with --trust "
                                         "text or --trust recipe",
                           path}
                   : error;
    });
}

Command generatorCommand(int order, const QString& kind, const QString& summary,
                         const RequestMaker& makeRequest) {
    const Recipe& recipe = *findRecipe(kind);
    Parameters parameters = recipe.parameters;
    parameters.push_back({.name = "add",
                          .type = Parameter::Flag,
                          .initial = false,
                          .help = "Add it to the level that is there, instead of making a new one."});
    parameters.push_back({.name = "name",
                          .type = Parameter::Text,
                          .initial = "",
                          .help = "Its name among the level's recipes. By default, its kind."});
    std::ranges::copy(placementParameters(recipe), std::back_inserter(parameters));
    const RequestMaker plain = [kind](const Invocation& invocation, const Level&) {
        return RecipeRequest{kind, invocation.values};
    };
    return {order,
            kind,
            {"OUT.txt"},
            summary,
            parameters,
            [maker = makeRequest ? makeRequest : plain](const Invocation& invocation) {
                return generate(invocation, maker);
            }};
}

} // namespace levelweft
