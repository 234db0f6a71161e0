#pragma once

#include "ui/play/game.h"

#include <QIcon>
#include <QWidget>

namespace levelweft {

/// The keys in hand, the coins, the time, a message and the controls.
class GameStatusBar : public QWidget {
public:
    GameStatusBar();

    void present(const std::shared_ptr<const Game>& game, const QString& message, const QString& controls);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString statsText() const;

    std::shared_ptr<const Game> game_;
    QString message_;
    QString controls_;
    QHash<QString, QIcon> icons_;
};

} // namespace levelweft
