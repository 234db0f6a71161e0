#pragma once

#include "core/model/dressing/rule_set.h"

#include <QWidget>

class QComboBox;
class QScrollArea;
class QTableWidget;

namespace levelweft {

class SheetView;

/// A table of what a rule places, with one part in each row, above the tiles and prefabs that can be added.
/// Rows with the same number are the parts of one stamp.
class VariantTable : public QWidget {
public:
    using Variants = std::vector<RuleVariant>;

    VariantTable(const Palette& project, std::function<void(const Variants&)> edited);

    void showVariants(const Variants& variants);

private:
    void showSource();
    /// The chosen prefab, or tiles, placed as they lie in their sheet.
    std::vector<RulePart> chosenParts() const;
    void add(bool asStamp);
    void removeChosenRows();
    /// The variants that the table's rows describe. A number that cannot be read counts as its default.
    Variants variantsInRows() const;
    void change(const Variants& variants);

    Palette project_;
    std::function<void(const Variants&)> edited_;
    Variants variants_;
    QTableWidget* table_;
    QComboBox* sources_;
    QComboBox* prefabs_;
    QScrollArea* scroller_;
    SheetView* sheet_;
};

} // namespace levelweft
