#include "ui/view3d/chunk_streamer.h"

#include <QtConcurrentRun>

namespace levelweft {

ChunkStreamer::ChunkStreamer() {
    connect(&watcher_, &QFutureWatcherBase::finished, this, [this] {
        current_ = watcher_.result();
        isBusy_ = false;
        emit advanced();
    });
}

void ChunkStreamer::follow(const std::shared_ptr<const Ground>& ground, const Frame& frame) {
    if (!ground) {
        current_ = {};
    }
    if (!ground || isBusy_) {
        return;
    }
    // A new ground starts with only the visible chunks, so that a slider drag gets quick feedback.
    const bool isNew = !current_.ground || current_.ground->key() != ground->key();
    const Viewpoint viewpoint = frame.viewpoint(*ground, !isNew);
    if (!isNew && lastFullViewpoint_) {
        const double moved = (viewpoint.place - lastFullViewpoint_->place).manhattanLength() +
                             std::abs(viewpoint.altitude - lastFullViewpoint_->altitude) +
                             std::abs(viewpoint.reach - lastFullViewpoint_->reach) / 8;
        if (moved < 4 * ground->spacing()) {
            return;
        }
    }
    lastFullViewpoint_ = isNew ? std::nullopt : std::optional(viewpoint);
    isBusy_ = true;
    watcher_.setFuture(
        QtConcurrent::run([set = current_, ground, viewpoint] { return set.advanced(ground, viewpoint); }));
}

} // namespace levelweft
