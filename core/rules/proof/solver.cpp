#include "core/rules/proof/solver.h"

#include <deque>

namespace levelweft {
namespace {

constexpr std::size_t mostStates = 200'000;

/// A way of coming to hold one inventory.
struct Entry {
    Milestone milestone;
    /// The state and entry that it came from; the first has none.
    std::optional<std::pair<std::size_t, std::size_t>> parent;
};

struct State {
    Inventory inventory;
    std::vector<Entry> entries;
    /// The states that lead here, each with the small door that was opened on the way, or -1.
    std::vector<std::pair<std::size_t, int>> predecessors;
    bool isQueued = false;
    bool canWin = false;
};

class Solver {
public:
    Solver(MoveGraph& graph, Flood& flood) : graph_(graph), flood_(flood), roles_(graph.field().roles()) {}

    Solution solve(Node start) {
        const bool hasChoiceOfDoors = std::ranges::count(roles_.smallKeyChange, -1) > 1;
        enter(Inventory(roles_), {{start}}, -1);
        Solution solution{.isComplete = true};
        // Without a choice of small doors nothing can strand the player, so the first way found settles it.
        while (!queue_.empty() && solution.isComplete && (hasChoiceOfDoors || !solution.plan)) {
            const std::size_t state = queue_.front();
            queue_.pop_front();
            solution.isComplete = expand(state, solution) && states_.size() < mostStates;
        }
        if (solution.isComplete && solution.plan && hasChoiceOfDoors) {
            solution.strandingDoors = strandingDoors();
        }
        return solution;
    }

private:
    int smallDoorIn(std::span<const int> gains) const {
        const auto door = std::ranges::find(gains, -1, [&](int flag) { return roles_.smallKeyChange[flag]; });
        return door == gains.end() ? -1 : *door;
    }

    void enter(const Inventory& inventory, const Entry& entry, int smallDoor) {
        const auto [known, isNew] = numbers_.try_emplace(inventory.flags(), states_.size());
        if (isNew) {
            states_.push_back({inventory});
        }
        State& state = states_[known->second];
        if (entry.parent) {
            state.predecessors.emplace_back(entry.parent->first, smallDoor);
        }
        const auto isSamePlace = [&](const Entry& other) {
            return other.milestone.node == entry.milestone.node;
        };
        if (isNew || (!graph_.isReversible() && std::ranges::none_of(state.entries, isSamePlace))) {
            state.entries.push_back(entry);
            if (!std::exchange(state.isQueued, true)) {
                queue_.push_back(known->second);
            }
        }
    }

    bool expand(std::size_t number, Solution& solution) {
        states_[number].isQueued = false;
        std::vector<Node> starts;
        for (const Entry& entry : states_[number].entries) {
            starts.push_back(entry.milestone.node);
        }
        const auto entryOf = [&](Node node) {
            return std::pair(number,
                             starts.size() == 1
                                 ? 0
                                 : std::ranges::find(starts, flood_.pathTo(node).front()) - starts.begin());
        };
        Inventory inventory = states_[number].inventory;
        std::vector<std::pair<Node, Milestone>> choices;
        const bool isComplete =
            flood_.run(starts, inventory, [&](Node from, const Move& move, std::span<const int> gains) {
                if (move.outcome == Move::Exits) {
                    states_[number].canWin = true;
                    solution.plan = solution.plan ? solution.plan : planTo(entryOf(from));
                    return graph_.isReversible() ? Flood::Choice::Stop : Flood::Choice::Skip;
                }
                if (graph_.isReversible() && smallDoorIn(gains) < 0) {
                    std::ranges::for_each(gains, [&](int flag) { inventory.gain(flag); });
                    return Flood::Choice::Take;
                }
                choices.push_back({from, {move.to, {gains.begin(), gains.end()}}});
                return Flood::Choice::Skip;
            });
        // A player who can walk back to a way out is never stranded.
        if (states_[number].canWin && graph_.isReversible()) {
            return isComplete;
        }
        for (const auto& [from, milestone] : choices) {
            Inventory after = inventory;
            std::ranges::for_each(milestone.gains, [&](int flag) { after.gain(flag); });
            enter(after, {milestone, entryOf(from)}, smallDoorIn(milestone.gains));
        }
        graph_.spend(std::ssize(choices) * 16);
        return isComplete;
    }

    std::vector<Milestone> planTo(std::pair<std::size_t, std::size_t> place) const {
        std::vector<Milestone> plan;
        for (const Entry* entry = &states_[place.first].entries[place.second]; entry->parent;
             entry = &states_[entry->parent->first].entries[entry->parent->second]) {
            plan.push_back(entry->milestone);
        }
        std::ranges::reverse(plan);
        return plan;
    }

    std::vector<int> strandingDoors() {
        std::vector<const State*> winners;
        for (const State& state : states_) {
            if (state.canWin) {
                winners.push_back(&state);
            }
        }
        for (std::size_t next = 0; next < winners.size(); ++next) {
            for (const auto& [before, door] : winners[next]->predecessors) {
                if (!std::exchange(states_[before].canWin, true)) {
                    winners.push_back(&states_[before]);
                }
            }
        }
        std::vector<int> doors;
        for (const State& state : states_) {
            for (const auto& [before, door] : state.predecessors) {
                if (!state.canWin && states_[before].canWin && door >= 0 &&
                    std::ranges::count(doors, door) == 0) {
                    doors.push_back(door);
                }
            }
        }
        return doors;
    }

    MoveGraph& graph_;
    Flood& flood_;
    const RoleIndex& roles_;
    std::deque<State> states_;
    std::unordered_map<std::vector<bool>, std::size_t> numbers_;
    std::deque<std::size_t> queue_;
};

} // namespace

Solution solve(MoveGraph& graph, Flood& flood, Node start) {
    return Solver(graph, flood).solve(start);
}

} // namespace levelweft
