#include "core/render/shapes/mesh_builder.h"

#include "core/model/space/rotation.h"

#include <numbers>

namespace levelweft {
namespace {

QRgb scaled(QRgb color, float factor) {
    const auto channel = [&](int value) {
        return std::min(static_cast<int>(static_cast<float>(value) * factor), 255);
    };
    return qRgb(channel(qRed(color)), channel(qGreen(color)), channel(qBlue(color)));
}

Vec3 toVec3(const MeshBuilder::Point& point) {
    return {point.x(), point.y(), point.z()};
}

} // namespace

MeshBuilder MeshBuilder::colored(QRgb color) const {
    MeshBuilder next = *this;
    next.color_ = color;
    return next;
}

MeshBuilder MeshBuilder::shaded(float factor) const {
    return colored(scaled(color_, factor));
}

MeshBuilder MeshBuilder::darkBelow(float height) const {
    MeshBuilder next = *this;
    next.darkBelow_ = height;
    return next;
}

MeshBuilder MeshBuilder::litFromAbove() const {
    MeshBuilder next = *this;
    next.litFromAbove_ = true;
    return next;
}

MeshBuilder MeshBuilder::moved(const Point& offset) const {
    MeshBuilder next = *this;
    next.offset_ += turn_ * offset;
    return next;
}

MeshBuilder MeshBuilder::turned(Vec3 degrees) const {
    MeshBuilder next = *this;
    next.turn_ = turn_ * rotationMatrix(degrees).cast<float>();
    return next;
}

MeshBuilder MeshBuilder::turnedBack(Vec3 degrees) const {
    MeshBuilder next = *this;
    next.turn_ = turn_ * rotationMatrix(degrees).transpose().cast<float>();
    return next;
}

void MeshBuilder::face(const std::vector<Point>& corners) const {
    const Point outward = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    const Point normal = litFromAbove_ ? Point(Point::UnitY()) : Point(turn_ * outward);
    const auto first = static_cast<std::uint32_t>(mesh_->vertices.size());
    for (const Point& corner : corners) {
        const float light =
            darkBelow_ > 0 ? 0.62F + 0.38F * std::clamp(corner.y() / darkBelow_, 0.0F, 1.0F) : 1;
        mesh_->vertices.push_back(
            {toVec3(turn_ * corner + offset_), toVec3(normal), vertexColor(scaled(color_, light))});
    }
    for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
        mesh_->indices.insert(mesh_->indices.end(), {first, first + corner - 1, first + corner});
    }
}

void MeshBuilder::bothFaces(std::vector<Point> corners) const {
    face(corners);
    std::ranges::reverse(corners);
    face(corners);
}

void MeshBuilder::panel(float left, float bottom, float right, float top, float z) const {
    face({{left, bottom, z}, {left, top, z}, {right, top, z}, {right, bottom, z}});
}

void MeshBuilder::box(const Point& low, const Point& high) const {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool upper : {false, true}) {
            std::vector<Point> corners(4, upper ? high : low);
            const int first = (axis + (upper ? 1 : 2)) % 3;
            const int second = (axis + (upper ? 2 : 1)) % 3;
            for (int corner = 0; corner < 4; ++corner) {
                corners[corner][first] = (corner == 1 || corner == 2 ? high : low)[first];
                corners[corner][second] = (corner >= 2 ? high : low)[second];
            }
            face(corners);
        }
    }
}

void MeshBuilder::lathe(int sides, const std::vector<Ring>& rings) const {
    const auto corner = [&](const Ring& ring, int side) {
        const float angle =
            2 * std::numbers::pi_v<float> * (static_cast<float>(side) + 0.5F) / static_cast<float>(sides);
        return Point(std::cos(angle) * ring.radius, ring.y, std::sin(angle) * ring.radius);
    };
    for (std::size_t at = 1; at < rings.size(); ++at) {
        for (int side = 0; side < sides; ++side) {
            std::vector<Point> corners = {corner(rings[at - 1], side), corner(rings[at], side)};
            if (rings[at].radius > 0) {
                corners.push_back(corner(rings[at], side + 1));
            }
            if (rings[at - 1].radius > 0) {
                corners.push_back(corner(rings[at - 1], side + 1));
            }
            face(corners);
        }
    }
}

void MeshBuilder::cylinder(int sides, float radius, float bottom, float top) const {
    lathe(sides, {{0, bottom}, {radius, bottom}, {radius, top}, {0, top}});
}

void MeshBuilder::ball(int sides, float radius) const {
    lathe(sides, {{0, -radius},
                  {radius * 0.72F, -radius * 0.7F},
                  {radius, 0},
                  {radius * 0.72F, radius * 0.7F},
                  {0, radius}});
}

void MeshBuilder::hoop(int sides, float radius, float thickness) const {
    const float half = thickness / 2;
    turned({90, 0, 0})
        .lathe(sides,
               {{radius, -half}, {radius + half, 0}, {radius, half}, {radius - half, 0}, {radius, -half}});
}

} // namespace levelweft
