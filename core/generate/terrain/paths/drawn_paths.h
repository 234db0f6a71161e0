#pragma once

#include "core/generate/terrain/lists/entry_list.h"
#include "core/generate/terrain/paths/course.h"

namespace levelweft {

/// The designer's roads, rivers and lines, laid on the land as it is now. Each lies on those before it.
class DrawnPaths {
public:
    /// What paths are laid on.
    struct Land {
        std::function<Surfaces(const Lattice&)> surfaces;
        /// The terrain's height, in world units and in distances between samples.
        float height = 1;
        float heightInSamples = 1;
        float seaLevel = 0;
        /// Whether a sample is on the level site of another recipe.
        std::function<bool(std::int64_t x, std::int64_t z)> isOnSite;
    };

    /// An object to place along a path. Its position is not set yet.
    struct Laid {
        QPointF place;
        Object object;
    };

    DrawnPaths() = default;
    /// `paths` and `layers` are the entries of `pathList` and `layerList`.
    DrawnPaths(const ListEntries& paths, const ListEntries& layers, const Land& land);

    bool isEmpty() const { return paths_.empty(); }
    bool hasRiver() const { return hasRiver_; }
    const std::vector<Laid>& laid() const { return laid_; }

    void build(Surfaces& surfaces, const Lattice& lattice) const;
    void paint(Splat& splat, const Lattice& lattice) const;
    /// Sets `open` to 0 on the paths and just beside them.
    void clear(Field& open, const Lattice& lattice) const;
    /// Hashes everything that the paths do to the lattice's heights, layers and plants, for cache keys.
    std::uint64_t hashOver(const Lattice& lattice) const;

private:
    struct Path {
        Course course;
        /// The index of the layer that it is painted with, or -1.
        int layer;
        bool isRiver;
    };

    /// Sets each level to the height of the ground, or of `overWater` above the water.
    void takeHeights(std::vector<Station>& stations, const Land& land, float overWater) const;
    void lay(const Values& path, const std::vector<QPolygonF>& runs);

    std::vector<Path> paths_;
    std::vector<Laid> laid_;
    bool hasRiver_ = false;
};

} // namespace levelweft
