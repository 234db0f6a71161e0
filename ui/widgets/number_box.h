#pragma once

#include <QDoubleSpinBox>

namespace levelweft {

/// A spin box that shows no trailing zeros, takes "." or "," as the decimal mark, reports a typed value only
/// when typing ends, and leaves the wheel to the panel until it has the focus.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(const QString& accessibleName, double minimum, double maximum, int decimals);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    QString textFromValue(double value) const override;
    QValidator::State validate(QString& text, int& position) const override;
};

/// Makes a control leave the wheel to the scrolling panel until it has the focus.
void ignoreWheelWithoutFocus(QWidget& widget);

} // namespace levelweft
