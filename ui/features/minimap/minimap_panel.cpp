#include "core/render/level_picture.h"
#include "ui/shell/shell.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace levelweft {
namespace {

/// The whole level, drawn in the background, with a frame for what the canvas shows. A click or drag centers
/// the canvas there.
class Minimap : public QWidget {
public:
    explicit Minimap(Shell& shell) : shell_(shell) {
        setObjectName("minimapView");
        setAccessibleName("Minimap");
        setMinimumHeight(80);
        const auto markStale = [this] {
            isStale_ = true;
            update();
        };
        connect(&shell.workspace(), &Workspace::historyChanged, this, markStale);
        connect(&shell.workspace(), &Workspace::paletteChanged, this, markStale);
        connect(&shell.canvas(), &Canvas::viewChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (const Session* session = shell_.workspace().current();
            session && std::exchange(isStale_, false)) {
            constexpr int longSide = 512;
            drawing_.start(
                [level = session->committed(), palette = session->palette(), path = session->path()](
                    const Progress&) { return renderLevel(level, palette, longSide, path, 0); },
                [this](const LevelPicture& picture) {
                    picture_ = picture;
                    update();
                });
        }
        QPainter painter(this);
        painter.fillRect(rect(), canvasColor());
        if (picture_.image.isNull()) {
            return;
        }
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(view().toPixels(area()), picture_.image);
        painter.setPen(QPen(QColor(colors::accent), 2));
        painter.drawRect(view().toPixels(shell_.canvas().visibleArea()) &
                         QRectF(rect()).adjusted(1, 1, -1, -1));
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (Canvas& canvas = shell_.canvas(); !picture_.image.isNull()) {
            canvas.centerOn(view().toWorld(event->position()), canvas.view().pixelsPerUnit);
        }
    }

private:
    Area area() const { return picture_.view.toWorld(QRectF(picture_.image.rect())); }
    Viewport view() const { return Viewport::fitting(area(), size(), picture_.view.stretch); }

    Shell& shell_;
    LevelPicture picture_;
    bool isStale_ = true;
    Job drawing_{{}, Job::Overtaken::Finish};
};

} // namespace

void installMinimapPanel(Shell& shell) {
    shell.addPanel("minimap", "Minimap", DockPlace::Overview, new Minimap(shell));
}

} // namespace levelweft
