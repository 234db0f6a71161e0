#include "ui/features/dressing/setup/kit_slot_row.h"

#include "core/edit/dressing/setup/neighbor_masks.h"
#include "core/project/models/model_kit.h"
#include "ui/features/dressing/rule_controls.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMimeData>
#include <QToolButton>

namespace levelweft {

QStringList modelFilesIn(const QMimeData& dragged) {
    QStringList paths;
    std::ranges::transform(dragged.urls(), std::back_inserter(paths), &QUrl::toLocalFile);
    paths.removeAll(QString());
    return modelFilesAmong(paths);
}

KitSlotRow::KitSlotRow(KitSlot slot, Listener listener)
    : slot_(slot), listener_(std::move(listener)), title_(plainLabel()), models_(new QToolButton),
      turn_(iconButton("rotate", "Turn",
                       [this] { listener_.changed({piece_.prefabs, (piece_.quarters + 1) % 4}); })),
      remove_(iconButton("delete", "Remove", [this] { listener_.changed({}); })) {
    setAcceptDrops(true);
    std::vector<RuleTerm> shape = patternOfMask(Joining::Sides, sidesOfSlot(slot), {}, {});
    std::erase_if(shape, [](const RuleTerm& term) { return !term.isWanted; });
    auto* picture = new QLabel;
    picture->setPixmap(QPixmap::fromImage(patternPicture(shape, 27)));
    title_->setFixedWidth(fontMetrics().horizontalAdvance("Crossing  "));
    models_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    models_->setIconSize({44, 44});
    models_->setFixedHeight(52);
    models_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(models_, &QToolButton::clicked, this, listener_.browsed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(picture);
    row->addWidget(title_);
    row->addWidget(models_, 1);
    row->addWidget(turn_);
    row->addWidget(remove_);
}

void KitSlotRow::showPiece(const KitSetup& setup, const Palette& project) {
    const QString name = slotName(slot_, setup.style);
    setAccessibleName(name + " slot");
    title_->setText(name);
    models_->setAccessibleName("Choose the " + name.toLower());
    turn_->setAccessibleName("Turn the " + name.toLower());
    remove_->setAccessibleName("Remove the " + name.toLower());
    const bool hasOtherModels = std::exchange(piece_, setup[slot_]).prefabs != setup[slot_].prefabs;
    const auto count = std::ssize(piece_.prefabs);
    models_->setText(count == 0 ? "Drop a model, or click"
                                : withoutMnemonic(piece_.prefabs.front().text()) +
                                      (count > 1 ? QString(" and %1 more").arg(count - 1) : ""));
    if (count == 0 || hasOtherModels) {
        models_->setIcon(count == 0 ? QIcon() : prefabIcon(project.describe(piece_.prefabs.front())));
    }
    turn_->setEnabled(count > 0);
    remove_->setEnabled(count > 0);
}

void KitSlotRow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!modelFilesIn(*event->mimeData()).isEmpty());
}

void KitSlotRow::dropEvent(QDropEvent* event) {
    event->accept();
    listener_.dropped(modelFilesIn(*event->mimeData()));
}

} // namespace levelweft
