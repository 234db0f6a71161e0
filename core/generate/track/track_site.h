#pragma once

#include "core/generate/recipe.h"
#include "core/generate/track/track_plan.h"

#include <unordered_set>

namespace levelweft {

/// Joined pieces that a new plan must leave as they are: the designer's, and those that the designer has put
/// something on.
struct FixedStretch {
    /// The ends that nothing is joined to, in order from the stretch's start.
    std::vector<RoadEnd> looseEnds;
    /// The middle of its first piece.
    RoadEnd firstSpot;
    bool hasExit = false;
};

/// The obstacles and existing pieces that a track is planned around, in the coordinates of a `TrackPlan`.
struct TrackSite {
    std::unordered_set<Cell> taken;
    /// The stretch that the track begins with, and the others that it should lead through.
    std::optional<FixedStretch> beginning;
    std::vector<FixedStretch> stretches;
    /// The pieces of the last plan that are part of those stretches.
    std::vector<PlannedPiece> kept;
    /// The prefab of the piece that the beginning ends with.
    Name begunWith;
    bool hasSpawn = false;
    bool hasExit = false;
};

/// Recipe data that makes a track go on from this end of a begun one, if that end is loose.
QJsonObject dataToContinueFrom(const RoadEnd& end);
/// Sets the same in the data of a track that exists.
void continueFrom(QJsonObject& data, const RoadEnd& end);

/// Whether a plan still fits: nothing has come into its way but the designer's own edits of it, and the track
/// that it goes on from is still there.
bool fitsSurroundings(const TrackPlan& plan, const RecipeState& state, const Surroundings& surroundings);

TrackSite siteOf(const RecipeState& state, const Surroundings& surroundings, const TrackPlan& last);

} // namespace levelweft
