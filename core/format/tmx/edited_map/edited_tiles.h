#pragma once

#include "core/format/tmx/notes.h"
#include "core/format/tmx/source_map.h"

namespace levelweft::tmx {

/// Puts what the designer has changed about tiles into the tilesets that lie inside the map. A tileset's own
/// file is never written, so for those the changes are listed in `notes`.
void putTileEdits(SourceMap& map, Notes& notes);

} // namespace levelweft::tmx
