#include "core/generate/pins.h"

#include "core/generate/last_output.h"

#include <bit>
#include <unordered_map>

namespace levelweft {
namespace {

struct ObjectHash {
    std::size_t operator()(const Object& object) const { return object.hash(); }
};

/// The objects that only one side has, counting repeats. Lines usually keep their order, so the two lists are
/// walked side by side and only what falls out of step is hashed.
Objects unmatched(const ObjectStore& store, const Objects& output) {
    constexpr std::size_t lookAhead = 64;
    std::unordered_map<Object, int, ObjectHash> surplus;
    const auto count = [&](const Object& object, int change) {
        const auto entry = surplus.try_emplace(object, 0).first;
        entry->second += change;
        if (entry->second == 0) {
            surplus.erase(entry);
        }
    };
    std::size_t next = 0;
    std::size_t misses = 0;
    store.forEach([&](ObjectId, const Object& object) {
        // After a long run of misses, search further, but seldom enough to stay linear.
        const std::size_t reach =
            std::has_single_bit(misses) ? lookAhead * misses : (misses < lookAhead ? lookAhead : 1);
        const auto end = output.begin() + static_cast<std::ptrdiff_t>(std::min(output.size(), next + reach));
        const auto found = std::find(output.begin() + static_cast<std::ptrdiff_t>(next), end, object);
        if (found == end) {
            count(object, 1);
            ++misses;
            return;
        }
        for (; &output[next] != &*found; ++next) {
            count(output[next], -1);
        }
        ++next;
        misses = 0;
    });
    for (; next < output.size(); ++next) {
        count(output[next], -1);
    }
    Objects result;
    for (const auto& entry : surplus) {
        result.push_back(entry.first);
    }
    return result;
}

} // namespace

Ownership ownershipOf(const Level& level, const Grid& grid, const Progress& progress) {
    Ownership result;
    const auto output = level.recipe ? lastOutput(*level.recipe, progress) : nullptr;
    const Recipe* recipe = output ? findRecipe(level.recipe->kind) : nullptr;
    const auto isPlaceless = [&](const Object& object) {
        return recipe && recipe->isPlaceless && recipe->isPlaceless(object);
    };
    result.reproduced = output || !level.recipe;

    if (level.recipe) {
        // Pins are kept as cells, so a new cell size carries them to the cells now at the same place.
        const RecipeState& state = *level.recipe;
        for (const Cells* cells : {&state.pins.cells, &state.held}) {
            for (const Cell cell : *cells) {
                result.pinned.push_back(state.grid == grid ? cell : grid.cellAt(state.grid.centerOf(cell)));
            }
        }
    }
    for (const Object& object : output ? unmatched(level.objects, output->objects) : level.objects.all()) {
        if (!isPlaceless(object)) {
            result.pinned.push_back(grid.cellOf(object.position));
        }
    }
    sortCells(result.pinned);

    result.owned.reserve(output ? level.objects.count() : 0);
    level.objects.forEach([&](ObjectId id, const Object& object) {
        const bool handmade =
            isPlaceless(object)
                ? std::ranges::find(output->objects, object) == output->objects.end()
                : !result.pinned.empty() && holds(result.pinned, grid.cellOf(object.position));
        (handmade ? result.handmade : result.owned).push_back(id);
    });
    return result;
}

} // namespace levelweft
