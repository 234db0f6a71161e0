#pragma once

#include "core/base/result.h"

#include <QJsonObject>

#include <Eigen/Core>

#include <memory>

namespace levelweft {

/// 16-bit heights, indexed (column, row), with row 0 at minimum Z.
struct Heightmap {
    static constexpr float top = 65535;
    Eigen::Array<std::uint16_t, Eigen::Dynamic, Eigen::Dynamic> samples;
};

/// Reads a PNG, whose bottom row is minimum Z, or else a square, little-endian RAW.
Result<Heightmap> readHeightmap(const QString& path);
QByteArray rawBytes(const Heightmap& heightmap);

/// A copy of the heightmap file for a recipe's data. It is `previous` when the file has not changed since.
Result<QJsonObject> packedHeightmap(const QString& path, const QJsonObject& previous);
/// Null when `packed` is empty or damaged.
std::shared_ptr<const Heightmap> unpackedHeightmap(const QJsonObject& packed);

} // namespace levelweft
