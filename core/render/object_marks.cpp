#include "core/render/object_marks.h"

#include "core/base/decimal.h"

#include <QGuiApplication>
#include <QPainter>

namespace levelweft {
namespace {

constexpr double smallestMarkedCell = 18;
constexpr double smallestLabelledCell = 26;

void paintHeading(QPainter& painter, QPointF center, double cell, double turn) {
    const QPolygonF pointer({{0, -0.49}, {0.11, -0.35}, {-0.11, -0.35}});
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0, 0, 0, 170), 1));
    painter.setBrush(QColor(255, 255, 255, 225));
    painter.drawPolygon(
        QTransform().translate(center.x(), center.y()).rotate(turn).scale(cell, cell).map(pointer));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintLabel(QPainter& painter, QPointF center, double cell, const QString& text, QColor color) {
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(std::clamp(cell / 4.5, 8.0, 28.0)));
    painter.setFont(font);
    painter.setPen(color);
    const QRectF box = QRectF(center, center).adjusted(-cell * 0.46, -cell * 0.46, cell * 0.46, cell * 0.46);
    painter.drawText(box, Qt::AlignCenter | Qt::TextWrapAnywhere,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(cell * 2.2)));
}

} // namespace

void paintSelectionMark(QPainter& painter, const QRectF& box, QRgb color) {
    painter.setOpacity(1);
    QColor wash(color);
    wash.setAlpha(90);
    painter.fillRect(box, wash);
    if (box.width() >= 10) {
        painter.setPen(QPen(QColor(color), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box.adjusted(1, 1, -1, -1));
    }
}

void paintObjectMarks(QPainter& painter, QPointF center, double cell, const Grid& grid, const Object& object,
                      const Prefab& prefab) {
    if (cell < smallestMarkedCell) {
        return;
    }
    const bool walks = prefab.role == Role::Spawn || prefab.role == Role::Enemy;
    // The picture of a thin wall or a track piece shows how it lies.
    if (prefab.role != Role::Barrier && !prefab.track.exists() &&
        (grid.turnOf(object) != 0 || (walks && grid.plane == Plane::XZ))) {
        paintHeading(painter, center, cell, grid.turnOf(object));
    }
    if (cell < smallestLabelledCell || !qobject_cast<QGuiApplication*>(QCoreApplication::instance())) {
        return;
    }
    if (prefab.art == "unknown" && !prefab.hasPicture()) {
        paintLabel(painter, center, cell, prefab.name.text().section('/', -1),
                   qGray(prefab.color()) > 130 ? Qt::black : Qt::white);
    } else if (prefab.role == Role::Floor && grid.plane == Plane::XZ &&
               std::abs(object.position.y) > 0.005F) {
        const float height = typedValue(std::round(object.position.y * 100.0) / 100);
        paintLabel(painter, center, cell, (height > 0 ? "+" : "") + decimal(height), QColor(0, 0, 0, 200));
    }
}

} // namespace levelweft
