#include "ui/features/sketch/map_frame_tool.h"

#include "core/edit/transaction.h"
#include "core/sketch/map_frame.h"
#include "ui/shell/shell.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace levelweft {
namespace {

constexpr double grabPixels = 7;

Area areaOf(const Grid& grid, const QRect& frame) {
    return grid.areaOf({frame.left(), frame.top()}).united(grid.areaOf({frame.right(), frame.bottom()}));
}

QRectF pixelsOf(const Canvas& canvas, const QRect& frame) {
    return canvas.view().toPixels(areaOf(canvas.grid(), frame));
}

/// Moves the grabbed sides of the frame, or with none draws a new one.
class FrameDrag : public Gesture {
public:
    FrameDrag(const ToolContext& context, const Pointer& start)
        : transaction_(context.session(), "Resize the map frame"), frame_(mapFrameOf(transaction_.level)),
          start_(start) {
        const Area box = areaOf(context.grid(), frame_);
        const QPointF at = start.point;
        const double reach = grabPixels * context.pixelSize;
        const auto sideAt = [reach](double place, double low, double high) {
            return std::abs(place - high) <= reach ? 1 : (std::abs(place - low) <= reach ? -1 : 0);
        };
        if (box.grown(reach).contains(at)) {
            grabbed_ = {sideAt(at.x(), box.left, box.right), sideAt(at.y(), box.bottom, box.top)};
        }
    }

    void move(const Pointer& pointer) override {
        if (pointer.point != start_.point) {
            setMapFrame(transaction_.level,
                        grabbed_ == Cell() ? drawnTo(pointer.cell) : resizedTo(pointer.point));
            transaction_.preview();
        }
    }

    void finish(const Pointer& /*pointer*/) override { transaction_.commit(); }

private:
    QRect drawnTo(Cell cell) const { return QRect::span({start_.cell.u, start_.cell.v}, {cell.u, cell.v}); }

    QRect resizedTo(QPointF point) const {
        const Cell shift = transaction_.level.grid.cellAt(point - start_.point);
        const auto moved = [](int side, int by, int low, int high) {
            const auto to = [&](int from) {
                return std::clamp(from + by, -Grid::farthestCell, Grid::farthestCell);
            };
            return std::pair(side < 0 ? std::min(to(low), high) : low,
                             side > 0 ? std::max(to(high), low) : high);
        };
        const auto [left, right] = moved(grabbed_.u, shift.u, frame_.left(), frame_.right());
        const auto [low, high] = moved(grabbed_.v, shift.v, frame_.top(), frame_.bottom());
        return {QPoint(left, low), QPoint(right, high)};
    }

    Transaction transaction_;
    QRect frame_;
    Pointer start_;
    /// The grabbed side along each axis: -1 for the lower, 1 for the higher, and 0 for neither.
    Cell grabbed_;
};

class FrameTool : public Tool {
public:
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        return std::make_unique<FrameDrag>(context, pointer);
    }
};

/// Shades what lies outside the frame, in the Image Map view and wherever the frame tool is active.
class FrameOverlay : public QObject {
public:
    FrameOverlay(Shell& shell, const Tool& tool) : QObject(&shell) {
        connect(&shell.workspace(), &Workspace::historyChanged, this, [this] { automatic_.reset(); });
        // A gray sheet, on which black and white pixels both show.
        shell.canvasKit().addOverlay({-20, [this](QPainter& painter, const Canvas& canvas) {
                                          if (canvas.paintStyle() == PaintStyle::MapColors) {
                                              painter.fillRect(pixelsOf(canvas, frameOf(canvas.session())) &
                                                                   QRectF(canvas.rect()),
                                                               QColor(128, 132, 140, 130));
                                          }
                                      }});
        shell.canvasKit().addOverlay({5, [this, &shell, &tool](QPainter& painter, const Canvas& canvas) {
                                          const bool isInHand = shell.canvasKit().tool() == &tool;
                                          if (isInHand || canvas.paintStyle() == PaintStyle::MapColors) {
                                              paint(painter, canvas, isInHand);
                                          }
                                      }});
    }

private:
    /// A frame that follows the objects takes a pass over them all, so it is worked out once per undo step.
    QRect frameOf(const Session& session) {
        if (hasOwnMapFrame(session.level())) {
            return mapFrameOf(session.level());
        }
        return automatic_ ? *automatic_ : automatic_.emplace(mapFrameOf(session.committed()));
    }

    void paint(QPainter& painter, const Canvas& canvas, bool withHandles) {
        const QRect frame = frameOf(canvas.session());
        const QRectF box = pixelsOf(canvas, frame) & QRectF(canvas.rect()).adjusted(-9, -9, 9, 9);
        QPainterPath outside;
        outside.addRect(QRectF(canvas.rect()).adjusted(-9, -9, 9, 9));
        outside.addRect(box);
        QColor veil = canvasColor();
        veil.setAlpha(110);
        painter.fillPath(outside, veil);
        if (box.isEmpty()) {
            return;
        }
        painter.setPen(QPen(QColor(colors::accent), 1.5));
        painter.drawRect(box);
        painter.drawText(box.topLeft() + QPointF(0, -7),
                         QString("%1 x %2").arg(frame.width()).arg(frame.height()));
        for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()}) {
            if (withHandles) {
                painter.fillRect(QRectF(corner - QPointF(4, 4), QSizeF(8, 8)), QColor(colors::accent));
            }
        }
    }

    std::optional<QRect> automatic_;
};

} // namespace

std::shared_ptr<Tool> makeMapFrameTool() {
    return std::make_shared<FrameTool>();
}

void installMapFrameTool(Shell& shell) {
    const auto tool = makeMapFrameTool();
    shell.addTool(
        {.id = "tool.mapFrame",
         .text = "Map Frame",
         .menu = "Tools",
         .section = 15,
         .icon = "map-frame",
         .keys = {"Q"}},
        "Drag a side or a corner of the frame, or drag out a new one. A PNG export shows what is inside it.",
        tool);
    shell.addCommand({.id = "level.fitMapFrame",
                      .text = "Fit Map Frame to Objects",
                      .menu = "Level",
                      .section = 40,
                      .icon = "fit",
                      .enabledWhen = [&shell] { return hasOwnMapFrame(shell.session().committed()); },
                      .run =
                          [&shell] {
                              shell.session().edit("Fit the map frame",
                                                   [](Level& level) { setMapFrame(level, {}); });
                          }});
    new FrameOverlay(shell, *tool);
}

} // namespace levelweft
