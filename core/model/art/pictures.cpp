#include "core/model/art/pictures.h"

#include "core/base/aseprite.h"
#include "core/base/files.h"
#include "core/base/limits.h"

#include <QImageReader>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>

namespace levelweft {
namespace {

struct DecodedPictures {
    std::mutex mutex;
    std::map<std::pair<QString, std::optional<QRgb>>, QImage> images;
};

QImage decodedPicture(const QString& path, std::optional<QRgb> transparent) {
    QImage image = readPicture(path).value_or(QImage());
    const bool isOpaque = !image.hasAlphaChannel() && !transparent;
    image.convertTo(isOpaque ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    // A name such as "hero@2x.png" must not halve the picture.
    image.setDevicePixelRatio(1);
    if (transparent) {
        std::ranges::replace(
            std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / sizeof(QRgb)),
            *transparent, QRgb{0});
    }
    return image;
}

} // namespace

void raiseQtPictureLimit() {
    static std::once_flag once;
    constexpr int mostBytesAPixel = 16;
    std::call_once(once, QImageReader::setAllocationLimit,
                   static_cast<int>(limits::imagePixels * mostBytesAPixel >> 20) + 1);
}

Result<QImage> readPicture(const QString& path) {
    raiseQtPictureLimit();
    if (path.endsWith(".aseprite", Qt::CaseInsensitive) || path.endsWith(".ase", Qt::CaseInsensitive)) {
        return readFile(path, 256 << 20).and_then(asepritePicture).map_error([&](const Error& error) {
            return error.in(path);
        });
    }
    QImage image = QImageReader(path).read();
    if (image.isNull()) {
        return fail(isPresent(path) ? "this is not a picture that can be read" : "there is no such file",
                    path);
    }
    return image;
}

QImage Pictures::image(const QString& path, std::optional<QRgb> transparent) const {
    auto& decoded = decoded_.part<DecodedPictures>();
    const std::scoped_lock lock(decoded.mutex);
    const auto [entry, isNew] = decoded.images.try_emplace({path, transparent});
    if (isNew) {
        entry->second = decodedPicture(path, transparent);
    }
    return entry->second;
}

} // namespace levelweft
