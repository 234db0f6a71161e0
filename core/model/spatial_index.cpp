#include "core/model/spatial_index.h"

#include <bit>
#include <numeric>
#include <span>

namespace levelweft {
namespace {

constexpr std::size_t leafSize = 32;
constexpr std::size_t fanOut = 8;
/// Every query reads the edited slots one by one, so past this many the tree is rebuilt.
constexpr std::size_t mostEdited = 16384;

struct Entry {
    std::uint32_t key;
    ObjectId id;
};

std::uint32_t spreadBits(std::uint32_t value) {
    value = (value | value << 8) & 0x00ff00ff;
    value = (value | value << 4) & 0x0f0f0f0f;
    value = (value | value << 2) & 0x33333333;
    return (value | value << 1) & 0x55555555;
}

/// Sorts entries along a Z curve over their own bounds, in one counting pass, and then does the same within
/// each crowded bucket. Distant clusters therefore cost one pass more, not a finer grid.
void sortByPlace(std::span<Entry> entries, const ObjectStore& objects, const Grid& grid, int depth = 0) {
    Area bounds;
    for (const Entry& entry : entries) {
        bounds = bounds.united(Area::around(grid.pointOf(objects[entry.id].position), 0));
    }
    const double side = std::max(bounds.width(), bounds.height());
    if (entries.size() <= leafSize * 4 || side <= grid.cellSize || depth > 8) {
        return;
    }
    const int bits = std::clamp((static_cast<int>(std::bit_width(entries.size())) - 3) / 2, 2, 10);
    const double scale = ((1 << bits) - 0.001) / side;
    std::vector<std::uint32_t> ends((std::size_t{1} << (2 * bits)) + 1);
    for (Entry& entry : entries) {
        const QPointF point = grid.pointOf(objects[entry.id].position);
        entry.key = spreadBits(static_cast<std::uint32_t>((point.x() - bounds.left) * scale)) |
                    spreadBits(static_cast<std::uint32_t>((point.y() - bounds.bottom) * scale)) << 1;
        ++ends[entry.key + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (const Entry& entry : std::vector<Entry>(entries.begin(), entries.end())) {
        entries[ends[entry.key]++] = entry;
    }
    std::uint32_t start = 0;
    for (const std::uint32_t end : ends) {
        if (end - start > leafSize * 4) {
            sortByPlace(entries.subspan(start, end - start), objects, grid, depth + 1);
        }
        start = end;
    }
}

} // namespace

struct SpatialIndex::Tree {
    ObjectIds ids;
    /// Level 0 has a box per `leafSize` ids, and each level above has one per `fanOut` boxes below.
    std::vector<std::vector<Area>> levels;

    Tree(const ObjectStore& objects, const Grid& grid) {
        std::vector<Entry> entries;
        entries.reserve(objects.count());
        objects.forEach([&](ObjectId id, const Object&) { entries.push_back({0, id}); });
        sortByPlace(entries, objects, grid);

        // Footprints are gathered in slot order, which reads the objects straight through.
        std::vector<std::uint32_t> leafOf(objects.slotCount());
        ids.reserve(entries.size());
        for (const Entry& entry : entries) {
            leafOf[entry.id] = static_cast<std::uint32_t>(ids.size() / leafSize);
            ids.push_back(entry.id);
        }
        std::vector<Area> boxes(ids.size() / leafSize + 1);
        objects.forEach([&](ObjectId id, const Object& object) {
            boxes[leafOf[id]] = boxes[leafOf[id]].united(grid.footprint(object));
        });
        while (levels.emplace_back(std::move(boxes)).size() > 1) {
            const std::vector<Area>& below = levels.back();
            boxes = std::vector<Area>((below.size() + fanOut - 1) / fanOut);
            for (std::size_t at = 0; at < below.size(); ++at) {
                boxes[at / fanOut] = boxes[at / fanOut].united(below[at]);
            }
        }
    }

    void collect(const Area& area, std::size_t level, std::size_t box, ObjectIds& found) const {
        if (!levels[level][box].touches(area)) {
            return;
        }
        if (level == 0) {
            const auto leaf =
                std::span(ids).subspan(box * leafSize, std::min(leafSize, ids.size() - box * leafSize));
            found.insert(found.end(), leaf.begin(), leaf.end());
            return;
        }
        for (std::size_t child = box * fanOut; child < std::min((box + 1) * fanOut, levels[level - 1].size());
             ++child) {
            collect(area, level - 1, child, found);
        }
    }
};

void SpatialIndex::update(const Level& level) {
    const bool reusable = tree_ && grid_ == level.grid;
    const ObjectIds changed = reusable ? level.objects.differences(objects_) : ObjectIds();
    objects_ = level.objects;
    grid_ = level.grid;
    if (!reusable || edited_.size() + changed.size() > mostEdited) {
        tree_ = std::make_shared<const Tree>(objects_, grid_);
        edited_.clear();
        isEdited_.assign(objects_.slotCount(), false);
        return;
    }
    for (const ObjectId id : changed) {
        if (id >= isEdited_.size()) {
            isEdited_.resize(id + 1);
        }
        if (!isEdited_[id]) {
            isEdited_[id] = true;
            edited_.push_back(id);
        }
    }
}

ObjectIds SpatialIndex::candidates(const Area& area) const {
    ObjectIds found;
    if (tree_) {
        tree_->collect(area, tree_->levels.size() - 1, 0, found);
    }
    if (!edited_.empty()) {
        std::erase_if(found, [&](ObjectId id) { return isEdited_[id]; });
    }
    std::ranges::copy_if(edited_, std::back_inserter(found), [&](ObjectId id) {
        return objects_[id].exists() && grid_.footprint(objects_[id]).touches(area);
    });
    return found;
}

template <class Keep>
ObjectIds SpatialIndex::matching(const Area& area, Keep keep) const {
    ObjectIds found = candidates(area);
    if (found.size() > objects_.count() / 8) {
        // Reading every object in order is quicker than sorting this many.
        found.clear();
        objects_.forEach([&](ObjectId id, const Object& object) {
            if (keep(object)) {
                found.push_back(id);
            }
        });
        return found;
    }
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
    Area area = tree_ ? tree_->levels.back().front() : Area();
    for (const ObjectId id : edited_) {
        area = objects_[id].exists() ? area.united(grid_.footprint(objects_[id])) : area;
    }
    return area;
}

} // namespace levelweft
