#include "core/rules/proof/analysis.h"

#include "core/base/words.h"

namespace levelweft {
namespace {

/// Studying a channel costs a search of the level, so a level with more of them has only the first studied.
constexpr int mostStudiedChannels = 32;

} // namespace

Analysis::Analysis(std::unique_ptr<Playfield> field, std::unique_ptr<MoveGraph> graph, Node start,
                   const Progress& progress)
    : field_(std::move(field)), graph_(std::move(graph)), start_(start), reached_(*graph_, progress),
      scratch_(*graph_, progress) {
    // One search may visit this many places, and all the rest together twenty times as many.
    const auto objects = static_cast<std::int64_t>(field_->level().objects.count());
    const std::int64_t oneSearch =
        std::max<std::int64_t>(4'000'000, objects * 2) * (graph_->isReversible() ? 1 : 4);
    graph_->setAllowance(oneSearch);
    reach_ = explore(reached_, field_->roles(), start_);
    touched_ = graph_->touched();
    graph_->setAllowance(reach_.isComplete
                             ? std::max<std::int64_t>(oneSearch * 4, std::ssize(reached_.order()) * 20)
                             : oneSearch);
    const bool keysCloseWays = graph_->canKeysCloseWays();
    if (keysCloseWays) {
        graph_->doubtReversibility();
    }
    // The first search took every key that it met, and so may have missed a way that a key closes.
    if (reach_.findsExit || keysCloseWays) {
        solution_ = solve(*graph_, scratch_, start_);
        reach_.findsExit = reach_.findsExit || solution_.plan || !solution_.isComplete;
    } else {
        solution_.isComplete = reach_.isComplete;
    }
    graph_->setAllowance(reach_.isComplete
                             ? std::max<std::int64_t>(oneSearch * 4, std::ssize(reached_.order()) * 60)
                             : oneSearch);
    if (solution_.plan && reach_.isComplete) {
        studyLocks();
    }
    if (solution_.plan) {
        findRoute();
    }
}

void Analysis::findRoute() {
    route_ = buildRoute(*graph_, scratch_, start_, *solution_.plan, needed_);
    // A plan that cannot be followed has met a move with no way back, such as a portal into a closed cell.
    if (!route_ && graph_->isReversible() && !graph_->isExhausted()) {
        graph_->doubtReversibility();
        solution_ = solve(*graph_, scratch_, start_);
        if (solution_.plan) {
            findRoute();
        }
    }
}

Reach Analysis::exploreWith(const ReachRules& rules) {
    return explore(scratch_, field_->roles(), start_, rules);
}

const Reach& Analysis::withAllOpen() {
    if (!allOpen_) {
        const bool allAreOpen = std::ranges::count(reach_.findsKey, false) == 0;
        allOpen_ =
            allAreOpen ? reach_ : exploreWith({.open = std::vector<bool>(reach_.findsKey.size(), true)});
    }
    return *allOpen_;
}

void Analysis::studyLocks() {
    const std::vector<Channel>& channels = field_->roles().channels;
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
        // Each lock with the one side that the search missed, if it missed any.
        std::vector<std::pair<ObjectId, Node>> halfReached;
        for (const ObjectId lock : channels[channel].locks) {
            std::vector<Node> sides = graph_->sidesOf(field_->level().objects[lock].position);
            const auto reachedSides = std::erase_if(sides, [&](Node side) {
                return side == MoveGraph::exitSide ? without.findsExit : scratch_.reached(side);
            });
            if (sides.empty() && reachedSides >= 2) {
                bypassed_.push_back(lock);
            } else if (sides.size() == 1 && reachedSides > 0 && without.findsExit && graph_->isReversible() &&
                       halfReached.size() < mostListed) {
                halfReached.emplace_back(lock, sides.front());
            }
        }
        // A way round may end at the exit before it gets to the door's far side.
        for (const auto& [lock, side] : halfReached) {
            if (explore(scratch_, field_->roles(), side, {.shut = channel}).findsExit) {
                bypassed_.push_back(lock);
            }
        }
    }
}

std::optional<Vec3> Analysis::spareSpot(const Flood& among) const {
    Inventory nothing(field_->roles());
    Moves moves;
    std::optional<Vec3> spot;
    constexpr std::size_t mostTried = 2000;
    for (std::size_t at = among.order().size(), tried = 0; at-- > 1 && tried < mostTried; ++tried) {
        const Node node = among.order()[at];
        const Cell cell = graph_->cellOf(node);
        if (field_->cells().flags(cell) & CellMap::eventful) {
            continue;
        }
        graph_->findMoves(node, nothing, moves);
        const bool isNook =
            !moves.barred && std::ranges::count(moves.list, Move::Arrives, &Move::outcome) == 1;
        if (!spot || isNook) {
            const double lift = field_->movement() == Movement::Track ? 1 : 0;
            spot = field_->grid().positionOf(cell, field_->grid().heightOf(graph_->positionOf(node)) + lift);
        }
        if (isNook) {
            break;
        }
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
