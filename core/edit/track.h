#pragma once

#include "core/edit/track/cursor.h"
#include "core/edit/track/track_levels.h"

namespace levelweft {

// What the buttons of the Track panel do, each as one undo step. A level of another kind, such as a maze, is
// refused.

constexpr double defaultTrackStep = 2.1;

enum class TrackMove { Straight, Left, Right, Up, Down, Gap, PortalPair };

/// What becomes of the piece under the arrow. With the last two, the rest of the track follows.
enum class TrackEdit { Add, InsertAfter, Replace };

/// Moves the cursor and lays what the move calls for, with a plain tile. An empty level first takes `step` as
/// its cell size. Returns whether the cursor ran onto a tile that was already there, which is not doubled.
Result<bool> layTrack(Document& document, TrackMove move, Name tile, double step = defaultTrackStep,
                      TrackEdit edit = TrackEdit::Add);

/// The same for a button of a piece, whose own cell size comes before `step`. Adding at an end that is joined
/// already inserts.
Result<bool> layPiece(Document& document, Name piece, const TrackButton& button,
                      double step = defaultTrackStep, TrackEdit edit = TrackEdit::Add);

/// Takes out the piece under the arrow, and closes the track up. What stood on it goes with it, but for what
/// the level needs to be finished, which moves to a neighbor.
Result<> deletePiece(Document& document);

/// Puts `prefab` on the cursor's tile, facing along the track.
Result<> placeOnTrack(Document& document, Name prefab);

} // namespace levelweft
