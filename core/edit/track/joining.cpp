#include "core/edit/track/joining.h"

#include "core/edit/track/course.h"
#include "core/edit/track/cursor.h"
#include "core/edit/track/join_search.h"
#include "core/edit/track/track_levels.h"
#include "core/edit/transaction.h"

namespace levelweft {
namespace {

/// The ends of a step that a join may use. A plain tile takes one on any side.
std::vector<RoadEnd> joinableEnds(TrackMap& map, const CourseStep& step) {
    std::vector<RoadEnd> ends;
    for (int end = 0; end < step.piece.endCount(); ++end) {
        const RoadEnd own = step.piece.end(end);
        const bool isLoose = step.piece.shape->isTile() || std::ranges::count(step.looseEnds, end) > 0;
        if (isLoose && !map.hasGap(step.piece, end) && map.isFree(own.ahead(), own.height, own.height)) {
            ends.push_back(own);
        }
    }
    return ends;
}

/// The moves of the kit that a step is from. The pieces that its course has most of come first, so that a
/// start line is not taken for a straight.
PieceMoves movesFor(const Document& document, const TrackCourse& course, const CourseStep& step) {
    const Level& level = document.level();
    const Prefab& prefab = document.prefab(level.objects[step.piece.id].prefab);
    if (step.piece.shape->isTile()) {
        return tileMoves(prefab, level.grid);
    }
    NameTable<int> counts;
    for (const CourseStep& other : course) {
        ++counts[level.objects[other.piece.id].prefab];
    }
    PieceMoves moves = movesOf(kitOf(prefab, document.palette()), level.grid);
    std::ranges::stable_sort(moves, std::greater(),
                             [&](const PieceMove& move) { return counts[move.prefab]; });
    return moves;
}

Result<int> layJoin(Document& document, TrackMap& map, const PieceMoves& moves, JoinRequest request,
                    const QString& stepName) {
    const Grid grid = document.level().grid;
    request.cellSize = grid.cellSize;
    request.isFree = [&](Cell cell, double low, double high) { return map.isFree(cell, low, high); };
    const std::optional<std::vector<PlacedMove>> found = findJoin(moves, request);
    if (!found || found->empty()) {
        return fail(
            "No way was found with these pieces. There must be room between the two ends, and corners "
            "and ramps that make up the difference.");
    }
    Transaction transaction(document, stepName);
    for (const auto& [move, from] : *found) {
        transaction.level.objects.append(moves[move].shape->objectAt(moves[move].placeAfter(from)));
        transaction.level.trackCursor = cursorAt(moves[move].endAfter(from), grid);
    }
    transaction.selection = {};
    transaction.commit();
    return static_cast<int>(found->size());
}

/// The ends that a join to this step may use; for one in the middle of its course, those of the course.
std::vector<RoadEnd> endsNear(TrackMap& map, const TrackCourse& course, const CourseStep& step) {
    const std::vector<RoadEnd> own = joinableEnds(map, step);
    return own.empty() ? looseEndsOf(course) : own;
}

} // namespace

Result<int> closeLoop(Document& document) {
    if (const Result<> taken = checkTrackAllowed(document); !taken) {
        return fail(taken.error());
    }
    TrackMap map = trackMapOf(document);
    const std::optional<LaidPiece> piece = map.pieceWith(endAt(trackCursor(document), document.level().grid));
    if (!piece) {
        return fail("There is no piece under the arrow. Lay one or select one first.");
    }
    return courseThrough(map, *piece).and_then([&](const TrackCourse& course) -> Result<int> {
        const CourseStep* last = &stepOf(course, piece->id);
        while (last->next != CourseStep::none) {
            last = &course[last->next];
        }
        const CourseStep& first = course.front();
        JoinRequest request{joinableEnds(map, *last), joinableEnds(map, first)};
        if (last == &first) {
            request = {{first.piece.end(first.leave)}, {first.piece.end(first.enter)}};
        }
        const auto isLoose = [](const CourseStep& step) { return !step.looseEnds.empty(); };
        const auto meetsFirst = [&](const Joint& joint) { return joint.other.id == first.piece.id; };
        if (std::ranges::none_of(course, isLoose) ||
            (last->previous > 0 && std::ranges::any_of(map.jointsOf(last->piece), meetsFirst))) {
            return fail("This track is closed already.");
        }
        // If the track was extended backward, its first line is no longer its start, so accept any other
        // loose end.
        if (const std::vector<RoadEnd> ends = looseEndsOf(course); request.to.empty()) {
            std::ranges::copy_if(ends, std::back_inserter(request.to),
                                 [&](const RoadEnd& end) { return last->piece.indexOf(end) < 0; });
        }
        return layJoin(document, map, movesFor(document, course, *last), request, "Close the loop");
    });
}

Result<int> joinToSelection(Document& document) {
    if (const Result<> taken = checkTrackAllowed(document); !taken) {
        return fail(taken.error());
    }
    TrackMap map = trackMapOf(document);
    const ObjectIds& selected = document.selection().ids();
    std::vector<LaidPiece> pieces;
    // What stands on a piece is often selected with it.
    for (auto id = selected.begin(); id != selected.end() && pieces.size() <= 2; ++id) {
        if (const std::optional<LaidPiece> piece = map.piece(*id)) {
            pieces.push_back(*piece);
        }
    }
    const std::optional<LaidPiece> laid =
        map.pieceWith(endAt(lastLaidCursor(document), document.level().grid));
    if (pieces.size() == 1 && laid && laid->id != pieces[0].id) {
        pieces.insert(pieces.begin(), *laid);
    }
    if (pieces.size() != 2) {
        return fail("Select the piece that the track should lead to, or the two pieces to join.");
    }
    const Result<TrackCourse> from = courseThrough(map, pieces[0]);
    const Result<TrackCourse> to = courseThrough(map, pieces[1]);
    if (!from || !to) {
        return fail(from ? to.error() : from.error());
    }
    const CourseStep& start = stepOf(*from, pieces[0].id);
    JoinRequest request{endsNear(map, *from, start), endsNear(map, *to, stepOf(*to, pieces[1].id))};
    std::erase_if(request.to, [&](const RoadEnd& end) { return std::ranges::count(request.from, end) > 0; });
    if (request.from.empty() || request.to.empty()) {
        return fail("There is no loose end to join there. Put a fork in first.");
    }
    return layJoin(document, map, movesFor(document, *from, start), request, "Join the track");
}

} // namespace levelweft
