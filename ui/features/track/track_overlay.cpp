#include "ui/features/track/track_overlay.h"

#include "core/edit/track/track_buttons.h"
#include "ui/features/track/piece_art.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace levelweft {
namespace {

void paintMarkedCell(QPainter& painter, const Canvas& canvas, Cell cell, QRgb tone) {
    const double size = std::max(canvas.grid().cellSize * canvas.view().pixelsPerUnit, 8.0);
    const QPointF center = canvas.view().toPixels(canvas.grid().centerOf(cell));
    QColor fill(tone);
    fill.setAlpha(110);
    painter.setPen(QPen(QColor(tone), 2));
    painter.setBrush(fill);
    painter.drawRect(QRectF(center.x() - size / 2, center.y() - size / 2, size, size));
}

} // namespace

TrackOverlay::TrackOverlay(Shell& shell, std::function<bool(const Session&)> isExpected)
    : QObject(&shell), shell_(shell), isExpected_(std::move(isExpected)) {
    const Workspace* workspace = &shell.workspace();
    connect(workspace, &Workspace::selectionChanged, this, &TrackOverlay::followLevel);
    for (const auto signal : {&Workspace::historyChanged, &Workspace::paletteChanged}) {
        connect(workspace, signal, this, &TrackOverlay::followLevel);
        connect(workspace, signal, this, &TrackOverlay::findCollisions);
    }
    shell.canvasKit().addOverlay(
        {50, [this](QPainter& painter, const Canvas& canvas) { paint(painter, canvas); }});
}

void TrackOverlay::warn() {
    warns_ = true;
}

void TrackOverlay::preview(Name piece, const TrackButton& button) {
    previewed_ = piece;
    previewedButton_ = button;
    emit shell_.canvasKit().overlaysChanged();
}

void TrackOverlay::followLevel() {
    warns_ = false;
    cursor_.reset();
}

void TrackOverlay::findCollisions() {
    const Session* session = shell_.workspace().current();
    const auto show = [this](std::vector<TrackCollision> found) {
        if (!found.empty() || !collisions_.empty()) {
            collisions_ = std::move(found);
            emit collisionsChanged();
            emit shell_.canvasKit().overlaysChanged();
        }
    };
    if (!session || session->committed().grid.plane != Plane::XZ ||
        !startsAsTrack(session->committed(), session->palette())) {
        search_.cancel();
        show({});
        return;
    }
    search_.start([level = session->committed(), palette = session->palette()](
                      const Progress&) { return collisionsIn(level, palette, true); },
                  show);
}

void TrackOverlay::paint(QPainter& painter, const Canvas& canvas) {
    const Session& session = canvas.session();
    const Level& level = session.committed();
    if (level.grid.plane != Plane::XZ) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    constexpr int mostDrawn = 2000;
    const Area seen = canvas.visibleArea();
    int drawn = 0;
    for (auto found = collisions_.begin(); found != collisions_.end() && drawn < mostDrawn; ++found) {
        if (seen.touches(level.grid.areaOf(found->cell))) {
            paintMarkedCell(painter, canvas, found->cell, colors::error);
            ++drawn;
        }
    }
    if (level.trackCursor || isExpected_(session)) {
        if (!cursor_) {
            cursor_ = trackCursor(session);
        }
        paintPreview(painter, canvas);
        paintArrow(painter, canvas);
    }
}

void TrackOverlay::paintPreview(QPainter& painter, const Canvas& canvas) const {
    const Session& session = canvas.session();
    const Prefab& prefab = session.prefab(previewed_);
    if (std::ranges::count(prefab.track.buttons, previewedButton_) == 0) {
        return;
    }
    const PieceShape shape(prefab, canvas.grid());
    const PiecePlace place =
        PiecePlace::meeting(endAt(*cursor_, canvas.grid()), shape.ends()[previewedButton_.enter]);
    TrackMap map = trackMapOf(session);
    for (const Cell cell : shape.body()) {
        const bool isFree =
            map.isFree(place(cell), place.height + shape.lowest(), place.height + shape.highest());
        paintMarkedCell(painter, canvas, place(cell), isFree ? colors::accent : colors::error);
    }
}

void TrackOverlay::paintArrow(QPainter& painter, const Canvas& canvas) const {
    const double size = std::clamp(canvas.grid().cellSize * canvas.view().pixelsPerUnit, 22.0, 120.0);
    const QColor color(warns_ ? colors::warning : colors::accent);
    painter.translate(canvas.view().toPixels(canvas.grid().pointOf(cursor_->position)));
    painter.rotate(cursor_->heading * 90);
    painter.setPen(QPen(color, 2.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(-size / 2, -size / 2, size, size), 4, 4);
    painter.setPen(QPen(Qt::white, 1.2));
    painter.setBrush(color);
    painter.drawPolygon(QTransform::fromScale(size * 0.6, size * 0.6).translate(0, -1.1).map(unitArrow()));
}

} // namespace levelweft
