#pragma once

#include "core/project/recovery.h"
#include "ui/session/workspace.h"

namespace levelweft {

class Shell;

/// Keeps a copy of every open level apart from its file, and offers back what a crashed editor left.
class CrashRecovery : public QObject {
    Q_OBJECT

public:
    explicit CrashRecovery(Shell& shell);

    /// Asks whether to bring back the levels of editors that did not close properly. True if there were any.
    bool offerAbandonedLevels();

private:
    struct Copy {
        QString file;
        QTimer delay;
        Job writing{{}, Job::Overtaken::Finish};
        /// Shared with the writing thread, so that a late write cannot bring a closed level back.
        Progress closed;
    };

    void follow(Session& session);
    void writeCopy(Session& session);
    void restore(const RecoveryEntry& entry);

    Shell& shell_;
    std::unique_ptr<RecoveryFolder> folder_;
    std::map<const Session*, Copy> copies_;
    int lastNumber_ = 0;
};

} // namespace levelweft
