#pragma once

#include "core/generate/pattern/pattern.h"
#include "tests/support/fixtures.h"

#include <map>

namespace levelweft {

/// Ten varied examples by name, in the letters of `levelFromRows`.
const std::map<QString, QStringList>& patternExamples();

/// The rows as a level from above, with a Floor under all but the walls and the empty cells.
Level exampleLevel(const QStringList& rows);
/// A pattern whose example is the whole of `example`.
RecipeRequest patternOf(const Level& example, const QJsonObject& values);

} // namespace levelweft
