#include "core/base/registry.h"
#include "core/rules/jumping/movers.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectMovers(const Inspection& inspection, Problems& problems) {
    const Level& level = inspection.level;
    ObjectIds still = inspection.roles.movers;
    if (still.empty() || level.grid.plane != Plane::XY) {
        return;
    }
    const IdTable ids(level.objects);
    std::erase_if(still, [&](ObjectId id) {
        const Object& mover = level.objects[id];
        // A `path` that names nothing is reported as a dangling reference.
        return !mover.fields.value("path").value_or(QString()).isEmpty() ||
               pathOfMover(mover, level, ids).size() > 1;
    });
    listProblems(problems, still, "movers have no path", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "mover-without-path",
                       objectPhrase(level.objects[id]) +
                           " has no path, so it stands still: draw one from it with the Path tool",
                       {id}};
    });
}

const Registration<Validator> registration([] { return Validator{62, inspectMovers, true}; });

} // namespace
} // namespace levelweft
