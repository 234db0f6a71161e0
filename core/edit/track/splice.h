#pragma once

#include "core/edit/track/course.h"

namespace levelweft {

/// What a button lays.
struct Laying {
    /// In the order of their lines. A gap has none.
    Objects objects;
    /// Where the track goes on from.
    RoadEnd end;
    /// The floor among `objects` that has that end.
    std::optional<std::size_t> lastPiece;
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

    /// `course` and `map` must outlive it. `turnsOnTile` is for laying plain tiles, whose Left and Right turn
    /// on the tile before them, so that a turn at the cut belongs to the rest.
    Splice(TrackMap& map, const TrackCourse& course, const CourseStep& step, Cut cut, bool turnsOnTile);

    /// The end to lay against.
    const RoadEnd& start() const { return start_; }
    /// Whether a gap follows the cut.
    bool hasGap() const { return map_.hasGap(step_.piece, step_.leave); }

    /// Changes `level`, which must be the map's, as it was. A gap after the cut stays after what is laid.
    void lay(Level& level, const Laying& laying) const;
    /// Lengthens the track by a gap, or closes the one that follows the cut.
    void toggleGap(Level& level) const;

private:
    bool followsTile() const;
    RoadEnd endBefore(bool turnsOnTile) const;
    void takeOut(Level& level, const Laying& laying) const;
    ObjectIds moveRest(Level& level, const RoadEnd& from, const RoadEnd& to) const;
    void moveGap(Level& level, const Laying& laying, const ObjectIds& laid) const;

    TrackMap& map_;
    const TrackCourse& course_;
    const CourseStep& step_;
    Cut cut_;
    bool turnsOnTile_;
    RoadEnd start_;
};

} // namespace levelweft
