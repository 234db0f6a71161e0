#pragma once

#include <QImage>

#include <mutex>

namespace levelweft {

/// One version of a picture file, decoded when it is first drawn. Safe on any thread.
class Sprite {
public:
    explicit Sprite(QString path) : path_(std::move(path)) {}

    const QString& path() const { return path_; }
    /// Null when the file cannot be read.
    const QImage& image() const;

private:
    QString path_;
    mutable std::once_flag decoded_;
    mutable QImage image_;
};

} // namespace levelweft
