#pragma once

#include "core/edit/track/course.h"

namespace levelweft {

/// The objects that one press of a button adds.
struct NewTrackObjects {
    /// In the order of their lines. A gap has none.
    Objects objects;
    /// Where the track goes on from.
    RoadEnd end;
    /// The index in `objects` of the piece that has that end.
    std::optional<std::size_t> lastPiece;
    /// Whether that piece may be laid a second time, to keep a circuit closed.
    bool mayRepeat = false;
};

/// A cut in the middle of a track. Something is laid there, and the rest of the track follows with all that
/// stands on it, as if its buttons had been pressed afterwards.
class Splice {
public:
    enum Cut {
        /// Just after the piece.
        After,
        /// The piece is taken out.
        Through,
    };

    /// `course` and `map` must outlive the splice. Pass `turnsOnTile` when laying plain tiles: their Left and
    /// Right buttons turn on the previous tile, so a turn at the cut belongs to the part that moves.
    Splice(TrackMap& map, const TrackCourse& course, const CourseStep& step, Cut cut, bool turnsOnTile);

    /// The end to lay against.
    const RoadEnd& start() const { return start_; }
    /// Whether a gap follows the cut.
    bool hasGap() const { return map_.hasGap(step_.piece, step_.leave); }

    /// Inserts the new objects and moves the rest of the track. `level` must still equal the map's level. A
    /// gap that followed the cut then follows the new objects. A circuit stays closed if its far side can
    /// gain or lose the same length.
    void lay(Level& level, const NewTrackObjects& added) const;
    /// Lengthens the track by a gap, or closes the one that follows the cut.
    void toggleGap(Level& level) const;

private:
    bool followsTile() const;
    RoadEnd endBefore(bool turnsOnTile) const;
    std::optional<std::size_t> counterweightOf(const NewTrackObjects& added) const;
    void layInCircuit(Level& level, const NewTrackObjects& added, std::size_t counterweight) const;
    void takeOut(Level& level, const NewTrackObjects& added) const;
    ObjectIds moveRest(Level& level, const RoadEnd& from, const RoadEnd& to) const;
    void moveGap(Level& level, const NewTrackObjects& added, const ObjectIds& laid) const;

    TrackMap& map_;
    const TrackCourse& course_;
    const CourseStep& step_;
    Cut cut_;
    bool turnsOnTile_;
    RoadEnd start_;
};

} // namespace levelweft
