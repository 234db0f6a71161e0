#include "core/rules/proof/reach.h"

namespace levelweft {

Reach explore(Flood& flood, Node start, Inventory inventory, const ReachRules& rules) {
    const RoleIndex& roles = flood.graph().field().roles();
    Reach reach{.findsKey = std::vector<bool>(roles.channels.size()),
                .touched = std::vector<bool>(flood.graph().field().level().objects.slotCount())};
    // The small channel's own flag is a key that opens every small door.
    for (int channel = 0; channel < std::ssize(roles.channels); ++channel) {
        reach.findsKey[channel] =
            roles.channels[channel].isSmall ? inventory.smallKeys() > 0 : inventory.has(channel);
        inventory.lose(channel);
        if ((reach.findsKey[channel] || (channel < std::ssize(rules.open) && rules.open[channel])) &&
            channel != rules.shut) {
            inventory.gain(channel);
        }
    }
    inventory.setSmallKeys(0);

    const auto take = [&](Node, const Move& move, std::span<const int> gains) {
        if (move.outcome == Move::Exits) {
            reach.findsExit = true;
            reach.touched[move.to] = true;
        }
        for (const int flag : gains) {
            const int channel = roles.channelOf(flag);
            reach.findsKey[channel] = true;
            if (channel != rules.shut) {
                inventory.gain(channel);
            }
        }
        return Flood::Choice::Take;
    };
    reach.isComplete = flood.run(start, inventory, take, &reach.touched);
    // Touching the key of an open channel sets no flag, so such keys are looked for among the touched
    // objects.
    for (std::size_t channel = 0; channel < rules.open.size(); ++channel) {
        const auto isTouched = [&](ObjectId key) -> bool { return reach.touched[key]; };
        reach.findsKey[channel] =
            reach.findsKey[channel] ||
            (rules.open[channel] && std::ranges::any_of(roles.channels[channel].keys, isTouched));
    }
    return reach;
}

} // namespace levelweft
