#pragma once

#include "ui/session/project.h"
#include "ui/widgets/job.h"

#include <QAbstractListModel>
#include <QPixmap>
#include <QTimer>

namespace levelweft {

/// The levels of a folder in natural order, kept up to date. A thumbnail is drawn in the background when a
/// view first asks for it, so a large folder costs only what is scrolled to.
class LevelListModel : public QAbstractListModel {
public:
    static constexpr QSize thumbnailSize{72, 54};

    LevelListModel(Projects& projects, QObject* parent);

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
        int paletteVersion = -1;
    };

    void findProject();
    void redraw();
    void drawNextThumbnail();

    Projects& projects_;
    std::shared_ptr<Project> project_;
    /// Counts the changes of the palette and its pictures. A thumbnail of an older one is drawn again.
    int paletteVersion_ = 0;
    QString folder_;
    QStringList paths_;
    QHash<QString, Thumbnail> thumbnails_;
    /// The most recently asked for comes last, and is drawn first.
    mutable QStringList wanted_;
    mutable QTimer drawSoon_;
    FileWatch watch_{[this] { rescan(); }};
    Job drawing_;
};

} // namespace levelweft
