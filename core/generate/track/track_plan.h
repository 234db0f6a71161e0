#pragma once

#include "core/edit/track/kit.h"
#include "core/edit/track/track_map.h"

#include <QJsonObject>
#include <QRect>

namespace levelweft {

constexpr const char* trackKind = "track";

struct PlannedPiece : PlacedMove {
    /// How the track goes on from it.
    Transit onward = Transit::Touching;
};

/// Where a generated track runs. Cells count from the recipe's corner, and heights are in cells. The recipe
/// stores its plan, so that hand edits and more coins do not move the track.
struct TrackPlan {
    /// The pieces that it is laid with. A piece's `move` is an index of their `moves`.
    std::vector<Prefab> kit;
    std::vector<PlannedPiece> pieces;
    /// The spots for a spawn and an exit, where the level had none.
    std::optional<RoadEnd> spawn;
    std::optional<RoadEnd> exit;
    /// The end of the designer's track that it goes on from.
    std::optional<RoadEnd> continued;
    QStringList notes;

    PieceMoves moves() const { return movesOf(kit, Grid()); }
    /// The rectangle round its pieces.
    QRect extent() const;
};

/// The end that the next piece is laid against, after crossing the empty cells of a gap or between portals.
RoadEnd endBeyond(RoadEnd end, Transit transit);

/// What stands for a prefab in a recipe's data: its name, and what decides how its objects lie.
QJsonObject layingJsonOf(const Prefab& prefab);

QJsonObject planToJson(const TrackPlan& plan);
Result<TrackPlan> planFromJson(const QJsonObject& json);

} // namespace levelweft
