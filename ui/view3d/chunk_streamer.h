#pragma once

#include "ui/view3d/frame.h"
#include "ui/widgets/job.h"

namespace levelweft {

/// Keeps a set of ground chunks following the camera, on another thread. One whole set replaces another, so
/// the ground never has a hole where a chunk is still being made.
class ChunkStreamer : public QObject {
    Q_OBJECT

public:
    /// Starts building the set for this frame, unless the current one will do or another is being built.
    void follow(const std::shared_ptr<const Ground>& ground, const Frame& frame);
    const ChunkSet& current() const { return current_; }
    bool isBusy() const { return building_.isBusy(); }

signals:
    void advanced();

private:
    ChunkSet current_;
    Job building_;
    /// The viewpoint of the last set that covered every direction.
    std::optional<Viewpoint> lastFullViewpoint_;
};

} // namespace levelweft
