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
    /// It changes `set`, which must outlive it, and then calls `edited`.
    LayerPage(RuleSet& set, const std::function<void()>& edited);

    /// Makes the set's groups of rules those that its rules name, and lists them.
    void followGroups();

private:
    void takePrefabGroups();

    RuleSet& set_;
    ParameterForm* form_;
    QPlainTextEdit* prefabGroups_;
    QTreeWidget* groups_;
};

} // namespace levelweft
