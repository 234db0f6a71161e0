#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectUnreachablePickups(const Inspection& inspection, Problems& problems) {
    // When the exit is cut off, many pickups usually are too, and only the exit is reported.
    if (!inspection.analysis || !inspection.analysis->reach().isComplete ||
        !inspection.analysis->reach().findsExit) {
        return;
    }
    ObjectIds lost = inspection.roles.pickups;
    for (const Channel& channel : inspection.roles.channels) {
        lost.insert(lost.end(), channel.keys.begin(), channel.keys.end());
    }
    std::erase_if(lost, [&](ObjectId id) {
        const auto isAbout = [&](const Problem& problem) {
            return std::ranges::count(problem.objects, id) > 0;
        };
        return inspection.analysis->canTouch(id) || std::ranges::count(inspection.arrival.used, id) > 0 ||
               (inspection.roles.keysAndLocks.contains(id) && std::ranges::any_of(problems, isAbout));
    });
    listProblems(problems, lost, "pickups cannot be reached", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "unreachable-pickup",
                       objectPhrase(inspection.level.objects[id]) + " cannot be reached",
                       {id},
                       {},
                       0,
                       removalFix("Remove it", {id})};
    });
}

const Registration<Validator> registration([] { return Validator{40, inspectUnreachablePickups}; });

} // namespace
} // namespace levelweft
