#pragma once

#include "core/base/result.h"

#include <QImage>

#include <memory>
#include <mutex>

namespace levelweft {

/// A picture that covers a mesh. Safe on any thread.
class Texture {
public:
    static constexpr int longestSide = 8192;

    /// From the bytes of a picture file. Equal bytes give the same texture for as long as something holds it,
    /// since a kit often packs one picture into each of its models.
    static Result<std::shared_ptr<const Texture>> fromFile(const QByteArray& bytes, const QString& name);
    /// Wraps a picture that is already in memory. It is never scaled down.
    static std::shared_ptr<const Texture> fromImage(const QImage& image, const QString& name);

    Texture(QByteArray bytes, QImage image, QString name);

    const QString& name() const { return name_; }
    /// For drawing: ARGB32, and reduced if its file is very large. Null when the file is damaged.
    const QImage& image() const;
    /// For exports: the PNG or JPEG file as it came, or else the picture as a PNG file.
    QByteArray file() const;
    bool isJpeg() const { return bytes_.startsWith("\xff\xd8\xff"); }

private:
    QByteArray bytes_;
    QString name_;
    mutable std::once_flag decoded_;
    mutable QImage image_;
};

} // namespace levelweft
