#pragma once

#include "core/base/recent.h"
#include "core/generate/terrain/land/bands.h"
#include "core/generate/terrain/land/landform.h"
#include "core/generate/terrain/land/scatter.h"
#include "core/generate/terrain/land/sites.h"
#include "core/generate/terrain/sculpt/sculpting.h"
#include "core/generate/terrain/terrain_line.h"
#include "core/model/ground/ground.h"

namespace levelweft {

/// The endless ground of a terrain recipe. Everything in it depends on the recipe and the place alone.
class GeneratedGround : public Ground {
public:
    enum class Style { Heightmap, Blocks, Profile };

    /// Fails when the recipe's data is damaged, or its area is past the limit.
    static Result<std::shared_ptr<const GeneratedGround>> of(const RecipeState& state, const Assets& assets);
    /// Null unless the level has a terrain recipe that is shown and can be made.
    static std::shared_ptr<const GeneratedGround> of(const Level& level);
    /// The ground whose maps `path` is among, if it is that of the level's recipe or of one that was
    /// detached.
    static std::shared_ptr<const GeneratedGround> withMap(const Level& level, const QString& path);

    Style style() const { return style_; }
    /// All that the level holds of it.
    const Lattice& extent() const { return extent_; }
    /// Where the recipe was moved to. The land and its sculpting count their samples from there.
    Cell shift() const { return shift_; }
    const Sculpting& sculpting() const { return sculpting_; }

    /// Relative to the level. It is named after the ground, so maps are never overwritten with other ones.
    QString folder() const { return "terrain/" + key(); }
    /// Whether some ground has this `folder()`.
    static bool isMapsFolder(const QString& path);

    /// The samples of each tile, and the line that stands for it.
    std::vector<Lattice> tiles() const;
    TerrainLine lineOf(const Lattice& tile) const;
    /// The tile whose heightmap has this name, in whichever folder.
    std::optional<Lattice> tileNamed(const QString& heightmap) const;

    /// `lattice` counts from `shift()`.
    Field unsculptedShares(const Lattice& lattice) const { return landform_.shares(lattice); }
    /// Heights as shares of `height()`, from 0 to 1.
    Field shares(const Lattice& lattice) const;
    /// The world position of an object on a sample of `patch`.
    Vec3 positionOn(const Patch& patch, int column, int row) const;
    /// The plants on a patch of step 1 that become objects.
    Objects plants(const Patch& patch) const;

    float standingHeight(double x, double z) const override;
    bool supports(const Object& object) const override;
    Splat splat(const Patch& patch) const override;
    std::vector<Growth> growth(const Patch& patch) const override;
    Objects scenery(const Patch& patch, Plants plants) const override;

protected:
    void sampleHeights(Patch& patch) const override { patch.heights = shares(patch.lattice) * height(); }

private:
    /// The heights of pieces of the land before any site is leveled. The grounds of one terrain share them,
    /// so that a step of a city's slider stays within its 33 ms. The cost is in samples.
    struct UnleveledPieces {
        mutable Recent<Field, 2 << 20> recent;
    };

    GeneratedGround(const RecipeState& state, QString key, std::shared_ptr<const Heightmap> source,
                    Sculpting sculpting, const Assets& assets);

    Lattice unshifted(Lattice lattice) const;
    /// Empty when there is no shift, and so no need for a copy.
    std::optional<Patch> unshifted(const Patch& patch) const;
    Field sculptedShares(const Lattice& unshiftedLattice) const;
    Field rememberedShares(const Lattice& unshiftedLattice) const;
    /// Whether it is within the level's part of the ground.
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
    Landform landform_;
    Bands bands_;
    Sculpting sculpting_;
    Sites sites_;
    /// Null when there are no sites.
    std::shared_ptr<const UnleveledPieces> unleveled_;
    std::vector<Species> species_;
};

/// The samples that a terrain of these values holds, before it is moved.
Lattice extentOf(const Values& values);

} // namespace levelweft
