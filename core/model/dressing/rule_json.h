#pragma once

#include "core/model/dressing/rule_set.h"

namespace levelweft {

/// Read and write the entry for `layer` in a palette's "dressing". Members at their defaults are not written.
Result<RuleSet> ruleSetFromJson(const QString& layer, const QJsonValue& json);
QJsonObject ruleSetToJson(const RuleSet& set);

} // namespace levelweft
