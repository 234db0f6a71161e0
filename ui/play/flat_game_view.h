#pragma once

#include "core/render/level_painter.h"
#include "ui/play/game.h"

#include <QElapsedTimer>
#include <QWidget>

namespace levelweft {

/// A game seen on its working plane, following the player.
class FlatGameView : public QWidget {
public:
    FlatGameView();

    void present(const std::shared_ptr<const Game>& game);
    /// Switches to the pictures and models that `project` has loaded. Everything else stays as it was when
    /// the game began.
    void takePictures(const Palette& project);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void makePainter();

    QHash<QString, std::shared_ptr<const Sprite>> pictures_;
    /// By the prefab's name.
    QHash<QString, ModelFile> models_;
    QHash<QString, Pictures> sheets_;
    QElapsedTimer clock_;
    std::shared_ptr<const Game> game_;
    std::optional<LevelPainter> painter_;
    QPointF camera_;
    double stretch_ = 1;
    /// The level's backdrops are slow to draw, so they are kept for an area larger than the view.
    QImage backdrop_;
    Viewport backdropView_;
};

} // namespace levelweft
