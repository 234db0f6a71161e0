#include "core/model/space/box_tree.h"

#include "core/base/parallel.h"

#include <bit>
#include <numeric>
#include <span>

namespace levelweft {
namespace {

constexpr std::size_t leafSize = 32;
constexpr int fanOutBits = 3;
constexpr std::size_t fanOut = 1U << fanOutBits;
/// A bucket with more objects than this is sorted again within its own bounds.
constexpr std::size_t crowded = leafSize * 4;

std::uint32_t spreadBits(std::uint32_t value) {
    value = (value | value << 8) & 0x00ff00ff;
    value = (value | value << 4) & 0x0f0f0f0f;
    value = (value | value << 2) & 0x33333333;
    return (value | value << 1) & 0x55555555;
}

/// One counting pass along a Z curve over the objects' own bounds. Returns where each bucket ends.
std::vector<std::uint32_t> sortIntoBuckets(std::span<ObjectId> ids, const ObjectStore& objects,
                                           const Grid& grid) {
    const auto pointOf = [&](std::size_t at) { return grid.pointOf(objects[ids[at]].position); };
    const Area bounds = unionOf(inParts(ids.size(), [&](std::size_t first, std::size_t end) {
        Area area;
        for (std::size_t at = first; at < end; ++at) {
            area = area.united(Area::around(pointOf(at), 0));
        }
        return area;
    }));
    const double side = std::max(bounds.width(), bounds.height());
    if (side <= grid.cellSize) {
        return {};
    }
    const int bits = std::clamp((static_cast<int>(std::bit_width(ids.size())) - 3) / 2, 2, 10);
    const double scale = ((1 << bits) - 0.001) / side;
    struct Entry {
        std::uint32_t key;
        ObjectId id;
    };
    const auto parts = inParts(ids.size(), [&](std::size_t first, std::size_t end) {
        std::vector<Entry> entries(end - first);
        for (std::size_t at = first; at < end; ++at) {
            const QPointF place = (pointOf(at) - QPointF(bounds.left, bounds.bottom)) * scale;
            entries[at - first] = {spreadBits(static_cast<std::uint32_t>(place.x())) |
                                       spreadBits(static_cast<std::uint32_t>(place.y())) << 1,
                                   ids[at]};
        }
        return entries;
    });
    std::vector<std::uint32_t> ends((std::size_t{1} << (2 * bits)) + 1);
    for (const std::vector<Entry>& entries : parts) {
        for (const Entry& entry : entries) {
            ++ends[entry.key + 1];
        }
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (const std::vector<Entry>& entries : parts) {
        for (const Entry& entry : entries) {
            ids[ends[entry.key]++] = entry.id;
        }
    }
    return ends;
}

/// Sorts crowded buckets again, so that distant clusters cost one more pass instead of a finer grid.
void sortByPlace(std::span<ObjectId> ids, const ObjectStore& objects, const Grid& grid, int depth = 0) {
    if (ids.size() <= crowded || depth > 8) {
        return;
    }
    std::uint32_t start = 0;
    for (const std::uint32_t end : sortIntoBuckets(ids, objects, grid)) {
        sortByPlace(ids.subspan(start, end - start), objects, grid, depth + 1);
        start = end;
    }
}

struct Fit {
    std::vector<std::vector<Area>> levels;
    std::size_t objects = 0;
    double spread = 0;
};

Fit fitBoxes(const ObjectIds& ids, const ObjectStore& objects, const Grid& grid) {
    std::vector<Area> boxes(ids.size() / leafSize + 1);
    const auto counts = inParts(ids.size(), [&](std::size_t first, std::size_t end) {
        std::size_t count = 0;
        // A leaf belongs to the part that holds its first slot.
        for (std::size_t leaf = (first + leafSize - 1) / leafSize; leaf * leafSize < end; ++leaf) {
            Area box;
            for (std::size_t at = leaf * leafSize; at < std::min((leaf + 1) * leafSize, ids.size()); ++at) {
                if (const Object& object = objects[ids[at]]; object.exists()) {
                    box = box.united(grid.footprint(object));
                    ++count;
                }
            }
            boxes[leaf] = box;
        }
        return count;
    });
    Fit fit{.objects = std::reduce(counts.begin(), counts.end())};
    for (const Area& box : boxes) {
        fit.spread += box.isEmpty() ? 0 : box.width() + box.height();
    }
    while (fit.levels.emplace_back(std::move(boxes)).size() > 1) {
        const std::vector<Area>& below = fit.levels.back();
        boxes = std::vector<Area>((below.size() + fanOut - 1) / fanOut);
        for (std::size_t at = 0; at < below.size(); ++at) {
            boxes[at / fanOut] = boxes[at / fanOut].united(below[at]);
        }
    }
    return fit;
}

} // namespace

BoxTree::BoxTree(ObjectIds ids, const ObjectStore& objects, const Grid& grid) {
    sortByPlace(ids, objects, grid);
    Fit fit = fitBoxes(ids, objects, grid);
    packing_ = std::make_shared<const Packing>(Packing{std::move(ids), fit.spread});
    levels_ = std::make_shared<const Levels>(std::move(fit.levels));
}

std::optional<BoxTree> BoxTree::refitted(const ObjectStore& objects, const Grid& grid) const {
    if (objects.count() > ids().size()) {
        return std::nullopt;
    }
    Fit fit = fitBoxes(ids(), objects, grid);
    if (fit.objects != objects.count() || fit.spread > packing_->spread * 2) {
        return std::nullopt;
    }
    BoxTree tree = *this;
    tree.levels_ = std::make_shared<const Levels>(std::move(fit.levels));
    return tree;
}

template <class Visit>
void BoxTree::visitRuns(const Area& area, std::size_t level, std::size_t box, const Visit& visit) const {
    const Area& bounds = (*levels_)[level][box];
    if (bounds.isEmpty() || !bounds.touches(area)) {
        return;
    }
    if (level == 0 ||
        (area.contains({bounds.left, bounds.bottom}) && area.contains({bounds.right, bounds.top}))) {
        const std::size_t size = leafSize << (level * fanOutBits);
        visit(std::span(ids()).subspan(box * size, std::min(size, ids().size() - box * size)));
        return;
    }
    const std::size_t end = std::min((box + 1) * fanOut, (*levels_)[level - 1].size());
    for (std::size_t child = box * fanOut; child < end; ++child) {
        visitRuns(area, level - 1, child, visit);
    }
}

void BoxTree::collect(const Area& area, ObjectIds& found) const {
    visitRuns(area, levels_->size() - 1, 0,
              [&](std::span<const ObjectId> run) { found.insert(found.end(), run.begin(), run.end()); });
}

std::size_t BoxTree::countNear(const Area& area) const {
    std::size_t count = 0;
    visitRuns(area, levels_->size() - 1, 0, [&](std::span<const ObjectId> run) { count += run.size(); });
    return count;
}

} // namespace levelweft
