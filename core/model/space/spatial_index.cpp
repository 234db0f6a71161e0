#include "core/model/space/spatial_index.h"

#include <iterator>

namespace levelweft {
namespace {

/// Every query reads the latest edits one by one.
constexpr std::size_t mostLatest = 512;

} // namespace

void SpatialIndex::update(const Level& level) {
    const std::size_t mostEdited = std::max(whole_.ids().size() / 16, mostLatest);
    const bool isSameGrid = std::exchange(grid_, level.grid) == level.grid;
    const std::optional<ObjectIds> changed =
        isSameGrid && !whole_.ids().empty()
            ? level.objects.differencesUpTo(objects_, mostEdited - std::min(mostEdited, edited_.ids().size()))
            : std::nullopt;
    objects_ = level.objects;
    if (!changed) {
        rebuild(isSameGrid && objects_.slotCount() <= slotsInWhole_);
        return;
    }
    if (changed->empty()) {
        return;
    }
    isEdited_.resize(std::max<std::size_t>({isEdited_.size(), slotsInWhole_, changed->back() + 1}));
    for (const ObjectId id : *changed) {
        isEdited_[id] = true;
    }
    const ObjectIds earlier = std::exchange(latest_, {});
    std::ranges::set_union(earlier, *changed, std::back_inserter(latest_));
    if (latest_.size() > mostLatest) {
        repackEdits();
    }
}

void SpatialIndex::rebuild(bool mayRefit) {
    if (std::optional<BoxTree> refitted = mayRefit ? whole_.refitted(objects_, grid_) : std::nullopt) {
        whole_ = std::move(*refitted);
    } else {
        whole_ = {objects_.ids(), objects_, grid_};
        slotsInWhole_ = objects_.slotCount();
    }
    edited_ = {};
    latest_.clear();
    // A refitted tree still lists the slots that have been freed.
    isEdited_.assign(whole_.ids().size() == objects_.count() ? 0 : slotsInWhole_, false);
    for (ObjectId id = 0; id < isEdited_.size(); ++id) {
        isEdited_[id] = !objects_[id].exists();
    }
}

void SpatialIndex::repackEdits() {
    ObjectIds ids = edited_.ids();
    std::erase_if(ids, [&](ObjectId id) { return std::ranges::binary_search(latest_, id); });
    std::ranges::copy_if(latest_, std::back_inserter(ids),
                         [&](ObjectId id) { return objects_[id].exists(); });
    edited_ = {std::move(ids), objects_, grid_};
    latest_.clear();
}

ObjectIds SpatialIndex::candidates(const Area& area) const {
    ObjectIds found;
    whole_.collect(area, found);
    if (isEdited_.empty()) {
        return found;
    }
    std::erase_if(found, [&](ObjectId id) { return isEdited_[id]; });
    ObjectIds edited;
    edited_.collect(area, edited);
    std::ranges::copy_if(edited, std::back_inserter(found),
                         [&](ObjectId id) { return !std::ranges::binary_search(latest_, id); });
    std::ranges::copy_if(latest_, std::back_inserter(found), [&](ObjectId id) {
        return objects_[id].exists() && grid_.footprint(objects_[id]).touches(area);
    });
    return found;
}

std::size_t SpatialIndex::countNear(const Area& area) const {
    return whole_.countNear(area) + edited_.countNear(area);
}

template <class Keep>
ObjectIds SpatialIndex::matching(const Area& area, Keep keep) const {
    // Reading every object in order is quicker than sorting this many.
    if (countNear(area) > objects_.count() / 8) {
        return objects_.idsWhere(keep);
    }
    ObjectIds found = candidates(area);
    std::erase_if(found, [&](ObjectId id) { return !keep(objects_[id]); });
    std::ranges::sort(found);
    return found;
}

ObjectIds SpatialIndex::within(const Area& area) const {
    return matching(area,
                    [&](const Object& object) { return area.contains(grid_.pointOf(object.position)); });
}

ObjectIds SpatialIndex::inCell(Cell cell) const {
    return matching(grid_.areaOf(cell).grown(grid_.cellSize / 100),
                    [&](const Object& object) { return grid_.cellOf(object.position) == cell; });
}

ObjectIds SpatialIndex::covering(QPointF point) const {
    return matching(Area::around(point, 0),
                    [&](const Object& object) { return grid_.covers(object, point); });
}

Area SpatialIndex::bounds() const {
    Area area = whole_.bounds().united(edited_.bounds());
    for (const ObjectId id : latest_) {
        area = objects_[id].exists() ? area.united(grid_.footprint(objects_[id])) : area;
    }
    return area;
}

} // namespace levelweft
