#include "core/edit/selection.h"

#include <algorithm>

namespace levelweft {

Selection::Selection(ObjectIds ids) {
    if (ids.empty()) {
        return;
    }
    if (!std::ranges::is_sorted(ids)) {
        std::ranges::stable_sort(ids);
    }
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    std::vector<bool> flags(ids.back() + 1);
    for (const ObjectId id : ids) {
        flags[id] = true;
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
