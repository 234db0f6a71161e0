#pragma once

#include "core/edit/dressing/art_origins.h"
#include "core/model/dressing/rule_set.h"

namespace levelweft {

class Shell;

/// Why a piece of art is there, in a line.
QString describe(const PointedArt& art, const RuleSets& sets);

/// The tool that shows and opens the rule behind a piece of art, and hands overrides back.
void addRuleTool(Shell& shell);

} // namespace levelweft
