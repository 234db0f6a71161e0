#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectMissingEnds(const Inspection& inspection, Problems& problems) {
    const Cast& cast = inspection.cast;
    if (cast.spawns.empty() || cast.exits.empty()) {
        const QString missing =
            cast.spawns.empty() ? (cast.exits.empty() ? "no spawn and no exit" : "no spawn") : "no exit";
        problems.push_back(
            {Severity::Notice, cast.spawns.empty() ? "no-spawn" : "no-exit",
             "the level has " + missing + ", so there is no route to check; place " +
                 (cast.spawns.empty() ? (cast.exits.empty() ? "a Player and an Exit" : "a Player")
                                      : "an Exit")});
    }
    if (cast.spawns.size() > 1) {
        problems.push_back(
            {Severity::Notice, "several-spawns",
             QString("the level has %1 spawns; play starts at the first").arg(cast.spawns.size()),
             cast.spawns});
    }
}

const Registration<Validator> registration([] { return Validator{5, inspectMissingEnds}; });

} // namespace
} // namespace levelweft
