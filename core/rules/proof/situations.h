#pragma once

#include "core/base/progress.h"
#include "core/rules/proof/zones.h"

#include <map>

namespace levelweft {

/// How far an exit is at best, for a player who can undo falls and who opens every door in reach for the
/// price of one.
struct Prospect {
    /// Whether any number of small keys would lead to an exit, and whether those that are left may.
    bool reachesExit = false;
    bool hasEnoughKeys = false;
    /// The fewest small doors on the way, and the flag of one to begin with, or -1.
    int doors = 0;
    int firstDoor = -1;
};

/// What a player holds and where they can go, at a point where they have to choose.
struct Situation {
    Inventory inventory;
    /// The zones that can be reached without gaining anything, and those of them that have a way back.
    /// Sorted.
    std::vector<Zone> reached;
    std::vector<Zone> home;
    /// The crossings from those that exit, open a small door, or take a key with no way back.
    std::vector<Crossing> choices;
    std::vector<std::pair<Zone, ObjectId>> closedLocks;
    Prospect prospect;
    /// By choice: where it leads, once that has been asked.
    std::vector<Situation*> next;
};

/// The situations that a player can get into, made as they are asked for.
class Situations {
public:
    enum class Keys {
        /// A key that has a way back is taken at once, as if it could do no harm, and what lies behind the
        /// player
        /// is forgotten. That leaves few situations.
        Taken,
        /// The same, but nothing is forgotten.
        TakenAndRemembered,
        /// Every key is a choice, which is exact.
        Chosen,
    };

    /// What opening a small door comes to, if all that it gives is small keys and more small doors.
    struct Bargain {
        int keysGained = 0;
        bool leadsOn = false;
    };

    Situations(Zones& zones, Keys keys, Progress progress);

    Situation& at(const Inventory& inventory, Node node) { return inZone(inventory, zones_.zoneOf(node)); }
    /// That of a player who has only gone to where a choice is made.
    Situation& before(const Situation& situation, std::size_t choice) {
        return inZone(situation.inventory, situation.choices[choice].from);
    }
    /// For a choice that is no exit.
    Situation& after(Situation& situation, std::size_t choice);
    /// Such a door changes nothing but the number of keys, whenever it is opened, so one order of opening can
    /// stand for all.
    std::optional<Bargain> bargainOf(Situation& situation, std::size_t choice);
    /// The nodes at which the moves end that take keys at once, after a crossing. Sorted.
    std::vector<Node> keyLandings(Inventory inventory, const Crossing& crossing);

    Zones& zones() const { return zones_; }
    bool isExact() const { return keys_ == Keys::Chosen; }
    std::size_t count() const { return known_.size(); }
    /// Once a bound has been met, situations may lack choices.
    bool isCutShort() const;

private:
    struct Key {
        Zone home = 0;
        int smallKeys = 0;
        std::vector<bool> flags;

        bool operator<(const Key& other) const {
            return std::tie(home, smallKeys, flags) < std::tie(other.home, other.smallKeys, other.flags);
        }
    };

    Situation& inZone(const Inventory& inventory, Zone zone);
    Situation settle(Inventory inventory, Zone start, std::vector<Node>* landings);
    /// Fills in `crossings_`, and all of the situation but its choices and its prospect.
    void sweep(Situation& situation, Zone start, bool passesKeys);
    /// Also marks the flags that can still matter.
    Prospect prospectOf(Inventory inventory, Zone start, std::vector<bool>& matters);
    bool isEnteredOnlyByDoors(const std::vector<Zone>& room, const Situation& outside);
    /// Marks a zone as met in the current search. False if it was already.
    bool meet(Zone zone);

    Zones& zones_;
    const RoleIndex& roles_;
    Keys keys_;
    Progress progress_;
    std::map<Key, Situation> known_;
    std::vector<Crossing> crossings_;
    std::vector<std::uint32_t> metIn_;
    std::uint32_t search_ = 0;
    /// With small doors shut and all else open: each zone and one that leads to it. Sorted; made when first
    /// needed.
    std::optional<std::vector<std::pair<Zone, Zone>>> entrances_;
};

} // namespace levelweft
