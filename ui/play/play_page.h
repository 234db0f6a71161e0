#pragma once

#include "ui/play/journey.h"
#include "ui/session/workspace.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QSet>
#include <QWidget>

class QStackedLayout;

namespace levelweft {

class FlatGameView;
class GameStatusBar;
class View3D;

/// Plays a game, and the levels that its exits lead to, until Escape. Whatever the frame rate, the game
/// advances in the same fixed ticks.
class PlayPage : public QWidget {
    Q_OBJECT

public:
    PlayPage(const Workspace& workspace, Journey journey, std::shared_ptr<Game> game, bool firstPerson);

    const Game& game() const { return *game_; }
    /// The game that the page was opened with.
    const Game& firstGame() const { return *first_; }

signals:
    void left();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void frame();
    Input heldInput();
    void setFirstPerson(bool wanted);
    void present();
    void presentFirstPerson();
    void takeExit();
    void announce(const QString& text, bool stays = false);
    QString controls() const;

    const Workspace& workspace_;
    Journey journey_;
    std::shared_ptr<Game> first_;
    std::shared_ptr<Game> game_;
    QStackedLayout* views_;
    FlatGameView* flatView_;
    View3D* view3d_ = nullptr;
    /// The game whose level `view3d_` is showing.
    const Game* gameIn3d_ = nullptr;
    GameStatusBar* status_;
    bool isFirstPerson_ = false;
    double yaw_ = 0;
    double pitch_ = 0;
    QPointF dragFrom_;
    /// The keys that are down, and those pressed since the last tick, so that a tap between two ticks still
    /// counts.
    QSet<int> held_;
    QSet<int> tapped_;
    QString message_;
    QDeadlineTimer messageEnds_;
    QElapsedTimer clock_;
    qint64 ticksDone_ = 0;
    QTimer frames_;
    Job loading_{"Loading the next level"};
};

} // namespace levelweft
