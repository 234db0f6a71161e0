#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectUnreachableExits(const Inspection& inspection, Problems& problems) {
    if (!inspection.analysis || !inspection.analysis->route()) {
        return;
    }
    const Level& level = inspection.level;
    ObjectIds lost = inspection.analysis->unreachableExits();
    // A doorway may be made of several exits, of which the player meets only the nearest.
    std::erase_if(lost, [&](ObjectId id) {
        const Object& exit = level.objects[id];
        const Area near = Area::around(level.grid.pointOf(exit.position), level.grid.cellSize * 1.1);
        return id == inspection.arrival.at ||
               std::ranges::any_of(inspection.analysis->field().index().within(near), [&](ObjectId other) {
                   const Object& beside = level.objects[other];
                   return other != id && beside.prefab == exit.prefab && beside.fields == exit.fields &&
                          inspection.analysis->canTouch(other) &&
                          std::abs(level.grid.heightOf(beside.position) -
                                   level.grid.heightOf(exit.position)) < level.grid.cellSize;
               });
    });
    listProblems(problems, lost, "exits cannot be reached", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "unreachable-exit",
                       objectPhrase(level.objects[id]) + " cannot be reached",
                       {id}};
    });
}

const Registration<Validator> registration([] { return Validator{35, inspectUnreachableExits}; });

} // namespace
} // namespace levelweft
