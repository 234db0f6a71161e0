#include "core/edit/dressing/layer_pass.h"

#include "core/base/limits.h"
#include "core/edit/dressing/cell_bits.h"

#include <atomic>
#include <numeric>
#include <unordered_set>

namespace levelweft {
namespace {

constexpr int blockSide = 112;

QPoint blockKeyOf(QPoint cell) {
    return {floorDivide(cell.x(), blockSide), floorDivide(cell.y(), blockSide)};
}

QRect cellsOfBlock(QPoint key) {
    return {key * blockSide, QSize(blockSide, blockSide)};
}

/// A block that is well filled is given room for all of its cells at once, which saves copying it as it
/// grows.
void addPlain(std::vector<PlainObject>& list, const PlainObject& plain) {
    constexpr std::size_t wellFilled = 1024;
    if (list.size() == wellFilled) {
        list.reserve(std::size_t{blockSide + 8} * (blockSide + 8));
    }
    list.push_back(plain);
}

tl::unexpected<Error> tooMuchToDress() {
    return fail("there are more than 100 million cells to dress; look for an object with a huge scale");
}

} // namespace

struct LayerPass::Difference {
    std::vector<PlacedArt> added;
    ObjectIds removed;
    /// The art that stays, of rules that overlap themselves. Only a whole pass lists it.
    std::vector<std::pair<PlacedArt, ObjectId>> keptOverlapping;
    /// Indexes of the erased spots that hide something.
    std::vector<std::size_t> hiding;
};

LayerPass::LayerPass(const SetPlan& plan, Level& level, PrefabTable& prefabs, std::vector<Vec3>& erased)
    : plan_(plan), objects_(level.objects), artLayers_(level), reader_(plan, prefabs), erased_(erased) {}

LayerPass::Block& LayerPass::blockAt(QPoint key, const QRect& cells) {
    if (!latest_.second || latest_.first != key) {
        latest_ = {key, &blocks_[{key.y(), key.x()}]};
    }
    Block& block = *latest_.second;
    if (!isWhole_ || block.area.isNull()) {
        block.area |= isWhole_ ? cellsOfBlock(key) : cells & cellsOfBlock(key);
    }
    return block;
}

template <class Visit>
bool LayerPass::forKeysOf(const QRect& cells, const Visit& visit) {
    constexpr double mostSpreadCells = 1e8;
    if (const QRect latest = cellsOfBlock(latest_.first);
        liesIn(latest, cells.topLeft()) && liesIn(latest, cells.bottomRight())) {
        visit(latest_.first);
        return true;
    }
    const QPoint first = blockKeyOf(cells.topLeft());
    const QPoint last = blockKeyOf(cells.bottomRight());
    if (const int around = 2 * plan_.reach; std::max(cells.width(), cells.height()) > around + blockSide) {
        spreadCells_ += (last.x() - first.x() + 1.0) * (last.y() - first.y() + 1.0) * blockSide * blockSide;
        if (spreadCells_ > mostSpreadCells) {
            return false;
        }
    }
    for (int y = first.y(); y <= last.y(); ++y) {
        for (int x = first.x(); x <= last.x(); ++x) {
            visit(QPoint(x, y));
        }
    }
    return true;
}

Result<> LayerPass::includeWholeLevel() {
    isWhole_ = true;
    bool fits = !plan_.bounds || includeCells(grownBy(*plan_.bounds, plan_.reach));
    objects_.forEach([&](ObjectId id, const Object& object) {
        if (!artLayers_.holds(object)) {
            if (const std::optional<PlainObject> plain = fits ? reader_.read(id, object) : std::nullopt) {
                fits = forKeysOf(grownBy(plain->cells, plan_.reach),
                                 [&](QPoint key) { addPlain(blockAt(key, {}).plain, *plain); });
            }
        } else if (object.fields.layer() == plan_.layer) {
            const QPoint cell = plan_.cellOfArt(object.position);
            if (isOverride(object)) {
                forKeysOf(grownBy({cell, cell}, 1),
                          [&](QPoint key) { blockAt(key, {}).overridden.push_back(object.position); });
            } else {
                blockAt(blockKeyOf(cell), {}).art.push_back(id);
            }
        }
    });
    return fits ? Result<>() : tooMuchToDress();
}

Result<> LayerPass::includeAround(const Object& changed) {
    if (artLayers_.holds(changed)) {
        const QPoint cell = plan_.cellOfArt(changed.position);
        return changed.fields.layer() == plan_.layer ? includeCells(grownBy({cell, cell}, 1)) : Result<>();
    }
    const std::optional<PlainObject> plain = changed.exists() ? reader_.read(0, changed) : std::nullopt;
    return plain ? includeCells(grownBy(plain->cells, plan_.reach)) : Result<>();
}

Result<> LayerPass::includeCells(const QRect& cells) {
    return forKeysOf(cells, [&](QPoint key) { blockAt(key, cells); }) ? Result<>() : tooMuchToDress();
}

void LayerPass::gather(const Finder& find) {
    const int margin = plan_.reach + 2 + static_cast<int>(plan_.shift.manhattanLength());
    for (auto& [key, block] : blocks_) {
        ObjectIds ids = find(plan_.lattice.areaOf(grownBy(block.area, margin)));
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        const QRect window = grownBy(block.area, plan_.reach);
        for (const ObjectId id : ids) {
            const Object& object = objects_[id];
            if (!object.exists()) {
                continue;
            }
            if (!artLayers_.holds(object)) {
                if (const auto plain = reader_.read(id, object); plain && plain->cells.intersects(window)) {
                    block.plain.push_back(*plain);
                }
            } else if (object.fields.layer() == plan_.layer && isOverride(object)) {
                block.overridden.push_back(object.position);
            } else if (object.fields.layer() == plan_.layer &&
                       block.area.contains(plan_.cellOfArt(object.position))) {
                block.art.push_back(id);
            }
        }
    }
}

std::vector<PlacedArt> LayerPass::placedByRules() const {
    std::vector<PlacedArt> placed;
    for (const auto& [key, block] : blocks_) {
        std::ranges::move(artIn(block.area, plan_, block.plain, objects_), std::back_inserter(placed));
    }
    return placed;
}

void LayerPass::dropHidden(const Block& block, Difference& difference) const {
    constexpr std::size_t overridden = SIZE_MAX;
    // Each spot is listed under its cell and those round it.
    QMultiHash<QPoint, std::pair<Vec3, std::size_t>> spots;
    const auto list = [&](Vec3 spot, std::size_t index) {
        const QPoint cell = plan_.cellOfArt(spot);
        for (int at = 0; at < 9 && grownBy(block.area, 1).contains(cell); ++at) {
            spots.insert(cell + QPoint(at % 3 - 1, at / 3 - 1), {spot, index});
        }
    };
    for (const Vec3 spot : block.overridden) {
        list(spot, overridden);
    }
    for (std::size_t index = 0; index < erased_.size(); ++index) {
        list(erased_[index], index);
    }
    if (spots.isEmpty()) {
        return;
    }
    std::erase_if(difference.added, [&](const PlacedArt& art) {
        std::optional<std::size_t> hider;
        for (auto [spot, end] = std::as_const(spots).equal_range(plan_.cellOfArt(art.object.position));
             spot != end; ++spot) {
            if (plan_.isSameSpot(spot->first, art.object.position)) {
                hider = std::max(hider.value_or(0), spot->second);
            }
        }
        if (hider && *hider != overridden) {
            difference.hiding.push_back(*hider);
        }
        return hider.has_value();
    });
}

LayerPass::Difference LayerPass::differenceIn(const Block& block) const {
    Difference difference{.added = artIn(block.area, plan_, block.plain, objects_)};
    dropHidden(block, difference);
    if (block.art.empty()) {
        return difference;
    }
    // An open-addressed hash table of the existing art. A standard container, with an allocation for each
    // entry, is too slow for the budget.
    constexpr ObjectId vacant = ~ObjectId{0};
    constexpr ObjectId taken = vacant - 1;
    std::vector<ObjectId> table(std::bit_ceil(block.art.size() * 2), vacant);
    const std::size_t mask = table.size() - 1;
    for (const ObjectId id : block.art) {
        std::size_t at = objects_[id].hash() & mask;
        while (table[at] != vacant) {
            at = (at + 1) & mask;
        }
        table[at] = id;
    }
    std::erase_if(difference.added, [&](const PlacedArt& art) {
        for (std::size_t at = art.object.hash() & mask; table[at] != vacant; at = (at + 1) & mask) {
            if (table[at] != taken && objects_[table[at]] == art.object) {
                if (isWhole_ && plan_.rules[art.rule].overlapsItself) {
                    difference.keptOverlapping.emplace_back(art, table[at]);
                }
                table[at] = taken;
                return true;
            }
        }
        return false;
    });
    std::ranges::copy_if(table, std::back_inserter(difference.removed),
                         [](ObjectId id) { return id < taken; });
    std::ranges::sort(difference.removed);
    return difference;
}

std::vector<LayerPass::Difference> LayerPass::differences() const {
    std::vector<const Block*> blocks;
    blocks.reserve(blocks_.size());
    for (const auto& [key, block] : blocks_) {
        blocks.push_back(&block);
    }
    std::vector<Difference> found(blocks.size());
    std::atomic<std::int64_t> added = 0;
    parallelFor(blocks.size(), [&](std::size_t at) {
        // Past twice the limit the run fails whatever it removes, so it need not fill the memory first.
        if (added <= 2 * limits::objects) {
            found[at] = differenceIn(*blocks[at]);
            added += std::ssize(found[at].added);
        }
    });
    return found;
}

ObjectIds LayerPass::unexpectedArt() const {
    ObjectIds stray;
    if (std::ranges::any_of(blocks_, [](const auto& entry) { return !entry.second.art.empty(); })) {
        for (const Difference& difference : differences()) {
            std::ranges::copy(difference.removed, std::back_inserter(stray));
        }
    }
    return stray;
}

Result<> LayerPass::run() {
    const std::vector<Difference> found = differences();
    auto count = static_cast<std::int64_t>(objects_.count());
    for (const Difference& difference : found) {
        count += std::ssize(difference.added) - std::ssize(difference.removed);
    }
    if (count > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    const bool isFirst =
        isWhole_ && std::ranges::all_of(blocks_, [](const auto& entry) { return entry.second.art.empty(); });
    std::vector<const Object*> fresh;
    fresh.reserve(isFirst ? static_cast<std::size_t>(count) - objects_.count() : 0);
    for (const Difference& difference : found) {
        auto freed = difference.removed.begin();
        for (const PlacedArt& art : difference.added) {
            if (plan_.rules[art.rule].overlapsItself) {
                continue;
            }
            if (freed != difference.removed.end()) {
                objects_.set(*freed++, art.object);
            } else if (isFirst) {
                fresh.push_back(&art.object);
            } else {
                objects_.add(art.object);
            }
        }
        std::for_each(freed, difference.removed.end(), [&](ObjectId id) { objects_.remove(id); });
    }
    objects_.append(fresh.size(), [&](std::size_t at) { return *fresh[at]; });
    orderOverlapping(found);
    dropUnusedErasures(found);
    return {};
}

/// Writes the art of rules that can overlap themselves. Such art is drawn in the order of its lines, so those
/// must run row by row.
void LayerPass::orderOverlapping(const std::vector<Difference>& found) {
    std::map<int, std::pair<std::vector<const PlacedArt*>, ObjectIds>> byRule;
    if (std::ranges::none_of(plan_.rules, &SetPlan::Rule::overlapsItself)) {
        return;
    }
    for (const Difference& difference : found) {
        for (const auto& [art, id] : difference.keptOverlapping) {
            byRule[art.rule].first.push_back(&art);
            byRule[art.rule].second.push_back(id);
        }
        for (const PlacedArt& art : difference.added) {
            if (plan_.rules[art.rule].overlapsItself) {
                byRule[art.rule].first.push_back(&art);
            }
        }
    }
    for (auto& [rule, entry] : byRule) {
        auto& [arts, ids] = entry;
        std::ranges::sort(arts, {}, [](const PlacedArt* art) {
            return std::tuple(art->source.y(), art->source.x(), art->order);
        });
        std::ranges::sort(ids);
        for (std::size_t at = 0; at < arts.size(); ++at) {
            objects_.set(at < ids.size() ? ids[at] : objects_.slotCount(), arts[at]->object);
        }
    }
}

void LayerPass::dropUnusedErasures(const std::vector<Difference>& found) {
    std::unordered_set<std::size_t> hiding;
    for (const Difference& difference : found) {
        hiding.insert(difference.hiding.begin(), difference.hiding.end());
    }
    std::vector<Vec3> kept;
    for (std::size_t index = 0; index < erased_.size(); ++index) {
        const QPoint cell = plan_.cellOfArt(erased_[index]);
        const QPoint key = blockKeyOf(cell);
        const auto block = blocks_.find({key.y(), key.x()});
        const bool isLookedAt = isWhole_ || (block != blocks_.end() && block->second.area.contains(cell));
        if (!isLookedAt || plan_.rules.empty() || hiding.contains(index)) {
            kept.push_back(erased_[index]);
        }
    }
    erased_ = std::move(kept);
}

} // namespace levelweft
