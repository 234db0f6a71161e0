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
    /// The designer chose a rule of the list `setting` for a key, or took it back.
    void ruleChosen(const QString& setting, const QString& key, const std::optional<QString>& value);
    /// The keys of the row under the pointer, or else the keyboard's, as `Sketch::picture` takes them.
    void pointedAt(const std::vector<bool>& keys);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    MappingModel* model_;
};

} // namespace levelweft
