#pragma once

#include "core/base/parameter.h"
#include "core/generate/terrain/maps/heightmap.h"

namespace levelweft {

/// How a heightmap file stores its heights. Members that are empty are guessed from the file.
struct HeightmapLayout {
    /// The bits in a RAW sample: 8 and 16 are integers, and 32 is a float.
    std::optional<int> bits;
    std::optional<bool> isBigEndian;
    /// Samples in a row of a RAW file. Without it the file must be square.
    std::optional<int> width;
    /// The channel of a picture: red, green, blue and alpha are 0 to 3.
    std::optional<int> channel;

    /// Reads the values of `heightmapParameters`.
    static HeightmapLayout from(const Values& values);
    /// The layout of the maps that a Terrain line names.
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

/// Decodes a picture, whose bottom row is minimum Z, or a RAW file. The extension of `path` says which it is.
Result<DecodedHeightmap> decodeHeightmap(const QByteArray& bytes, const QString& path,
                                         const HeightmapLayout& layout);

} // namespace levelweft
