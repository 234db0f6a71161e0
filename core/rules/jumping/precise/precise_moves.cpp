#include "core/rules/jumping/precise/precise_moves.h"

#include "core/rules/jumping/precise/territory.h"
#include "core/rules/jumping/precise/tick_search.h"

#include <map>

namespace levelweft {
namespace {

/// After a find the approaches are out of date, but working them out again has its cost. So the search first
/// goes on for this many states, plus as many as take about as long as that did.
constexpr std::int64_t leastStatesAfterFind = 500;

/// Adds the precise moves that lead out of one territory.
class WayOutSearch {
public:
    /// If `room` is not empty, moves start only there, and its keys stay wanted after they have been found,
    /// since it matters where the player lands with them.
    WayOutSearch(BodyGraph& graph, const PreciseQuery& query, Territory& territory,
                 std::vector<Node> room = {})
        : graph_(graph), roles_(graph.field().roles()), query_(query), territory_(territory),
          room_(std::move(room)), isAtHand_(territory.shut().flags()), openFlags_(isAtHand_) {
        const std::unordered_set<Node> members(room_.begin(), room_.end());
        Inventory inventory = territory.shut();
        for (std::size_t at = 0; at < room_.size() && !territory.avoidsKeys(); ++at) {
            const Moves& moves = graph_.movesFrom(room_[at], inventory);
            for (const Move& move : moves.list) {
                if (move.gainCount > 0 && move.outcome == Move::Arrives && members.contains(move.to)) {
                    std::ranges::for_each(moves.gainsOf(move), [&](int flag) { isAtHand_[flag] = true; });
                }
            }
        }
    }

    /// Returns the nodes from which moves were added.
    std::vector<Node> run() {
        for (bool hasFound = true; hasFound && !isCutShort();) {
            const ObjectIds goals = chooseGoals();
            if (goals.empty()) {
                break;
            }
            Approaches approaches(graph_, goals, territory_);
            addSources(approaches);
            hasFound = false;
            for (auto& [doors, search] : searches_) {
                hasFound = advanceToAFind(search, approaches) || hasFound;
            }
        }
        return std::move(starts_);
    }

private:
    enum class Doors { Shut, KeptShut, Open };

    bool isCutShort() const { return graph_.isExhausted() || query_.progress.cancelled(); }
    bool isSatisfied() const { return query_.isOneExitEnough && territory_.reachesAnExit(); }

    /// The goals that are still wanted. It sets `wantedKeys_` to match.
    ObjectIds chooseGoals() {
        ObjectIds goals;
        wantedKeys_ = 0;
        for (const ObjectId goal : query_.goals) {
            const auto key = roles_.keysAndLocks.find(goal);
            const bool isKey = key != roles_.keysAndLocks.end();
            if (isKey && !room_.empty() ? !isAtHand_[key->second.flag] : !territory_.reaches(goal)) {
                goals.push_back(goal);
                wantedKeys_ |= isKey ? keyBitOf(key->second.flag) : 0;
            }
        }
        return isSatisfied() ? ObjectIds() : goals;
    }

    /// There is a search with the doors shut and one with them open. If a shut door turns out to be something
    /// to stand on, a third keeps clear of the keys, which might open it.
    void addSources(Approaches& approaches) {
        searches_.try_emplace(Doors::Shut, graph_, territory_.shut(), territory_.avoidsKeys());
        if (hasLandedOnLock_ && room_.empty()) {
            searches_.try_emplace(Doors::KeptShut, graph_, territory_.shut(), true);
        }
        if (std::exchange(openFlags_, territory_.open().flags()) != territory_.open().flags()) {
            searches_.erase(Doors::Open);
            searches_.try_emplace(Doors::Open, graph_, territory_.open(), false);
        }
        const std::vector<Node>& nodes = room_.empty() ? territory_.nodes() : room_;
        graph_.spend(std::ssize(nodes));
        for (const Node node : nodes) {
            if (approaches.mayLeadOn(graph_.bodyOf(node))) {
                std::ranges::for_each(searches_, [&](auto& entry) { entry.second.addSource(node); });
            }
        }
    }

    bool advanceToAFind(TickSearch& search, Approaches& approaches) {
        const std::size_t known = starts_.size();
        for (std::int64_t patience = leastStatesAfterFind + approaches.work() / 4;
             patience > 0 && !search.isDone() && !isSatisfied() && !isCutShort();
             patience -= starts_.size() > known ? 1 : 0) {
            for (const TickSearch::Landing& landing : search.advance(approaches, wantedKeys_)) {
                if (isNews(landing, search)) {
                    hasLandedOnLock_ = hasLandedOnLock_ || graph_.isOnLock(landing.body);
                    starts_.push_back(search.addMoveTo(landing));
                    territory_.spreadFrom(starts_.back());
                }
            }
        }
        return starts_.size() > known;
    }

    bool isNews(const TickSearch::Landing& landing, const TickSearch& search) {
        const std::optional<Node> end =
            landing.exit ? landing.exit : graph_.restingNodeOf(landing.body, search.inventory());
        if (!end) {
            return false;
        }
        const bool isKnown = landing.exit ? territory_.reaches(*end) : territory_.contains(*end);
        return (!isKnown || (landing.keys & wantedKeys_) != 0) &&
               added_.emplace(search.avoidsKeys(), landing.exit.has_value(), *end, landing.keys).second;
    }

    BodyGraph& graph_;
    const RoleIndex& roles_;
    const PreciseQuery& query_;
    Territory& territory_;
    std::vector<Node> room_;
    /// By flag: whether the key is held, or can be taken without leaving the room.
    std::vector<bool> isAtHand_;
    KeyBits wantedKeys_ = 0;
    /// The flags with which the search with open doors began.
    std::vector<bool> openFlags_;
    std::map<Doors, TickSearch> searches_;
    bool hasLandedOnLock_ = false;
    /// Of each added move: whether it avoids keys, whether it exits, where it ends, and the keys that it
    /// takes.
    std::set<std::tuple<bool, bool, Node, KeyBits>> added_;
    std::vector<Node> starts_;
};

/// Searches each room of `whole` as `inventory` divides it, and lets `whole` grow by what is found. Returns
/// whether any move was added.
bool searchEachRoom(BodyGraph& graph, const PreciseQuery& query, Territory& whole, const Inventory& inventory,
                    Territory::Keys keys) {
    bool hasAdded = false;
    std::unordered_set<Node> searched;
    for (std::size_t at = 0; at < whole.nodes().size() && !graph.isExhausted() && !query.progress.cancelled();
         ++at) {
        if (searched.contains(whole.nodes()[at])) {
            continue;
        }
        Territory onward(graph, whole.nodes()[at], inventory, keys, query.progress);
        const std::vector<Node> room = onward.room();
        searched.insert(room.begin(), room.end());
        for (const Node start : WayOutSearch(graph, query, onward, room).run()) {
            whole.spreadFrom(start);
            hasAdded = true;
        }
    }
    return hasAdded;
}

} // namespace

PreciseFindings searchForPreciseMoves(BodyGraph& graph, const PreciseQuery& query) {
    graph.setBudget(graph.budgetForOneSearch());
    Territory whole(graph, query.start, query.inventory, Territory::Keys::Taken, query.progress);
    PreciseFindings findings;
    if (query.scope == PreciseQuery::Scope::Frontier) {
        findings.hasAddedMoves = !WayOutSearch(graph, query, whole).run().empty();
    } else {
        // Keys that are found open more doors, which joins the rooms in new ways.
        Inventory inventory = whole.shut();
        do {
            findings.hasAddedMoves |=
                searchEachRoom(graph, query, whole, inventory, Territory::Keys::Ignored);
            // A move that was just added may have counted on a door that a key on its way opens.
            if (whole.standsOnLock() || findings.hasAddedMoves) {
                findings.hasAddedMoves |=
                    searchEachRoom(graph, query, whole, inventory, Territory::Keys::Avoided);
            }
        } while (std::exchange(inventory, whole.open()).flags() != whole.open().flags());
    }
    findings.isComplete = !graph.isExhausted() && !query.progress.cancelled();
    findings.standsOnLock = whole.standsOnLock();
    std::ranges::copy_if(query.goals, std::back_inserter(findings.goalsInReach),
                         [&](ObjectId goal) { return whole.reaches(goal); });
    return findings;
}

} // namespace levelweft
