#include "core/rules/departures.h"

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

std::size_t exitsAmong(const Endings& endings) {
    std::set<ObjectId> exits;
    for (const Ending& ending : endings.list) {
        exits.insert(ending.exit);
    }
    return exits.size();
}

} // namespace

struct DepartureFinder::ZonedGraph {
    explicit ZonedGraph(std::unique_ptr<MoveGraph> made)
        : graph(std::move(made)), zones(std::in_place, *graph) {}

    std::unique_ptr<MoveGraph> graph;
    std::optional<Zones> zones;
};

struct DepartureFinder::Search {
    Search(Zones& zones, Node first, const Arrival& arrival, const Progress& progress)
        : start(first), inventory(zones.graph().field().roles(), arrival),
          situations(zones,
                     inventory.flags().size() <= fewFlags && zones.graph().canKeysCloseWays()
                         ? Situations::Keys::Chosen
                         : Situations::Keys::TakenAndRemembered,
                     progress),
          endings(endingsFrom(situations, start, inventory)) {}

    Node start;
    Inventory inventory;
    Situations situations;
    Endings endings;
};

DepartureFinder::DepartureFinder(const Level& level, const Palette& palette, const QString& path,
                                 Progress progress)
    : field_(Playfield::of({level, SpatialIndex(level), palette,
                            RoleIndex(level, palette, RoleIndex::Flags::ForEachKey), path})),
      progress_(std::move(progress)), graphs_{std::make_unique<ZonedGraph>(field_->makeGraph())} {}

DepartureFinder::~DepartureFinder() = default;

Result<std::unique_ptr<DepartureFinder::Search>> DepartureFinder::searchFrom(const Arrival& arrival) {
    const std::optional<ObjectId> start = roles().startOf(arrival);
    if (!start) {
        return fail("is missing: the level has no spawn");
    }
    const auto searchIn = [&](ZonedGraph& zoned) {
        // A search that ran out of budget leaves the zones incomplete, so they are built again.
        if (zoned.graph->isExhausted()) {
            zoned.zones.emplace(*zoned.graph);
        }
        zoned.graph->setBudget(zoned.graph->budgetForLaterSearches(0));
        return zoned.graph->nodeAt(field_->level().objects[*start].position).map([&](Node node) {
            return std::make_unique<Search>(*zoned.zones, node, arrival, progress_);
        });
    };
    Result<std::unique_ptr<Search>> search = searchIn(*graphs_[0]);
    if (!search || exitsAmong((*search)->endings) == roles().exits.size() ||
        !(*search)->endings.closedLocks.empty()) {
        return search;
    }
    if (auto finer = graphs_[1] ? nullptr : graphs_[0]->graph->finer(graphs_[0]->zones->nodeCount())) {
        graphs_[1] = std::make_unique<ZonedGraph>(std::move(finer));
    }
    if (graphs_[1]) {
        if (auto second = searchIn(*graphs_[1]);
            second && exitsAmong((*second)->endings) > exitsAmong((*search)->endings)) {
            return second;
        }
    }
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
    return carefulRoute(flood, search.start, search.inventory,
                        planOf(search.situations, search.start, search.inventory, *ending));
}

} // namespace levelweft
