#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>
#include <memory>

namespace levelweft {

/// Calls back when any watched file is written, created, replaced or removed, once the writing has paused. A
/// watched folder changes when a file is added to it or removed from it.
class FileWatch {
public:
    explicit FileWatch(std::function<void()> changed);

    /// Replaces the watched paths. That alone is not reported as a change.
    void setPaths(const QStringList& paths);
    /// Reports a change after the usual delay, whether or not there was one.
    void reportSoon();

    QString path() const { return paths_.value(0); }
    /// Watches one file, or none if `path` is empty. If the path differs from the last, calls back at once.
    void setPath(const QString& path);

private:
    void checkForChanges();
    void rewatch();

    std::function<void()> changed_;
    QStringList paths_;
    /// The `fileStamp` of each of `paths_` at the last check.
    QStringList stamps_;
    bool hasChanged_ = false;
    /// Null while there is nothing to watch, since the operating system limits the number of watchers.
    std::unique_ptr<QFileSystemWatcher> watcher_;
    QTimer debounce_;
};

} // namespace levelweft
