#include "ui/features/track/piece_buttons.h"

#include "ui/features/track/piece_art.h"
#include "ui/features/track/piece_editing.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace levelweft {
namespace {

constexpr int buttonsInRow = 3;

} // namespace

PieceButtons::PieceButtons(Shell& shell, const QString& title, const QAction& model)
    : shell_(shell), model_(model), grid_(new QGridLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(hintLabel(title));
    column->addLayout(grid_);
    for (int at = 0; at < buttonsInRow; ++at) {
        grid_->setColumnStretch(at, 1);
    }
}

void PieceButtons::showPieces(const std::vector<Prefab>& pieces, QList<QKeySequence>& takenKeys) {
    QList<QKeySequence> keys;
    for (const Prefab& piece : pieces) {
        for (const TrackButton& button : piece.track.buttons) {
            const QKeySequence key(button.key);
            keys += takenKeys.contains(key) || shell_.commands().clashWith({}, key) ? QKeySequence() : key;
            takenKeys += key;
        }
    }
    setVisible(!keys.isEmpty());
    // The buttons are rebuilt only when they differ, since their pictures are slow to draw.
    if (pieces == shownPieces_ && keys == shownKeys_) {
        return;
    }
    shownPieces_ = pieces;
    shownKeys_ = keys;
    for (QToolButton* old : findChildren<QToolButton*>()) {
        // The button is deleted later, since this may run inside a click on it.
        old->defaultAction()->setShortcut({});
        old->setObjectName({});
        old->setParent(nullptr);
        old->deleteLater();
    }
    for (const Prefab& piece : pieces) {
        for (const TrackButton& button : piece.track.buttons) {
            addButton(piece, button, keys.takeFirst());
        }
    }
}

void PieceButtons::addButton(const Prefab& piece, const TrackButton& button, const QKeySequence& key) {
    const QString keyText = key.toString(QKeySequence::NativeText);
    auto* action = new QAction(pieceIcon(piece, button), withoutMnemonic(button.name));
    action->setObjectName("track.piece." + button.name);
    action->setShortcut(key);
    action->setIconText(withoutMnemonic(button.name + '\n' + keyText));
    action->setToolTip(plainTip(button.name + " lays " + piece.name.text() + ". Right-click to edit it."));
    action->setEnabled(model_.isEnabled());
    connect(&model_, &QAction::enabledChanged, action, &QAction::setEnabled);
    connect(action, &QAction::triggered, this,
            [this, name = piece.name, button] { emit pressed(name, button); });
    connect(action, &QAction::hovered, this,
            [this, name = piece.name, button] { emit hovered(name, button); });
    shell_.addAction(action);

    QToolButton* control = actionButton(action, Qt::ToolButtonTextUnderIcon);
    action->setParent(control);
    control->setIconSize({36, 36});
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    control->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(
        control, &QWidget::customContextMenuRequested, this,
        [this, name = piece.name] { editPiece(shell_, name); }, Qt::QueuedConnection);
    const int count = grid_->count();
    grid_->addWidget(control, count / buttonsInRow, count % buttonsInRow);
}

void PieceButtons::leaveEvent(QEvent* /*event*/) {
    emit hovered({}, {});
}

} // namespace levelweft
