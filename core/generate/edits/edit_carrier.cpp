#include "core/generate/edits/edit_carrier.h"

#include "core/generate/edits/piece_edits.h"
#include "core/generate/edits/pin_lookup.h"

#include <unordered_map>

namespace levelweft {

void EditCarrier::release(RecipeStep& step, const Cells& levelCells, bool releasesAll) {
    if (!step.before || (levelCells.empty() && !releasesAll)) {
        return;
    }
    const OwnGrid grid = step.recipe.ownGrid(*step.before);
    RecipeEdits& edits = step.edits;
    const Cells cells = releasesAll ? edits.pins.allCells() : grid.ownCells(levelCells);
    const auto isReleased = [&](Cell cell) { return holds(cells, cell); };
    std::size_t count = std::erase_if(edits.pins.cells, isReleased);
    for (auto& [layer, pinned] : edits.pins.onLayers) {
        count += std::erase_if(pinned, isReleased);
    }
    sortPins(edits.pins);
    const Output own = lastOutput(*step.before, start_.assets, progress_);
    std::erase_if(edits.objects, [&](ObjectId id) {
        const Object& object = start_.objects[id];
        // A Terrain line is discarded only if another run left it. Any other may refer to the designer's
        // own maps.
        const bool goes = spansWholeOutput(step.recipe, object)
                              ? releasesAll && own && step.recipe.isFromAnotherRun(object, own->objects)
                              : isReleased(grid.cellOf(object.position));
        if (goes) {
            ownership_.owned.push_back(id);
            objects_.remove(id);
        }
        return goes;
    });
    for (std::size_t at = edits.pieceSlots.size(); at-- > 0;) {
        if (releasesAll || isReleased(grid.cellOf(edits.pieces[at].generated.position))) {
            edits.pieces.erase(edits.pieces.begin() + static_cast<std::ptrdiff_t>(at));
            edits.pieceSlots.erase(edits.pieceSlots.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
    std::ranges::sort(ownership_.owned);
    step.keepsPlan = step.keepsPlan && count == 0;
}

void EditCarrier::carryEdits(RecipeStep& step, const EditTransform& transform) {
    RecipeState& state = step.state;
    ObjectIds& ids = step.edits.objects;
    state.pins = transform(step.edits.pins);
    const Objects was = objects_.at(ids);
    CarriedEdits carried{*step.before, state, was, transform(was), prefabs_, start_.assets};
    if (step.recipe.carry && ownership_.reproduced) {
        step.recipe.carry(carried);
    }
    for (std::size_t at = 0; at < carried.now.size(); ++at) {
        if (at < was.size()) {
            objects_.set(ids[at], carried.now[at]);
        } else {
            ids.push_back(objects_.add(carried.now[at]));
        }
    }
    sortPins(state.pins);
    const OwnGrid grid = step.recipe.ownGrid(state);
    const RecipeStorey storey(state, start_.assets);
    for (const Object& object : carried.now) {
        if (!object.exists()) {
            continue;
        }
        if (spansWholeOutput(step.recipe, object) ||
            ((!step.recipe.plansRoundPins || holds(state.pins.cells, grid.cellOf(object.position))) &&
             (step.recipe.ground || storey.holds(object, prefabs_[object.prefab])))) {
            state.pins.objects.push_back(object);
        }
    }
    if (step.keepsPlan && step.recipe.plansRoundPins) {
        const RecipeState& before = *step.before;
        const Pins planned = transform(before.plannedPins.value_or(ownPins(before.pins, ownGridOf(before))));
        if (planned.cells != state.pins.cells || planned.objects != state.pins.objects) {
            state.plannedPins = Pins{.cells = planned.cells, .objects = planned.objects};
        }
    }
}

void EditCarrier::followPieceEdits(RecipeStep& step, const EditTransform& transform,
                                   const Objects& generated) {
    std::vector<PieceEdit> edits = step.edits.pieces;
    NameTable<bool> isEdited;
    for (PieceEdit& edit : edits) {
        edit.generated = transform(edit.generated);
        isEdited[edit.generated.prefab] = true;
    }
    if (step.state.isHidden) {
        step.state.pieceEdits = edits;
        return;
    }
    Objects before;
    if (const Output last = lastOutput(*step.before, start_.assets, progress_)) {
        std::ranges::copy_if(last->objects, std::back_inserter(before),
                             [&](const Object& object) { return isEdited[object.prefab]; });
    }
    const auto followed = followPieces(edits, transform(before), generated, step.state, prefabs_);
    for (std::size_t at = 0; at < followed.size(); ++at) {
        if (followed[at]) {
            step.state.pieceEdits.push_back(*followed[at]);
            step.pieceSlots.push_back(
                at < step.edits.pieceSlots.size() ? std::optional(step.edits.pieceSlots[at]) : std::nullopt);
        } else if (at < step.edits.pieceSlots.size()) {
            orphans_.push_back(step.edits.pieceSlots[at]);
        }
    }
}

void EditCarrier::pinSecondSpawn(RecipeStep& step, const Objects& generated) {
    const auto isSpawn = [&](const Object& object) { return prefabs_[object.prefab].role == Role::Spawn; };
    RecipeState& state = step.state;
    if (step.recipe.plansRoundPins || state.pins.onLayers.empty() ||
        std::ranges::none_of(state.pins.objects, isSpawn) ||
        std::ranges::any_of(ownership_.owned, [&](ObjectId id) { return isSpawn(start_.objects[id]); })) {
        return;
    }
    for (const Object& object : generated) {
        if (isSpawn(object)) {
            state.pins.onLayers[prefabs_[object.prefab].layer].push_back(
                ownGridOf(state).cellOf(object.position));
        }
    }
    sortPins(state.pins);
}

void EditCarrier::noteCoveredPieces(const std::vector<RecipeStep>& steps, const Recipes& recipes,
                                    const Objects& output) {
    std::unordered_map<Object, ObjectId, ObjectHash> unseen;
    for (std::size_t at = 0; at + 1 < steps.size(); ++at) {
        for (std::size_t piece = 0; piece < steps[at].pieceSlots.size(); ++piece) {
            if (const std::optional<ObjectId> slot = steps[at].pieceSlots[piece]) {
                unseen.emplace(recipes[at]->pieceEdits[piece].edited(), *slot);
            }
        }
    }
    for (auto object = output.begin(); !unseen.empty() && object != output.end(); ++object) {
        unseen.erase(*object);
    }
    for (const auto& [object, slot] : unseen) {
        orphans_.push_back(slot);
    }
}

} // namespace levelweft
