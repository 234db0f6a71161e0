#pragma once

#include "core/base/parameter.h"
#include "core/model/dressing/rule_set.h"

namespace levelweft {

// The settings of a rule and of a set as rows of a form.

const Parameters& ruleParameters();
Values valuesOfRule(const DressingRule& rule);
/// Copies only the setting called `name` from the form, so that the others do not pick up the form's
/// rounding.
void setRuleValue(DressingRule& rule, const QString& name, const Values& values);

const Parameters& ruleSetParameters();
Values valuesOfRuleSet(const RuleSet& set);
void setRuleSetValue(RuleSet& set, const QString& name, const Values& values);

} // namespace levelweft
