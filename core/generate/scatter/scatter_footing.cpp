#include "core/generate/scatter/scatter_footing.h"

#include "core/base/parallel.h"
#include "core/generate/terrain/land/bands.h"
#include "core/model/ground/ground.h"
#include "core/model/objects/outline.h"

namespace levelweft {
namespace {

/// What stands in each of a scatter's cells.
class Occupancy {
public:
    Occupancy(const RecipeState& state, const Surroundings& surroundings)
        : grid_(ownGridOf(state)),
          floors_(Field::Constant(grid_.extent.width(), grid_.extent.height(), noFooting)),
          isBlocked_(floors_.size()) {
        const Name wanted = state.values.text("on").isEmpty() ? Name() : Name(state.values.text("on"));
        const bool avoids = !state.values.flag("overlap");
        surroundings.forEach([&](const Object& object) {
            const Prefab& prefab = surroundings.prefabs[object.prefab];
            const bool isFloor = wanted.isEmpty() ? prefab.role == Role::Floor : object.prefab == wanted;
            const bool blocks = avoids && !isFloor && prefab.role != Role::Floor;
            if ((!isFloor && !blocks) || isGroundPrefab(object.prefab) || isMarkup(object, prefab)) {
                return;
            }
            const QRect cells = cellsUnder(object);
            for (int v = cells.top(); v <= cells.bottom(); ++v) {
                for (int u = cells.left(); u <= cells.right(); ++u) {
                    if (isFloor) {
                        floors_(u, v) = std::max(floors_(u, v), state.grid.heightOf(object.position));
                    } else {
                        isBlocked_[v * floors_.rows() + u] = true;
                    }
                }
            }
        });
    }

    bool isBlocked(QPointF place) const { return isBlocked_[indexOf(place)]; }
    float floorAt(QPointF place) const { return floors_.data()[indexOf(place)]; }

private:
    QRect cellsUnder(const Object& object) const {
        const Area area = grid_.level.isScaled(object)
                              ? grid_.level.footprint(object).grown(-grid_.level.cellSize / 100)
                              : Area::around(grid_.level.pointOf(object.position), 0);
        const Cell low = grid_.cellAt({area.left, area.bottom});
        const Cell high = grid_.cellAt({area.right, area.top});
        return QRect(QPoint(low.u, low.v), QPoint(high.u, high.v)) & grid_.extent;
    }

    Eigen::Index indexOf(QPointF place) const {
        const Cell cell = Grid().cellAt(place);
        return std::clamp(cell.v, 0, grid_.extent.bottom()) * floors_.rows() +
               std::clamp(cell.u, 0, grid_.extent.right());
    }

    OwnGrid grid_;
    Field floors_;
    std::vector<bool> isBlocked_;
};

/// Asks the ground for one square at a time, with all the spots that lie in it.
void standOnGround(const Ground& ground, const std::vector<ScatterSpot>& spots, const RecipeState& state,
                   std::vector<float>& heights) {
    constexpr int side = 64;
    const OwnGrid grid = ownGridOf(state);
    const auto sampleOf = [&](std::size_t spot) {
        return grid.worldPoint(spots[spot].place) / ground.spacing();
    };
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::size_t>> bySquare;
    for (std::size_t spot = 0; spot < spots.size(); ++spot) {
        bySquare[{floorDivide(sampleBelow(sampleOf(spot).x()), side),
                  floorDivide(sampleBelow(sampleOf(spot).y()), side)}]
            .push_back(spot);
    }
    const std::vector squares(bySquare.begin(), bySquare.end());
    const float steepest = steepnessOf(state.values.number("max-slope"));
    const bool avoids = !state.values.flag("overlap");
    parallelFor(squares.size(), [&](std::size_t at) {
        const auto& [square, within] = squares[at];
        const Patch patch = ground.patch({square.first * side, square.second * side, side + 1, side + 1});
        const Field hindrance = avoids ? Field(ground.waterDepths(patch) + (1.0F - ground.openGround(patch)))
                                       : Field(Field::Zero(1, 1));
        for (const std::size_t spot : within) {
            const auto read = [&](const Field& field) {
                return interpolated(field, sampleOf(spot).x() - static_cast<double>(patch.lattice.x),
                                    sampleOf(spot).y() - static_cast<double>(patch.lattice.z));
            };
            heights[spot] =
                read(hindrance) > 0 || read(patch.steepness) > steepest ? noFooting : read(patch.heights);
        }
    });
}

} // namespace

std::vector<float> footingsOf(const std::vector<ScatterSpot>& spots, const RecipeState& state,
                              const Surroundings& surroundings) {
    std::vector<float> heights(spots.size());
    if (surroundings.ground) {
        standOnGround(*surroundings.ground, spots, state, heights);
    }
    const Occupancy occupancy(state, surroundings);
    const bool needsFloor = !state.values.text("on").isEmpty();
    for (std::size_t spot = 0; spot < spots.size(); ++spot) {
        const float floor = occupancy.floorAt(spots[spot].place);
        if (occupancy.isBlocked(spots[spot].place) || (needsFloor && floor == noFooting)) {
            heights[spot] = noFooting;
        } else if (floor > noFooting) {
            heights[spot] = floor;
        } else if (heights[spot] > noFooting) {
            heights[spot] = typedValue(std::round(heights[spot] * 100.0) / 100);
        }
    }
    return heights;
}

} // namespace levelweft
