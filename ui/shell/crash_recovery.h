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

    /// Asks whether to bring back the levels of editors that did not close properly. True if any came back.
    /// They are opened one at a time, so that a crash while opening is blamed on the right one.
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
    /// Marks a level as a suspect until its first jobs have finished. If the editor crashes meanwhile, the
    /// level comes back paused, so that it cannot crash the editor again.
    void startTrial(const Session& session);
    void endTrialsWhenIdle();
    bool recover(const QString& file);
    /// Null when there is nothing to bring back.
    Result<std::unique_ptr<Session>> restored(const RecoveryEntry& entry);

    Shell& shell_;
    std::unique_ptr<RecoveryFolder> folder_;
    std::map<const Session*, Copy> copies_;
    int lastNumber_ = 0;
    /// Polls for the end of the jobs while a level is marked as a suspect.
    QTimer trialWatch_;
    int idlePolls_ = 0;
};

} // namespace levelweft
