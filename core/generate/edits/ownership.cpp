#include "core/generate/edits/ownership.h"

#include "core/generate/edits/matching.h"
#include "core/generate/edits/pin_lookup.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/ground/ground.h"
#include "core/model/layers.h"
#include "core/model/objects/outline.h"

#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace levelweft {
namespace {

/// Grass and flowers lie on whatever is there. A chest or a statue needs its floor, and must not be built
/// over. A prefab's built-in picture tells which it is, and for a model of a kit so does its name.
bool isGroundCover(const Prefab& prefab) {
    const auto isPlant = [](const QString& name) {
        return name.startsWith("grass", Qt::CaseInsensitive) ||
               name.startsWith("flower", Qt::CaseInsensitive);
    };
    return prefab.role == Role::Decor &&
           (isPlant(prefab.art) || (!prefab.model.isEmpty() && isPlant(prefab.name.text())));
}

/// Returns the stored pins in own cells. If a prefab has been moved to another layer since the last run, the
/// pins on its old layer are copied to the new one.
Pins storedPins(const RecipeState& state, const OwnGrid& grid, PrefabTable& prefabs) {
    Pins pins = ownPins(state.pins, grid);
    pins.objects.clear();
    if (state.pins.inLevelCells && !findRecipe(state.kind)->reachesBeyondExtent) {
        std::erase_if(pins.cells, [&](Cell cell) { return !grid.covers(cell); });
    }
    std::ranges::copy(grid.ownCells(state.newPins), std::back_inserter(pins.cells));
    std::ranges::copy(state.newOwnPins, std::back_inserter(pins.cells));
    for (const auto& [prefab, layer] : state.layers) {
        const QString& now = prefabs[Name(prefab)].layer;
        if (const auto onOldLayer = state.pins.onLayers.find(layer);
            now != layer && onOldLayer != state.pins.onLayers.end()) {
            std::ranges::copy(onOldLayer->second, std::back_inserter(pins.onLayers[now]));
        }
    }
    return pins;
}

/// Collects one recipe's edits while the level's objects are being assigned to their owners.
struct RecipeOwner {
    RecipeOwner(const RecipeState& recipeState, const Assets& assets, PrefabTable& prefabs)
        : state(recipeState), recipe(*findRecipe(recipeState.kind)), grid(recipe.ownGrid(recipeState)),
          storey(recipeState, assets), edits{storedPins(recipeState, grid, prefabs)}, stored(edits.pins) {
        std::ranges::transform(recipeState.bystanders, std::inserter(bystanders, bystanders.end()),
                               withoutFields);
    }

    void pin(const Object& object, const Prefab& prefab) {
        if (!spansWholeOutput(recipe, object) && !isMarkup(object, prefab)) {
            const bool isWhole = recipe.pinsWholeCells && !isGroundCover(prefab);
            (isWhole ? edits.pins.cells : edits.pins.onLayers[layerNameOf(object, prefab)])
                .push_back(grid.cellOf(object.position));
        }
    }

    /// Whether the object stays the recipe's when its fields are changed. A recipe that pins whole cells
    /// keeps only gameplay pieces, because one wall or floor cannot be identified in the next run.
    bool keepsEdited(const Object& object, Role role) const {
        return !spansWholeOutput(recipe, object) && (!recipe.pinsWholeCells || isPiece(role));
    }

    const RecipeState& state;
    const Recipe& recipe;
    OwnGrid grid;
    RecipeStorey storey;
    RecipeEdits edits;
    PinLookup stored;
    std::unordered_set<Object, ObjectHash> bystanders;
};

class OwnershipFinder {
public:
    OwnershipFinder(const Level& level, const Palette& palette, const StackOutput& output)
        : objects_(level.objects), prefabs_(palette), output_(output),
          matching_(level.objects, *output.objects) {
        // Art belongs to the dressing, even where the designer has overridden it, and pins nothing.
        if (const ArtLayers artLayers(level); !artLayers.isEmpty()) {
            std::erase_if(matching_.surplus, [&](ObjectId id) { return artLayers.holds(objects_[id]); });
        }
        owners_.reserve(level.recipes.size());
        for (const auto& state : level.recipes) {
            owners_.emplace_back(*state, level.assets, prefabs_);
        }
    }

    Ownership result() {
        matching_.pairByPlace(objects_, *output_.objects, [&](ObjectId id, std::uint32_t index) {
            return !objects_.isPainted(id) && owners_[output_.recipeOf(index)].keepsEdited(
                                                  objects_[id], prefabs_[objects_[id].prefab].role);
        });
        for (const std::uint32_t index : matching_.missing) {
            const Object& object = (*output_.objects)[index];
            owners_[output_.recipeOf(index)].pin(object, prefabs_[object.prefab]);
        }
        for (const ObjectId id : objects_.painted()) {
            if (const std::uint32_t index = matching_.indexOf[id]; index != Matching::none) {
                owners_[output_.recipeOf(index)].pin(objects_[id], prefabs_[objects_[id].prefab]);
            }
        }
        for (const ObjectId id : matching_.surplus) {
            assignHandmade(id);
        }
        for (RecipeOwner& owner : owners_) {
            if (owner.recipe.widenPins) {
                owner.recipe.widenPins(owner.state, objects_, prefabs_, owner.edits.pins);
            }
        }
        Ownership ownership{.handmade = matching_.surplus, .reproduced = output_.isReproduced};
        assignMatched(ownership);
        std::ranges::sort(ownership.handmade);
        for (RecipeOwner& owner : owners_) {
            sortPins(owner.edits.pins);
            std::ranges::sort(owner.edits.objects);
            if (owner.state.isHidden) {
                owner.edits.pieces = owner.state.pieceEdits;
            } else {
                std::ranges::copy(owner.grid.levelCells(owner.edits.pins.allCells()),
                                  std::back_inserter(ownership.pinned));
            }
            ownership.edits.push_back(std::move(owner.edits));
        }
        sortCells(ownership.pinned);
        return ownership;
    }

private:
    /// Returns the recipe that a handmade object follows: the topmost one under it, or else the lowest one
    /// that reaches beyond its extent. Null if there is none.
    RecipeOwner* ownerOf(const Object& object) {
        RecipeOwner* reaching = nullptr;
        for (auto owner = owners_.rbegin(); owner != owners_.rend(); ++owner) {
            const Cell cell = owner->grid.cellOf(object.position);
            if (spansWholeOutput(owner->recipe, object)) {
                return &*owner;
            }
            // An object placed on such a recipe follows the ground under it instead.
            if (owner->recipe.liesOnGround && owners_.front().recipe.ground) {
                continue;
            }
            if (!owner->bystanders.empty() && owner->bystanders.contains(withoutFields(object))) {
                continue;
            }
            if ((owner->stored.touches(cell) || (owner->grid.covers(cell) && !owner->state.isHidden)) &&
                !isGroundPrefab(object.prefab)) {
                return &*owner;
            }
            if (owner->recipe.reachesBeyondExtent && (!owner->state.isAdded || owner->recipe.ground)) {
                reaching = &*owner;
            }
        }
        return reaching;
    }

    void assignHandmade(ObjectId id) {
        const Object& object = objects_[id];
        if (RecipeOwner* owner = ownerOf(object)) {
            owner->edits.objects.push_back(id);
            if (const Prefab& prefab = prefabs_[object.prefab]; owner->storey.holds(object, prefab)) {
                owner->pin(object, prefab);
            }
        }
    }

    /// An object that equals the output is the recipe's, unless it lies in a pinned cell.
    void assignMatched(Ownership& ownership) {
        std::vector<PinLookup> pinned;
        std::unordered_map<Object, Object, ObjectHash> unedited;
        for (const RecipeOwner& owner : owners_) {
            pinned.emplace_back(owner.edits.pins);
            for (const PieceEdit& edit : owner.state.pieceEdits) {
                unedited.emplace(edit.edited(), edit.generated);
            }
        }
        ownership.owned.reserve(output_.objects->size());
        objects_.forEach([&](ObjectId id, const Object& object) {
            const std::uint32_t index = matching_.indexOf[id];
            if (index == Matching::none) {
                return;
            }
            const std::size_t at = owners_.size() == 1 ? 0 : output_.recipeOf(index);
            RecipeOwner& owner = owners_[at];
            const Object& made = (*output_.objects)[index];
            if (!pinned[at].isEmpty() &&
                pinned[at].holds(owner.grid.cellOf(object.position),
                                 [&] { return prefabs_[made.prefab].layer; }) &&
                !spansWholeOutput(owner.recipe, object)) {
                ownership.handmade.push_back(id);
                owner.edits.objects.push_back(id);
                return;
            }
            ownership.owned.push_back(id);
            const auto original =
                unedited.empty() || made.fields.isEmpty() ? unedited.end() : unedited.find(made);
            if (const Object& generated = original == unedited.end() ? made : original->second;
                generated.fields != object.fields) {
                owner.edits.pieces.push_back({generated, object.fields});
                owner.edits.pieceSlots.push_back(id);
            }
        });
    }

    const ObjectStore& objects_;
    PrefabTable prefabs_;
    const StackOutput& output_;
    Matching matching_;
    std::vector<RecipeOwner> owners_;
};

} // namespace

Ownership ownershipOf(const Level& level, const Palette& palette, const Progress& progress) {
    if (level.recipes.empty()) {
        const ArtLayers artLayers(level);
        return {.handmade =
                    level.objects.idsWhere([&](const Object& object) { return !artLayers.holds(object); })};
    }
    return OwnershipFinder(level, palette, lastOutputs(level.recipes, level.assets, progress)).result();
}

RecipeStorey::RecipeStorey(const RecipeState& state, const Assets& assets)
    : grid_(state.grid), base_(state.elevation), height_(state.grid.cellSize * state.place.tileSize) {
    const Recipe& recipe = *findRecipe(state.kind);
    holdsAll_ = recipe.routesAroundObstacles;
    if (recipe.hasTiles) {
        const OwnGrid own = recipe.ownGrid(state);
        height_ = std::max(height_, own.storeys * own.storeyHeight);
    }
    if (recipe.ground) {
        ground_ = recipe.ground(state, assets);
    }
}

bool RecipeStorey::holds(const Object& object, const Prefab& prefab) const {
    const double base = ground_ ? ground_->standingHeight(object.position.x, object.position.z) : base_;
    const double above = grid_.heightOf(object.position) - base;
    const double lift = grid_.plane == Plane::XZ ? prefab.height : 0;
    // What stands on top of a wall, or lies a whole cell below, is on another storey.
    return holdsAll_ || (above > std::min(lift, 0.0) - grid_.cellSize * 0.99 &&
                         above < std::max(lift, 0.0) + height_ * 0.99);
}

bool isPiece(Role role) {
    return role != Role::Floor && role != Role::Solid && role != Role::Barrier && role != Role::Hazard &&
           role != Role::Decor;
}

} // namespace levelweft
