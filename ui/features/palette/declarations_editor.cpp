#include "ui/features/palette/declarations_editor.h"

#include "core/base/parameter.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>

namespace levelweft {
namespace {

/// In the order of `Property::Type`.
const QStringList typeLabels = {"Whole number", "Number", "Flag",  "Text",      "Choice",
                                "Color",        "File",   "Point", "Reference", "List"};
const QStringList defaultExamples = {"3", "0.5", "true", "none", "calm", "#rrggbb", "none", "2 5", "", "a|b"};

bool isNumeric(const Property& property) {
    return property.valueType() == Property::Integer || property.valueType() == Property::Number;
}

QString titleOf(const Property& property) {
    return QString("%1 (%2)").arg(property.name, typeLabels[property.type].toLower());
}

} // namespace

DeclarationsEditor::DeclarationsEditor(const DeclaredProperties& properties, std::function<void()> changed)
    : changed_(std::move(changed)), list_(new QListWidget), form_(new QFormLayout(new QWidget)),
      name_(new QLineEdit), type_(new QComboBox), itemType_(new QComboBox),
      limits_{new QLineEdit, new QLineEdit}, choices_(new QLineEdit), initial_(new QLineEdit),
      help_(new QLineEdit) {
    const auto textOf = [](std::optional<double> limit) { return limit ? valueText(*limit) : QString(); };
    drafts_.reserve(properties.size());
    for (const Property& property : properties) {
        drafts_.push_back({property, {textOf(property.minimum), textOf(property.maximum)}});
        list_->addItem(titleOf(property));
    }
    list_->setAccessibleName("Declared properties");
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    list_->setMinimumHeight(fontMetrics().height() * 4);
    auto* top = new QHBoxLayout;
    top->addWidget(plainLabel("Properties of its objects"), 1);
    top->addWidget(iconButton("add", "Add a property", [this] { add(); }));
    top->addWidget(iconButton("delete", "Remove the property", [this] { remove(); }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(list_, 1);
    column->addWidget(form_->parentWidget());
    buildForm();
    connect(list_, &QListWidget::currentRowChanged, this, &DeclarationsEditor::showChosen);
    list_->setCurrentRow(0);
    showChosen();
}

void DeclarationsEditor::buildForm() {
    form_->setContentsMargins({});
    const auto addRow = [&](const QString& label, QWidget* control, const QString& help) {
        control->setAccessibleName("Property " + label.toLower());
        control->setToolTip(plainTip(help));
        form_->addRow(label, control);
    };
    type_->addItems(typeLabels);
    itemType_->addItems(typeLabels.first(Property::List));
    addRow("Name", name_, "The key of its field. Objects that have a field under an earlier name keep that.");
    addRow("Type", type_, "What its values are, which decides its control in the Properties panel.");
    addRow("Items", itemType_, "The type of each item of the list.");
    addRow("Minimum", limits_[0], "Leave it empty for no limit.");
    addRow("Maximum", limits_[1], "Leave it empty for no limit.");
    addRow("Choices", choices_, "With | between them.");
    addRow("Default", initial_,
           "What an object without the field counts as having. It is not written in the level.");
    addRow("Help", help_, "Shown as its tooltip.");
    choices_->setPlaceholderText("calm | angry");
    for (const QLineEdit* line : {name_, limits_[0], limits_[1], choices_, initial_, help_}) {
        connect(line, &QLineEdit::textEdited, this, &DeclarationsEditor::readForm);
    }
    for (const QComboBox* box : {type_, itemType_}) {
        connect(box, &QComboBox::activated, this, &DeclarationsEditor::readForm);
    }
}

void DeclarationsEditor::add() {
    drafts_.push_back({{.type = Property::Integer}, {}});
    list_->addItem(titleOf(drafts_.back().property));
    list_->setCurrentRow(list_->count() - 1);
    name_->setFocus();
    changed_();
}

void DeclarationsEditor::remove() {
    if (const int row = list_->currentRow(); row >= 0) {
        const QSignalBlocker quiet(list_);
        drafts_.erase(drafts_.begin() + row);
        delete list_->takeItem(row);
        showChosen();
        changed_();
    }
}

void DeclarationsEditor::showChosen() {
    const int row = list_->currentRow();
    const Draft draft = row < 0 ? Draft() : drafts_[row];
    form_->parentWidget()->setEnabled(row >= 0);
    name_->setText(draft.property.name);
    type_->setCurrentIndex(draft.property.type);
    itemType_->setCurrentIndex(draft.property.itemType);
    limits_[0]->setText(draft.limits[0]);
    limits_[1]->setText(draft.limits[1]);
    choices_->setText(listValue(draft.property.choices));
    initial_->setText(draft.property.initial);
    help_->setText(draft.property.help);
    showRowsForType();
}

void DeclarationsEditor::showRowsForType() {
    const Property property = list_->currentRow() < 0 ? Property() : drafts_[list_->currentRow()].property;
    form_->setRowVisible(itemType_, property.type == Property::List);
    form_->setRowVisible(limits_[0], isNumeric(property));
    form_->setRowVisible(limits_[1], isNumeric(property));
    form_->setRowVisible(choices_, property.valueType() == Property::Choice);
    form_->setRowVisible(initial_, property.valueType() != Property::Reference);
    initial_->setPlaceholderText(defaultExamples[property.type] == "none"
                                     ? "none"
                                     : "none, or such as " + defaultExamples[property.type]);
}

void DeclarationsEditor::readForm() {
    Draft& draft = drafts_[list_->currentRow()];
    Property& property = draft.property;
    property.name = name_->text().trimmed();
    property.type = static_cast<Property::Type>(type_->currentIndex());
    property.itemType = static_cast<Property::Type>(itemType_->currentIndex());
    draft.limits = {limits_[0]->text(), limits_[1]->text()};
    property.choices.clear();
    for (const QString& choice : listItems(choices_->text())) {
        property.choices += choice.trimmed();
    }
    property.choices.removeAll(QString());
    property.initial = initial_->text();
    property.help = help_->text();
    list_->currentItem()->setText(titleOf(property));
    showRowsForType();
    changed_();
}

Result<DeclaredProperties> DeclarationsEditor::properties() const {
    DeclaredProperties all;
    all.reserve(drafts_.size());
    for (const Draft& draft : drafts_) {
        // Rows that do not apply to the chosen type are hidden, and what was typed in them is ignored.
        Property& property = all.emplace_back(draft.property);
        property.itemType = property.type == Property::List ? property.itemType : Property::Text;
        property.choices = property.valueType() == Property::Choice ? property.choices : QStringList();
        property.initial = property.valueType() == Property::Reference ? QString() : property.initial;
        for (const auto& [limit, typed] :
             {std::pair(&property.minimum, draft.limits[0]), {&property.maximum, draft.limits[1]}}) {
            const bool isGiven = isNumeric(property) && !typed.trimmed().isEmpty();
            const std::optional<QString> number = Property{.type = Property::Number}.corrected(typed);
            if (isGiven && !number) {
                return fail(QString("property \"%1\": \"%2\" is not a number").arg(property.name, typed));
            }
            *limit = isGiven ? std::optional(number->toDouble()) : std::nullopt;
        }
    }
    return checkDeclarations(all).map([&] { return all; });
}

} // namespace levelweft
