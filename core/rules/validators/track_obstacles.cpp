#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/rules/validators/obstacles.h"

namespace levelweft {
namespace {

/// With every door open.
bool reachesExitWithout(const Inspection& inspection, const ObjectIds& ids) {
    Level level = inspection.level;
    removeObjects(level, ids);
    SpatialIndex index = inspection.analysis->field().index();
    index.update(level);
    Playfield field(level, index, inspection.prefabs.palette(), inspection.roles, Movement::Track);
    const std::unique_ptr<MoveGraph> graph = MoveGraph::of(field);
    graph->setAllowance(std::numeric_limits<std::int64_t>::max());
    const Result<Node> start = graph->nodeAt(level.objects[inspection.roles.spawns.front()].position);
    Flood flood(*graph, {});
    return start && explore(flood, inspection.roles, *start,
                            {std::vector<bool>(inspection.roles.channels.size(), true)})
                        .findsExit;
}

} // namespace

bool blameWhatStandsOnTheTrack(const Inspection& inspection, Problem& problem) {
    const Level& level = inspection.level;
    ObjectIds blocking;
    level.objects.forEach([&](ObjectId id, const Object& object) {
        if (const Role role = inspection.prefabs[object.prefab].role;
            role == Role::Solid || role == Role::Barrier || role == Role::Hazard) {
            blocking.push_back(id);
        }
    });
    if (blocking.empty() || !reachesExitWithout(inspection, blocking)) {
        return false;
    }
    // Ever smaller runs of them are put back, where that leaves the way open. Each try costs a search.
    auto tries = static_cast<std::int64_t>(std::min<std::size_t>(200, 4'000'000 / level.objects.count()));
    for (std::ptrdiff_t run = std::ssize(blocking) / 2; run > 0; run /= 2) {
        for (std::ptrdiff_t at = 0; at < std::ssize(blocking) && tries-- > 0;) {
            ObjectIds fewer = blocking;
            fewer.erase(fewer.begin() + at, fewer.begin() + std::min(at + run, std::ssize(fewer)));
            if (reachesExitWithout(inspection, fewer)) {
                blocking = std::move(fewer);
            } else {
                at += run;
            }
        }
    }
    const Object& first = level.objects[blocking.front()];
    problem.message += ": " + objectPhrase(first) + " is in the way";
    problem.place = level.grid.pointOf(first.position);
    problem.fix = removalFix("Clear " + counted(std::ssize(blocking), "obstacle"), blocking);
    return true;
}

} // namespace levelweft
