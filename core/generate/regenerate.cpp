#include "core/generate/regenerate.h"

#include "core/generate/last_output.h"
#include "core/generate/pins.h"
#include "core/generate/renaming.h"

namespace levelweft {
namespace {

Palette rolesOf(const Objects& objects, const Palette& palette) {
    Palette roles;
    std::vector<bool> seen;
    for (const Object& object : objects) {
        seen.resize(std::max<std::size_t>(seen.size(), object.prefab.number() + 1));
        if (!seen[object.prefab.number()]) {
            seen[object.prefab.number()] = true;
            const Prefab prefab = palette.describe(object.prefab);
            roles.prefabs.push_back({.name = prefab.name, .role = prefab.role, .link = prefab.link});
        }
    }
    return roles;
}

/// Output takes over the old output's lines in order, so the file reads the same however many runs led to it.
void replaceOwned(ObjectStore& store, const ObjectIds& owned, const Objects& output) {
    for (std::size_t at = 0; at < std::max(owned.size(), output.size()); ++at) {
        if (at < owned.size()) {
            store.set(owned[at], at < output.size() ? output[at] : Object());
        } else {
            store.append(output[at]);
        }
    }
}

} // namespace

RecipeRequest RecipeRequest::from(const Level& level) {
    return {level.recipe->kind, level.recipe->values, level.recipe->data};
}

Result<Regenerated> regenerate(const Level& level, const RecipeRequest& request, const Palette& palette,
                               const Progress& progress) {
    const Recipe* recipe = findRecipe(request.kind);
    if (!recipe) {
        return fail(QString("this version of Levelweft has no \"%1\" recipe").arg(request.kind));
    }
    const Result<Values> values = request.values.completed(recipe->parameters);
    if (!values) {
        return fail(values.error());
    }
    Regenerated result{level};
    Level& next = result.level;
    if (next.recipe && next.recipe->kind != request.kind) {
        next.recipe.reset();
    }
    const std::shared_ptr<const RecipeState> before = next.recipe;
    // A recipe follows the level's grid, unless it starts the level or its own values ask for another.
    const Grid wanted = recipe->grid(*values);
    const bool asksForGrid =
        before && wanted != recipe->grid(before->values.completed(recipe->parameters).value_or(*values));
    if ((next.objects.isEmpty() && !before) || asksForGrid) {
        next.grid = wanted;
    }

    RecipeState state{request.kind, recipe->version, *values, request.data, next.grid};
    if (const Result<> prepared = recipe->prepare ? recipe->prepare(state, palette) : Result<>(); !prepared) {
        return fail(prepared.error());
    }

    if (before && before->data.contains(renamedPrefabsKey)) {
        state.data[renamedPrefabsKey] = before->data[renamedPrefabsKey];
    }

    Ownership ownership = ownershipOf(next, state.grid, progress);
    if (!ownership.reproduced) {
        result.notes +=
            "The recipe's last output could not be reproduced, so every object counts as yours and was "
            "kept. Release the pins to hand cells back to the recipe.";
    }
    std::erase_if(ownership.pinned, [&](Cell cell) { return holds(request.release, cell); });
    std::erase_if(ownership.handmade, [&](ObjectId id) {
        const bool released = holds(request.release, state.grid.cellOf(next.objects[id].position));
        if (released) {
            ownership.owned.push_back(id);
        }
        return released;
    });
    if (!request.release.empty()) {
        std::ranges::stable_sort(ownership.owned);
    }
    state.pins.cells = std::move(ownership.pinned);
    state.pins.objects = next.objects.at(ownership.handmade);
    state.pins.roles = rolesOf(state.pins.objects, palette);
    if (before && recipe->carry && ownership.reproduced) {
        recipe->carry(*before, state);
        for (std::size_t at = 0; at < ownership.handmade.size(); ++at) {
            next.objects.set(ownership.handmade[at], state.pins.objects[at]);
        }
    }

    const auto output = runRecipe(state, progress);
    if (progress.cancelled()) {
        return cancellation();
    }
    if (!output) {
        return fail(output.error());
    }
    replaceOwned(next.objects, ownership.owned, (*output)->objects);
    result.notes += (*output)->notes;
    if (!before || *before != state) {
        next.recipe = std::make_shared<const RecipeState>(state);
    }
    return result;
}

Result<Level> withPinnedCells(const Level& level, const Cells& cells) {
    if (!level.recipe) {
        return fail("this level has no recipe, so nothing would replace its objects");
    }
    RecipeState state = *level.recipe;
    std::ranges::copy(cells, std::back_inserter(state.held));
    sortCells(state.held);
    Level pinned = level;
    pinned.recipe = std::make_shared<const RecipeState>(std::move(state));
    return pinned;
}

} // namespace levelweft
