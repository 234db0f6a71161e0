#pragma once

#include <QDoubleSpinBox>
#include <QLineEdit>

namespace levelweft {

/// A spin box that shows no trailing zeros, takes "." or "," as the decimal mark, reports a typed value only
/// when typing ends, and leaves the wheel to the panel until it has the focus.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(const QString& accessibleName, double minimum, double maximum, int decimals);

    /// Shows a value from elsewhere without disturbing a designer who has just come into the box.
    void showValue(double shown);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    QString textFromValue(double value) const override;
    QValidator::State validate(QString& text, int& position) const override;
    void fixup(QString& text) const override;
    bool event(QEvent* event) override;
};

/// Shows a text from elsewhere. What is being typed stays, and text that was selected to be typed over still
/// is. Clear the line's `isModified` when what was typed has been taken.
void showText(QLineEdit& line, const QString& text);

/// Makes a control leave the wheel to the scrolling panel until it has the focus.
void ignoreWheelWithoutFocus(QWidget& widget);

} // namespace levelweft
