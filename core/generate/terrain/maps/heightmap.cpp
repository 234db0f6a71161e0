#include "core/generate/terrain/maps/heightmap.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/generate/terrain/maps/heightmap_file.h"
#include "core/generate/terrain/sculpt/packed_numbers.h"

#include <QtEndian>

#include <zlib.h>

namespace levelweft {
namespace {

constexpr qint64 mostFileBytes = qint64{256} << 20;

QString checksumOf(const QByteArray& bytes) {
    const auto* data = reinterpret_cast<const Bytef*>(bytes.constData());
    return QString("%1-%2").arg(crc32_z(0, data, bytes.size()), 0, 16).arg(bytes.size());
}

QString textOf(const HeightmapLayout& layout) {
    return QString("-%1.%2.%3.%4")
        .arg(layout.bits.value_or(0))
        .arg(layout.isBigEndian ? 1 + static_cast<int>(*layout.isBigEndian) : 0)
        .arg(layout.width.value_or(0))
        .arg(1 + layout.channel.value_or(-1));
}

} // namespace

Result<Heightmap> readHeightmap(const QString& path) {
    return readFile(path, mostFileBytes).and_then([&](const QByteArray& bytes) {
        return decodeHeightmap(bytes, path, HeightmapLayout::standard()).map([](DecodedHeightmap decoded) {
            return std::move(decoded.heightmap);
        });
    });
}

QByteArray rawBytes(const Heightmap& heightmap) {
    QByteArray bytes(heightmap.samples.size() * 2, Qt::Uninitialized);
    if (!bytes.isEmpty()) {
        qToLittleEndian<quint16>(heightmap.samples.data(), heightmap.samples.size(), bytes.data());
    }
    return bytes;
}

Result<QJsonObject> packedHeightmap(const Values& values, const QJsonObject& previous) {
    const QString path = values.text("source");
    const HeightmapLayout layout = HeightmapLayout::from(values);
    return readFile(path, mostFileBytes).and_then([&](const QByteArray& bytes) -> Result<QJsonObject> {
        // The checksum must identify the heights, so it includes the layout unless the file was read in the
        // standard way with no layout given.
        const QString ofFile = checksumOf(bytes);
        const QString withLayout = ofFile + textOf(layout);
        const bool isLayoutUnset = layout == HeightmapLayout();
        if (previous["checksum"] == withLayout || (isLayoutUnset && previous["checksum"] == ofFile)) {
            return previous;
        }
        return decodeHeightmap(bytes, path, layout).map([&](const DecodedHeightmap& decoded) {
            const auto& samples = decoded.heightmap.samples;
            QJsonObject packed{{"checksum", isLayoutUnset && decoded.isStandard ? ofFile : withLayout},
                               {"width", static_cast<int>(samples.rows())},
                               {"depth", static_cast<int>(samples.cols())},
                               {"samples", packedNumbers(samples.data(), samples.size())}};
            if (!decoded.note.isEmpty()) {
                packed["note"] = decoded.note;
            }
            return packed;
        });
    });
}

std::shared_ptr<const Heightmap> unpackedHeightmap(const QJsonObject& packed) {
    const int width = packed["width"].toInt();
    const int depth = packed["depth"].toInt();
    if (std::min(width, depth) < 1 || std::max(width, depth) > limits::heightmapSamples) {
        return nullptr;
    }
    auto map = std::make_shared<Heightmap>();
    map->samples.resize(width, depth);
    return unpackNumbers(packed["samples"].toString(), map->samples.data(), map->samples.size()) ? map
                                                                                                 : nullptr;
}

} // namespace levelweft
