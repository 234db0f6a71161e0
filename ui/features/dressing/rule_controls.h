#pragma once

#include "core/model/dressing/rule_set.h"

#include <QIcon>

class QLineEdit;

namespace levelweft {

// Small controls and pictures that the dressing's dialogs share.

/// Every prefab selector that a rule of `set` can use: the palette's prefabs, the set's groups, the roles,
/// and "*".
QStringList availableSelectors(const Palette& project, const RuleSet& set = {});
/// A line edit for a comma-separated list of selectors, with completion for the first.
QLineEdit* selectorListEdit(const QString& accessibleName, const Palette& project,
                            const QStringList& selectors);
/// Splits a comma-separated list of selectors, dropping blanks and duplicates.
QStringList parseSelectorList(const QString& text);
/// The first prefab that any of the selectors matches. It has no name if none does.
Prefab firstPrefabOf(const QStringList& selectors, const RuleSet& set, const Palette& project);

/// A thumbnail of a pattern: filled squares where something must be, and crosses where it must not.
QImage patternPicture(const std::vector<RuleTerm>& pattern, int side);
/// A rule's pattern beside the first thing that it places, twice as wide as high.
QPixmap rulePicture(const DressingRule& rule, const Palette& project, int height);
/// The rule's number, and its name if it has one.
QString ruleTitle(const RuleSet& set, int number);

} // namespace levelweft
