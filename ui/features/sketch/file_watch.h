#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>

namespace levelweft {

/// Tells when a file has been written, replaced or removed, once the writing has paused.
class FileWatch {
public:
    explicit FileWatch(std::function<void()> changed);

    const QString& path() const { return path_; }
    /// Another path counts as a change at once. An empty one watches nothing.
    void setPath(const QString& path);

private:
    void look();

    std::function<void()> changed_;
    QString path_;
    /// Size and time at the last look. Empty when the file is known to have changed since.
    std::optional<std::pair<qint64, QDateTime>> stamp_;
    QFileSystemWatcher watcher_;
    QTimer pause_;
};

} // namespace levelweft
