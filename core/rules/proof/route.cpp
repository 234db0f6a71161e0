#include "core/rules/proof/route.h"

namespace levelweft {
namespace {

class RouteBuilder {
public:
    RouteBuilder(MoveGraph& graph, Flood& flood, Node start)
        : graph_(graph), flood_(flood), roles_(graph.field().roles()), inventory_(roles_), here_(start) {
        route_.trail.points.push_back(graph.positionOf(start));
    }

    std::optional<Route> build(const std::vector<Milestone>& plan, const std::vector<bool>& needed) {
        const auto isNeededKey = [&](const Move&, std::span<const int> gains) {
            return !spendsKey(gains) && std::ranges::any_of(gains, [&](int flag) {
                return flag < std::ssize(needed) && needed[flag];
            });
        };
        const auto isAnyKey = [&](const Move&, std::span<const int> gains) {
            return !gains.empty() && !spendsKey(gains);
        };
        for (std::size_t next = 0; !isFinished_;) {
            const auto isMilestone = [&](const Move& move, std::span<const int> gains) {
                if (next == plan.size() || move.outcome == Move::Exits) {
                    return next == plan.size() && move.outcome == Move::Exits;
                }
                const Milestone& milestone = plan[next];
                return graph_.isReversible()
                           ? !gains.empty() && gains.front() == milestone.gains.front()
                           : move.to == milestone.node && std::ranges::equal(gains, milestone.gains);
            };
            bool reachedMilestone = false;
            const auto isUseful = [&](const Move& move, std::span<const int> gains) {
                const bool isNext = isMilestone(move, gains);
                reachedMilestone = reachedMilestone || isNext;
                return isNext ||
                       (graph_.isReversible() && move.outcome != Move::Exits && isNeededKey(move, gains));
            };
            if (!goTo(isUseful) && (isLost_ || !graph_.isReversible() || !goTo(isAnyKey))) {
                return std::nullopt;
            }
            next += reachedMilestone ? 1 : 0;
        }
        return std::move(route_);
    }

private:
    bool spendsKey(std::span<const int> gains) const {
        return std::ranges::any_of(gains, [&](int flag) { return roles_.smallKeyChange[flag] < 0; });
    }

    /// On the way to something else, a key may be picked up only where that cannot change what the moves do.
    bool isHarmless(const Move& move, std::span<const int> gains) const {
        return move.outcome == Move::Arrives &&
               (gains.empty() || (graph_.isReversible() && !spendsKey(gains)));
    }

    /// Goes by the shortest way through the nearest move that `isGoal`. False when there is none.
    template <class IsGoal>
    bool goTo(IsGoal isGoal) {
        std::optional<std::pair<Node, Move>> goal;
        std::uint32_t shortest = std::numeric_limits<std::uint32_t>::max();
        flood_.run({here_}, inventory_, [&](Node from, const Move& move, std::span<const int> gains) {
            if (const std::uint32_t total = flood_.distance(from) + move.cost;
                total < shortest && isGoal(move, gains)) {
                goal = {from, move};
                shortest = total;
                // A walk from a little farther on may cost less than this jump.
                flood_.stopBeyond(total);
                return graph_.isReversible() ? Flood::Choice::Stop : Flood::Choice::Skip;
            }
            return isHarmless(move, gains) ? Flood::Choice::Take : Flood::Choice::Skip;
        });
        if (!goal) {
            return false;
        }
        const std::vector<Node> path = flood_.pathTo(goal->first);
        for (std::size_t at = 1; at < path.size() && !isLost_; ++at) {
            takeFirst([&](const Move& move) {
                return move.to == path[at] && isHarmless(move, moves_.gainsOf(move));
            });
        }
        takeFirst([&](const Move& move) {
            return move.action == goal->second.action && move.outcome != Move::Dies;
        });
        return !isLost_;
    }

    /// A key picked up on the way may have changed the moves since they were searched; the route is then
    /// lost.
    template <class IsWanted>
    void takeFirst(IsWanted isWanted) {
        graph_.findMoves(here_, inventory_, moves_);
        const auto move = std::ranges::find_if(moves_.list, isWanted);
        isLost_ = isLost_ || move == moves_.list.end();
        if (!isLost_) {
            take(*move);
        }
    }

    /// `move` is one of `moves_`, which are those from here.
    void take(const Move& move) {
        const auto ways =
            std::ranges::count_if(moves_.list, [](const Move& other) { return other.outcome != Move::Dies; });
        const bool isJunction = graph_.isReversible() && ways > 2;
        route_.decisions += isJunction && !std::exchange(wasAtJunction_, isJunction) ? 1 : 0;
        wasAtJunction_ = isJunction;

        const std::size_t ticksBefore = route_.trail.inputs.size();
        graph_.follow(here_, move.action, inventory_, route_.trail);
        const auto cells =
            static_cast<int>((route_.trail.inputs.size() - ticksBefore + ticksPerCell / 2) / ticksPerCell);
        for (const int flag : moves_.gainsOf(move)) {

            if (roles_.smallKeyChange[flag] >= 0) {
                route_.keys.emplace_back(roles_.channelOf(flag), route_.trail.points.back());
            }
            route_.locks += roles_.smallKeyChange[flag] <= 0 ? 1 : 0;
        }
        visited_.resize(std::max<std::size_t>({visited_.size(), here_ + 1, move.to + 1}));
        visited_[here_] = true;
        isFinished_ = move.outcome == Move::Exits;
        route_.length += cells;
        route_.backtracking += !isFinished_ && visited_[move.to] ? cells : 0;
        route_.jumps += move.jumps ? 1 : 0;
        here_ = move.to;
    }

    MoveGraph& graph_;
    Flood& flood_;
    const RoleIndex& roles_;
    Inventory inventory_;
    Node here_;
    Route route_;
    Moves moves_;
    std::vector<bool> visited_;
    bool wasAtJunction_ = false;
    bool isFinished_ = false;
    bool isLost_ = false;
};

} // namespace

std::optional<Route> buildRoute(MoveGraph& graph, Flood& flood, Node start,
                                const std::vector<Milestone>& plan, const std::vector<bool>& needed) {
    return RouteBuilder(graph, flood, start).build(plan, needed);
}

} // namespace levelweft
