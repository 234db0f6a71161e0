#include "core/edit/track/gap_edits.h"

#include "core/edit/track/kit.h"
#include "core/model/track/gaps.h"

namespace levelweft {

void setGap(Level& level, const LaidPiece& piece, int end, bool isThere) {
    if (piece.shape->isTile()) {
        const RoadEnd gap = piece.end(end);
        std::vector<RoadEnd> gaps = tileGapsOf(level);
        std::erase_if(gaps, [&](const RoadEnd& other) {
            return other.cell == gap.cell && other.heading == gap.heading &&
                   isSameHeight(other.height, gap.height, level.grid.cellSize);
        });
        if (isThere) {
            gaps.push_back(gap);
        }
        setTileGaps(level, gaps);
        return;
    }
    Object object = level.objects[piece.id];
    const unsigned side = 1U << piece.shape->ends()[end].heading;
    const unsigned sides = gapSidesOf(object.fields);
    object.fields = withGapSides(object.fields, isThere ? sides | side : sides & ~side);
    level.objects.set(piece.id, object);
}

void copyTileGaps(const Level& source, const ObjectStore& originals, Level& target, Cell shift, double rise) {
    const std::vector<RoadEnd> noted = tileGapsOf(source);
    if (noted.empty() || source.grid != target.grid) {
        return;
    }
    std::multimap<Cell, double> heights;
    originals.forEach([&](ObjectId, const Object& object) {
        heights.emplace(source.grid.cellOf(object.position), object.position.y);
    });
    std::vector<RoadEnd> gaps = tileGapsOf(target);
    for (const RoadEnd& gap : noted) {
        const auto [first, last] = heights.equal_range(gap.cell);
        const bool hasTakeoff = std::any_of(first, last, [&](const auto& entry) {
            return isSameHeight(entry.second, gap.height, source.grid.cellSize);
        });
        if (const RoadEnd copy{gap.cell + shift, exactValue(typedValue(gap.height + rise)), gap.heading};
            hasTakeoff && heights.contains(gap.ahead() + headings[gap.heading]) &&
            std::ranges::count(gaps, copy) == 0) {
            gaps.push_back(copy);
        }
    }
    setTileGaps(target, gaps);
}

void carryTileGaps(const Level& before, Level& after) {
    const std::vector<RoadEnd> noted = tileGapsOf(before);
    if (noted.empty() || before.grid != after.grid || tileGapsOf(after) != noted) {
        return;
    }
    // What has moved from beside a gap, by the cell where it was.
    std::map<Cell, ObjectIds> movedFrom;
    for (const RoadEnd& gap : noted) {
        movedFrom[gap.cell];
        movedFrom[gap.ahead() + headings[gap.heading]];
    }
    for (const ObjectId id : after.objects.differences(before.objects)) {
        const auto beside = movedFrom.find(before.grid.cellOf(before.objects[id].position));
        if (beside != movedFrom.end() && before.objects[id].prefab == after.objects[id].prefab) {
            beside->second.push_back(id);
        }
    }
    std::vector<RoadEnd> gaps = noted;
    for (RoadEnd& gap : gaps) {
        const ObjectIds& landings = movedFrom[gap.ahead() + headings[gap.heading]];
        const ObjectIds& takeoffs = movedFrom[gap.cell];
        const auto tile = std::ranges::find_if(takeoffs, [&](ObjectId id) {
            return isSameHeight(before.objects[id].position.y, gap.height, before.grid.cellSize);
        });
        for (int heading = 0; tile != takeoffs.end() && heading < 4; ++heading) {
            const Vec3 now = after.objects[*tile].position;
            const Cell landing = after.grid.cellOf(now) + headings[heading] * 2;
            if (std::ranges::any_of(landings, [&](ObjectId id) {
                    return after.grid.cellOf(after.objects[id].position) == landing;
                })) {
                gap = {after.grid.cellOf(now), exactValue(now.y), heading};
            }
        }
    }
    if (gaps != noted) {
        setTileGaps(after, gaps);
    }
}

} // namespace levelweft
