#pragma once

#include "core/model/assets.h"
#include "core/model/objects/object_store.h"
#include "core/model/recipe_state.h"

namespace levelweft {

enum class Movement { TopDown, Track, Platformer };

/// The movements as files and flags spell them, in the order of the enum.
const QStringList& movementNames();

struct MovementRules {
    /// Empty when the plane and the objects decide; see `movementOf`.
    std::optional<Movement> movement;
    /// In cells.
    int jumpHeight = 3;
    int jumpDistance = 4;
    /// How many missing tiles a jump clears between any two loose ends of a track.
    int trackGap = 0;
    /// The steepest terrain that can be walked, in degrees.
    int maxSlope = 45;
    /// The size of a platformer's player, in cells.
    double playerWidth = 0.75;
    double playerHeight = 0.875;
    bool doubleJump = false;

    bool operator==(const MovementRules&) const = default;
};

/// Where the next track tile starts from. It is part of undo and is not saved.
struct TrackCursor {
    Vec3 position;
    /// Quarter turns clockwise from up the screen, so 1 is +X.
    int heading = 1;

    bool operator==(const TrackCursor&) const = default;
};

struct SourceText;
struct FilePair;

/// What a level remembers about its recipes while it is open. It is not saved, and makes no two levels
/// differ.
struct RecipeMemory {
    /// The level text and recipe file as they were read. It is kept until a regeneration has confirmed that
    /// they belong together.
    std::shared_ptr<const FilePair> unverified;
    /// Recipes that were detached, whose maps a save may still have to write.
    Recipes detached;

    bool operator==(const RecipeMemory&) const { return true; }
};

/// One level. It is a value, and copying it is cheap at any size: edits work on copies, undo keeps old ones,
/// and other threads are handed their own.
struct Level {
    ObjectStore objects;
    /// Line 1. A level made here that has none takes its file's name when it is saved.
    QString title;
    Grid grid;
    MovementRules rules;
    Recipes recipes;
    /// Further sections of the recipe file by feature, such as the map frame. In a section, a member called
    /// "file" is a path: absolute here, relative in the file.
    QJsonObject sections;
    std::optional<TrackCursor> trackCursor;
    /// The text this level was read from, which a save reproduces wherever nothing changed. Null for a level
    /// made here or tidied.
    std::shared_ptr<const SourceText> source;
    RecipeMemory recipeMemory;
    Assets assets;

    bool operator==(const Level&) const = default;
};

/// The box round every object's footprint.
Area boundsOf(const Level& level);

/// The box round the footprints of the listed objects.
Area boundsOf(const Level& level, const ObjectIds& ids);
/// The box round the positions of the listed objects.
Area positionBounds(const Level& level, const ObjectIds& ids);

/// The level's own choice, else platformer on XY, track on XZ with floors and nothing solid, else top-down.
Movement movementOf(const Level& level, const Palette& palette);

/// How many objects of each prefab there are, sorted by prefab name.
std::vector<std::pair<Name, std::size_t>> prefabCounts(const Level& level);

} // namespace levelweft
