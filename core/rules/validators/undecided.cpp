#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

const char* openQuestionOf(const Analysis& analysis) {
    if (analysis.route()) {
        return "there is a route, but there are too many orders of spending the small keys to rule out a "
               "wrong "
               "one";
    }
    return analysis.mayLackPreciseMoves()
               ? "no plain walk or jump leads to the exit, and there are too many precise ones to try them "
                 "all"
               : "the level is too large or has too many choices to search in full";
}

void inspectUndecided(const Inspection& inspection, Problems& problems) {
    if (!inspection.analysis || inspection.analysis->solution().isComplete) {
        return;
    }
    problems.push_back({Severity::Warning,
                        "undecided",
                        QString("undecided: ") + openQuestionOf(*inspection.analysis),
                        {*inspection.roles.startOf(inspection.arrival)}});
}

const Registration<Validator> registration([] { return Validator{8, inspectUndecided}; });

} // namespace
} // namespace levelweft
