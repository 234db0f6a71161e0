#include "core/edit/track/course.h"

#include <unordered_map>

namespace levelweft {
namespace {

constexpr std::size_t longestCourse = 100'000;

struct JoinedPiece {
    LaidPiece piece;
    std::vector<Joint> joints;
    bool isReached = false;
};

using JoinedPieces = std::unordered_map<ObjectId, JoinedPiece>;

Result<JoinedPieces> joinedTo(TrackMap& map, const LaidPiece& first) {
    JoinedPieces found = {{first.id, {first}}};
    for (ObjectIds waiting = {first.id}; !waiting.empty();) {
        JoinedPiece& joined = found.at(waiting.back());
        waiting.pop_back();
        joined.joints = map.jointsOf(joined.piece);
        // The line after a piece's own is most likely the piece that was laid after it.
        std::ranges::stable_sort(joined.joints, {}, [&](const Joint& joint) {
            return std::pair(joint.other.id < joined.piece.id, joint.other.id);
        });
        for (const Joint& joint : joined.joints) {
            if (found.try_emplace(joint.other.id, JoinedPiece{joint.other}).second) {
                waiting.push_back(joint.other.id);
            }
        }
        if (found.size() > longestCourse) {
            return fail("More than 100,000 pieces are joined here, which is too many for one track.");
        }
    }
    return found;
}

/// Where tiles lie a step apart, A can lead to B while B's end leads to C. This adds the missing reverse
/// joints, so that every piece can be reached from any other.
void makeJointsMutual(JoinedPieces& pieces) {
    std::vector<std::pair<ObjectId, Joint>> missing;
    for (const auto& [id, joined] : pieces) {
        for (const Joint& joint : joined.joints) {
            const auto otherId = [](const Joint& back) { return back.other.id; };
            if (std::ranges::count(pieces.at(joint.other.id).joints, id, otherId) == 0) {
                missing.emplace_back(joint.other.id,
                                     Joint{joint.otherEnd, joint.end, joined.piece, joint.transit});
            }
        }
    }
    std::ranges::sort(missing, {},
                      [](const auto& entry) { return std::pair(entry.second.other.id, entry.second.end); });
    for (const auto& [id, joint] : missing) {
        pieces.at(id).joints.push_back(joint);
    }
}

/// The index of the end that faces `heading`, or else of any end but `taken`.
int endToward(const LaidPiece& piece, int heading, int taken) {
    for (int end = 0; end < piece.endCount(); ++end) {
        if (end != taken && piece.end(end).heading == heading) {
            return end;
        }
    }
    return taken == 1 ? 0 : (taken == 0 || taken == CourseStep::none ? 1 : 0);
}

/// Chooses the ends that no joint has decided: the track is taken to go straight on.
void settleEnds(CourseStep& step, const CourseStep* previous, const std::vector<Joint>& joints) {
    const LaidPiece& piece = step.piece;
    if (step.enter == CourseStep::none && previous) {
        step.enter = endToward(piece, opposite(previous->piece.end(previous->leave).heading), step.leave);
    }
    if (step.leave == CourseStep::none) {
        step.leave = step.enter == CourseStep::none
                         ? 1
                         : endToward(piece, opposite(piece.end(step.enter).heading), step.enter);
    }
    if (step.enter == CourseStep::none) {
        step.enter = endToward(piece, opposite(piece.end(step.leave).heading), step.leave);
    }
    for (int end = 0; end < piece.endCount(); ++end) {
        const bool isPassed = (end == step.enter && previous) || (end == step.leave && step.next >= 0);
        const bool isWayOn = !piece.shape->isTile() || end == step.leave || end == step.enter;
        if (isWayOn && !isPassed && std::ranges::count(joints, end, &Joint::end) == 0) {
            step.looseEnds.push_back(end);
        }
    }
    // Sort the entry end first and the exit end last.
    std::ranges::stable_sort(step.looseEnds, {},
                             [&](int end) { return int{end == step.leave} - int{end == step.enter}; });
}

} // namespace

Result<TrackCourse> courseThrough(TrackMap& map, const LaidPiece& piece) {
    Result<JoinedPieces> joined = joinedTo(map, piece);
    if (!joined) {
        return fail(joined.error());
    }
    makeJointsMutual(*joined);
    JoinedPiece& first =
        std::ranges::min_element(*joined, {}, [](const auto& entry) { return entry.first; })->second;
    first.isReached = true;
    TrackCourse course = {{first.piece}};
    for (int at = 0; at != CourseStep::none;) {
        const std::vector<Joint>& joints = joined->at(course[at].piece.id).joints;
        const auto onward = std::ranges::find_if(
            joints, [&](const Joint& joint) { return !joined->at(joint.other.id).isReached; });
        const int count = static_cast<int>(course.size());
        if (onward == joints.end()) {
            course[at].branchEnd = count;
            at = course[at].previous;
            continue;
        }
        joined->at(onward->other.id).isReached = true;
        if (course[at].next == CourseStep::none) {
            course[at].next = count;
            course[at].leave = onward->end;
        }
        course.push_back({.piece = onward->other,
                          .previous = at,
                          .enter = onward->otherEnd,
                          .arrival = onward->transit,
                          .previousEnd = onward->end});
        at = count;
    }
    for (CourseStep& step : course) {
        settleEnds(step, step.previous < 0 ? nullptr : &course[step.previous],
                   joined->at(step.piece.id).joints);
    }
    return course;
}

const CourseStep& stepOf(const TrackCourse& course, ObjectId id) {
    return *std::ranges::find(course, id, [](const CourseStep& step) { return step.piece.id; });
}

std::vector<RoadEnd> looseEndsOf(const TrackCourse& course) {
    std::vector<RoadEnd> ends;
    for (const CourseStep& step : course) {
        for (const int end : step.looseEnds) {
            ends.push_back(step.piece.end(end));
        }
    }
    return ends;
}

} // namespace levelweft
