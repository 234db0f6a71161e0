#include "ui/features/track/piece_view.h"

#include "core/edit/arranging.h"
#include "core/model/track/piece_json.h"
#include "core/model/track/piece_shape.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace levelweft {
namespace {

constexpr double endArrowPixels = 40;

} // namespace

PieceView::PieceView() {
    setMinimumSize(380, 380);
    setMouseTracking(true);
    setObjectName("piece.view");
    setAccessibleName("The piece from above");
}

void PieceView::showPiece(const Prefab& prefab) {
    if (prefab.name != prefab_.name || prefab.track.cellSize != prefab_.track.cellSize) {
        art_ = PieceArt::of(prefab, prefab.track.cellSize, 640);
    }
    prefab_ = prefab;
    const QPointF inside = cellCenterInside(prefab.track.ends.front());
    cellMiddle_ = {inside.x(), -inside.y()};
    window_ = art_.box;
    for (const TrackEnd& end : prefab.track.ends) {
        window_ |= QRectF(drawnPlaceOf(end) - QPointF(0.01, 0.01), QSizeF(0.02, 0.02));
    }
    // There is room to drag an arrow a cell farther out.
    window_.adjust(-0.7, -0.7, 0.7, 0.7);
    chooseEnd(std::min(chosen_, static_cast<int>(prefab.track.ends.size()) - 1));
}

void PieceView::chooseEnd(int end) {
    chosen_ = end;
    update();
}

QTransform PieceView::toPixels() const {
    const double scale = std::min(width() / window_.width(), height() / window_.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-window_.center().x(), -window_.center().y());
}

std::optional<int> PieceView::arrowAt(QPointF pixel) const {
    const std::vector<TrackEnd>& ends = prefab_.track.ends;
    const auto distance = [&](const TrackEnd& end) { return QLineF(pixel, pixelOf(end)).length(); };
    const auto nearest = std::ranges::min_element(ends, {}, distance);
    return nearest != ends.end() && distance(*nearest) < endArrowPixels * 0.7
               ? std::optional(static_cast<int>(nearest - ends.begin()))
               : std::nullopt;
}

/// An end on the cell edge nearest to `pixel`, facing away from the middle of the picture.
TrackEnd PieceView::edgeNearest(QPointF pixel) const {
    const auto [offset, isUpright] = nearestEdge(Grid(), toPixels().inverted().map(pixel) - cellMiddle_);
    const QPointF edge = offset + cellMiddle_;
    const QPointF out = edge - art_.box.center();
    return {
        {edge.x(), -edge.y()}, dragged_->height, isUpright ? (out.x() >= 0 ? 1 : 3) : (out.y() <= 0 ? 0 : 2)};
}

void PieceView::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<int> end = arrowAt(event->position()); end && event->button() == Qt::LeftButton) {
        chooseEnd(*end);
        dragged_ = prefab_.track.ends[*end];
        emit endChosen();
    }
}

void PieceView::mouseMoveEvent(QMouseEvent* event) {
    setCursor(dragged_ ? Qt::ClosedHandCursor
                       : (arrowAt(event->position()) ? Qt::OpenHandCursor : Qt::ArrowCursor));
    if (!dragged_) {
        return;
    }
    TrackPiece moved = prefab_.track;
    moved.ends[chosen_] = edgeNearest(event->position());
    // An arrow cannot be moved onto another.
    if (problemWith(TrackPiece{moved.ends}).isEmpty()) {
        prefab_.track = moved;
        update();
    }
}

void PieceView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (const std::optional<TrackEnd> before = std::exchange(dragged_, std::nullopt);
        before && before->at != prefab_.track.ends[chosen_].at) {
        emit endMoved(chosen_, TrackEnd(prefab_.track.ends[chosen_]));
    }
}

void PieceView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), canvasColor());
    if (!prefab_.track.exists()) {
        return;
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setTransform(toPixels());
    painter.drawImage(art_.box, art_.image);
    paintCells(painter);
    for (int index = 0; index < std::ssize(prefab_.track.ends); ++index) {
        paintArrow(painter, index);
    }
}

/// Draws the grid, and outlines the cells that the checker counts as road.
void PieceView::paintCells(QPainter& painter) const {
    constexpr double mostLines = 200;
    const QRectF seen = toPixels().inverted().mapRect(QRectF(rect()));
    const auto firstLine = [](double from, double middle) {
        return std::floor(from - middle) + middle - 0.5;
    };
    painter.setPen(QPen(QColor(128, 136, 152, 110), 0));
    for (int line = 0; line < std::max(seen.width(), seen.height()) + 2 && seen.width() < mostLines; ++line) {
        const double x = firstLine(seen.left(), cellMiddle_.x()) + line;
        const double y = firstLine(seen.top(), cellMiddle_.y()) + line;
        painter.drawLine(QLineF(x, seen.top(), x, seen.bottom()));
        painter.drawLine(QLineF(seen.left(), y, seen.right(), y));
    }
    if (!problemWith(TrackPiece{prefab_.track.ends}).isEmpty()) {
        return;
    }
    QPen outline(QColor(colors::accent), 1.5, Qt::DashLine);
    outline.setCosmetic(true);
    painter.setPen(outline);
    const QPointF origin = cellCenterInside(prefab_.track.ends.front());
    const PieceShape shape(prefab_, Grid());
    for (const RoadCell& road : shape.road()) {
        painter.drawRect(QRectF(origin.x() + road.cell.u - 0.5, -origin.y() - road.cell.v - 0.5, 1, 1));
    }
}

void PieceView::paintArrow(QPainter& painter, int index) const {
    const TrackEnd& end = prefab_.track.ends[index];
    const int heading = index == 0 ? opposite(end.heading) : end.heading;
    painter.resetTransform();
    painter.translate(pixelOf(end));
    painter.setPen(QPen(Qt::white, index == chosen_ ? 3 : 1));
    painter.setBrush(QColor(index == 0 ? colors::success : colors::accent));
    painter.drawPolygon(
        QTransform().rotate(heading * 90).scale(endArrowPixels, endArrowPixels).map(unitArrow()));
    painter.drawText(QRectF(-20, -20, 40, 40), Qt::AlignCenter, QString::number(index + 1));
}

} // namespace levelweft
