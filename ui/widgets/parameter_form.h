#pragma once

#include "core/base/parameter.h"

#include <QWidget>

#include <functional>

namespace levelweft {

/// A row of controls for each parameter, under a heading for each group. Controls have the parameter's name
/// as their object name. A parameter with no label, or of type List, gets no row.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    explicit ParameterForm(Parameters parameters, QWidget* parent = nullptr);

    const Values& values() const { return values_; }
    /// Shows `values`, with defaults for the missing ones. Does not emit `edited`.
    void setValues(const Values& values);
    bool isDragging() const { return dragging_; }

signals:
    /// The user changed a value. A slider drag emits this for every step, and once more on release.
    void edited(const QString& name);

private:
    QWidget* makeControl(const Parameter& parameter);
    QWidget* makeNumberRow(const Parameter& parameter);
    QWidget* makeTextRow(const Parameter& parameter);
    void change(const Parameter& parameter, const QString& text);
    void showValues();

    Parameters parameters_;
    Values values_;
    /// One function per parameter, which copies its value into its controls.
    std::vector<std::function<void()>> controlUpdaters_;
    bool dragging_ = false;
    bool isUpdatingControls_ = false;
};

} // namespace levelweft
