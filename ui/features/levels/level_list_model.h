#pragma once

#include "ui/features/world/level_cards.h"

#include <QAbstractListModel>

namespace levelweft {

/// The levels of the `LiveWorld` in natural order, each with its thumbnail and its verdict.
class LevelListModel : public QAbstractListModel {
public:
    static constexpr QSize thumbnailSize{72, 54};
    enum ItemRole { VerdictRole = Qt::UserRole, VerdictIconRole };

    LevelListModel(LiveWorld& world, LevelCards& cards, QObject* parent);

    QString pathAt(const QModelIndex& index) const { return paths_.value(index.row()); }
    QModelIndex indexOf(const QString& path) const { return index(static_cast<int>(paths_.indexOf(path))); }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(paths_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    LevelCards& cards_;
    QStringList paths_;
};

} // namespace levelweft
