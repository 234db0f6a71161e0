#include "core/base/registry.h"
#include "core/edit/track/collisions.h"
#include "core/edit/track/track_levels.h"
#include "core/rules/proof/analysis.h"

#include <map>

namespace levelweft {
namespace {

void inspectTrackCollisions(const Inspection& inspection, Problems& problems) {
    const Level& level = inspection.level;
    const Palette& palette = inspection.prefabs.palette();
    if (level.grid.plane != Plane::XZ || !startsAsTrack(level, palette, {})) {
        return;
    }
    // Two plain tiles in one place are reported as duplicates.
    std::map<ObjectId, ObjectId> otherOf;
    ObjectIds pieces;
    for (const TrackCollision& collision : collisionsIn(level, palette, false)) {
        if (otherOf.emplace(collision.piece, collision.other).second) {
            pieces.push_back(collision.piece);
        }
    }
    listProblems(problems, pieces, "track pieces run into others", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "pieces-collide",
                       objectPhrase(level.objects[id]) + " runs into " +
                           objectPhrase(level.objects[otherOf[id]]),
                       {id, otherOf[id]}};
    });
}

const Registration<Validator> registration([] { return Validator{65, inspectTrackCollisions}; });

} // namespace
} // namespace levelweft
