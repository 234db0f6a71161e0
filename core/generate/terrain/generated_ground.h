#pragma once

#include "core/generate/terrain/land/layer_cover.h"
#include "core/generate/terrain/land/sites.h"
#include "core/generate/terrain/land/species.h"
#include "core/generate/terrain/natural_land.h"
#include "core/generate/terrain/paths/drawn_paths.h"
#include "core/generate/terrain/terrain_line.h"
#include "core/model/ground/ground.h"

namespace levelweft {

/// The endless ground of a terrain recipe. Every sample depends only on the recipe and on its own position.
class GeneratedGround : public Ground {
public:
    enum class Style { Heightmap, Blocks, Profile };

    /// Fails when the recipe's data is damaged, or its area is past the limit.
    static Result<std::shared_ptr<const GeneratedGround>> of(const RecipeState& state, const Assets& assets);
    /// Null unless the level has a terrain recipe that is shown and can be made.
    static std::shared_ptr<const GeneratedGround> of(const Level& level);
    /// Finds the ground whose `folder()` contains the map at `path`. It searches the level's terrain recipe,
    /// its detached terrains and the recently used grounds, and returns null if none matches.
    static std::shared_ptr<const GeneratedGround> findByMapPath(const Level& level, const QString& path);

    Style style() const { return style_; }
    /// The samples that are part of the level. The ground goes on beyond them as scenery.
    const Lattice& extent() const { return extent_; }
    /// The cell that the recipe was moved to. The land and its sculpting count their samples from there.
    Cell shift() const { return shift_; }
    const Sculpting& sculpting() const { return land_->sculpting(); }

    /// The folder of the ground's maps, relative to the level. It is named after the ground's key, so one
    /// ground's maps never overwrite another's.
    QString folder() const { return "terrain/" + key(); }
    /// Whether `path` has the form of a `folder()`.
    static bool isMapsFolder(const QString& path);

    /// The samples of each heightmap tile, and the Terrain line that describes a tile.
    std::vector<Lattice> tiles() const;
    TerrainLine lineOf(const Lattice& tile) const;
    /// The tile whose heightmap has this name, in whichever folder.
    std::optional<Lattice> tileNamed(const QString& heightmap) const;

    /// Heights before sculpting, as fractions of `height()`. `lattice` counts from `shift()`.
    Field unsculptedShares(const Lattice& lattice) const { return land_->unsculptedShares(lattice); }
    /// Heights as fractions of `height()`, from 0 to 1.
    Field shares(const Lattice& lattice) const { return surfaces(unshifted(lattice)).ground; }
    /// These convert a point of a path to a world position, and back.
    QPointF worldPoint(QPointF point) const { return (point + QPointF(shift_.u, shift_.v)) * spacing(); }
    QPointF ownPoint(QPointF world) const { return world / spacing() - QPointF(shift_.u, shift_.v); }
    /// 1 at the samples on which another recipe stands, and otherwise 0.
    Field siteMask(const Lattice& lattice) const;
    bool hasPaths() const { return !paths_.isEmpty(); }
    /// The objects that the paths place along themselves, such as lamps, within `extent()`.
    Objects laidObjects() const;
    /// The prefab of a layer in the blocks style.
    Name blockOf(std::size_t layer) const { return blocks_[layer]; }
    /// The bytes of a texture that `lineOf` names, by the file's name.
    QByteArray textureFile(const QString& name) const;
    /// The world position of an object on a sample of `patch`.
    Vec3 positionOn(const Patch& patch, int column, int row) const;
    /// The plants on a patch of step 1 that become objects.
    Objects plants(const Patch& patch) const;

    QString cacheKeyOver(const Lattice& lattice) const override;
    Field openGround(const Patch& patch) const override;
    float standingHeight(double x, double z) const override;
    bool supports(const Object& object) const override;
    Splat splat(const Patch& patch) const override;
    std::vector<PlantDensity> growth(const Patch& patch) const override;
    Objects scenery(const Patch& patch, Plants plants) const override;

protected:
    void sampleHeights(Patch& patch) const override;

private:
    /// A recipe's values and data, parsed and validated.
    struct Parts {
        std::shared_ptr<const NaturalLand> land;
        ListEntries layers;
        ListEntries plants;
        ListEntries paths;
        Paint paintedLayers;
        Paint paintedPlants;
    };

    static Result<Parts> partsOf(const RecipeState& state, const Assets& assets);
    GeneratedGround(const RecipeState& state, QString key, Parts parts, const Assets& assets);
    void takeLayers(const RecipeState& state, const ListEntries& entries, const Assets& assets);

    Lattice unshifted(Lattice lattice) const;
    /// Returns a copy of the patch that counts from `shift()`, or nothing if there is no shift and the patch
    /// can be used as it is.
    std::optional<Patch> unshifted(const Patch& patch) const;
    Surfaces surfacesUnderPaths(const Lattice& unshiftedLattice) const;
    Surfaces surfaces(const Lattice& unshiftedLattice) const;
    /// How freely plants grow at each sample, from 0 to 1. Empty when nothing hinders them.
    Field roomForPlants(const Patch& unshiftedPatch) const;
    bool hasInlandWater() const { return land_->hasRivers() || paths_.hasRiver(); }
    /// Whether the object is within `extent()`.
    bool holds(const Object& object) const;
    /// How far a site lies below what stands on it, so that floors never flicker against it, here or in a
    /// game.
    float clearance() const { return style_ == Style::Heightmap ? 0.04F : 0; }
    float stepped(double height) const;
    void scatter(const Patch& patch, Plants plants, Objects& objects) const;

    Style style_;
    int tileSamples_;
    Cell shift_;
    Lattice extent_;
    double blockStep_;
    bool detailsAreObjects_;
    std::shared_ptr<const NaturalLand> land_;
    /// Whether to cache the natural land. That pays when there are sites, paths or paint, which are edited
    /// while the land stays the same.
    bool cachesLand_;
    LayerCover cover_;
    Sites sites_;
    DrawnPaths paths_;
    /// The key of the same ground without its paths. Empty when it has none.
    QString pathlessKey_;
    /// The layers as a Terrain line has them, with the bare names of their textures.
    std::vector<TerrainLine::Layer> lineLayers_;
    std::vector<Name> blocks_;
    QJsonObject data_;
    std::vector<Species> species_;
};

} // namespace levelweft
