#include "ui/features/terrain/list_editor.h"

#include "core/base/words.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>

namespace levelweft {

ListEditor::ListEditor(Shell& shell, RecipePage& page, const EntryList& list, IconMaker iconOf)
    : page_(page), list_(list), iconOf_(std::move(iconOf)), names_(new QListWidget),
      buttons_(new QHBoxLayout), details_(new QWidget), extras_(new QFormLayout),
      form_(new ParameterForm(list.settings)) {
    setObjectName("terrain." + list.parameter);
    names_->setObjectName(objectName() + ".list");
    names_->setAccessibleName(capitalized(list.parameter) + 's');
    names_->setFixedHeight(fontMetrics().height() * 8);
    QToolButton* remove = iconButton("delete", "Remove the " + list.parameter, [this] { removeChosen(); });
    buttons_->addStretch();
    buttons_->addWidget(remove);
    extras_->setVerticalSpacing(4);
    auto* details = new QVBoxLayout(details_);
    details->setContentsMargins({});
    details->addLayout(extras_);
    details->addWidget(form_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(names_);
    column->addLayout(buttons_);
    column->addWidget(details_);

    page.watchDrags(*form_);
    connect(form_, &ParameterForm::edited, this,
            [this](const QString& name) { changeChosen(name, form_->values().json()[name]); });
    connect(names_, &QListWidget::currentTextChanged, this, &ListEditor::choose);
    connect(this, &ListEditor::shown, remove, [this, remove] { remove->setEnabled(chosen() != nullptr); });
    connect(&RecipesPanel::of(shell), &RecipesPanel::chosenChanged, this, &ListEditor::showList);
    connect(&page, &RecipePage::valuesRestored, this, &ListEditor::showChosen);
}

void ListEditor::addNameBox(const QString& setting, const QString& label,
                            const std::function<void(QComboBox&)>& offer) {
    auto* box = new QComboBox;
    box->setObjectName(objectName() + '.' + setting);
    box->setAccessibleName(label);
    box->setToolTip(plainTip(std::ranges::find(list_.settings, setting, &Parameter::name)->help));
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->lineEdit()->setPlaceholderText("none");
    ignoreWheelWithoutFocus(*box);
    extras_->addRow(label, box);
    const auto take = [this, box, setting] {
        if (const QString name = box->currentText().trimmed(); chosen() && name != chosen()->text(setting)) {
            changeChosen(setting, name);
        }
    };
    connect(box, &QComboBox::activated, this, take);
    connect(box->lineEdit(), &QLineEdit::editingFinished, this, take);
    connect(this, &ListEditor::shown, box, [this, box, setting, offer] {
        if (chosen() && isVisible()) {
            offer(*box);
            box->setCurrentIndex(box->findText(chosen()->text(setting)));
            box->setEditText(chosen()->text(setting));
        }
    });
}

const Values* ListEditor::chosen() const {
    return entries_.empty() ? nullptr : &entries_[std::max(indexOfEntry(entries_, chosenName_), 0)];
}

void ListEditor::choose(const QString& name) {
    chosenName_ = name;
    showChosen();
}

void ListEditor::add(const Values& entry) {
    ListEntries more = entries_;
    more.push_back(entry);
    chosenName_ = entry.text("name");
    run("Add the " + list_.parameter + ' ' + chosenName_, more);
}

void ListEditor::changeChosen(const QString& setting, const QJsonValue& value) {
    if (const Values* entry = chosen()) {
        ListEntries changed = entries_;
        changed[entry - entries_.data()].set(setting, value);
        run(QString("Change the %1 %2").arg(list_.parameter, entry->text("name")), changed);
    }
}

void ListEditor::removeChosen() {
    ListEntries fewer = entries_;
    fewer.erase(fewer.begin() + (chosen() - entries_.data()));
    run(QString("Remove the %1 %2").arg(list_.parameter, chosen()->text("name")), fewer);
}

void ListEditor::run(const QString& stepName, const ListEntries& entries) {
    if (page_.hasRecipe()) {
        RecipeRequest request = RecipeRequest::from(*page_.state());
        request.values = list_.written(request.values, entries);
        page_.runEdit(stepName, request);
    }
}

void ListEditor::showList() {
    ListEntries now =
        page_.hasRecipe() ? list_.read(page_.state()->values).value_or(ListEntries()) : ListEntries();
    if (now != entries_) {
        entries_ = std::move(now);
        const QSignalBlocker quiet(names_);
        const int scrolled = names_->verticalScrollBar()->value();
        names_->clear();
        for (const Values& entry : entries_) {
            names_->addItem(new QListWidgetItem(iconOf_(entry), entry.text("name")));
        }
        names_->verticalScrollBar()->setValue(scrolled);
        showChosen();
    }
}

void ListEditor::showChosen() {
    const Values* entry = chosen();
    details_->setVisible(entry != nullptr);
    if (entry && !form_->isDragging()) {
        const QSignalBlocker quiet(names_);
        names_->setCurrentRow(static_cast<int>(entry - entries_.data()));
        form_->setValues(*entry);
    }
    emit shown();
}

void ListEditor::showEvent(QShowEvent* /*event*/) {
    showChosen();
}

} // namespace levelweft
