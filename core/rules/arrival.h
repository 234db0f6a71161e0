#pragma once

#include "core/model/objects/object.h"

#include <tuple>

namespace levelweft {

/// Identifies a `Channel` by name, so that it can be matched from one level to another.
struct ChannelName {
    QString link;
    bool isSwitch = false;

    bool operator==(const ChannelName&) const = default;
    bool operator<(const ChannelName& other) const {
        return std::tie(isSwitch, link) < std::tie(other.isSwitch, other.link);
    }
};

/// Where a player enters a level, and with what.
struct Arrival {
    /// The object to stand at instead of the spawn. An exit does not act until the player has left it.
    std::optional<ObjectId> at;
    /// The channels whose locks are open from the start.
    std::vector<ChannelName> open;
    /// The number of small keys that the player has, including those carried in from other levels.
    int smallKeys = 0;
    /// The pickups, keys and switches that were taken, and the small doors that were opened, on earlier
    /// visits.
    ObjectIds used;

    bool operator==(const Arrival&) const = default;
};

} // namespace levelweft
