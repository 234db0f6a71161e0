#include "core/rules/departures.h"

#include "core/rules/movement/precise_query.h"

#include <set>

namespace levelweft {
namespace {

/// With no more flags than this, every order of taking keys can be tried.
constexpr std::size_t fewFlags = 8;

Departure departureOf(const RoleIndex& roles, const Arrival& arrival, const Ending& ending) {
    std::set<ObjectId> used(arrival.used.begin(), arrival.used.end());
    for (int flag = 0; flag < std::ssize(roles.flags); ++flag) {
        if (ending.inventory.has(flag) && roles.flags[flag].object) {
            used.insert(*roles.flags[flag].object);
        }
    }
    return {ending.exit, {used.begin(), used.end()}, ending.inventory.smallKeys()};
}

/// Whether the player can leave by an exit, or with a key.
bool isAttained(const RoleIndex& roles, const Endings& endings, ObjectId goal) {
    const auto key = roles.keysAndLocks.find(goal);
    return std::ranges::any_of(endings.list, [&](const Ending& ending) {
        return key == roles.keysAndLocks.end() ? ending.exit == goal : ending.inventory.has(key->second.flag);
    });
}

ObjectIds exitsAndKeysOf(const RoleIndex& roles) {
    ObjectIds goals = roles.exits;
    for (const Channel& channel : roles.channels) {
        std::ranges::copy(channel.keys, std::back_inserter(goals));
    }
    return goals;
}

} // namespace

struct DepartureFinder::Search {
    Search(std::shared_ptr<Zones> searched, Node first, const Arrival& arrival, const Progress& progress)
        : zones(std::move(searched)), start(first), inventory(zones->graph().field().roles(), arrival),
          situations(*zones,
                     inventory.flags().size() <= fewFlags && zones->graph().canKeysCloseWays()
                         ? Situations::Keys::Chosen
                         : Situations::Keys::TakenAndRemembered,
                     progress),
          endings(endingsFrom(situations, start, inventory)) {}

    std::shared_ptr<Zones> zones;
    Node start;
    Inventory inventory;
    Situations situations;
    Endings endings;
};

DepartureFinder::DepartureFinder(const Level& level, const Palette& palette, const QString& path,
                                 Progress progress)
    : field_(Playfield::of({level, SpatialIndex(level), palette,
                            RoleIndex(level, palette, RoleIndex::Flags::ForEachKey), path})),
      progress_(std::move(progress)), graph_(field_->makeGraph()) {}

DepartureFinder::~DepartureFinder() = default;

Result<std::unique_ptr<DepartureFinder::Search>> DepartureFinder::searchFrom(const Arrival& arrival) {
    const std::optional<ObjectId> start = roles().startOf(arrival);
    if (!start) {
        return fail("is missing: the level has no spawn");
    }
    const Result<Node> node = graph_->nodeAt(field_->level().objects[*start].position);
    if (!node) {
        return fail(node.error().cause);
    }
    const auto searchIn = [&](const std::shared_ptr<Zones>& zones) {
        graph_->setBudget(graph_->budgetForLaterSearches(0));
        return std::make_unique<Search>(zones, *node, arrival, progress_);
    };
    // What is found for an arrival must not depend on the arrivals that were asked about before it.
    graph_->forgetPreciseMoves();
    zones_ = zones_ ? zones_ : std::make_shared<Zones>(*graph_);
    std::unique_ptr<Search> search = searchIn(zones_);
    // A search that ran out of budget leaves the zones incomplete, so they are built again.
    zones_ = graph_->isExhausted() ? nullptr : zones_;

    PreciseQuery query{*node, search->inventory, exitsAndKeysOf(roles()), false, {}, progress_};
    const auto isMissed = [&](ObjectId goal) { return !isAttained(roles(), search->endings, goal); };
    ObjectIds hoped = query.goals;
    for (const auto scope : {PreciseQuery::Scope::Frontier, PreciseQuery::Scope::EachRoom}) {
        if (!search->endings.isComplete || std::ranges::none_of(hoped, isMissed)) {
            break;
        }
        query.scope = scope;
        const PreciseFindings found = graph_->addPreciseMoves(query);
        if (found.hasAddedMoves) {
            search = searchIn(std::make_shared<Zones>(*graph_));
        }
        search->endings.isComplete = search->endings.isComplete && found.isComplete;
        hoped = found.goalsInReach;
    }
    graph_->setBudget(graph_->budgetForLaterSearches(0));
    return search;
}

Result<Departures> DepartureFinder::from(const Arrival& arrival) {
    if (field_->whyUnprovable()) {
        return Departures();
    }
    return searchFrom(arrival).map([&](const std::unique_ptr<Search>& search) {
        Departures departures{search->endings.isComplete, {}, search->endings.closedLocks};
        departures.list.reserve(search->endings.list.size());
        for (const Ending& ending : search->endings.list) {
            departures.list.push_back(departureOf(roles(), arrival, ending));
        }
        return departures;
    });
}

std::optional<Route> DepartureFinder::route(const Arrival& arrival, const Departure& departure) {
    const Result<std::unique_ptr<Search>> found = searchFrom(arrival);
    if (!found) {
        return std::nullopt;
    }
    Search& search = **found;
    const auto ending = std::ranges::find(search.endings.list, departure, [&](const Ending& one) {
        return departureOf(roles(), arrival, one);
    });
    if (ending == search.endings.list.end()) {
        return std::nullopt;
    }
    Flood flood(search.situations.zones().graph(), progress_);
    if (std::optional<Route> direct = directRoute(flood, search.start, search.inventory, *ending)) {
        return direct;
    }
    graph_->setBudget(graph_->budgetForLaterSearches(0));
    return carefulRoute(flood, search.start, search.inventory,
                        planOf(search.situations, search.start, search.inventory, *ending));
}

} // namespace levelweft
