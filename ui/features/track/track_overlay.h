#pragma once

#include "core/edit/track/collisions.h"
#include "ui/shell/shell.h"
#include "ui/widgets/job.h"

namespace levelweft {

/// What the canvas shows of a track: the arrow, the piece that a button would lay, and the cells in which the
/// track runs into itself.
class TrackOverlay : public QObject {
    Q_OBJECT

public:
    /// A level in which no track has been laid gets the arrow only while `isExpected` says so.
    TrackOverlay(Shell& shell, std::function<bool(const Session&)> isExpected);

    const std::vector<TrackCollision>& collisions() const { return collisions_; }
    /// Turns the arrow amber until the next edit.
    void warn();
    /// Previews the piece that `button` would lay. An empty name clears the preview.
    void preview(Name piece, const TrackButton& button);

signals:
    void collisionsChanged();

private:
    void followLevel();
    void findCollisions();
    void paint(QPainter& painter, const Canvas& canvas);
    void paintPreview(QPainter& painter, const Canvas& canvas) const;
    void paintArrow(QPainter& painter, const Canvas& canvas) const;

    Shell& shell_;
    std::function<bool(const Session&)> isExpected_;
    /// Cached when it is first drawn after a change.
    std::optional<TrackCursor> cursor_;
    bool warns_ = false;
    Name previewed_;
    TrackButton previewedButton_;
    std::vector<TrackCollision> collisions_;
    Job search_{{}, Job::Overtaken::Finish};
};

} // namespace levelweft
