#pragma once

#include "core/model/ground/lattice.h"
#include "core/model/level.h"

#include <Eigen/Core>

#include <functional>

class QImage;

namespace levelweft {

struct PlantDensity;
struct Patch;
struct Splat;

/// A material that covers the ground, such as grass or rock.
struct GroundLayer {
    /// The built-in pattern that is shown close up when the layer has no texture.
    enum class Grain { Dirt, Sand, Grass, Rock, Snow };

    QString name;
    /// 0xRRGGBB. For a layer with a texture, it is the color seen from afar.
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
        /// A cache key, equal for equal grounds.
        QString key;
        /// The area that the level's ground objects cover.
        Area area;
        /// Whether there is more of it beyond `area`.
        bool isEndless = false;
        /// World units between samples.
        double spacing = 1;
        /// Its heights range from `base` to `base + height`.
        float base = 0;
        float height = 1;
        std::optional<float> seaLevel;
        bool isArid = false;
        /// There is always at least one.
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
    /// A cache key for one part of the ground. It is equal for grounds that have the same patch, layers and
    /// plants over `lattice`, so meshes and pictures of that part can be kept when the ground changes
    /// elsewhere.
    virtual QString cacheKeyOver(const Lattice& lattice) const;

    /// The height at a world position, interpolated on the two triangles of its square. Past the edge of a
    /// ground that is not endless, it is the height at the edge.
    double heightAt(double x, double z) const;
    /// How deep the sea, a river or a lake is there. 0 on dry land.
    double waterDepthAt(double x, double z) const;
    /// The height to give an object that stands at this position, rounded as it will be saved.
    virtual float standingHeight(double x, double z) const;
    /// Whether the object stands on this ground, as opposed to being part of it.
    virtual bool supports(const Object& object) const;

    /// Samples the heights, slopes and water over `lattice`.
    Patch patch(const Lattice& lattice) const;
    /// The `waterDepthAt` of each of the patch's samples, indexed (column, row).
    Eigen::ArrayXXf waterDepths(const Patch& patch) const;
    /// A mask of where things may grow: 0 for the patch's samples that are kept clear, such as a road's, and
    /// 1 for the others.
    virtual Eigen::ArrayXXf openGround(const Patch& patch) const;
    virtual Splat splat(const Patch& patch) const = 0;
    virtual std::vector<PlantDensity> growth(const Patch& patch) const = 0;
    /// The plants on a patch of step 1 that are not among the level's objects: all that grows beyond `area`,
    /// and within it the grass and flowers of the density maps.
    virtual Objects scenery(const Patch& patch, Plants plants) const = 0;

protected:
    static float inHundredths(double height);
    /// Fills in `patch.heights` and `patch.water`.
    virtual void sampleHeights(Patch& patch) const = 0;

    Facts facts_;
};

/// One way in which a level's objects can describe ground. Register it with `Registration<GroundKind>`.
struct GroundKind {
    int order = 0;
    /// The prefab of the objects that describe the ground.
    Name prefab;
    /// Loads the level's ground of this kind. Gives null when the level has none.
    std::function<Result<std::shared_ptr<const Ground>>(const Level&, const QString& levelPath)> find;
    /// A surface that is made of the level's own objects, such as generated blocks. May give null.
    std::function<std::shared_ptr<const Ground>(const Level&)> surface;
    /// The area that those objects cover, even when their ground cannot be read.
    std::function<Area(const Level&)> area;
    /// Whether a given object of `prefab` describes ground of this kind.
    std::function<bool(const Object&)> isLine;
    /// Implements `shareGroundData` for this kind.
    std::function<void(const Level& from, Level& to)> lend;
};

bool isGroundPrefab(Name prefab);
/// Whether the object describes a ground, as a terrain's line does.
bool isGroundLine(const Object& object);
/// Null when the level has no ground, or it cannot be read. `levelPath` may be empty. A level remembers its
/// ground, so this is usually free.
std::shared_ptr<const Ground> groundOf(const Level& level, const QString& levelPath);
/// What objects stand on in a level on XZ: its `groundOf`, or the surface of its generated blocks. May be
/// null.
std::shared_ptr<const Ground> standingSurfaceOf(const Level& level, const QString& levelPath);
/// Why the level's ground cannot be read. Null when it can, or when the level has none.
std::optional<Error> groundProblem(const Level& level, const QString& levelPath);
Area groundAreaOf(const Level& level);
/// Call this after copying ground objects from `from` to `to`. It shares their loaded data, so that `to` can
/// show the ground and save its maps.
void shareGroundData(const Level& from, Level& to);

/// Corrects the heights after an edit that ignored the ground. Moved objects that stood on it still do, and
/// new objects that would be buried are lifted onto it.
void keepOnGround(const Ground& ground, const ObjectStore& before, ObjectStore& after);

/// If `object` stood on or just above `from`, returns `moved` at the same height above `to`. Otherwise
/// returns `moved` unchanged.
Object followingGround(const Object& object, const Ground& from, Object moved, const Ground& to);

} // namespace levelweft
