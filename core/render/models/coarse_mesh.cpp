#include "core/render/models/coarse_mesh.h"

#include "core/render/models/surface_color.h"

#include <Eigen/Geometry>

#include <set>
#include <unordered_map>

namespace levelweft {
namespace {

Eigen::Vector3f pointOf(const Mesh::Vertex& vertex) {
    return {vertex.position.x, vertex.position.y, vertex.position.z};
}

/// Which of the six directions along the axes a normal is nearest to.
int facingOf(const Eigen::Vector3f& normal) {
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    return 2 * axis + int{normal[axis] < 0};
}

/// The vertices that are nearest to one point of a lattice, which become one.
struct VertexCluster {
    /// Sums, weighted by area, over the cluster's triangles that face in one direction.
    struct Facing {
        Eigen::Vector3f normal = Eigen::Vector3f::Zero();
        Eigen::Vector3f color = Eigen::Vector3f::Zero();
        float area = 0;
        std::optional<std::uint32_t> vertex;
    };

    Eigen::Array3i node;
    Eigen::AlignedBox3f box;
    std::array<Facing, 6> facings;
};

class Coarsener {
public:
    Coarsener(const Mesh& mesh, int divisions) : mesh_(mesh) {
        Eigen::AlignedBox3f bounds;
        for (const Mesh::Vertex& vertex : mesh.vertices) {
            bounds.extend(pointOf(vertex));
        }
        const Eigen::Array3f sizes = bounds.sizes().array().max(1e-12F);
        steps_ = (sizes / sizes.maxCoeff() * static_cast<float>(divisions)).round().cast<int>().max(1);
        std::unordered_map<int, std::uint32_t> numbers;
        clusterOf_.reserve(mesh.vertices.size());
        for (const Mesh::Vertex& vertex : mesh.vertices) {
            const Eigen::Array3i node =
                ((pointOf(vertex) - bounds.min()).array() / sizes * steps_.cast<float>()).round().cast<int>();
            const int key = (node.x() * (divisions + 1) + node.y()) * (divisions + 1) + node.z();
            const auto [entry, isNew] = numbers.try_emplace(key, clusters_.size());
            if (isNew) {
                clusters_.push_back({node});
            }
            clusters_[entry->second].box.extend(pointOf(vertex));
            clusterOf_.push_back(entry->second);
        }
    }

    Mesh result() {
        Material material;
        for (const Mesh::Part& part : mesh_.allParts()) {
            material.isDoubleSided = material.isDoubleSided || part.material.isDoubleSided;
            const SurfaceColor surface(part.material);
            for (std::size_t at = part.first; at < part.first + part.count; at += 3) {
                take(&mesh_.indices[at], surface);
            }
        }
        for (const auto& triangle : triangles_) {
            const Eigen::Vector3f origin = placeOf(clusters_[triangle[0]]);
            const Eigen::Vector3f normal =
                (placeOf(clusters_[triangle[1]]) - origin).cross(placeOf(clusters_[triangle[2]]) - origin);
            for (const std::uint32_t corner : triangle) {
                coarse_.indices.push_back(vertexOf(clusters_[corner], facingOf(normal)));
            }
        }
        coarse_.parts = {{0, coarse_.indices.size(), material}};
        return std::move(coarse_);
    }

private:
    void take(const std::uint32_t* indices, const SurfaceColor& surface) {
        const SurfaceColor::Corners corners{&mesh_.vertices[indices[0]], &mesh_.vertices[indices[1]],
                                            &mesh_.vertices[indices[2]]};
        const Eigen::Vector3f normal =
            (pointOf(*corners[1]) - pointOf(*corners[0])).cross(pointOf(*corners[2]) - pointOf(*corners[0]));
        const std::array<float, 4> color = surface.at(corners, {1.0F / 3, 1.0F / 3, 1.0F / 3});
        // Transparent triangles get little weight in the average color.
        const float area = normal.norm() * std::max(color[3], 0.01F);
        std::array triangle{clusterOf_[indices[0]], clusterOf_[indices[1]], clusterOf_[indices[2]]};
        for (const std::uint32_t corner : triangle) {
            VertexCluster::Facing& facing = clusters_[corner].facings[facingOf(normal)];
            facing.normal += normal;
            facing.color += Eigen::Vector3f(color.data()) * area;
            facing.area += area;
        }
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[0] != triangle[2]) {
            std::ranges::rotate(triangle, std::ranges::min_element(triangle));
            triangles_.insert(triangle);
        }
    }

    Eigen::Vector3f placeOf(const VertexCluster& cluster) const {
        return (cluster.node == 0)
            .select(cluster.box.min(),
                    (cluster.node == steps_).select(cluster.box.max(), cluster.box.center()));
    }

    std::uint32_t vertexOf(VertexCluster& cluster, int direction) {
        VertexCluster::Facing& facing =
            cluster.facings[direction].area > 0
                ? cluster.facings[direction]
                : *std::ranges::max_element(cluster.facings, {}, &VertexCluster::Facing::area);
        if (!facing.vertex) {
            const Eigen::Vector3f place = placeOf(cluster);
            const Eigen::Vector3f normal =
                facing.area > 0 ? facing.normal.normalized() : Eigen::Vector3f::UnitY();
            const Eigen::Vector3i color = (facing.color * 255 / std::max(facing.area, 1e-30F)).cast<int>();
            facing.vertex = static_cast<std::uint32_t>(coarse_.vertices.size());
            coarse_.vertices.push_back({{place.x(), place.y(), place.z()},
                                        {normal.x(), normal.y(), normal.z()},
                                        vertexColor(qRgb(color.x(), color.y(), color.z()))});
        }
        return *facing.vertex;
    }

    const Mesh& mesh_;
    Eigen::Array3i steps_;
    std::vector<VertexCluster> clusters_;
    /// By vertex.
    std::vector<std::uint32_t> clusterOf_;
    std::set<std::array<std::uint32_t, 3>> triangles_;
    Mesh coarse_;
};

} // namespace

Mesh coarseMesh(const Mesh& mesh, int divisions) {
    return Coarsener(mesh, divisions).result();
}

} // namespace levelweft
