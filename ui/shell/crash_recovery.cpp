#include "ui/shell/crash_recovery.h"

#include "core/format/level_file.h"
#include "core/project/disk_stamp.h"
#include "ui/shell/recovery_dialog.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>
#include <QFileInfo>
#include <QStandardPaths>

#include <algorithm>

namespace levelweft {
namespace {

/// With the time that writing takes, this keeps what a crash can lose under five seconds.
constexpr int copyDelayMilliseconds = 1500;

QString recoveryRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

/// A gesture in progress counts too: a long stroke is work.
RecoveryEntry entryOf(const Session& session) {
    RecoveryEntry entry{session.name(), session.path(), session.file().stamp()};
    if (session.isModified() || session.path().isEmpty() || session.level() != session.committed()) {
        entry.level = session.level();
    }
    if (session.project().hasUnsavedEdits()) {
        entry.palette = session.palette();
    }
    return entry;
}

} // namespace

CrashRecovery::CrashRecovery(Shell& shell)
    : QObject(&shell), shell_(shell), folder_(RecoveryFolder::create(recoveryRoot())) {
    connect(&shell.workspace(), &Workspace::sessionAdded, this, &CrashRecovery::follow);
    connect(&shell.workspace(), &Workspace::sessionClosing, this, [this](const Session& session) {
        const Copy& copy = copies_[&session];
        copy.closed.cancel();
        removeRecoveryEntry(copy.file);
        copies_.erase(&session);
    });
    trialWatch_.callOnTimeout(this, &CrashRecovery::endTrialsWhenIdle);
}

void CrashRecovery::follow(Session& session) {
    Copy& copy = copies_[&session];
    copy.file = folder_->entryPath(++lastNumber_);
    QTimer* delay = &copy.delay;
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, &session, [this, &session] { writeCopy(session); });
    const auto copySoon = [delay] {
        if (!delay->isActive()) {
            delay->start(copyDelayMilliseconds);
        }
    };
    connect(&session, &Document::levelChanged, delay, copySoon);
    connect(&session.file(), &FileBinding::statusChanged, delay, copySoon);
    connect(&session.file(), &FileBinding::saved, delay, [delay] { delay->start(0); });
    delay->start(0);
    // When a paused level resumes, the checker and the recipes run on it for the first time.
    connect(&session, &Session::holdChanged, delay, [this, &session] { startTrial(session); });
    startTrial(session);
}

void CrashRecovery::startTrial(const Session& session) {
    constexpr int pollMilliseconds = 100;
    setOpeningMarker(copies_[&session].file, true);
    idlePolls_ = 0;
    trialWatch_.start(pollMilliseconds);
}

void CrashRecovery::endTrialsWhenIdle() {
    // One idle poll is not enough, since a large level's check starts only after a delay.
    constexpr int pollsNeeded = 3;
    idlePolls_ = Job::running().empty() ? idlePolls_ + 1 : 0;
    if (idlePolls_ < pollsNeeded) {
        return;
    }
    trialWatch_.stop();
    for (const auto& [session, copy] : copies_) {
        setOpeningMarker(copy.file, session->isPaused());
    }
}

void CrashRecovery::writeCopy(Session& session) {
    Copy& copy = copies_[&session];
    copy.writing.start(
        [file = copy.file, entry = entryOf(session), closed = copy.closed](const Progress&) {
            Result<> written = writeRecoveryEntry(file, entry);
            if (closed.cancelled()) {
                QFile::remove(file);
            }
            return written;
        },
        [&session](const Result<>& written) {
            if (written) {
                session.removeNotice("recovery");
            } else {
                session.addNotice({"recovery",
                                   "Unsaved work is not protected against a crash. " + written.error().text(),
                                   {},
                                   Notice::Kind::Condition});
            }
        });
}

bool CrashRecovery::offerAbandonedLevels() {
    const auto folders = RecoveryFolder::claimAbandoned(recoveryRoot());
    QStringList files;
    for (const auto& folder : folders) {
        files += folder->entries();
    }
    if (files.isEmpty()) {
        return false;
    }
    // If a suspect crashes even while paused, the others are back by then, and it can be unticked.
    std::stable_partition(files.begin(), files.end(),
                          [](const QString& file) { return !hasOpeningMarker(file); });
    const RecoveryChoice choice = askAboutRecovery(shell_, files);
    bool anyCameBack = false;
    for (const QString& file : choice.files) {
        if (choice.discards) {
            removeRecoveryEntry(file);
            continue;
        }
        anyCameBack = recover(file) || anyCameBack;
        // A level whose first check is long does not keep the others waiting for all of it.
        for (const QDeadlineTimer patience(3000); trialWatch_.isActive() && !patience.hasExpired();) {
            QEventLoop().processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
        }
    }
    return anyCameBack;
}

bool CrashRecovery::recover(const QString& file) {
    const bool isSuspect = hasOpeningMarker(file);
    setOpeningMarker(file, true);
    Result<std::unique_ptr<Session>> session =
        readRecoveryEntry(file).and_then([&](const RecoveryEntry& entry) {
            return restored(entry).map([&](std::unique_ptr<Session> back) {
                if (back && !entry.recipeProblem.isEmpty()) {
                    back->addNotice({"notes", "The objects are back, but not the recipes and settings: " +
                                                  entry.recipeProblem + '.'});
                }
                return back;
            });
        });
    if (!session) {
        setOpeningMarker(file, isSuspect);
        showError(&shell_,
                  recoveryEntryTitle(file) + " could not be brought back. It is kept until you discard it.",
                  session.error());
        return false;
    }
    const bool cameBack = *session != nullptr;
    if (cameBack) {
        if (isSuspect) {
            (*session)->pause();
        }
        const Session& added = shell_.workspace().add(std::move(*session));
        // The old copy stands in for the new one until that is written, in case of a second crash.
        QFile::rename(file, copies_[&added].file);
    }
    removeRecoveryEntry(file);
    return cameBack;
}

Result<std::unique_ptr<Session>> CrashRecovery::restored(const RecoveryEntry& entry) {
    Workspace& workspace = shell_.workspace();
    const bool hasOwnFile = !entry.path.isEmpty() && !workspace.find(entry.path);
    const QString stamp = diskStamp(entry.path);
    const Result<LoadedLevel> onDisk =
        hasOwnFile ? loadLevel(entry.path, BadLines::Keep) : fail("it is open already");
    const QString folder = entry.path.isEmpty() || !QFileInfo(entry.path).dir().exists()
                               ? QString()
                               : QFileInfo(entry.path).path();
    if (onDisk) {
        // The saved file comes first and the lost edits are a step on top, so that Undo compares the two.
        auto session = std::make_unique<Session>(workspace.projects(), onDisk->level, entry.name, folder);
        session->file().open(entry.path, *onDisk, stamp);
        if (entry.level) {
            session->replace("Recover unsaved work", *entry.level);
        }
        if (entry.level && entry.stamp != stamp) {
            session->file().basedOnOlderVersion(entry.stamp);
        }
        return session;
    }
    if (!entry.level) {
        if (hasOwnFile) {
            showError(&shell_, entry.name + " could not be opened again.", onDisk.error());
        }
        return nullptr;
    }
    auto session = workspace.untitled(*entry.level, QFileInfo(entry.name).completeBaseName(),
                                      entry.palette ? QString() : folder);
    if (entry.palette) {
        // A project with no folder has no file that could refuse it.
        static_cast<void>(session->project().change([&](Palette& palette) { palette = *entry.palette; }));
    }
    return session;
}

void installCrashRecovery(Shell& shell) {
    new CrashRecovery(shell);
}

} // namespace levelweft
