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
    /// Two special levels for chunks that hold only plants, with no ground mesh: trees, and small details.
    static constexpr int treeLevel = -2;
    static constexpr int detailLevel = -1;

    int level = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;

    /// The width of the chunk, in samples.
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
    /// `side` x `side` heights, along X first, followed by the four edges again, lowered to form a skirt. The
    /// skirt reaches below any neighbor of another level, which hides the cracks between them.
    std::vector<float> heights;
    /// For each height, the slope along X and along Z.
    std::vector<std::array<float, 2>> rises;
    bool hasCliffs = false;
    float lowest = 0;
    float highest = 0;
    /// The lit color map, which may be finer than the mesh. The centers of its outer pixels lie on the
    /// chunk's edges.
    QImage colors;
    /// The weights of the four main `layers`, one in each byte of a pixel, laid out like `colors`. Null for
    /// far chunks.
    QImage weights;
    std::array<std::size_t, 4> layers{};
    /// The result of `waterTriangles`. Empty for far chunks, whose ground is raised to the water's surface
    /// instead.
    std::vector<Vec3> water;
    Objects scenery;
    /// `Ground::cacheKeyOver` for this chunk, which tells whether it is still valid after the ground changes.
    QString groundKey;
};

Chunk makeChunk(const Ground& ground, const ChunkKey& key);

/// The place in the grid, (column, row), of each of a chunk's heights; and the triangles over them.
std::vector<std::array<int, 2>> chunkVertices();
std::vector<std::uint32_t> chunkIndices();

/// Where the ground is seen from.
struct Viewpoint {
    QPointF place;
    /// The height above the ground.
    double altitude = 0;
    /// The distances up to which ground, trees and small plants are drawn.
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
