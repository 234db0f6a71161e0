#include "core/rules/checker.h"

#include "core/base/registry.h"
#include "core/rules/movement/jumping.h"
#include "core/rules/playfield/sparse_lines.h"
#include "core/rules/proof/analysis.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr double mostMappedCells = 16'000'000;

/// Adds a problem instead when the spawn is no place to start from.
std::unique_ptr<Analysis> analyze(const Level& level, const Palette& palette, const RoleIndex& roles,
                                  CheckOptions& options, Report& report) {
    options.index.update(level);
    auto field =
        std::make_unique<Playfield>(level, std::move(options.index), palette, roles, report.movement);
    std::unique_ptr<MoveGraph> graph = MoveGraph::of(*field);
    const ObjectId spawn = roles.spawns.front();
    const Result<Node> start = graph->nodeAt(level.objects[spawn].position);
    if (!start) {
        report.problems.push_back({Severity::Error,
                                   "spawn-blocked",
                                   "there is no route: the spawn " + start.error().cause,
                                   {spawn}});
        return nullptr;
    }
    return std::make_unique<Analysis>(std::move(field), std::move(graph), *start, options.progress);
}

int countDeadEnds(Analysis& analysis) {
    MoveGraph& graph = analysis.graph();
    const RoleIndex& roles = analysis.field().roles();
    Inventory everything(roles);
    for (int channel = 0; channel < std::ssize(roles.channels); ++channel) {
        everything.gain(channel);
    }
    Moves moves;
    return static_cast<int>(std::ranges::count_if(analysis.reached().order(), [&](Node node) {
        graph.findMoves(node, everything, moves);
        const auto isOnPortal = [&] {
            return !roles.twins.empty() &&
                   analysis.field().portalFrom(graph.cellOf(node),
                                               analysis.field().grid().heightOf(graph.positionOf(node)));
        };
        return node != analysis.start() && !isOnPortal() &&
               std::ranges::count_if(moves.list,
                                     [](const Move& move) { return move.outcome != Move::Dies; }) == 1;
    }));
}

std::optional<DistanceMap> mapDistances(Analysis& analysis) {
    const RoleIndex& roles = analysis.field().roles();
    // A platformer's player can stand one cell above the top of the level.
    const Cell size = roles.high - roles.low + Cell{1, 2};
    if (static_cast<double>(size.u) * size.v > mostMappedCells || isSparse(analysis.field()) ||
        !analysis.reach().isComplete) {
        return std::nullopt;
    }
    DistanceMap map{roles.low, size.u, size.v};
    for (Cell cell; cell.v < size.v; ++cell.v) {
        for (cell.u = 0; cell.u < size.u; ++cell.u) {
            map.distances.push_back(analysis.graph().isStandingRoom(roles.low + cell)
                                        ? DistanceMap::unreachable
                                        : DistanceMap::noRoom);
        }
    }
    const auto mark = [&](Cell cell, std::int32_t distance) {
        if (const Cell at = cell - roles.low; at.u >= 0 && at.v >= 0 && at.u < size.u && at.v < size.v) {
            map.distances[static_cast<std::size_t>(at.v) * size.u + at.u] = distance;
        }
    };
    // Nobody rests on an exit or on the near end of a portal, but they are not out of reach.
    for (const ObjectId exit : roles.exits) {
        mark(analysis.field().grid().cellOf(analysis.field().level().objects[exit].position),
             DistanceMap::noRoom);
    }
    for (const auto& [portal, twin] : roles.twins) {
        mark(analysis.field().grid().cellOf(analysis.field().level().objects[portal].position),
             DistanceMap::noRoom);
    }
    for (const Node node : analysis.reached().order()) {
        mark(analysis.graph().cellOf(node), static_cast<std::int32_t>(analysis.reached().distance(node)));
    }
    return map;
}

void addRoute(Analysis& analysis, Report& report) {
    const RoleIndex& roles = analysis.field().roles();
    report.route = analysis.route();
    if (!report.route) {
        return;
    }
    const Route& route = *report.route;
    for (const auto& [channel, position] : route.keys) {
        report.keyOrder += roles.channels[channel].keyKind();
    }
    const double score = route.length / 20.0 + route.decisions / 2.0 + route.backtracking / 20.0 +
                         route.jumps / 2.0 + route.locks * 3.0 + static_cast<double>(roles.enemyCount);
    report.difficulty = std::round(score * 10) / 10;
}

Verdict verdictOf(const Analysis& analysis) {
    const Solution& solution = analysis.solution();
    if (!solution.isComplete) {
        return Verdict::Undecided;
    }
    return solution.plan && solution.strandingDoors.empty() ? Verdict::Finishable : Verdict::Unfinishable;
}

} // namespace

Report check(const Level& level, const Palette& palette, CheckOptions options) {
    Report report{.movement = options.movement ? *options.movement : movementOf(level, palette)};
    const RoleIndex roles(level, palette);
    std::unique_ptr<Analysis> analysis;
    if (!roles.spawns.empty() && !roles.exits.empty()) {
        analysis = analyze(level, palette, roles, options, report);
        report.verdict = analysis ? verdictOf(*analysis) : Verdict::Unfinishable;
    }
    if (analysis && analysis->solution().plan) {
        addRoute(*analysis, report);
    }
    PrefabTable prefabs(palette);
    for (const Validator& validator : registered<Validator>()) {
        if (options.progress.cancelled()) {
            return {.verdict = Verdict::Undecided};
        }
        validator.inspect({level, prefabs, roles, options.path, analysis.get()}, report.problems);
    }
    std::ranges::stable_sort(report.problems, {}, &Problem::severity);
    if (analysis) {
        report.deadEnds = report.movement != Movement::Platformer && analysis->reach().isComplete
                              ? countDeadEnds(*analysis)
                              : 0;
        report.distances = options.wantsDistances ? mapDistances(*analysis) : std::nullopt;
    }
    return report;
}

std::vector<Trail> jumpsFrom(const Level& level, const SpatialIndex& index, const Palette& palette,
                             Cell cell) {
    Playfield field(level, index, palette, RoleIndex(level, palette), Movement::Platformer);
    Jumping physics(field);
    const Result<Body> start = physics.placed(cell);
    std::vector<Trail> trails;
    for (int direction = -1; start && direction <= 1; ++direction) {
        Body body = *start;
        Inventory nothing(field.roles());
        Events events;
        Trail& trail = trails.emplace_back();
        const auto step = [&](bool jumps) {
            trail.points.push_back(level.grid.positionAt(body.point(level.grid)));
            physics.step(body, {static_cast<std::int8_t>(direction * fullSpeed), 0, jumps}, nothing, events);
        };
        // From the very edge, if this is one.
        const auto isSupported = [&](int shift) {
            return physics.collides(body.x + direction * shift, body.y - 1, nothing, events);
        };
        for (int tick = 0; tick < ticksPerCell && !isSupported(unitsPerCell) && isSupported(fullSpeed);
             ++tick) {
            step(false);
        }
        for (int tick = 0; tick < physics.jumpTicks() * 3 && !events.died && !events.teleported &&
                           (tick == 0 || !body.isGrounded());
             ++tick) {
            step(tick == 0);
        }
    }
    return trails;
}

} // namespace levelweft
