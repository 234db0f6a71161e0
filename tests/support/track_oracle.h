#pragma once

#include "core/model/level.h"

namespace levelweft {

/// What a game would find in a track of pieces. It is worked out in world space from each object's numbers
/// and its prefab's ends, with none of the code that lays tracks.
struct TrackFindings {
    int pieces = 0;
    /// Ends that meet no other end, either directly or across a gap.
    int looseEnds = 0;
    int gaps = 0;
    /// Pairs of pieces that overlap with less than a cell between them.
    int overlaps = 0;
    /// Other objects that do not stand on a piece.
    int floating = 0;
    /// Whether the spawn's piece is joined to an exit's, by ends, gaps and portals.
    bool leadsToExit = false;
    /// How many sets of joined pieces there are.
    int parts = 0;
};

TrackFindings examineTrack(const Level& level, const Palette& palette);

/// The starter kit, and a kit of larger pieces with their pivots in odd places, for cells of 4: `Long` (three
/// cells), `Sweep` (a curve of two by two), `Slope` (two cells) and `Bend` (an S).
Palette paletteWithLargePieces();

} // namespace levelweft
