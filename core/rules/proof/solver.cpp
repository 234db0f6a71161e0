#include "core/rules/proof/solver.h"

#include <numeric>
#include <unordered_set>

namespace levelweft {
namespace {

/// Until there are this many situations, every order is tried, for the best way and all the stranding doors.
constexpr std::size_t fewSituations = 300;
constexpr int neverWins = std::numeric_limits<int>::max();

/// Whether a door leads to no further doors and gains at most `mostGained` keys.
bool isWorthless(const std::optional<Situations::DoorPayoff>& payoff, int mostGained) {
    return payoff && !payoff->leadsOn && payoff->keysGained <= mostGained;
}

class Solver {
public:
    explicit Solver(Situations& situations)
        : situations_(situations), roles_(situations.zones().graph().field().roles()) {}

    Solution solve(Node start, const Inventory& inventory) {
        Situation& first = situations_.at(inventory, start);
        Solution solution;
        if (doorsToWin(first) != neverWins) {
            Ending ending;
            for (Situation* at = &first; at;
                 at = at->choices[wins_[at].choice].exit ? nullptr : at->next[wins_[at].choice]) {
                ending.steps.emplace_back(at, wins_[at].choice);
            }
            solution.plan = planOf(situations_, start, inventory, ending);
            findStrandingDoors(first);
        }
        solution.isComplete = !situations_.isCutShort() || !stranding_.empty();
        solution.strandingDoors = std::move(stranding_);
        return solution;
    }

private:
    struct Win {
        int doors = neverWins;
        std::size_t choice = 0;
    };

    bool isThorough() const { return situations_.count() < fewSituations; }

    /// How many small doors are opened on the best way that was found.
    int doorsToWin(Situation& situation) {
        // A situation counts as lost while it is being evaluated, which stops the recursion on cycles.
        if (const auto [known, isNew] = wins_.try_emplace(&situation); !isNew) {
            return known->second.doors;
        }
        const ExitEstimate& estimate = situation.estimate;
        if (!situations_.isExact() && !estimate.hasEnoughKeys) {
            return neverWins;
        }
        Win& best = wins_[&situation];
        const auto isSettledBy = [&](std::size_t choice) {
            const Crossing& crossing = situation.choices[choice];
            const int rest =
                crossing.exit ? 0
                              : (situations_.isCutShort() ? neverWins
                                                          : doorsToWin(situations_.after(situation, choice)));
            if (rest != neverWins && rest + (crossing.smallDoor < 0 ? 0 : 1) < best.doors) {
                best = {rest + (crossing.smallDoor < 0 ? 0 : 1), choice};
            }
            return best.doors <= estimate.doors || (best.doors != neverWins && !isThorough()) ||
                   situations_.isCutShort();
        };
        // Exits come first, then keys, then the door on the shortest way.
        const auto rankOf = [&](std::size_t choice) {
            const Crossing& crossing = situation.choices[choice];
            const bool isOnTheWay =
                crossing.smallDoor == estimate.firstDoor && estimate.doors <= situation.inventory.smallKeys();
            return crossing.smallDoor < 0 ? (crossing.exit ? 0 : 1) : (crossing.exit || isOnTheWay ? 2 : 3);
        };
        std::vector<std::size_t> order(situation.choices.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, rankOf);
        const auto others = std::ranges::find(order, 3, rankOf);
        if (std::none_of(order.begin(), others, isSettledBy)) {
            for (const std::size_t door : doorsWorthTrying(situation, {others, order.end()})) {
                if (isSettledBy(door)) {
                    break;
                }
            }
        }
        return best.doors;
    }

    /// Those of `doors` that may help to win, the likeliest first.
    std::vector<std::size_t> doorsWorthTrying(Situation& situation, const std::vector<std::size_t>& doors) {
        std::vector<std::size_t> worthwhile;
        for (const std::size_t choice : doors) {
            const auto payoff = situations_.payoffOf(situation, choice);
            if (isWorthless(payoff, 0)) {
                continue;
            }
            // A door that pays for itself can do no harm.
            if (payoff && payoff->keysGained >= 0 && !isThorough()) {
                return {choice};
            }
            worthwhile.push_back(choice);
        }
        std::ranges::stable_sort(worthwhile, {}, [&](std::size_t choice) {
            const Situation& next = situations_.after(situation, choice);
            return next.estimate.doors - next.inventory.smallKeys();
        });
        return worthwhile;
    }

    bool hasKeyForEveryDoor(const Inventory& inventory) const {
        int shut = 0;
        for (int flag = 0; flag < std::ssize(roles_.flags); ++flag) {
            shut += roles_.isSmallDoor(flag) && !inventory.has(flag) ? 1 : 0;
        }
        return inventory.smallKeys() >= shut;
    }

    /// Makes a choice. If the level can still be won, the search goes on from there. If not, a small door
    /// that is to blame is added to `stranding_`.
    void tryForStranding(Situation& situation, std::size_t choice) {
        const Crossing& crossing = situation.choices[choice];
        if (crossing.exit || situations_.isCutShort()) {
            return;
        }
        Situation& next = situations_.after(situation, choice);
        if (doorsToWin(next) != neverWins) {
            findStrandingDoors(next);
            return;
        }
        // If unlimited keys would not help, or the level was lost before the door, the cause is a pit and not
        // the door.
        if (crossing.smallDoor >= 0 && next.estimate.reachesExit &&
            doorsToWin(situations_.before(situation, choice)) != neverWins && !situations_.isCutShort()) {
            addOnce(stranding_, crossing.smallDoor);
        }
    }

    /// Looks for stranding doors from `situation`, which must be winnable.
    void findStrandingDoors(Situation& situation) {
        if (!visited_.insert(&situation).second || wins_[&situation].doors == 0 ||
            hasKeyForEveryDoor(situation.inventory) || (!isThorough() && !stranding_.empty())) {
            return;
        }
        // If any order runs out of keys, then so does one that begins with a door that gives no more than it
        // takes.
        bool hasTriedTheWorst = false;
        for (std::size_t choice = 0;
             choice < situation.choices.size() && !hasTriedTheWorst && !situations_.isCutShort(); ++choice) {
            const auto payoff =
                choice == wins_[&situation].choice ? std::nullopt : situations_.payoffOf(situation, choice);
            if (payoff && payoff->keysGained <= 0) {
                tryForStranding(situation, choice);
                hasTriedTheWorst = true;
            }
        }
        for (std::size_t choice = 0; choice < situation.choices.size() && (isThorough() || !hasTriedTheWorst);
             ++choice) {
            tryForStranding(situation, choice);
        }
    }

    Situations& situations_;
    const RoleIndex& roles_;
    std::unordered_map<const Situation*, Win> wins_;
    std::unordered_set<const Situation*> visited_;
    std::vector<int> stranding_;
};

/// Whether `more` opens the same small doors as `less`, and takes all that it does.
bool isAtLeastAsGood(const RoleIndex& roles, const Ending& more, const Ending& less) {
    for (int flag = 0; flag < std::ssize(roles.flags); ++flag) {
        if (less.inventory.has(flag) != more.inventory.has(flag) &&
            (less.inventory.has(flag) || roles.isSmallDoor(flag))) {
            return false;
        }
    }
    return more.exit == less.exit;
}

void addEnding(const RoleIndex& roles, Ending ending, std::vector<Ending>& endings) {
    if (std::ranges::none_of(endings,
                             [&](const Ending& other) { return isAtLeastAsGood(roles, other, ending); })) {
        std::erase_if(endings, [&](const Ending& other) { return isAtLeastAsGood(roles, ending, other); });
        endings.push_back(std::move(ending));
    }
}

/// The choices that may lead to a better ending than the others do.
std::vector<std::size_t> choicesWorthMaking(Situations& situations, Situation& situation) {
    std::vector<std::size_t> choices;
    std::optional<std::size_t> freeDoor;
    for (std::size_t choice = 0; choice < situation.choices.size() && !situations.isCutShort(); ++choice) {
        const auto payoff = freeDoor ? std::nullopt : situations.payoffOf(situation, choice);
        freeDoor = payoff && payoff->keysGained >= 0 ? choice : freeDoor;
        if (!isWorthless(payoff, -1)) {
            choices.push_back(choice);
        }
    }
    std::erase_if(choices, [&](std::size_t choice) {
        return freeDoor && choice != freeDoor && !situation.choices[choice].exit;
    });
    return choices;
}

} // namespace

Solution solve(Situations& situations, Node start, const Inventory& inventory) {
    return Solver(situations).solve(start, inventory);
}

Endings endingsFrom(Situations& situations, Node start, const Inventory& inventory) {
    constexpr std::size_t mostEndings = 2000;
    const RoleIndex& roles = situations.zones().graph().field().roles();
    Endings endings;
    std::vector<bool> isOpened(roles.flags.size());
    std::unordered_set<const Situation*> seen;
    std::deque<std::pair<Situation*, Ending>> pending = {{&situations.at(inventory, start), {}}};
    for (; !pending.empty() && !situations.isCutShort() && endings.list.size() < mostEndings;
         pending.pop_front()) {
        auto& [situation, way] = pending.front();
        for (const auto& [zone, lock] : situation->closedLocks) {
            addOnce(endings.closedLocks, lock);
        }
        for (const Crossing& crossing : situation->choices) {
            std::ranges::for_each(crossing.gains, [&](int flag) { isOpened[flag] = true; });
        }
        for (int flag = 0; flag < std::ssize(isOpened); ++flag) {
            isOpened[flag] = isOpened[flag] || situation->inventory.has(flag);
        }
        for (const std::size_t choice : choicesWorthMaking(situations, *situation)) {
            const Crossing& crossing = situation->choices[choice];
            Ending longer{crossing.exit.value_or(0), situation->inventory, way.steps};
            longer.steps.emplace_back(situation, choice);
            if (crossing.exit) {
                std::ranges::for_each(crossing.gains, [&](int flag) { longer.inventory.gain(flag); });
                addEnding(roles, std::move(longer), endings.list);
            } else if (Situation* next = &situations.after(*situation, choice); seen.insert(next).second) {
                pending.emplace_back(next, std::move(longer));
            }
        }
    }
    endings.isComplete = pending.empty() && !situations.isCutShort();
    std::erase_if(endings.closedLocks,
                  [&](ObjectId lock) -> bool { return isOpened[roles.keysAndLocks.at(lock).flag]; });
    std::ranges::sort(endings.closedLocks);
    return endings;
}

RoutePlan planOf(Situations& situations, Node start, const Inventory& inventory, const Ending& ending) {
    RoutePlan plan;
    plan.reserve(ending.steps.size());
    const Inventory* carried = &inventory;
    for (const auto& [situation, choice] : ending.steps) {
        const Crossing latest =
            plan.empty() ? Crossing{.to = situations.zones().zoneOf(start)} : plan.back().choice;
        plan.push_back({situations.keyLandings(*carried, latest), situation->choices[choice]});
        carried = &situation->inventory;
    }
    return plan;
}

} // namespace levelweft
