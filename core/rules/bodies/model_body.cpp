#include "core/rules/bodies/model_body.h"

#include "core/model/meshes/model.h"
#include "core/rules/bodies/cell_range.h"

#include <map>

namespace levelweft {
namespace {

/// Corners with X and Z in cells from the middle of the object's cell, and Y in world units.
using Corners = std::array<Eigen::Vector3d, 3>;

/// A model is made to scale, so the player is as tall as a person, or as a cell if that is less.
constexpr double personHeight = 2;
/// How far from the middle of a cell its edge heights are sampled, in cells.
constexpr double nearTheEdge = 0.45;
/// The middle lane is a little to one side, because models so often end exactly at the middle of an edge.
constexpr std::array<double, Obstacle::lanesPerSide> laneOffsets = {-0.2, 0.01, 0.2};

/// The tallest bump, such as a kerb, that the player walks over as if it were not there.
double kerbHeight(const Grid& grid) {
    return std::min(grid.cellSize / 4, 0.5);
}

std::vector<Corners> trianglesOf(const Model& model, const Object& object, const Grid& grid) {
    const Eigen::Matrix3d basis = Eigen::Vector3d(1 / grid.cellSize, 1, 1 / grid.cellSize).asDiagonal() *
                                  basisOf(object).cast<double>();
    const QPointF shift =
        (grid.pointOf(object.position) - grid.centerOf(grid.cellOf(object.position))) / grid.cellSize;
    const bool isMirrored = basis.determinant() < 0;
    std::vector<Corners> triangles(model.mesh.indices.size() / 3);
    for (std::size_t at = 0; at < triangles.size() * 3; ++at) {
        const Vec3 corner = model.mesh.vertices[model.mesh.indices[at]].position;
        triangles[at / 3][isMirrored ? 2 - at % 3 : at % 3] =
            basis * Eigen::Vector3d(corner.x, corner.y, corner.z) + Eigen::Vector3d(shift.x(), 0, shift.y());
    }
    return triangles;
}

/// The whole numbers n for which n + `offset` lies within the triangle's extent along an axis.
std::pair<int, int> linesThrough(const Corners& corners, int axis, double offset) {
    const auto [low, high] = std::minmax({corners[0][axis], corners[1][axis], corners[2][axis]});
    return {static_cast<int>(std::ceil(low - offset)), static_cast<int>(std::floor(high - offset))};
}

struct Hit {
    double height = 0;
    bool facesUp = false;
};

/// By cell: where a plumb line at `offset` from its middle meets the triangles, from the bottom up.
std::map<Cell, std::vector<Hit>> plumbLines(const std::vector<Corners>& triangles, QPointF offset) {
    // A tiny offset keeps the line from slipping through the seam between two triangles.
    offset += QPointF(0.0013, 0.0029);
    std::map<Cell, std::vector<Hit>> hits;
    for (const Corners& corners : triangles) {
        const Eigen::Vector3d one = corners[1] - corners[0];
        const Eigen::Vector3d other = corners[2] - corners[0];
        const double area = one.z() * other.x() - one.x() * other.z();
        if (std::abs(area) < 1e-12) {
            continue;
        }
        const auto [left, right] = linesThrough(corners, 0, offset.x());
        const auto [near, far] = linesThrough(corners, 2, offset.y());
        CellRange{{left, near}, {right, far}}.forEach([&](Cell cell) {
            const double x = cell.u + offset.x() - corners[0].x();
            const double z = cell.v + offset.y() - corners[0].z();
            const double alongOne = (z * other.x() - x * other.z()) / area;
            const double alongOther = (one.z() * x - one.x() * z) / area;
            if (alongOne >= 0 && alongOther >= 0 && alongOne + alongOther <= 1) {
                hits[cell].push_back(
                    {corners[0].y() + one.y() * alongOne + other.y() * alongOther, area > 0});
            }
        });
    }
    for (auto& [cell, line] : hits) {
        std::ranges::sort(line, {}, &Hit::height);
    }
    return hits;
}

/// By cell: the height of the lowest upward-facing surface, or of anything that lies within `kerb` above it.
std::map<Cell, float> standingHeights(const std::vector<Corners>& triangles, QPointF offset, double kerb) {
    std::map<Cell, float> heights;
    for (const auto& [cell, line] : plumbLines(triangles, offset)) {
        const auto lowest = std::ranges::find(line, true, &Hit::facesUp);
        for (auto hit = lowest; hit != line.end() && hit->height <= lowest->height + kerb; ++hit) {
            heights[cell] = static_cast<float>(hit->height);
        }
    }
    return heights;
}

/// Ranges of height, each as a bottom and a top.
using Spans = std::vector<std::pair<double, double>>;

Spans joinedSpans(Spans spans) {
    std::ranges::sort(spans);
    Spans joined;
    for (const auto& [bottom, top] : spans) {
        if (joined.empty() || bottom > joined.back().second + 0.01) {
            joined.emplace_back(bottom, top);
        }
        joined.back().second = std::max(joined.back().second, top);
    }
    return joined;
}

/// By cell: the heights at which the triangles cut a lane from its middle to that of the next toward
/// `heading`, which is 0 or 1.
std::map<Cell, Spans> cutsOfLane(const std::vector<Corners>& triangles, int heading, double offset) {
    const int along = heading == 0 ? 2 : 0;
    const int across = 2 - along;
    std::map<Cell, Spans> cuts;
    for (const Corners& corners : triangles) {
        const auto [first, last] = linesThrough(corners, across, offset);
        for (int line = first; line <= last; ++line) {
            Eigen::AlignedBox3d cut;
            for (int side = 0; side < 3; ++side) {
                const Eigen::Vector3d way = corners[(side + 1) % 3] - corners[side];
                const double share =
                    way[across] == 0 ? -1 : (line + offset - corners[side][across]) / way[across];
                if (share >= 0 && share <= 1) {
                    cut.extend(corners[side] + way * share);
                }
            }
            const auto stepAt = [&](const Eigen::Vector3d& point) {
                return static_cast<int>(std::floor(point[along]));
            };
            for (int step = cut.isEmpty() ? 0 : stepAt(cut.min());
                 !cut.isEmpty() && step <= stepAt(cut.max()); ++step) {
                cuts[heading == 0 ? Cell{line, step} : Cell{step, line}].emplace_back(cut.min().y(),
                                                                                      cut.max().y());
            }
        }
    }
    return cuts;
}

} // namespace

std::vector<Tread> treadsOfModel(const Model& model, const Object& object, const Grid& grid) {
    const std::vector<Corners> triangles = trianglesOf(model, object, grid);
    std::array<std::map<Cell, float>, 4> edges;
    std::map<Cell, float> middles = standingHeights(triangles, {}, kerbHeight(grid));
    for (int heading = 0; heading < 4; ++heading) {
        edges[heading] = standingHeights(
            triangles, QPointF(headings[heading].u, headings[heading].v) * nearTheEdge, kerbHeight(grid));
    }
    // A grate or a row of planks may have a crack just at the middle.
    for (const int heading : {0, 1}) {
        for (const auto& [cell, height] : edges[heading]) {
            if (const auto across = edges[heading + 2].find(cell); across != edges[heading + 2].end()) {
                middles.try_emplace(cell, (height + across->second) / 2);
            }
        }
    }
    std::vector<Tread> treads;
    for (const auto& [cell, height] : middles) {
        Tread& tread = treads.emplace_back(Tread{cell, height, Tread::Slab});
        for (int heading = 0; heading < 4; ++heading) {
            const auto edge = edges[heading].find(cell);
            tread.edges[heading] = edge == edges[heading].end() ? 0 : edge->second - height;
            tread.kind = std::abs(tread.edges[heading]) > grid.cellSize / 5 ? Tread::Slope : tread.kind;
        }
    }
    return treads;
}

std::vector<Obstacle> obstaclesOfModel(const Model& model, const Object& object, const Grid& grid) {
    const std::vector<Corners> triangles = trianglesOf(model, object, grid);
    const double foot = boundsOf(model, object).min().y() - object.position.y;
    std::vector<Obstacle> obstacles;
    const auto add = [&](Cell cell, double bottom, double top, unsigned lanes) {
        obstacles.push_back({.cell = cell,
                             .from = static_cast<float>(bottom - std::min(personHeight, grid.cellSize * 0.9)),
                             .to = static_cast<float>(top - kerbHeight(grid)),
                             .lanes = static_cast<std::uint16_t>(lanes)});
    };
    for (const auto& [cell, line] : plumbLines(triangles, {})) {
        // Many models have no underside.
        add(cell, line.front().facesUp ? foot : line.front().height, line.back().height, 0);
    }
    for (const int heading : {0, 1}) {
        for (int lane = 0; lane < Obstacle::lanesPerSide; ++lane) {
            for (const auto& [cell, spans] : cutsOfLane(triangles, heading, laneOffsets[lane])) {
                for (const auto& [bottom, top] : joinedSpans(spans)) {
                    add(cell, bottom, top, 1U << (heading * Obstacle::lanesPerSide + lane));
                    add(cell + headings[heading], bottom, top,
                        1U << ((heading + 2) * Obstacle::lanesPerSide + lane));
                }
            }
        }
    }
    return obstacles;
}

} // namespace levelweft
