#include "core/render/models/object_meshes.h"

#include "core/model/meshes/model.h"
#include "core/model/space/rotation.h"
#include "core/model/stage.h"
#include "core/render/models/coarse_mesh.h"
#include "core/render/shapes/mesh_builder.h"

namespace levelweft {
namespace {

constexpr std::size_t mostRememberedFields = 50'000;

/// The placeholder for a model that cannot be read: a red, crossed frame.
Mesh missingModelMarker(Plane plane) {
    Mesh mesh;
    MeshBuilder(mesh, 0xe5484d)
        .moved({0, plane == Plane::XZ ? 0.5F : 0, 0})
        .around(4, [](const MeshBuilder& side) {
            for (const float angle : {0.0F, 90.0F, 180.0F, 270.0F}) {
                side.turned({0, 0, angle}).box({-0.5F, 0.45F, -0.5F}, {0.45F, 0.5F, -0.45F});
                side.turned({0, 0, angle + 45}).box({0, -0.025F, -0.49F}, {0.66F, 0.025F, -0.46F});
            }
        });
    return mesh;
}

} // namespace

ObjectMeshes::ObjectMeshes(const Level& level, const Palette& palette)
    : grid_(level.grid), shapes_(palette, level.grid.plane),
      pictures_(level.grid.plane, stageOf(level).cellPixels),
      order_(Level{.sections = level.sections}, palette) {}

ObjectMeshes::Number ObjectMeshes::add(const Mesh& mesh, Kind kind) {
    Entry entry{&mesh, kind};
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        entry.bounds.extend(toEigen(vertex.position).cast<float>());
    }
    if (entry.bounds.isEmpty()) {
        entry.bounds.extend(Eigen::Vector3f::Zero());
    }
    entries_.push_back(entry);
    return static_cast<Number>(entries_.size() - 1);
}

ObjectMeshes::Number ObjectMeshes::own(Mesh mesh, Kind kind) {
    return add(owned_.emplace_back(std::move(mesh)), kind);
}

ObjectMeshes::Number ObjectMeshes::numberOf(const Object& object, bool isFar) {
    const Prefab& drawn = prefab(object.prefab);
    if (!drawn.model.isEmpty()) {
        return ofModel_.get(object.prefab, [&] { return modelNumber(drawn); });
    }
    return drawn.hasPicture() ? pictureNumber(object, drawn) : shapeNumber(object, drawn, isFar);
}

ObjectMeshes::Number ObjectMeshes::shapeNumber(const Object& object, const Prefab& drawn, bool isFar) {
    const PrefabMeshes::Number shape = shapes_.numberOf(object, isFar);
    ofShape_.resize(std::max<std::size_t>(ofShape_.size(), shape + 1));
    std::optional<Number>& number = ofShape_[shape];
    if (!number) {
        constexpr std::array structure = {Role::Floor,  Role::Solid, Role::Barrier,
                                          Role::Hazard, Role::Door,  Role::Gate};
        number = add(shapes_[shape], Kind::Shape);
        entries_.back().fillsCells = std::ranges::count(structure, drawn.role) > 0;
        entries_.back().isLaidFlat = std::fmod(std::abs(drawn.rotation.x), 180) == 90;
    }
    return *number;
}

ObjectMeshes::Number ObjectMeshes::pictureNumber(const Object& object, const Prefab& drawn) {
    const std::uint64_t key = std::uint64_t{object.prefab.number()} << 32 | object.fields.number();
    if (const auto known = ofFields_.find(key); known != ofFields_.end()) {
        return known->second.second;
    }
    const Flip flip = Flip::of(object.fields);
    const int rank = object.fields.value("visible") == "false" ? -1 : order_.rankOf(object);
    const auto [entry, isNew] =
        ofPicture_.try_emplace({object.prefab.number(), flip.diagonal, flip.horizontal, flip.vertical, rank});
    if (isNew) {
        entry->second = own(rank < 0 ? Mesh() : pictures_.meshOf(drawn, flip, rank), Kind::Picture);
        entries_.back().isLaidFlat = std::fmod(std::abs(drawn.rotation.x), 180) == 90;
    }
    if (ofFields_.size() > mostRememberedFields) {
        ofFields_.clear();
    }
    ofFields_[key] = {object.fields, entry->second};
    return entry->second;
}

ObjectMeshes::Number ObjectMeshes::modelNumber(const Prefab& drawn) {
    for (const auto& [file, number] : ofFile_) {
        if (file == drawn.model) {
            return number;
        }
    }
    const Model* model = modelOf(drawn);
    const Number number =
        model ? add(model->mesh, Kind::Model) : own(missingModelMarker(grid_.plane), Kind::Shape);
    ofFile_.emplace_back(drawn.model, number);
    return number;
}

Eigen::Vector3d ObjectMeshes::scaleOf(Number number, const Object& object) const {
    const Entry& entry = entries_[number];
    Eigen::Vector3d scale = toEigen(object.fields.scale());
    if (entry.kind == Kind::Model) {
        return scale;
    }
    if (object.fields.hasScaleKey()) {
        // The canvas and the checker measure `scale=` along the level's axes, also for what is laid flat.
        if (entry.isLaidFlat) {
            std::swap(scale.y(), scale.z());
        }
        // A shape that is a little short of its cell, or over it, keeps that margin and does not multiply it.
        for (int axis = 0; entry.fillsCells && axis < 3; ++axis) {
            const double size = entry.bounds.sizes()[axis];
            const bool isCentered = std::abs(entry.bounds.center()[axis]) < 0.01;
            if (isCentered && std::abs(size - 1) < 0.2 && std::abs(scale[axis]) > 1) {
                scale[axis] = std::copysign((std::abs(scale[axis]) + size - 1) / size, scale[axis]);
            }
        }
    }
    return scale * grid_.cellSize;
}

ObjectMeshes::Number ObjectMeshes::coarser(Number number, std::size_t step) {
    if (const std::optional<Number> known = entries_[number].coarser[step]) {
        return *known;
    }
    const Mesh& whole = (*this)[number];
    Mesh coarse = coarseMesh(whole, divisions[step]);
    const bool isWorthIt = !coarse.indices.empty() && 3 * coarse.indices.size() < 2 * whole.indices.size();
    const Number chosen = isWorthIt ? own(std::move(coarse), Kind::Model) : number;
    entries_[number].coarser[step] = chosen;
    return chosen;
}

} // namespace levelweft
