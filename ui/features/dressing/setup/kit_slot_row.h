#pragma once

#include "core/edit/dressing/setup/kit_rules.h"

#include <QWidget>

class QLabel;
class QMimeData;
class QToolButton;

namespace levelweft {

/// The model files among what is dragged, and those in a dragged folder.
QStringList modelFilesIn(const QMimeData& dragged);

/// One slot of a kit: the shape that its piece should have, its models, and buttons to choose, turn and
/// remove them.
class KitSlotRow : public QWidget {
public:
    struct Listener {
        std::function<void(const KitSetup::Piece&)> changed;
        std::function<void(const QStringList& files)> dropped;
        std::function<void()> browsed;
    };

    KitSlotRow(KitSlot slot, Listener listener);

    void showPiece(const KitSetup& setup, const Palette& project);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    KitSlot slot_;
    Listener listener_;
    KitSetup::Piece piece_;
    QLabel* title_;
    QToolButton* models_;
    QToolButton* turn_;
    QToolButton* remove_;
};

} // namespace levelweft
