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
    constexpr int pauseMilliseconds = 150;
    pause_.setSingleShot(true);
    pause_.setInterval(pauseMilliseconds);
    pause_.callOnTimeout(&pause_, [this] { look(); });
}

void FileWatch::setPaths(const QStringList& paths) {
    if (std::exchange(paths_, paths) != paths) {
        // A look that is due may be about a path that stays, whose new stamp is about to be taken.
        hasChanged_ = hasChanged_ || pause_.isActive();
        renew();
    }
}

void FileWatch::setPath(const QString& path) {
    if (path != this->path()) {
        pause_.stop();
        hasChanged_ = false;
        setPaths(path.isEmpty() ? QStringList() : QStringList(path));
        changed_();
    }
}

void FileWatch::reportSoon() {
    hasChanged_ = true;
    pause_.start();
}

void FileWatch::look() {
    const QStringList before = stamps_;
    renew();
    if (std::exchange(hasChanged_, false) || stamps_ != before) {
        changed_();
    }
}

void FileWatch::renew() {
    stamps_.clear();
    if (paths_.isEmpty()) {
        watcher_.reset();
        return;
    }
    if (!watcher_) {
        watcher_ = std::make_unique<QFileSystemWatcher>();
        QObject::connect(watcher_.get(), &QFileSystemWatcher::fileChanged, &pause_, [this] { reportSoon(); });
        // A busy folder must not put the look off for ever.
        QObject::connect(watcher_.get(), &QFileSystemWatcher::directoryChanged, &pause_, [this] {
            if (!pause_.isActive()) {
                pause_.start();
            }
        });
    }
    // Programs save by replacing the file, which drops it from the watcher; its folder shows it coming back.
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
