#pragma once

#include "core/render/viewport.h"
#include "ui/widgets/job.h"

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

    /// What the tiles are drawn from.
    struct Source {
        Draw draw;
        /// Whether drawing an image of this view and size would delay a frame.
        std::function<bool(const Viewport&, QSize)> isSlow;
        /// Returns a `Draw` that is safe on another thread, for the parts that `isSlow` reports.
        std::function<Draw()> snapshot;
    };

    /// `repaint` is called whenever `compose` has more to show.
    explicit TileCache(std::function<void()> repaint) : repaint_(std::move(repaint)) {}

    void clear();
    /// Marks all tiles out of date. They are still shown until they have been redrawn.
    void invalidate();
    void invalidate(const Area& area);

    /// Returns the picture for `view`, whose origin must be whole pixels. Drawing stops after about
    /// `milliseconds`, and the unfinished parts are filled in from the previous picture.
    const QImage& compose(const Viewport& view, QSize size, int milliseconds, const Source& source);
    bool isComplete() const { return isComplete_; }

private:
    struct Tile {
        QImage image;
        QRect stale;
        /// The part that is being drawn on another thread.
        QRect inProgress;

        void take(const QImage& fresh, QRect part);
    };
    using Key = std::pair<qint64, qint64>;

    void refresh(const std::vector<Key>& visible, int milliseconds, const Source& source);
    /// Redraws the stale parts of the tiles `keys` on another thread. `pixels` is a rectangle of the picture
    /// that encloses all those parts.
    void refreshInBackground(const std::vector<Key>& keys, QRect pixels, const Draw& draw);
    QPoint topLeftInPicture(const Key& key) const;
    void forgetTiles();

    std::function<void()> repaint_;
    Job backgroundDrawing_;
    bool isDrawingInBackground_ = false;

    std::map<Key, Tile> tiles_;
    /// The last picture and its view.
    QImage picture_;
    Viewport view_;
    bool isComplete_ = false;
};

} // namespace levelweft
