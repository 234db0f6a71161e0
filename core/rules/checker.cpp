#include "core/rules/checker.h"

#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr double mostMappedCells = 16'000'000;

/// Searches the level from its start. If the player cannot stand there, adds a problem to `report` and
/// returns null.
std::unique_ptr<Analysis> analyze(Playfield& field, const CheckOptions& options, Report& report) {
    const ObjectId spawn = *field.roles().startOf(options.arrival);
    std::unique_ptr<MoveGraph> graph = field.makeGraph();
    const Result<Node> start = graph->nodeAt(field.level().objects[spawn].position);
    if (!start) {
        const QString what = options.arrival.at ? objectPhrase(field.level().objects[spawn]) : "the spawn";
        report.problems.push_back({Severity::Error,
                                   "spawn-blocked",
                                   "there is no route: " + what + ' ' + start.error().cause,
                                   {spawn}});
        return nullptr;
    }
    auto analysis = std::make_unique<Analysis>(std::move(graph), *start,
                                               Inventory(field.roles(), options.arrival), options.progress);
    if (analysis->route() && analysis->usesPreciseMoves()) {
        report.problems.push_back(
            {Severity::Warning,
             "needs-precision",
             "no plain walk or jump leads to the exit; the route needs precise steering",
             {spawn}});
    }
    return analysis;
}

int countDeadEnds(Analysis& analysis) {
    MoveGraph& graph = analysis.graph();
    const RoleIndex& roles = analysis.field().roles();
    Inventory everything(roles);
    for (int channel = 0; channel < std::ssize(roles.channels); ++channel) {
        everything.gain(channel);
    }
    std::vector<Node> passedThrough = {analysis.start()};
    for (const auto& [portal, twin] : roles.twins) {
        passedThrough.push_back(
            graph.nodeAt(analysis.field().level().objects[portal].position).value_or(analysis.start()));
    }
    std::ranges::sort(passedThrough);
    return static_cast<int>(std::ranges::count_if(analysis.reached().order(), [&](Node node) {
        const auto survives = [](const Move& move) { return move.outcome != Move::Dies; };
        return std::ranges::count_if(graph.movesFrom(node, everything).list, survives) == 1 &&
               !std::ranges::binary_search(passedThrough, node);
    }));
}

std::optional<DistanceMap> mapDistances(Analysis& analysis) {
    const RoleIndex& roles = analysis.field().roles();
    const auto [low, high] = analysis.field().bounds();
    // A platformer's player can stand one cell above the top of the level.
    const Cell size = high - low + Cell{1, 2};
    if (static_cast<double>(size.u) * size.v > mostMappedCells || analysis.field().isSparse() ||
        !analysis.reach().isComplete) {
        return std::nullopt;
    }
    DistanceMap map{low, size.u, size.v};
    for (Cell cell; cell.v < size.v; ++cell.v) {
        for (cell.u = 0; cell.u < size.u; ++cell.u) {
            map.distances.push_back(analysis.graph().isStandingRoom(low + cell) ? DistanceMap::unreachable
                                                                                : DistanceMap::noRoom);
        }
    }
    const auto mark = [&](Cell cell, std::int32_t distance) {
        if (const Cell at = cell - map.corner; at.u >= 0 && at.v >= 0 && at.u < size.u && at.v < size.v) {
            map.distances[static_cast<std::size_t>(at.v) * size.u + at.u] = distance;
        }
    };
    // The player never rests on an exit or a portal, so those cells must not be shown as unreachable.
    for (const ObjectId exit : roles.exits) {
        mark(analysis.field().grid().cellOf(analysis.field().level().objects[exit].position),
             DistanceMap::noRoom);
    }
    for (const auto& [portal, twin] : roles.twins) {
        mark(analysis.field().grid().cellOf(analysis.field().level().objects[portal].position),
             DistanceMap::noRoom);
    }
    for (const Node node : analysis.reached().order()) {
        if (analysis.graph().isAtRest(node)) {
            mark(analysis.graph().cellOf(node), static_cast<std::int32_t>(analysis.reached().distance(node)));
        }
    }
    return map;
}

Verdict verdictOf(const Analysis& analysis) {
    const Solution& solution = analysis.solution();
    if (!solution.isComplete) {
        return Verdict::Undecided;
    }
    return analysis.route() && solution.strandingDoors.empty() ? Verdict::Finishable : Verdict::Unfinishable;
}

} // namespace

void Report::setRoute(std::optional<Route> found, const RoleIndex& roles) {
    route = std::move(found);
    keyOrder.clear();
    if (!route) {
        return;
    }
    for (const auto& [channel, position] : route->keys) {
        keyOrder += roles.channels[channel].keyKind();
    }
    const double score = route->length / 20.0 + route->decisions / 2.0 + route->backtracking / 20.0 +
                         route->jumps / 2.0 + route->locks * 3.0 + static_cast<double>(roles.enemyCount);
    difficulty = std::round(score * 10) / 10;
}

Report check(const Level& level, const Palette& palette, CheckOptions options) {
    const RoleIndex roles(level, palette);
    Report report;
    std::unique_ptr<Playfield> field;
    std::unique_ptr<Analysis> analysis;
    if (roles.startOf(options.arrival) && !roles.exits.empty()) {
        options.index.update(level);
        field = Playfield::of({level, std::move(options.index), palette, roles, options.path});
    }
    report.movement = field ? field->movement() : movementOf(level, palette);
    const auto& validators = registered<Validator>();
    std::vector<Problems> foundAlone(validators.size());
    const auto search = [&] {
        if (const std::optional<Error> obstacle = field ? field->whyUnprovable() : std::nullopt) {
            report.verdict = Verdict::Undecided;
            report.problems.push_back({Severity::Warning, "undecided", "undecided: " + obstacle->text()});
        } else if (field) {
            analysis = analyze(*field, options, report);
            report.verdict = analysis ? verdictOf(*analysis) : Verdict::Unfinishable;
        }
    };
    const auto inspectAlone = [&] {
        PrefabTable own(palette);
        for (std::size_t at = 0; at < validators.size() && !options.progress.cancelled(); ++at) {
            if (validators[at].runsDuringSearch) {
                validators[at].inspect({level, own, roles, options.path, nullptr, options.arrival},
                                       foundAlone[at]);
            }
        }
    };
    parallelFor(2, [&](std::size_t task) { task == 0 ? search() : inspectAlone(); });
    if (analysis) {
        report.setRoute(analysis->route(), analysis->field().roles());
    }
    PrefabTable prefabs(palette);
    for (std::size_t at = 0; at < validators.size(); ++at) {
        if (options.progress.cancelled()) {
            return {.verdict = Verdict::Undecided};
        }
        if (validators[at].runsDuringSearch) {
            std::ranges::move(foundAlone[at], std::back_inserter(report.problems));
        } else {
            validators[at].inspect({level, prefabs, roles, options.path, analysis.get(), options.arrival},
                                   report.problems);
        }
    }
    std::ranges::stable_sort(report.problems, {}, &Problem::severity);
    if (analysis) {
        report.deadEnds =
            analysis->graph().isOnFoot() && analysis->reach().isComplete ? countDeadEnds(*analysis) : 0;
        report.distances = options.wantsDistances ? mapDistances(*analysis) : std::nullopt;
    }
    return report;
}

} // namespace levelweft
