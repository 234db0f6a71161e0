#include "core/rules/proof/analysis.h"

#include "core/base/words.h"
#include "core/rules/movement/precise_query.h"

namespace levelweft {
namespace {

/// Studying a channel costs a search of the level, so only this many are studied.
constexpr int mostStudiedChannels = 32;
/// The budget for a level that is too large to search in full, where the search heads straight for the exit.
constexpr std::int64_t budgetForAimedSearch = 400'000;

} // namespace

Analysis::Analysis(std::unique_ptr<MoveGraph> graph, Node start, Inventory inventory,
                   const Progress& progress)
    : graph_(std::move(graph)), start_(start), inventory_(std::move(inventory)), reached_(*graph_, progress),
      scratch_(*graph_, progress) {
    search();
    if (!route_ && reach_.isComplete) {
        searchPrecisely();
    }
}

void Analysis::searchPrecisely() {
    const RoleIndex& roles = field().roles();
    PreciseQuery query{start_, inventory_, roles.exits, true, {}, scratch_.progress()};
    for (const Channel& channel : roles.channels) {
        if (!channel.locks.empty()) {
            std::ranges::copy(channel.keys, std::back_inserter(query.goals));
        }
    }
    const auto isExit = [&](ObjectId goal) { return !roles.keysAndLocks.contains(goal); };
    PreciseFindings found;
    for (const auto scope : {PreciseQuery::Scope::Frontier, PreciseQuery::Scope::EachRoom}) {
        query.scope = scope;
        found = graph_->addPreciseMoves(query);
        if (found.hasAddedMoves) {
            usesPreciseMoves_ = true;
            search();
        }
        if (route_ || !found.isComplete || std::ranges::none_of(found.goalsInReach, isExit)) {
            break;
        }
    }
    mayLackPreciseMoves_ = !route_ && !found.isComplete;
    const bool mayNeedKeyLeft =
        hasUntriedKeyChoices_ && found.standsOnLock && std::ranges::any_of(found.goalsInReach, isExit);
    if (mayLackPreciseMoves_ || (!route_ && mayNeedKeyLeft)) {
        reach_.isComplete = solution_.isComplete = false;
    }
    graph_->setBudget(graph_->budgetForLaterSearches(std::ssize(reached_.order())));
}

void Analysis::search() {
    zones_.emplace(*graph_);
    solution_ = {};
    hasUntriedKeyChoices_ = false;
    graph_->setBudget(graph_->budgetForOneSearch());
    reach_ = explore(reached_, start_, inventory_);
    const auto renewBudget = [&] {
        graph_->setBudget(reach_.isComplete ? graph_->budgetForLaterSearches(std::ssize(reached_.order()))
                                            : budgetForAimedSearch);
    };
    renewBudget();
    if (reach_.findsExit && reach_.isComplete) {
        analyzeLocks();
    }
    renewBudget();
    findRoute();
    reach_.findsExit = reach_.findsExit || route_;
    if (!route_) {
        bypassed_.clear();
    }
    renewBudget();
}

void Analysis::findRoute() {
    const RoleIndex& roles = field().roles();
    if (!reach_.isComplete) {
        scratch_.aimAt(field().grid().cellOf(field().level().objects[roles.exits.front()].position));
    }
    // Without small doors nothing can strand the player, so any way that is found settles it.
    if ((reach_.findsExit || !reach_.isComplete) && roles.smallDoorCount() == 0) {
        route_ = quickRoute(scratch_, start_, inventory_, {}, needed_);
    }
    solution_.isComplete = route_ || (reach_.isComplete && !reach_.findsExit);
    if (!solution_.isComplete) {
        solution_ = solveWith(Situations::Keys::Taken);
    }
    // So far every key was taken on sight, which may have closed the only way.
    if (!route_ && reach_.isComplete && (solution_.plan || graph_->canKeysCloseWays())) {
        Solution exact = solveWith(Situations::Keys::Chosen);
        hasUntriedKeyChoices_ = !exact.isComplete;
        if (exact.isComplete || exact.plan || solution_.plan) {
            solution_ = std::move(exact);
        }
    }
    solution_.isComplete = solution_.isComplete && (route_ || !solution_.plan);
    scratch_.aimAt(std::nullopt);
}

Solution Analysis::solveWith(Situations::Keys keys) {
    Situations situations(*zones_, keys, scratch_.progress());
    Solution solution = solve(situations, start_, inventory_);
    if (solution.plan) {
        graph_->setBudget(graph_->budgetForLaterSearches(std::ssize(reached_.order())));
        route_ = quickRoute(scratch_, start_, inventory_, *solution.plan, needed_);
    }
    if (solution.plan && !route_) {
        route_ = carefulRoute(scratch_, start_, inventory_, *solution.plan);
    }
    return solution;
}

ObjectIds Analysis::unreachableExits() {
    const RoleIndex& roles = field().roles();
    ObjectIds exits = reach_.isComplete && roles.exits.size() > 1 ? roles.exits : ObjectIds();
    Endings endings;
    if (!exits.empty() && roles.smallDoorCount() > 0) {
        Situations situations(*zones_, Situations::Keys::Taken, scratch_.progress());
        endings = endingsFrom(situations, start_, inventory_);
    }
    std::erase_if(exits, [&](ObjectId exit) {
        return canTouch(exit) &&
               (!endings.isComplete || std::ranges::count(endings.list, exit, &Ending::exit) > 0);
    });
    return exits;
}

Reach Analysis::exploreWith(const ReachRules& rules) {
    return explore(scratch_, start_, inventory_, rules);
}

const Reach& Analysis::withAllOpen() {
    if (!allOpen_) {
        const bool allAreOpen = std::ranges::count(reach_.findsKey, false) == 0;
        allOpen_ = allAreOpen ? reach_ : exploreWith(ReachRules::allOpen(field().roles()));
    }
    return *allOpen_;
}

void Analysis::analyzeLocks() {
    const std::vector<Channel>& channels = field().roles().channels;
    const ObjectIds& exits = field().roles().exits;
    needed_.resize(channels.size());
    for (int channel = 0; channel < std::min<int>(mostStudiedChannels, static_cast<int>(channels.size()));
         ++channel) {
        if (channels[channel].locks.empty()) {
            continue;
        }
        const Reach without = exploreWith({.shut = channel});
        needed_[channel] = without.isComplete && !without.findsExit;
        if (needed_[channel] && channels[channel].locks.size() == 1) {
            continue;
        }
        // The locks of which the search reached all sides but one, each with the side that it missed.
        std::vector<std::pair<ObjectId, Node>> halfReached;
        for (const ObjectId lock : channels[channel].locks) {
            const Vec3 position = field().level().objects[lock].position;
            const auto isReachedExit = [&](ObjectId id) {
                return without.touched[id] && std::ranges::binary_search(exits, id);
            };
            const Area beside = Area::around(field().grid().pointOf(position), field().grid().cellSize * 1.5);
            std::vector<Node> sides = graph_->sidesOf(position);
            const auto reachedSides = std::erase_if(sides, [&](Node side) {
                return side == MoveGraph::exitSide
                           ? std::ranges::any_of(field().index().within(beside), isReachedExit)
                           : scratch_.reached(side);
            });
            if (sides.empty() && reachedSides >= 2) {
                bypassed_.push_back(lock);
            } else if (sides.size() == 1 && sides.front() != MoveGraph::exitSide && reachedSides > 0 &&
                       without.findsExit && graph_->isOnFoot() && halfReached.size() < mostListed) {
                halfReached.emplace_back(lock, sides.front());
            }
        }
        // The search stops at exits, so a way round a door may reach the exit without ever reaching the
        // door's far side.
        for (const auto& [lock, side] : halfReached) {
            const Reach beyond = explore(scratch_, side, inventory_, {.shut = channel});
            if (std::ranges::any_of(
                    exits, [&](ObjectId exit) { return without.touched[exit] && beyond.touched[exit]; })) {
                bypassed_.push_back(lock);
            }
        }
    }
}

std::optional<Vec3> Analysis::spareSpot(const Flood& among) const {
    Inventory emptyInventory(field().roles());
    std::optional<Vec3> spot;
    constexpr std::size_t mostTried = 2000;
    for (std::size_t at = among.order().size(), tried = 0; at-- > 1 && tried < mostTried; ++tried) {
        const Node node = among.order()[at];
        const std::optional<Vec3> free = graph_->spotForItem(node);
        if (!free) {
            continue;
        }
        const Moves& moves = graph_->movesFrom(node, emptyInventory);
        if (moves.closedLocks.empty() && std::ranges::count(moves.list, Move::Arrives, &Move::outcome) == 1) {
            return free;
        }
        spot = spot ? spot : free;
    }
    return spot;
}

void listProblems(Problems& problems, const ObjectIds& ids, const QString& others,
                  const std::function<Problem(ObjectId)>& describe) {
    for (std::size_t at = 0; at < std::min(ids.size(), mostListed); ++at) {
        problems.push_back(describe(ids[at]));
    }
    if (ids.size() > mostListed) {
        const Problem last = problems.back();
        problems.push_back(
            {last.severity,
             last.code,
             "and " + counted(static_cast<qint64>(ids.size() - mostListed), "more", "more") + ' ' + others,
             {ids.begin() + mostListed, ids.end()}});
    }
}

} // namespace levelweft
