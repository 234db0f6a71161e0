#pragma once

#include "core/edit/document.h"
#include "core/edit/track/track_map.h"

namespace levelweft {

/// Where the next piece is laid: at the selected piece if exactly one is selected, and otherwise at
/// `lastLaidCursor`.
TrackCursor trackCursor(const Document& document);
/// The level's cursor, else the last piece in the file, else the origin facing +X.
TrackCursor lastLaidCursor(const Document& document);

/// A cursor lies in the last cell of a piece, at the height of the end that it points out of.
RoadEnd endAt(const TrackCursor& cursor, const Grid& grid);
TrackCursor cursorAt(const RoadEnd& end, const Grid& grid);

inline TrackMap trackMapOf(const Document& document) {
    return {document.level(), document.index(), document.palette()};
}

} // namespace levelweft
