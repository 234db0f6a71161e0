#pragma once

#include "core/model/level.h"

#include <QSize>

namespace levelweft {

/// The name and the kind under which a level's dressing is listed among its recipes.
constexpr QLatin1StringView dressingRecipeName("dressing");

/// What one level says about one of the project's rule sets.
struct LayerDressing {
    /// Added to the level's seed.
    int seed = 0;
    bool isOff = false;
    /// The optional groups of rules that are switched on.
    QStringList groups;
    /// For a set with `staysInLevel`: the level's size in the set's cells. If it is invalid, it is worked out
    /// from the stage's size.
    QSize size;
    /// The positions at which the designer has erased the set's art.
    std::vector<Vec3> erased;

    bool operator==(const LayerDressing&) const = default;
};

/// How a level is dressed. It is kept in the level's sections.
struct LevelDressing {
    int seed = 0;
    /// Enlarges the cells of every set, and what is placed in them, as for a maze with wide passages.
    int tileSize = 1;
    /// A level cell at the bottom left of one of those tiles.
    Cell corner;
    /// By name, the layers that the dressing owns. Dressing a level lists each of the project's sets here.
    QMap<QString, LayerDressing> layers;

    bool operator==(const LevelDressing&) const = default;
};

/// Null for a level that is not dressed.
std::optional<LevelDressing> dressingOf(const Level& level);
/// The settings for a level that is dressed for the first time. It takes the tile size and corner of the
/// topmost recipe whose tiles are wider than one cell.
LevelDressing startingDressing(const Level& level);
bool isDressed(const Level& level);
/// Stores the settings without changing any art. Call `dressed` to update that.
void setDressing(Level& level, const std::optional<LevelDressing>& dressing);

/// Tells art from plain objects, at the cost of an array lookup: art is what names a layer of the dressing
/// in its `layer=` field.
class ArtLayers {
public:
    ArtLayers() = default;
    explicit ArtLayers(const Level& level);

    bool isEmpty() const { return layers_.empty(); }
    bool holds(const Object& object) const {
        const Name layer = object.fields.layer();
        return !layer.isEmpty() && std::ranges::find(layers_, layer) != layers_.end();
    }

private:
    std::vector<Name> layers_;
};

/// Whether a piece of art was placed or changed by hand, which its line marks with `override=true`.
bool isOverride(const Object& art);
Object asOverride(Object art);

} // namespace levelweft
