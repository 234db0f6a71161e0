#include "ui/features/levels/level_list_model.h"

#include "core/format/level_file.h"
#include "core/project/disk_stamp.h"
#include "core/project/level_folder.h"
#include "core/render/level_picture.h"
#include "ui/widgets/theme.h"

#include <QFileInfo>
#include <QPainter>

namespace levelweft {
namespace {

/// Thumbnails are drawn at twice their size, so that they are sharp on a dense screen.
constexpr int sharpness = 2;

/// Null for a file that is no level.
QImage thumbnailOf(const QString& path, const Palette& palette, const Progress& progress) {
    const Result<LoadedLevel> loaded = loadLevel(path, BadLines::Keep, progress, Spelling::Drop);
    if (!loaded) {
        return {};
    }
    const QSize size = LevelListModel::thumbnailSize * sharpness;
    const QImage picture = renderLevel(loaded->level, palette, size.width(), path)
                               .image.scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    QImage framed(size, QImage::Format_RGB32);
    framed.fill(pictureBackground);
    QPainter(&framed).drawImage((size.width() - picture.width()) / 2, (size.height() - picture.height()) / 2,
                                picture);
    return framed;
}

} // namespace

LevelListModel::LevelListModel(Projects& projects, QObject* parent)
    : QAbstractListModel(parent), projects_(projects) {
    drawSoon_.setSingleShot(true);
    connect(&drawSoon_, &QTimer::timeout, this, &LevelListModel::drawNextThumbnail);
    connect(&projects, &Projects::rearranged, this, &LevelListModel::findProject);
}

void LevelListModel::setFolder(const QString& folder) {
    if (std::exchange(folder_, folder) != folder) {
        thumbnails_.clear();
        wanted_.clear();
        findProject();
        watch_.setPath(folder);
    }
}

void LevelListModel::findProject() {
    const std::shared_ptr<Project> found = projects_.of(folder_);
    if (found == project_) {
        return;
    }
    if (project_) {
        project_->disconnect(this);
    }
    project_ = found;
    connect(project_.get(), &Project::changed, this, &LevelListModel::redraw);
    redraw();
}

void LevelListModel::redraw() {
    ++paletteVersion_;
    if (!paths_.isEmpty()) {
        emit dataChanged(index(0), index(rowCount({}) - 1), {Qt::DecorationRole});
    }
}

void LevelListModel::rescan() {
    if (const QStringList found = levelsIn(folder_); found != paths_) {
        beginResetModel();
        paths_ = found;
        endResetModel();
    }
    for (auto entry = thumbnails_.begin(); entry != thumbnails_.end(); ++entry) {
        if (entry->stamp != diskStamp(entry.key()) && paths_.contains(entry.key())) {
            wanted_ += entry.key();
            drawSoon_.start();
        }
    }
}

QVariant LevelListModel::data(const QModelIndex& index, int role) const {
    const QString path = pathAt(index);
    if (role == Qt::DisplayRole) {
        return QFileInfo(path).completeBaseName();
    }
    if (role != Qt::DecorationRole) {
        return {};
    }
    if (thumbnails_.value(path).paletteVersion != paletteVersion_) {
        wanted_.removeOne(path);
        wanted_ += path;
        drawSoon_.start();
    }
    const QPixmap picture = thumbnails_.value(path).picture;
    return picture.isNull() ? icon("canvas") : QIcon(picture);
}

void LevelListModel::drawNextThumbnail() {
    if (drawing_.isBusy() || wanted_.isEmpty()) {
        return;
    }
    const QString path = wanted_.takeLast();
    const auto take = [this, path, stamp = diskStamp(path), version = paletteVersion_](const QImage& image) {
        thumbnails_[path] = {stamp, QPixmap::fromImage(image), version};
        wanted_.removeAll(path);
        if (paths_.contains(path)) {
            emit dataChanged(indexOf(path), indexOf(path), {Qt::DecorationRole});
        }
        drawNextThumbnail();
    };
    drawing_.start([path, palette = project_->palette()](
                       const Progress& progress) { return thumbnailOf(path, palette, progress); },
                   take, [take](const Error&) { take({}); });
}

} // namespace levelweft
