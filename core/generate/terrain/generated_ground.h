#pragma once

#include "core/generate/terrain/land/bands.h"
#include "core/generate/terrain/ground.h"
#include "core/generate/terrain/land/landform.h"
#include "core/generate/terrain/land/scatter.h"
#include "core/generate/terrain/sculpt/sculpting.h"
#include "core/generate/terrain/terrain_line.h"

namespace levelweft {

/// The endless ground of a terrain recipe. Everything in it depends on the recipe and the place alone.
class GeneratedGround : public Ground {
public:
    enum class Style { Heightmap, Blocks, Profile };

    /// Fails when the recipe's data is damaged, or its area is past the limit.
    static Result<std::shared_ptr<const GeneratedGround>> of(const RecipeState& state);
    /// Null unless the level's recipe is a terrain that can be made.
    static std::shared_ptr<const GeneratedGround> of(const Level& level);
    /// The ground whose maps `path` is among, if this process has had it. A level keeps its ground this way
    /// when its recipe is detached before the maps were written.
    static std::shared_ptr<const GeneratedGround> withMap(const QString& path);

    Style style() const { return style_; }
    /// All that the level holds of it.
    const Lattice& extent() const { return extent_; }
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

    Field unsculptedShares(const Lattice& lattice) const { return landform_.shares(lattice); }
    /// Heights as shares of `height()`, from 0 to 1.
    Field shares(const Lattice& lattice) const;
    /// The world position of an object on a sample of `patch`.
    Vec3 positionOn(const Patch& patch, int column, int row) const;
    /// The plants on a patch of step 1 that become objects.
    Objects plants(const Patch& patch) const;

    float standingHeight(double x, double z) const override;
    bool supports(const Object& object) const override;
    Splat splat(const Patch& patch) const override { return bands_.splat(patch); }
    std::vector<Growth> growth(const Patch& patch) const override;
    Objects scenery(const Patch& patch, Plants plants) const override;

protected:
    void sampleHeights(Patch& patch) const override { patch.heights = shares(patch.lattice) * height(); }

private:
    GeneratedGround(const RecipeState& state, QString key, std::shared_ptr<const Heightmap> source,
                    Sculpting sculpting);

    /// Whether it is within the level's part of the ground.
    bool holds(const Object& object) const;
    float stepped(double height) const;
    void scatter(const Patch& patch, Plants plants, Objects& objects) const;

    Style style_;
    int tileSamples_;
    Lattice extent_;
    double blockStep_;
    bool detailsAreObjects_;
    Landform landform_;
    Bands bands_;
    Sculpting sculpting_;
    std::vector<Species> species_;
};

} // namespace levelweft
