#pragma once

#include "core/rules/problem.h"
#include "core/rules/world/world_search.h"

namespace levelweft {

/// A problem of a world, in the level where it lies.
struct WorldProblem {
    int level = 0;
    Problem problem;
};

using WorldProblems = std::vector<WorldProblem>;

/// "the exit to Hall at (3, 0, 4)", "the last exit at (3, 0, 4)".
QString exitPhrase(const ExitLink& exit);

/// For a finished search that found no route: each place at which the way to the end is blocked, with its
/// lock and where the key is. It lets the search go on past each.
WorldProblems explainFailure(WorldSearch& search);

} // namespace levelweft
