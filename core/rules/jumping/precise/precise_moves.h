#pragma once

#include "core/rules/jumping/body_graph.h"
#include "core/rules/movement/precise_query.h"

namespace levelweft {

/// Searches tick by tick, but only where the graph's moves stop short of a goal. Each way on that it finds is
/// added to the graph, whose cheaper moves then go on from there. So the work depends on how many such places
/// a level has, and not on its size.
PreciseFindings searchForPreciseMoves(BodyGraph& graph, const PreciseQuery& query);

} // namespace levelweft
