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

/// Text for messages, such as "the exit to Hall at (3, 0, 4)" or "the last exit at (3, 0, 4)".
QString exitPhrase(const ExitLink& exit);

/// Explains why a finished search found no route: each place where the way to the end is blocked, with its
/// lock and where the key is. It continues `search` past each blockage to find the next.
WorldProblems explainFailure(WorldSearch& search);

/// For a world that can be finished and has last exits in several levels: explains why some of those cannot
/// be reached, and warns of a last exit that may only have been left unlinked.
WorldProblems explainOtherEnds(WorldSearch& search);

} // namespace levelweft
