#include "core/render/shapes/prefab_shape.h"

#include <numbers>

namespace levelweft {
namespace {

using RoadPoint = MeshBuilder::Point;

constexpr QRgb roadColor = 0xe0b070;
constexpr QRgb curbColor = 0x8a5a24;
constexpr QRgb markingColor = 0xfff4e0;
/// Distances from the middle of the road, and heights above its surface.
constexpr float curbInside = 0.39F;
constexpr float curbOutside = 0.47F;
constexpr float curbTop = 0.07F;
constexpr float underside = -0.16F;

/// The point of a road's surface at a share of its length and a distance to the right of its middle.
using Course = RoadPoint (*)(float along, float across);

RoadPoint straightCourse(float along, float across) {
    return {across, 0, along - 0.5F};
}

RoadPoint rampCourse(float along, float across) {
    return {across, along / 2, along - 0.5F};
}

RoadPoint cornerCourse(float along, float across) {
    const float angle = along * std::numbers::pi_v<float> / 2;
    return {0.5F - (0.5F - across) * std::cos(angle), 0, (0.5F - across) * std::sin(angle) - 0.5F};
}

/// A bar that follows the course. `section` is across it, with y up; `first` and `last` are shares of its
/// length.
void sweep(const MeshBuilder& build, Course course, int steps, const Eigen::AlignedBox2f& section,
           float first = 0, float last = 1) {
    const auto ring = [&](int step) {
        const float along = first + (last - first) * static_cast<float>(step) / static_cast<float>(steps);
        const auto corner = [&](float across, float up) {
            return RoadPoint(course(along, across) + RoadPoint(0, up, 0));
        };
        return std::vector{
            corner(section.min().x(), section.min().y()), corner(section.min().x(), section.max().y()),
            corner(section.max().x(), section.max().y()), corner(section.max().x(), section.min().y())};
    };
    for (int step = 0; step < steps; ++step) {
        const std::vector<RoadPoint> near = ring(step);
        const std::vector<RoadPoint> far = ring(step + 1);
        for (int side = 0; side < 4; ++side) {
            build.face({near[side], far[side], far[(side + 1) % 4], near[(side + 1) % 4]});
        }
    }
    build.face(ring(0));
    const std::vector<RoadPoint> end = ring(steps);
    build.face({end.rbegin(), end.rend()});
}

Eigen::AlignedBox2f sectionOf(float left, float right, float top, float bottom = underside) {
    return {Eigen::Vector2f(left, bottom), Eigen::Vector2f(right, top)};
}

/// All of a road but its right curb, which a fork opens.
void roadway(const MeshBuilder& build, Course course, int steps, ShapeDetail detail) {
    sweep(build.colored(roadColor), course, steps, sectionOf(-curbInside, curbInside, 0));
    sweep(build.colored(curbColor), course, steps, sectionOf(-curbOutside, -curbInside, curbTop));
    for (const float start : {0.125F, 0.625F}) {
        if (!detail.isFar) {
            sweep(build.colored(markingColor), course, (steps + 3) / 4, sectionOf(-0.02F, 0.02F, 0.004F, 0),
                  start, start + 0.25F);
        }
    }
}

void curbedRoad(const MeshBuilder& build, Course course, int steps, ShapeDetail detail) {
    roadway(build, course, steps, detail);
    sweep(build.colored(curbColor), course, steps, sectionOf(curbInside, curbOutside, curbTop));
}

void forkedRoad(const MeshBuilder& build, ShapeDetail detail) {
    roadway(build, straightCourse, 1, detail);
    build.colored(roadColor).box({curbInside, underside, -curbInside}, {0.5F, 0, curbInside});
    for (const float turn : {0.0F, 270.0F}) {
        build.colored(curbColor)
            .turned({0, turn, 0})
            .box({curbInside, underside, -0.5F}, {0.5F, curbTop, -curbInside});
    }
}

} // namespace

PrefabShapes trackShapes() {
    return {{"path-straight", [](const MeshBuilder& build,
                                 ShapeDetail detail) { curbedRoad(build, straightCourse, 1, detail); }},
            {"path-ramp",
             [](const MeshBuilder& build, ShapeDetail detail) { curbedRoad(build, rampCourse, 1, detail); }},
            {"path-corner",
             [](const MeshBuilder& build, ShapeDetail detail) {
                 curbedRoad(build, cornerCourse, detail.isFar ? 3 : 8, detail);
             }},
            {"path-fork", forkedRoad}};
}

} // namespace levelweft
