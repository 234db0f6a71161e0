#include "ui/widgets/parameter_form.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMouseEvent>
#include <QRandomGenerator>
#include <QScopedValueRollback>
#include <QSlider>

#include <cmath>

namespace levelweft {
namespace {

/// A slider that counts as down from the moment of a press, so that a click on the groove and the drag after
/// it are one drag.
class GrabbingSlider : public QSlider {
public:
    GrabbingSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        setSliderDown(event->button() == Qt::LeftButton);
        QSlider::mousePressEvent(event);
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        QSlider::mouseReleaseEvent(event);
        setSliderDown(false);
    }
};

QHBoxLayout* newRow() {
    auto* layout = new QHBoxLayout(new QWidget);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    return layout;
}

QLabel* heading(const QString& text) {
    QLabel* label = hintLabel(text.toUpper());
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * 0.85);
    label->setFont(font);
    label->setContentsMargins(0, 6, 0, 0);
    return label;
}

} // namespace

ParameterForm::ParameterForm(Parameters parameters, QWidget* parent)
    : QWidget(parent), parameters_(std::move(parameters)), values_(parameters_) {
    auto* layout = new QFormLayout(this);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(4);
    layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    QString group;
    for (const Parameter& parameter : parameters_) {
        if (parameter.label.isEmpty() || parameter.type == Parameter::List) {
            continue;
        }
        if (std::exchange(group, parameter.group) != parameter.group && !group.isEmpty()) {
            layout->addRow(heading(group));
        }
        QWidget* control = makeControl(parameter);
        control->setToolTip(plainTip(parameter.help));
        layout->addRow(parameter.label, control);
    }
    showValues();
}

void ParameterForm::setValues(const Values& values) {
    values_ = values.completed(parameters_).value_or(values);
    showValues();
}

void ParameterForm::showValues() {
    const QScopedValueRollback quiet(isUpdatingControls_, true);
    for (const auto& display : controlUpdaters_) {
        display();
    }
}

void ParameterForm::change(const Parameter& parameter, const QString& text) {
    const Result<QJsonValue> value = parameter.parse(text);
    if (!isUpdatingControls_ && value && *value != values_.json()[parameter.name]) {
        values_.set(parameter.name, *value);
        showValues();
        emit edited(parameter.name);
    }
}

QWidget* ParameterForm::makeControl(const Parameter& parameter) {
    QWidget* control = nullptr;
    if (parameter.type == Parameter::Flag) {
        auto* box = new QCheckBox;
        connect(box, &QCheckBox::toggled, this,
                [this, &parameter](bool on) { change(parameter, valueText(on)); });
        controlUpdaters_.emplace_back(
            [this, box, &parameter] { box->setChecked(values_.flag(parameter.name)); });
        control = box;
    } else if (parameter.type == Parameter::Choice) {
        auto* box = new QComboBox;
        for (const QString& choice : parameter.choices) {
            box->addItem(parameter.choiceLabels.value(choice, choice), choice);
        }
        ignoreWheelWithoutFocus(*box);
        connect(box, &QComboBox::currentIndexChanged, this,
                [this, box, &parameter] { change(parameter, box->currentData().toString()); });
        controlUpdaters_.emplace_back(
            [this, box, &parameter] { box->setCurrentIndex(box->findData(values_.text(parameter.name))); });
        control = box;
    } else {
        return parameter.type == Parameter::Text || parameter.type == Parameter::File
                   ? makeTextRow(parameter)
                   : makeNumberRow(parameter);
    }
    control->setObjectName(parameter.name);
    control->setAccessibleName(parameter.label);
    return control;
}

QWidget* ParameterForm::makeTextRow(const Parameter& parameter) {
    QHBoxLayout* row = newRow();
    auto* line = new QLineEdit;
    line->setObjectName(parameter.name);
    line->setAccessibleName(parameter.label);
    line->setPlaceholderText("none");
    row->addWidget(line);
    connect(line, &QLineEdit::editingFinished, this, [this, line, &parameter] {
        line->setModified(false);
        change(parameter, line->text());
    });
    controlUpdaters_.emplace_back(
        [this, line, &parameter] { showText(*line, values_.text(parameter.name)); });
    if (parameter.type == Parameter::File) {
        row->addWidget(iconButton("open", "Choose a file", [this, &parameter] {
            if (const QString path =
                    QFileDialog::getOpenFileName(this, parameter.label, values_.text(parameter.name));
                !path.isEmpty()) {
                change(parameter, path);
            }
        }));
    }
    return row->parentWidget();
}

/// One box and a slider, or for a pair two boxes. A size's slider scales both sides together.
QWidget* ParameterForm::makeNumberRow(const Parameter& parameter) {
    const bool isPair = parameter.type == Parameter::Size || parameter.type == Parameter::Point;
    const double top = parameter.sliderMaximum > 0 ? parameter.sliderMaximum : parameter.maximum;
    const double step = parameter.type == Parameter::Number
                            ? std::pow(10, std::floor(std::log10((top - parameter.minimum) / 50)))
                            : 1;
    QHBoxLayout* row = newRow();
    auto* slider = new GrabbingSlider;
    slider->setObjectName(parameter.name);
    slider->setAccessibleName(parameter.label);
    slider->setRange(static_cast<int>(std::clamp(std::ceil(parameter.minimum / step), -1e9, 1e9)),
                     static_cast<int>(std::min(std::round(top / step), 1e9)));
    slider->setMinimumWidth(40);
    ignoreWheelWithoutFocus(*slider);
    row->addWidget(slider, 1);
    slider->setHidden(parameter.type == Parameter::Point);

    std::vector<NumberBox*> boxes;
    for (const QString& part : isPair ? QStringList{" (first)", " (second)"} : QStringList("")) {
        auto* box = new NumberBox(parameter.label + part, parameter.minimum, parameter.maximum,
                                  parameter.type == Parameter::Number ? 4 : 0);
        box->setObjectName(boxes.empty() ? parameter.name : parameter.name + "2");
        box->setSingleStep(step);
        if (parameter.type == Parameter::Size) {
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);
            box->setFixedWidth(box->minimumSizeHint().width());
        }
        row->addWidget(boxes.emplace_back(box));
    }
    const auto enter = [this, &parameter, isPair](double first, double second) {
        change(parameter, isPair ? valueText(first) + ',' + valueText(second) : valueText(first));
    };
    for (NumberBox* box : boxes) {
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [enter, boxes] { enter(boxes.front()->value(), boxes.back()->value()); });
    }
    const auto aspect = std::make_shared<double>(1);
    connect(slider, &QSlider::valueChanged, this, [=, &parameter](int position) {
        const double value = QString::number(position * step, 'g', 12).toDouble();
        enter(value, std::clamp(std::round(value * *aspect), parameter.minimum, parameter.maximum));
    });
    connect(slider, &QSlider::sliderPressed, this, [this] { dragging_ = true; });
    connect(slider, &QSlider::sliderReleased, this, [this, &parameter] {
        dragging_ = false;
        emit edited(parameter.name);
    });
    controlUpdaters_.emplace_back([=, this, &parameter] {
        const QPointF value =
            isPair ? QPointF(values_.point(parameter.name)) : QPointF(1, 1) * values_.number(parameter.name);
        boxes.front()->showValue(value.x());
        boxes.back()->showValue(value.y());
        if (!slider->isSliderDown()) {
            slider->setValue(static_cast<int>(std::clamp(std::round(value.x() / step), -1e9, 1e9)));
            *aspect = value.x() > 0 ? value.y() / value.x() : 1;
        }
    });
    if (parameter.name == "seed") {
        boxes.front()->setMinimumWidth(fontMetrics().horizontalAdvance("0000000") + 24);
        row->addWidget(iconButton("random", "Roll a new seed",
                                  [enter] { enter(QRandomGenerator::global()->bounded(100'000), 0); }));
    }
    return row->parentWidget();
}

} // namespace levelweft
