#include "core/edit/selection.h"

#include <algorithm>

namespace levelweft {

Selection::Selection(ObjectIds ids) {
    if (ids.empty()) {
        return;
    }
    std::vector<bool> flags(std::size_t{std::ranges::max(ids)} + 1);
    for (const ObjectId id : ids) {
        flags[id] = true;
    }
    if (ids.size() * 64 < flags.size()) {
        std::ranges::sort(ids);
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    } else if (std::ranges::adjacent_find(ids, std::greater_equal()) != ids.end()) {
        // Reading this many back from their flags is quicker than sorting them.
        ids.clear();
        for (ObjectId id = 0; id < flags.size(); ++id) {
            if (flags[id]) {
                ids.push_back(id);
            }
        }
    }
    members_ = std::make_shared<const Members>(Members{std::move(ids), std::move(flags)});
}

const ObjectIds& Selection::ids() const {
    static const ObjectIds none;
    return members_ ? members_->ids : none;
}

Selection Selection::with(const ObjectIds& more) const {
    ObjectIds all = ids();
    all.insert(all.end(), more.begin(), more.end());
    return Selection(std::move(all));
}

Selection Selection::without(const ObjectIds& fewer) const {
    const Selection dropped(fewer);
    ObjectIds rest = ids();
    std::erase_if(rest, [&](ObjectId id) { return dropped.contains(id); });
    return Selection(std::move(rest));
}

} // namespace levelweft
