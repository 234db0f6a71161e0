#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// Whether a track has been laid in the level with `tile` or with pieces, judged by its first lines.
bool startsAsTrack(const Level& level, const Palette& palette, Name tile = Name("Path"));

/// A track may be laid in a track, and in a level that has neither floors nor walls yet.
Result<> takesTrack(const Document& document);

/// For a hand edit. A level is taken for a track only while it has nothing solid, so the first wall on one
/// would open all the empty ground round it. This sets the level's movement instead.
void keepAsTrack(const Level& before, Level& after, const Palette& palette);

/// Whether the tile buttons can lay it: a floor that is drawn and has no ends of its own.
bool isTrackTile(const Prefab& prefab);

/// The tile that the track was last laid with, judged by the level's last lines; empty when there is none.
Name lastTrackTile(const Document& document);

} // namespace levelweft
