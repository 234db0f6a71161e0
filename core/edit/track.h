#pragma once

#include "core/edit/document.h"

namespace levelweft {

constexpr double defaultTrackStep = 2.1;

enum class TrackMove { Straight, Left, Right, Up, Down, Gap, PortalPair };

/// Where the track goes on from: the one selected floor tile, else the level's cursor, else the last floor
/// tile in the file, else the origin facing +X.
TrackCursor trackCursor(const Document& document);

/// Whether a track can be laid with it: a floor that is drawn.
bool isTrackPiece(const Prefab& prefab);

/// The piece that the track was last laid with, judged by the level's last lines; empty when there is none.
Name lastTrackPiece(const Document& document);

/// Moves the cursor and lays what the move calls for, as one undo step. An empty level first takes `step` as
/// its cell size. Returns whether the cursor ran onto a tile that was already there, which is not doubled. A
/// level of another kind, such as a maze, is refused.
Result<bool> layTrack(Document& document, TrackMove move, Name tile, double step = defaultTrackStep);

/// Whether a track has been laid in the level, judged by its first lines.
bool startsAsTrack(const Level& level, Name tile);

/// For a hand edit. A level is taken for a track only while it has nothing solid, so the first wall on one
/// would open all the empty ground round it. This sets the level's movement instead.
void keepAsTrack(const Level& before, Level& after, const Palette& palette);

/// Puts `prefab` on the cursor's tile, facing along the track.
Result<> placeOnTrack(Document& document, Name prefab);

} // namespace levelweft
