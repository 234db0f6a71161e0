#include "core/rules/movement/reach.h"

namespace levelweft {

Reach explore(Flood& flood, const RoleIndex& roles, Node start, const ReachRules& rules) {
    Reach reach{.findsKey = std::vector<bool>(roles.channels.size())};
    Inventory inventory(roles);
    for (int channel = 0; channel < std::ssize(rules.open); ++channel) {
        if (rules.open[channel] && channel != rules.shut) {
            inventory.gain(channel);
        }
    }
    for (const Channel& channel : roles.channels) {
        std::ranges::for_each(channel.keys, [&](ObjectId key) { flood.graph().forgetTouch(key); });
    }

    reach.isComplete = flood.run({start}, inventory, [&](Node, const Move& move, std::span<const int> gains) {
        reach.findsExit = reach.findsExit || move.outcome == Move::Exits;
        for (const int flag : gains) {
            // The small channel's own flag is a key that opens every small door.
            const int channel = roles.channelOf(flag);
            reach.findsKey[channel] = true;
            if (channel != rules.shut) {
                inventory.gain(channel);
            }
        }
        return Flood::Choice::Take;
    });
    // The key of a channel that is open already is no gain, but it may have been found.
    for (std::size_t channel = 0; channel < rules.open.size(); ++channel) {
        const auto isTouched = [&](ObjectId key) { return flood.graph().touched()[key]; };
        reach.findsKey[channel] =
            reach.findsKey[channel] ||
            (rules.open[channel] && std::ranges::any_of(roles.channels[channel].keys, isTouched));
    }
    return reach;
}

} // namespace levelweft
