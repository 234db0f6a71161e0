#pragma once

#include "core/render/grid_indices.h"

#include <Eigen/Geometry>

namespace levelweft {

/// Makes flat-shaded meshes out of simple solids. A builder is a small value that adds to someone else's
/// mesh: `build.colored(red).moved({0, 1, 0}).box(...)` changes the color and place for that one solid.
class MeshBuilder {
public:
    using Point = Eigen::Vector3f;
    /// One point of the profile that `lathe` revolves.
    struct Ring {
        float radius;
        float y;
    };

    MeshBuilder(Mesh& mesh, QRgb color) : mesh_(&mesh), color_(color) {}

    [[nodiscard]] MeshBuilder colored(QRgb color) const;
    /// The same color times `factor`.
    [[nodiscard]] MeshBuilder shaded(float factor) const;
    /// Darkens the color from `height` down to y = 0, to shade the foot of a wall.
    [[nodiscard]] MeshBuilder darkBelow(float height) const;
    /// Gives every face an upward normal, so that it is lit like the ground. This suits blades of grass and
    /// petals.
    [[nodiscard]] MeshBuilder litFromAbove() const;
    [[nodiscard]] MeshBuilder moved(const Point& offset) const;
    /// Rotates by Unity's Euler angles. `turnedBack` applies the inverse rotation.
    [[nodiscard]] MeshBuilder turned(Vec3 degrees) const;
    [[nodiscard]] MeshBuilder turnedBack(Vec3 degrees) const;

    /// A flat, convex polygon whose corners run clockwise as seen from outside.
    void face(const std::vector<Point>& corners) const;
    void bothFaces(std::vector<Point> corners) const;
    /// An upright rectangle at depth `z` that faces -Z.
    void panel(float left, float bottom, float right, float top, float z) const;
    void box(const Point& low, const Point& high) const;
    /// A box centered on the Y axis.
    void block(float width, float bottom, float top) const {
        box({-width / 2, bottom, -width / 2}, {width / 2, top, width / 2});
    }
    /// Revolves a profile round the Y axis, with `rings` from the bottom up. An end is open unless its radius
    /// is 0.
    void lathe(int sides, const std::vector<Ring>& rings) const;
    void cylinder(int sides, float radius, float bottom, float top) const;
    void ball(int sides, float radius) const;
    /// A ring that stands upright and faces along Z.
    void hoop(int sides, float radius, float thickness) const;

    /// Calls `draw` with this builder turned to each of `count` directions round the Y axis.
    template <class Draw>
    void around(int count, Draw draw) const {
        for (int at = 0; at < count; ++at) {
            draw(turned({0, 360.0F * static_cast<float>(at) / static_cast<float>(count), 0}));
        }
    }

private:
    Mesh* mesh_;
    QRgb color_;
    Eigen::Matrix3f turn_ = Eigen::Matrix3f::Identity();
    Point offset_ = Point::Zero();
    float darkBelow_ = 0;
    bool litFromAbove_ = false;
};

} // namespace levelweft
