#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/rules/validators/wide_gaps.h"
#include "core/rules/walking/walls_in_the_way.h"

namespace levelweft {
namespace {

/// Whether the exit could be reached if the objects `ids` were removed and every door were open.
bool reachesExitWithout(const Inspection& inspection, const ObjectIds& ids) {
    FieldSource source = inspection.analysis->field().source();
    removeObjects(source.level, ids);
    source.index.update(source.level);
    std::erase_if(source.roles.shaped, [&](ObjectId id) { return !source.level.objects[id].exists(); });
    const std::unique_ptr<Playfield> field = Playfield::of(std::move(source));
    const std::unique_ptr<MoveGraph> graph = field->makeGraph();
    graph->setBudget(graph->budgetForOneSearch());
    const Result<Node> start =
        graph->nodeAt(inspection.analysis->graph().positionOf(inspection.analysis->start()));
    Flood flood(*graph, {});
    return start &&
           explore(flood, *start, Inventory(field->roles()), ReachRules::allOpen(field->roles())).findsExit;
}

/// Adds to `problem` the walls and hazards that block a track, and a fix that removes them. Returns whether
/// it found any.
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
    // Minimize the list by putting back ever smaller runs of objects, as long as the way stays open. Each try
    // costs a search.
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

/// Adds to the message if none of the reachable places is on the exit's storey.
void blameStorey(WalkingField& field, const Flood& reached, Node exit, Problem& problem) {
    const float height = field.map()[exit].height;
    const auto riseTo = [&](Node node) { return height - field.map()[node].height; };
    const float rise =
        riseTo(std::ranges::min(reached.order(), {}, [&](Node node) { return std::abs(riseTo(node)); }));
    if (std::abs(rise) >= field.bodies().headroom()) {
        problem.message += QString(": nothing leads %1 to its storey").arg(rise > 0 ? "up" : "down");
    }
}

} // namespace

void WalkingField::explainNoRoute(const Inspection& inspection, Problem& problem) {
    const bool isTrack = movement_ == Movement::Track;
    if (isTrack ? blameWhatStandsOnTheTrack(inspection, problem) : blameWalls(*this, inspection, problem)) {
        return;
    }
    const Vec3 position = level().objects[roles().exits.front()].position;
    const Result<Node> exit = standingAt(position);
    if (!exit) {
        problem.message += ": the exit " + exit.error().cause;
        problem.place = grid().pointOf(position);
    } else if (map_->baseGround().terrain) {
        problem.message +=
            QString(" that avoids deep water and slopes of more than %1 degrees").arg(level().rules.maxSlope);
    } else if (!hasHoles() || !blameGap(inspection,
                                        {.headings = {0, 1, 2, 3},
                                         .rises = {0},
                                         .clearedOnTheLevel = level().rules.trackGap,
                                         .isWall = [&](Cell cell) { return map_->hasWall(cell); },
                                         .ledge = Role::Floor,
                                         .prefersNarrowest = true},
                                        problem)) {
        blameStorey(*this, inspection.analysis->scratch(), *exit, problem);
    }
}

} // namespace levelweft
