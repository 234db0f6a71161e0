#pragma once

#include "core/base/parameter.h"
#include "core/model/dressing/rule_set.h"

namespace levelweft {

// The settings of a rule and of a set as rows of a form.

const Parameters& ruleParameters();
Values valuesOfRule(const DressingRule& rule);
/// Changes the setting called `name`, and no other, so that what a form would round stays as it is.
void setRuleValue(DressingRule& rule, const QString& name, const Values& values);

const Parameters& ruleSetParameters();
Values valuesOfSet(const RuleSet& set);
void setSetValue(RuleSet& set, const QString& name, const Values& values);

} // namespace levelweft
