#pragma once

#include "ui/shell/shell.h"

class QGridLayout;

namespace levelweft {

/// A button with a picture for each way to lay each of some pieces. Its key works throughout the window, and
/// its context menu opens the piece editor.
class PieceButtons : public QWidget {
    Q_OBJECT

public:
    /// The buttons are enabled whenever the action `model` is.
    PieceButtons(Shell& shell, const QString& title, const QAction& model);

    /// Shows the pieces' buttons. A button gets no shortcut if a command has its key or the key is in
    /// `takenKeys`. The buttons' keys are added to `takenKeys`.
    void showPieces(const std::vector<Prefab>& pieces, QList<QKeySequence>& takenKeys);

signals:
    void pressed(levelweft::Name prefab, const levelweft::TrackButton& button);
    /// The name is empty when the pointer has left the buttons.
    void hovered(levelweft::Name prefab, const levelweft::TrackButton& button);

protected:
    void leaveEvent(QEvent* event) override;

private:
    void addButton(const Prefab& piece, const TrackButton& button, const QKeySequence& key);

    Shell& shell_;
    const QAction& model_;
    QGridLayout* grid_;
    std::vector<Prefab> shownPieces_;
    QList<QKeySequence> shownKeys_;
};

} // namespace levelweft
