#include "core/base/limits.h"
#include "core/sketch/image_map.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

namespace levelweft {
namespace {

/// Qt gives the first rows of a BMP or GIF that is still being written, as if they were all of it.
bool isCutShort(const QByteArray& bytes, const QByteArray& format) {
    if (format == "bmp") {
        return bytes.size() < 6 || qFromLittleEndian<quint32>(bytes.constData() + 2) > bytes.size();
    }
    return format == "gif" && !bytes.right(16).contains(QByteArrayView("\0;", 2));
}

} // namespace

QByteArray imageFormatOf(const QByteArray& bytes) {
    if (bytes.startsWith("\x89PNG")) {
        return "png";
    }
    return bytes.startsWith("GIF8") ? "gif" : (bytes.startsWith("BM") ? "bmp" : "");
}

Result<QImage> decodeImage(const QByteArray& bytes) {
    // Qt's own limit is lower than ours, which is checked here with a clearer message.
    [[maybe_unused]] static const bool raised = [] {
        QImageReader::setAllocationLimit(static_cast<int>(limits::imagePixels * 8 >> 20) + 1);
        return true;
    }();
    const QByteArray format = imageFormatOf(bytes);
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, format);
    const QSize size = reader.size();
    if (size.isValid() && qint64{size.width()} * size.height() > limits::imagePixels) {
        return fail(QString("the picture is %1 x %2, past the limit of 64 million pixels")
                        .arg(size.width())
                        .arg(size.height()));
    }
    QImage image = isCutShort(bytes, format) ? QImage() : reader.read();
    if (image.isNull()) {
        return fail(QString("this %1 file is damaged or only partly written").arg(QString(format.toUpper())));
    }
    return image;
}

} // namespace levelweft
