#pragma once

#include "core/format/tmx/xml_file.h"

#include <QRect>

#include <functional>

namespace levelweft::tmx {

/// Tiles of a layer, or of one chunk of it, without the empty cells.
struct TileBlock {
    struct Entry {
        /// Counted along the rows of `cells`.
        std::uint32_t index;
        Gid gid;
    };

    QRect cells;
    std::vector<Entry> entries;
};

using BlockSink = std::function<void(const TileBlock&)>;

/// What a map may still hold before it passes a limit.
struct Allowance {
    std::int64_t cells = cellLimit;
    std::int64_t objects = 0;
};

/// Reads the current <data> element of a layer of `size`, in any of Tiled's encodings, and hands over its
/// tiles, a block at a time. They are taken from `allowance`.
void readLayerData(XmlFile& xml, QSize size, Allowance& allowance, const BlockSink& take);

} // namespace levelweft::tmx
