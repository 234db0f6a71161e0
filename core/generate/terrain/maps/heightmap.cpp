#include "core/generate/terrain/maps/heightmap.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/generate/terrain/sculpt/packed_numbers.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

#include <zlib.h>

#include <cmath>
#include <mutex>

namespace levelweft {
namespace {

constexpr qint64 mostFileBytes = qint64{256} << 20;

auto tooLarge() {
    return fail(
        QString("the heightmap is larger than the limit of %1 samples a side").arg(limits::heightmapSamples));
}

Result<Heightmap> fromPng(QByteArray bytes) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, "png");
    if (std::max(reader.size().width(), reader.size().height()) > limits::heightmapSamples) {
        return tooLarge();
    }
    QImage image = reader.read();
    if (image.isNull()) {
        return fail("this PNG cannot be read: " + reader.errorString());
    }
    // Converting to a gray format would change the values, so a color picture gives its green channel.
    const bool gray = image.format() == QImage::Format_Grayscale16;
    image.convertTo(gray ? image.format() : QImage::Format_RGBA64);
    Heightmap heightmap;
    heightmap.samples.resize(image.width(), image.height());
    for (int row = 0; row < image.height(); ++row) {
        const auto* line = reinterpret_cast<const quint16*>(image.constScanLine(image.height() - 1 - row));
        for (int column = 0; column < image.width(); ++column) {
            heightmap.samples(column, row) = line[gray ? column : column * 4 + 1];
        }
    }
    return heightmap;
}

Result<Heightmap> fromRaw(const QByteArray& bytes) {
    const qint64 side = std::llround(std::sqrt(static_cast<double>(bytes.size()) / 2));
    if (side < 2 || side * side * 2 != bytes.size()) {
        return fail(QString("a heightmap is a PNG, or a RAW square of 16-bit samples; %1 bytes are neither")
                        .arg(bytes.size()));
    }
    if (side > limits::heightmapSamples) {
        return tooLarge();
    }
    Heightmap heightmap;
    heightmap.samples.resize(side, side);
    qFromLittleEndian<quint16>(bytes.constData(), side * side, heightmap.samples.data());
    return heightmap;
}

Result<Heightmap> decoded(const QByteArray& bytes, const QString& path) {
    return (path.endsWith(".png", Qt::CaseInsensitive) ? fromPng(bytes) : fromRaw(bytes))
        .map_error([&](const Error& error) { return error.in(path); });
}

QString checksumOf(const QByteArray& bytes) {
    const auto* data = reinterpret_cast<const Bytef*>(bytes.constData());
    return QString("%1-%2").arg(crc32_z(0, data, bytes.size()), 0, 16).arg(bytes.size());
}

} // namespace

Result<Heightmap> readHeightmap(const QString& path) {
    return readFile(path, mostFileBytes).and_then([&](const QByteArray& bytes) {
        return decoded(bytes, path);
    });
}

QByteArray rawBytes(const Heightmap& heightmap) {
    QByteArray bytes(heightmap.samples.size() * 2, Qt::Uninitialized);
    qToLittleEndian<quint16>(heightmap.samples.data(), heightmap.samples.size(), bytes.data());
    return bytes;
}

Result<QJsonObject> packedHeightmap(const QString& path, const QJsonObject& previous) {
    return readFile(path, mostFileBytes).and_then([&](const QByteArray& bytes) -> Result<QJsonObject> {
        const QString checksum = checksumOf(bytes);
        if (previous["checksum"] == checksum) {
            return previous;
        }
        return decoded(bytes, path).map([&](const Heightmap& map) {
            return QJsonObject{{"checksum", checksum},
                               {"width", static_cast<int>(map.samples.rows())},
                               {"depth", static_cast<int>(map.samples.cols())},
                               {"samples", packedNumbers(map.samples.data(), map.samples.size())}};
        });
    });
}

std::shared_ptr<const Heightmap> unpackedHeightmap(const QJsonObject& packed) {
    const int width = packed["width"].toInt();
    const int depth = packed["depth"].toInt();
    if (std::min(width, depth) < 1 || std::max(width, depth) > limits::heightmapSamples) {
        return nullptr;
    }
    // Every step of a slider asks for the same one.
    static std::mutex mutex;
    static std::pair<QString, std::shared_ptr<const Heightmap>> last;
    const std::scoped_lock lock(mutex);
    if (!last.second || last.first != packed["checksum"].toString()) {
        const auto map = std::make_shared<Heightmap>();
        map->samples.resize(width, depth);
        if (!unpackNumbers(packed["samples"].toString(), map->samples.data(), map->samples.size())) {
            return nullptr;
        }
        last = {packed["checksum"].toString(), map};
    }
    return last.second;
}

} // namespace levelweft
