#pragma once

#include "core/base/result.h"
#include "core/edit/track/track_map.h"

namespace levelweft {

/// One piece of a course.
struct CourseStep {
    static constexpr int none = -1;

    LaidPiece piece;
    /// The steps before and after it. At a fork, `next` is the way that was laid first.
    int previous = none;
    int next = none;
    /// One past the index of the last step that is reached through this one.
    int branchEnd = 0;
    /// The indexes of the ends by which the track enters and leaves the piece.
    int enter = none;
    int leave = none;
    /// How it is reached, and by which end of the previous piece.
    Transit arrival = Transit::Touching;
    int previousEnd = none;
    /// The ends that lead nowhere. A plain tile has such an end only where it is the last or the first.
    std::vector<int> looseEnds;
};

/// All the pieces that are joined to each other, in the order in which a player meets them. It starts at the
/// one that comes first in the file, and a circuit ends just before that.
using TrackCourse = std::vector<CourseStep>;

/// The course that holds `piece`. It fails past 100,000 pieces, which must be a floor rather than a track.
Result<TrackCourse> courseThrough(TrackMap& map, const LaidPiece& piece);

/// The step of a piece that the course holds.
const CourseStep& stepOf(const TrackCourse& course, ObjectId id);

/// All loose ends, in the course's order.
std::vector<RoadEnd> looseEndsOf(const TrackCourse& course);

} // namespace levelweft
