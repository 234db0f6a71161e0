#include "core/generate/ownership.h"

#include "core/generate/matching.h"
#include "core/generate/spots.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/ground/ground.h"
#include "core/model/layers.h"
#include "core/model/outline.h"

#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace levelweft {
namespace {

/// Grass and flowers lie on whatever is there. A chest or a statue needs its floor, and must not be built
/// over.
bool isGroundCover(const Prefab& prefab) {
    return prefab.role == Role::Decor && (prefab.art.startsWith("grass") || prefab.art.startsWith("flower"));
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
        if (const auto held = state.pins.onLayers.find(layer);
            now != layer && held != state.pins.onLayers.end()) {
            std::ranges::copy(held->second, std::back_inserter(pins.onLayers[now]));
        }
    }
    return pins;
}

/// Collects one recipe's edits while the level's objects are being assigned to their owners.
struct Holder {
    Holder(const RecipeState& held, const Assets& assets, PrefabTable& prefabs)
        : state(held), recipe(*findRecipe(held.kind)), grid(recipe.ownGrid(held)), storey(held, assets),
          edits{storedPins(held, grid, prefabs)}, stored(edits.pins) {
        std::ranges::transform(held.bystanders, std::inserter(bystanders, bystanders.end()), withoutFields);
    }

    bool isPlaceless(const Object& object) const { return recipe.isPlaceless && recipe.isPlaceless(object); }

    void pin(const Object& object, const Prefab& prefab) {
        if (!isPlaceless(object) && !isMarkup(object, prefab)) {
            const bool isWhole = recipe.pinsWholeCells && !isGroundCover(prefab);
            (isWhole ? edits.pins.cells : edits.pins.onLayers[layerNameOf(object, prefab)])
                .push_back(grid.cellOf(object.position));
        }
    }

    /// Whether the object stays the recipe's when its fields are changed. A recipe that pins whole cells
    /// keeps only gameplay pieces, because one wall or floor cannot be identified in the next run.
    bool keepsEdited(const Object& object, Role role) const {
        return !isPlaceless(object) && (!recipe.pinsWholeCells || isPiece(role));
    }

    const RecipeState& state;
    const Recipe& recipe;
    OwnGrid grid;
    Storey storey;
    RecipeEdits edits;
    Spots stored;
    std::unordered_set<Object, ObjectHash> bystanders;
};

class Sharing {
public:
    Sharing(const Level& level, const Palette& palette, const StackOutput& output)
        : objects_(level.objects), prefabs_(palette), output_(output),
          matching_(level.objects, *output.objects) {
        // Art belongs to the dressing, even where the designer has overridden it, and pins nothing.
        if (const ArtLayers artLayers(level); !artLayers.isEmpty()) {
            std::erase_if(matching_.surplus, [&](ObjectId id) { return artLayers.holds(objects_[id]); });
        }
        holders_.reserve(level.recipes.size());
        for (const auto& state : level.recipes) {
            holders_.emplace_back(*state, level.assets, prefabs_);
        }
    }

    Ownership result() {
        matching_.pairByPlace(objects_, *output_.objects, [&](ObjectId id, std::uint32_t index) {
            return !objects_.isPainted(id) && holders_[output_.recipeOf(index)].keepsEdited(
                                                  objects_[id], prefabs_[objects_[id].prefab].role);
        });
        for (const std::uint32_t index : matching_.missing) {
            const Object& object = (*output_.objects)[index];
            holders_[output_.recipeOf(index)].pin(object, prefabs_[object.prefab]);
        }
        for (const ObjectId id : objects_.painted()) {
            if (const std::uint32_t index = matching_.indexOf[id]; index != Matching::none) {
                holders_[output_.recipeOf(index)].pin(objects_[id], prefabs_[objects_[id].prefab]);
            }
        }
        for (const ObjectId id : matching_.surplus) {
            takeHandmade(id);
        }
        for (Holder& holder : holders_) {
            if (holder.recipe.widenPins) {
                holder.recipe.widenPins(holder.state, objects_, prefabs_, holder.edits.pins);
            }
        }
        Ownership ownership{.handmade = matching_.surplus, .reproduced = output_.isReproduced};
        shareOutMatched(ownership);
        std::ranges::sort(ownership.handmade);
        for (Holder& holder : holders_) {
            sortPins(holder.edits.pins);
            std::ranges::sort(holder.edits.objects);
            if (holder.state.isHidden) {
                holder.edits.pieces = holder.state.pieceEdits;
            } else {
                std::ranges::copy(holder.grid.levelCells(holder.edits.pins.allCells()),
                                  std::back_inserter(ownership.pinned));
            }
            ownership.edits.push_back(std::move(holder.edits));
        }
        sortCells(ownership.pinned);
        return ownership;
    }

private:
    /// Returns the recipe that a handmade object follows: the topmost one under it, or else the lowest one
    /// that reaches beyond its extent. Null if there is none.
    Holder* holderOf(const Object& object) {
        Holder* reaching = nullptr;
        for (auto holder = holders_.rbegin(); holder != holders_.rend(); ++holder) {
            const Cell cell = holder->grid.cellOf(object.position);
            if (holder->isPlaceless(object)) {
                return &*holder;
            }
            // An object placed on such a recipe follows the ground under it instead.
            if (holder->recipe.liesOnGround && holders_.front().recipe.ground) {
                continue;
            }
            if (!holder->bystanders.empty() && holder->bystanders.contains(withoutFields(object))) {
                continue;
            }
            if ((holder->stored.touches(cell) || (holder->grid.covers(cell) && !holder->state.isHidden)) &&
                !isGroundPrefab(object.prefab)) {
                return &*holder;
            }
            if (holder->recipe.reachesBeyondExtent && (!holder->state.isAdded || holder->recipe.ground)) {
                reaching = &*holder;
            }
        }
        return reaching;
    }

    void takeHandmade(ObjectId id) {
        const Object& object = objects_[id];
        if (Holder* holder = holderOf(object)) {
            holder->edits.objects.push_back(id);
            if (const Prefab& prefab = prefabs_[object.prefab]; holder->storey.holds(object, prefab)) {
                holder->pin(object, prefab);
            }
        }
    }

    /// An object that equals the output is the recipe's, unless it lies in a pinned cell.
    void shareOutMatched(Ownership& ownership) {
        std::vector<Spots> pinned;
        std::unordered_map<Object, Object, ObjectHash> unedited;
        for (const Holder& holder : holders_) {
            pinned.emplace_back(holder.edits.pins);
            for (const PieceEdit& edit : holder.state.pieceEdits) {
                unedited.emplace(edit.edited(), edit.generated);
            }
        }
        ownership.owned.reserve(output_.objects->size());
        objects_.forEach([&](ObjectId id, const Object& object) {
            const std::uint32_t index = matching_.indexOf[id];
            if (index == Matching::none) {
                return;
            }
            const std::size_t at = holders_.size() == 1 ? 0 : output_.recipeOf(index);
            Holder& holder = holders_[at];
            const Object& made = (*output_.objects)[index];
            if (!pinned[at].isEmpty() &&
                pinned[at].holds(holder.grid.cellOf(object.position),
                                 [&] { return prefabs_[made.prefab].layer; }) &&
                !holder.isPlaceless(object)) {
                ownership.handmade.push_back(id);
                holder.edits.objects.push_back(id);
                return;
            }
            ownership.owned.push_back(id);
            const auto original =
                unedited.empty() || made.fields.isEmpty() ? unedited.end() : unedited.find(made);
            if (const Object& generated = original == unedited.end() ? made : original->second;
                generated.fields != object.fields) {
                holder.edits.pieces.push_back({generated, object.fields});
                holder.edits.pieceSlots.push_back(id);
            }
        });
    }

    const ObjectStore& objects_;
    PrefabTable prefabs_;
    const StackOutput& output_;
    Matching matching_;
    std::vector<Holder> holders_;
};

} // namespace

Ownership ownershipOf(const Level& level, const Palette& palette, const Progress& progress) {
    if (level.recipes.empty()) {
        const ArtLayers artLayers(level);
        return {.handmade =
                    level.objects.idsWhere([&](const Object& object) { return !artLayers.holds(object); })};
    }
    return Sharing(level, palette, lastOutputs(level.recipes, level.assets, progress)).result();
}

Storey::Storey(const RecipeState& state, const Assets& assets)
    : grid_(state.grid), base_(state.elevation), height_(state.grid.cellSize * state.place.tileSize) {
    const Recipe& recipe = *findRecipe(state.kind);
    holdsAll_ = recipe.findsItsOwnWay;
    if (recipe.hasTiles) {
        const OwnGrid own = recipe.ownGrid(state);
        height_ = std::max(height_, own.storeys * own.storeyHeight);
    }
    if (recipe.ground) {
        ground_ = recipe.ground(state, assets);
    }
}

bool Storey::holds(const Object& object, const Prefab& prefab) const {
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
