#pragma once

#include "ui/session/tool.h"
#include "ui/session/workspace.h"

#include <QPainter>

namespace levelweft {

class Canvas;

/// Something that a feature draws on every canvas. The painter works in the widget's pixels, which
/// `Canvas::view()` maps to. `paint` is called only while the canvas has a level.
struct Overlay {
    /// Overlays are drawn in this order. Those below 0 lie under the level's objects.
    int order = 0;
    std::function<void(QPainter&, Canvas&)> paint;
};

/// What all canvases share: the workspace, the current tool and the overlays.
class CanvasKit : public QObject {
    Q_OBJECT

public:
    explicit CanvasKit(Workspace& workspace) : workspace_(workspace) {}

    Workspace& workspace() const { return workspace_; }

    Tool* tool() const { return tool_.get(); }
    /// Returns the tool that it replaces.
    std::shared_ptr<Tool> setTool(std::shared_ptr<Tool> tool) {
        emit toolChanging();
        tool_.swap(tool);
        emit overlaysChanged();
        return tool;
    }

    const std::vector<Overlay>& overlays() const { return overlays_; }
    void addOverlay(Overlay overlay) {
        overlays_.insert(std::ranges::upper_bound(overlays_, overlay.order, {}, &Overlay::order),
                         std::move(overlay));
    }

signals:
    void toolChanging();
    /// Anyone may emit it, to have the overlays repainted.
    void overlaysChanged();
    /// The mouse moved over a canvas.
    void pointed(const levelweft::Pointer& pointer);

private:
    Workspace& workspace_;
    std::shared_ptr<Tool> tool_;
    std::vector<Overlay> overlays_;
};

} // namespace levelweft
