#pragma once

#include "core/base/parameter.h"
#include "core/model/grid.h"
#include "core/model/palette.h"

#include <QRect>

#include <map>

namespace levelweft {

/// Where a recipe lies in its level.
struct Placement {
    /// The level cell of its bottom left corner.
    Cell at;
    /// Level cells along one of its tiles.
    int tileSize = 1;

    bool operator==(const Placement&) const = default;
};

/// What a recipe must leave alone on the storey that it builds on. Cells are the recipe's own, such as a
/// maze's tiles or a sketch's pixels, so they go wherever it goes. A pin with no object in it is pinned
/// empty.
struct Pins {
    /// Sorted, as are the others. These are held on every layer.
    Cells cells;
    /// By the name of the one layer that they are held on.
    std::map<QString, Cells> onLayers;
    /// The designer's objects in them.
    Objects objects;
    /// True for those of a version 1 recipe file, which counted in the level's cells.
    bool inLevelCells = false;

    bool isEmpty() const { return cells.empty() && onLayers.empty() && objects.empty(); }
    /// The cells that are held on any layer, sorted.
    Cells allCells() const;
    bool operator==(const Pins&) const = default;
};

/// Fields that the designer set on a generated piece. They go wherever the recipe next puts that piece.
struct PieceEdit {
    Object generated;
    Fields fields;

    Object edited() const { return {generated.prefab, generated.position, generated.rotation, fields}; }
    bool operator==(const PieceEdit&) const = default;
};

/// Everything that a recipe's output depends on, also what it saw of the rest of the level. One in a level
/// describes its last run.
struct RecipeState {
    QString kind;
    int version = 1;
    Values values;
    /// Input that is no parameter, such as a mask, sculpted heights or a copy of a sketch.
    QJsonObject data;
    Grid grid;
    /// Unique in the level.
    QString name;
    Placement place;
    /// A hidden recipe puts nothing in the level.
    bool isHidden = false;
    /// Whether the level held something before it.
    bool isAdded = false;

    /// The height of the ground that it stands on.
    float elevation = 0;
    /// For a recipe that makes ground: the cells that the recipes after it stand on, which it levels and
    /// clears.
    std::vector<QRect> sites;
    /// The same for recipes that were detached, counted from `place`.
    std::vector<QRect> detachedSites;
    /// The designer's objects that were there before it covered them. It works round them, and they stay
    /// behind when it moves.
    Objects bystanders;

    Pins pins;
    /// The pins that its plan was made round, if there have been more since. Moving a maze keeps its plan.
    std::optional<Pins> plannedPins;
    std::vector<PieceEdit> pieceEdits;
    /// The role and link that the designer's prefabs had, and the layer of those that it made, so that a
    /// later palette edit cannot change its output. Layers are noted only where they mattered.
    Palette roles;
    std::map<QString, QString> layers;

    /// A hash of the last output, which shows whether running the recipe again has reproduced it.
    QString digest;
    /// Level cells, and own cells, that were pinned since that run. The next run takes them into `pins`.
    Cells newPins;
    Cells newOwnPins;
    /// Settings that its file did not name, as they were not there yet. They are not written while at their
    /// defaults.
    QStringList impliedValues;

    bool operator==(const RecipeState&) const = default;
};

/// A level's recipes from the bottom up.
using Recipes = std::vector<std::shared_ptr<const RecipeState>>;

/// Null when there is none. Of a kind, it is the first.
const RecipeState* recipeNamed(const Recipes& recipes, const QString& name);
const RecipeState* recipeOfKind(const Recipes& recipes, const QString& kind);
/// `wanted`, with a number added if a recipe has that name.
QString freeRecipeName(const Recipes& recipes, const QString& wanted);

} // namespace levelweft
