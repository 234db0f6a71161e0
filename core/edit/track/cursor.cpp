#include "core/edit/track/cursor.h"

namespace levelweft {
namespace {

/// How many lines before a piece's own are searched for the piece that was laid before it.
constexpr ObjectId linesLookedBack = 100;

/// Guesses the heading on a plain tile: away from a neighboring tile, and toward a free cell if there is one.
int headingOnTile(TrackMap& map, const LaidPiece& tile) {
    const auto hasNeighbor = [&](int heading) {
        return std::ranges::any_of(
            map.piecesIn(tile.place.cell + headings[heading]), [&](const LaidPiece& other) {
                return std::abs(other.place.height - tile.place.height) < map.level().grid.cellSize * 1.5;
            });
    };
    const auto score = [&](int heading) {
        return (hasNeighbor(heading) ? 0 : 2) + (hasNeighbor(opposite(heading)) ? 1 : 0);
    };
    return std::ranges::max({1, 0, 2, 3}, {}, score);
}

/// Guesses the end at which the track continues. It prefers a loose end, and among those the one farthest
/// from the piece that was laid before.
RoadEnd onwardEndOf(TrackMap& map, const LaidPiece& piece) {
    std::optional<LaidPiece> earlier;
    for (ObjectId back = 1; !earlier && back <= std::min(piece.id, linesLookedBack); ++back) {
        earlier = map.piece(piece.id - back);
    }
    const auto score = [&](int end) {
        const std::optional<Joint> joint = map.jointAt(piece, end);
        const Cell apart = earlier ? piece.end(end).ahead() - earlier->place.cell : Cell();
        const bool leadsToNext = joint && joint->other.id > piece.id;
        return std::tuple(!joint, leadsToNext,
                          leadsToNext ? -static_cast<double>(joint->other.id) : std::hypot(apart.u, apart.v),
                          end == 1);
    };
    int best = 0;
    for (int end = 1; end < piece.endCount(); ++end) {
        best = score(end) > score(best) ? end : best;
    }
    return piece.end(best);
}

/// The cursor on the object `id`. If that is a plain tile and `kept` is on it, `kept` is returned, so that
/// its heading is not lost.
TrackCursor cursorOn(const Document& document, ObjectId id, const std::optional<TrackCursor>& kept) {
    const Grid& grid = document.level().grid;
    const Vec3 position = document.level().objects[id].position;
    TrackMap map = trackMapOf(document);
    const std::optional<LaidPiece> piece = map.piece(id);
    const bool isTile = !piece || piece->shape->isTile();
    if (kept && isTile && kept->position == position) {
        return *kept;
    }
    // This runs after every edit, so skip the search where thousands of objects are piled up. Any heading
    // will do there.
    if (!piece || document.index().countNear(Area::around(grid.pointOf(position), grid.cellSize * 1.5)) >
                      SpatialIndex::crowdedCount) {
        return {.position = position};
    }
    return isTile ? TrackCursor{position, headingOnTile(map, *piece)}
                  : cursorAt(onwardEndOf(map, *piece), grid);
}

bool isFloorAt(const Document& document, ObjectId id) {
    const Object& object = document.level().objects[id];
    return object.exists() && document.prefab(object.prefab).role == Role::Floor;
}

} // namespace

TrackCursor trackCursor(const Document& document) {
    const ObjectIds& selected = document.selection().ids();
    return selected.size() == 1 && isFloorAt(document, selected[0])
               ? cursorOn(document, selected[0], document.level().trackCursor)
               : lastLaidCursor(document);
}

TrackCursor lastLaidCursor(const Document& document) {
    const Level& level = document.level();
    if (level.trackCursor) {
        return *level.trackCursor;
    }
    for (ObjectId id = level.objects.slotCount(); id-- > 0;) {
        if (isFloorAt(document, id)) {
            return cursorOn(document, id, std::nullopt);
        }
    }
    return {};
}

RoadEnd endAt(const TrackCursor& cursor, const Grid& grid) {
    return {grid.cellOf(cursor.position), exactValue(cursor.position.y), cursor.heading};
}

TrackCursor cursorAt(const RoadEnd& end, const Grid& grid) {
    return {grid.positionOf(end.cell, end.height), end.heading};
}

} // namespace levelweft
