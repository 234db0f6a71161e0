#pragma once

#include "core/model/ground/lattice.h"
#include "core/model/level.h"

#include <Eigen/Core>

#include <functional>

class QImage;

namespace levelweft {

struct Growth;
struct Patch;
struct Splat;

/// One of the things that the ground is covered with.
struct GroundLayer {
    /// What it looks like from near by, if it has no texture.
    enum class Grain { Dirt, Sand, Grass, Rock, Snow };

    QString name;
    /// Red, green and blue. For one with a texture, it is how that looks from afar.
    std::uint32_t color = 0;
    Grain grain = Grain::Dirt;
    /// May be null.
    std::shared_ptr<const QImage> texture;
    /// The world units after which the texture repeats.
    float tiling = 4;
};

/// The land that a level stands on, as rules, rendering and play see it. It never changes, and any thread may
/// use it.
class Ground {
public:
    struct Facts {
        /// Equal for equal grounds.
        QString key;
        /// What the level's lines for it cover.
        Area area;
        /// Whether there is more of it beyond `area`.
        bool isEndless = false;
        /// World units between samples.
        double spacing = 1;
        /// It lies from `base` up to `base + height`.
        float base = 0;
        float height = 1;
        std::optional<float> seaLevel;
        bool isArid = false;
        /// At least one.
        std::vector<GroundLayer> layers;
    };

    enum class Plants { Trees, Details };

    virtual ~Ground() = default;

    const QString& key() const { return facts_.key; }
    const Area& area() const { return facts_.area; }
    bool isEndless() const { return facts_.isEndless; }
    double spacing() const { return facts_.spacing; }
    float base() const { return facts_.base; }
    float height() const { return facts_.height; }
    std::optional<float> seaLevel() const { return facts_.seaLevel; }
    bool isArid() const { return facts_.isArid; }
    const std::vector<GroundLayer>& layers() const { return facts_.layers; }
    /// Equal for grounds that have the same patch, layers and plants over this lattice, so that what was made
    /// of it can be kept when the ground changes elsewhere.
    virtual QString keyOver(const Lattice& lattice) const;

    /// The height at a world position, on the two triangles of its square. Past the edge of a ground that is
    /// not endless, it is the height at the edge.
    double heightAt(double x, double z) const;
    /// How deep the sea, a river or a lake is there. 0 on dry land.
    double waterDepthAt(double x, double z) const;
    /// The height that an object standing there is given, rounded as its line would have it.
    virtual float standingHeight(double x, double z) const;
    /// Whether an object has this ground under it, and is no part of it.
    virtual bool supports(const Object& object) const;

    Patch patch(const Lattice& lattice) const;
    /// `waterDepthAt` each of its samples, as an array indexed (column, row).
    Eigen::ArrayXXf waterDepths(const Patch& patch) const;
    /// 0 for its samples that are kept clear, such as those of a road, and 1 for the others.
    virtual Eigen::ArrayXXf openGround(const Patch& patch) const;
    virtual Splat splat(const Patch& patch) const = 0;
    virtual std::vector<Growth> growth(const Patch& patch) const = 0;
    /// The plants on a patch of step 1 that are not among the level's objects: all that grows beyond `area`,
    /// and within it the grass and flowers of the density maps.
    virtual Objects scenery(const Patch& patch, Plants plants) const = 0;

protected:
    static float inHundredths(double height);
    /// Fills in `patch.heights` and `patch.water`.
    virtual void sampleHeights(Patch& patch) const = 0;

    Facts facts_;
};

/// A way for a level's lines to stand for ground. Register one with `Registration<GroundKind>`.
struct GroundKind {
    int order = 0;
    /// The prefab of those lines.
    Name prefab;
    /// Null when the level has none of this kind.
    std::function<Result<std::shared_ptr<const Ground>>(const Level&, const QString& levelPath)> find;
    /// A surface that is made of the level's own objects, such as generated blocks. May give null.
    std::function<std::shared_ptr<const Ground>(const Level&)> surface;
    /// What the lines cover, even when their ground cannot be read.
    std::function<Area(const Level&)> area;
    /// Whether an object of `prefab` is such a line.
    std::function<bool(const Object&)> isLine;
    /// Its part of `lendGround`.
    std::function<void(const Level& from, Level& to)> lend;
};

bool isGroundPrefab(Name prefab);
bool isGroundLine(const Object& object);
/// Null when the level has no ground, or it cannot be read. `levelPath` may be empty. A level remembers its
/// ground, so this is usually free.
std::shared_ptr<const Ground> groundOf(const Level& level, const QString& levelPath);
/// What objects stand on in a level on XZ: its `groundOf`, or the surface of its generated blocks. May be
/// null.
std::shared_ptr<const Ground> footingOf(const Level& level, const QString& levelPath);
/// Why `groundOf` gives null for a level that has lines for one.
std::optional<Error> groundProblem(const Level& level, const QString& levelPath);
Area groundAreaOf(const Level& level);
/// Lets `to`, which has been given copies of lines of `from`, show their ground and save its maps.
void lendGround(const Level& from, Level& to);

/// Finishes an edit that knew nothing of the ground. Objects that stood on it before they were moved still
/// do, and new ones that would be buried stand on it.
void keepOnGround(const Ground& ground, const ObjectStore& before, ObjectStore& after);

/// `moved`, as far above `to` as `object` was above `from`, if that was near enough to count as standing.
Object followingGround(const Object& object, const Ground& from, Object moved, const Ground& to);

} // namespace levelweft
