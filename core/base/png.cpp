#include "core/base/png.h"

#include "core/base/files.h"

#include <QDataStream>
#include <QIODevice>

#include <libdeflate.h>

#include <array>
#include <memory>

namespace levelweft {
namespace {

void writePngChunk(QIODevice& device, const char* type, const QByteArray& content) {
    QDataStream stream(&device);
    stream << static_cast<quint32>(content.size());
    device.write(type, 4);
    device.write(content);
    stream << quint32{libdeflate_crc32(libdeflate_crc32(0, type, 4), content.constData(),
                                       static_cast<std::size_t>(content.size()))};
}

/// The pixel rows, each after a 0 for "no filter". Tiles repeat exactly, so they compress best unfiltered.
QByteArray pngRows(const QImage& image) {
    const int channels = image.hasAlphaChannel() ? 4 : 3;
    QByteArray rows((qsizetype{image.width()} * channels + 1) * image.height(), Qt::Uninitialized);
    char* next = rows.data();
    for (int y = 0; y < image.height(); ++y) {
        const QImage row =
            QImage(image.constScanLine(y), image.width(), 1, image.format())
                .convertToFormat(channels == 4 ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
        *next++ = 0;
        next = std::copy_n(row.constBits(), qsizetype{image.width()} * channels, next);
    }
    return rows;
}

QByteArray deflatedQuickly(const QByteArray& bytes) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    const auto size = static_cast<std::size_t>(bytes.size());
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    QByteArray packed(static_cast<qsizetype>(room), Qt::Uninitialized);
    packed.truncate(static_cast<qsizetype>(
        libdeflate_zlib_compress(compressor.get(), bytes.constData(), size, packed.data(), room)));
    return packed;
}

} // namespace

Result<> writePng(const QImage& image, const QString& path) {
    constexpr int lightCompression = 80;
    return writeFile(path, [&](QIODevice& device) {
        return image.save(&device, "png", lightCompression)
                   ? Result<>()
                   : fail("cannot be written: " + device.errorString());
    });
}

Result<> writeLargePng(const QImage& image, const QString& path) {
    if (const QImage indexed = withColorTable(image); indexed.format() == QImage::Format_Indexed8) {
        return writePng(indexed, path);
    }
    // Qt's writer alone takes longer than the whole budget for drawing a map at 1920 pixels, which is a
    // quarter of tmxrasterizer's time.
    return writeFile(path, [&](QIODevice& device) {
        constexpr quint8 bitsAChannel = 8;
        const quint8 colorType = image.hasAlphaChannel() ? 6 : 2;
        QByteArray header;
        QDataStream(&header, QIODevice::WriteOnly)
            << image.width() << image.height() << bitsAChannel << colorType;
        device.write("\x89PNG\r\n\x1a\n");
        writePngChunk(device, "IHDR", header + QByteArray(3, 0));
        writePngChunk(device, "IDAT", deflatedQuickly(pngRows(image)));
        writePngChunk(device, "IEND", {});
        return Result<>();
    });
}

QImage withColorTable(const QImage& image) {
    // Qt's own conversion hashes every pixel the slow way, and quantizes without saying when colors run over.
    QList<QRgb> table = {image.pixel(0, 0)};
    std::array<std::pair<QRgb, std::uint8_t>, 4096> recent;
    recent.fill({table.first(), 0});
    QImage indexed(image.size(), QImage::Format_Indexed8);
    for (int y = 0; y < image.height(); ++y) {
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        uchar* const indexes = indexed.scanLine(y);
        for (int x = 0, width = image.width(); x < width; ++x) {
            auto& [color, index] = recent[pixels[x] * 0x9e3779b1U >> 20];
            if (color != pixels[x]) {
                color = pixels[x];
                if (!table.contains(color) && (table << color).size() > 256) {
                    return image;
                }
                index = static_cast<std::uint8_t>(table.indexOf(color));
            }
            indexes[x] = index;
        }
    }
    indexed.setColorTable(table);
    return indexed;
}

} // namespace levelweft
