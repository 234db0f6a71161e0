#pragma once

#include "core/base/result.h"
#include "core/model/assets.h"

#include <QImage>

#include <optional>

namespace levelweft {

/// The built-in picture of a prefab that names none.
constexpr const char* placeholderArt = "unknown";

/// Lets Qt decode pictures of up to `limits::imagePixels`, which its own limit would refuse. The limit is one
/// for the whole process. Call this before reading a picture.
void raiseQtPictureLimit();

/// Reads an Aseprite file, or a picture in any format that Qt supports.
Result<QImage> readPicture(const QString& path);

/// Picture files, each decoded when it is first asked for. Copies share what is decoded. Safe on any thread.
class Pictures {
public:
    Pictures() = default;
    /// `version` identifies the state of the files on disk, so that a tileset compares unequal once its
    /// pictures have changed.
    explicit Pictures(QString version) : version_(std::move(version)) {}

    /// The picture, premultiplied, with the color `transparent` made clear. Null when the file cannot be
    /// read.
    QImage image(const QString& path, std::optional<QRgb> transparent = {}) const;

    bool operator==(const Pictures&) const = default;

private:
    QString version_;
    Assets decoded_;
};

} // namespace levelweft
