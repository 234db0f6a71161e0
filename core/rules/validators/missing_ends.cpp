#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectMissingEnds(const Inspection& inspection, Problems& problems) {
    const RoleIndex& roles = inspection.roles;
    if (roles.spawns.empty() || roles.exits.empty()) {
        const QString missing =
            roles.spawns.empty() ? (roles.exits.empty() ? "no spawn and no exit" : "no spawn") : "no exit";
        problems.push_back(
            {Severity::Notice, roles.spawns.empty() ? "no-spawn" : "no-exit",
             "the level has " + missing + ", so there is no route to check; place " +
                 (roles.spawns.empty() ? (roles.exits.empty() ? "a Player and an Exit" : "a Player")
                                       : "an Exit")});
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
