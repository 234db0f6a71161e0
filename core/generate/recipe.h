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
    /// For a recipe that `liesOnGround`. May be null.
    const Ground* ground = nullptr;
};

/// The designer's edits of a recipe, on their way from one of its states to the next.
struct CarriedEdits {
    const RecipeState& before;
    /// Its pins are the ones being carried, without their objects.
    RecipeState& after;
    const Objects& was;
    /// The same objects, moved along with the recipe's own cells. One may be emptied, and more may be added.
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
    /// Its name in files and on the command line.
    QString kind;
    QString label;
    /// Raise it whenever the same state would give other objects.
    int version = 1;
    Parameters parameters;

    /// The plane and cell size that a level made from these values has.
    std::function<Grid(const Values&)> grid;
    std::function<OwnGrid(const RecipeState&)> ownGrid;
    /// Must depend on `state` alone, and give the same objects in the same order on every machine. It builds
    /// at height 0, and may ignore the pins: its objects are lifted, and the pinned ones dropped, afterwards.
    std::function<Result<RecipeOutput>(const RecipeState& state, const Assets&, const Progress&)> generate;

    /// Whether `Placement::tileSize` applies to it.
    bool hasTiles = false;
    /// Whether an edit of anything but grass pins its cell on every layer, because what the recipe makes on
    /// one layer depends on the others.
    bool pinsWholeCells = false;
    /// Whether it lays out its content round the pins, so that it needs `RecipeState::plannedPins`.
    bool plansRoundPins = false;
    /// Whether nothing of the recipes before it is left on its site.
    bool clearsSite = false;
    /// Whether what the designer builds beside it follows it too, in a level that began with it.
    bool reachesBeyondExtent = false;
    /// Whether it climbs and winds round what is there. An edit then pins its cell at whatever height it is
    /// made, and nothing that it makes is dropped for a bystander.
    bool findsItsOwnWay = false;
    /// Whether it lies on the ground as that is, and takes its heights from it in `look`. Other recipes stand
    /// on a site that is leveled for them.
    bool liesOnGround = false;

    // The rest is optional.

    /// In place of `grid` for a level that it starts, where its data or the project's prefabs have a say.
    std::function<Grid(const RecipeState&, const Palette&)> firstGrid;
    /// Runs once, when the recipe is added to a level that holds something.
    std::function<void(RecipeState& state)> join;
    /// Runs before each new generation, and copies what it needs from outside files into `state.data`, so
    /// that the last output can be reproduced after those files change.
    std::function<Result<>(RecipeState& state, const Palette&, const Assets&)> prepare;
    /// Notes in `state.data` what it needs to know of the rest of the level.
    std::function<void(RecipeState& state, const Surroundings&)> look;
    std::function<Realignment(const RecipeState& before, const RecipeState& after, const Assets&)> realign;
    /// Fits the designer's edits to the new state, as when the ground moves under them.
    std::function<void(CarriedEdits&)> carry;
    /// Adds to `pins` what the designer's edits imply, in a level that has these objects.
    std::function<void(const RecipeState&, const ObjectStore&, PrefabTable&, Pins& pins)> widenPins;
    /// Whether an object that a level has in place of the `gone` ones was certainly made by another run.
    std::function<bool(const Object& object, const Objects& gone)> isFromAnotherRun;
    /// Completes a hand edit that painted these objects within the recipe. Returns further own cells to pin.
    std::function<Cells(const RecipeState&, Level&, const ObjectIds& painted, PrefabTable&)> finishPainting;
    /// For a recipe that makes ground: that ground, or null if nothing can stand on it from above.
    std::function<std::shared_ptr<const Ground>(const RecipeState&, const Assets&)> ground;
    /// True for objects that stand for the whole output rather than a cell. No pin holds them back.
    std::function<bool(const Object&)> isPlaceless;
};

/// Null when there is no such kind. The kinds of a level's recipes always exist.
const Recipe* findRecipe(const QString& kind);
OwnGrid ownGridOf(const RecipeState& state);
/// Whether an object is at about the height at which the recipe builds.
bool standsWith(const Object& object, const RecipeState& state);

} // namespace levelweft
