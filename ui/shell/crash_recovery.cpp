#include "ui/shell/crash_recovery.h"

#include "core/format/level_file.h"
#include "core/project/disk_stamp.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace levelweft {
namespace {

/// With the time that writing takes, this keeps what a crash can lose under five seconds.
constexpr int copyDelayMilliseconds = 1500;

QString recoveryRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

/// A gesture in progress counts too: a long stroke is work.
RecoveryEntry entryOf(const Session& session) {
    RecoveryEntry entry{session.name(), session.path(), session.stamp()};
    if (session.isModified() || session.path().isEmpty() || session.level() != session.committed()) {
        entry.level = session.level();
    }
    if (session.hasUnsavedPalette()) {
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
        QFile::remove(copy.file);
        copies_.erase(&session);
    });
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
    connect(&session, &Session::statusChanged, delay, copySoon);
    connect(&session, &Session::saved, delay, [delay] { delay->start(0); });
    delay->start(0);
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
                session.addNotice(
                    {"recovery", "Unsaved work is not protected against a crash. " + written.error().text()});
            }
        });
}

bool CrashRecovery::offerAbandonedLevels() {
    const auto folders = RecoveryFolder::claimAbandoned(recoveryRoot());
    std::vector<std::pair<QString, RecoveryEntry>> found;
    QStringList names;
    for (const auto& folder : folders) {
        for (const QString& file : folder->entries()) {
            if (const Result<RecoveryEntry> entry = readRecoveryEntry(file)) {
                found.emplace_back(file, *entry);
                names += entry->name +
                         (entry->level && !entry->level->objects.isEmpty() ? " (unsaved changes)" : "");
            }
        }
    }
    if (found.empty()) {
        return false;
    }
    const int answer = ask(&shell_, "Levelweft did not close properly. Bring these levels back?",
                           names.join('\n'), {"Recover", "Discard", "Ask Next Time"});
    for (const auto& [file, entry] : found) {
        if (answer == 0) {
            restore(entry);
            // The old copy stands in for the new one until that is written, in case of a second crash.
            if (const auto copy = copies_.find(shell_.workspace().current());
                copy != copies_.end() && !QFile::exists(copy->second.file)) {
                QFile::rename(file, copy->second.file);
            }
        }
        if (answer != 2) {
            QFile::remove(file);
        }
    }
    return answer == 0;
}

void CrashRecovery::restore(const RecoveryEntry& entry) {
    Workspace& workspace = shell_.workspace();
    const bool hasOwnFile = !entry.path.isEmpty() && !workspace.find(entry.path);
    const Result<LoadedLevel> onDisk =
        hasOwnFile ? loadLevel(entry.path, BadLines::Keep) : fail("it is open already");
    if (onDisk) {
        // The saved file comes first and the lost edits are a step on top, so that Undo compares the two.
        auto session = std::make_unique<Session>(onDisk->level, entry.name);
        session->attach(entry.path, onDisk->level, diskStamp(entry.path));
        if (entry.level) {
            session->replace("Recover unsaved work", *entry.level);
        }
        if (entry.level && entry.stamp != session->stamp()) {
            session->addNotice({"notes", entry.name + " changed on disk after these edits were made. Undo "
                                                      "shows that version; saving replaces it."});
        }
        workspace.add(std::move(session));
    } else if (entry.level) {
        Session& session = workspace.addLevel(*entry.level, QFileInfo(entry.name).completeBaseName());
        if (entry.palette) {
            static_cast<void>(session.savePalette(*entry.palette));
        }
    } else if (hasOwnFile) {
        showError(&shell_, entry.name + " could not be opened again.", onDisk.error());
    }
}

void installCrashRecovery(Shell& shell) {
    new CrashRecovery(shell);
}

} // namespace levelweft
