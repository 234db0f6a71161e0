#include "ui/features/sketch/file_watch.h"

#include <QFileInfo>

namespace levelweft {

FileWatch::FileWatch(std::function<void()> changed) : changed_(std::move(changed)) {
    constexpr int pauseMilliseconds = 200;
    pause_.setSingleShot(true);
    pause_.setInterval(pauseMilliseconds);
    pause_.callOnTimeout(&pause_, [this] { look(); });
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &pause_, [this] {
        stamp_.reset();
        pause_.start();
    });
    // A busy folder must not put the look off for ever.
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &pause_, [this] {
        if (!pause_.isActive()) {
            pause_.start();
        }
    });
}

void FileWatch::setPath(const QString& path) {
    if (std::exchange(path_, path) != path) {
        stamp_.reset();
        look();
    }
}

void FileWatch::look() {
    // Programs save by replacing the file, which drops it from the watcher; its folder shows it coming back.
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    const QFileInfo file(path_);
    if (!path_.isEmpty()) {
        QString folder = file.absolutePath();
        while (!QFileInfo::exists(folder) && QFileInfo(folder).path() != folder) {
            folder = QFileInfo(folder).path();
        }
        watcher_.addPaths(file.exists() ? QStringList{folder, path_} : QStringList{folder});
    }
    if (const std::pair stamp(file.size(), file.lastModified()); std::exchange(stamp_, stamp) != stamp) {
        changed_();
    }
}

} // namespace levelweft
