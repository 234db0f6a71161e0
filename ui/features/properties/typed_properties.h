#pragma once

#include "core/edit/selection_summary.h"
#include "core/model/objects/identity.h"
#include "ui/features/properties/property_control.h"

class QLabel;
class QToolButton;

namespace levelweft {

class Shell;

/// The rows of the Properties panel for what the prefabs of all selected objects declare, for their link, and
/// for the text of a note or a zone.
class TypedProperties : public QWidget, private PropertyHost {
    Q_OBJECT

public:
    explicit TypedProperties(Shell& shell);

    /// Shows the current selection. Removes the properties that have rows here from `summary`, so that the
    /// panel does not list them twice.
    void showSelection(SelectionSummary& summary);
    /// Puts the focus in a property's control, as soon as that is shown.
    void edit(const QString& name);

signals:
    /// Asks the panel to call `showSelection` again.
    void outdated();

private:
    struct Row {
        QLabel* name;
        PropertyControl* control;
        QToolButton* reset;
        QLabel* problem;
    };

    QString folder() const override;
    QString targetPhrase(const QString& id) const override;
    void pick(Property::Type type, QObject& asker, const ValueCallback& take) override;

    void buildRows();
    void enter(const Property& property, const QString& value);
    void set(const QString& name, const std::optional<QString>& value);

    Shell& shell_;
    DeclaredProperties properties_;
    std::vector<Row> rows_;
    QWidget* form_ = nullptr;
    QString wantsFocus_;
    /// The object that was just picked, which gets this id in the same step as the reference to it.
    std::optional<std::pair<ObjectId, QString>> newTarget_;
    /// Built when a row first needs it, and dropped at the end of `showSelection`.
    mutable std::optional<IdTable> ids_;
};

} // namespace levelweft
