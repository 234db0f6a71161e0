#include "core/rules/jumping/jump_cache.h"

#include <mutex>

namespace levelweft {
namespace {

constexpr std::size_t mostKeptNodes = 300'000;
constexpr std::size_t mostEditedObjects = 2000;
/// Past this many, the edited places count as the one rectangle round them all.
constexpr std::size_t mostEditedPlaces = 32;

/// A cache and the inputs that it was made from. It cannot hold the Level, which owns it, without making a
/// cycle.
struct KeptJumpCache {
    JumpCache cache;
    ObjectStore objects;
    Grid grid;
    MovementRules rules;
    QJsonObject sections;
    Palette palette;
    int lowestRow = 0;
};

struct JumpCacheSlot {
    std::mutex mutex;
    std::unique_ptr<KeptJumpCache> kept;
};

int smallKeysThatMatter(const Moves& moves, const Inventory& inventory) {
    return std::min(inventory.smallKeys(), static_cast<int>(moves.consulted.size()));
}

/// The places where the level differs from the cached one. Empty if the difference may matter anywhere.
std::optional<std::vector<CellRange>> editedPlaces(Playfield& field, const KeptJumpCache& kept) {
    const Level& level = field.level();
    const bool isAlike = kept.grid == level.grid && kept.rules == level.rules &&
                         kept.sections == level.sections && kept.lowestRow == field.roles().low.v &&
                         kept.palette == field.source().palette;
    const std::optional<ObjectIds> edited =
        isAlike ? level.objects.differencesUpTo(kept.objects, mostEditedObjects) : std::nullopt;
    if (!edited) {
        return std::nullopt;
    }
    std::vector<CellRange> places;
    Area all;
    for (const ObjectId id : *edited) {
        for (const Object* object : {&level.objects[id], &kept.objects[id]}) {
            const Role role = object->exists() ? field.bodies().prefabOf(*object).role : Role::Decor;
            if (role == Role::Mover || (object->fields.hasIdOrLink() && !field.roles().movers.empty()) ||
                role == Role::Portal) {
                return std::nullopt;
            }
            if (role != Role::Decor) {
                all = all.united(places.emplace_back(field.bodies().cellsAround(*object)).area(level.grid));
            }
        }
    }
    return places.size() > mostEditedPlaces ? std::vector{CellRange::of(level.grid, all)} : places;
}

} // namespace

JumpCache::Variant::Variant(Moves found, const Inventory& inventory)
    : moves(std::move(found)), smallKeys(smallKeysThatMatter(moves, inventory)) {
    values.reserve(moves.consulted.size());
    for (const int flag : moves.consulted) {
        values.push_back(inventory.has(flag));
    }
}

bool JumpCache::Variant::appliesTo(const Inventory& inventory) const {
    return moves.consulted.empty() ||
           (smallKeys == smallKeysThatMatter(moves, inventory) &&
            std::ranges::equal(moves.consulted, values, {}, [&](int flag) { return inventory.has(flag); }));
}

JumpCache takeJumpCache(Playfield& field) {
    auto& keeper = field.level().assets.part<JumpCacheSlot>();
    const std::unique_ptr<KeptJumpCache> kept = [&] {
        const std::scoped_lock lock(keeper.mutex);
        return std::move(keeper.kept);
    }();
    const auto edited = kept ? editedPlaces(field, *kept) : std::nullopt;
    if (!edited) {
        return {};
    }
    for (JumpCache::Entry& entry : kept->cache.entries) {
        if (!entry.surroundings || std::ranges::any_of(*edited, [&](const CellRange& place) {
                return place.touches(*entry.surroundings);
            })) {
            entry = {};
        }
    }
    return std::move(kept->cache);
}

void keepJumpCache(const Playfield& field, JumpCache cache) {
    if (cache.bodies.size() > mostKeptNodes) {
        return;
    }
    const Level& level = field.level();
    auto kept = std::make_unique<KeptJumpCache>(KeptJumpCache{std::move(cache), level.objects, level.grid,
                                                              level.rules, level.sections,
                                                              field.source().palette, field.roles().low.v});
    auto& keeper = level.assets.part<JumpCacheSlot>();
    const std::scoped_lock lock(keeper.mutex);
    keeper.kept.swap(kept);
}

} // namespace levelweft
