#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectPortals(const Inspection& inspection, Problems& problems) {
    listProblems(problems, inspection.roles.unpairedPortals, "portals are not in pairs", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "portal-unpaired",
                       objectPhrase(inspection.level.objects[id]) +
                           " leads nowhere: a portal needs exactly one twin",
                       {id},
                       {},
                       0,
                       removalFix("Remove it", {id})};
    });
}

const Registration<Validator> registration([] { return Validator{60, inspectPortals}; });

} // namespace
} // namespace levelweft
