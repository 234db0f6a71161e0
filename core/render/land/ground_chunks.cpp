#include "core/render/land/ground_chunks.h"

#include "core/base/parallel.h"
#include "core/model/ground/field.h"
#include "core/render/grid_indices.h"
#include "core/render/land/relief.h"
#include "core/render/land/water_surface.h"

namespace levelweft {
namespace {

constexpr int squares = ChunkKey::squares;
/// A chunk is replaced by its four children when it is nearer than this many of its own widths.
constexpr double splitDistance = 0.95;
constexpr int topLevel = 16;
constexpr int lastNearLevel = 1;

Lattice latticeOf(const ChunkKey& key) {
    const auto span = static_cast<int>(key.span());
    const int pixels = std::min(span, 4 * squares);
    return key.level < 0 ? Lattice{key.x * span, key.z * span, span, span}
                         : Lattice{key.x * span, key.z * span, pixels + 1, pixels + 1, span / pixels};
}

void takeMainLayers(Chunk& chunk, const Splat& splat) {
    std::vector<std::pair<float, std::size_t>> byWeight;
    byWeight.reserve(splat.weights.size());
    for (const Field& weights : splat.weights) {
        byWeight.emplace_back(std::min(weights.maxCoeff(), 0.8F), byWeight.size());
    }
    // Weights are capped, so among layers that are strong somewhere the later ones win: a narrow road matters
    // more than a beach.
    std::ranges::sort(byWeight, std::greater());
    chunk.weights = QImage(chunk.colors.size(), QImage::Format_RGBA8888);
    chunk.weights.fill(0);
    uchar* bytes = chunk.weights.bits();
    for (std::size_t slot = 0; slot < std::min(chunk.layers.size(), byWeight.size()); ++slot) {
        chunk.layers[slot] = byWeight[slot].second;
        const Field& weights = splat.weights[chunk.layers[slot]];
        for (Eigen::Index at = 0; at < weights.size(); ++at) {
            bytes[at * 4 + slot] = static_cast<uchar>(std::clamp(weights.data()[at], 0.0F, 1.0F) * 255);
        }
    }
}

/// The grid's border, once round in the direction that makes the skirt face outward.
std::vector<std::array<int, 2>> border() {
    std::vector<std::array<int, 2>> places;
    for (int at = 0; at < 4 * squares; ++at) {
        const int along = at % squares;
        const std::array<std::array<int, 2>, 4> sides = {
            {{along, 0}, {squares, along}, {squares - along, squares}, {0, squares - along}}};
        places.push_back(sides[at / squares]);
    }
    return places;
}

double distanceTo(const Area& area, const Viewpoint& viewpoint) {
    const QPointF place = viewpoint.place;
    return std::hypot(std::max({area.left - place.x(), place.x() - area.right, 0.0}),
                      std::max({area.bottom - place.y(), place.y() - area.top, 0.0}), viewpoint.altitude);
}

class ChunkSearch {
public:
    ChunkSearch(const Ground& ground, const Viewpoint& viewpoint) : ground_(ground), viewpoint_(viewpoint) {}

    void searchAround(int level, double reach) {
        const auto index = [&](double place) {
            return floorDivide(sampleBelow(place / ground_.spacing()), ChunkKey{level}.span());
        };
        const Area around = Area::around(viewpoint_.place, reach);
        for (std::int64_t z = index(around.bottom); z <= index(around.top); ++z) {
            for (std::int64_t x = index(around.left); x <= index(around.right); ++x) {
                visit({level, x, z}, reach);
            }
        }
    }

    std::vector<ChunkKey> found;

private:
    void visit(const ChunkKey& key, double reach) {
        const Area area = key.area(ground_.spacing());
        const double distance = distanceTo(area, viewpoint_);
        const bool exists = ground_.isEndless() || ground_.area().touches(area.grown(-ground_.spacing() / 2));
        if (distance >= reach || !exists || !viewpoint_.sees(area)) {
            return;
        }
        if (key.level <= 0 || distance >= splitDistance * area.width()) {
            found.push_back(key);
            return;
        }
        for (int child = 0; child < 4; ++child) {
            visit({key.level - 1, key.x * 2 + child % 2, key.z * 2 + child / 2}, reach);
        }
    }

    const Ground& ground_;
    const Viewpoint& viewpoint_;
};

} // namespace

Area ChunkKey::area(double spacing) const {
    const auto edge = [&](std::int64_t index) { return static_cast<double>(index * span()) * spacing; };
    return {edge(x), edge(z), edge(x + 1), edge(z + 1)};
}

Chunk makeChunk(const Ground& ground, const ChunkKey& key) {
    Patch patch = ground.patch(latticeOf(key));
    Chunk chunk{.key = key, .groundKey = ground.cacheKeyOver(patch.lattice)};
    if (key.level < 0) {
        chunk.scenery = ground.scenery(patch, key.level == ChunkKey::treeLevel ? Ground::Plants::Trees
                                                                               : Ground::Plants::Details);
        return chunk;
    }
    const auto span = static_cast<int>(key.span());
    const int pixels = patch.lattice.width - 1;
    const Splat splat = ground.splat(patch);
    const bool standsForWater = key.level > lastNearLevel && patch.water.size() > 0;
    chunk.colors = groundColors(
        ground, patch, splat,
        {.water = standsForWater && patch.heights.minCoeff() >= ground.seaLevel().value_or(noWater),
         .mottlesCliffs = false});
    if (key.level <= lastNearLevel) {
        takeMainLayers(chunk, splat);
    }
    if (standsForWater) {
        patch.heights = patch.heights.max(patch.water);
    } else {
        chunk.water = waterTriangles(patch, ground.spacing());
    }
    chunk.hasCliffs = patch.steepness.maxCoeff() > 0.3F;
    chunk.lowest = patch.heights.minCoeff();
    chunk.highest =
        std::max(patch.heights.maxCoeff(), patch.water.size() > 0 ? patch.water.maxCoeff() : noWater);
    static const std::vector<std::array<int, 2>> vertices = chunkVertices();
    for (const auto [column, row] : vertices) {
        const int x = column * pixels / squares;
        const int z = row * pixels / squares;
        chunk.heights.push_back(patch.heights(x, z));
        chunk.rises.push_back({patch.riseX(x, z), patch.riseZ(x, z)});
    }
    const auto drop = static_cast<float>(chunk.highest - chunk.lowest + ground.spacing() * span / squares);
    for (std::size_t at = Chunk::side * Chunk::side; at < vertices.size(); ++at) {
        chunk.heights[at] = std::max(chunk.heights[at] - drop, ground.base());
    }
    return chunk;
}

std::vector<std::array<int, 2>> chunkVertices() {
    std::vector<std::array<int, 2>> places;
    places.reserve(Chunk::side * Chunk::side + 4 * squares);
    for (int at = 0; at < Chunk::side * Chunk::side; ++at) {
        places.push_back({at % Chunk::side, at / Chunk::side});
    }
    std::ranges::copy(border(), std::back_inserter(places));
    return places;
}

std::vector<std::uint32_t> chunkIndices() {
    std::vector<std::uint32_t> indices = gridIndices(Chunk::side, Chunk::side);
    const std::vector<std::array<int, 2>> edge = border();
    const auto top = [&](std::size_t at) {
        return static_cast<std::uint32_t>(edge[at % edge.size()][1] * Chunk::side +
                                          edge[at % edge.size()][0]);
    };
    const auto hem = [&](std::size_t at) {
        return static_cast<std::uint32_t>(Chunk::side * Chunk::side + at % edge.size());
    };
    for (std::size_t at = 0; at < edge.size(); ++at) {
        indices.insert(indices.end(), {hem(at), top(at), top(at + 1), hem(at), top(at + 1), hem(at + 1)});
    }
    return indices;
}

ChunkSet ChunkSet::advanced(const std::shared_ptr<const Ground>& next, const Viewpoint& viewpoint) const {
    int level = 0;
    const auto width = [&] { return ChunkKey{level}.area(next->spacing()).width(); };
    while (level < topLevel && width() < viewpoint.reach) {
        ++level;
    }
    ChunkSearch search(*next, viewpoint);
    search.searchAround(level, std::min(viewpoint.reach, width()));
    search.searchAround(ChunkKey::treeLevel, viewpoint.treeReach);
    search.searchAround(ChunkKey::detailLevel, viewpoint.detailReach);

    ChunkSet set{next};
    const bool isSameGround = ground && ground->key() == next->key();
    std::vector<decltype(chunks)::iterator> missing;
    for (const ChunkKey& key : search.found) {
        if (const auto kept = chunks.find(key);
            kept != chunks.end() &&
            (isSameGround || kept->second->groundKey == next->cacheKeyOver(latticeOf(key)))) {
            set.chunks.insert(*kept);
        } else {
            missing.push_back(set.chunks.emplace(key, nullptr).first);
        }
    }
    parallelFor(missing.size(), [&](std::size_t at) {
        missing[at]->second = std::make_shared<const Chunk>(makeChunk(*next, missing[at]->first));
    });
    return set;
}

} // namespace levelweft
