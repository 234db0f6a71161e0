#include "core/model/art/tileset.h"

#include <algorithm>

namespace levelweft {
namespace {

constexpr int longestSheetSide = 1 << 15;

int tilesAlong(int length, int tile, int margin, int spacing) {
    return tile > 0 && spacing >= 0 ? std::max(0, (length - margin + spacing) / (tile + spacing)) : 0;
}

} // namespace

int Tileset::columns() const {
    return tilesAlong(imageSize.width(), tileSize.width(), margin, spacing);
}

int Tileset::rows() const {
    return tilesAlong(imageSize.height(), tileSize.height(), margin, spacing);
}

QRect Tileset::rectOf(int id) const {
    if (isCollection()) {
        const TileTraits tile = tiles.value(id);
        return tile.rect.isEmpty() ? pictures.image(tile.image).rect() : tile.rect;
    }
    const int across = std::max(columns(), 1);
    // A damaged file may name a tile far beyond the sheet.
    const auto offsetOf = [&](qint64 index, qint64 side) {
        constexpr qint64 farthest = 1 << 29;
        return static_cast<int>(std::clamp(margin + index * (side + spacing), -farthest, farthest));
    };
    return {QPoint(offsetOf(id % across, tileSize.width()), offsetOf(id / across, tileSize.height())),
            tileSize};
}

QImage Tileset::imageOf(int id) const {
    const QImage whole = pictures.image(fileOf(id), transparent);
    const QRect rect = rectOf(id);
    if (!has(id) || !whole.rect().intersects(rect)) {
        return {};
    }
    return rect == whole.rect() ? whole : whole.copy(rect);
}

int Tileset::frameOf(int id, qint64 milliseconds) const {
    const QList<TileFrame> frames = tiles.value(id).animation;
    qint64 length = 0;
    for (const TileFrame& frame : frames) {
        length += frame.milliseconds;
    }
    qint64 left = length > 0 ? milliseconds % length : 0;
    for (const TileFrame& frame : frames) {
        if (left -= frame.milliseconds; left < 0 || length == 0) {
            return frame.tile;
        }
    }
    return id;
}

QStringList Tileset::pictureFiles() const {
    QStringList files{image};
    for (const TileTraits& tile : tiles) {
        files += tile.image;
    }
    files.removeDuplicates();
    files.removeAll(QString());
    return files;
}

QString Tileset::problem() const {
    if (QString unfit = Name::problemWith(name); !unfit.isEmpty()) {
        return unfit;
    }
    const auto isLength = [](int pixels) { return pixels >= 0 && pixels <= longestSheetSide; };
    const auto isSize = [&](QSize size) {
        return !size.isEmpty() && isLength(size.width()) && isLength(size.height());
    };
    if (!isSize(tileSize) || (!isCollection() && !isSize(imageSize))) {
        return QString("a tile and a sheet must each be from 1 to %1 pixels wide and high")
            .arg(longestSheetSide);
    }
    if (!isLength(margin) || !isLength(spacing)) {
        return QString("the margin and the spacing must be from 0 to %1").arg(longestSheetSide);
    }
    for (const auto [id, tile] : tiles.asKeyValueRange()) {
        if (!tile.rect.isNull() &&
            !(isSize(tile.rect.size()) && isLength(tile.rect.x()) && isLength(tile.rect.y()))) {
            return QString("tile %1 is not a part of any picture").arg(id);
        }
    }
    return {};
}

Flip Flip::of(const Fields& fields) {
    const QString letters = fields.value("flip").value_or(QString());
    // Any other value is a property of the game's own.
    if (std::ranges::any_of(letters,
                            [](QChar letter) { return letter != 'd' && letter != 'h' && letter != 'v'; })) {
        return {};
    }
    return {letters.contains('d'), letters.contains('h'), letters.contains('v')};
}

Fields Flip::appliedTo(const Fields& fields) const {
    const QString letters = QString(diagonal ? "d" : "") + (horizontal ? "h" : "") + (vertical ? "v" : "");
    return letters.isEmpty() ? fields.without("flip") : fields.with("flip", letters);
}

} // namespace levelweft
