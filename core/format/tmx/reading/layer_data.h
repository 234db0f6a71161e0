#pragma once

#include "core/format/tmx/syntax/xml_file.h"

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

/// How many more cells and objects a map may have before it exceeds a limit.
struct ReadBudget {
    std::int64_t cells = cellLimit;
    std::int64_t objects = 0;
};

/// Reads the current <data> element of a layer of `size`, in any of Tiled's encodings, and passes its tiles
/// to `take`, a block at a time. Its cells and tiles are subtracted from `budget`.
void readLayerData(XmlFile& xml, QSize size, ReadBudget& budget, const BlockSink& take);

} // namespace levelweft::tmx
