#include "ui/view3d/object_renderer.h"

#include "core/model/space/rotation.h"
#include "core/render/shapes/mesh_builder.h"
#include "ui/view3d/shadow_map.h"

namespace levelweft {
namespace {

constexpr QRgb routeColor = 0xffffd23c;
/// An object whose bounding sphere has a radius of fewer pixels than this is drawn with its far mesh.
constexpr double nearPixels = 42;
/// A model's details of fewer pixels than this are never drawn.
constexpr float finestPixels = 1.5F;

} // namespace

ObjectRenderer::ObjectRenderer() {
    MeshBuilder(ribbon_, routeColor).litFromAbove().block(1, -0.5F, 0.5F);
}

void ObjectRenderer::begin(const Frame& frame, const Scene& scene, bool ranksFromEye) {
    if (std::exchange(meshes_, scene.meshes()) != scene.meshes()) {
        drawer_.forgetMeshes();
        scenery_.clear();
    }
    chosen_.clear();
    focus_ = ranksFromEye ? Eigen::Vector3f::Zero().eval()
                          : (frame.camera.target() - frame.camera.eye).cast<float>().eval();
}

void ObjectRenderer::choose(const Frame& frame, const Scene& scene, const ChunkSet& set, Budget budget) {
    begin(frame, scene, set.ground != nullptr);
    for (const PlacedObject& placed : scene.nearby()) {
        if (!scene.hidden.contains(placed.id)) {
            consider(frame, placed, 2 * frame.reach + 2 * placed.radius, scene.selection.contains(placed.id));
        }
    }
    for (const Object& extra : scene.extras) {
        consider(frame, scene.place(extra), 2 * frame.reach);
    }
    considerScenery(frame, scene, set);
    coarsenModels(budget.detail);
    keepNearest(budget.most);
}

void ObjectRenderer::chooseGhosts(const Frame& frame, const Scene& scene, Budget budget) {
    begin(frame, scene, true);
    for (const Object& ghost : scene.ghosts) {
        consider(frame, scene.place(ghost), 2 * frame.reach);
    }
    coarsenModels(budget.detail);
    keepNearest(budget.most);
}

void ObjectRenderer::consider(const Frame& frame, const PlacedObject& placed, double reach, bool selected) {
    const Eigen::Vector3f center = (placed.position.cast<double>() - frame.camera.eye).cast<float>();
    const float distance = center.norm();
    if (!(distance < std::min(reach, frame.reach + placed.radius))) {
        return;
    }
    const bool isInView = frame.frustum.touches(center, placed.radius);
    const bool castsShadow = frame.shadows && frame.shadows->touches(center, placed.radius);
    if (isInView || castsShadow) {
        const auto size = static_cast<float>(std::min(1.0, 5 * (1 - distance / reach)));
        const auto perUnit = static_cast<float>(frame.pixelsPerUnit);
        const bool isNear = isInView && placed.radius * perUnit > nearPixels * distance;
        // An object that only casts a shadow is the first to be coarsened or left out.
        const float gap = std::max(distance - placed.radius, placed.radius / 100) * (isInView ? 1.0F : 8.0F);
        chosen_.push_back(
            {{placed.basis * size, center, selected ? 1.0F : (placed.isBelow ? -1.0F : 0.0F)},
             isNear ? placed.nearMesh : placed.farMesh,
             (center - focus_).norm() - placed.radius + (isInView ? 0.0F : static_cast<float>(frame.reach)),
             placed.modelSize > 0 ? placed.modelSize * perUnit / gap : 0,
             isInView,
             castsShadow});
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
        std::vector<PlacedObject>& plants = scenery_[chunk];
        for (std::size_t at = plants.size(); at < chunk->scenery.size(); ++at) {
            plants.push_back(scene.place(chunk->scenery[at]));
        }
        for (const PlacedObject& plant : plants) {
            consider(frame, plant, key.level == ChunkKey::treeLevel ? frame.treeReach : frame.detailReach);
        }
    }
}

void ObjectRenderer::coarsenModels(std::size_t triangles) {
    const auto sizeOf = [&](ObjectMeshes::Number mesh) { return (*meshes_)[mesh].indices.size() / 3; };
    std::vector<Chosen*> models;
    std::size_t others = 0;
    for (Chosen& chosen : chosen_) {
        if (chosen.pixels > 0) {
            models.push_back(&chosen);
        } else {
            others += sizeOf(chosen.mesh);
        }
    }
    // The coarsest mesh that loses no detail of more than `tolerance` pixels.
    const auto meshWithin = [&](const Chosen& model, float tolerance) {
        constexpr auto& divisions = ObjectMeshes::divisions;
        const auto step = static_cast<std::size_t>(
            std::ranges::lower_bound(divisions, model.pixels / tolerance, std::less()) - divisions.begin());
        return step == divisions.size() ? model.mesh : meshes_->coarser(model.mesh, step);
    };
    const auto fits = [&](float tolerance) {
        std::size_t total = std::min(others, triangles / 2);
        return std::ranges::all_of(models, [&](const Chosen* model) {
            return (total += sizeOf(meshWithin(*model, tolerance))) <= triangles;
        });
    };
    constexpr float coarsestPixels = 200;
    float tolerance = finestPixels;
    while (tolerance < coarsestPixels && !fits(tolerance)) {
        tolerance *= 1.3F;
    }
    for (Chosen* model : models) {
        model->mesh = meshWithin(*model, tolerance);
    }
}

void ObjectRenderer::keepNearest(std::size_t triangles) {
    std::ranges::sort(chosen_, {}, &Chosen::rank);
    std::size_t total = 0;
    const auto firstLeftOut = std::ranges::find_if(chosen_, [&](const Chosen& chosen) {
        return std::exchange(total, total + (*meshes_)[chosen.mesh].indices.size() / 3) > triangles;
    });
    chosen_.erase(firstLeftOut, chosen_.end());
}

void ObjectRenderer::draw(const Frame& frame, MeshDrawer::Pass pass) {
    const auto isGlass = [](const Mesh::Part& part) { return part.material.alpha == Material::Alpha::Blend; };
    // A mirrored instance is inside out, and is drawn with the other winding.
    std::map<std::pair<ObjectMeshes::Number, bool>, std::vector<MeshDrawer::Instance>> batches;
    for (const Chosen& chosen : chosen_) {
        const bool isWanted =
            pass == MeshDrawer::Pass::Shadows
                ? chosen.castsShadow
                : chosen.isInView && (pass != MeshDrawer::Pass::Glass ||
                                      std::ranges::any_of((*meshes_)[chosen.mesh].parts, isGlass));
        if (isWanted) {
            batches[{chosen.mesh, chosen.instance.basis.determinant() < 0}].push_back(chosen.instance);
        }
    }
    for (const auto& [key, instances] : batches) {
        drawer_.draw(frame, pass, (*meshes_)[key.first], instances, key.second);
    }
}

void ObjectRenderer::drawRoute(const Frame& frame, const Scene& scene) {
    const Grid& grid = scene.level().grid;
    const Eigen::Vector3d lift(0, grid.plane == Plane::XZ ? 0.12 * grid.cellSize : 0, 0);
    const double width = 0.14 * grid.cellSize;
    std::vector<MeshDrawer::Instance> pieces;
    for (std::size_t at = 1; at < scene.route.size(); ++at) {
        const Eigen::Vector3d along = toEigen(scene.route[at]) - toEigen(scene.route[at - 1]);
        const Eigen::Vector3f center =
            (toEigen(scene.route[at]) - along / 2 + lift - frame.camera.eye).cast<float>();
        const double length = along.norm();
        const bool isCutAway = scene.storey().sideOf(std::min(scene.route[at].y, scene.route[at - 1].y)) ==
                               StoreyCut::Side::Above;
        if (length > 0 && !isCutAway && center.norm() < frame.reach + length &&
            frame.frustum.touches(center, static_cast<float>(length))) {
            const Eigen::Vector3d side = along.unitOrthogonal();
            Eigen::Matrix3d basis;
            basis << side * width, along.cross(side) / length * width, along * (1 + width / length);
            pieces.push_back({basis.cast<float>(), center, 0});
        }
    }
    drawer_.draw(frame, MeshDrawer::Pass::Unlit, ribbon_, pieces);
}

} // namespace levelweft
