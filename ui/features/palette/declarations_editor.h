#pragma once

#include "core/model/palette/property.h"

#include <QWidget>

#include <array>
#include <functional>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;

namespace levelweft {

/// Lists the properties that a prefab declares, with a form for the chosen one.
class DeclarationsEditor : public QWidget {
public:
    /// `changed` is called after each keystroke or choice.
    DeclarationsEditor(const DeclaredProperties& properties, std::function<void()> changed);

    /// The declarations, or the first fault in them.
    Result<DeclaredProperties> properties() const;

private:
    /// A declaration as it is being typed.
    struct Draft {
        Property property;
        std::array<QString, 2> limits;
    };

    void buildForm();
    void add();
    void remove();
    void showChosen();
    void showRowsForType();
    void readForm();

    std::vector<Draft> drafts_;
    std::function<void()> changed_;
    QListWidget* list_;
    QFormLayout* form_;
    QLineEdit* name_;
    QComboBox* type_;
    QComboBox* itemType_;
    std::array<QLineEdit*, 2> limits_;
    QLineEdit* choices_;
    QLineEdit* initial_;
    QLineEdit* help_;
};

} // namespace levelweft
