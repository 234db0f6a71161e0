#include "core/render/models/mesh_picture.h"

#include "core/model/space/rotation.h"
#include "core/render/clear_image.h"
#include "core/render/models/surface_color.h"

#include <cmath>

namespace levelweft {
namespace {

Eigen::Vector3f seenAs(const MeshView& view, Vec3 vector) {
    const auto along = [&](int row) {
        return view(row, 0) * vector.x + view(row, 1) * vector.y + view(row, 2) * vector.z;
    };
    return {along(0), along(1), along(2)};
}

/// Fills triangles into a picture, the nearest on top.
class Rasterizer {
public:
    /// `light` is the direction toward the light, in view space.
    Rasterizer(const Mesh& mesh, const MeshView& view, const QRectF& window, QSize size,
               const Eigen::Vector3f& light)
        : mesh_(mesh), image_(clearImage(size)),
          depths_(static_cast<std::size_t>(size.width()) * size.height(), std::numeric_limits<float>::max()) {
        const MeshView normalView = view.rowwise().normalized();
        points_.reserve(mesh.vertices.size());
        float nearest = std::numeric_limits<float>::max();
        float farthest = -nearest;
        for (const Mesh::Vertex& vertex : mesh.vertices) {
            const Eigen::Vector3f place = seenAs(view, vertex.position);
            Eigen::Vector3f normal = seenAs(normalView, vertex.normal);
            normal = normal.z() > 0 ? Eigen::Vector3f(-normal) : normal;
            points_.push_back({(place.x() - window.left()) / window.width() * size.width(),
                               (-place.y() - window.top()) / window.height() * size.height(), place.z(),
                               0.58F + 0.5F * std::max(normal.dot(light), 0.0F)});
            nearest = std::min(nearest, place.z());
            farthest = std::max(farthest, place.z());
        }
        // Farther points are darkened, so that the steps of a stair can be told apart. The lower bound on the
        // range keeps a flat piece evenly lit.
        const float depth =
            std::max(farthest - nearest, static_cast<float>(window.width() + window.height()) / 2);
        for (Point& point : points_) {
            point.light *= 1 - 0.4F * (point.depth - nearest) / depth;
        }
    }

    QImage drawn() {
        std::vector<Mesh::Part> parts = mesh_.allParts();
        std::ranges::stable_partition(
            parts, [](const Mesh::Part& part) { return part.material.alpha != Material::Alpha::Blend; });
        for (const Mesh::Part& part : parts) {
            const SurfaceColor surface(part.material);
            for (std::size_t at = part.first; at < part.first + part.count; at += 3) {
                fill({mesh_.indices[at], mesh_.indices[at + 1], mesh_.indices[at + 2]}, surface);
            }
        }
        return image_;
    }

private:
    struct Point {
        double x;
        double y;
        float depth;
        float light;
    };

    void fill(const std::array<std::uint32_t, 3>& indices, const SurfaceColor& surface) {
        const Point& a = points_[indices[0]];
        const Point& b = points_[indices[1]];
        const Point& c = points_[indices[2]];
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (!(std::abs(area) > 1e-9)) {
            return;
        }
        const auto pixelFrom = [](double edge, int size) {
            return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), 0, size));
        };
        const int width = image_.width();
        const int left = pixelFrom(std::min({a.x, b.x, c.x}), width);
        const int right = pixelFrom(std::max({a.x, b.x, c.x}), width);
        const int bottom = pixelFrom(std::max({a.y, b.y, c.y}), image_.height());
        const SurfaceColor::Corners corners{&mesh_.vertices[indices[0]], &mesh_.vertices[indices[1]],
                                            &mesh_.vertices[indices[2]]};
        for (int y = pixelFrom(std::min({a.y, b.y, c.y}), image_.height()); y < bottom; ++y) {
            auto* const row = reinterpret_cast<QRgb*>(image_.scanLine(y));
            float* const depths = &depths_[static_cast<std::size_t>(y) * width];
            const double down = y + 0.5 - a.y;
            for (int x = left; x < right; ++x) {
                const double across = x + 0.5 - a.x;
                const auto second = static_cast<float>((across * (c.y - a.y) - (c.x - a.x) * down) / area);
                const auto third = static_cast<float>(((b.x - a.x) * down - across * (b.y - a.y)) / area);
                const float first = 1 - second - third;
                const float depth = first * a.depth + second * b.depth + third * c.depth;
                // The slack leaves no pinholes along an edge that two triangles share.
                if (first > -1e-6F && second > -1e-6F && third > -1e-6F && depth < depths[x]) {
                    const std::array<float, 4> color = surface.at(corners, {first, second, third});
                    row[x] = over(row[x], color, first * a.light + second * b.light + third * c.light);
                    depths[x] = color[3] > 0 ? depth : depths[x];
                }
            }
        }
    }

    static QRgb over(QRgb below, const std::array<float, 4>& color, float light) {
        const auto mixed = [&](float above, int under) {
            return static_cast<int>(std::min(above, 1.0F) * 255 * color[3] +
                                    static_cast<float>(under) * (1 - color[3]));
        };
        return qRgba(mixed(color[0] * light, qRed(below)), mixed(color[1] * light, qGreen(below)),
                     mixed(color[2] * light, qBlue(below)), mixed(1, qAlpha(below)));
    }

    const Mesh& mesh_;
    QImage image_;
    std::vector<float> depths_;
    std::vector<Point> points_;
};

QImage smoothPicture(const Mesh& mesh, const MeshView& view, const QRectF& window, QSize size,
                     const Eigen::Vector3f& light) {
    if (window.isEmpty() || size.isEmpty()) {
        return clearImage(size);
    }
    // Edges are smoothed by drawing larger, which a large picture can do without.
    const int longest = std::max(size.width(), size.height());
    const int times = longest <= 16 ? 4 : (longest <= 384 ? 2 : 1);
    return Rasterizer(mesh, view, window, size * times, light)
        .drawn()
        .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace

MeshView viewFromAbove() {
    MeshView view;
    view << 1, 0, 0, 0, 0, 1, 0, -1, 0;
    return view;
}

MeshView viewToward(float yaw, float pitch) {
    return rotationMatrix({pitch, yaw, 0}).transpose().cast<float>();
}

QRectF meshExtent(const Mesh& mesh, const MeshView& view) {
    Eigen::AlignedBox3f box;
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        box.extend(seenAs(view, vertex.position));
    }
    return box.isEmpty()
               ? QRectF()
               : QRectF(QPointF(box.min().x(), -box.max().y()), QPointF(box.max().x(), -box.min().y()));
}

QImage meshPicture(const Mesh& mesh, const MeshView& view, const QRectF& window, QSize size) {
    return smoothPicture(mesh, view, window, size, {0, 0, -1});
}

QImage meshThumbnail(const Mesh& mesh, int size) {
    const MeshView view = viewToward(-32, 32);
    const QRectF extent = meshExtent(mesh, view);
    const double side = std::max(extent.width(), extent.height());
    return smoothPicture(mesh, view, {extent.center() - QPointF(side, side) / 2, QSizeF(side, side)},
                         {size, size}, Eigen::Vector3f(-0.35F, 0.6F, -0.72F));
}

} // namespace levelweft
