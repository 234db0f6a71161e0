#include "core/render/outline_painting.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace levelweft {
namespace {

/// Drawn under lines and letters, so that they stand out on any background.
const QColor shade(0, 0, 0, 150);

/// The lines of `text` as shapes, each centered.
QPainterPath lettersOf(const QString& text) {
    constexpr qsizetype mostLetters = 2000;
    QFont font;
    font.setPixelSize(64);
    const QFontMetricsF metrics(font);
    QPainterPath letters;
    double baseline = 0;
    for (const QString& line : text.left(mostLetters).split('\n')) {
        letters.addText(-metrics.horizontalAdvance(line) / 2, baseline, font, line);
        baseline += metrics.lineSpacing();
    }
    letters.setFillRule(Qt::WindingFill);
    return letters;
}

/// A note fills its box. The words in a zone are a label, and keep to its middle.
void paintText(QPainter& painter, const Viewport& view, const Outline& outline, const QColor& color) {
    const QSizeF room = outline.size * (outline.form == Outline::Text ? 0.86 : 0.5);
    if (room.height() * view.pixelsPerUnit < 3 ||
        !qobject_cast<QGuiApplication*>(QCoreApplication::instance())) {
        return;
    }
    const QPainterPath letters = lettersOf(outline.text);
    const QRectF box = letters.boundingRect();
    if (box.isEmpty()) {
        return;
    }
    const double zoom = std::min(room.width() / box.width(), room.height() / std::max(box.height(), 64.0));
    const QPainterPath placed = (QTransform::fromTranslate(-box.center().x(), -box.center().y()) *
                                 QTransform::fromScale(zoom, -zoom) * outline.place * view.transform())
                                    .map(letters);
    painter.strokePath(placed, QPen(shade, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(placed, color.lighter(140));
}

} // namespace

void paintOutline(QPainter& painter, const Viewport& view, const Outline& outline, QRgb color,
                  bool selected) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QPolygonF line = view.transform().map(outline.line());
    if (outline.form != Outline::Text || selected || outline.text.trimmed().isEmpty()) {
        QColor wash(color);
        wash.setAlpha(selected ? 70 : 45);
        painter.setPen(Qt::NoPen);
        painter.setBrush(outline.form == Outline::Path ? QBrush() : wash);
        painter.drawPolygon(line);
        for (const auto& [ink, width] : {std::pair(shade, 4.0), {QColor(color), 2.0}}) {
            painter.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(line);
        }
    }
    if (outline.form == Outline::Path) {
        // The dot shows which end it starts from.
        painter.setPen(QPen(Qt::white, 5, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(line.first());
    }
    paintText(painter, view, outline, QColor(color));
    painter.restore();
}

} // namespace levelweft
