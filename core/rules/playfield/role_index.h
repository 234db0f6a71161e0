#pragma once

#include "core/model/level.h"
#include "core/rules/arrival.h"

#include <unordered_map>

namespace levelweft {

/// The keys or switches, and the doors or gates, that belong together.
struct Channel {
    /// "Red", "Small" and so on.
    QString link;
    bool isSwitch = false;
    /// Whether this is the channel of small keys, each of which is used up by the door that it opens.
    bool isSmall = false;
    ObjectIds keys;
    ObjectIds locks;

    /// Text for messages. In order: "red key", "the red key" and "the red door".
    QString keyKind() const;
    QString keyName() const { return "the " + keyKind(); }
    QString lockName() const;
};

/// A level's objects by their roles, found in one pass.
///
/// What a player has achieved is a set of flags. Each channel has one, numbered as in `channels`; after
/// those, each small key and each small door has its own.
struct RoleIndex {
    /// With `ForEachKey`, every key and switch has a flag of its own as well.
    enum class Flags { Usual, ForEachKey };

    RoleIndex(const Level& level, const Palette& palette, Flags wanted = Flags::Usual);

    /// The channel and the flag of one key, switch, door or gate.
    struct KeyOrLock {
        int channel = 0;
        /// The flag that taking this key or opening this small door sets. It equals `channel` for an object
        /// with no flag of its own.
        int flag = 0;
    };
    struct Flag {
        int channel = 0;
        /// 1 for a small key, -1 for a small door, else 0.
        int smallKeyChange = 0;
        /// The key or small door that the flag stands for. Empty for a channel's own flag.
        std::optional<ObjectId> object;
    };

    int channelOf(int flag) const { return flags[flag].channel; }
    bool isSmallDoor(int flag) const { return flags[flag].smallKeyChange < 0; }
    std::size_t smallDoorCount() const { return std::ranges::count(flags, -1, &Flag::smallKeyChange); }
    /// The object at which the player starts: the arrival's, or else the first spawn. Empty if there is
    /// neither.
    std::optional<ObjectId> startOf(const Arrival& arrival) const {
        return arrival.at || spawns.empty() ? arrival.at : spawns.front();
    }

    ObjectIds spawns;
    ObjectIds exits;
    ObjectIds pickups;
    ObjectIds movers;
    /// The objects whose model or track piece decides what they fill, which may be far from their own cell.
    ObjectIds shaped;
    std::size_t enemyCount = 0;
    bool hasLadders = false;
    std::vector<Channel> channels;
    std::unordered_map<ObjectId, KeyOrLock> keysAndLocks;
    std::vector<Flag> flags;
    /// Maps each portal of a complete pair to the other one.
    std::unordered_map<ObjectId, ObjectId> twins;
    ObjectIds unpairedPortals;
    /// The corner cells of what the level covers, not counting thin walls, zones, paths and notes.
    Cell low;
    Cell high;

private:
    void addChannel(Channel channel, Flags wanted);
};

/// The flags that a player has set.
class Inventory {
public:
    Inventory() = default;
    explicit Inventory(const RoleIndex& roles, const Arrival& arrival = {});

    bool has(int flag) const { return flags_[flag]; }
    int smallKeys() const { return smallKeys_; }
    const std::vector<bool>& flags() const { return flags_; }

    void gain(int flag) {
        smallKeys_ += flags_[flag] ? 0 : roles_->flags[flag].smallKeyChange;
        flags_[flag] = true;
    }
    void lose(int flag) {
        smallKeys_ -= flags_[flag] ? roles_->flags[flag].smallKeyChange : 0;
        flags_[flag] = false;
    }
    void setSmallKeys(int count) { smallKeys_ = count; }

private:
    const RoleIndex* roles_ = nullptr;
    std::vector<bool> flags_;
    int smallKeys_ = 0;
};

} // namespace levelweft
