#include "core/model/stage.h"
#include "ui/shell/shell.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace levelweft {
namespace {

/// A gray shows on both themes, but not on a level whose background is about as bright.
QColor gridColorOver(std::optional<QRgb> background) {
    constexpr QRgb gray = qRgb(128, 136, 152);
    return background && std::abs(qGray(*background) - qGray(gray)) < 64 ? QColor(Qt::black) : QColor(gray);
}

/// Lines on the cell edges, thinned out as the view recedes.
void paintGrid(QPainter& painter, const Canvas& canvas) {
    constexpr double closestLines = 9;
    const Viewport& view = canvas.view();
    const double cell = canvas.grid().cellSize * view.pixelsPerUnit;
    const double spacing = cell * std::pow(10, std::max(0.0, std::ceil(std::log10(closestLines / cell))));
    const QPointF corner = view.origin + QPointF(-cell, cell * view.stretch) / 2;
    const double hairline = 1 / canvas.devicePixelRatio();
    QColor color = gridColorOver(stageOf(canvas.session().level()).background);
    color.setAlpha(spacing < 16 ? 26 : 44);
    // QPainter shares out a tall fill among threads, which for one line takes ten times as long as copying
    // it.
    QImage upright(1, qCeil(canvas.height() / hairline), QImage::Format_ARGB32_Premultiplied);
    upright.fill(color);
    upright.setDevicePixelRatio(canvas.devicePixelRatio());
    const auto forEachLine = [](double edge, double apart, int length, const auto& draw) {
        for (int line = 0; line * apart < length; ++line) {
            draw(edge - std::floor(edge / apart) * apart + line * apart);
        }
    };
    forEachLine(corner.x(), spacing, canvas.width(),
                [&](double x) { painter.drawImage(QPointF(x, 0), upright); });
    forEachLine(corner.y(), std::max(spacing * view.stretch, 1.0), canvas.height(),
                [&](double y) { painter.fillRect(QRectF(0, y, canvas.width(), hairline), color); });
}

void paintAxes(QPainter& painter, const Canvas& canvas) {
    const QPointF origin = canvas.view().origin;
    if (origin.y() >= 0 && origin.y() < canvas.height()) {
        painter.fillRect(QRectF(0, origin.y(), canvas.width(), 1), QColor(229, 72, 77, 70));
    }
    if (origin.x() >= 0 && origin.x() < canvas.width()) {
        painter.fillRect(QRectF(origin.x(), 0, 1, canvas.height()), canvas.grid().plane == Plane::XY
                                                                        ? QColor(47, 179, 68, 80)
                                                                        : QColor(62, 139, 255, 80));
    }
}

} // namespace

void installViewCommands(Shell& shell) {
    Canvas& canvas = shell.canvas();
    const auto zoom = [&canvas](double factor) { canvas.zoomBy(factor, QRectF(canvas.rect()).center()); };
    shell.addCommand({.id = "view.zoomIn",
                      .text = "Zoom &In",
                      .menu = "View",
                      .section = 10,
                      .keys = {"Ctrl++", "Ctrl+="},
                      .run = [zoom] { zoom(1.5); }});
    shell.addCommand({.id = "view.zoomOut",
                      .text = "Zoom &Out",
                      .menu = "View",
                      .section = 10,
                      .keys = {"Ctrl+-"},
                      .run = [zoom] { zoom(1 / 1.5); }});
    shell.addCommand({.id = "view.fit",
                      .text = "&Fit Level in View",
                      .menu = "View",
                      .section = 10,
                      .icon = "fit",
                      .keys = {"Ctrl+0", "Ctrl+/"},
                      .toolbar = 5,
                      .run = [&shell] {
                          for (Canvas* each : shell.findChildren<Canvas*>()) {
                              each->fit();
                          }
                      }});
    const QAction* grid = shell.addToggle({.id = "view.grid",
                                           .text = "Show &Grid",
                                           .menu = "View",
                                           .section = 20,
                                           .icon = "grid",
                                           .keys = {"Ctrl+G"},
                                           .toolbar = 5},
                                          true, [&shell](bool) { emit shell.canvasKit().overlaysChanged(); });
    for (const auto& [order, paint] : {std::pair(-1, &paintAxes), std::pair(0, &paintGrid)}) {
        shell.canvasKit().addOverlay({order, [grid, draw = paint](QPainter& painter, const Canvas& on) {
                                          if (grid->isChecked()) {
                                              draw(painter, on);
                                          }
                                      }});
    }
    shell.addToggle(
        {.id = "view.lightTheme", .text = "&Light Theme", .menu = "View", .section = 60, .needsLevel = false},
        false, [](bool light) { applyTheme(light ? Theme::Light : Theme::Dark); });
    shell.addCommand({.id = "view.resetLayout",
                      .text = "&Reset Panel Layout",
                      .menu = "View",
                      .section = 60,
                      .run = [&shell] { shell.resetLayout(); }});
}

} // namespace levelweft
