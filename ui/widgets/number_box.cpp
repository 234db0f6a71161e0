#include "ui/widgets/number_box.h"

#include <QEvent>

namespace levelweft {
namespace {

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        const bool passes = event->type() == QEvent::Wheel && !static_cast<QWidget*>(watched)->hasFocus();
        if (passes) {
            event->ignore();
        }
        return passes;
    }
};

} // namespace

NumberBox::NumberBox(const QString& accessibleName, double minimum, double maximum, int decimals) {
    setAccessibleName(accessibleName);
    setLocale(QLocale::c());
    setDecimals(decimals);
    setRange(minimum, maximum);
    setKeyboardTracking(false);
    setCorrectionMode(CorrectToNearestValue);
    ignoreWheelWithoutFocus(*this);
}

void NumberBox::showValue(double shown) {
    if (shown == value()) {
        return;
    }
    const bool wasSelected = hasFocus() && lineEdit()->selectedText() == lineEdit()->text();
    setValue(shown);
    if (wasSelected) {
        selectAll();
    }
}

QSize NumberBox::sizeHint() const {
    return {fontMetrics().horizontalAdvance("0000.0") + 24, QDoubleSpinBox::sizeHint().height()};
}

QSize NumberBox::minimumSizeHint() const {
    return {fontMetrics().horizontalAdvance("000") + 24, sizeHint().height()};
}

QString NumberBox::textFromValue(double value) const {
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

QValidator::State NumberBox::validate(QString& text, int& position) const {
    return QDoubleSpinBox::validate(text.replace(',', '.'), position);
}

/// Qt would take an empty box for the nearest limit, also when it is merely hidden, and signal that as an
/// edit.
void NumberBox::fixup(QString& text) const {
    text = text.trimmed().isEmpty() ? textFromValue(value()) : text;
    QDoubleSpinBox::fixup(text);
}

bool NumberBox::event(QEvent* event) {
    const bool staysBlank = (event->type() == QEvent::Show || event->type() == QEvent::Hide ||
                             event->type() == QEvent::FocusOut) &&
                            text().isEmpty() && !lineEdit()->placeholderText().isEmpty();
    const bool isHandled = QDoubleSpinBox::event(event);
    if (staysBlank) {
        lineEdit()->clear();
    }
    return isHandled;
}

void showText(QLineEdit& line, const QString& text) {
    if (line.text() == text || (line.hasFocus() && line.isModified())) {
        return;
    }
    const bool wasSelected = line.hasFocus() && line.selectedText() == line.text();
    line.setText(text);
    if (wasSelected) {
        line.selectAll();
    }
}

void ignoreWheelWithoutFocus(QWidget& widget) {
    widget.setFocusPolicy(Qt::StrongFocus);
    widget.installEventFilter(new WheelGuard(&widget));
}

} // namespace levelweft
