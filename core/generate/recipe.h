#pragma once

#include "core/base/progress.h"
#include "core/generate/own_grid.h"
#include "core/model/level.h"

#include <functional>

namespace levelweft {

class Ground;

struct RecipeOutput {
    Objects objects;
    /// What the designer should know about this run.
    QStringList notes;
};

/// What a recipe sees of the level: the objects of the recipes before it, and the designer's that are not its
/// edits. The ground's objects are no part of it.
struct Surroundings {
    std::function<void(const std::function<void(const Object&)>&)> forEach;
    PrefabTable& prefabs;
    const MovementRules& rules;
    /// The ground under the recipe, which a recipe that `liesOnGround` takes its heights from. May be null.
    const Ground* ground = nullptr;
    /// See `KnownEntrance`.
    std::optional<QString> entrance;
};

/// The designer's edits of a recipe, while they are being moved from its last state to its next.
struct CarriedEdits {
    const RecipeState& before;
    /// `after.pins` has the pinned cells, already moved. Their objects are added later, from `now`.
    RecipeState& after;
    /// The designer's objects as they were.
    const Objects& was;
    /// The same objects, moved along with the recipe's own cells. `Recipe::carry` may change them, delete one
    /// by setting it to an empty `Object`, and append more.
    Objects now;
    PrefabTable& prefabs;
    const Assets& assets;
};

/// How own cells have shifted under a recipe's content: the new cell is the old one times `scale`, plus
/// `offset`.
struct Realignment {
    double scale = 1;
    QPointF offset;

    QPointF operator()(QPointF own) const { return own * scale + offset; }
    bool operator==(const Realignment&) const = default;
};

/// A kind of generator: parameters in, objects out. Register one with `Registration<Recipe>`.
struct Recipe {
    int order = 0;
    /// The recipe's name in files and on the command line.
    QString kind;
    QString label;
    /// Increase this whenever the same state would give other objects.
    int version = 1;
    Parameters parameters;

    /// The plane and cell size that a level made from these values has.
    std::function<Grid(const Values&)> grid;
    std::function<OwnGrid(const RecipeState&)> ownGrid;
    /// Makes the objects. It must depend on `state` alone, and give the same objects in the same order on
    /// every machine. It builds at height 0 and may ignore the pins: the caller lifts the objects and drops
    /// the pinned ones.
    std::function<Result<RecipeOutput>(const RecipeState& state, const Assets&, const Progress&)> generate;

    /// Whether `Placement::tileSize` applies to the recipe.
    bool hasTiles = false;
    /// Whether an edit of anything but grass pins its cell on every layer, because what the recipe makes on
    /// one layer depends on the others.
    bool pinsWholeCells = false;
    /// Whether the recipe lays out its content around the pins, and so needs `RecipeState::plannedPins`.
    bool plansRoundPins = false;
    /// Whether the recipe removes all objects of earlier recipes from its site.
    bool clearsSite = false;
    /// Whether the designer's objects outside the recipe's extent follow it too. This applies only if the
    /// recipe started the level or makes ground.
    bool reachesBeyondExtent = false;
    /// Whether the recipe routes around what is already there, at varying heights, as a track does. An edit
    /// at any height then pins its cell, and no generated object is dropped for a bystander.
    bool routesAroundObstacles = false;
    /// Whether the recipe follows the ground's relief, and reads its heights in `look`. Other recipes stand
    /// on a site that is leveled for them.
    bool liesOnGround = false;

    // The rest is optional.

    /// Replaces `grid` when the recipe starts a level, for a grid that depends on its data or on the
    /// project's prefabs.
    std::function<Grid(const RecipeState&, const Palette&)> firstGrid;
    /// Adjusts the state once, when the recipe is added to a level that already has objects.
    std::function<void(RecipeState& state)> join;
    /// Runs before each new generation, and copies what it needs from outside files into `state.data`, so
    /// that the last output can be reproduced after those files change.
    std::function<Result<>(RecipeState& state, const Palette&, const Assets&)> prepare;
    /// Copies into `state.data` what `generate` needs to know about the rest of the level.
    std::function<void(RecipeState& state, const Surroundings&)> look;
    /// Tells how the content has shifted among the own cells between two states, as when a sketch's page is
    /// cropped.
    std::function<Realignment(const RecipeState& before, const RecipeState& after, const Assets&)> realign;
    /// Fits the designer's edits to the new state, as when the ground moves under them.
    std::function<void(CarriedEdits&)> carry;
    /// Adds to `pins` what the designer's edits imply, in a level that has these objects.
    std::function<void(const RecipeState&, const ObjectStore&, PrefabTable&, Pins& pins)> widenPins;
    /// Whether `object`, which the level has instead of the generated objects in `gone`, was certainly made
    /// by another run of the recipe.
    std::function<bool(const Object& object, const Objects& gone)> isFromAnotherRun;
    /// Adjusts the recipe at `index` of `after` to a hand edit that only moved it or its bystanders, so that
    /// the move pins nothing.
    std::function<void(std::size_t index, const Level& before, Level& after, const Palette&)> followEdit;
    /// Completes a hand edit that painted these objects within the recipe. Returns further own cells to pin.
    std::function<Cells(const RecipeState&, Level&, const ObjectIds& painted, PrefabTable&)> finishPainting;
    /// Set only for a recipe that makes ground. Returns that ground, or null if it is not seen from above.
    std::function<std::shared_ptr<const Ground>(const RecipeState&, const Assets&)> ground;
    /// Whether an object describes the whole output rather than one cell, as a Terrain line does. Pins never
    /// remove such an object.
    std::function<bool(const Object&)> spansWholeOutput;
};

/// Returns null if there is no such kind. The kinds of a level's recipes always exist.
const Recipe* findRecipe(const QString& kind);
OwnGrid ownGridOf(const RecipeState& state);
/// Calls `Recipe::spansWholeOutput`, or returns false if the recipe has none.
bool spansWholeOutput(const Recipe& recipe, const Object& object);
/// Whether an object is at about the height at which the recipe builds.
bool isAtRecipeHeight(const Object& object, const RecipeState& state);

} // namespace levelweft
