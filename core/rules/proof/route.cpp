#include "core/rules/proof/route.h"

namespace levelweft {
namespace {

class RouteBuilder {
public:
    RouteBuilder(Flood& flood, Node start, Inventory inventory)
        : graph_(flood.graph()), flood_(flood), roles_(graph_.field().roles()),
          inventory_(std::move(inventory)), here_(start) {
        route_.trail.points.push_back(graph_.positionOf(start));
    }

    std::optional<Route> quickly(const RoutePlan& plan, const std::vector<bool>& needed) {
        const auto isAnyKey = [&](const Move& move, std::span<const int> gains) {
            return !gains.empty() && isHarmless(move, gains);
        };
        for (std::size_t next = 0; !isFinished_;) {
            const Crossing* choice =
                next < plan.size() && (!plan[next].choice.exit || plan[next].choice.smallDoor >= 0)
                    ? &plan[next].choice
                    : nullptr;
            const auto isChoice = [&](const Move& move, std::span<const int> gains) {
                return choice ? makes(*choice, move, gains) : move.outcome == Move::Exits;
            };
            const auto doorsAhead =
                std::count_if(plan.begin() + static_cast<std::ptrdiff_t>(std::min(next, plan.size())),
                              plan.end(), [](const Leg& leg) { return leg.choice.smallDoor >= 0; });
            const auto isNeeded = [&](int flag) {
                return roles_.flags[flag].smallKeyChange > 0 ? inventory_.smallKeys() < doorsAhead
                                                             : flag < std::ssize(needed) && needed[flag];
            };
            const auto isUseful = [&](const Move& move, std::span<const int> gains) {
                return isChoice(move, gains) ||
                       (isAnyKey(move, gains) && std::ranges::any_of(gains, isNeeded));
            };
            if (!goTo(isUseful) && (hasFailed_ || !goTo(isAnyKey))) {
                return std::nullopt;
            }
            next +=
                choice && std::ranges::all_of(choice->gains, [&](int flag) { return inventory_.has(flag); })
                    ? 1
                    : 0;
        }
        return finished();
    }

    std::optional<Route> directly(const Ending& ending) {
        const auto belongToEnding = [&](std::span<const int> gains) {
            return std::ranges::all_of(gains, [&](int flag) { return ending.inventory.has(flag); });
        };
        const auto hasEverything = [&] { return inventory_.flags() == ending.inventory.flags(); };
        while (!hasEverything() && goTo([&](const Move& move, std::span<const int> gains) {
            return move.outcome == Move::Arrives && !gains.empty() && belongToEnding(gains);
        })) {
        }
        const bool exits = !hasFailed_ && goTo([&](const Move& move, std::span<const int> gains) {
            return move.outcome == Move::Exits && move.to == ending.exit && belongToEnding(gains);
        });
        return exits && hasEverything() ? std::optional(finished()) : std::nullopt;
    }

    std::optional<Route> carefully(const RoutePlan& plan) {
        for (const Leg& leg : plan) {
            safeLandings_ = &leg.keyLandings;
            while (!leg.keyLandings.empty() && goTo([&](const Move& move, std::span<const int> gains) {
                return !gains.empty() && isHarmless(move, gains);
            })) {
            }
            if (hasFailed_ || !goTo([&](const Move& move, std::span<const int> gains) {
                    return makes(leg.choice, move, gains) && move.to == leg.choice.landing &&
                           std::ranges::equal(gains, leg.choice.gains);
                })) {
                return std::nullopt;
            }
        }
        return finished();
    }

private:
    bool spendsKey(std::span<const int> gains) const {
        return std::ranges::any_of(gains, [&](int flag) { return roles_.isSmallDoor(flag); });
    }

    /// Whether a move has the same effect as `choice`, regardless of where it ends.
    bool makes(const Crossing& choice, const Move& move, std::span<const int> gains) const {
        const auto isIn = [](const auto& flags, int flag) {
            return std::ranges::find(flags, flag) != flags.end();
        };
        return (move.outcome == Move::Exits) == choice.exit.has_value() &&
               std::ranges::all_of(choice.gains,
                                   [&](int flag) { return inventory_.has(flag) || isIn(gains, flag); }) &&
               std::ranges::all_of(
                   gains, [&](int flag) { return !roles_.isSmallDoor(flag) || isIn(choice.gains, flag); });
    }

    /// Whether a move may be made on the way to something else.
    bool isHarmless(const Move& move, std::span<const int> gains) const {
        return move.outcome == Move::Arrives &&
               (gains.empty() || (!spendsKey(gains) &&
                                  (!safeLandings_ || std::ranges::binary_search(*safeLandings_, move.to))));
    }

    /// Extends the route by the shortest path to the nearest move that satisfies `isGoal`, and makes that
    /// move. Returns false if there is none.
    template <class IsGoal>
    bool goTo(IsGoal isGoal) {
        std::optional<std::pair<Node, Move>> goal;
        std::uint32_t shortest = std::numeric_limits<std::uint32_t>::max();
        flood_.run(here_, inventory_, [&](Node from, const Move& move, std::span<const int> gains) {
            if (const std::uint32_t total = flood_.distance(from) + move.cost;
                total < shortest && isGoal(move, gains)) {
                goal = {from, move};
                shortest = total;
                // A walk from a little farther on may cost less than this jump.
                flood_.stopBeyond(total);
                return graph_.isOnFoot() ? Flood::Choice::Stop : Flood::Choice::Skip;
            }
            return isHarmless(move, gains) ? Flood::Choice::Take : Flood::Choice::Skip;
        });
        if (!goal) {
            return false;
        }
        const std::vector<Node> path = flood_.pathTo(goal->first);
        for (std::size_t at = 1; at < path.size() && !hasFailed_; ++at) {
            takeCheapest([&](const Move& move, std::span<const int> gains) {
                return move.to == path[at] && isHarmless(move, gains);
            });
        }
        takeCheapest([&](const Move& move, std::span<const int>) {
            return move.action == goal->second.action && move.outcome == goal->second.outcome;
        });
        return !hasFailed_;
    }

    /// Makes the cheapest move from here that satisfies `isWanted`. A key picked up on the way may have
    /// changed the moves since they were searched. If none is left, this sets `hasFailed_`.
    template <class IsWanted>
    void takeCheapest(IsWanted isWanted) {
        const Moves& moves = graph_.movesFrom(here_, inventory_);
        const Move* cheapest = nullptr;
        for (const Move& move : moves.list) {
            cheapest = (!cheapest || move.cost < cheapest->cost) && isWanted(move, moves.gainsOf(move))
                           ? &move
                           : cheapest;
        }
        hasFailed_ = hasFailed_ || !cheapest;
        if (!hasFailed_) {
            take(moves, *cheapest);
        }
    }

    int cellsWalked() const {
        return static_cast<int>((route_.trail.inputs.size() - route_.trail.waits + ticksPerCell / 2) /
                                ticksPerCell);
    }

    /// Adds `move` to the route and updates its statistics. `moves` are all the moves from the current node.
    void take(const Moves& moves, const Move& move) {
        const auto ways =
            std::ranges::count_if(moves.list, [](const Move& other) { return other.outcome != Move::Dies; });
        const bool isJunction = graph_.isOnFoot() && ways > 2;
        route_.decisions += isJunction && !wasAtJunction_ ? 1 : 0;
        wasAtJunction_ = isJunction;

        const Vec3 from = route_.trail.points.back();
        graph_.follow(here_, move.action, inventory_, route_.trail);
        for (const int flag : moves.gainsOf(move)) {
            // A key that is not small is counted by its channel's flag, and not again by its own.
            if (roles_.flags[flag].object && roles_.flags[flag].smallKeyChange == 0) {
                continue;
            }
            if (!roles_.isSmallDoor(flag)) {
                route_.keys.emplace_back(roles_.channelOf(flag), route_.trail.points.back());
            }
            route_.locks += roles_.flags[flag].smallKeyChange <= 0 ? 1 : 0;
        }
        isFinished_ = move.outcome == Move::Exits;
        const Node to = isFinished_ ? here_ : move.to;
        noteRise(from, graph_.riseBetween(here_, isFinished_ && graph_.isOnFoot()
                                                     ? graph_.nodeAt(route_.trail.points.back()).value_or(to)
                                                     : to));
        visited_.resize(std::max<std::size_t>({visited_.size(), here_ + 1, to + 1}));
        visited_[here_] = true;
        route_.backtracking += !isFinished_ && visited_[to] ? cellsWalked() - route_.length : 0;
        route_.length = cellsWalked();
        route_.jumps += move.jumps ? 1 : 0;
        here_ = to;
    }

    /// Consecutive steps up, or consecutive steps down, are merged into one change of storey.
    void noteRise(Vec3 from, float rise) {
        if (rise != 0 && rise * latestRise_ <= 0) {
            route_.storeyChanges.push_back({from});
        }
        if (rise != 0) {
            route_.storeyChanges.back().to = route_.trail.points.back();
        }
        latestRise_ = rise;
    }

    Route finished() {
        std::erase_if(route_.storeyChanges, [&](const StoreyChange& change) {
            return std::abs(change.to.y - change.from.y) < graph_.field().grid().cellSize * 0.9;
        });
        return std::move(route_);
    }

    MoveGraph& graph_;
    Flood& flood_;
    const RoleIndex& roles_;
    Inventory inventory_;
    Node here_;
    Route route_;
    /// The nodes at which a move that takes a key may end. If it is null, keys may be taken anywhere.
    const std::vector<Node>* safeLandings_ = nullptr;
    std::vector<bool> visited_;
    float latestRise_ = 0;
    bool wasAtJunction_ = false;
    bool isFinished_ = false;
    bool hasFailed_ = false;
};

} // namespace

std::optional<Route> quickRoute(Flood& flood, Node start, const Inventory& inventory, const RoutePlan& plan,
                                const std::vector<bool>& needed) {
    return RouteBuilder(flood, start, inventory).quickly(plan, needed);
}

std::optional<Route> directRoute(Flood& flood, Node start, const Inventory& inventory, const Ending& ending) {
    return RouteBuilder(flood, start, inventory).directly(ending);
}

std::optional<Route> carefulRoute(Flood& flood, Node start, const Inventory& inventory,
                                  const RoutePlan& plan) {
    return RouteBuilder(flood, start, inventory).carefully(plan);
}

} // namespace levelweft
