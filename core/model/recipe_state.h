#pragma once

#include "core/base/parameter.h"
#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

#include <QRect>

#include <map>

namespace levelweft {

/// Where a recipe lies in its level.
struct Placement {
    /// The level cell of its bottom left corner.
    Cell at;
    /// The width of one of its tiles, in level cells.
    int tileSize = 1;

    bool operator==(const Placement&) const = default;
};

/// The cells that a recipe must leave alone on the storey that it builds on. They are counted in the recipe's
/// own grid, such as a maze's tiles or a sketch's pixels, so they move with it. A pinned cell with no object
/// in it is kept empty.
struct Pins {
    /// The cells that are pinned on every layer, sorted.
    Cells cells;
    /// The cells that are pinned on one layer only, sorted, by the layer's name.
    std::map<QString, Cells> onLayers;
    /// The designer's objects in the pinned cells.
    Objects objects;
    /// True for pins from a version 1 recipe file, which are counted in level cells.
    bool inLevelCells = false;

    bool isEmpty() const { return cells.empty() && onLayers.empty() && objects.empty(); }
    /// The cells that are pinned on any layer, sorted.
    Cells allCells() const;
    bool operator==(const Pins&) const = default;
};

/// Fields that the designer set on a generated object. They follow that object when the recipe places it
/// elsewhere.
struct PieceEdit {
    Object generated;
    Fields fields;

    Object edited() const { return {generated.prefab, generated.position, generated.rotation, fields}; }
    bool operator==(const PieceEdit&) const = default;
};

/// Everything that a recipe's output depends on, including what it read from the rest of the level. The
/// states in `Level::recipes` describe each recipe's last run.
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
    /// Whether the level already had objects when this recipe was added.
    bool isAdded = false;

    /// The height of the ground that it stands on.
    float elevation = 0;
    /// For a recipe that makes ground: the areas that later recipes stand on, which it flattens and keeps
    /// clear.
    std::vector<QRect> sites;
    /// Like `sites`, for recipes that have been detached. They are relative to `place`.
    std::vector<QRect> detachedSites;
    /// The designer's objects that were in the recipe's area before it was placed there. The recipe builds
    /// round them, and they stay behind when it moves.
    Objects bystanders;

    Pins pins;
    /// The pins that the layout was planned for, if more have been added since. They let a maze keep its
    /// layout when it is moved.
    std::optional<Pins> plannedPins;
    std::vector<PieceEdit> pieceEdits;
    /// The roles and links of the designer's prefabs at the last run, and the layers of the generated prefabs
    /// where those mattered. They keep a later palette edit from changing the output.
    Palette roles;
    std::map<QString, QString> layers;

    /// A hash of the last output, which shows whether running the recipe again has reproduced it.
    QString digest;
    /// The cells that were pinned since the last run: `newPins` in level cells, `newOwnPins` in the recipe's
    /// own. The next run moves them into `pins`.
    Cells newPins;
    Cells newOwnPins;
    /// The settings that the recipe file lacked because it predates them. They are not written while at their
    /// defaults.
    QStringList omittedDefaults;

    bool operator==(const RecipeState&) const = default;
};

/// A level's recipes from the bottom up.
using Recipes = std::vector<std::shared_ptr<const RecipeState>>;

/// Each returns the first recipe that matches, or null.
const RecipeState* recipeNamed(const Recipes& recipes, const QString& name);
const RecipeState* recipeOfKind(const Recipes& recipes, const QString& kind);
/// `wanted`, with a number added if a recipe has that name.
QString freeRecipeName(const Recipes& recipes, const QString& wanted);

} // namespace levelweft
