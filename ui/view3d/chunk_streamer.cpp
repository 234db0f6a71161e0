#include "ui/view3d/chunk_streamer.h"

namespace levelweft {

void ChunkStreamer::follow(const std::shared_ptr<const Ground>& ground, const Frame& frame) {
    if (!ground) {
        current_ = {};
    }
    if (!ground || isBusy()) {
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
    building_.start(
        [set = current_, ground, viewpoint](const Progress&) { return set.advanced(ground, viewpoint); },
        [this](ChunkSet built) {
            current_ = std::move(built);
            emit advanced();
        });
}

} // namespace levelweft
