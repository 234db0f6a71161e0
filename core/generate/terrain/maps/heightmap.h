#pragma once

#include "core/base/parameter.h"

#include <QJsonObject>

#include <Eigen/Core>

#include <memory>

namespace levelweft {

/// 16-bit heights, indexed (column, row), with row 0 at minimum Z.
struct Heightmap {
    static constexpr float top = 65535;
    Eigen::Array<std::uint16_t, Eigen::Dynamic, Eigen::Dynamic> samples;
};

/// Reads the map of a Terrain line: a picture, whose bottom row is minimum Z, or else a square, 16-bit,
/// little-endian RAW.
Result<Heightmap> readHeightmap(const QString& path);
QByteArray rawBytes(const Heightmap& heightmap);

/// Reads the heightmap that the values of `heightmapParameters` describe, and packs it for a recipe's data.
/// Returns `previous` if neither the values nor the file have changed. The result's "note" says what was
/// assumed about the file.
Result<QJsonObject> packedHeightmap(const Values& values, const QJsonObject& previous);
/// Null when `packed` is empty or damaged.
std::shared_ptr<const Heightmap> unpackedHeightmap(const QJsonObject& packed);

} // namespace levelweft
