#include "core/generate/output.h"

#include "core/base/limits.h"
#include "core/base/recent.h"
#include "core/generate/digest.h"
#include "core/generate/edits/pin_lookup.h"
#include "core/generate/prefab_renames.h"

#include <unordered_map>

namespace levelweft {
namespace {

/// The most objects that the cache of outputs keeps. The cache is keyed by digest.
constexpr qsizetype mostRecentObjects = 4'000'000;
struct RecentOutputs : Recent<RecipeOutput, mostRecentObjects> {};

void lift(Objects& objects, float elevation) {
    const double rise = exactValue(elevation);
    for (Object& object : objects) {
        object.position.y =
            object.position.y == 0 ? elevation : typedValue(exactValue(object.position.y) + rise);
    }
}

/// The layer that a prefab had when the recipe last ran.
class LayersAsRun {
public:
    explicit LayersAsRun(const RecipeState& state) : layers_(state.layers) {}

    const QString& operator[](Name prefab) {
        return known_.get(prefab, [&] {
            const auto found = layers_.find(prefab.text());
            return found == layers_.end() ? QString() : found->second;
        });
    }

private:
    const std::map<QString, QString>& layers_;
    NameTable<QString> known_;
};

void dropPinned(Objects& objects, const RecipeState& state, const Recipe& recipe) {
    const OwnGrid grid = recipe.ownGrid(state);
    LayersAsRun layers(state);
    Pins pins = ownPins(state.pins, grid);
    // A bystander removes what the recipe makes in its cell, unless tiles are larger than a level cell.
    for (const Object& object : recipe.hasTiles&& grid.hasLargeCells() ? Objects() : state.bystanders) {
        if (!recipe.routesAroundObstacles && isAtRecipeHeight(object, state)) {
            pins.onLayers[layers[object.prefab]].push_back(grid.cellOf(object.position));
        }
    }
    const PinLookup pinned(std::move(pins));
    if (!pinned.isEmpty()) {
        std::erase_if(objects, [&](const Object& object) {
            return pinned.holds(grid.cellOf(object.position), [&] { return layers[object.prefab]; }) &&
                   !spansWholeOutput(recipe, object);
        });
    }
}

void applyPieceEdits(Objects& objects, const std::vector<PieceEdit>& edits) {
    std::unordered_multimap<Object, Fields, ObjectHash> waiting;
    NameTable<bool> isEdited;
    for (const PieceEdit& edit : edits) {
        waiting.emplace(edit.generated, edit.fields);
        isEdited[edit.generated.prefab] = true;
    }
    for (auto object = objects.begin(); !waiting.empty() && object != objects.end(); ++object) {
        if (const auto edit = isEdited[object->prefab] ? waiting.find(*object) : waiting.end();
            edit != waiting.end()) {
            object->fields = edit->second;
            waiting.erase(edit);
        }
    }
}

/// Removes those of `lower`'s objects, which start at `first`, that `upper` covers: all on its site if it
/// clears that, or else those in the cells and layers that it fills or has pinned.
void dropCovered(Objects& objects, std::size_t first, const RecipeState& lower, const RecipeState& upper,
                 const Objects& above) {
    const Recipe& recipe = *findRecipe(upper.kind);
    const OwnGrid grid = recipe.ownGrid(upper);
    const QRect site = recipe.clearsSite ? grid.site() : QRect();
    Pins filled{.onLayers = upper.pins.onLayers};
    const Recipe& below = *findRecipe(lower.kind);
    // A recipe that makes ground clears the sites on it by itself.
    if (!recipe.clearsSite && !below.ground) {
        LayersAsRun upperLayers(upper);
        NameTable<Cells*> cellsOf;
        for (const Object& object : above) {
            cellsOf.get(object.prefab, [&] { return &filled.onLayers[upperLayers[object.prefab]]; })
                ->push_back(grid.cellOf(object.position));
        }
    }
    const PinLookup spots(std::move(filled));
    LayersAsRun layers(lower);
    const auto isCovered = [&](const Object& object) {
        const Cell cell = upper.grid.cellOf(object.position);
        return (site.contains(cell.u, cell.v) ||
                spots.holds(grid.cellOf(object.position), [&] { return layers[object.prefab]; })) &&
               !spansWholeOutput(below, object);
    };
    objects.erase(
        std::remove_if(objects.begin() + static_cast<std::ptrdiff_t>(first), objects.end(), isCovered),
        objects.end());
}

} // namespace

Pins ownPins(const Pins& pins, const OwnGrid& grid) {
    return pins.inLevelCells ? Pins{.cells = grid.ownCells(pins.cells), .objects = pins.objects} : pins;
}

Result<Output> runRecipe(RecipeState& state, const Assets& assets, const Progress& progress,
                         const OutputReview& review) {
    const Recipe& recipe = *findRecipe(state.kind);
    Result<RecipeOutput> output = state.isHidden ? RecipeOutput() : recipe.generate(state, assets, progress);
    if (!output) {
        return fail(output.error());
    }
    Objects& objects = output->objects;
    if (state.elevation != 0) {
        lift(objects, state.elevation);
    }
    applyRenames(state, objects);
    if (review) {
        review(objects);
    }
    dropPinned(objects, state, recipe);
    applyPieceEdits(objects, state.pieceEdits);
    if (objects.size() + state.pins.objects.size() > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    state.digest = digestOf(objects);
    const qsizetype cost = std::max<qsizetype>(std::ssize(objects), mostRecentObjects / 64);
    return assets.part<RecentOutputs>().keep(state.digest,
                                             std::make_shared<const RecipeOutput>(std::move(*output)), cost);
}

Output lastOutput(const RecipeState& state, const Assets& assets, const Progress& progress) {
    if (Output remembered = assets.part<RecentOutputs>().find(state.digest)) {
        return remembered;
    }
    RecipeState again = state;
    const Result<Output> output = runRecipe(again, assets, progress);
    return output && again.digest == state.digest ? *output : nullptr;
}

void amendRecipe(std::shared_ptr<const RecipeState>& recipe, const Assets& assets,
                 const std::function<void(RecipeState&)>& change) {
    RecipeState state = *recipe;
    change(state);
    if (lastOutput(*recipe, assets, {}) && runRecipe(state, assets, {})) {
        recipe = std::make_shared<const RecipeState>(std::move(state));
    }
}

bool isUntouchedOutput(const Level& level) {
    if (level.recipes.size() != 1) {
        return false;
    }
    const RecipeState& state = *level.recipes.front();
    return state.pins.isEmpty() && state.pieceEdits.empty() && state.newPins.empty() &&
           level.objects.painted().empty() && state.digest == digestOf(level.objects);
}

StackOutput stacked(const Recipes& recipes, const std::vector<Output>& outputs) {
    StackOutput all{.isReproduced = std::ranges::count(outputs, nullptr) == 0};
    if (outputs.size() == 1 && outputs.front()) {
        all.objects = {outputs.front(), &outputs.front()->objects};
        all.ends = {all.objects->size()};
        return all;
    }
    Objects objects;
    for (std::size_t at = 0; at < outputs.size(); ++at) {
        const std::size_t first = objects.size();
        if (outputs[at]) {
            objects.insert(objects.end(), outputs[at]->objects.begin(), outputs[at]->objects.end());
        }
        for (std::size_t later = at + 1; later < outputs.size(); ++later) {
            if (outputs[later] && !recipes[later]->isHidden) {
                dropCovered(objects, first, *recipes[at], *recipes[later], outputs[later]->objects);
            }
        }
        all.ends.push_back(objects.size());
    }
    all.objects = std::make_shared<const Objects>(std::move(objects));
    return all;
}

StackOutput lastOutputs(const Recipes& recipes, const Assets& assets, const Progress& progress) {
    std::vector<Output> outputs;
    for (const auto& state : recipes) {
        outputs.push_back(lastOutput(*state, assets, progress));
    }
    return stacked(recipes, outputs);
}

} // namespace levelweft
