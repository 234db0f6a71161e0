#pragma once

#include "core/model/dressing/rule_set.h"

namespace levelweft {

/// An entry of a palette's "dressing", whose key is `layer`. What is at its default is not written.
Result<RuleSet> ruleSetFromJson(const QString& layer, const QJsonValue& json);
QJsonObject ruleSetToJson(const RuleSet& set);

} // namespace levelweft
