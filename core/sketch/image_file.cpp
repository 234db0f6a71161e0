#include "core/base/limits.h"
#include "core/model/art/pictures.h"
#include "core/sketch/image_map.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

namespace levelweft {
namespace {

/// Detects a BMP or GIF that is still being written. Qt would return its first rows as if they were the whole
/// picture.
bool isTruncated(const QByteArray& bytes, const QByteArray& format) {
    if (format == "bmp") {
        return bytes.size() < 6 || qFromLittleEndian<quint32>(bytes.constData() + 2) > bytes.size();
    }
    return format == "gif" && !bytes.right(16).contains(QByteArrayView("\0;", 2));
}

/// Pads a BMP header of 52 or 56 bytes to the 108-byte form. The short headers contain the channel masks, but
/// Qt looks for them after the header, and reads them correctly only from the long form.
QByteArray withLongBmpHeader(QByteArray bytes) {
    constexpr int fileSizeAt = 2;
    constexpr int pixelsAt = 10;
    constexpr int headerAt = 14;
    constexpr quint32 longHeader = 108;
    const auto numberAt = [&](int at) { return qFromLittleEndian<quint32>(bytes.constData() + at); };
    const quint32 header = bytes.size() > headerAt + 56 ? numberAt(headerAt) : 0;
    if (header == 52 || header == 56) {
        bytes.insert(headerAt + header, longHeader - header, '\0');
        for (const int at : {fileSizeAt, pixelsAt, headerAt}) {
            const quint32 moved = numberAt(at) + longHeader - header;
            qToLittleEndian(moved, bytes.data() + at);
        }
    }
    return bytes;
}

} // namespace

QByteArray imageFormatOf(const QByteArray& bytes) {
    if (bytes.startsWith("\x89PNG")) {
        return "png";
    }
    return bytes.startsWith("GIF8") ? "gif" : (bytes.startsWith("BM") ? "bmp" : "");
}

Result<QImage> decodeImage(const QByteArray& bytes, SketchEdition edition) {
    raiseQtPictureLimit();
    const QByteArray format = imageFormatOf(bytes);
    QBuffer buffer;
    buffer.setData(format == "bmp" && edition > SketchEdition::First ? withLongBmpHeader(bytes) : bytes);
    QImageReader reader(&buffer, format);
    const QSize size = reader.size();
    if (size.isValid() && qint64{size.width()} * size.height() > limits::imagePixels) {
        return fail(QString("the picture is %1 x %2, past the limit of 64 million pixels")
                        .arg(size.width())
                        .arg(size.height()));
    }
    QImage image = isTruncated(bytes, format) ? QImage() : reader.read();
    if (image.isNull()) {
        return fail(QString("this %1 file is damaged or only partly written").arg(QString(format.toUpper())));
    }
    return image;
}

} // namespace levelweft
