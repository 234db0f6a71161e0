#include "ui/view3d/scene.h"

#include "core/model/layers.h"
#include "core/model/pose.h"

namespace levelweft {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// How many lengths of `direction` away a ray meets the mesh.
double distanceToMesh(const Mesh& mesh, const Eigen::Vector3d& from, const Eigen::Vector3d& direction) {
    double nearest = never;
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
        const auto corner = [&](int number) {
            return toEigen(mesh.vertices[mesh.indices[at + number]].position);
        };
        Eigen::Matrix3d edges;
        edges << corner(1) - corner(0), corner(2) - corner(0), -direction;
        const Eigen::Vector3d hit = edges.inverse() * (from - corner(0));
        if (hit.allFinite() && hit.minCoeff() >= 0 && hit.x() + hit.y() <= 1) {
            nearest = std::min(nearest, hit.z());
        }
    }
    return nearest;
}

bool groundIsBetween(const Ground& ground, const Eigen::Vector3d& from, const Eigen::Vector3d& to) {
    constexpr int steps = 200;
    for (int step = 1; step < steps; ++step) {
        const Eigen::Vector3d point = from + (to - from) * step / steps;
        const bool exists = ground.isEndless() || ground.area().contains({point.x(), point.z()});
        if (exists && point.y() < ground.heightAt(point.x(), point.z())) {
            return true;
        }
    }
    return false;
}

} // namespace

void Scene::setLevel(const Level& level, const Palette& palette, const QString& path,
                     const SpatialIndex* index) {
    const bool looksDiffer = palette != palette_ || level.grid != level_.grid;
    if (looksDiffer) {
        palette_ = palette;
        meshes_ = std::make_shared<PrefabMeshes>(palette, level.grid.plane);
    }
    if (looksDiffer || level.objects != level_.objects) {
        gatheredAt_.reset();
    }
    level_ = level;
    if (index) {
        index_ = *index;
    } else {
        index_.update(level);
    }
    ground_ = groundOf(level, path);
}

void Scene::setLayers(const LayerStates& layers) {
    if (std::exchange(layers_, layers) != layers) {
        gatheredAt_.reset();
    }
}

double Scene::altitudeOf(const Eigen::Vector3d& point) const {
    if (ground_) {
        return point.y() - std::max<double>(ground_->heightAt(point.x(), point.z()),
                                            ground_->seaLevel().value_or(ground_->base()));
    }
    return level_.grid.plane == Plane::XY ? std::abs(point.z()) : point.y() - plainHeight_.value_or(0);
}

Placed Scene::place(const Object& object) const {
    const Eigen::Vector3f size = (toEigen(object.fields.scale()) * level_.grid.cellSize).cast<float>();
    Placed placed{size.asDiagonal(), toEigen(object.position).cast<float>(), size.norm(),
                  meshes_->numberOf(object), meshes_->numberOf(object, true)};
    if (object.rotation != Vec3()) {
        placed.basis = rotationMatrix(object.rotation).cast<float>() * placed.basis;
    }
    return placed;
}

ObjectIds Scene::nearestTo(QPointF focus, std::size_t most) {
    gatheredReach_ = never;
    if (level_.objects.count() <= most) {
        return level_.objects.ids();
    }
    const Area all = index_.bounds();
    focus = {std::clamp(focus.x(), all.left, all.right), std::clamp(focus.y(), all.bottom, all.top)};
    ObjectIds ids;
    double reach = 32 * level_.grid.cellSize;
    while (ids.size() <= most && std::isfinite(reach)) {
        ids = index_.candidates(Area::around(focus, reach));
        reach *= 1.5;
    }
    std::vector<std::pair<double, ObjectId>> ranked;
    ranked.reserve(ids.size());
    for (const ObjectId id : ids) {
        const Area box = level_.grid.footprint(level_.objects[id]);
        ranked.emplace_back(std::max({box.left - focus.x(), focus.x() - box.right, box.bottom - focus.y(),
                                      focus.y() - box.top}),
                            id);
    }
    ids.resize(std::min(most, ids.size()));
    const auto last = ranked.begin() + std::ssize(ids) - 1;
    std::ranges::nth_element(ranked, last);
    gatheredReach_ = last->first;
    std::ranges::transform(ranked.begin(), last + 1, ids.begin(),
                           [](const auto& entry) { return entry.second; });
    return ids;
}

void Scene::gather(const Eigen::Vector3d& focus, std::size_t most) {
    const QPointF point(focus.x(), focus[level_.grid.vAxis()]);
    if (gatheredAt_ &&
        (*gatheredAt_ - point).manhattanLength() <= std::max(gatheredReach_ / 4, level_.grid.cellSize)) {
        return;
    }
    gatheredAt_ = point;
    nearby_.clear();
    DrawOrder order(palette_, {});
    NameTable<bool> shownLayers;
    const auto isShown = [&](const Object& object) {
        const Name layer = order.layerOf(object);
        return shownLayers.get(layer, [&] { return layers_.value(layer.text()).visible; });
    };
    for (const ObjectId id : nearestTo(point, most)) {
        const Object& object = level_.objects[id];
        if (object.exists() && (layers_.isEmpty() || isShown(object))) {
            nearby_.push_back(place(object));
            nearby_.back().id = id;
        }
    }
    findPlain();
}

void Scene::findPlain() {
    plainHeight_.reset();
    if (ground_ || level_.grid.plane == Plane::XY) {
        return;
    }
    double lowest = nearby_.empty() ? 0 : never;
    for (const Placed& placed : nearby_) {
        lowest = std::min<double>(lowest, placed.position.y());
    }
    // A track hangs in the air; anything else rests on the plain.
    const bool isTrack = movementOf(level_, palette_) == Movement::Track;
    plainHeight_ = lowest - level_.grid.cellSize * (isTrack ? 3 : 0.05);
}

std::optional<ObjectId> Scene::pick(const Eigen::Vector3d& from, const Eigen::Vector3d& direction) const {
    std::pair<double, ObjectId> nearest(never, Placed::noId);
    for (const Placed& placed : nearby_) {
        const Eigen::Vector3d offset = from - placed.position.cast<double>();
        if (offset.cross(direction).norm() <= 2 * placed.radius && !hidden.contains(placed.id)) {
            const Eigen::Matrix3d toLocal = placed.basis.cast<double>().inverse();
            nearest = std::min(
                nearest, {distanceToMesh((*meshes_)[placed.nearMesh], toLocal * offset, toLocal * direction),
                          placed.id});
        }
    }
    const bool isSeen = nearest.first < never &&
                        !(ground_ && groundIsBetween(*ground_, from, from + direction * nearest.first));
    return isSeen ? std::optional(nearest.second) : std::nullopt;
}

Eigen::AlignedBox3d Scene::boxAround(const ObjectIds& ids) const {
    Eigen::AlignedBox3d box;
    const auto include = [&](ObjectId, const Object& object) {
        const Eigen::Vector3d half = toEigen(object.fields.scale()).cwiseAbs() * level_.grid.cellSize / 2;
        const Eigen::Vector3d middle =
            toEigen(object.position) + Eigen::Vector3d(0, level_.grid.plane == Plane::XZ ? half.y() : 0, 0);
        box.extend(middle - half).extend(middle + half);
    };
    for (const ObjectId id : ids) {
        include(id, level_.objects[id]);
    }
    if (ids.empty() && ground_) {
        const Area& area = ground_->area();
        const double middle = ground_->base() + ground_->height() * 0.3;
        box = {Eigen::Vector3d(area.left, middle, area.bottom),
               Eigen::Vector3d(area.right, middle, area.top)};
    } else if (ids.empty()) {
        level_.objects.forEach(include);
    }
    return box.isEmpty() ? box.extend(Eigen::Vector3d::Zero()) : box;
}

Camera Scene::framing(const ObjectIds& ids, QSizeF view) const {
    const double cell = level_.grid.cellSize;
    const Eigen::AlignedBox3d box = boxAround(ids);
    const bool showsGround = ids.empty() && ground_;
    Camera camera = level_.grid.plane == Plane::XY ? Camera{.yaw = 12, .pitch = 10}
                                                   : Camera{.yaw = 20, .pitch = showsGround ? 20.0 : 42.0};
    camera.distance = camera.distanceToFit(box, view);
    if (showsGround && ground_->isEndless()) {
        // Endless ground fills the view from any distance, so the camera goes in among it.
        camera.distance = std::clamp(box.diagonal().norm() * 0.5, 60 * cell, 700 * cell);
    } else if (ids.empty() && !ground_) {
        camera.distance = std::min(camera.distance, 300 * cell);
    }
    camera.distance = std::max(camera.distance, 8 * cell);
    camera.aimAt(box.center());
    if (ground_) {
        camera.eye.y() += std::max(0.0, camera.distance / 5 - altitudeOf(camera.eye));
    }
    return camera;
}

} // namespace levelweft
