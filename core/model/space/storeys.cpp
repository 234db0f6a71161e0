#include "core/model/space/storeys.h"

#include "core/model/ground/ground.h"
#include "core/model/objects/name_table.h"

#include <cmath>
#include <map>

namespace levelweft {
namespace {

/// More tiles than this at one height are a floor, wherever they lead.
constexpr std::size_t mostStepTiles = 64;

/// The objects that stand at about one height.
struct Tier {
    float lowest = std::numeric_limits<float>::infinity();
    float lowestFloor = std::numeric_limits<float>::infinity();
    /// The floor tiles, of which at most `mostStepTiles` + 1 are listed.
    ObjectIds floors;

    void addFloor(ObjectId id) {
        if (floors.size() <= mostStepTiles) {
            floors.push_back(id);
        }
    }
};

using Tiers = std::map<double, Tier>;

struct TierSurvey {
    struct Kind {
        bool isFloor = false;
        float lift = 0;
    };

    NameTable<Kind> kinds;
    Tiers tiers;
    /// Most objects have the same height as the previous one, so the last lookup is cached.
    float lastHeight = 0;
    Tier* lastTier = nullptr;
};

Tiers tiersOf(const Level& level, const Palette& palette) {
    const auto visit = [&](TierSurvey& survey, ObjectId id, const Object& object) {
        const TierSurvey::Kind& kind = survey.kinds.get(object.prefab, [&] {
            const Prefab prefab = palette.describe(object.prefab);
            return TierSurvey::Kind{prefab.role == Role::Floor && !isGroundPrefab(prefab.name),
                                    prefab.height};
        });
        const float height = object.position.y - kind.lift;
        if (!survey.lastTier || height != survey.lastHeight) {
            survey.lastTier = &survey.tiers[std::round(height / storeyTolerance(level.grid))];
            survey.lastHeight = height;
        }
        Tier& tier = *survey.lastTier;
        tier.lowest = std::min(tier.lowest, height);
        if (kind.isFloor) {
            tier.lowestFloor = std::min(tier.lowestFloor, height);
            tier.addFloor(id);
        }
    };
    Tiers all;
    for (const TierSurvey& survey : level.objects.gather<TierSurvey>(visit)) {
        for (const auto& [key, part] : survey.tiers) {
            Tier& tier = all[key];
            tier.lowest = std::min(tier.lowest, part.lowest);
            tier.lowestFloor = std::min(tier.lowestFloor, part.lowestFloor);
            std::ranges::for_each(part.floors, [&](ObjectId id) { tier.addFloor(id); });
        }
    }
    return all;
}

/// Whether a floor tile has another beside it that is one step higher.
bool leadsUp(const Level& level, const SpatialIndex& index, PrefabTable& prefabs, const Object& tile) {
    const Grid& grid = level.grid;
    const Area beside = grid.footprint(tile).grown(grid.cellSize / 4);
    if (grid.isScaled(tile) &&
        beside.width() * beside.height() > mostStepTiles * std::pow(grid.cellSize, 2)) {
        return false;
    }
    return index.countNear(beside) <= SpatialIndex::crowdedCount &&
           std::ranges::any_of(index.candidates(beside), [&](ObjectId id) {
               const Object& other = level.objects[id];
               const double rise = other.position.y - tile.position.y;
               return rise > grid.cellSize / 100 && rise < grid.cellSize * 1.01 &&
                      prefabs[other.prefab].role == Role::Floor && grid.footprint(other).touches(beside) &&
                      grid.cellOf(other.position) != grid.cellOf(tile.position);
           });
}

} // namespace

std::vector<double> storeysOf(const Level& level, const SpatialIndex& index, const Palette& palette) {
    if (level.grid.plane != Plane::XZ) {
        return {};
    }
    const Tiers tiers = tiersOf(level, palette);
    const bool hasFloors =
        std::ranges::any_of(tiers, [](const auto& entry) { return !entry.second.floors.empty(); });
    PrefabTable prefabs(palette);
    std::vector<double> bases;
    bool hasMetFloor = false;
    for (const auto& entry : tiers) {
        const Tier& tier = entry.second;
        const auto isSteps = [&] {
            return tier.floors.size() <= mostStepTiles && std::ranges::all_of(tier.floors, [&](ObjectId id) {
                       return leadsUp(level, index, prefabs, level.objects[id]);
                   });
        };
        const double height = exactValue(typedValue(tier.floors.empty() ? tier.lowest : tier.lowestFloor));
        const bool isClear = bases.empty() || height - bases.back() > storeyTolerance(level.grid) * 2;
        if (bases.empty() || (isClear && (!hasFloors || !isSteps()))) {
            bases.push_back(height);
        } else if (!isClear && !tier.floors.empty() && !hasMetFloor) {
            // The lowest object is only sunk a little into this floor.
            bases.back() = height;
        }
        hasMetFloor = hasMetFloor || !tier.floors.empty();
    }
    return bases;
}

} // namespace levelweft
