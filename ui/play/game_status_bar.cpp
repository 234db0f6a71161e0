#include "ui/play/game_status_bar.h"

#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QPainter>

namespace levelweft {

GameStatusBar::GameStatusBar() {
    setObjectName("gameStatus");
    setFixedHeight(fontMetrics().height() * 2 + 22);
}

QString GameStatusBar::statsText() const {
    const Simulation& simulation = game_->simulation();
    const int seconds = simulation.ticks() / ticksPerSecond;
    const QString name =
        game_->path().isEmpty() ? QString() : QFileInfo(game_->path()).completeBaseName() + "     ";
    return name +
           QString("Coins %1 of %2     Time %3:%4")
               .arg(simulation.coins())
               .arg(simulation.field().roles().pickups.size())
               .arg(seconds / 60)
               .arg(seconds % 60, 2, 10, QChar('0')) +
           (simulation.field().roles().channels.empty() && game_->keysInHand().empty() ? "" : "     Keys:");
}

void GameStatusBar::present(const std::shared_ptr<const Game>& game, const QString& message,
                            const QString& controls) {
    game_ = game;
    message_ = message;
    controls_ = controls;
    setAccessibleName(statsText() + ". " + message);
    update();
}

void GameStatusBar::paintEvent(QPaintEvent* /*event*/) {
    if (!game_) {
        return;
    }
    QPainter painter(this);
    const QRect top(12, 4, width() - 24, height() / 2);
    painter.setPen(palette().placeholderText().color());
    painter.drawText(top.translated(0, top.height() - 6), Qt::AlignVCenter, controls_);
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(palette().link().color());
    painter.drawText(top, Qt::AlignVCenter | Qt::AlignRight, message_);
    painter.setPen(palette().text().color());
    QRect used;
    painter.drawText(top, Qt::AlignVCenter, statsText(), &used);

    QRect slot(used.right() + 8, top.top(), top.height(), top.height());
    for (const Name key : game_->keysInHand()) {
        if (slot.right() >= width() / 2) {
            break;
        }
        if (!icons_.contains(key.text())) {
            icons_[key.text()] = prefabIcon(game_->palette().describe(key));
        }
        icons_[key.text()].paint(&painter, slot);
        slot.translate(slot.width(), 0);
    }
}

} // namespace levelweft
