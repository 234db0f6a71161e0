#pragma once

#include "core/model/dressing/rule_set.h"

#include <QIcon>

class QLineEdit;

namespace levelweft {

// Small things that the dressing's dialogs share.

/// Everything that a rule of `set` can ask for: the palette's prefabs, the set's groups, the roles, and "*".
QStringList whatsToOffer(const Palette& project, const RuleSet& set = {});
/// A box for several of those between commas, which completes the first.
QLineEdit* whatsBox(const QString& accessibleName, const Palette& project, const QStringList& whats);
QStringList whatsIn(const QString& text);
/// The first prefab that `whats` take. It has no name when there is none.
Prefab firstPrefabOf(const QStringList& whats, const RuleSet& set, const Palette& project);

/// A pattern in small: filled squares where something must be, and crosses where it must not.
QImage patternPicture(const std::vector<RuleTerm>& pattern, int side);
/// A rule's pattern beside the first thing that it places, twice as wide as high.
QPixmap rulePicture(const DressingRule& rule, const Palette& project, int height);
/// Its number, and its name if it has one.
QString ruleTitle(const RuleSet& set, int number);

} // namespace levelweft
