#include "core/generate/edits/recipe_file_mismatch.h"

#include "core/generate/digest.h"
#include "core/generate/edits/matching.h"
#include "core/generate/output.h"
#include "core/generate/stack_run.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/objects/name_table.h"

#include <bitset>

namespace levelweft {
namespace {

// Another seed replaces about a fifth of a maze and all of a terrain's trees, from one end to the other.
constexpr std::size_t fewestSweeping = 10;
constexpr double leastShare = 0.11;
constexpr int blocksASide = 4;

/// Divides an area into 4 x 4 blocks, and counts the blocks that contain an object.
class BlockCoverage {
public:
    BlockCoverage(const Area& area, const Grid& grid) : area_(area.grown(grid.cellSize / 2)), grid_(grid) {}

    void add(const Object& object) {
        const QPointF point = grid_.pointOf(object.position);
        const auto block = [](double share) {
            return static_cast<int>(std::clamp(share, 0.0, 0.99) * blocksASide);
        };
        blocks_.set(block((point.y() - area_.bottom) / area_.height()) * blocksASide +
                    block((point.x() - area_.left) / area_.width()));
    }
    std::size_t count() const { return blocks_.count(); }

private:
    Area area_;
    Grid grid_;
    std::bitset<std::size_t{blocksASide} * blocksASide> blocks_;
};

/// `sweepingEdits` for one recipe, whose objects are those from `first` up to `end` of the output.
std::size_t sweepingEditsOf(const Grid& grid, const Objects& output, std::size_t first, std::size_t end,
                            const Matching& matching, const ObjectStore& objects) {
    const auto from = std::ranges::lower_bound(matching.missing, first);
    const auto gone = static_cast<std::size_t>(std::ranges::lower_bound(matching.missing, end) - from);
    if (gone < fewestSweeping || static_cast<double>(gone) < leastShare * static_cast<double>(end - first)) {
        return 0;
    }
    Area area;
    NameTable<bool> isMade;
    for (std::size_t at = first; at < end; ++at) {
        area = area.united(Area::around(grid.pointOf(output[at].position), 0));
        isMade[output[at].prefab] = true;
    }
    BlockCoverage all(area, grid);
    BlockCoverage missing(area, grid);
    for (std::size_t at = first; at < end; ++at) {
        all.add(output[at]);
    }
    std::for_each_n(from, gone, [&](std::uint32_t index) { missing.add(output[index]); });
    // A run in another style uses other wall prefabs, so any built-in wall counts.
    const auto couldBeMade = [&](ObjectId id) {
        return isMade.get(objects[id].prefab, [&] {
            const Prefab* builtIn = Palette::builtIn().find(objects[id].prefab);
            return builtIn && (builtIn->role == Role::Solid || builtIn->role == Role::Barrier);
        });
    };
    const auto others = static_cast<std::size_t>(std::ranges::count_if(matching.surplus, couldBeMade));
    return others * 4 >= gone && missing.count() >= std::min(all.count() * 3 / 4, gone / 2) ? gone : 0;
}

/// Compares a level's objects with its recipes' last outputs.
struct Comparison {
    Comparison(const ObjectStore& objects, const Recipes& recipes, const Assets& assets,
               const Progress& progress) {
        const StackOutput output = lastOutputs(recipes, assets, progress);
        isReproduced = output.isReproduced;
        Matching matching(objects, *output.objects);
        Objects gone;
        for (const std::uint32_t index : matching.missing) {
            gone.push_back((*output.objects)[index]);
        }
        for (const auto& state : recipes) {
            const Recipe& recipe = *findRecipe(state->kind);
            hasForeignObject = hasForeignObject || (recipe.isFromAnotherRun &&
                                                    std::ranges::any_of(matching.surplus, [&](ObjectId id) {
                                                        return recipe.isFromAnotherRun(objects[id], gone);
                                                    }));
            differences -= std::ssize(state->pins.objects) + std::ssize(state->bystanders);
        }
        // Changed properties are no sign of another run, however many objects have them.
        matching.pairByPlace(objects, *output.objects, [](ObjectId, std::uint32_t) { return true; });
        differences = std::abs(differences + std::ssize(matching.surplus)) + std::ssize(gone);
        for (std::size_t at = 0; at < recipes.size(); ++at) {
            sweeping += sweepingEditsOf(recipes[at]->grid, *output.objects, at == 0 ? 0 : output.ends[at - 1],
                                        output.ends[at], matching, objects);
        }
    }

    /// How many objects differ from what the last run left.
    std::ptrdiff_t differences = 0;
    std::size_t sweeping = 0;
    bool hasForeignObject = false;
    bool isReproduced = true;
};

/// Runs the recipes whose settings no longer give their last output, so that they describe a level again.
Result<Recipes> runAsStored(Recipes recipes, const Assets& assets, const Progress& progress) {
    for (auto& recipe : recipes) {
        if (lastOutput(*recipe, assets, progress)) {
            continue;
        }
        RecipeState state = *recipe;
        if (const Result<Output> output = runRecipe(state, assets, progress); !output) {
            return fail(output.error());
        }
        recipe = std::make_shared<const RecipeState>(std::move(state));
    }
    return recipes;
}

} // namespace

std::size_t sweepingEdits(const ObjectStore& objects, const Recipes& recipes, const Assets& assets,
                          const Progress& progress) {
    return Comparison(objects, recipes, assets, progress).sweeping;
}

std::optional<Error> outOfStep(const Level& level, const Progress& progress) {
    const FilePair* pair = level.recipeMemory.unverified.get();
    if (!pair) {
        return std::nullopt;
    }
    const Comparison found(pair->objects, pair->recipes, level.assets, progress);
    if (!found.isReproduced && !progress.cancelled()) {
        return Error{"the level's text and its recipe file are out of step: the last output could not be "
                     "reproduced, as after an edit or a merge of the recipe file"};
    }
    // One difference is not enough: deleting the one object that a run added also gives the earlier text.
    const bool isEarlier =
        found.differences > 1 && pair->earlierTexts.contains(unorderedDigestOf(pair->objects));
    if (!isEarlier && !found.hasForeignObject && found.sweeping <= pair->knownEdits + pair->knownEdits / 4) {
        return std::nullopt;
    }
    return Error{"the level's text and its recipe file are out of step: the text is from another run of the "
                 "recipes, as after an interrupted save or a checkout of only one of the two"};
}

Result<Regenerated> trustingText(const Level& level, const Palette& palette, const Progress& progress) {
    Level trusted = level;
    trusted.recipeMemory.unverified.reset();
    return runStack(trusted, StackRequest::of(trusted), palette, progress);
}

Result<Regenerated> trustingRecipeFile(const Level& level, const Palette& /*palette*/,
                                       const Progress& progress) {
    const Result<Recipes> recipes = runAsStored(level.recipes, level.assets, progress);
    if (!recipes) {
        return fail(recipes.error());
    }
    const StackOutput output = lastOutputs(*recipes, level.assets, progress);
    if (progress.cancelled()) {
        return cancellation();
    }
    Objects wanted = *output.objects;
    for (const auto& state : level.recipes) {
        std::ranges::copy(state->pins.objects, std::back_inserter(wanted));
    }
    NameTable<bool> isMade;
    for (const Object& object : *output.objects) {
        isMade[object.prefab] = true;
    }
    Regenerated result{level};
    result.level.recipes = *recipes;
    ObjectStore& objects = result.level.objects;
    const Matching matching(objects, wanted);
    Objects bystanders;
    for (const auto& state : level.recipes) {
        std::ranges::copy(state->bystanders, std::back_inserter(bystanders));
    }
    const Matching bystanderMatching(objects, bystanders);
    // If the level existed before its recipes, the objects outside their extents are the designer's.
    const auto isWithin = [&](const Object& object) {
        return std::ranges::any_of(level.recipes, [&](const auto& state) {
            const OwnGrid grid = ownGridOf(*state);
            return !state->isAdded || grid.covers(grid.cellOf(object.position));
        });
    };
    const ArtLayers artLayers(level);
    for (const ObjectId id : matching.surplus) {
        const Object& object = objects[id];
        const bool couldBeMade =
            isMade.get(object.prefab, [&] { return Palette::builtIn().find(object.prefab) != nullptr; });
        if (couldBeMade && bystanderMatching.indexOf[id] == Matching::none && isWithin(object) &&
            !artLayers.holds(object)) {
            objects.remove(id);
        }
    }
    for (const std::uint32_t index : matching.missing) {
        objects.append(wanted[index]);
    }
    result.level.recipeMemory.unverified.reset();
    return result;
}

} // namespace levelweft
