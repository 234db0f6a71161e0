#pragma once

#include "core/model/dressing/rule_set.h"

#include <QWidget>

class QPlainTextEdit;
class QTreeWidget;

namespace levelweft {

class ParameterForm;

/// The settings that all rules of a set share, its groups of prefabs, and the switches of its groups of
/// rules.
class LayerPage : public QWidget {
public:
    /// The page edits `set`, which must outlive it, and calls `edited` after each change.
    LayerPage(RuleSet& set, const std::function<void()>& edited);

    /// Adds and removes the set's rule groups to match those that its rules name, and lists them.
    void followGroups();

private:
    void readPrefabGroups();

    RuleSet& set_;
    ParameterForm* form_;
    QPlainTextEdit* prefabGroups_;
    QTreeWidget* groups_;
};

} // namespace levelweft
