#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

/// The node that gets closest to the exit.
Node closestApproach(Analysis& analysis, const Flood& flood, QPointF exit) {
    return std::ranges::min(flood.order(), {}, [&](Node node) {
        const QPointF offset = analysis.field().grid().pointOf(analysis.graph().positionOf(node)) - exit;
        return QPointF::dotProduct(offset, offset);
    });
}

/// Reports an exit that cannot be reached even with every door open.
void inspectBlockedRoute(const Inspection& inspection, Problems& problems) {
    Analysis* analysis = inspection.analysis;
    if (!analysis || analysis->reach().findsExit || !analysis->reach().isComplete) {
        return;
    }
    const Reach open = analysis->exploreWith(ReachRules::allOpen(inspection.roles));
    if (open.findsExit || !open.isComplete) {
        return;
    }
    const ObjectId exit = inspection.roles.exits.front();
    const Grid& grid = inspection.level.grid;
    const QPointF exitPoint = grid.pointOf(inspection.level.objects[exit].position);
    Problem problem{Severity::Error, "no-route", "there is no route from the spawn to the exit", {exit}};
    problem.place = grid.pointOf(
        analysis->graph().positionOf(closestApproach(*analysis, analysis->scratch(), exitPoint)));
    analysis->field().explainNoRoute(inspection, problem);
    problems.push_back(problem);
}

const Registration<Validator> registration([] { return Validator{10, inspectBlockedRoute}; });

} // namespace
} // namespace levelweft
