#include "core/format/tmx/map_plan.h"

#include "core/base/limits.h"
#include "core/format/tmx/properties.h"

#include <numeric>

namespace levelweft::tmx {
namespace {

constexpr std::size_t mostTiles = limits::imagePixels / tilePixels / tilePixels;
constexpr std::size_t mostTileLayers = 32;
/// Tiled counts a map's pixels in an int. Objects may lie beyond the map's edge.
constexpr std::int64_t longestSide = 1 << 20;

struct CellBox {
    Cell low{Grid::farthestCell, Grid::farthestCell};
    Cell high{-Grid::farthestCell, -Grid::farthestCell};

    void add(Cell cell) {
        low = {std::min(low.u, cell.u), std::min(low.v, cell.v)};
        high = {std::max(high.u, cell.u), std::max(high.v, cell.v)};
    }
    bool holds(Cell cell) const {
        return low.u <= cell.u && cell.u <= high.u && low.v <= cell.v && cell.v <= high.v;
    }
    std::int64_t width() const { return std::int64_t{high.u} - low.u + 1; }
    std::int64_t height() const { return std::int64_t{high.v} - low.v + 1; }
    std::int64_t area() const { return width() * height(); }
};

/// The objects that could share one tile layer.
struct Group {
    int rank = 0;
    float height = 0;
    std::int64_t count = 0;
    CellBox box;
    std::vector<Gid> cells;

    bool isWorthALayerOver(const CellBox& map) const {
        return map.area() <= 256 * 256 + 32 * count && std::max(map.width(), map.height()) <= longestSide;
    }
};

class Planner {
public:
    Planner(const Level& level, Palette palette) : level_(level), palette_(std::move(palette)) {
        plan_.sheet.grid = level.grid;
        for (int quarter = 0; quarter < 4; ++quarter) {
            quarterTurns_[quarter] = plan_.sheet.turned({}, 90.0 * quarter)[level.grid.heightAxis()];
        }
    }

    Result<MapPlan> run() {
        if (!listTiles()) {
            return fail("a tileset picture holds at most 62,500 prefabs");
        }
        groupOf_.assign(level_.objects.slotCount(), noGroup);
        level_.objects.forEach([&](ObjectId id, const Object& object) { classify(id, object); });
        chooseTileLayers();
        loose_.resize(palette_.layers.size());
        level_.objects.forEach([&](ObjectId id, const Object& object) { place(id, object); });
        listLayers();
        return std::move(plan_);
    }

private:
    static constexpr std::uint32_t noGroup = ~0U;

    struct TileUse {
        int rank = 0;
        bool isUsed = false;
        std::uint32_t lastGroup = noGroup;
    };

    /// The whole palette, so that a designer can paint with it, and then the level's other prefabs.
    bool listTiles() {
        const auto counts = prefabCounts(level_);
        for (const Prefab& prefab : palette_.prefabs) {
            addTile(prefab);
        }
        for (const auto& [name, count] : counts) {
            if (std::max(counts.size(), plan_.tiles.size()) > mostTiles) {
                return false;
            }
            if (name.number() >= plan_.gids.size() || plan_.gidOf(name) == 0) {
                addTile(palette_.describe(name));
            }
        }
        return true;
    }

    void addTile(const Prefab& prefab) {
        if (!palette_.layers.contains(prefab.layer)) {
            palette_.layers += prefab.layer;
        }
        plan_.tiles.push_back({prefab, plan_.sheet.turned(prefab.rotation, 0),
                               usableName(prefab.name.text()) == prefab.name.text()});
        uses_.push_back({palette_.layerRank(prefab.layer)});
        plan_.gids.resize(std::max<std::size_t>(plan_.gids.size(), prefab.name.number() + 1));
        plan_.gids[prefab.name.number()] = static_cast<Gid>(plan_.tiles.size());
    }

    /// 4 when the object is not turned by a whole number of quarters.
    std::size_t quartersOf(const Object& object) const {
        return std::ranges::find(quarterTurns_, object.rotation[level_.grid.heightAxis()]) -
               quarterTurns_.begin();
    }

    void classify(ObjectId id, const Object& object) {
        const Grid& grid = level_.grid;
        const Cell cell = grid.cellOf(object.position);
        box_.add(cell);
        const std::size_t tile = plan_.gidOf(object.prefab) - 1;
        TileUse& use = uses_[tile];
        if (!object.fields.isEmpty() || !plan_.tiles[tile].keepsName || quartersOf(object) == 4) {
            return;
        }
        const Vec3 center = grid.positionOf(cell);
        if (center.x != object.position.x || center[grid.vAxis()] != object.position[grid.vAxis()]) {
            return;
        }
        Vec3 unturned = object.rotation;
        unturned[grid.heightAxis()] = 0;
        if (!std::exchange(use.isUsed, true)) {
            plan_.tiles[tile].rotation = unturned;
        }
        if (unturned == plan_.tiles[tile].rotation) {
            groupOf_[id] = groupFor(use, grid.heightOf(object.position));
            ++groups_[groupOf_[id]].count;
            groups_[groupOf_[id]].box.add(cell);
        }
    }

    std::uint32_t groupFor(TileUse& use, float height) {
        if (use.lastGroup == noGroup || groups_[use.lastGroup].height != height) {
            use.lastGroup =
                groupNumbers_.value({use.rank, height}, static_cast<std::uint32_t>(groups_.size()));
            if (use.lastGroup == groups_.size()) {
                groupNumbers_.insert({use.rank, height}, use.lastGroup);
                groups_.push_back({use.rank, height});
            }
        }
        return use.lastGroup;
    }

    void chooseTileLayers() {
        std::vector<std::size_t> bySize(groups_.size());
        std::iota(bySize.begin(), bySize.end(), 0);
        std::ranges::sort(bySize, {}, [&](std::size_t at) { return std::pair(-groups_[at].count, at); });
        bySize.resize(std::min(bySize.size(), mostTileLayers));
        if (level_.objects.isEmpty()) {
            box_ = {{0, 0}, {31, 17}};
        } else if (!bySize.empty()) {
            // A few far objects should not cost the bulk of the level its tile layer.
            const Group& largest = groups_[bySize.front()];
            const bool isBulk =
                largest.count * 2 > std::ssize(groupOf_) && largest.isWorthALayerOver(largest.box);
            box_ = isBulk && !largest.isWorthALayerOver(box_) ? largest.box : box_;
        }
        plan_.sheet.topLeft = {box_.low.u, box_.high.v};
        plan_.size = QSize(static_cast<int>(std::min(box_.width(), longestSide)),
                           static_cast<int>(std::min(box_.height(), longestSide)));
        std::int64_t cellsLeft = cellLimit;
        for (const std::size_t at : bySize) {
            if (groups_[at].isWorthALayerOver(box_) && box_.area() <= cellsLeft) {
                groups_[at].cells.resize(box_.area());
                cellsLeft -= box_.area();
            }
        }
    }

    void place(ObjectId id, const Object& object) {
        const Gid gid = plan_.gidOf(object.prefab);
        if (groupOf_[id] != noGroup) {
            std::vector<Gid>& cells = groups_[groupOf_[id]].cells;
            if (const Cell cell = level_.grid.cellOf(object.position); !cells.empty() && box_.holds(cell)) {
                if (Gid& slot = cells[(box_.high.v - cell.v) * box_.width() + cell.u - box_.low.u];
                    slot == 0) {
                    slot = gid | quarterTurnFlips[quartersOf(object)];
                    return;
                }
            }
        }
        loose_[uses_[gid - 1].rank].push_back(id);
    }

    void listLayers() {
        std::erase_if(groups_, [](const Group& group) { return group.cells.empty(); });
        std::ranges::sort(groups_, {}, [&](const Group& group) {
            return level_.grid.nearnessOf(level_.grid.positionOf({}, group.height));
        });
        for (int rank = 0; rank < palette_.layers.size(); ++rank) {
            for (Group& group : groups_) {
                if (group.rank == rank) {
                    plan_.layers.push_back({palette_.layers[rank], group.height, std::move(group.cells)});
                }
            }
            if (!loose_[rank].empty()) {
                plan_.layers.push_back({palette_.layers[rank] + " objects", 0, {}, std::move(loose_[rank])});
            }
        }
    }

    const Level& level_;
    Palette palette_;
    MapPlan plan_;
    std::array<float, 4> quarterTurns_{};
    /// One for each of `plan_.tiles`.
    std::vector<TileUse> uses_;
    std::vector<Group> groups_;
    QHash<std::pair<int, float>, std::uint32_t> groupNumbers_;
    /// By slot.
    std::vector<std::uint32_t> groupOf_;
    CellBox box_;
    /// The objects that are in no tile layer, by the rank of their palette layer.
    std::vector<ObjectIds> loose_;
};

} // namespace

Result<MapPlan> planMap(const Level& level, const Palette& palette) {
    return Planner(level, palette).run();
}

} // namespace levelweft::tmx
