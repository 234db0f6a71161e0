#pragma once

#include "core/generate/terrain/lists/entry_list.h"
#include "ui/features/recipes/recipe_page.h"

class QComboBox;
class QFormLayout;
class QHBoxLayout;

namespace levelweft {

/// Shows one of the terrain's lists with the settings of the chosen entry, and regenerates as they are
/// changed.
class ListEditor : public QWidget {
    Q_OBJECT

public:
    using IconMaker = std::function<QIcon(const Values& entry)>;

    /// The editor's object name is "terrain." plus the list's parameter name, and its controls' names start
    /// with that.
    ListEditor(Shell& shell, RecipePage& page, const EntryList& list, IconMaker iconOf);

    /// The row of buttons under the list.
    QHBoxLayout& buttons() { return *buttons_; }
    /// For controls of the chosen entry that a form has no row for.
    QFormLayout& extras() { return *extras_; }
    /// Adds a box for a setting that names something. `offer` fills it, and any other name can be typed.
    void addNameBox(const QString& setting, const QString& label,
                    const std::function<void(QComboBox&)>& offer);

    const ListEntries& entries() const { return entries_; }
    /// Null when the list is empty.
    const Values* chosen() const;
    /// Chooses an entry by name, which may be one that is still being generated.
    void choose(const QString& name);
    void add(const Values& entry);
    void changeChosen(const QString& setting, const QJsonValue& value);

signals:
    /// Another entry is chosen, or the chosen one has changed.
    void shown();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showList();
    void showChosen();
    void removeChosen();
    void run(const QString& stepName, const ListEntries& entries);

    RecipePage& page_;
    const EntryList& list_;
    IconMaker iconOf_;
    ListEntries entries_;
    QString chosenName_;
    QListWidget* names_;
    QHBoxLayout* buttons_;
    QWidget* details_;
    QFormLayout* extras_;
    ParameterForm* form_;
};

} // namespace levelweft
