#include "core/generate/regenerate.h"

#include "core/generate/stack_run.h"

namespace levelweft {
namespace {

using Entries = std::vector<StackRequest::Entry>;

Entries::iterator entryNamed(Entries& entries, const QString& name) {
    return std::ranges::find(entries, name,
                             [](const StackRequest::Entry& entry) { return entry.request.name; });
}

tl::unexpected<Error> noSuchRecipe(const QString& name) {
    return fail(QString("this level has no recipe called \"%1\"").arg(name));
}

Result<> addTo(Entries& entries, const Level& level, RecipeRequest request) {
    const Recipe* recipe = findRecipe(request.kind);
    if (!recipe) {
        return fail(QString("this version of Levelweft has no \"%1\" recipe").arg(request.kind));
    }
    const RecipeState* sameKind = recipeOfKind(level.recipes, request.kind);
    if (request.name.isEmpty()) {
        request.name = sameKind ? sameKind->name : freeRecipeName(level.recipes, request.kind);
    }
    if (const auto entry = entryNamed(entries, request.name); entry != entries.end()) {
        if (entry->request.kind != request.kind) {
            return fail(
                QString("the level's %1 is called \"%2\" already").arg(entry->request.kind, request.name));
        }
        *entry = {request, entry->from, true};
        return {};
    }
    if (recipe->ground && sameKind) {
        return fail(QString("a level has one ground, and this one's is \"%1\"; give that more tiles instead")
                        .arg(sameKind->name));
    }
    entries.insert(recipe->ground ? entries.begin() : entries.end(), {request, std::nullopt, true});
    return {};
}

/// Whether the level has a spawn, and whether it has an exit.
std::array<bool, 2> endsOf(const Level& level, const Palette& palette) {
    std::array<bool, 2> has{};
    for (const auto& [prefab, count] : prefabCounts(level)) {
        const Role role = palette.describe(prefab).role;
        has = {has[0] || role == Role::Spawn, has[1] || role == Role::Exit};
    }
    return has;
}

/// Returns `made`, or fails if it lacks a spawn or an exit that `level` had.
Result<Regenerated> keepingEnds(const Level& level, Regenerated made, const Palette& palette) {
    // A change of plane makes another kind of level, which need not keep its spawn and exit.
    if (level.objects.isEmpty() || level.grid.plane != made.level.grid.plane) {
        return made;
    }
    const std::array<bool, 2> after = endsOf(made.level, palette);
    const std::array<bool, 2> before = after[0] && after[1] ? after : endsOf(level, palette);
    for (const int end : {0, 1}) {
        if (before[end] && !after[end]) {
            return fail(
                QString("the level would lose its %1, so nothing was changed; if that is meant, delete "
                        "the %1 first")
                    .arg(end == 0 ? "spawn" : "exit"));
        }
    }
    return made;
}

} // namespace

RecipeRequest RecipeRequest::from(const RecipeState& state) {
    return {state.kind, state.values, state.data, state.name, state.place, state.isHidden};
}

Regeneration regenerationOf(RecipeRequest request) {
    return
        [wanted = std::move(request)](const Level& level, const Palette& palette, const Progress& progress) {
            return regenerate(level, wanted, palette, progress);
        };
}

Result<Regenerated> regenerate(const Level& level, const RecipeRequest& request, const Palette& palette,
                               const Progress& progress) {
    return regenerate(level, std::vector{request}, palette, progress);
}

Result<Regenerated> regenerate(const Level& level, const std::vector<RecipeRequest>& requests,
                               const Palette& palette, const Progress& progress) {
    StackRequest stack = StackRequest::of(level);
    for (const RecipeRequest& request : requests) {
        if (const Result<> added = addTo(stack.entries, level, request); !added) {
            return fail(added.error());
        }
    }
    // Hiding a recipe is meant to remove its objects, even the spawn and the exit.
    const bool mayLoseEnds = std::ranges::any_of(requests, &RecipeRequest::isHidden);
    return runStack(level, stack, palette, progress).and_then([&](Regenerated made) {
        return mayLoseEnds ? Result<Regenerated>(std::move(made))
                           : keepingEnds(level, std::move(made), palette);
    });
}

Result<Regenerated> removeRecipe(const Level& level, const QString& name, const Palette& palette,
                                 const Progress& progress) {
    StackRequest stack = StackRequest::of(level);
    const auto entry = entryNamed(stack.entries, name);
    if (entry == stack.entries.end()) {
        return noSuchRecipe(name);
    }
    stack.entries.erase(entry);
    return runStack(level, stack, palette, progress);
}

Result<Regenerated> reorderRecipe(const Level& level, const QString& name, std::size_t position,
                                  const Palette& palette, const Progress& progress) {
    StackRequest stack = StackRequest::of(level);
    const auto entry = entryNamed(stack.entries, name);
    if (entry == stack.entries.end()) {
        return noSuchRecipe(name);
    }
    StackRequest::Entry moved = std::move(*entry);
    stack.entries.erase(entry);
    position = std::min(position, stack.entries.size());
    stack.entries.insert(stack.entries.begin() + static_cast<std::ptrdiff_t>(position), std::move(moved));
    return runStack(level, stack, palette, progress).and_then([&](Regenerated made) {
        return keepingEnds(level, std::move(made), palette);
    });
}

Result<Regenerated> releaseCells(const Level& level, const Cells& cells, const Palette& palette,
                                 const Progress& progress) {
    StackRequest stack = StackRequest::of(level);
    stack.release = cells;
    return runStack(level, stack, palette, progress);
}

} // namespace levelweft
