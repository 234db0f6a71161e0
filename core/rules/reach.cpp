#include "core/rules/reach.h"

namespace levelweft {

Reach explore(Flood& flood, const Cast& cast, Node start, const ReachRules& rules) {
    Reach reach{.findsKey = std::vector<bool>(cast.channels.size())};
    Inventory inventory(cast);
    for (int channel = 0; channel < std::ssize(rules.open); ++channel) {
        if (rules.open[channel] && channel != rules.shut) {
            inventory.gain(channel);
        }
    }
    const auto small =
        static_cast<int>(std::ranges::find(cast.channels, true, &Channel::isSmall) - cast.channels.begin());
    reach.isComplete = flood.run({start}, inventory, [&](Node, const Move& move, std::span<const int> gains) {
        reach.findsExit = reach.findsExit || move.outcome == Move::Exits;
        for (const int flag : gains) {
            // The small channel's own flag is a key that opens every small door.
            const int channel = flag < std::ssize(cast.channels) ? flag : small;
            reach.findsKey[channel] = true;
            if (channel != rules.shut) {
                inventory.gain(channel);
            }
        }
        return Flood::Choice::Take;
    });
    return reach;
}

} // namespace levelweft
