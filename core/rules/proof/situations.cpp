#include "core/rules/proof/situations.h"

namespace levelweft {
namespace {

constexpr std::size_t mostSituations = 50'000;
constexpr std::size_t mostExactSituations = 600;
constexpr int plentyOfKeys = 1'000'000'000;

bool takesKeys(const Crossing& crossing) {
    return !crossing.gains.empty() && crossing.smallDoor < 0 && !crossing.exit;
}

Inventory withGains(Inventory inventory, const std::vector<int>& gains) {
    std::ranges::for_each(gains, [&](int flag) { inventory.gain(flag); });
    return inventory;
}

} // namespace

Situations::Situations(Zones& zones, Keys keys, Progress progress)
    : zones_(zones), roles_(zones.graph().field().roles()), keys_(keys), progress_(std::move(progress)) {}

bool Situations::isCutShort() const {
    return zones_.graph().isExhausted() || progress_.cancelled() ||
           count() > (isExact() ? mostExactSituations : mostSituations);
}

bool Situations::visitOnce(Zone zone) {
    if (zone >= visitedIn_.size()) {
        visitedIn_.resize(zones_.count());
    }
    return std::exchange(visitedIn_[zone], search_) != search_;
}

void Situations::findReachedZones(Situation& situation, Zone start, bool passesKeys) {
    const auto isPassed = [&](const Crossing& crossing) {
        return !crossing.exit && (crossing.gains.empty() || (passesKeys && takesKeys(crossing)));
    };
    ++search_;
    visitOnce(start);
    crossings_.clear();
    situation.closedLocks.clear();
    situation.reached = {start};
    std::vector<std::pair<Zone, Zone>> backward;
    for (std::size_t at = 0; at < situation.reached.size() && !isCutShort(); ++at) {
        const Crossings& crossings = zones_.crossingsFrom(situation.reached[at], situation.inventory);
        for (const ObjectId lock : crossings.closedLocks) {
            situation.closedLocks.emplace_back(situation.reached[at], lock);
        }
        for (const Crossing& crossing : crossings.list) {
            if (crossing.exit || !crossing.gains.empty()) {
                crossings_.push_back(crossing);
            }
            if (isPassed(crossing)) {
                backward.emplace_back(crossing.to, crossing.from);
                if (visitOnce(crossing.to)) {
                    situation.reached.push_back(crossing.to);
                }
            }
        }
    }
    std::ranges::sort(backward);
    ++search_;
    visitOnce(start);
    situation.returnable = {start};
    for (std::size_t at = 0; at < situation.returnable.size(); ++at) {
        for (const auto& [to, from] : std::ranges::equal_range(backward, situation.returnable[at], {},
                                                               &std::pair<Zone, Zone>::first)) {
            if (visitOnce(from)) {
                situation.returnable.push_back(from);
            }
        }
    }
    std::ranges::sort(situation.reached);
    std::ranges::sort(situation.returnable);
}

Situation Situations::buildSituation(Inventory inventory, Zone start, std::vector<Node>* landings) {
    Situation situation{std::move(inventory)};
    for (bool tookAny = true; tookAny;) {
        findReachedZones(situation, start, !isExact());
        tookAny = false;
        for (const Crossing& crossing : crossings_) {
            if (!isExact() && takesKeys(crossing) &&
                std::ranges::binary_search(situation.returnable, crossing.to)) {
                situation.inventory = withGains(std::move(situation.inventory), crossing.gains);
                tookAny = true;
                if (landings) {
                    landings->push_back(crossing.landing);
                }
            }
        }
    }
    if (!isExact() && std::ranges::any_of(crossings_, takesKeys)) {
        findReachedZones(situation, start, false);
    }
    // Of several crossings with the same effect, keep one, preferring one that starts in a returnable zone.
    const auto effect = [](const Crossing& crossing) {
        return std::tie(crossing.smallDoor, crossing.exit, crossing.gains, crossing.to);
    };
    std::ranges::stable_partition(crossings_, [&](const Crossing& crossing) {
        return std::ranges::binary_search(situation.returnable, crossing.from);
    });
    std::ranges::stable_sort(crossings_, {}, effect);
    std::ranges::unique_copy(crossings_, std::back_inserter(situation.choices), {}, effect);
    situation.next.resize(situation.choices.size());
    return situation;
}

ExitEstimate Situations::estimateFrom(Inventory inventory, Zone start, std::vector<bool>& matters) {
    /// A zone, and the first small door on the way to it.
    using Visit = std::pair<Zone, int>;
    ExitEstimate estimate{.hasEnoughKeys = true};
    int spareKeys = inventory.smallKeys();
    inventory.setSmallKeys(plentyOfKeys);
    ++search_;
    visitOnce(start);
    std::vector<Visit> pending = {{start, -1}};
    std::vector<Visit> barred;
    // Each round goes as far as it can, and then opens all the small doors that it came to.
    for (int round = 0; !pending.empty(); ++round) {
        std::vector<Visit> atDoors;
        std::vector<int> doors;
        while (!pending.empty() && !isCutShort()) {
            const auto [zone, firstDoor] = pending.back();
            pending.pop_back();
            const Crossings& crossings = zones_.crossingsFrom(zone, inventory);
            std::ranges::for_each(crossings.consulted, [&](int flag) { matters[flag] = true; });
            if (!crossings.closedLocks.empty()) {
                barred.emplace_back(zone, firstDoor);
            }
            for (const Crossing& crossing : crossings.list) {
                if (crossing.smallDoor >= 0) {
                    doors.push_back(crossing.smallDoor);
                    addOnce(atDoors, {zone, firstDoor < 0 ? crossing.smallDoor : firstDoor});
                    continue;
                }
                if (crossing.exit && !std::exchange(estimate.reachesExit, true)) {
                    estimate.doors = round;
                    estimate.firstDoor = firstDoor;
                }
                for (const int flag : crossing.gains) {
                    spareKeys += inventory.has(flag) ? 0 : roles_.flags[flag].smallKeyChange;
                    inventory.gain(flag);
                    if (roles_.flags[flag].smallKeyChange == 0) {
                        std::ranges::copy(std::exchange(barred, {}), std::back_inserter(pending));
                    }
                }
                if (visitOnce(crossing.to)) {
                    pending.emplace_back(crossing.to, firstDoor);
                }
            }
        }
        estimate.hasEnoughKeys = estimate.hasEnoughKeys && (estimate.reachesExit || spareKeys-- > 0);
        inventory = withGains(std::move(inventory), doors);
        pending = std::move(atDoors);
    }
    estimate.hasEnoughKeys = estimate.hasEnoughKeys && estimate.reachesExit;
    return estimate;
}

Situation& Situations::inZone(const Inventory& inventory, Zone zone) {
    Situation situation = buildSituation(inventory, zone, nullptr);
    Key key{situation.returnable.front(), situation.inventory.smallKeys(), situation.inventory.flags()};
    if (const auto same = known_.find(key); same != known_.end()) {
        return same->second;
    }
    std::vector<bool> matters(key.flags.size());
    situation.estimate = estimateFrom(situation.inventory, zone, matters);
    for (std::size_t flag = 0; flag < matters.size() && keys_ == Keys::Taken; ++flag) {
        key.flags[flag] = key.flags[flag] && matters[flag];
    }
    return known_.try_emplace(std::move(key), std::move(situation)).first->second;
}

Situation& Situations::after(Situation& situation, std::size_t choice) {
    if (!situation.next[choice]) {
        const Crossing& crossing = situation.choices[choice];
        situation.next[choice] = &inZone(withGains(situation.inventory, crossing.gains), crossing.to);
    }
    return *situation.next[choice];
}

std::vector<Node> Situations::keyLandings(Inventory inventory, const Crossing& crossing) {
    std::vector<Node> landings;
    buildSituation(withGains(std::move(inventory), crossing.gains), crossing.to, &landings);
    std::ranges::sort(landings);
    return landings;
}

std::optional<Situations::DoorPayoff> Situations::payoffOf(Situation& situation, std::size_t choice) {
    if (isExact() || situation.choices[choice].smallDoor < 0 || situation.choices[choice].exit) {
        return std::nullopt;
    }
    const Situation& opened = after(situation, choice);
    std::vector<Zone> room;
    std::ranges::set_difference(opened.reached, situation.reached, std::back_inserter(room));
    const auto isInRoom = [&](Zone zone) { return std::ranges::binary_search(room, zone); };
    DoorPayoff payoff{opened.inventory.smallKeys() - situation.inventory.smallKeys()};
    bool givesMore = !std::ranges::binary_search(opened.returnable, situation.returnable.front());
    for (int flag = 0; flag < std::ssize(roles_.flags); ++flag) {
        givesMore = givesMore || (roles_.flags[flag].smallKeyChange == 0 &&
                                  opened.inventory.has(flag) != situation.inventory.has(flag));
    }
    for (const Crossing& crossing : opened.choices) {
        payoff.leadsOn = payoff.leadsOn || isInRoom(crossing.from);
        givesMore = givesMore || (isInRoom(crossing.from) && crossing.smallDoor < 0);
    }
    for (const auto& [zone, lock] : opened.closedLocks) {
        payoff.leadsOn = payoff.leadsOn || isInRoom(zone);
        givesMore = givesMore || (isInRoom(zone) && !roles_.isSmallDoor(roles_.keysAndLocks.at(lock).flag));
    }
    std::erase_if(room, [&](Zone zone) { return !std::ranges::binary_search(opened.returnable, zone); });
    // On foot, any other way into the room would have shown as a way out of it.
    return !givesMore && (zones_.graph().isOnFoot() || isEnteredOnlyByDoors(room, situation))
               ? std::optional(payoff)
               : std::nullopt;
}

bool Situations::isEnteredOnlyByDoors(const std::vector<Zone>& room, const Situation& outside) {
    if (!entrances_) {
        Situation everywhere{Inventory(roles_)};
        for (int flag = 0; flag < std::ssize(roles_.flags); ++flag) {
            everywhere.inventory.gain(flag);
        }
        findReachedZones(everywhere, 0, false);
        Inventory& shut = everywhere.inventory;
        for (int flag = 0; flag < std::ssize(roles_.flags); ++flag) {
            if (roles_.channels[roles_.channelOf(flag)].isSmall && roles_.flags[flag].smallKeyChange <= 0) {
                shut.lose(flag);
            }
        }
        shut.setSmallKeys(0);
        entrances_.emplace();
        for (Zone zone = 0; zone < zones_.count() && !isCutShort(); ++zone) {
            for (const Crossing& crossing : zones_.crossingsFrom(zone, shut).list) {
                entrances_->emplace_back(crossing.to, zone);
            }
        }
        std::ranges::sort(*entrances_);
    }
    return std::ranges::all_of(room, [&](Zone zone) {
        return std::ranges::all_of(
            std::ranges::equal_range(*entrances_, zone, {}, &std::pair<Zone, Zone>::first),
            [&](const auto& way) {
                return std::ranges::binary_search(room, way.second) ||
                       std::ranges::binary_search(outside.reached, way.second);
            });
    });
}

} // namespace levelweft
