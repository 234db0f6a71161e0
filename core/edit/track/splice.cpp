#include "core/edit/track/splice.h"

#include "core/edit/track/end_shift.h"
#include "core/edit/track/gap_edits.h"
#include "core/edit/track/kit.h"
#include "core/model/track/gaps.h"

#include <span>

namespace levelweft {
namespace {

/// The end of a step that the track leaves by, or for `goesStraight` the one opposite to where it came in.
RoadEnd onwardEnd(const CourseStep& step, int leave, bool goesStraight) {
    RoadEnd end = step.piece.end(leave);
    if (goesStraight && step.piece.shape->isTile()) {
        end.heading = opposite(step.piece.end(step.enter).heading);
    }
    return end;
}

/// Whether a level could not be finished without it, or would be another puzzle.
bool isEssential(Role role) {
    return role == Role::Spawn || role == Role::Exit || role == Role::Key || role == Role::Door ||
           role == Role::Switch || role == Role::Gate || role == Role::Portal;
}

/// Puts new lines before those of `later`, which is ascending, and returns their ids. The file thus stays in
/// the order of the track.
ObjectIds insertLines(ObjectStore& store, Objects lines, ObjectIds later) {
    const std::size_t count = lines.size();
    std::ranges::copy(store.at(later), std::back_inserter(lines));
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (at < later.size()) {
            store.set(later[at], lines[at]);
        } else {
            later.push_back(store.append(lines[at]));
        }
    }
    later.resize(count);
    return later;
}

/// Whether the course is one closed ring of pieces, with no fork, gap or portal.
bool isPlainCircuit(const TrackMap& map, const TrackCourse& course) {
    return std::ranges::all_of(course, [&](const CourseStep& step) {
        return step.piece.endCount() == 2 && step.looseEnds.empty() && step.arrival == Transit::Touching &&
               !map.hasGap(step.piece, step.leave) && !map.hasGap(step.piece, step.enter);
    });
}

} // namespace

Splice::Splice(TrackMap& map, const TrackCourse& course, const CourseStep& step, Cut cut, bool turnsOnTile)
    : map_(map), course_(course), step_(step), cut_(cut), turnsOnTile_(turnsOnTile),
      start_(cut == After ? onwardEnd(step, step.leave, turnsOnTile) : endBefore(turnsOnTile)) {}

bool Splice::followsTile() const {
    return step_.previous >= 0 && step_.arrival == Transit::Touching &&
           course_[step_.previous].piece.shape->isTile();
}

RoadEnd Splice::endBefore(bool turnsOnTile) const {
    RoadEnd end = step_.piece.end(step_.enter).counterpart();
    if (step_.previous < 0 || step_.arrival == Transit::Portal) {
        return end;
    }
    const CourseStep& previous = course_[step_.previous];
    end.height = previous.piece.end(step_.previousEnd).height;
    const bool isMainWay = previous.leave == step_.previousEnd;
    return followsTile() ? onwardEnd(previous, step_.previousEnd, turnsOnTile && isMainWay) : end;
}

/// Removes the piece. Objects that stood on it move to the piece that replaces it. If none does, only those
/// that the level needs are kept.
void Splice::takeOut(Level& level, const NewTrackObjects& added) const {
    const bool isFollowed = step_.next >= 0 && course_[step_.next].arrival == Transit::Touching;
    RoadEnd spot = start_;
    std::optional<LaidPiece> successor;
    if (added.lastPiece) {
        successor = map_.laid(added.objects[*added.lastPiece]);
    } else if (step_.previous < 0 || step_.arrival != Transit::Touching) {
        spot.cell = isFollowed ? start_.ahead() : start_.cell;
    }
    for (const ObjectId id : map_.standingOn(step_.piece)) {
        const Object& object = level.objects[id];
        const Cell cell = level.grid.cellOf(object.position);
        if (successor) {
            const std::vector<RoadCell>& road = successor->shape->road();
            const bool staysOn = std::ranges::any_of(successor->shape->body(),
                                                     [&](Cell own) { return successor->place(own) == cell; });
            spot.cell = staysOn ? cell : successor->place(road[road.size() / 2].cell);
            spot.height = successor->heightAt(spot.cell);
        }
        level.objects.set(id, successor || isEssential(map_.roleOf(id))
                                  ? moved(object, level.grid, level.grid.centerOf(spot.cell - cell),
                                          spot.height - step_.piece.heightAt(cell))
                                  : Object());
    }
    level.objects.remove(step_.piece.id);
}

/// Moves the track after the cut, with what stands on it, so that it starts from `to` instead of `from`.
/// Returns the moved objects, ascending.
ObjectIds Splice::moveRest(Level& level, const RoadEnd& from, const RoadEnd& to) const {
    if (step_.next < 0 || from == to) {
        return {};
    }
    const EndShift shift{from, to, level.grid};
    const std::vector<RoadEnd> oldGaps = tileGapsOf(level);
    std::vector<RoadEnd> gaps = oldGaps;
    std::multimap<Cell, std::size_t> gapsByCell;
    for (std::size_t at = 0; at < gaps.size(); ++at) {
        gapsByCell.emplace(gaps[at].cell, at);
    }
    ObjectIds ids;
    for (const CourseStep& step :
         std::span(course_).first(course_[step_.next].branchEnd).subspan(step_.next)) {
        const LaidPiece& piece = step.piece;
        const Object& object = map_.level().objects[piece.id];
        Object shifted = shift(object);
        if (piece.shape->isTile()) {
            shifted.rotation = object.rotation;
            for (auto [gap, last] = gapsByCell.equal_range(piece.place.cell); gap != last; ++gap) {
                if (isSameHeight(oldGaps[gap->second].height, piece.place.height, level.grid.cellSize)) {
                    gaps[gap->second] = shift(oldGaps[gap->second]);
                }
            }
        }
        level.objects.set(piece.id, shifted);
        ids.push_back(piece.id);
        for (const ObjectId id : map_.standingOn(piece)) {
            level.objects.set(id, shift(map_.level().objects[id]));
            ids.push_back(id);
        }
    }
    setTileGaps(level, gaps);
    std::ranges::sort(ids);
    return ids;
}

/// Stores the gap that followed the cut on the piece that now comes before it.
void Splice::moveGap(Level& level, const NewTrackObjects& added, const ObjectIds& laid) const {
    std::optional<LaidPiece> takeoff;
    if (added.lastPiece) {
        takeoff = map_.laid(added.objects[*added.lastPiece]);
        if (takeoff) {
            takeoff->id = laid[*added.lastPiece];
        }
    } else if (step_.previous >= 0) {
        takeoff = course_[step_.previous].piece;
    }
    if (const int end = takeoff ? takeoff->indexOf(added.end) : -1; end >= 0) {
        setGap(level, *takeoff, end, true);
    }
}

/// The step on the far side of a circuit that makes up for an edit which turns nothing: the one to lay a copy
/// of an inserted piece after, or the one to take out along with a deleted piece.
std::optional<std::size_t> Splice::counterweightOf(const NewTrackObjects& added) const {
    const EndShift shift{step_.piece.end(step_.leave), added.end, map_.level().grid};
    const bool inserts = cut_ == After && added.mayRepeat && added.objects.size() == 1;
    if (!(inserts || (cut_ == Through && added.objects.empty())) || shift.turn() != 0 ||
        !isPlainCircuit(map_, course_)) {
        return std::nullopt;
    }
    for (std::size_t ahead = 1; ahead < course_.size(); ++ahead) {
        const std::size_t at = (&step_ - course_.data() + ahead) % course_.size();
        const LaidPiece& piece = course_[at].piece;
        const RoadEnd end = piece.end(course_[at].leave);
        const RoadEnd start = shift(piece.end(course_[at].enter).counterpart());
        const bool isAsLong = start.cell == end.cell && start.heading == end.heading &&
                              isSameHeight(start.height, end.height, shift.grid.cellSize);
        // The first piece is where the track starts, so it is never taken out.
        if (end.heading == opposite(added.end.heading) &&
            (inserts || (isAsLong && at != 0 && map_.standingOn(piece).empty()))) {
            return at;
        }
    }
    return std::nullopt;
}

/// Moves only the pieces between the cut and the counterweight. A piece that is passed backward undoes its
/// own shift, so the copy on the far side is not turned.
void Splice::layInCircuit(Level& level, const NewTrackObjects& added, std::size_t counterweight) const {
    const EndShift shift{step_.piece.end(step_.leave), added.end, level.grid};
    const auto cut = static_cast<std::size_t>(&step_ - course_.data());
    ObjectIds changed;
    for (std::size_t at = cut; at != counterweight;) {
        at = (at + 1) % course_.size();
        std::ranges::copy(map_.standingOn(course_[at].piece), std::back_inserter(changed));
        changed.push_back(course_[at].piece.id);
    }
    for (const ObjectId id : changed) {
        level.objects.set(id, shift(map_.level().objects[id]));
    }
    const CourseStep& far = course_[counterweight];
    if (cut_ == Through) {
        takeOut(level, added);
        level.objects.remove(far.piece.id);
        changed.pop_back();
    } else {
        const EndShift toFarSide{added.end, shift(far.piece.end(far.leave)).counterpart(), level.grid};
        // The pieces' lines are written anew in the order of the track, which tells its direction.
        Objects lines;
        ObjectIds ids;
        for (std::size_t at = 0; at < course_.size(); ++at) {
            ids.push_back(course_[at].piece.id);
            lines.push_back(level.objects[ids.back()]);
            if (at == cut || at == counterweight) {
                lines.push_back(at == cut ? added.objects.front() : toFarSide(added.objects.front()));
            }
        }
        std::ranges::sort(ids);
        for (std::size_t at = 0; at < lines.size(); ++at) {
            changed.push_back(at < ids.size() ? ids[at] : level.objects.slotCount());
            level.objects.set(changed.back(), lines[at]);
        }
    }
    if (!level.recipes.empty()) {
        level.objects.markPainted(changed);
    }
}

void Splice::lay(Level& level, const NewTrackObjects& added) const {
    if (const std::optional<std::size_t> counterweight = counterweightOf(added)) {
        layInCircuit(level, added, *counterweight);
        return;
    }
    const bool hadGap = hasGap();
    if (hadGap) {
        setGap(level, step_.piece, step_.leave, false);
    }
    const bool endsOnTile = turnsOnTile_ && (added.lastPiece || followsTile());
    ObjectIds later = moveRest(level, onwardEnd(step_, step_.leave, endsOnTile), added.end);
    ObjectIds changed = later;
    std::erase_if(later, [&](ObjectId id) { return id < step_.piece.id; });
    Objects lines = added.objects;
    ObjectIds laid;
    if (cut_ == Through) {
        const Object old = level.objects[step_.piece.id];
        takeOut(level, added);
        if (!lines.empty()) {
            lines.front().fields = old.fields;
            level.objects.set(step_.piece.id, lines.front());
            lines.erase(lines.begin());
            laid = {step_.piece.id};
        }
    }
    std::ranges::copy(insertLines(level.objects, lines, later), std::back_inserter(laid));
    if (hadGap) {
        moveGap(level, added, laid);
    }
    // The changed pieces count as placed by hand, even where a recipe had generated the same object.
    if (!level.recipes.empty()) {
        std::ranges::copy(laid, std::back_inserter(changed));
        level.objects.markPainted(changed);
    }
}

void Splice::toggleGap(Level& level) const {
    RoadEnd end = start_;
    end.cell = end.cell + headings[end.heading] * (hasGap() ? -1 : 1);
    const ObjectIds changed = moveRest(level, start_, end);
    setGap(level, step_.piece, step_.leave, !hasGap());
    if (!level.recipes.empty()) {
        level.objects.markPainted(changed);
    }
}

} // namespace levelweft
