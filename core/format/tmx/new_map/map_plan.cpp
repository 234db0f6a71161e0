#include "core/format/tmx/new_map/map_plan.h"

#include "core/base/limits.h"
#include "core/format/tmx/tilesets/tileset_elements.h"

#include <numeric>
#include <set>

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
    void add(const CellBox& other) {
        if (other.low.u <= other.high.u) {
            add(other.low);
            add(other.high);
        }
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
    std::vector<Gid> cells;
    /// The group's tiles whose prefabs belong on another layer by default, as indices into `MapPlan::tiles`.
    std::set<std::size_t> prefabsFromOtherLayers;

    bool isDenseEnoughFor(const CellBox& map) const {
        return map.area() <= 256 * 256 + 32 * count && std::max(map.width(), map.height()) <= longestSide;
    }
};

class Planner {
public:
    Planner(const Level& level, const Palette& palette)
        : level_(level), palette_(palette), order_(level, palette), stage_(stageOf(level)) {
        plan_.geometry.grid = level.grid;
        if (!stage_.cellPixels.isEmpty() || !stage_.images.empty()) {
            plan_.geometry.tileSize = stage_.cellPixels.isEmpty() ? Tileset().tileSize : stage_.cellPixels;
        }
        for (Gid bits = 0; bits < 8; ++bits) {
            const Gid flips = bits * flippedDiagonally;
            const auto add = [&](const Fields& fields) { cellFields_[fields.number()] = {fields, flips}; };
            add(flipOf(flips).appliedTo({}));
            for (const QString& layer : order_.layers().names) {
                add(flipOf(flips).appliedTo({}).with("layer", layer));
                add(flipOf(flips).appliedTo(Fields().with("layer", layer)));
            }
        }
        for (int quarter = 0; quarter < 4; ++quarter) {
            quarterTurns_[quarter] = plan_.geometry.turned({}, 90.0 * quarter)[level.grid.heightAxis()];
        }
    }

    Result<MapPlan> run(const std::function<void(const MapPlan&)>& onTilesListed) {
        if (!listTiles()) {
            return fail("a tileset picture holds at most 62,500 prefabs");
        }
        onTilesListed(plan_);
        quartersOf_.resize(level_.objects.slotCount());
        for (const CellBox& part :
             level_.objects.gather<CellBox>([&](CellBox& box, ObjectId id, const Object& object) {
                 const Cell cell = level_.grid.cellOf(object.position);
                 box.add(cell);
                 quartersOf_[id] = quartersAsTile(object, cell);
             })) {
            box_.add(part);
        }
        level_.objects.forEach([&](ObjectId id, const Object& object) { count(id, object); });
        chooseTileLayers();
        nonTileObjects_.resize(order_.layers().names.size() + 1);
        level_.objects.forEach([&](ObjectId id, const Object& object) { place(id, object); });
        listLayers();
        return std::move(plan_);
    }

private:
    static constexpr std::uint32_t noGroup = ~0U;
    /// A number of quarter turns, 0 to 3, or `NoTile`. Unlike a char, an enum aliases nothing, which keeps
    /// loops fast.
    enum class QuarterTurns : std::uint8_t { NoTile = 4 };

    struct CellFields {
        Fields fields;
        Gid flips = 0;
    };

    struct TileUse {
        Name ownLayer;
        bool isUsed = false;
        std::uint32_t lastGroup = noGroup;
    };

    /// Lists the whole palette, so that a designer can paint with it in Tiled, and then the level's other
    /// prefabs. Returns false when there are too many for one picture.
    bool listTiles() {
        const auto counts = prefabCounts(level_);
        const std::vector<Prefab> art = artAmong(counts);
        NameTable<bool> isArt;
        for (const Prefab& prefab : art) {
            isArt[prefab.name] = true;
        }
        for (const Prefab& prefab : palette_.prefabs) {
            if (!isArt[prefab.name]) {
                addTile(palette_.describe(prefab.name));
            }
        }
        for (const auto& [name, count] : counts) {
            if (std::max(counts.size(), plan_.tiles.size()) > mostTiles) {
                return false;
            }
            if (!plan_.places.find(name) && !isArt[name]) {
                addTile(palette_.describe(name));
            }
        }
        plan_.drawnCount = static_cast<int>(plan_.tiles.size());
        for (const Prefab& prefab : art) {
            addArt(prefab, *prefab.tile);
        }
        return true;
    }

    /// The level's prefabs that are drawn with the project's tiles. Where several share a tile, only the
    /// first is listed.
    std::vector<Prefab> artAmong(const std::vector<std::pair<Name, std::size_t>>& counts) const {
        std::vector<Prefab> art;
        NameTable<bool> isTaken;
        for (std::size_t at = 0; at < counts.size() && !palette_.tilesets.empty(); ++at) {
            Prefab prefab = palette_.describe(counts[at].first);
            if (prefab.tile && !std::exchange(isTaken[prefab.tile->set.prefabName(prefab.tile->id)], true)) {
                art.push_back(std::move(prefab));
            }
        }
        return art;
    }

    void addArt(const Prefab& prefab, const TileOfSet& tile) {
        std::vector<PlannedTileset>& sets = plan_.tilesets;
        auto planned = std::ranges::find(sets, tile.set.name,
                                         [](const PlannedTileset& each) { return each.tileset.name; });
        if (sets.empty()) {
            const QSize cell = stage_.cellPixels.isValid() ? stage_.cellPixels : tile.set.cellPixels;
            plan_.geometry.tileSize = cell.isValid() ? cell : tile.set.tileSize;
            const QSize picture = pictureSizeFor(plan_.drawnCount);
            planned =
                sets.insert(planned, {tile.set, static_cast<Gid>(picture.width() * picture.height() + 1)});
        } else if (planned == sets.end()) {
            planned = sets.insert(planned, {tile.set, sets.back().firstGid + gidSpanOf(sets.back().tileset)});
        }
        addTile(prefab);
        PlannedTile& added = plan_.tiles.back();
        added.gid = planned->firstGid + static_cast<Gid>(tile.id);
        added.rotation = {};
        uses_.back().isUsed = true;
        Tile& art = added.art.emplace(tileWithArt(tile, plan_.geometry.tileSize));
        if (prefab.name.text() != art.label) {
            art.kind = planned->classes[tile.id] = usableName(prefab.name.text());
        }
    }

    void addTile(const Prefab& prefab) {
        plan_.places[prefab.name] = plan_.tiles.size();
        plan_.tiles.push_back({prefab, plan_.geometry.turned(prefab.rotation, 0),
                               usableName(prefab.name.text()) == prefab.name.text()});
        uses_.push_back({Name(prefab.layer)});
        plan_.tiles.back().gid = static_cast<Gid>(plan_.tiles.size());
    }

    /// Whether a cell of a tile layer can express the object's fields. A cell can name another layer than its
    /// prefab's default, and can be either turned or flipped.
    bool hasTileFields(const Object& object) const {
        const std::size_t place = plan_.placeOf(object.prefab);
        const std::optional<Tile>& art = plan_.tiles[place].art;
        const bool isTurned = !art || art->isTurnedByFlips();
        if (!isTurned && object.rotation != Vec3()) {
            return false;
        }
        if (object.fields.isEmpty()) {
            return true;
        }
        const auto bare = cellFields_.constFind(object.fields.number());
        return bare != cellFields_.cend() && (bare->flips == 0 || !isTurned) &&
               object.fields.layer() != uses_[place].ownLayer;
    }

    /// The object's quarter turns if it can be written as a tile in `cell`, and otherwise `NoTile`.
    QuarterTurns quartersAsTile(const Object& object, Cell cell) const {
        const Grid& grid = level_.grid;
        if (!hasTileFields(object) || !plan_.tiles[plan_.placeOf(object.prefab)].keepsName ||
            typedValue(grid.centerOf(cell).x()) != object.position.x ||
            typedValue(grid.centerOf(cell).y()) != object.position[grid.vAxis()]) {
            return QuarterTurns::NoTile;
        }
        return static_cast<QuarterTurns>(std::ranges::find(quarterTurns_, grid.heightOf(object.rotation)) -
                                         quarterTurns_.begin());
    }

    /// Counts the object in its group. A tile has only one tilt, so objects that are tilted differently from
    /// the first of their prefab cannot be tiles.
    void count(ObjectId id, const Object& object) {
        if (quartersOf_[id] == QuarterTurns::NoTile) {
            return;
        }
        const Vec3 turn = object.rotation;
        const Vec3 tilt = level_.grid.plane == Plane::XY ? Vec3{turn.x, turn.y, 0} : Vec3{turn.x, 0, turn.z};
        Vec3& expected = plan_.tiles[plan_.placeOf(object.prefab)].rotation;
        if (TileUse& use = uses_[plan_.placeOf(object.prefab)]; !use.isUsed) {
            use.isUsed = true;
            expected = tilt;
        }
        if (tilt == expected) {
            ++groupOf(object).count;
        } else {
            quartersOf_[id] = QuarterTurns::NoTile;
        }
    }

    CellBox boxOf(const Group& group) {
        CellBox box;
        level_.objects.forEach([&](ObjectId id, const Object& object) {
            if (quartersOf_[id] != QuarterTurns::NoTile && &groupOf(object) == &group) {
                box.add(level_.grid.cellOf(object.position));
            }
        });
        return box;
    }

    Group& groupOf(const Object& object) {
        TileUse& use = uses_[plan_.placeOf(object.prefab)];
        const float height = level_.grid.heightOf(object.position);
        const int rank = order_.rankOf(object);
        if (use.lastGroup == noGroup || groups_[use.lastGroup].height != height ||
            groups_[use.lastGroup].rank != rank) {
            use.lastGroup = groupNumber(rank, height);
        }
        return groups_[use.lastGroup];
    }

    Q_NEVER_INLINE std::uint32_t groupNumber(int rank, float height) {
        const auto number = groupNumbers_.value({rank, height}, static_cast<std::uint32_t>(groups_.size()));
        if (number == groups_.size()) {
            groupNumbers_.insert({rank, height}, number);
            groups_.push_back({rank, height});
        }
        return number;
    }

    void chooseTileLayers() {
        std::vector<std::size_t> bySize(groups_.size());
        std::iota(bySize.begin(), bySize.end(), 0);
        std::ranges::sort(bySize, {}, [&](std::size_t at) { return std::pair(-groups_[at].count, at); });
        bySize.resize(std::min(bySize.size(), mostTileLayers));
        if (!stage_.size.isEmpty()) {
            box_ = {stage_.corner, stage_.corner + Cell{stage_.size.width() - 1, stage_.size.height() - 1}};
        } else if (level_.objects.isEmpty()) {
            box_ = {{0, 0}, {31, 17}};
        } else if (!bySize.empty()) {
            // A few far objects should not cost the bulk of the level its tile layer.
            const Group& largest = groups_[bySize.front()];
            if (largest.count * 2 > std::ssize(quartersOf_) && !largest.isDenseEnoughFor(box_)) {
                const CellBox own = boxOf(largest);
                box_ = largest.isDenseEnoughFor(own) ? own : box_;
            }
        }
        plan_.geometry.topLeft = {box_.low.u, box_.high.v};
        plan_.size = QSize(static_cast<int>(std::min(box_.width(), longestSide)),
                           static_cast<int>(std::min(box_.height(), longestSide)));
        std::int64_t cellsLeft = cellLimit;
        for (const std::size_t at : bySize) {
            if (groups_[at].isDenseEnoughFor(box_) && box_.area() <= cellsLeft) {
                groups_[at].cells.resize(box_.area());
                cellsLeft -= box_.area();
            }
        }
    }

    void place(ObjectId id, const Object& object) {
        const std::size_t tile = plan_.placeOf(object.prefab);
        if (quartersOf_[id] != QuarterTurns::NoTile) {
            Group& group = groupOf(object);
            std::vector<Gid>& cells = group.cells;
            if (const Cell cell = level_.grid.cellOf(object.position); !cells.empty() && box_.holds(cell)) {
                if (Gid& slot = cells[(box_.high.v - cell.v) * box_.width() + cell.u - box_.low.u];
                    slot == 0) {
                    slot = plan_.tiles[tile].gid | quarterTurnFlips[static_cast<int>(quartersOf_[id])] |
                           (object.fields.isEmpty() ? 0 : cellFields_[object.fields.number()].flips);
                    if (!object.fields.layer().isEmpty()) {
                        group.prefabsFromOtherLayers.insert(tile);
                    }
                    return;
                }
            }
        }
        nonTileObjects_[order_.rankOf(object)].push_back(id);
    }

    void listLayers() {
        std::erase_if(groups_, [](const Group& group) { return group.cells.empty(); });
        std::ranges::sort(groups_, {}, [&](const Group& group) {
            return level_.grid.nearnessOf(level_.grid.positionOf({}, group.height));
        });
        for (int rank = 0; rank < std::ssize(nonTileObjects_); ++rank) {
            const QString name = order_.layers().names.value(rank, "Other");
            const LayerLook look = order_.layers().looks.value(name);
            const std::size_t below = plan_.layers.size();
            if (const auto image = std::ranges::find(stage_.images, name, &ImageLayer::layer);
                image != stage_.images.end()) {
                plan_.layers.push_back({.name = name, .layer = name, .look = look, .image = *image});
            }
            for (Group& group : groups_) {
                if (group.rank == rank) {
                    plan_.layers.push_back(
                        {name, group.height, std::move(group.cells), {}, name, look, guestNames(group)});
                }
            }
            if (!nonTileObjects_[rank].empty() ||
                (plan_.layers.size() == below && stage_.hiddenLayers.contains(name))) {
                plan_.layers.push_back(
                    {name + " objects", 0, {}, std::move(nonTileObjects_[rank]), name, look});
            }
        }
    }

    QStringList guestNames(const Group& group) const {
        QStringList names;
        for (const std::size_t tile : group.prefabsFromOtherLayers) {
            names += plan_.tiles[tile].prefab.name.text();
        }
        return names;
    }

    const Level& level_;
    const Palette& palette_;
    DrawOrder order_;
    Stage stage_;
    /// The fields that name a layer, a flip or both, and nothing else, by their number.
    QHash<std::uint32_t, CellFields> cellFields_;
    MapPlan plan_;
    std::array<float, 4> quarterTurns_{};
    /// One for each of `plan_.tiles`.
    std::vector<TileUse> uses_;
    std::vector<Group> groups_;
    QHash<std::pair<int, float>, std::uint32_t> groupNumbers_;
    /// The result of `quartersAsTile` for each object, by slot.
    std::vector<QuarterTurns> quartersOf_;
    CellBox box_;
    /// The objects that are in no tile layer, by the rank of their layer.
    std::vector<ObjectIds> nonTileObjects_;
};

} // namespace

QSize pictureSizeFor(int count) {
    const int columns = std::max(8, static_cast<int>(std::ceil(std::sqrt(count))));
    return {columns, (std::max(count, 1) + columns - 1) / columns};
}

Result<MapPlan> planMap(const Level& level, const Palette& palette,
                        const std::function<void(const MapPlan&)>& onTilesListed) {
    return Planner(level, palette).run(onTilesListed);
}

} // namespace levelweft::tmx
