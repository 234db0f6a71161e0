#pragma once

#include "core/edit/track/cursor.h"
#include "core/edit/track/track_levels.h"

namespace levelweft {

// What the buttons of the Track panel do, each as one undo step. They fail in a level of another kind, such
// as a maze. "The arrow" is the `TrackCursor`, as the editor draws it.

constexpr double defaultTrackStep = 2.1;

enum class TrackMove { Straight, Left, Right, Up, Down, Gap, PortalPair };

/// How a new piece relates to the one under the arrow. `InsertAfter` and `Replace` move the rest of the track
/// to fit.
enum class TrackEdit { Add, InsertAfter, Replace };

/// Moves the cursor and lays what the move calls for, with a plain tile. An empty level first takes `step` as
/// its cell size. Returns whether the cursor ran onto a tile that was already there, which is not doubled.
Result<bool> layTrack(Document& document, TrackMove move, Name tile, double step = defaultTrackStep,
                      TrackEdit edit = TrackEdit::Add);

/// Like `layTrack`, for one of a piece's buttons. An empty level takes the piece's cell size if it has one,
/// and otherwise `step`. Adding at an end that is already joined inserts the piece there.
Result<bool> layPiece(Document& document, Name piece, const TrackButton& button,
                      double step = defaultTrackStep, TrackEdit edit = TrackEdit::Add);

/// The piece itself if it fits the level's cells. For a model from a kit of another size it is a scaled copy,
/// which is added to the palette as an undo step if it is not there yet. The copy has no buttons of its own.
Result<Name> pieceForLevel(Document& document, Name piece, const QString& projectFolder);

/// Removes the piece under the arrow and closes the track up. Objects on the piece are removed too, except
/// those that the level needs to be finished, which move to a neighboring piece.
Result<> deletePiece(Document& document);

/// Puts `prefab` on the cursor's tile, facing along the track.
Result<> placeOnTrack(Document& document, Name prefab);

} // namespace levelweft
