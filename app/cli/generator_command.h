#pragma once

#include "app/cli/command.h"
#include "core/generate/regenerate.h"

namespace levelweft {

/// What to run on a level, which may be empty. Its name and place are filled in afterwards.
using RequestMaker = std::function<Result<RecipeRequest>(const Invocation&, const Level&)>;

/// A command that runs the recipe of this kind, with a flag for each of its parameters. It makes a new level,
/// or with --add joins the one that is there.
Command generatorCommand(int order, const QString& kind, const QString& summary,
                         const RequestMaker& makeRequest = {});

/// `regenerate`, with a refusal that says what to do about a text and a recipe file that are out of step.
Result<Regenerated> regenerateFile(const Level& level, const QString& path,
                                   const std::vector<RecipeRequest>& requests, const Palette& palette);

} // namespace levelweft
