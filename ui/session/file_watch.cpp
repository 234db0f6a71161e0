#include "ui/session/file_watch.h"

#include "core/project/disk_stamp.h"

#include <QFileInfo>

#include <utility>

namespace levelweft {
namespace {

QString nearestFolderOf(const QString& path) {
    QString folder = QFileInfo(path).absolutePath();
    while (!QFileInfo::exists(folder) && QFileInfo(folder).path() != folder) {
        folder = QFileInfo(folder).path();
    }
    return folder;
}

} // namespace

FileWatch::FileWatch(std::function<void()> changed) : changed_(std::move(changed)) {
    constexpr int debounceMilliseconds = 150;
    debounce_.setSingleShot(true);
    debounce_.setInterval(debounceMilliseconds);
    debounce_.callOnTimeout(&debounce_, [this] { checkForChanges(); });
}

void FileWatch::setPaths(const QStringList& paths) {
    if (std::exchange(paths_, paths) != paths) {
        // A pending check may concern a path that stays watched. Taking new stamps below would hide that
        // change.
        hasChanged_ = hasChanged_ || debounce_.isActive();
        rewatch();
    }
}

void FileWatch::setPath(const QString& path) {
    if (path != this->path()) {
        debounce_.stop();
        hasChanged_ = false;
        setPaths(path.isEmpty() ? QStringList() : QStringList(path));
        changed_();
    }
}

void FileWatch::reportSoon() {
    hasChanged_ = true;
    debounce_.start();
}

void FileWatch::checkForChanges() {
    const QStringList before = stamps_;
    rewatch();
    if (std::exchange(hasChanged_, false) || stamps_ != before) {
        changed_();
    }
}

void FileWatch::rewatch() {
    stamps_.clear();
    if (paths_.isEmpty()) {
        watcher_.reset();
        return;
    }
    if (!watcher_) {
        watcher_ = std::make_unique<QFileSystemWatcher>();
        QObject::connect(watcher_.get(), &QFileSystemWatcher::fileChanged, &debounce_,
                         [this] { reportSoon(); });
        // The timer is not restarted, or a busy folder could postpone the check forever.
        QObject::connect(watcher_.get(), &QFileSystemWatcher::directoryChanged, &debounce_, [this] {
            if (!debounce_.isActive()) {
                debounce_.start();
            }
        });
    }
    // Many programs save by replacing the file, which drops it from the watcher. Watching its folder catches
    // the new file.
    if (const QStringList watched = watcher_->files() + watcher_->directories(); !watched.isEmpty()) {
        watcher_->removePaths(watched);
    }
    QStringList present;
    for (const QString& path : std::as_const(paths_)) {
        present += nearestFolderOf(path);
        if (QFileInfo::exists(path)) {
            present += path;
        }
    }
    present.removeDuplicates();
    watcher_->addPaths(present);
    for (const QString& path : std::as_const(paths_)) {
        stamps_ += fileStamp(path);
    }
}

} // namespace levelweft
