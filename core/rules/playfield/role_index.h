#pragma once

#include "core/model/level.h"

#include <unordered_map>

namespace levelweft {

/// The keys or switches, and the doors or gates, that belong together.
struct Channel {
    /// "Red", "Small" and so on.
    QString link;
    bool isSwitch = false;
    /// Its keys are spent, one on each door.
    bool isSmall = false;
    ObjectIds keys;
    ObjectIds locks;

    /// "red key"; "the red key", "the green gate".
    QString keyKind() const;
    QString keyName() const { return "the " + keyKind(); }
    QString lockName() const;
};

/// The objects that the rules turn on, found in one pass over a level.
///
/// What a player has achieved is a set of flags. Each channel has one, numbered as in `channels`; after
/// those, each small key and each small door has its own.
struct RoleIndex {
    RoleIndex(const Level& level, const Palette& palette);

    struct Part {
        int channel = 0;
        /// What taking this key, or opening this small door, sets.
        int flag = 0;
    };

    /// The number of the channel that a flag belongs to.
    int channelOf(int flag) const {
        return flag < std::ssize(channels)
                   ? flag
                   : static_cast<int>(std::ranges::find(channels, true, &Channel::isSmall) -
                                      channels.begin());
    }

    ObjectIds spawns;
    ObjectIds exits;
    ObjectIds pickups;
    std::size_t enemyCount = 0;
    std::vector<Channel> channels;
    std::unordered_map<ObjectId, Part> parts;
    /// By flag: 1 for a small key, -1 for a small door, else 0.
    std::vector<int> smallKeyChange;
    /// Each portal of a whole pair leads to the other.
    std::unordered_map<ObjectId, ObjectId> twins;
    ObjectIds unpairedPortals;
    /// The corner cells of what the level covers, not counting thin walls, zones, paths and notes.
    Cell low;
    Cell high;
};

/// The flags that a player has set.
class Inventory {
public:
    Inventory() = default;
    explicit Inventory(const RoleIndex& roles) : roles_(&roles), flags_(roles.smallKeyChange.size()) {}

    bool has(int flag) const { return flags_[flag]; }
    int smallKeys() const { return smallKeys_; }
    const std::vector<bool>& flags() const { return flags_; }

    void gain(int flag) {
        smallKeys_ += flags_[flag] ? 0 : roles_->smallKeyChange[flag];
        flags_[flag] = true;
    }
    void lose(int flag) {
        smallKeys_ -= flags_[flag] ? roles_->smallKeyChange[flag] : 0;
        flags_[flag] = false;
    }

private:
    const RoleIndex* roles_ = nullptr;
    std::vector<bool> flags_;
    int smallKeys_ = 0;
};

} // namespace levelweft
