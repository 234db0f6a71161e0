#include "app/cli/generator_command.h"
#include "core/base/words.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/dressing/dressing_settings.h"
#include "core/edit/dressing/overrides.h"
#include "core/generate/edits/recipe_file_mismatch.h"
#include "core/generate/placement.h"
#include "core/project/dressing/typed_art.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/hand_edit_backup.h"

#include <QFileInfo>

namespace levelweft {
namespace {

Result<> applySetting(RecipeRequest& request, const QString& setting) {
    const QString name = setting.section('=', 0, 0);
    const Recipe& recipe = *findRecipe(request.kind);
    const Parameters placing = placementParameters(recipe);
    request.keepsPlan = request.keepsPlan && name == "at";
    if (std::ranges::count(placing, name, &Parameter::name) == 0) {
        return request.values.parse(recipe.parameters, name, setting.section('=', 1));
    }
    Values place = valuesOf(request.place);
    return place.parse(placing, name, setting.section('=', 1)).map([&] {
        request.place = placementOf(place);
    });
}

Result<std::vector<RecipeRequest>> requestsFor(const Level& level, const Invocation& invocation) {
    const QString& path = invocation.arguments[0];
    const QString wanted = invocation.values.text("recipe");
    const QStringList settings = invocation.values.list("set");
    if (level.recipes.empty()) {
        return fail("this level has no recipe to run; its .weft file would hold one", path);
    }
    std::vector<RecipeRequest> requests;
    QStringList names;
    for (const auto& state : level.recipes) {
        names += state->name;
        if (wanted.isEmpty() || state->name == wanted) {
            requests.push_back(RecipeRequest::from(*state));
            requests.back().releasesPins = invocation.values.flag("release");
            requests.back().keepsPlan = !settings.isEmpty();
        }
    }
    names += isDressed(level) ? QStringList(dressingRecipeName) : QStringList();
    if (requests.empty() || (requests.size() > 1 && !settings.isEmpty())) {
        return fail("--recipe must name one of the level's recipes: " + names.join(", "), path);
    }
    for (const QString& setting : settings) {
        if (const Result<> applied = applySetting(requests.front(), setting); !applied) {
            return fail(applied.error());
        }
    }
    return requests;
}

Result<Level> resolveMismatch(const Level& level, const QString& trusted, const Palette& palette) {
    if (trusted == "neither" || !outOfStep(level)) {
        return level;
    }
    return (trusted == "text" ? trustingText(level, palette) : trustingRecipeFile(level, palette))
        .map([](const Regenerated& made) { return made.level; });
}

Result<Regenerated> dressAgain(Level level, const Invocation& invocation, const Palette& palette) {
    Values values;
    for (const QString& setting : invocation.values.list("set")) {
        if (const Result<> parsed =
                values.parse(dressingParameters(), setting.section('=', 0, 0), setting.section('=', 1));
            !parsed) {
            return fail(parsed.error());
        }
    }
    if (invocation.values.flag("release")) {
        releaseAllOverrides(level);
    }
    return withDressingSettings(level, values, palette)
        .and_then([&](const Level& set) { return dressed(set, palette); })
        .map([](const Level& made) { return Regenerated{made}; });
}

Result<Regenerated> runNamed(const Level& level, const Invocation& invocation, const Palette& palette) {
    for (const QString& setting : invocation.values.list("set")) {
        if (!setting.contains('=')) {
            return fail(QString("--set takes NAME=VALUE, not \"%1\"").arg(setting));
        }
    }
    const QString wanted = invocation.values.text("recipe");
    if (isDressed(level) &&
        (wanted.isEmpty() ? level.recipes.empty()
                          : wanted == dressingRecipeName && !recipeNamed(level.recipes, wanted))) {
        return dressAgain(level, invocation, palette);
    }
    return requestsFor(level, invocation).and_then([&](const std::vector<RecipeRequest>& requests) {
        return regenerateFile(level, invocation.arguments[0], requests, palette);
    });
}

qint64 pinnedCellsOf(const Level& level) {
    qint64 count = 0;
    for (const auto& state : level.recipes) {
        count += std::ssize(state->pins.allCells());
    }
    return count;
}

Result<ExitStatus> runRegenerate(const Invocation& invocation) {
    const QString& path = invocation.arguments[0];
    const QString trusted = invocation.values.text("trust");
    const Result<LoadedLevel> loaded = loadLevel(path);
    const Result<Palette> palette = paletteOf(invocation, path);
    if (!loaded || !palette) {
        return fail(loaded ? palette.error() : loaded.error());
    }
    const Result<Regenerated> made =
        resolveMismatch(loaded->level, trusted, *palette).and_then([&](const Level& level) {
            return runNamed(level, invocation, *palette);
        });
    if (!made) {
        return fail(made.error());
    }
    const auto save = [&] { return saveLevel(made->level, path); };
    const bool discardsEdits = invocation.values.flag("release") || trusted == "recipe";
    const Result<QStringList> saved =
        discardsEdits ? withHandEditBackup(path, save)
                      : withTypedArtBackup(path, loaded->level, made->level, *palette, save);
    return saved.map([&](const QStringList& notes) {
        const qint64 pinned = pinnedCellsOf(made->level);
        printNotes(made->notes + notes + renewGameArt(QFileInfo(path).absolutePath()));
        if (const qint64 more = pinned - pinnedCellsOf(loaded->level); more > 0) {
            printNotes(
                {"Taken for hand edits since the last run, and now pinned: " + counted(more, "cell") + '.'});
        }
        printResult(path + ": " + counted(static_cast<qint64>(made->level.objects.count()), "object") + ", " +
                    counted(pinned, "pinned cell"));
        return ExitStatus::Done;
    });
}

const Registration<Command> registration([] {
    const Parameters parameters = {
        {.name = "set",
         .type = Parameter::List,
         .help = "NAME=VALUE: change a setting first. The names are the generator's flags, at and tile-size "
                 "too."},
        {.name = "recipe",
         .type = Parameter::Text,
         .initial = "",
         .help = "The name of the one recipe to run. --set needs it in a level that has several."},
        {.name = "release",
         .type = Parameter::Flag,
         .initial = false,
         .help =
             "Hand all its pins back to the recipe. The level with its hand edits is kept as .old files."},
        {.name = "trust",
         .type = Parameter::Choice,
         .initial = "neither",
         .choices = {"neither", "text", "recipe"},
         .help =
             "When the text and the recipe file are out of step: take what the text has otherwise for hand "
             "edits, or make the level that the recipe file describes."},
        paletteParameter()};
    return Command{70,         "regenerate", {"FILE"}, "Run a level's recipes again, around the hand edits.",
                   parameters, runRegenerate};
});

} // namespace
} // namespace levelweft
