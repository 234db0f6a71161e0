#include "ui/features/properties/property_control.h"

#include "core/base/parameter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/swatch.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QColorDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

#include <vector>

namespace levelweft {
namespace {

using ValueCallback = PropertyHost::ValueCallback;
using Value = std::optional<QString>;

/// What a control says while it shows no value of its type.
QString placeholderFor(const Value& value) {
    return value ? (value->isEmpty() ? "none" : *value) : "mixed";
}

/// A main control, which others may follow on its row.
template <class Main>
class RowControl : public PropertyControl {
protected:
    RowControl(const Property& property, Main* control) : main_(control), row_(new QHBoxLayout(this)) {
        row_->setContentsMargins({});
        row_->setSpacing(2);
        row_->addWidget(control, 1);
        control->setObjectName(property.name);
        control->setAccessibleName(property.name);
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFocusProxy(control);
    }

    Main& main() const { return *main_; }
    QToolButton* addButton(const QString& iconName, const QString& text,
                           const std::function<void()>& clicked) {
        QToolButton* button = iconButton(iconName, text, clicked);
        row_->addWidget(button);
        return button;
    }

private:
    Main* main_;
    QHBoxLayout* row_;
};

class NumberControl : public RowControl<NumberBox> {
public:
    NumberControl(const Property& property, const ValueCallback& changed)
        : RowControl(property, new NumberBox(property.name, property.minimum.value_or(-largest),
                                             property.maximum.value_or(largest),
                                             property.type == Property::Integer ? 0 : 6)),
          property_(property), line_(main().findChild<QLineEdit*>()) {
        const bool isNarrow = property.type == Property::Number && main().maximum() - main().minimum() <= 10;
        main().setSingleStep(isNarrow ? 0.1 : 1);
        const auto enter = [this, changed] {
            isBlank_ = wasTyped_ = false;
            changed(valueText(main().value()));
        };
        connect(&main(), &QDoubleSpinBox::valueChanged, this, enter);
        // A blank box still holds a number, and typing that same number emits no `valueChanged`.
        connect(line_, &QLineEdit::textEdited, this, [this] { wasTyped_ = true; });
        connect(&main(), &QDoubleSpinBox::editingFinished, this, [this, enter] {
            if (wasTyped_) {
                enter();
            } else if (isBlank_) {
                line_->clear();
            }
        });
    }

    void showValue(const Value& value) override {
        const QSignalBlocker quiet(main());
        isBlank_ = !value || !property_.problemWith(*value).isEmpty();
        line_->setPlaceholderText(placeholderFor(value));
        if (isBlank_) {
            line_->clear();
        } else if (line_->text().isEmpty()) {
            main().setValue(value->toDouble());
        } else {
            main().showValue(value->toDouble());
        }
    }

private:
    static constexpr double largest = 1e15;

    Property property_;
    QLineEdit* line_;
    bool isBlank_ = false;
    bool wasTyped_ = false;
};

class FlagControl : public RowControl<QCheckBox> {
public:
    FlagControl(const Property& property, const ValueCallback& changed)
        : RowControl(property, new QCheckBox) {
        connect(&main(), &QCheckBox::clicked, this, [changed](bool on) { changed(valueText(on)); });
    }

    void showValue(const Value& value) override {
        const bool isPlain = value && (value->isEmpty() || value == "true" || value == "false");
        main().setTristate(!isPlain);
        main().setCheckState(!isPlain ? Qt::PartiallyChecked
                                      : (value == "true" ? Qt::Checked : Qt::Unchecked));
    }
};

class ChoiceControl : public RowControl<QComboBox> {
public:
    ChoiceControl(const Property& property, const ValueCallback& changed)
        : RowControl(property, new QComboBox) {
        main().addItems(property.choices);
        ignoreWheelWithoutFocus(main());
        connect(&main(), &QComboBox::textActivated, this, changed);
    }

    void showValue(const Value& value) override {
        main().setPlaceholderText(placeholderFor(value));
        main().setCurrentIndex(value ? main().findText(*value) : -1);
    }
};

/// A line to type in, with a button that chooses a color, a file or a point.
class LineControl : public RowControl<QLineEdit> {
public:
    LineControl(const Property& property, PropertyHost& host, const ValueCallback& changed)
        : RowControl(property, new QLineEdit) {
        connect(&main(), &QLineEdit::editingFinished, this, [this, changed] {
            if (main().isModified()) {
                main().setModified(false);
                changed(main().text());
            }
        });
        const QString choose = "Choose " + property.name;
        if (property.type == Property::Color) {
            swatch_ = addButton("eyedropper", choose, [this, changed] {
                if (const QColor color =
                        QColorDialog::getColor(QColor::fromString(main().text().left(7)), this);
                    color.isValid()) {
                    changed(color.name() + main().text().mid(7, 2));
                }
            });
        } else if (property.type == Property::File) {
            addButton("open", choose, [this, &host, changed] {
                const QDir folder(host.folder());
                if (const QString path =
                        QFileDialog::getOpenFileName(this, "Choose a File", folder.filePath(main().text()));
                    !path.isEmpty()) {
                    changed(host.folder().isEmpty() ? path : folder.relativeFilePath(path));
                }
            });
        } else if (property.type == Property::Point) {
            addButton("target", choose,
                      [this, &host, changed] { host.pick(Property::Point, *this, changed); });
        }
    }

    void showValue(const Value& value) override {
        main().setPlaceholderText(placeholderFor(value));
        showText(main(), value.value_or(QString()));
        if (swatch_) {
            const QColor color = QColor::fromString(value.value_or(QString()).left(7));
            swatch_->setIcon(swatch(color.isValid() ? color.rgb() : palette().base().color().rgb()));
        }
    }

private:
    QToolButton* swatch_ = nullptr;
};

class ReferenceControl : public RowControl<QPushButton> {
public:
    ReferenceControl(const Property& property, PropertyHost& host, const ValueCallback& changed)
        : RowControl(property, new QPushButton), host_(host) {
        connect(&main(), &QPushButton::clicked, this,
                [this, changed] { host_.pick(Property::Reference, *this, changed); });
    }

    void showValue(const Value& value) override {
        const QString text = !value ? "mixed" : (value->isEmpty() ? "Pick..." : host_.targetPhrase(*value));
        main().setText(withoutMnemonic(text));
        main().setToolTip(plainTip(text + "\nClick here, and then on the object that it should refer to."));
    }

private:
    PropertyHost& host_;
};

/// A control for each item, and a button that adds one.
class ListControl : public PropertyControl {
public:
    ListControl(const Property& property, PropertyHost& host, ValueCallback changed)
        : item_(property), host_(host), changed_(std::move(changed)), column_(new QVBoxLayout(this)),
          add_(new QPushButton) {
        item_.type = property.itemType;
        column_->setContentsMargins({});
        column_->setSpacing(2);
        column_->addWidget(add_);
        add_->setObjectName(property.name);
        add_->setAccessibleName("Add to " + property.name);
        add_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(add_, &QPushButton::clicked, this, &ListControl::addItem);
    }

    void showValue(const Value& value) override {
        constexpr qsizetype mostShown = 100;
        items_ = listItems(value.value_or(QString()));
        add_->setText(!value ? "mixed: Replace"
                             : (items_.size() > mostShown ? "Add (more are not shown)" : "Add"));
        const qsizetype count = std::min(items_.size(), mostShown);
        for (; std::ssize(controls_) > count; controls_.pop_back()) {
            controls_.back()->parentWidget()->hide();
            controls_.back()->parentWidget()->deleteLater();
        }
        while (std::ssize(controls_) < count) {
            addRow(static_cast<int>(controls_.size()));
        }
        for (qsizetype at = 0; at < count; ++at) {
            controls_[at]->showValue(items_[at]);
        }
    }

private:
    void addItem() {
        const auto append = [this](const QString& item) { changed_(listValue(items_ + QStringList(item))); };
        if (item_.type == Property::Reference || item_.type == Property::Point) {
            host_.pick(item_.type, *this, append);
        } else if (item_.type == Property::Choice || item_.type == Property::Color) {
            append(item_.type == Property::Color ? "#ffffff" : item_.choices.first());
        } else {
            append(item_.type == Property::Text || item_.type == Property::File ? "item"
                                                                                : *item_.corrected("0"));
        }
    }

    void addRow(int at) {
        Property item = item_;
        item.name += QString(" %1").arg(at + 1);
        // An item that is emptied is removed.
        const auto set = [this, at](const QString& value) {
            QStringList items = items_;
            if (at < items.size()) {
                items[at] = value;
                items.remove(at, value.isEmpty() ? 1 : 0);
                changed_(listValue(items));
            }
        };
        auto* row = new QHBoxLayout(new QWidget);
        row->setContentsMargins({});
        row->setSpacing(2);
        row->addWidget(controls_.emplace_back(newPropertyControl(item, host_, set)), 1);
        row->addWidget(iconButton("delete", "Remove " + item.name, [set] { set({}); }));
        column_->insertWidget(at, row->parentWidget());
    }

    Property item_;
    PropertyHost& host_;
    ValueCallback changed_;
    QVBoxLayout* column_;
    QPushButton* add_;
    QStringList items_;
    std::vector<PropertyControl*> controls_;
};

} // namespace

PropertyControl* newPropertyControl(const Property& property, PropertyHost& host,
                                    const ValueCallback& changed) {
    switch (property.type) {
    case Property::Integer:
    case Property::Number:
        return new NumberControl(property, changed);
    case Property::Flag:
        return new FlagControl(property, changed);
    case Property::Choice:
        return new ChoiceControl(property, changed);
    case Property::Reference:
        return new ReferenceControl(property, host, changed);
    case Property::List:
        return new ListControl(property, host, changed);
    default:
        return new LineControl(property, host, changed);
    }
}

} // namespace levelweft
