#include "ui/features/levels/level_list_model.h"

#include "core/render/level_picture.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QFileInfo>
#include <QPainter>
#include <QPixmapCache>

namespace levelweft {
namespace {

/// Thumbnails are drawn at twice their size, so that they are sharp on a dense screen.
constexpr int sharpness = 2;

QIcon thumbnailOf(const QImage& picture) {
    const QString key = "level thumbnail " + QString::number(picture.cacheKey());
    QPixmap framed;
    if (!QPixmapCache::find(key, &framed)) {
        const QSize size = LevelListModel::thumbnailSize * sharpness;
        const QImage fitted = picture.scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        framed = QPixmap(size);
        framed.fill(pictureBackground);
        QPainter(&framed).drawImage((size.width() - fitted.width()) / 2,
                                    (size.height() - fitted.height()) / 2, fitted);
        QPixmapCache::insert(key, framed);
    }
    return framed;
}

} // namespace

LevelListModel::LevelListModel(LiveWorld& world, LevelCards& cards, QObject* parent)
    : QAbstractListModel(parent), cards_(cards) {
    connect(&world, &LiveWorld::pathsChanged, this, [this, &world] {
        beginResetModel();
        paths_ = world.paths();
        endResetModel();
    });
    connect(&cards, &LevelCards::changed, this, [this] {
        if (!paths_.isEmpty()) {
            emit dataChanged(index(0), index(rowCount({}) - 1));
        }
    });
}

QVariant LevelListModel::data(const QModelIndex& index, int role) const {
    const QString path = pathAt(index);
    if (role == Qt::DisplayRole) {
        return QFileInfo(path).completeBaseName();
    }
    if (role == Qt::DecorationRole) {
        const std::shared_ptr<const LevelCard> card = cards_.cardOf(path);
        return card && !card->picture.isNull() ? thumbnailOf(card->picture) : icon("canvas");
    }
    const bool isAboutVerdict = role == VerdictRole || role == VerdictIconRole || role == Qt::ToolTipRole ||
                                role == Qt::AccessibleDescriptionRole;
    if (!isAboutVerdict || !cards_.isCurrent(path)) {
        return {};
    }
    const std::shared_ptr<const LevelCard> card = cards_.cardOf(path);
    if (role == VerdictIconRole) {
        return card->verdictIcon();
    }
    return role == Qt::ToolTipRole ? plainTip(card->description()) : card->verdictText();
}

} // namespace levelweft
