#include "core/rules/walking/terrain_cells.h"

#include "core/model/ground/field.h"
#include "core/model/ground/ground.h"

#include <QtMath>

namespace levelweft {
namespace {

/// Where cells are larger than the terrain's squares, the way between two is measured in up to this many
/// parts.
constexpr int mostParts = 8;

/// The heights and the water of a piece of terrain, sampled once.
class TerrainPiece {
public:
    TerrainPiece(const Ground& ground, const Area& area, int step) : spacing_(ground.spacing() * step) {
        const auto sample = [&](double coordinate) { return sampleBelow(coordinate / spacing_); };
        corner_ = {static_cast<double>(sample(area.left)), static_cast<double>(sample(area.bottom))};
        const Patch patch =
            ground.patch({sample(area.left) * step, sample(area.bottom) * step,
                          static_cast<int>(sample(area.right) - sample(area.left) + 2),
                          static_cast<int>(sample(area.top) - sample(area.bottom) + 2), step});
        heights_ = patch.heights;
        waterDepths_ = ground.waterDepths(patch);
    }

    double heightAt(QPointF point) const { return valueAt(heights_, point); }
    double waterDepthAt(QPointF point) const { return valueAt(waterDepths_, point); }

private:
    double valueAt(const Field& field, QPointF point) const {
        const QPointF place = point / spacing_ - corner_;
        return interpolated(field, place.x(), place.y());
    }

    double spacing_;
    QPointF corner_;
    Field heights_;
    Field waterDepths_;
};

} // namespace

std::vector<TerrainCell> terrainCells(const Ground& ground, const Grid& grid, const CellRange& range,
                                      int maxSlope) {
    const CellRange cells = ground.isEndless() ? range : range.within(CellRange::of(grid, ground.area()));
    if (!cells.touches(range)) {
        return {};
    }
    const double squares = std::min(grid.cellSize / ground.spacing(), 1e6);
    const int parts = std::clamp(qCeil(squares - 0.001), 1, mostParts);
    const TerrainPiece piece(ground, cells.grown(1).area(grid), std::max(qFloor(squares / mostParts), 1));
    const double part = grid.cellSize / parts;
    // Heightmaps are rounded, so a slope of just the limit may come out a little over it.
    const double mostRise = std::tan(qDegreesToRadians(std::min(maxSlope + 0.3, 90.0))) * part;
    std::vector<TerrainCell> found;
    found.reserve(static_cast<std::size_t>(range.count()));
    cells.forEach([&](Cell cell) {
        const QPointF middle = grid.centerOf(cell);
        const double height = piece.heightAt(middle);
        TerrainCell& own = found.emplace_back(TerrainCell{cell, static_cast<float>(height)});
        own.isUnderWater = piece.waterDepthAt(middle) > wadingDepth;
        std::array<double, 4> rises{};
        for (int heading = 0; heading < 4; ++heading) {
            double last = height;
            for (int at = 1; at <= parts; ++at) {
                const double next =
                    piece.heightAt(middle + QPointF(headings[heading].u, headings[heading].v) * (part * at));
                const double rise = std::abs(next - std::exchange(last, next));
                rises[heading] = at == 1 ? rise : rises[heading];
                own.steepSides |= rise > mostRise ? 1U << heading : 0;
            }
            // Heights beyond the terrain's edge are level, which must not make a steep cell at the edge look
            // flat.
            if (!ground.isEndless() && !ground.area().contains(grid.centerOf(cell + headings[heading]))) {
                rises[heading] = std::numeric_limits<double>::infinity();
            }
        }
        // This stops a zigzag up a slope, and still lets the player stand at the foot or the brink of a
        // cliff.
        own.isSteep = std::hypot(std::min(rises[0], rises[2]), std::min(rises[1], rises[3])) > mostRise;
    });
    return found;
}

} // namespace levelweft
