#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectMissingEnds(const Inspection& inspection, Problems& problems) {
    const RoleIndex& roles = inspection.roles;
    const bool hasStart = roles.startOf(inspection.arrival).has_value();
    if (!hasStart || roles.exits.empty()) {
        const QString missing =
            hasStart ? "no exit" : (roles.exits.empty() ? "no spawn and no exit" : "no spawn");
        const QString remedy =
            hasStart ? "an Exit" : (roles.exits.empty() ? "a Player and an Exit" : "a Player");
        problems.push_back({Severity::Notice, hasStart ? "no-exit" : "no-spawn",
                            "the level has " + missing + ", so there is no route to check; place " + remedy});
    }
    if (inspection.analysis && inspection.analysis->field().startsOffItsFloors()) {
        problems.push_back({Severity::Notice, "spawn-off-floor",
                            "the spawn is not on a floor, so the ground counts as being everywhere",
                            roles.spawns});
    }
    if (roles.spawns.size() > 1) {
        problems.push_back(
            {Severity::Notice, "several-spawns",
             QString("the level has %1 spawns; play starts at the first").arg(roles.spawns.size()),
             roles.spawns});
    }
}

const Registration<Validator> registration([] { return Validator{5, inspectMissingEnds}; });

} // namespace
} // namespace levelweft
