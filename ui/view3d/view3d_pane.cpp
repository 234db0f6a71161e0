#include "core/render/level_picture.h"
#include "ui/shell/shell.h"
#include "ui/view3d/camera_controls.h"
#include "ui/view3d/editing/editing_bar.h"
#include "ui/view3d/editing/tool_controls.h"
#include "ui/view3d/scene.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace levelweft {
namespace {

/// A 3D view of whichever level is current, with its camera controls. While it is hidden it does no work.
class View3dPane : public QWidget {
public:
    explicit View3dPane(Shell& shell)
        : workspace_(shell.workspace()), tools_(new ToolControls(view_, shell.canvasKit())),
          editingBar_(makeEditingBar(shell, *tools_)) {
        const Workspace& workspace = workspace_;
        shell.canvas().installEventFilter(this);
        view_->setObjectName("view3d");
        view_->setAccessibleName("3D view");
        view_->setMinimumSize(160, 120);
        mode_->setObjectName("view3d.mode");
        mode_->setAccessibleName("Mouse in 3D");
        mode_->addItems({"Edit", "Orbit", "Fly"});
        hint_->setWordWrap(false);
        hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(4, 2, 4, 2);
        bar->setSpacing(6);
        bar->addWidget(mode_);
        bar->addWidget(iconButton("fit", "Frame the selection or the level", [this] { frameSelection(); }));
        bar->addWidget(editingBar_);
        bar->addWidget(hint_, 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(view_, 1);
        column->addLayout(bar);

        connect(mode_, &QComboBox::currentIndexChanged, this, [this](int index) {
            controls_->setMode(static_cast<CameraControls::Mode>(index));
            tools_->setOn(isEditing());
            editingBar_->setVisible(isEditing());
            view_->setFocus();
            showHint();
        });
        connect(controls_, &CameraControls::clicked, this, &View3dPane::click);
        connect(tools_, &ToolControls::pressed, this, [this] { keepsFramed_ = false; });
        connect(controls_, &CameraControls::moved, tools_, &ToolControls::refresh);
        connect(controls_, &CameraControls::moved, this, [this] { keepsFramed_ = false; });
        connect(view_, &View3D::drawn, this, &View3dPane::showHint);
        connect(&workspace, &Workspace::levelChanged, this, &View3dPane::showLevel);
        connect(&workspace, &Workspace::selectionChanged, this, &View3dPane::showLevel);
        for (const auto signal : {&Workspace::currentChanged, &Workspace::paletteChanged,
                                  &Workspace::layersChanged, &Workspace::routeChanged}) {
            connect(&workspace, signal, this, &View3dPane::showLevel);
        }
        connect(&workspace, &Workspace::sessionClosing, this, &View3dPane::forget);
    }

    void frameSelection() {
        if (const Session* session = workspace_.current()) {
            view_->frame(session->selection().ids());
            keepsFramed_ = session->selection().isEmpty();
        }
    }

protected:
    /// While the canvas is turned off, this view takes its keys.
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Hide || event->type() == QEvent::Show) {
            auto& canvas = *static_cast<QWidget*>(watched);
            const bool standsIn = canvas.isHidden() && isVisible();
            canvas.setFocusProxy(standsIn ? view_ : nullptr);
            if (standsIn) {
                view_->setFocus();
            }
        }
        return false;
    }

    void showEvent(QShowEvent*) override { showLevel(); }

    void resizeEvent(QResizeEvent*) override {
        if (keepsFramed_ && shown_) {
            view_->frame();
        }
    }

private:
    void showLevel() {
        Session* session = workspace_.current();
        if (!session || !isVisible()) {
            return;
        }
        view_->setLevel(session->level(), session->shownPalette(SeenIn::ThreeD), session->path(),
                        &session->index());
        view_->setLayers(session->layers());
        view_->setStorey(session->storey());
        view_->setSelection(session->selection());
        view_->setRoute(session->view().route());
        if (shown_ != session) {
            switchTo(*session);
        }
        // Until the designer moves it, the camera follows the level's size, but not every small edit.
        const Area area = session->index().bounds().united(backdropArea(session->level()));
        const double change = (area.center() - framed_.center()).manhattanLength() +
                              std::abs(area.width() - framed_.width()) +
                              std::abs(area.height() - framed_.height());
        const bool isBuried = view_->scene().ground() && view_->scene().altitudeOf(view_->camera().eye) < 0;
        if (keepsFramed_ && (isBuried || !(change < (area.width() + area.height()) / 8))) {
            framed_ = area;
            view_->frame();
        }
        tools_->refresh();
    }

    void forget(const Session& session) {
        savedCameras_.erase(&session);
        if (shown_ == &session) {
            view_->setLevel({}, session.palette(), {});
        }
    }

    void switchTo(Session& session) {
        if (shown_ && !keepsFramed_) {
            savedCameras_[shown_] = view_->camera();
        }
        shown_ = &session;
        framed_ = {};
        const auto savedCamera = savedCameras_.extract(&session);
        keepsFramed_ = savedCamera.empty();
        if (savedCamera) {
            view_->setCamera(savedCamera.mapped());
        }
    }

    bool isEditing() const { return mode_->currentIndex() == static_cast<int>(CameraControls::Mode::Edit); }

    void click(QPointF pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
        if (button == Qt::LeftButton) {
            selectAt(pixel, modifiers);
        } else if (button == Qt::RightButton) {
            tools_->rightClick(pixel, modifiers);
        }
    }

    void selectAt(QPointF pixel, Qt::KeyboardModifiers modifiers) {
        Session* session = workspace_.current();
        if (!session) {
            return;
        }
        const std::optional<ObjectId> id = view_->objectAt(pixel);
        const ObjectIds ids = id ? session->editable({*id}) : ObjectIds();
        const Selection& before = session->selection();
        if (!(modifiers & (Qt::ShiftModifier | Qt::ControlModifier))) {
            session->select(Selection(ids));
        } else {
            session->select(id && before.contains(*id) ? before.without(ids) : before.with(ids));
        }
    }

    void showHint() {
        constexpr std::array hints = {"Right-drag: orbit. Middle-drag: pan. Left: the tool.",
                                      "Drag: orbit. Right-drag: pan. Click: select.",
                                      "Drag: look. W A S D, Q, E: fly. Shift: faster."};
        const QString controls = hints.at(mode_->currentIndex());
        const QString hint =
            (view_->scene().isWhole() ? "" : "Only the nearest objects are drawn. ") + controls;
        hint_->setText(hint_->fontMetrics().elidedText(hint, Qt::ElideRight, hint_->width()));
        hint_->setToolTip(hint);
    }

    Workspace& workspace_;
    View3D* view_ = new View3D;
    CameraControls* controls_ = new CameraControls(view_);
    ToolControls* tools_;
    QWidget* editingBar_;
    QComboBox* mode_ = new QComboBox;
    QLabel* hint_ = hintLabel();
    QPointer<Session> shown_;
    /// The cameras of the open levels other than the current one.
    std::map<const Session*, Camera> savedCameras_;
    bool keepsFramed_ = true;
    Area framed_;
};

QWidget* unavailableLabel() {
    QLabel* label =
        hintLabel("The 3D view needs OpenGL 3.3, which this display does not offer.\n\n"
                  "Install a graphics driver, or Mesa for drawing in software, and start Levelweft "
                  "again. Everything else works without it, glTF export too.");
    label->setObjectName("view3d.unavailable");
    label->setAlignment(Qt::AlignCenter);
    label->setMargin(24);
    return label;
}

} // namespace

void installView3dPane(Shell& shell) {
    const auto pane = std::make_shared<QPointer<View3dPane>>();
    QAction* show = shell.addView({.id = "view.3d", .text = "&3D View", .icon = "cube", .keys = {"Ctrl+3"}},
                                  [&shell, pane]() -> QWidget* {
                                      return View3D::isAvailable() ? (*pane = new View3dPane(shell)).data()
                                                                   : unavailableLabel();
                                  });
    shell.addCommand({.id = "view.frame3d",
                      .text = "Frame in 3D",
                      .menu = "View",
                      .section = 30,
                      .keys = {"H"},
                      .run = [show, pane] {
                          show->setChecked(true);
                          if (*pane) {
                              (*pane)->frameSelection();
                          }
                      }});
}

} // namespace levelweft
