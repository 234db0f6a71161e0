#include "ui/canvas/tile_cache.h"

#include "core/render/clear_image.h"

#include <QElapsedTimer>
#include <QPainter>

#include <cmath>

namespace levelweft {
namespace {

constexpr int tileSize = 192;
constexpr QRect wholeTile(0, 0, tileSize, tileSize);

qint64 tileAt(double pixel) {
    return static_cast<qint64>(std::floor(std::clamp(pixel / tileSize, -1e15, 1e15)));
}

QPointF cornerOf(const std::pair<qint64, qint64>& key) {
    return QPointF(static_cast<double>(key.first), static_cast<double>(key.second)) * tileSize;
}

} // namespace

void TileCache::forgetTiles() {
    tiles_.clear();
    slowDrawing_.cancel();
    awaited_.reset();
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
    const QRectF pixels = Viewport{{}, view_.pixelsPerUnit}.toPixels(area).adjusted(-3, -3, 3, 3);
    const qint64 lastColumn = tileAt(pixels.right());
    for (auto entry = tiles_.lower_bound({tileAt(pixels.left()), tileAt(pixels.top())});
         entry != tiles_.end() && entry->first.first <= lastColumn; ++entry) {
        entry->second.stale |=
            (pixels.translated(-cornerOf(entry->first)) & QRectF(wholeTile)).toAlignedRect();
    }
    isComplete_ = false;
}

void TileCache::Tile::take(const QImage& drawn, QRect part) {
    if (part == wholeTile) {
        image = drawn;
    } else if (!image.isNull()) {
        QPainter painter(&image);
        painter.setCompositionMode(QPainter::CompositionMode_Source);
        painter.drawImage(part.topLeft(), drawn);
    }
}

bool TileCache::refresh(const Key& key, Tile& tile, const Source& source, bool hasTime) {
    const QRect part = tile.stale;
    const Viewport view{-cornerOf(key) - part.topLeft(), view_.pixelsPerUnit};
    const auto drawPart = [part, view](const Draw& draw) {
        QImage drawn = clearImage(part.size());
        draw(drawn, view);
        return drawn;
    };
    const bool isSlow = source.isSlow(view, part.size());
    // What is on its way would paint over anything newer.
    const bool mustWait = awaited_ && (awaited_ == key || isSlow);
    if (mustWait || !hasTime) {
        return !mustWait;
    }
    tile.stale = {};
    if (!isSlow) {
        tile.take(drawPart(source.draw), part);
        return false;
    }
    awaited_ = key;
    slowDrawing_.start([drawPart, draw = source.snapshot()](const Progress&) { return drawPart(draw); },
                       [this, key, part](const QImage& drawn) {
                           awaited_.reset();
                           if (const auto kept = tiles_.find(key); kept != tiles_.end()) {
                               kept->second.take(drawn, part);
                           }
                           repaint_();
                       });
    return false;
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

    QElapsedTimer clock;
    clock.start();
    isComplete_ = true;
    bool hasHoles = false;
    bool needsFrame = false;
    for (const Key& key : visible) {
        Tile& tile = tiles_.try_emplace(key, Tile{{}, wholeTile}).first->second;
        if (!tile.stale.isEmpty() && refresh(key, tile, source, clock.elapsed() < milliseconds)) {
            needsFrame = true;
        }
        isComplete_ = isComplete_ && tile.stale.isEmpty() && !awaited_;
        hasHoles = hasHoles || tile.image.isNull();
    }

    if (needsFrame) {
        repaint_();
    }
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
        painter.drawImage(cornerOf(key) + view.origin, tiles_[key].image);
    }
    return picture_;
}

} // namespace levelweft
