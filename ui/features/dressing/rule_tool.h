#pragma once

#include "core/edit/dressing/art_origins.h"
#include "core/model/dressing/rule_set.h"

namespace levelweft {

class Shell;

/// One line that says why a piece of art is there: its layer and its rule, or that it is an override.
QString describe(const PointedArt& art, const RuleSets& sets);

/// Adds the tool that shows and opens the rule behind a piece of art, and returns overridden cells to the
/// rules.
void addRuleTool(Shell& shell);

} // namespace levelweft
