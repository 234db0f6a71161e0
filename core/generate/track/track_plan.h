#pragma once

#include "core/edit/track/kit.h"
#include "core/edit/track/track_map.h"
#include "core/model/recipe_state.h"

#include <QJsonObject>
#include <QRect>

namespace levelweft {

constexpr const char* trackKind = "track";
/// The members of the recipe's data that hold the plan, and the rectangle round it.
constexpr const char* planKey = "plan";
constexpr const char* extentKey = "extent";
/// The number of pinned cells that the plan counts on. With fewer, the track is planned again.
constexpr const char* plannedPinsKey = "plannedPins";

struct PlannedPiece : PlacedMove {
    /// How the track goes on from this piece.
    Transit onward = Transit::Touching;
};

/// Where a generated track runs. Cells count from the recipe's corner, and heights are in cells. The recipe
/// stores its plan, so that hand edits and more coins do not move the track.
struct TrackPlan {
    /// The prefabs that the track is laid with. A piece's `move` is an index into `moves()`.
    std::vector<Prefab> kit;
    std::vector<PlannedPiece> pieces;
    /// The spots for a spawn and an exit, where the level had none.
    std::optional<RoadEnd> spawn;
    std::optional<RoadEnd> exit;
    /// The end of the designer's track that this one continues, if any.
    std::optional<RoadEnd> continued;
    QStringList notes;

    PieceMoves moves() const { return movesOf(kit, Grid()); }
    /// The bounding rectangle of the pieces.
    QRect extent() const;
};

/// The end that the next piece is laid against, after crossing the empty cells of a gap or between portals.
RoadEnd endBeyond(RoadEnd end, Transit transit);

/// Returns the part of a prefab that a recipe's data stores: its name, layer and role, and what decides how
/// its objects are placed.
QJsonObject placementJsonOf(const Prefab& prefab);

QJsonObject planToJson(const TrackPlan& plan);
Result<TrackPlan> planFromJson(const QJsonObject& json);

Result<TrackPlan> storedPlan(const RecipeState& state);
/// Stores the plan with its extent.
void storePlan(RecipeState& state, const TrackPlan& plan);
void noteExtent(RecipeState& state, const TrackPlan& plan);

} // namespace levelweft
