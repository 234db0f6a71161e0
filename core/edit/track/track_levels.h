#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// Whether a track has been laid in the level with `tile` or with pieces, judged by its first lines.
bool startsAsTrack(const Level& level, const Palette& palette, Name tile = Name("Path"));

/// Fails unless a track may be laid here: the level must be a track already, or have neither floors nor walls
/// yet.
Result<> checkTrackAllowed(const Document& document);

/// A hook for hand edits. A level is inferred to be a track only while it has nothing solid, so painting the
/// first wall would make the empty ground round it walkable. This prevents that by storing the movement.
void keepAsTrack(const Level& before, Level& after, const Palette& palette);

/// Whether the tile buttons can lay it: a floor that is drawn and has no ends of its own.
bool isTrackTile(const Prefab& prefab);

/// The tile that the track was last laid with, judged by the level's last lines; empty when there is none.
Name lastTrackTile(const Document& document);

} // namespace levelweft
