#include "ui/play/play_page.h"

#include "core/rules/next_level.h"
#include "ui/play/flat_game_view.h"
#include "ui/play/game_status_bar.h"
#include "ui/view3d/view3d.h"

#include <QKeyEvent>
#include <QStackedLayout>
#include <QtMath>

namespace levelweft {
namespace {

/// After a stall, the game skips the rest of the lost time instead of racing through it.
constexpr qint64 mostTicksPerFrame = 12;
constexpr int messageMilliseconds = 2500;
constexpr double eyeHeight = 1.7;
constexpr double degreesPerTick = 2.6;
constexpr double degreesPerPixel = 0.25;

} // namespace

PlayPage::PlayPage(const Workspace& workspace, Journey journey, std::shared_ptr<Game> game, bool firstPerson)
    : workspace_(workspace), journey_(std::move(journey)), first_(game), game_(std::move(game)),
      views_(new QStackedLayout), flatView_(new FlatGameView), status_(new GameStatusBar),
      yaw_(game_->player().rotation.y) {
    setAccessibleName("Playtest");
    setFocusPolicy(Qt::StrongFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(status_);
    column->addLayout(views_, 1);
    views_->addWidget(flatView_);
    setFirstPerson(firstPerson);
    connect(&workspace, &Workspace::paletteChanged, this,
            [this] { flatView_->takePictures(workspace_.palette()); });
    frames_.setTimerType(Qt::PreciseTimer);
    connect(&frames_, &QTimer::timeout, this, &PlayPage::frame);
    frames_.start(1000 / ticksPerSecond);
    clock_.start();
    present();
}

void PlayPage::setFirstPerson(bool wanted) {
    const bool isSideOn = game_->level().grid.plane == Plane::XY ||
                          game_->simulation().field().movement() == Movement::Platformer;
    isFirstPerson_ = wanted && !isSideOn && View3D::isAvailable();
    if (wanted && !isFirstPerson_) {
        announce(isSideOn ? "A side-on level has no first-person view."
                          : "The first-person view needs OpenGL 3.3, which is not available here.");
    }
    if (isFirstPerson_ && !view3d_) {
        views_->addWidget(view3d_ = new View3D);
    }
    views_->setCurrentIndex(isFirstPerson_ ? 1 : 0);
}

Input PlayPage::heldInput() {
    const QSet<int> keys = held_ + std::exchange(tapped_, {});
    const auto axis = [&](std::initializer_list<int> more, std::initializer_list<int> less) {
        const auto isDown = [&](int key) { return keys.contains(key); };
        return (std::ranges::any_of(more, isDown) ? 1 : 0) - (std::ranges::any_of(less, isDown) ? 1 : 0);
    };
    const int ahead = axis({Qt::Key_Up, Qt::Key_W}, {Qt::Key_Down, Qt::Key_S});
    // Where there are ladders, Up is for climbing.
    const Playfield& field = game_->simulation().field();
    const bool jumps = keys.contains(Qt::Key_Space) ||
                       (ahead > 0 && field.movement() == Movement::Platformer && !field.roles().hasLadders);
    QPointF direction(axis({Qt::Key_Right, Qt::Key_D}, {Qt::Key_Left, Qt::Key_A}), ahead);
    if (isFirstPerson_) {
        yaw_ += axis({Qt::Key_Right}, {Qt::Key_Left}) * degreesPerTick;
        direction = QTransform().rotate(-yaw_).map(QPointF(axis({Qt::Key_D}, {Qt::Key_A}), ahead));
    }
    // Full speed is too quick for a corridor seen from inside, or for a track with no walls to stop at.
    const bool isTight =
        (isFirstPerson_ && !game_->isOutdoors()) || game_->simulation().field().movement() == Movement::Track;
    direction *= isTight && !keys.contains(Qt::Key_Shift) ? 0.5 : 1;
    const auto speed = [](double share) {
        return static_cast<std::int8_t>(std::clamp(qRound(share * fullSpeed), -fullSpeed, fullSpeed));
    };
    return {speed(direction.x()), speed(direction.y()), jumps};
}

void PlayPage::frame() {
    const qint64 due = clock_.elapsed() * ticksPerSecond / 1000;
    for (ticksDone_ = std::max(ticksDone_, due - mostTicksPerFrame);
         ticksDone_ < due && !game_->simulation().exit(); ++ticksDone_) {
        game_->step(heldInput());
        const Events& events = game_->simulation().events();
        if (events.died) {
            announce(game_->arrival().at ? "Back to where you came in." : "Back to the start.");
        } else if (events.isBarred() && events.gained.empty() && message_.isEmpty()) {
            announce("It is locked.");
        } else if (events.exit) {
            takeExit();
        }
    }
    present();
}

void PlayPage::takeExit() {
    const Object& exit = game_->level().objects[*game_->simulation().exit()];
    const QString next = nextLevelPath(exit, game_->path());
    if (next.isEmpty() || (game_->isScripted() && !journey_.hasScriptsLeft()) || game_->path().isEmpty()) {
        const bool needsSaving = !next.isEmpty() && !game_->isScripted();
        announce(needsSaving ? "Finished. Save the level to play on into the next one."
                             : "Finished! Escape returns to the editor.",
                 true);
        return;
    }
    // A level that is open is played as it stands in its tab.
    const Session* open = workspace_.find(next);
    journey_.leave(*game_);
    const auto load = [journey = journey_, next, entry = exit.fields.value("entry").value_or(QString()),
                       level = open ? std::optional(open->committed())
                                    : std::nullopt](const Progress& progress) mutable {
        return journey.enter(next, entry, level, progress)
            .map([&](const std::shared_ptr<Game>& game) { return JourneyStage{journey, game}; })
            .map_error([&](const Error& error) { return error.in(QFileInfo(next).fileName()); });
    };
    loading_.start(load, [this](const Result<JourneyStage>& stage) {
        if (!stage) {
            announce("Finished, but " + QFileInfo(stage.error().file).fileName() +
                         " cannot be played: " + stage.error().cause + '.',
                     true);
            return;
        }
        journey_ = stage->journey;
        game_ = stage->game;
        gameIn3d_ = nullptr;
        yaw_ = game_->player().rotation.y;
        ticksDone_ = clock_.elapsed() * ticksPerSecond / 1000;
        announce("On to " + QFileInfo(game_->path()).completeBaseName() + '.');
        setFirstPerson(isFirstPerson_);
    });
}

void PlayPage::announce(const QString& text, bool stays) {
    message_ = text;
    messageEnds_ = stays ? QDeadlineTimer(QDeadlineTimer::Forever) : QDeadlineTimer(messageMilliseconds);
}

QString PlayPage::controls() const {
    const Movement movement = game_->simulation().field().movement();
    if (game_->isScripted()) {
        return "Watching the checker's route, with enemies off.   Escape: back to the editor";
    }
    QStringList parts = {isFirstPerson_ ? "W A S D: walk   Left, Right or drag: look   Shift: run"
                                        : "Arrows or W A S D: move"};
    parts += movement == Movement::TopDown ? "Space: jump or step up" : "Space: jump";
    if (movement == Movement::Platformer && game_->simulation().field().roles().hasLadders) {
        parts += "Up, Down: climb";
    }
    if (movement != Movement::Platformer) {
        parts += isFirstPerson_ ? "Tab: view from above" : "Tab: first person";
    }
    if (!game_->simulation().enemies().empty()) {
        parts += "Sleeping enemies are harmless";
    }
    return (parts << "Escape: back to the editor").join("   ");
}

void PlayPage::present() {
    if (messageEnds_.hasExpired()) {
        message_.clear();
    }
    status_->present(game_, message_, controls());
    isFirstPerson_ ? presentFirstPerson() : flatView_->present(game_);
}

void PlayPage::presentFirstPerson() {
    if (std::exchange(gameIn3d_, game_.get()) != game_.get()) {
        view3d_->setLevel(game_->level(), game_->palette(), game_->path(),
                          &game_->simulation().field().index());
    }
    Objects enemies;
    for (const Enemy& enemy : game_->simulation().enemies()) {
        // A sleeping enemy lies down.
        Object& shown = enemies.emplace_back(game_->enemy(enemy));
        shown.rotation = {0, static_cast<float>(enemy.heading * 90), enemy.isAsleep() ? 80.0F : 0};
    }
    view3d_->setHidden(game_->hidden());
    view3d_->setExtras(enemies);
    Object player = game_->player();
    if (game_->isScripted()) {
        yaw_ += std::remainder(player.rotation.y - yaw_, 360) * 0.25;
    }
    // Between walls that are one small cell high, the eye is lower than a person's.
    const double eyeInCell = 0.6 * game_->level().grid.cellSize;
    player.position.y += static_cast<float>(game_->isOutdoors() ? eyeHeight : std::min(eyeHeight, eyeInCell));
    view3d_->setEye(player.position, yaw_, pitch_);
}

bool PlayPage::event(QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        held_.clear();
    } else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab) {
        setFirstPerson(!isFirstPerson_);
        return true;
    }
    return QWidget::event(event);
}

void PlayPage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        frames_.stop();
        emit left();
    } else if (!event->isAutoRepeat()) {
        held_ += event->key();
        tapped_ += event->key();
    }
}

void PlayPage::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat()) {
        held_ -= event->key();
    }
}

void PlayPage::mousePressEvent(QMouseEvent* event) {
    dragFrom_ = event->position();
}

void PlayPage::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = (event->position() - std::exchange(dragFrom_, event->position())) * degreesPerPixel;
    yaw_ += moved.x();
    pitch_ = std::clamp(pitch_ + moved.y(), -80.0, 80.0);
}

} // namespace levelweft
