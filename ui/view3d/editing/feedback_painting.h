#pragma once

#include "ui/view3d/editing/work_surface.h"

class QPainter;

namespace levelweft {

/// Draws a tool's frames, lines, rings and handles over the 3D view, as they lie on the surface. The view
/// itself draws the ghosts.
class FeedbackPainter {
public:
    FeedbackPainter(QPainter& painter, const Scene& scene, const Camera& camera, QSizeF view,
                    const WorkSurface& surface)
        : painter_(painter), scene_(scene), camera_(camera), view_(view), surface_(surface) {}

    void paint(const Feedback& feedback);
    void paintFrame(const QPolygonF& pixels, Feedback::Tone tone);
    /// Draws an arrow that points out of the cursor's cell.
    void paintArrow(const TrackCursor& cursor);
    /// Draws the grid lines around `cell`, to show where a working plane in midair is.
    void paintGridAround(Cell cell);

private:
    /// The pixels of a line through `points`, without what is behind the camera.
    QPolygonF projected(const QPolygonF& points) const;

    QPainter& painter_;
    const Scene& scene_;
    const Camera& camera_;
    QSizeF view_;
    const WorkSurface& surface_;
};

} // namespace levelweft
