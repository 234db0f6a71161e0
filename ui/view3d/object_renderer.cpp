#include "ui/view3d/object_renderer.h"

#include "core/model/pose.h"
#include "core/render/level_painter.h"
#include "core/render/mesh_builder.h"
#include "core/render/relief.h"

namespace levelweft {
namespace {

constexpr QRgb routeColor = 0xffffd23c;
/// An object whose ball is smaller than this many pixels is drawn with its far mesh.
constexpr double nearPixels = 42;
/// The first attribute that changes with the instance and not the vertex, and how many there are in all.
constexpr int firstInstanceAttribute = 3;
constexpr int attributeCount = 7;

} // namespace

ObjectRenderer::ObjectRenderer() {
    const QOpenGLVertexArrayObject::Binder binder(&layout_);
    instances_.create();
    instances_.setUsagePattern(QOpenGLBuffer::StreamDraw);
    instances_.bind();
    for (int attribute = 0; attribute < attributeCount; ++attribute) {
        program_.enableAttributeArray(attribute);
        if (const int column = attribute - firstInstanceAttribute; column >= 0) {
            program_.setAttributeBuffer(attribute, GL_FLOAT, column * int{sizeof(Vec3)}, column < 3 ? 3 : 4,
                                        sizeof(Instance));
            gl().glVertexAttribDivisor(attribute, 1);
        }
    }
    Mesh ribbon;
    MeshBuilder(ribbon, routeColor).litFromAbove().block(1, -0.5F, 0.5F);
    ribbon_ = upload(ribbon);
}

ObjectRenderer::Uploaded ObjectRenderer::upload(const Mesh& mesh) {
    return {bufferOf(mesh.vertices), bufferOf(mesh.indices, QOpenGLBuffer::IndexBuffer),
            static_cast<int>(mesh.indices.size())};
}

void ObjectRenderer::draw(const Frame& frame, const Scene& scene, const ChunkSet& set,
                          std::size_t mostTriangles) {
    if (std::exchange(meshes_, scene.meshes()) != scene.meshes()) {
        uploaded_.clear();
        scenery_.clear();
    }
    visible_.clear();
    focus_ = set.ground ? Eigen::Vector3f::Zero().eval()
                        : (frame.camera.target() - frame.camera.eye).cast<float>().eval();
    for (const Placed& placed : scene.nearby()) {
        if (!scene.hidden.contains(placed.id)) {
            consider(frame, placed, 2 * frame.reach + 2 * placed.radius, scene.selection.contains(placed.id));
        }
    }
    for (const Object& extra : scene.extras) {
        consider(frame, scene.place(extra), 2 * frame.reach);
    }
    considerScenery(frame, scene, set);
    keepNearest(mostTriangles);

    const QOpenGLVertexArrayObject::Binder binder(&layout_);
    program_.begin(frame);
    program_.setVector("skyLight", skyLight);
    program_.setVector("sunLight", sunLight);
    program_.setColor("selectionColor", LevelPainter::selectionColor);
    drawVisible();
    drawRoute(frame, scene);
}

void ObjectRenderer::consider(const Frame& frame, const Placed& placed, double reach, bool selected) {
    const Eigen::Vector3f center = (placed.position.cast<double>() - frame.camera.eye).cast<float>();
    const float distance = center.norm();
    if (distance < std::min(reach, frame.reach + placed.radius) &&
        frame.frustum.touches(center, placed.radius)) {
        const auto size = static_cast<float>(std::min(1.0, 5 * (1 - distance / reach)));
        const bool isNear = placed.radius * frame.pixelsPerUnit > nearPixels * distance;
        visible_.push_back({{placed.basis * size, center, selected ? 1.0F : 0.0F},
                            isNear ? placed.nearMesh : placed.farMesh,
                            (center - focus_).norm() - placed.radius});
    }
}

void ObjectRenderer::considerScenery(const Frame& frame, const Scene& scene, const ChunkSet& set) {
    std::erase_if(scenery_, [](const auto& entry) { return entry.first.expired(); });
    if (!set.ground) {
        return;
    }
    const Ground& ground = *set.ground;
    const double margin = 20 * ground.spacing();
    for (const auto& [key, chunk] : set.chunks) {
        if (chunk->scenery.empty() ||
            !frame.frustum.touches(key.area(ground.spacing()).grown(margin), ground.base(),
                                   ground.base() + ground.height() + margin)) {
            continue;
        }
        std::vector<Placed>& plants = scenery_[chunk];
        for (std::size_t at = plants.size(); at < chunk->scenery.size(); ++at) {
            plants.push_back(scene.place(chunk->scenery[at]));
        }
        for (const Placed& plant : plants) {
            consider(frame, plant, key.level == ChunkKey::treeLevel ? frame.treeReach : frame.detailReach);
        }
    }
}

void ObjectRenderer::keepNearest(std::size_t mostTriangles) {
    std::ranges::sort(visible_, {}, &Visible::rank);
    std::size_t triangles = 0;
    const auto firstLeftOut = std::ranges::find_if(visible_, [&](const Visible& visible) {
        triangles += (*meshes_)[visible.mesh].indices.size() / 3;
        return triangles > mostTriangles;
    });
    visible_.erase(firstLeftOut, visible_.end());
}

void ObjectRenderer::drawVisible() {
    // A mirrored instance is inside out, and is drawn with the other winding.
    std::map<std::pair<PrefabMeshes::Number, bool>, std::vector<Instance>> batches;
    for (const Visible& visible : visible_) {
        batches[{visible.mesh, visible.instance.basis.determinant() < 0}].push_back(visible.instance);
    }
    for (const auto& [key, instances] : batches) {
        const auto [number, isMirrored] = key;
        if (!uploaded_.contains(number)) {
            uploaded_[number] = upload((*meshes_)[number]);
        }
        gl().glFrontFace(isMirrored ? GL_CCW : GL_CW);
        drawInstances(uploaded_[number], instances);
    }
    gl().glFrontFace(GL_CW);
}

void ObjectRenderer::drawRoute(const Frame& frame, const Scene& scene) {
    const Grid& grid = scene.level().grid;
    const Eigen::Vector3d lift(0, grid.plane == Plane::XZ ? 0.12 * grid.cellSize : 0, 0);
    const double width = 0.14 * grid.cellSize;
    std::vector<Instance> pieces;
    for (std::size_t at = 1; at < scene.route.size(); ++at) {
        const Eigen::Vector3d along = toEigen(scene.route[at]) - toEigen(scene.route[at - 1]);
        const Eigen::Vector3f center =
            (toEigen(scene.route[at]) - along / 2 + lift - frame.camera.eye).cast<float>();
        const double length = along.norm();
        if (length > 0 && center.norm() < frame.reach + length &&
            frame.frustum.touches(center, static_cast<float>(length))) {
            const Eigen::Vector3d side = along.unitOrthogonal();
            Eigen::Matrix3d basis;
            basis << side * width, along.cross(side) / length * width, along * (1 + width / length);
            pieces.push_back({basis.cast<float>(), center, 0});
        }
    }
    // With the sun put out and the sky at full strength, the ribbon keeps its color whichever way it runs.
    program_.setVector("skyLight", {1, 1, 1});
    program_.setVector("sunLight", {});
    drawInstances(ribbon_, pieces);
}

void ObjectRenderer::drawInstances(Uploaded& mesh, const std::vector<Instance>& instances) {
    if (instances.empty() || mesh.indexCount == 0) {
        return;
    }
    instances_.bind();
    instances_.allocate(instances.data(), static_cast<int>(instances.size() * sizeof(Instance)));
    mesh.vertices.bind();
    mesh.indices.bind();
    program_.setAttributeBuffer(0, GL_FLOAT, offsetof(Mesh::Vertex, position), 3, sizeof(Mesh::Vertex));
    program_.setAttributeBuffer(1, GL_FLOAT, offsetof(Mesh::Vertex, normal), 3, sizeof(Mesh::Vertex));
    program_.setAttributeBuffer(2, GL_UNSIGNED_BYTE, offsetof(Mesh::Vertex, color), 4, sizeof(Mesh::Vertex));
    gl().glDrawElementsInstanced(GL_TRIANGLES, mesh.indexCount, GL_UNSIGNED_INT, nullptr,
                                 static_cast<int>(instances.size()));
}

} // namespace levelweft
