#pragma once

#include "ui/widgets/job.h"

#include <QAbstractListModel>
#include <QFileSystemWatcher>
#include <QPixmap>
#include <QTimer>

namespace levelweft {

/// The levels of a folder in natural order, kept up to date. A thumbnail is drawn in the background when a
/// view first asks for it, so a large folder costs only what is scrolled to.
class LevelListModel : public QAbstractListModel {
public:
    static constexpr QSize thumbnailSize{72, 54};

    explicit LevelListModel(QObject* parent);

    const QString& folder() const { return folder_; }
    void setFolder(const QString& folder);
    void rescan();
    QString pathAt(const QModelIndex& index) const { return paths_.value(index.row()); }
    QModelIndex indexOf(const QString& path) const { return index(static_cast<int>(paths_.indexOf(path))); }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(paths_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Thumbnail {
        QString stamp;
        QPixmap picture;
    };

    void drawNextThumbnail();

    QString folder_;
    QStringList paths_;
    QHash<QString, Thumbnail> thumbnails_;
    /// The most recently asked for comes last, and is drawn first.
    mutable QStringList wanted_;
    mutable QTimer drawSoon_;
    QTimer rescanSoon_;
    QFileSystemWatcher watcher_;
    Job drawing_;
};

} // namespace levelweft
