#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>
#include <memory>

namespace levelweft {

/// Tells when any of some files has been written, made, replaced or removed, once the writing has paused. A
/// folder among them changes when a file comes or goes in it.
class FileWatch {
public:
    explicit FileWatch(std::function<void()> changed);

    /// Watches these instead. That is no change in itself.
    void setPaths(const QStringList& paths);
    /// Reports a change after the usual pause, whether or not there was one.
    void reportSoon();

    QString path() const { return paths_.value(0); }
    /// Watches one file, or none if it is empty. Another path counts as a change at once.
    void setPath(const QString& path);

private:
    void look();
    void renew();

    std::function<void()> changed_;
    QStringList paths_;
    /// Of `paths_` at the last look.
    QStringList stamps_;
    bool hasChanged_ = false;
    /// Null while there is nothing to watch, since a system allows only so many.
    std::unique_ptr<QFileSystemWatcher> watcher_;
    QTimer pause_;
};

} // namespace levelweft
