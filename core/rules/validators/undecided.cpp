#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectUndecided(const Inspection& inspection, Problems& problems) {
    if (!inspection.analysis || inspection.analysis->solution().isComplete) {
        return;
    }
    const char* const question = inspection.analysis->route()
                                     ? "there is a route, but there are too many orders of spending the "
                                       "small keys to rule out a wrong one"
                                     : "the level is too large or has too many choices to search in full";
    problems.push_back({Severity::Warning,
                        "undecided",
                        QString("undecided: ") + question,
                        {*inspection.roles.startOf(inspection.arrival)}});
}

const Registration<Validator> registration([] { return Validator{8, inspectUndecided}; });

} // namespace
} // namespace levelweft
