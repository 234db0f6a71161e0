#pragma once

#include "core/render/level_painter.h"
#include "ui/play/game.h"

#include <QIcon>
#include <QWidget>

namespace levelweft {

/// A game seen on its working plane, following the player.
class FlatGameView : public QWidget {
public:
    FlatGameView();

    void present(const std::shared_ptr<const Game>& game);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const Game> game_;
    std::optional<LevelPainter> painter_;
    QPointF camera_;
    /// The level's backdrops are slow to draw, so they are kept for an area larger than the view.
    QImage backdrop_;
    Viewport backdropView_;
};

/// The keys in hand, the coins, the time, a message and the controls.
class GameStatusBar : public QWidget {
public:
    GameStatusBar();

    void present(const std::shared_ptr<const Game>& game, const QString& message, const QString& controls);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString figures() const;

    std::shared_ptr<const Game> game_;
    QString message_;
    QString controls_;
    QHash<QString, QIcon> icons_;
};

} // namespace levelweft
