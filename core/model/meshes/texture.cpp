#include "core/model/meshes/texture.h"

#include <QBuffer>
#include <QHash>
#include <QImageReader>

namespace levelweft {
namespace {

/// The longest side that a texture is drawn with.
constexpr int drawnSide = 1024;

/// Calls `use` with a reader of the picture file that `bytes` hold.
template <class Use>
auto withPictureReader(const QByteArray& bytes, Use use) {
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    // A TGA file has no signature, so Qt cannot detect its format.
    if (!reader.canRead()) {
        buffer.seek(0);
        reader.setDevice(&buffer);
        reader.setFormat("tga");
    }
    return use(reader);
}

QImage decodedTexture(const QByteArray& bytes) {
    return withPictureReader(bytes, [](QImageReader& reader) { return reader.read(); });
}

} // namespace

Texture::Texture(QByteArray bytes, QImage image, QString name)
    : bytes_(std::move(bytes)), name_(std::move(name)), image_(std::move(image)) {}

Result<std::shared_ptr<const Texture>> Texture::fromFile(const QByteArray& bytes, const QString& name) {
    static std::mutex mutex;
    static QHash<QByteArray, std::weak_ptr<const Texture>> cache;
    const std::scoped_lock lock(mutex);
    if (std::shared_ptr<const Texture> known = cache.value(bytes).lock()) {
        return known;
    }
    const QSize size = withPictureReader(bytes, [](QImageReader& reader) { return reader.size(); });
    if (size.isEmpty()) {
        return fail("is not a picture that can be read");
    }
    if (std::max(size.width(), size.height()) > longestSide) {
        return fail(QString("is past the limit of %1 pixels a side").arg(longestSide));
    }
    cache.removeIf(
        [](QHash<QByteArray, std::weak_ptr<const Texture>>::iterator entry) { return entry->expired(); });
    auto texture = std::make_shared<const Texture>(bytes, QImage(), name);
    cache[bytes] = texture;
    return texture;
}

std::shared_ptr<const Texture> Texture::fromImage(const QImage& image, const QString& name) {
    return std::make_shared<const Texture>(QByteArray(), image.convertToFormat(QImage::Format_ARGB32), name);
}

const QImage& Texture::image() const {
    std::call_once(decoded_, [this] {
        if (bytes_.isEmpty()) {
            return;
        }
        image_ = decodedTexture(bytes_);
        if (std::max(image_.width(), image_.height()) > drawnSide) {
            image_ = image_.scaled(image_.size().boundedTo({drawnSide, drawnSide}), Qt::IgnoreAspectRatio,
                                   Qt::SmoothTransformation);
        }
        image_.convertTo(QImage::Format_ARGB32);
    });
    return image_;
}

QByteArray Texture::file() const {
    if (isJpeg() || bytes_.startsWith("\x89PNG")) {
        return bytes_;
    }
    QBuffer png;
    (bytes_.isEmpty() ? image_ : decodedTexture(bytes_)).save(&png, "png");
    return png.data();
}

} // namespace levelweft
