#pragma once

#include "core/model/ground/ground.h"

#include <QImage>

#include <functional>
#include <map>

namespace levelweft {

/// A square of ground in a quadtree. At level 0 its mesh has a vertex for every sample; each level above is
/// twice as wide and half as fine.
struct ChunkKey {
    /// Squares along the side of every chunk's mesh.
    static constexpr int squares = 32;
    /// These two levels stand for a square of scenery, and no ground.
    static constexpr int treeLevel = -2;
    static constexpr int detailLevel = -1;

    int level = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;

    /// In samples.
    std::int64_t span() const {
        return std::int64_t{squares} << (level == detailLevel ? 0 : std::abs(level));
    }
    Area area(double spacing) const;

    auto operator<=>(const ChunkKey&) const = default;
};

/// A chunk, ready to draw.
struct Chunk {
    static constexpr int side = ChunkKey::squares + 1;

    ChunkKey key;
    /// Side by side heights, along X first, and then again the four edges lowered into a skirt. The skirt
    /// reaches below anything that a neighbor of another level can show, and so closes the cracks.
    std::vector<float> heights;
    /// For each of those, the rise per unit along X and Z.
    std::vector<std::array<float, 2>> rises;
    bool hasCliffs = false;
    float lowest = 0;
    float highest = 0;
    /// Lit, and finer than the mesh. The centers of its outer pixels lie on the chunk's edges.
    QImage colors;
    /// For a chunk that is seen from near by, else null: the weights of its four main `layers`, as the bytes
    /// of pixels like those of `colors`.
    QImage weights;
    std::array<std::size_t, 4> layers{};
    /// As `waterTriangles` gives them. In far chunks there are none, and the ground itself stands for the
    /// water.
    std::vector<Vec3> water;
    Objects scenery;
    /// The ground's `keyOver` it.
    QString groundKey;
};

Chunk makeChunk(const Ground& ground, const ChunkKey& key);

/// The place in the grid, (column, row), of each of a chunk's heights; and the triangles over them.
std::vector<std::array<int, 2>> chunkVertices();
std::vector<std::uint32_t> chunkIndices();

/// Where the ground is seen from.
struct Viewpoint {
    QPointF place;
    /// Above the ground.
    double altitude = 0;
    /// Nothing farther away is wanted.
    double reach = 0;
    double treeReach = 0;
    double detailReach = 0;
    /// Whether any of an area may be in sight.
    std::function<bool(const Area&)> sees = [](const Area&) { return true; };
};

/// The chunks that cover what is in sight exactly once, coarser with distance, and the scenery near by.
struct ChunkSet {
    std::shared_ptr<const Ground> ground;
    std::map<ChunkKey, std::shared_ptr<const Chunk>> chunks;

    /// The set for another viewpoint or ground. It shares the chunks that are still wanted, makes the missing
    /// ones on every core, and holds no others.
    ChunkSet advanced(const std::shared_ptr<const Ground>& next, const Viewpoint& viewpoint) const;
};

} // namespace levelweft
