#include "core/generate/track/track_site.h"

#include "core/edit/arranging.h"
#include "core/edit/track/course.h"
#include "core/generate/track/plan_placer.h"
#include "core/model/ground/ground.h"

#include <QJsonArray>

#include <set>
#include <unordered_map>

namespace levelweft {
namespace {

constexpr const char* continuesFromKey = "continuesFrom";

bool isObstacle(Role role) {
    return role == Role::Floor || role == Role::Solid || role == Role::Barrier || role == Role::Hazard;
}

/// Calls `visit` with each own cell that an object keeps a track out of.
template <class Visit>
void forCellsUnder(const Object& object, const RecipeState& state, PieceShapes& shapes, const Visit& visit) {
    // A plain that is one huge floor is ground to build on.
    constexpr double widestObstacle = 200;
    const Grid& grid = state.grid;
    if (!isObstacle(shapes.roleOf(object.prefab)) || isGroundPrefab(object.prefab)) {
        return;
    }
    if (const std::optional<LaidPiece> piece = shapes.laid(0, object)) {
        for (const Cell cell : piece->shape->body()) {
            visit(piece->place(cell) - state.place.at);
        }
    } else if (!grid.isScaled(object)) {
        visit(grid.cellOf(object.position) - state.place.at);
    } else if (const Area area = grid.footprint(object).grown(-grid.cellSize / 100);
               std::max(area.width(), area.height()) < widestObstacle * grid.cellSize) {
        const Cell low = grid.cellAt({area.left, area.bottom}) - state.place.at;
        const Cell high = grid.cellAt({area.right, area.top}) - state.place.at;
        for (int v = low.v; v <= high.v; ++v) {
            for (int u = low.u; u <= high.u; ++u) {
                visit(Cell{u, v});
            }
        }
    }
}

/// By own cell, the index of the piece that takes it up. Pieces that are pinned out are left out.
std::unordered_map<Cell, std::size_t> piecesByCell(const TrackPlan& plan, const RecipeState& state) {
    const PlanPlacer placer(plan, state);
    std::unordered_map<Cell, std::size_t> pieces;
    for (std::size_t at = 0; at < plan.pieces.size(); ++at) {
        if (const PlannedPiece& piece = plan.pieces[at]; !placer.isPinnedOut(piece, state.pins)) {
            for (const Cell cell : placer.bodyOf(piece)) {
                pieces.emplace(cell, at);
            }
        }
    }
    return pieces;
}

/// Copies the objects that matter to a track into a scratch level, where a `TrackMap` tells which are joined.
class SiteSurvey {
public:
    SiteSurvey(const RecipeState& state, const Palette& palette)
        : state_(state), palette_(palette), shapes_(palette, state.grid) {
        fixed_.grid = state.grid;
        // A recipe cannot see where gaps between plain tiles are marked, so any gap of one cell counts as
        // joined.
        fixed_.rules.trackGap = 1;
        // A pin on the layer of the pieces marks only a position, which may be in a neighbor's cell.
        std::ranges::copy(state.pins.cells, std::inserter(site_.taken, site_.taken.end()));
        for (const auto& [layer, cells] : state.pins.onLayers) {
            if (std::ranges::count(piecesOf(palette), layer, &Prefab::layer) == 0) {
                std::ranges::copy(cells, std::inserter(site_.taken, site_.taken.end()));
            }
        }
    }

    void add(const Object& object) {
        forCellsUnder(object, state_, shapes_, [&](Cell cell) { site_.taken.insert(cell); });
        const Role role = shapes_.roleOf(object.prefab);
        site_.hasSpawn = site_.hasSpawn || role == Role::Spawn;
        site_.hasExit = site_.hasExit || role == Role::Exit;
        if (role == Role::Floor || role == Role::Spawn || role == Role::Exit || role == Role::Portal) {
            fixed_.objects.append(object);
        }
    }

    /// Adds the designer's edits of the last plan, and the pieces of it that they stand on.
    void addEdits(const TrackPlan& last) {
        firstEdit_ = fixed_.objects.slotCount();
        const std::unordered_map<Cell, std::size_t> pieces = piecesByCell(last, state_);
        std::set<std::size_t> underEdits;
        for (const Object& object : state_.pins.objects) {
            const auto under = pieces.find(state_.grid.cellOf(object.position) - state_.place.at);
            if (under != pieces.end() && !isObstacle(shapes_.roleOf(object.prefab))) {
                underEdits.insert(under->second);
            }
        }
        const PlanPlacer placer(last, state_);
        for (const std::size_t at : underEdits) {
            site_.kept.push_back({last.pieces[at], Transit::Touching});
            add(moved(placer.objectOf(last.pieces[at]), state_.grid, {}, exactValue(state_.elevation)));
        }
        for (const Object& object : state_.pins.objects) {
            add(object);
        }
    }

    TrackSite finish() {
        const SpatialIndex index(fixed_);
        TrackMap map(fixed_, index, palette_);
        isSeen_.resize(fixed_.objects.slotCount());
        const auto isSpawn = [&](ObjectId id) { return map.roleOf(id) == Role::Spawn; };
        const ObjectIds ids = fixed_.objects.ids();
        if (const auto spawn = std::ranges::find_if(ids, isSpawn); spawn != ids.end()) {
            begin(map, map.pieceUnder(fixed_.objects[*spawn].position));
        }
        // Without a spawn, a track that was there before goes on from its last line.
        for (ObjectId id = firstEdit_; !site_.hasSpawn && id-- > 0;) {
            if (const std::optional<LaidPiece> piece = map.piece(id)) {
                begin(map, piece);
                break;
            }
        }
        for (ObjectId id = firstEdit_; id < fixed_.objects.slotCount(); ++id) {
            const std::optional<FixedStretch> stretch = stretchThrough(map, map.piece(id));
            if (stretch && !stretch->looseEnds.empty()) {
                site_.stretches.push_back(*stretch);
            }
        }
        return std::move(site_);
    }

private:
    RoadEnd ownEnd(const RoadEnd& end) const {
        return {end.cell - state_.place.at,
                (end.height - exactValue(state_.elevation)) / state_.grid.cellSize, end.heading};
    }

    /// Returns the stretch that includes `piece`, or nothing if there is no piece or its stretch was found
    /// before.
    std::optional<FixedStretch> stretchThrough(TrackMap& map, const std::optional<LaidPiece>& piece) {
        if (!piece || isSeen_[piece->id]) {
            return std::nullopt;
        }
        const Result<TrackCourse> course = courseThrough(map, *piece);
        if (!course) {
            isSeen_.assign(isSeen_.size(), true);
            return std::nullopt;
        }
        const CourseStep& first = course->front();
        const RoadEnd spot = first.piece.end(first.enter);
        FixedStretch stretch{
            .firstSpot = ownEnd({spot.cell, first.piece.heightAt(spot.cell), opposite(spot.heading)})};
        for (const CourseStep& step : *course) {
            isSeen_[step.piece.id] = true;
            // A piece that crossed a gap would be in the way of the jump.
            if (step.arrival == Transit::Gap) {
                site_.taken.insert(ownEnd(step.piece.end(step.enter)).ahead());
            }
            stretch.hasExit = stretch.hasExit ||
                              std::ranges::any_of(map.standingOn(step.piece),
                                                  [&](ObjectId id) { return map.roleOf(id) == Role::Exit; });
        }
        for (const RoadEnd& end : looseEndsOf(*course)) {
            stretch.looseEnds.push_back(ownEnd(end));
        }
        return stretch;
    }

    /// A track that has its exit already, or no room at its end, is left alone.
    void begin(TrackMap& map, const std::optional<LaidPiece>& piece) {
        std::optional<FixedStretch> stretch = stretchThrough(map, piece);
        if (!stretch || stretch->hasExit) {
            return;
        }
        // The track goes on from the last loose end. The first is its start, which is never the one meant.
        if (std::vector<RoadEnd>& ends = stretch->looseEnds; !ends.empty()) {
            std::stable_partition(ends.begin() + 1, ends.end(), [&](const RoadEnd& end) {
                return dataToContinueFrom({end.cell + state_.place.at, 0, end.heading})[continuesFromKey] !=
                       state_.data[continuesFromKey];
            });
        }
        std::erase_if(stretch->looseEnds,
                      [&](const RoadEnd& end) { return site_.taken.contains(end.ahead()); });
        if (!stretch->looseEnds.empty()) {
            site_.beginning = stretch;
            site_.begunWith = fixed_.objects[piece->id].prefab;
        }
    }

    const RecipeState& state_;
    const Palette& palette_;
    PieceShapes shapes_;
    Level fixed_;
    /// The objects in earlier slots are surroundings, and the rest are edits of the recipe.
    ObjectId firstEdit_ = 0;
    std::vector<bool> isSeen_;
    TrackSite site_;
};

} // namespace

QJsonObject dataToContinueFrom(const RoadEnd& end) {
    return {{continuesFromKey, QJsonArray{end.cell.u, end.cell.v, end.heading}}};
}

void continueFrom(QJsonObject& data, const RoadEnd& end) {
    data[continuesFromKey] = dataToContinueFrom(end).value(continuesFromKey);
}

bool fitsSurroundings(const TrackPlan& plan, const RecipeState& state, const Surroundings& surroundings) {
    const std::unordered_map<Cell, std::size_t> pieces = piecesByCell(plan, state);
    PieceShapes shapes(surroundings.prefabs.palette(), state.grid);
    bool isBlocked = false;
    bool hasBeginning = !plan.continued || pieces.contains(plan.continued->cell) ||
                        holds(state.pins.allCells(), plan.continued->cell);
    surroundings.forEach([&](const Object& object) {
        forCellsUnder(object, state, shapes, [&](Cell cell) {
            isBlocked = isBlocked || pieces.contains(cell);
            hasBeginning = hasBeginning || cell == plan.continued->cell;
        });
    });
    return hasBeginning && !isBlocked;
}

TrackSite siteOf(const RecipeState& state, const Surroundings& surroundings, const TrackPlan& last) {
    SiteSurvey survey(state, surroundings.prefabs.palette());
    surroundings.forEach([&](const Object& object) { survey.add(object); });
    survey.addEdits(last);
    return survey.finish();
}

} // namespace levelweft
