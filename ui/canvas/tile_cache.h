#pragma once

#include "core/render/viewport.h"

#include <QImage>

#include <functional>
#include <map>

namespace levelweft {

/// A picture of the level in square tiles at one zoom. Panning draws only the tiles that come into view, and
/// an edit only the pixels that it touched.
class TileCache {
public:
    /// Draws into a clear image whose pixels `view` maps to.
    using Draw = std::function<void(QImage& image, const Viewport& view)>;

    void clear();
    /// Marks everything out of date. It is still shown until it has been redrawn.
    void invalidate();
    void invalidate(const Area& area);

    /// The picture for `view`, whose origin must be whole pixels. It draws for about `milliseconds`; what is
    /// left is filled in from the previous picture, and `isComplete` says to call again.
    const QImage& compose(const Viewport& view, QSize size, int milliseconds, const Draw& draw);
    bool isComplete() const { return isComplete_; }

private:
    struct Tile {
        QImage image;
        QRect stale;
    };
    using Key = std::pair<qint64, qint64>;

    void refresh(const Key& key, Tile& tile, const Draw& draw) const;

    std::map<Key, Tile> tiles_;
    /// The last picture and its view.
    QImage picture_;
    Viewport view_;
    bool isComplete_ = false;
};

} // namespace levelweft
