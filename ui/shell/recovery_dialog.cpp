#include "ui/shell/recovery_dialog.h"

#include "core/project/recovery.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace levelweft {

RecoveryChoice askAboutRecovery(QWidget& parent, const QStringList& files) {
    constexpr int discarded = 2;
    QDialog dialog(&parent);
    dialog.setWindowTitle("Levelweft");
    dialog.setMinimumWidth(480);
    auto* list = new QListWidget;
    list->setAccessibleName("Levels to recover");
    for (const QString& file : files) {
        auto* item =
            new QListWidgetItem(recoveryEntryTitle(file) + (hasOpeningMarker(file) ? ", paused" : ""), list);
        item->setCheckState(Qt::Checked);
    }
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(plainLabel("Levelweft did not close properly. Bring these levels back?"));
    column->addWidget(list);
    if (std::ranges::any_of(files, hasOpeningMarker)) {
        column->addWidget(hintLabel("A paused level was being opened when the editor stopped. It comes back "
                                    "without being checked or generated."));
    }
    column->addWidget(hintLabel("A level that you untick is kept for next time."));
    auto* buttons = new QDialogButtonBox;
    buttons->addButton("Recover", QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons->addButton("Discard", QDialogButtonBox::DestructiveRole), &QPushButton::clicked,
                     &dialog, [&dialog] { dialog.done(discarded); });
    buttons->addButton("Ask Next Time", QDialogButtonBox::RejectRole);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    column->addWidget(buttons);

    const int answer = dialog.exec();
    RecoveryChoice choice{.discards = answer == discarded};
    for (int row = 0; answer != QDialog::Rejected && row < list->count(); ++row) {
        if (list->item(row)->checkState() == Qt::Checked) {
            choice.files += files[row];
        }
    }
    return choice;
}

} // namespace levelweft
