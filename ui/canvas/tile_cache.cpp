#include "ui/canvas/tile_cache.h"

#include "core/render/clear_image.h"

#include <QDeadlineTimer>
#include <QPainter>

#include <cmath>

namespace levelweft {
namespace {

constexpr int tileSize = 192;
constexpr QRect wholeTile(0, 0, tileSize, tileSize);

QImage drawn(const TileCache::Draw& draw, const Viewport& view, QSize size) {
    QImage image = clearImage(size);
    draw(image, view);
    return image;
}

qint64 tileAt(double pixel) {
    return static_cast<qint64>(std::floor(std::clamp(pixel / tileSize, -1e15, 1e15)));
}

QPointF cornerOf(const std::pair<qint64, qint64>& key) {
    return QPointF(static_cast<double>(key.first), static_cast<double>(key.second)) * tileSize;
}

} // namespace

void TileCache::forgetTiles() {
    tiles_.clear();
    backgroundDrawing_.cancel();
    isDrawingInBackground_ = false;
}

void TileCache::clear() {
    forgetTiles();
    picture_ = {};
    isComplete_ = false;
}

void TileCache::invalidate() {
    for (auto& [key, tile] : tiles_) {
        tile.stale = wholeTile;
    }
    isComplete_ = false;
}

void TileCache::invalidate(const Area& area) {
    const QRectF pixels = view_.withOrigin({}).toPixels(area).adjusted(-3, -3, 3, 3);
    const qint64 lastColumn = tileAt(pixels.right());
    for (auto entry = tiles_.lower_bound({tileAt(pixels.left()), tileAt(pixels.top())});
         entry != tiles_.end() && entry->first.first <= lastColumn; ++entry) {
        entry->second.stale |=
            (pixels.translated(-cornerOf(entry->first)) & QRectF(wholeTile)).toAlignedRect();
    }
    isComplete_ = false;
}

void TileCache::Tile::take(const QImage& fresh, QRect part) {
    if (part == wholeTile) {
        image = fresh;
    } else if (!image.isNull()) {
        QPainter painter(&image);
        painter.setCompositionMode(QPainter::CompositionMode_Source);
        painter.drawImage(part.topLeft(), fresh);
    }
}

QPoint TileCache::topLeftInPicture(const Key& key) const {
    return (cornerOf(key) + view_.origin).toPoint();
}

void TileCache::refresh(const std::vector<Key>& visible, int milliseconds, const Source& source) {
    std::vector<Key> stale;
    QRect pixels;
    for (const Key& key : visible) {
        // A tile that is being drawn in the background must wait, or that result would overwrite newer
        // pixels.
        const Tile& tile = tiles_.try_emplace(key, Tile{{}, wholeTile}).first->second;
        if (!tile.stale.isEmpty() && tile.inProgress.isEmpty()) {
            stale.push_back(key);
            pixels |= tile.stale.translated(topLeftInPicture(key));
        }
    }
    if (!stale.empty() && source.isSlow(view_.withOrigin(view_.origin - pixels.topLeft()), pixels.size())) {
        if (!isDrawingInBackground_) {
            refreshInBackground(stale, pixels, source.snapshot());
        }
        return;
    }
    const QDeadlineTimer deadline(milliseconds, Qt::PreciseTimer);
    for (const Key& key : stale) {
        if (deadline.hasExpired()) {
            repaint_();
            return;
        }
        Tile& tile = tiles_[key];
        const QRect part = std::exchange(tile.stale, {});
        tile.take(drawn(source.draw, view_.withOrigin(-cornerOf(key) - part.topLeft()), part.size()), part);
    }
}

void TileCache::refreshInBackground(const std::vector<Key>& keys, QRect pixels, const Draw& draw) {
    std::vector<std::pair<Key, QPoint>> places;
    for (const Key& key : keys) {
        tiles_[key].inProgress = std::exchange(tiles_[key].stale, {});
        places.emplace_back(key, topLeftInPicture(key) - pixels.topLeft());
    }
    isDrawingInBackground_ = true;
    // All the tiles are drawn as one picture, which reads the level once instead of once for each tile.
    const Viewport view = view_.withOrigin(view_.origin - pixels.topLeft());
    const auto take = [this, places](const QImage& image) {
        isDrawingInBackground_ = false;
        for (const auto& [key, place] : places) {
            if (const auto kept = tiles_.find(key);
                kept != tiles_.end() && !kept->second.inProgress.isEmpty()) {
                const QRect part = std::exchange(kept->second.inProgress, {});
                kept->second.take(image.copy(part.translated(place)), part);
            }
        }
        repaint_();
    };
    // Tiles that could not be drawn stay blank until the view or the level changes.
    backgroundDrawing_.start(
        [draw, view, pixels](const Progress&) { return drawn(draw, view, pixels.size()); }, take,
        [take](const Error&) { take({}); });
}

const QImage& TileCache::compose(const Viewport& view, QSize size, int milliseconds, const Source& source) {
    if (isComplete_ && view == view_ && size == picture_.size()) {
        return picture_;
    }
    const Viewport previousView = std::exchange(view_, view);
    if (view.pixelsPerUnit != previousView.pixelsPerUnit) {
        forgetTiles();
    }
    const Key first{tileAt(-view.origin.x()), tileAt(-view.origin.y())};
    const Key last{tileAt(size.width() - 1 - view.origin.x()), tileAt(size.height() - 1 - view.origin.y())};
    constexpr int keptMargin = 4;
    std::erase_if(tiles_, [&](const auto& entry) {
        const auto [column, row] = entry.first;
        return std::min(column - first.first, row - first.second) < -keptMargin ||
               std::max(column - last.first, row - last.second) > keptMargin;
    });

    std::vector<Key> visible;
    for (qint64 row = first.second; row <= last.second; ++row) {
        for (qint64 column = first.first; column <= last.first; ++column) {
            visible.emplace_back(column, row);
        }
    }
    // The middle first, since that is where the eye is.
    const QPointF middle = (cornerOf(first) + cornerOf(last)) / 2;
    std::ranges::sort(visible, {},
                      [&](const Key& key) { return (cornerOf(key) - middle).manhattanLength(); });

    refresh(visible, milliseconds, source);
    isComplete_ = !isDrawingInBackground_ &&
                  std::ranges::all_of(visible, [&](const Key& key) { return tiles_[key].stale.isEmpty(); });
    const bool hasHoles =
        std::ranges::any_of(visible, [&](const Key& key) { return tiles_[key].image.isNull(); });
    QImage previous;
    if (picture_.size() != size || (hasHoles && previousView != view)) {
        previous = std::exchange(picture_, clearImage(size));
    }
    QPainter painter(&picture_);
    const double growth = view.pixelsPerUnit / previousView.pixelsPerUnit;
    if (hasHoles && !previous.isNull() && growth < 64) {
        if (const QRectF target = view.toPixels(previousView.toWorld(QRectF(previous.rect())));
            target.intersects(picture_.rect())) {
            painter.drawImage(target, previous);
        }
    }
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    for (const Key& key : visible) {
        painter.drawImage(topLeftInPicture(key), tiles_[key].image);
    }
    return picture_;
}

} // namespace levelweft
