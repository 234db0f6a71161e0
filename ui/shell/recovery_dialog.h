#pragma once

#include <QStringList>

class QWidget;

namespace levelweft {

struct RecoveryChoice {
    /// The entries that were ticked, in the order given. None when the designer put the question off.
    QStringList files;
    bool discards = false;
};

/// Lists the recovery entries in `files`, and asks what to do with which.
RecoveryChoice askAboutRecovery(QWidget& parent, const QStringList& files);

} // namespace levelweft
