#include "core/rules/world/world_search.h"

namespace levelweft {
namespace {

/// Work is counted in belongings compared or copied. This much takes about a second.
constexpr std::int64_t worldBudget = 400'000'000;
/// Once there is a route, the rest of the search only looks for warnings.
constexpr std::int64_t budgetAfterRoute = 60'000'000;
constexpr std::int64_t workOfAState = 1000;
constexpr std::int64_t workOfAComparison = 8;
constexpr std::int64_t workOfACopy = 8;

} // namespace

WorldSearch::WorldSearch(const World& world, const Progress& progress, std::set<Belongings::Item> avoided)
    : world_(world), progress_(progress), avoided_(std::move(avoided)), visits_(progress),
      findings_(world.levels().size()), isComplete_(avoided_.empty()), budget_(worldBudget) {
    add({.level = world.start(), .belongings = std::make_shared<const Belongings>()});
}

void WorldSearch::add(State state) {
    budget_ -= workOfAState;
    waiting_.emplace(state.gains, -std::ssize(states_));
    states_.push_back(std::move(state));
}

void WorldSearch::run() {
    while (!waiting_.empty() && budget_ > 0 && !progress_.cancelled()) {
        const auto number = static_cast<std::size_t>(-waiting_.top().second);
        waiting_.pop();
        expand(number);
    }
    isComplete_ = isComplete_ && waiting_.empty() && !progress_.cancelled();
}

/// Whether `one` is at least as good as `other`. More keys never hurt, but an open small door has cost a key.
/// That is harmless only if all the level's doors were opened with its own keys. Even then a player who has
/// no key left is not dominated, because they may be stranded.
bool WorldSearch::dominates(const Belongings& one, const Belongings& other) {
    budget_ -= workOfAComparison;
    if (&one == &other) {
        return true;
    }
    if (one.used().size() < other.used().size() || one.carriedSmallKeys() < other.carriedSmallKeys()) {
        return false;
    }
    budget_ -= std::ssize(one.used()) + std::ssize(one.carried());
    if (!std::ranges::includes(one.used(), other.used()) ||
        !std::ranges::includes(one.carried(), other.carried(), std::less())) {
        return false;
    }
    std::vector<Belongings::Item> more;
    std::ranges::set_difference(one.used(), other.used(), std::back_inserter(more));
    return std::ranges::all_of(more, [&](const Belongings::Item& item) {
        const LevelLinks& links = world_[item.first].links;
        if (!std::ranges::binary_search(links.smallDoors, item.second)) {
            return true;
        }
        const ObjectIds used = one.usedIn(item.first);
        const auto doors = static_cast<int>(links.smallDoors.size());
        return countAmong(links.smallDoors, used) == doors && countAmong(links.ownSmallKeys, used) >= doors &&
               other.arrivalIn(item.first, links, {}).smallKeys > 0;
    });
}

void WorldSearch::expand(std::size_t number) {
    State& state = states_[number];
    Findings& findings = findings_[state.level];
    std::vector<std::size_t>& frontier = findings.entrances[state.entrance];
    const auto better = std::ranges::find_if(frontier, [&](std::size_t candidate) {
        return dominates(*states_[candidate].belongings, *state.belongings);
    });
    if (better != frontier.end()) {
        state.dominatedBy = *better;
        return;
    }
    std::erase_if(frontier, [&](std::size_t candidate) {
        return dominates(*state.belongings, *states_[candidate].belongings);
    });
    frontier.push_back(number);
    findings.firstState = findings.firstState.value_or(number);

    const WorldLevel& level = world_[state.level];
    state.visit = visits_.visit(level, state.belongings->arrivalIn(state.level, level.links, state.entrance));
    const Result<Departures>& found = *state.visit->found;
    isComplete_ = isComplete_ && !level.problem && (!found || found->isComplete);
    for (std::size_t departure = 0; departure < state.visit->departures().size(); ++departure) {
        depart(number, departure);
    }
}

void WorldSearch::depart(std::size_t number, std::size_t departure) {
    State& state = states_[number];
    const Departure& way = state.visit->departures()[departure];
    const LevelLinks& links = world_[state.level].links;
    const ExitLink& exit = *std::ranges::find(links.exits, way.exit, &ExitLink::id);
    if (!avoided_.empty() &&
        std::ranges::any_of(way.used, [&](ObjectId id) { return avoided_.contains({state.level, id}); })) {
        return;
    }
    findings_[state.level].takenExits.insert(exit.id);
    if (exit.isLast()) {
        state.finishes = true;
        budget_ = winningState_ ? budget_ : std::min(budget_, budgetAfterRoute);
        winningState_ = winningState_.value_or(number);
    } else if (const std::optional<int> next = world_.find(exit.next)) {
        const auto gained = static_cast<int>(way.used.size() - state.visit->arrival.used.size());
        State after{*next, world_[*next].links.entrance(exit.entry), state.belongings};
        if (gained > 0 || !world_.areOnOneLoop(state.level, *next)) {
            Belongings belongings = *state.belongings;
            belongings.leave(state.level, links, way.used, way.smallKeys + state.visit->spareSmallKeys);
            budget_ -= (std::ssize(belongings.used()) + std::ssize(belongings.carried())) * workOfACopy;
            after = stateBeyond(state, exit, *next, std::move(belongings));
        }
        after.gains = state.gains + gained;
        after.parent = number;
        after.departure = departure;
        add(std::move(after));
    }
}

WorldSearch::State WorldSearch::stateBeyond(const State& from, const ExitLink& exit, int next,
                                            Belongings belongings) const {
    if (!world_.areOnOneLoop(from.level, next)) {
        belongings.forgetLevels();
    }
    return {next, world_[next].links.entrance(exit.entry),
            std::make_shared<const Belongings>(std::move(belongings))};
}

void WorldSearch::bypassExit(int level, const ExitLink& exit) {
    const State* richest = nullptr;
    for (const auto& [entrance, numbers] : findings_[level].entrances) {
        for (const std::size_t number : numbers) {
            richest = !richest || states_[number].gains > richest->gains ? &states_[number] : richest;
        }
    }
    const LevelLinks& links = world_[level].links;
    Belongings belongings = *richest->belongings;
    Arrival taken = belongings.arrivalIn(level, links, {});
    for (const LevelLinks::CarriedKey& key : links.carriedKeys) {
        if (std::ranges::count(taken.used, key.id) == 0) {
            taken.used.push_back(key.id);
            taken.smallKeys += key.isSmall ? 1 : 0;
        }
    }
    belongings.leave(level, links, taken.used, taken.smallKeys);
    State after = stateBeyond(*richest, exit, *world_.find(exit.next), std::move(belongings));
    after.gains = richest->gains;
    add(std::move(after));
}

std::vector<bool> WorldSearch::winnableStates() const {
    std::vector<std::vector<std::size_t>> replaced(states_.size());
    std::vector<std::size_t> waiting;
    for (std::size_t number = 0; number < states_.size(); ++number) {
        const State& state = states_[number];
        if (state.dominatedBy) {
            replaced[*state.dominatedBy].push_back(number);
        } else if (state.finishes || !state.visit || world_[state.level].problem ||
                   (*state.visit->found && !(*state.visit->found)->isComplete)) {
            waiting.push_back(number);
        }
    }
    std::vector<bool> isWinnable(states_.size());
    while (!waiting.empty()) {
        const std::size_t number = waiting.back();
        waiting.pop_back();
        if (!isWinnable[number]) {
            isWinnable[number] = true;
            waiting.insert(waiting.end(), replaced[number].begin(), replaced[number].end());
            waiting.push_back(states_[number].parent.value_or(number));
        }
    }
    return isWinnable;
}

} // namespace levelweft
