#pragma once

#include "core/base/progress.h"
#include "core/rules/proof/zones.h"

#include <map>

namespace levelweft {

/// An optimistic estimate of the way to an exit. It assumes that falls can be undone, and that one small key
/// opens all the small doors in reach at once.
struct ExitEstimate {
    /// Whether an exit could be reached with unlimited small keys, and whether the available ones might be
    /// enough.
    bool reachesExit = false;
    bool hasEnoughKeys = false;
    /// The fewest small doors on the way to an exit, and the flag of the first of them, or -1.
    int doors = 0;
    int firstDoor = -1;
};

/// A state of the solver: what the player has and where they can go, at a point where they must make a
/// choice.
struct Situation {
    Inventory inventory;
    /// The zones that can be reached without gaining anything, and those of them from which the player can
    /// return. Both are sorted.
    std::vector<Zone> reached;
    std::vector<Zone> returnable;
    /// The crossings out of `reached` that exit, open a small door, or take a key with no way back.
    std::vector<Crossing> choices;
    std::vector<std::pair<Zone, ObjectId>> closedLocks;
    ExitEstimate estimate;
    /// The situation that each choice leads to. An entry is null until `Situations::after` is called for it.
    std::vector<Situation*> next;
};

/// The situations that a player can get into, made as they are asked for.
class Situations {
public:
    enum class Keys {
        /// A key is taken at once if the player can return from it, on the assumption that it does no harm.
        /// Flags that can no longer matter are ignored when situations are compared, which keeps their number
        /// small.
        Taken,
        /// Like `Taken`, but all flags are compared.
        TakenAndRemembered,
        /// Every key is a choice, which is exact.
        Chosen,
    };

    /// The result of opening a small door that leads only to small keys and to more small doors.
    struct DoorPayoff {
        /// The net change in small keys, counting the one that is spent.
        int keysGained = 0;
        /// Whether there are more small doors behind it.
        bool leadsOn = false;
    };

    Situations(Zones& zones, Keys keys, Progress progress);

    Situation& at(const Inventory& inventory, Node node) { return inZone(inventory, zones_.zoneOf(node)); }
    /// The situation of a player who has walked to where `choice` begins, but has not made it yet.
    Situation& before(const Situation& situation, std::size_t choice) {
        return inZone(situation.inventory, situation.choices[choice].from);
    }
    /// The situation after making `choice`, which must not be an exit.
    Situation& after(Situation& situation, std::size_t choice);
    /// Empty unless `choice` opens a door as described for `DoorPayoff`. Such a door changes only the number
    /// of keys, whenever it is opened, so the solver need not try every order of opening them.
    std::optional<DoorPayoff> payoffOf(Situation& situation, std::size_t choice);
    /// The end nodes of the moves that take keys automatically after `crossing`. Sorted.
    std::vector<Node> keyLandings(Inventory inventory, const Crossing& crossing);

    Zones& zones() const { return zones_; }
    bool isExact() const { return keys_ == Keys::Chosen; }
    std::size_t count() const { return known_.size(); }
    /// Whether the search was cancelled or hit a limit. From then on, situations may be missing choices.
    bool isCutShort() const;

private:
    struct Key {
        /// The lowest of the returnable zones, which stands for all of them.
        Zone zone = 0;
        int smallKeys = 0;
        std::vector<bool> flags;

        bool operator<(const Key& other) const {
            return std::tie(zone, smallKeys, flags) < std::tie(other.zone, other.smallKeys, other.flags);
        }
    };

    Situation& inZone(const Inventory& inventory, Zone zone);
    /// Takes the keys that need no choice, and lists the choices that remain. It does not fill in the
    /// estimate.
    Situation buildSituation(Inventory inventory, Zone start, std::vector<Node>* landings);
    /// Searches from `start` and fills in `crossings_` and the situation's zones and closed locks.
    void findReachedZones(Situation& situation, Zone start, bool passesKeys);
    /// Also sets in `matters` the flags that any move from here on may consult.
    ExitEstimate estimateFrom(Inventory inventory, Zone start, std::vector<bool>& matters);
    bool isEnteredOnlyByDoors(const std::vector<Zone>& room, const Situation& outside);
    /// Marks a zone as visited in the current search. Returns false if it was already.
    bool visitOnce(Zone zone);

    Zones& zones_;
    const RoleIndex& roles_;
    Keys keys_;
    Progress progress_;
    std::map<Key, Situation> known_;
    std::vector<Crossing> crossings_;
    std::vector<std::uint32_t> visitedIn_;
    std::uint32_t search_ = 0;
    /// Pairs of a zone and a zone that leads into it, with small doors shut and all other locks open. It is
    /// sorted, and built on first use.
    std::optional<std::vector<std::pair<Zone, Zone>>> entrances_;
};

} // namespace levelweft
