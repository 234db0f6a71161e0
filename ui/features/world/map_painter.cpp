#include "ui/features/world/map_painter.h"

#include "core/base/parameter.h"
#include "core/render/level_picture.h"
#include "ui/canvas/arrow_painting.h"
#include "ui/widgets/theme.h"

#include <QGuiApplication>
#include <QPalette>

namespace levelweft {
namespace {

constexpr QRgb linkColor = 0xffffb347;
constexpr int verdictIconPixels = 14;
/// How far a caption or an arrow's head may reach beyond its level or its line.
constexpr double captionOverhang = 36;
constexpr double arrowOverhang = 14;
constexpr double leastPixelsForName = 56;

QColor colorOfExit(const MapScene::Exit& exit) {
    if (exit.isBlocked || exit.kind == MapScene::Exit::Kind::LeadsOffTheMap) {
        return colors::error;
    }
    return exit.kind == MapScene::Exit::Kind::Last ? colors::success : linkColor;
}

bool touches(const QRegion& region, const QRectF& box, double margin) {
    return region.intersects(
        (box.adjusted(-margin, -margin, margin, margin) & QRectF(region.boundingRect())).toAlignedRect());
}

void paintExit(QPainter& painter, const MapScene& scene, const MapScene::Exit& exit, const Viewport& view,
               bool isChosen) {
    const QLineF arrow = scene.arrowOf(exit, view);
    const QColor color = isChosen ? QColor(colors::accent) : colorOfExit(exit);
    if (!scene.hasHandle(exit, view)) {
        paintThinArrow(painter, arrow, color);
        return;
    }
    paintArrow(painter, arrow, exit.entrance ? MapScene::handleRadius + 2 : 0, color, isChosen ? 3 : 2);
    painter.setPen(QPen(color, 2));
    painter.setBrush(Qt::white);
    painter.drawEllipse(arrow.p1(), MapScene::handleRadius - 1, MapScene::handleRadius - 1);
}

void paintDropHint(QPainter& painter, QPointF at, const QString& hint) {
    const QRectF box = painter.boundingRect(QRectF(at + QPointF(16, 14), QSizeF()), Qt::AlignLeft, hint);
    painter.fillRect(box.adjusted(-5, -3, 5, 3), QGuiApplication::palette().window());
    painter.setPen(QGuiApplication::palette().windowText().color());
    painter.drawText(box, Qt::AlignLeft, hint);
}

} // namespace

void MapPainter::paintPicture(QPainter& painter, const MapScene::Tile& tile, const QRectF& box) {
    if (!tile.card || tile.card->picture.isNull()) {
        painter.fillRect(box, QColor(pictureBackground));
        return;
    }
    const double ratio = painter.device()->devicePixelRatio();
    const QSizeF pixels = box.size() * ratio;
    const double longSide = std::max(pixels.width(), pixels.height());
    const QImage large =
        longSide > LevelCards::picturePixels * 1.5 ? cards_.largePictureOf(tile.path) : QImage();
    const QImage& source = large.isNull() ? tile.card->picture : large;
    if (longSide > std::max(source.width(), source.height()) * 1.5) {
        scaled_.remove(tile.path);
        painter.drawImage(box, source);
        return;
    }
    Scaled& scaled = scaled_[tile.path];
    if (scaled.source != source.cacheKey() || scaled.image.size() != pixels.toSize()) {
        scaled = {source.cacheKey(),
                  source.scaled(pixels.toSize(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)};
        scaled.image.setDevicePixelRatio(ratio);
    }
    painter.drawImage(box.topLeft(), scaled.image);
}

void MapPainter::paintCaption(QPainter& painter, const MapScene::Tile& tile, const QRectF& box) {
    const bool hasVerdict = tile.card && tile.isCardCurrent;
    // A name may reach into the gap beside its level.
    const double width = std::max(box.width(), std::min(box.width() * 1.35, leastPixelsForName * 1.25));
    const bool hasName = width >= leastPixelsForName;
    const QFontMetrics metrics = painter.fontMetrics();
    QRectF line(box.left(), box.top() - metrics.height() - 3, width, metrics.height() + 2);
    if (hasName) {
        QColor ground = canvasColor();
        ground.setAlpha(210);
        painter.fillRect(line, ground);
    }
    if (hasVerdict && (hasName || tile.card->verdict != Verdict::Finishable || tile.card->hasErrors)) {
        QPixmap& mark = icons_[{tile.card->verdict, tile.card->hasErrors}];
        if (mark.isNull()) {
            mark = tile.card->verdictIcon().pixmap(QSize(verdictIconPixels, verdictIconPixels),
                                                   painter.device()->devicePixelRatio());
        }
        painter.drawPixmap(QPointF(line.left(), line.center().y() - verdictIconPixels / 2.0), mark);
    }
    if (!hasName) {
        return;
    }
    line.setLeft(line.left() + verdictIconPixels + 3);
    const QString marked = tile.isStart ? tile.name + " (start)" : tile.name;
    const QString name = metrics.horizontalAdvance(marked) <= line.width() ? marked : tile.name;
    const QString figure = hasVerdict && tile.card->verdict == Verdict::Finishable
                               ? valueText(tile.card->difficulty)
                               : QString();
    const auto fits = [&](const QString& text) {
        return metrics.horizontalAdvance(name + "  " + text) <= line.width();
    };
    painter.setPen(QGuiApplication::palette().text().color());
    painter.drawText(line, Qt::AlignVCenter,
                     metrics.elidedText(name, Qt::ElideMiddle, static_cast<int>(line.width())));
    const QString whole = hasVerdict ? tile.card->verdictText() : QString();
    painter.setPen(QGuiApplication::palette().placeholderText().color());
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                     fits(whole) ? whole : (fits(figure) ? figure : QString()));
}

void MapPainter::paint(QPainter& painter, const QRegion& region, const MapScene& scene, const Viewport& view,
                       const MapMarks& marks) {
    scaled_.removeIf([&](QHash<QString, Scaled>::iterator entry) {
        const std::optional<int> tile = scene.find(entry.key());
        return !tile || !scene.boxOf(scene.tiles()[*tile], view).intersects(painter.window());
    });
    std::vector<std::pair<int, QRectF>> shown;
    for (int number = 0; number < std::ssize(scene.tiles()); ++number) {
        if (const QRectF box = scene.boxOf(scene.tiles()[number], view);
            touches(region, box, captionOverhang)) {
            // Whole pixels, so that a part that is drawn after a pan meets the rest.
            shown.emplace_back(number, QRectF(std::floor(box.x()), std::floor(box.y()),
                                              std::round(box.width()), std::round(box.height())));
        }
    }
    // Levels may overlap, as the floors of an imported world do, so the chosen one is drawn last.
    std::ranges::stable_partition(shown, [&](const auto& entry) { return entry.first != marks.chosenTile; });
    for (const auto& [number, box] : shown) {
        paintPicture(painter, scene.tiles()[number], box);
    }
    painter.setBrush(Qt::NoBrush);
    for (const auto& [number, box] : shown) {
        const bool isChosen = number == marks.targetTile || number == marks.chosenTile;
        const QColor plain =
            QGuiApplication::palette().color(number == marks.openTile ? QPalette::Text : QPalette::Mid);
        painter.setPen(isChosen ? QPen(QColor(colors::accent), 2) : QPen(plain, 1));
        painter.drawRect(box.adjusted(-1, -1, 0, 0) & QRectF(painter.window()).adjusted(-4, -4, 4, 4));
        paintCaption(painter, scene.tiles()[number], box);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (int number = 0; number < std::ssize(scene.exits()); ++number) {
        const QLineF arrow = scene.arrowOf(scene.exits()[number], view);
        if (touches(region, QRectF(arrow.p1(), arrow.p2()).normalized(), arrowOverhang)) {
            paintExit(painter, scene, scene.exits()[number], view, number == marks.chosenExit);
        }
    }
    if (marks.draggedArrow) {
        paintArrow(painter, *marks.draggedArrow, 0, colors::accent, 3);
        if (!marks.dropHint.isEmpty()) {
            paintDropHint(painter, marks.draggedArrow->p2(), marks.dropHint);
        }
    }
}

} // namespace levelweft
