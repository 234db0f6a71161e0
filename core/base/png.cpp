#include "core/base/png.h"

#include "core/base/files.h"

#include <QIODevice>

#include <array>

namespace levelweft {

Result<> writePng(const QImage& image, const QString& path) {
    constexpr int lightCompression = 80;
    return writeFile(path, [&](QIODevice& device) {
        return image.save(&device, "png", lightCompression)
                   ? Result<>()
                   : fail("cannot be written: " + device.errorString());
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
