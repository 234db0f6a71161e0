#pragma once

#include "core/base/parameter.h"
#include "core/generate/terrain/maps/heightmap.h"

namespace levelweft {

/// What is known of how a heightmap file holds its heights. What is left open is judged from the file.
struct HeightmapLayout {
    /// Of a RAW sample: 8 and 16 are whole numbers, and 32 is a float.
    std::optional<int> bits;
    std::optional<bool> isBigEndian;
    /// Samples in a row of a RAW file. Without it the file must be square.
    std::optional<int> width;
    /// Of a picture: red, green, blue and alpha are 0 to 3.
    std::optional<int> channel;

    /// From the values of `heightmapParameters`.
    static HeightmapLayout from(const Values& values);
    /// That of the maps that a Terrain line names.
    static HeightmapLayout standard() { return {16, false, std::nullopt, 1}; }

    bool operator==(const HeightmapLayout&) const = default;
};

/// The source file of a terrain, and the settings of its layout.
Parameters heightmapParameters();

struct DecodedHeightmap {
    Heightmap heightmap;
    /// What was assumed, and which setting changes it. Empty when the file and the layout left no doubt.
    QString note;
    /// Whether `HeightmapLayout::standard` gives the same heights.
    bool isStandard = false;
};

/// The heights in a picture, whose bottom row is minimum Z, or else in a RAW file. The extension of `path`
/// says which it is.
Result<DecodedHeightmap> decodeHeightmap(const QByteArray& bytes, const QString& path,
                                         const HeightmapLayout& layout);

} // namespace levelweft
