#include "ui/features/dressing/rules/layer_page.h"

#include "ui/features/dressing/rule_controls.h"
#include "ui/features/dressing/rules/rule_forms.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace levelweft {

LayerPage::LayerPage(RuleSet& set, const std::function<void()>& edited)
    : set_(set), form_(new ParameterForm(ruleSetParameters())), prefabGroups_(new QPlainTextEdit),
      groups_(new QTreeWidget) {
    form_->setValues(valuesOfRuleSet(set));
    prefabGroups_->setAccessibleName("Groups of prefabs");
    prefabGroups_->setPlaceholderText("Solid = Wall, Ground, Door*");
    prefabGroups_->setTabChangesFocus(true);
    for (const auto [name, members] : set.prefabGroups.asKeyValueRange()) {
        prefabGroups_->appendPlainText(name + " = " + members.join(", "));
    }
    groups_->setAccessibleName("Groups of rules");
    groups_->setHeaderLabels({"Group of rules", "On", "Each level chooses"});
    groups_->setRootIsDecorated(false);
    groups_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    followGroups();

    auto* column = new QVBoxLayout(this);
    column->addWidget(form_);
    column->addWidget(hintLabel("Groups of prefabs, one to a line. A pattern can ask for any member."));
    column->addWidget(prefabGroups_, 1);
    column->addWidget(hintLabel("A rule joins a group on its Settings page."));
    column->addWidget(groups_, 1);

    connect(form_, &ParameterForm::edited, this, [this, edited](const QString& name) {
        setRuleSetValue(set_, name, form_->values());
        edited();
    });
    connect(prefabGroups_, &QPlainTextEdit::textChanged, this, [this, edited] {
        readPrefabGroups();
        edited();
    });
    connect(groups_, &QTreeWidget::itemChanged, this, [this, edited](QTreeWidgetItem* row) {
        set_.groups[groups_->indexOfTopLevelItem(row)] = {row->text(0), row->checkState(1) == Qt::Checked,
                                                          row->checkState(2) == Qt::Checked};
        edited();
    });
}

void LayerPage::followGroups() {
    std::erase_if(set_.groups, [&](const RuleGroup& group) {
        return std::ranges::count(set_.rules, group.name, &DressingRule::group) == 0;
    });
    for (const DressingRule& rule : set_.rules) {
        if (!rule.group.isEmpty() && std::ranges::count(set_.groups, rule.group, &RuleGroup::name) == 0) {
            set_.groups.push_back({rule.group});
        }
    }
    const QSignalBlocker quiet(groups_);
    groups_->clear();
    for (const RuleGroup& group : set_.groups) {
        auto* row = new QTreeWidgetItem(groups_, {group.name});
        row->setCheckState(1, group.isActive ? Qt::Checked : Qt::Unchecked);
        row->setCheckState(2, group.isOptional ? Qt::Checked : Qt::Unchecked);
    }
}

void LayerPage::readPrefabGroups() {
    set_.prefabGroups.clear();
    for (const QString& line : prefabGroups_->toPlainText().split('\n')) {
        if (const QString name = line.section('=', 0, 0).trimmed(); !name.isEmpty()) {
            set_.prefabGroups[name] += parseSelectorList(line.section('=', 1));
        }
    }
}

} // namespace levelweft
