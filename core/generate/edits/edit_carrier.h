#pragma once

#include "core/generate/edits/edit_transform.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/output.h"

#include <optional>

namespace levelweft {

/// The working data of one recipe during a run of the stack.
struct RecipeStep {
    const Recipe& recipe;
    const RecipeState* before = nullptr;
    RecipeState state;
    RecipeEdits edits;
    bool isRequested = false;
    bool keepsPlan = false;
    /// The slot that each of `state.pieceEdits` came from, if it was in the level.
    std::vector<std::optional<ObjectId>> pieceSlots;
    /// The ground that the recipe stands on. May be null.
    std::shared_ptr<const Ground> ground;
};

/// Carries the designer's edits through one run of the stack, from each recipe's last state to its next.
class EditCarrier {
public:
    /// `start` is the level before the run, and `objects` are those of the level being made. All arguments
    /// must outlive the carrier.
    EditCarrier(const Level& start, ObjectStore& objects, Ownership& ownership, PrefabTable& prefabs,
                const Progress& progress)
        : start_(start), objects_(objects), ownership_(ownership), prefabs_(prefabs), progress_(progress) {}

    /// Discards the recipe's edits in some level cells, or all of its edits.
    void release(RecipeStep& step, const Cells& levelCells, bool releasesAll);
    /// Moves the designer's objects and pins along with the recipe, and stores the pins in its new state.
    void carryEdits(RecipeStep& step, const EditTransform& transform);
    /// Reattaches the edited fields to the pieces of the new output. An edit whose piece is gone becomes an
    /// orphan.
    void followPieceEdits(RecipeStep& step, const EditTransform& transform, const Objects& generated);
    /// If the designer has moved the spawn, pins the generated one away, so that a recipe that does not plan
    /// around pins adds no second spawn.
    void pinSecondSpawn(RecipeStep& step, const Objects& generated);
    /// Counts an edited piece as an orphan if a later recipe has covered it.
    void noteCoveredPieces(const std::vector<RecipeStep>& steps, const Recipes& recipes,
                           const Objects& output);

    /// The slots of the edited pieces that are no longer in the recipes' output.
    const ObjectIds& orphans() const { return orphans_; }

private:
    const Level& start_;
    ObjectStore& objects_;
    Ownership& ownership_;
    PrefabTable& prefabs_;
    const Progress& progress_;
    ObjectIds orphans_;
};

} // namespace levelweft
