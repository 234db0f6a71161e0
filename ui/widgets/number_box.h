#pragma once

#include <QDoubleSpinBox>
#include <QLineEdit>

namespace levelweft {

/// A spin box that shows no trailing zeros, takes "." or "," as the decimal mark, reports a typed value only
/// when typing ends, and leaves the wheel to the panel until it has the focus.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(const QString& accessibleName, double minimum, double maximum, int decimals);

    /// Sets the value from code. If the box has the focus and all its text is selected, it stays selected.
    void showValue(double shown);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    QString textFromValue(double value) const override;
    QValidator::State validate(QString& text, int& position) const override;
    void fixup(QString& text) const override;
    bool event(QEvent* event) override;
};

/// Sets the text from code, unless the user is typing in the line. Fully selected text stays selected. Call
/// `setModified(false)` on the line once the typed text has been applied.
void showText(QLineEdit& line, const QString& text);

/// Makes a control leave the wheel to the scrolling panel until it has the focus.
void ignoreWheelWithoutFocus(QWidget& widget);

} // namespace levelweft
