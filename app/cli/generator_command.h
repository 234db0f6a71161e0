#pragma once

#include "app/cli/command.h"
#include "core/generate/regenerate.h"

namespace levelweft {

/// Makes the recipe request for a level, which may be empty. The request's name and place are filled in
/// afterwards.
using RequestMaker = std::function<Result<RecipeRequest>(const Invocation&, const Level&)>;

/// A command that runs the recipe of this kind, with a flag for each of its parameters. It makes a new level,
/// or with --add adds the recipe to an existing one.
Command generatorCommand(int order, const QString& kind, const QString& summary,
                         const RequestMaker& makeRequest = {});

/// Calls `regenerate`. If that fails because the text and the recipe file do not match, the error says how to
/// resolve it.
Result<Regenerated> regenerateFile(const Level& level, const QString& path,
                                   const std::vector<RecipeRequest>& requests, const Palette& palette);

} // namespace levelweft
