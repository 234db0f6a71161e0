#pragma once

#include "core/sketch/sketch.h"

#include <QTableView>

namespace levelweft {

class MappingModel;

/// A row for each color, layer, class and id of a sketch, with its count and what it becomes.
class MappingTable : public QTableView {
    Q_OBJECT

public:
    MappingTable(const std::shared_ptr<const Sketch>& sketch, const Palette& palette);

    void showLegend(const Legend& legend);

signals:
    /// The designer set the rule for `key` in the list parameter `setting`. A null `value` removes the rule.
    void ruleChosen(const QString& setting, const QString& key, const std::optional<QString>& value);
    /// Flags the sketch's keys that belong to the row under the pointer, or else to the current row, in the
    /// form that `Sketch::picture` takes.
    void pointedAt(const std::vector<bool>& keys);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    MappingModel* model_;
};

} // namespace levelweft
