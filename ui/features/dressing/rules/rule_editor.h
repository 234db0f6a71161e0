#pragma once

#include "core/model/dressing/rule_set.h"
#include "core/model/level.h"

class QWidget;

namespace levelweft {

/// A small part of a level, to try rules on.
struct LevelExcerpt {
    /// The level's settings, and its plain objects in and round `window`.
    Level level;
    Area window;
};

/// Lets the designer edit the rules of one layer, beginning at rule `number`, while `excerpt` or a sample
/// shows what they do. Null when it is cancelled.
std::optional<RuleSet> askAboutRules(QWidget* parent, const Palette& project, const RuleSet& set, int number,
                                     const LevelExcerpt& excerpt);

} // namespace levelweft
