#include "ui/view3d/editing/tool_controls.h"

#include "core/edit/track/cursor.h"
#include "core/edit/track/track_levels.h"
#include "ui/view3d/editing/feedback_painting.h"

#include <QApplication>
#include <QMouseEvent>

namespace levelweft {

ToolControls::ToolControls(View3D* view, CanvasKit& kit)
    : QObject(view), view_(view), kit_(kit), overlay_(new QWidget(view)) {
    overlay_->setAttribute(Qt::WA_TransparentForMouseEvents);
    overlay_->installEventFilter(this);
    view->setMouseTracking(true);
    view->installEventFilter(this);
    const Workspace* workspace = &kit.workspace();
    const auto forgetLevel = [this] {
        pivot_.reset();
        isArrowKnown_ = false;
    };
    connect(workspace, &Workspace::levelChanged, this, forgetLevel);
    connect(workspace, &Workspace::selectionChanged, this, forgetLevel);
    connect(workspace, &Workspace::currentChanged, this, [this, forgetLevel] {
        forgetLevel();
        pixel_.reset();
        cancel();
    });
    connect(workspace, &Workspace::sessionClosing, this, &ToolControls::cancel);
    connect(workspace, &Workspace::brushChanged, this, &ToolControls::refresh);
    connect(&kit, &CanvasKit::toolChanging, this, &ToolControls::cancel);
    connect(&kit, &CanvasKit::overlaysChanged, this, &ToolControls::refresh);
}

bool ToolControls::isReady() const {
    return isOn_ && kit_.tool() && kit_.workspace().current() && view_->isVisible();
}

double ToolControls::farthest() const {
    const Scene& scene = view_->scene();
    const double cell = scene.level().grid.cellSize;
    return std::max(6 * view_->camera().distance, (scene.ground() ? 1000 : 60) * cell);
}

void ToolControls::setOn(bool on) {
    isOn_ = on;
    cancel();
    refresh();
}

void ToolControls::setBuildsOnSurfaces(bool on) {
    buildsOnSurfaces_ = on;
    refresh();
}

void ToolControls::setGizmoKind(AxisChange::Kind kind) {
    kind_ = kind;
    const int upright = view_->scene().level().grid.heightAxis();
    axis_ = kind == AxisChange::Kind::Scale ? AxisChange::allAxes : upright;
    refresh();
}

std::optional<Gizmo> ToolControls::gizmo() {
    const Session* session = kit_.workspace().current();
    if (!isReady() || kit_.tool()->aim() != Tool::Aim::AtSelection || session->selection().isEmpty()) {
        return std::nullopt;
    }
    if (!pivot_) {
        pivot_ = pivotOfSelection(*session);
    }
    const Object& first = session->level().objects[session->selection().ids().front()];
    return Gizmo(kind_, *pivot_,
                 kind_ == AxisChange::Kind::Scale ? scaleAxesOf(first, session->prefab(first.prefab))
                                                  : Eigen::Matrix3d::Identity(),
                 view_->camera(), view_->size());
}

std::optional<TrackCursor> ToolControls::trackArrow() {
    if (!isReady() || isBusy()) {
        return std::nullopt;
    }
    if (!std::exchange(isArrowKnown_, true)) {
        const Session& session = *kit_.workspace().current();
        const bool isTrack =
            session.level().grid.plane == Plane::XZ && startsAsTrack(session.level(), session.palette());
        arrow_ = isTrack ? std::optional(trackCursor(session)) : std::nullopt;
    }
    return arrow_;
}

bool ToolControls::eventFilter(QObject* watched, QEvent* event) {
    if (watched == overlay_) {
        if (event->type() == QEvent::Paint) {
            paintOverlay();
        }
        return false;
    }
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        return isReady() && handleMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::ShortcutOverride:
        // No command may change the level under a gesture. Escape then arrives as a key.
        event->setAccepted(isBusy());
        return isBusy();
    case QEvent::KeyPress:
        return isReady() && handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Hide:
        cancel();
        return false;
    case QEvent::Leave:
        if (!isBusy()) {
            pixel_.reset();
            refresh();
        }
        return false;
    case QEvent::Resize:
        overlay_->resize(view_->size());
        return false;
    default:
        return false;
    }
}

bool ToolControls::handleMouse(const QMouseEvent& event) {
    modifiers_ = event.modifiers();
    const bool isPress =
        event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick;
    const bool isToolsButton =
        event.buttons() == (modifiers_ & Qt::ControlModifier ? event.button() : Qt::LeftButton) &&
        event.button() != Qt::MiddleButton && !(modifiers_ & Qt::AltModifier);
    const bool isForTool = isBusy() || (isPress && isToolsButton);
    pixel_ = isForTool || !event.buttons() ? std::optional(event.position()) : std::nullopt;
    aim();
    if (pointer_) {
        emit kit_.pointed(*pointer_);
    }
    if (isForTool && isPress) {
        press(event.button());
    } else if (isForTool && event.type() == QEvent::MouseButtonRelease) {
        release(event.button());
    } else if (drag_) {
        drag_->move(event.position(), modifiers_);
    } else if (pointer_) {
        driver_.move(*pointer_);
    }
    refresh();
    return isForTool;
}

bool ToolControls::handleKey(const QKeyEvent& event) {
    const QString text = event.text();
    const bool startsAmount = drag_ && text.size() == 1 && (text[0].isDigit() || text == "-" || text == ".");
    if (event.key() != Qt::Key_Escape && !startsAmount) {
        return isBusy();
    }
    if (!isBusy()) {
        kit_.workspace().current()->select({});
    }
    cancel();
    refresh();
    if (startsAmount) {
        emit amountWanted(text);
    }
    return true;
}

void ToolControls::press(Qt::MouseButton button) {
    if (isBusy()) {
        cancel();
        return;
    }
    emit pressed();
    const std::optional<Gizmo> handles = button == Qt::LeftButton ? gizmo() : std::nullopt;
    pressedPixel_ = pixel_.value_or(QPointF());
    if (const std::optional<int> axis = handles ? handles->axisAt(pressedPixel_) : std::nullopt;
        handles && axis) {
        axis_ = *axis;
        drag_ = std::make_unique<GizmoDrag>(kit_.workspace(), *handles, kind_, axis_, pressedPixel_);
    } else if (pointer_) {
        sceneAtPress_ = std::make_shared<const Scene>(view_->gatheredScene());
        Pointer pointer = *pointer_;
        pointer.button = button;
        driver_.press(*kit_.tool(), contextIn(sceneAtPress_), pointer);
    }
    if (!driver_.gesture()) {
        sceneAtPress_.reset();
    }
}

void ToolControls::release(Qt::MouseButton button) {
    if (const std::unique_ptr<GizmoDrag> drag = std::move(drag_)) {
        drag->finish();
        if (drag->isClick()) {
            emit amountWanted({});
        }
    } else if (pointer_) {
        Pointer pointer = *pointer_;
        pointer.button = button;
        driver_.release(pointer);
    }
    if (!driver_.gesture()) {
        sceneAtPress_.reset();
    }
}

void ToolControls::rightClick(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    if (isReady()) {
        pixel_ = pixel;
        modifiers_ = modifiers;
        aim();
        press(Qt::RightButton);
        release(Qt::RightButton);
        refresh();
    }
}

void ToolControls::cancel() {
    // Rolling back signals a level change, so the members are cleared first and the receivers see no gesture.
    const std::unique_ptr<GizmoDrag> drag = std::move(drag_);
    const ToolDriver driver = std::exchange(driver_, {});
    sceneAtPress_.reset();
}

void ToolControls::aim() {
    if (!sceneAtPress_) {
        pointer_.reset();
    }
    if (!pixel_ && !isBusy() && kit_.workspace().current()) {
        surface_ = {.height = kit_.workspace().current()->workingHeight(),
                    .isTerrain = view_->scene().ground() != nullptr};
    }
    if (!pixel_ || drag_) {
        return;
    }
    const Scene& scene = sceneAtPress_ ? *sceneAtPress_ : view_->gatheredScene();
    const Ray ray = view_->rayThrough(*pixel_);
    if (!sceneAtPress_) {
        surface_ = WorkSurface::under(ray, scene, *kit_.workspace().current(), kit_.tool()->aim(),
                                      buildsOnSurfaces_, farthest());
    }
    std::optional<Eigen::Vector3d> position = surface_.intersection(ray, scene, farthest());
    // A rubber band may start in the sky, where the ray meets no surface.
    if (!position && !pointer_ && kit_.tool()->aim() == Tool::Aim::AtSelection) {
        position = ray.at(farthest());
    }
    if (position) {
        const Grid& grid = scene.level().grid;
        const QPointF point = QPointF(position->x(), (*position)[grid.vAxis()]) + surface_.nudge;
        pointer_ = Pointer{point, grid.cellAt(point), Qt::NoButton, modifiers_};
    }
}

ToolContext ToolControls::contextIn(const std::shared_ptr<const Scene>& scene) const {
    const Camera& camera = view_->camera();
    const Grid& grid = view_->scene().level().grid;
    const QPointF middle(camera.target().x(), camera.target()[grid.vAxis()]);
    const double depth =
        pointer_ ? camera.depthOf(surface_.positionOf(pointer_->point, view_->scene())) : camera.distance;
    return {.workspace = kit_.workspace(),
            .visibleArea = Area::around(middle, camera.distance * Camera::tanHalfFov)
                               .united(pointer_ ? grid.areaOf(pointer_->cell) : Area()),
            .pixelSize = Camera::pixelSizeAt(depth, view_->size()),
            .surfaceHeight = surface_.buildHeight,
            .pickUnderPointer = [this, scene]() -> std::optional<ObjectId> {
                const std::optional<Hit> hit =
                    pixel_ ? (scene ? *scene : view_->gatheredScene()).pick(view_->rayThrough(*pixel_))
                           : std::nullopt;
                return hit ? std::optional(hit->id) : std::nullopt;
            },
            .objectsInBand = [this]() -> std::optional<ObjectIds> {
                if (band().width() + band().height() < QApplication::startDragDistance()) {
                    return std::nullopt;
                }
                return view_->gatheredScene().shownWithin(band(), view_->camera(), view_->size());
            }};
}

void ToolControls::refresh() {
    const bool hadMarks = std::exchange(hasMarks_, false);
    feedback_ = {};
    if (isReady() && !drag_) {
        aim();
        feedback_ = driver_.gesture()
                        ? driver_.gesture()->feedback()
                        : kit_.tool()->feedback(contextIn(nullptr), pointer_ ? &*pointer_ : nullptr);
    }
    // Ghosts are raised to the terrain's surface, so that they are not buried.
    for (Object& ghost : feedback_.ghosts) {
        if (const Ground* ground = surface_.isTerrain ? view_->scene().ground().get() : nullptr) {
            ghost.position.y =
                std::max(ghost.position.y, ground->standingHeight(ghost.position.x, ghost.position.z));
        }
    }
    view_->setGhosts(feedback_.ghosts);
    hasMarks_ = (isReady() && pointer_) || gizmo() || trackArrow() || !feedback_.lines.empty() ||
                !feedback_.handles.empty() || !feedback_.frames.empty();
    if (hadMarks || hasMarks_) {
        overlay_->update();
    }
    emit gizmoChanged();
}

void ToolControls::paintOverlay() {
    if (!isReady()) {
        return;
    }
    QPainter painter(overlay_);
    painter.setRenderHint(QPainter::Antialiasing);
    FeedbackPainter marks(painter, view_->scene(), view_->camera(), view_->size(), surface_);
    if (pointer_ && !surface_.isTerrain && kit_.tool()->aim() == Tool::Aim::AtCells) {
        marks.paintGridAround(pointer_->cell);
    }
    if (const std::optional<TrackCursor> arrow = trackArrow()) {
        const WorkSurface road{.height = arrow->position.y};
        FeedbackPainter(painter, view_->scene(), view_->camera(), view_->size(), road).paintArrow(*arrow);
    }
    marks.paint(feedback_);
    if (feedback_.showsBand) {
        marks.paintFrame(band(), Feedback::Tone::Accent);
    }
    if (const std::optional<Gizmo> handles = gizmo()) {
        handles->paint(painter,
                       drag_ ? std::optional(axis_) : (pixel_ ? handles->axisAt(*pixel_) : std::nullopt));
    }
}

} // namespace levelweft
