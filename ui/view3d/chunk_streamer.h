#pragma once

#include "ui/view3d/frame.h"

#include <QFutureWatcher>

namespace levelweft {

/// Keeps a set of ground chunks following the camera, on another thread. One whole set replaces another, so
/// the ground never has a hole where a chunk is still being made.
class ChunkStreamer : public QObject {
    Q_OBJECT

public:
    ChunkStreamer();

    /// Starts on the set for this frame, unless it is there already or another is being made.
    void follow(const std::shared_ptr<const Ground>& ground, const Frame& frame);
    const ChunkSet& current() const { return current_; }
    bool isBusy() const { return isBusy_; }

signals:
    void advanced();

private:
    ChunkSet current_;
    QFutureWatcher<ChunkSet> watcher_;
    bool isBusy_ = false;
    /// What the last set that went all round was made for.
    std::optional<Viewpoint> settled_;
};

} // namespace levelweft
