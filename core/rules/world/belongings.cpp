#include "core/rules/world/belongings.h"

namespace levelweft {
namespace {

int ownSmallKeysLeft(const LevelLinks& links, const ObjectIds& used) {
    return std::max(countAmong(links.ownSmallKeys, used) - countAmong(links.smallDoors, used), 0);
}

} // namespace

int countAmong(const ObjectIds& ids, const ObjectIds& used) {
    return static_cast<int>(
        std::ranges::count_if(used, [&](ObjectId id) { return std::ranges::binary_search(ids, id); }));
}

Belongings::Belongings(std::vector<ChannelName> carried, int smallKeys)
    : carried_(std::move(carried)), smallKeys_(smallKeys) {
    std::ranges::sort(carried_, std::less());
}

ObjectIds Belongings::usedIn(int level) const {
    const auto items = std::ranges::equal_range(used_, level, {}, &Item::first);
    ObjectIds ids(items.size());
    std::ranges::transform(items, ids.begin(), &Item::second);
    return ids;
}

Arrival Belongings::arrivalIn(int level, const LevelLinks& links, std::optional<ObjectId> at) const {
    Arrival arrival{.at = at, .open = carried_, .used = usedIn(level)};
    arrival.smallKeys = smallKeys_ + ownSmallKeysLeft(links, arrival.used);
    return arrival;
}

void Belongings::leave(int level, const LevelLinks& links, ObjectIds used, int smallKeys) {
    std::ranges::sort(used);
    smallKeys_ = smallKeys - ownSmallKeysLeft(links, used);
    for (const LevelLinks::CarriedKey& key : links.carriedKeys) {
        if (!key.isSmall && std::ranges::binary_search(used, key.id) &&
            !std::ranges::binary_search(carried_, key.channel, std::less())) {
            carried_.insert(std::ranges::lower_bound(carried_, key.channel, std::less()), key.channel);
        }
    }
    std::vector<Item> items(used.size());
    std::ranges::transform(used, items.begin(), [&](ObjectId id) { return Item(level, id); });
    const auto old = std::ranges::equal_range(used_, level, {}, &Item::first);
    used_.insert(used_.erase(old.begin(), old.end()), items.begin(), items.end());
}

} // namespace levelweft
