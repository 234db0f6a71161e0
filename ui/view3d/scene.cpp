#include "ui/view3d/scene.h"

#include "core/model/layers.h"
#include "core/model/meshes/model.h"
#include "core/model/space/rotation.h"

namespace levelweft {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

bool crossesBox(const Eigen::AlignedBox3d& box, const Eigen::Vector3d& from,
                const Eigen::Vector3d& direction) {
    const Eigen::Array3d steps = (direction.array() == 0).select(1e-30, direction.array());
    const double margin = box.diagonal().norm() * 1e-4;
    const Eigen::Array3d one = (box.min().array() - margin - from.array()) / steps;
    const Eigen::Array3d other = (box.max().array() + margin - from.array()) / steps;
    return std::max(one.min(other).maxCoeff(), 0.0) <= one.max(other).minCoeff();
}

/// Where a ray first hits the mesh, in multiples of `direction`, and the normal of the triangle there.
std::pair<double, Eigen::Vector3d> hitOnMesh(const Mesh& mesh, const Eigen::Vector3d& from,
                                             const Eigen::Vector3d& direction) {
    std::pair<double, Eigen::Vector3d> nearest(unbounded, Eigen::Vector3d::UnitY());
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
        const auto corner = [&](int number) {
            return toEigen(mesh.vertices[mesh.indices[at + number]].position);
        };
        Eigen::Matrix3d edges;
        edges << corner(1) - corner(0), corner(2) - corner(0), -direction;
        const Eigen::Vector3d hit = edges.inverse() * (from - corner(0));
        if (hit.allFinite() && hit.minCoeff() >= -1e-9 && hit.x() + hit.y() <= 1 + 1e-9 &&
            hit.z() < nearest.first) {
            nearest = {hit.z(), edges.col(0).cross(edges.col(1))};
        }
    }
    return nearest;
}

} // namespace

std::optional<double> Ray::distanceTo(const Eigen::Vector3d& point, const Eigen::Vector3d& normal) const {
    const double distance = (point - from).dot(normal) / direction.dot(normal);
    return distance > 0 && std::isfinite(distance) ? std::optional(distance) : std::nullopt;
}

void Scene::setLevel(const Level& level, const Palette& palette, const QString& path,
                     const SpatialIndex* index) {
    const bool looksDiffer =
        palette != palette_ || level.grid != level_.grid || level.sections != level_.sections;
    if (looksDiffer) {
        palette_ = palette;
        meshes_ = std::make_shared<ObjectMeshes>(level, palette);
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

void Scene::setStorey(const StoreyCut& storey) {
    if (std::exchange(storey_, storey) != storey) {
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

PlacedObject Scene::place(const Object& object) const {
    const ObjectMeshes::Number mesh = meshes_->numberOf(object);
    const Eigen::Vector3f scale = meshes_->scaleOf(mesh, object).cast<float>();
    const Eigen::AlignedBox3f& box = meshes_->boundsOf(mesh);
    const float reach = box.min().cwiseAbs().cwiseMax(box.max().cwiseAbs()).cwiseProduct(scale).norm();
    const bool isModel = meshes_->isModel(mesh);
    PlacedObject placed{scale.asDiagonal(),
                        toEigen(object.position).cast<float>(),
                        isModel ? reach : std::max(reach, scale.norm()),
                        mesh,
                        meshes_->numberOf(object, true),
                        isModel ? box.sizes().cwiseProduct(scale).cwiseAbs().maxCoeff() : 0};
    if (object.rotation != Vec3()) {
        placed.basis = rotationMatrix(object.rotation).cast<float>() * placed.basis;
    }
    return placed;
}

ObjectIds Scene::nearestTo(QPointF focus, std::size_t most) {
    gatheredReach_ = unbounded;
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
        const StoreyCut::Side side = storey_.sideOf(object);
        if (object.exists() && side != StoreyCut::Side::Above && (layers_.isEmpty() || isShown(object))) {
            nearby_.push_back(place(object));
            nearby_.back().id = id;
            nearby_.back().isBelow = side == StoreyCut::Side::Below;
        }
    }
    findPlain();
}

void Scene::findPlain() {
    plainHeight_.reset();
    if (ground_ || level_.grid.plane == Plane::XY) {
        return;
    }
    double lowest = nearby_.empty() ? 0 : unbounded;
    for (const PlacedObject& placed : nearby_) {
        lowest = std::min<double>(lowest, placed.position.y());
    }
    // A track hangs in the air; anything else rests on the plain.
    const bool isTrack = movementOf(level_, palette_) == Movement::Track;
    plainHeight_ = lowest - level_.grid.cellSize * (isTrack ? 3 : 0.05);
}

std::optional<Hit> Scene::pick(const Ray& ray) const {
    Hit nearest{PlacedObject::noId, unbounded, Eigen::Vector3d::UnitY()};
    for (const PlacedObject& placed : nearby_) {
        const Eigen::Vector3d offset = ray.from - placed.position.cast<double>();
        if (offset.cross(ray.direction).norm() > placed.radius || hidden.contains(placed.id)) {
            continue;
        }
        const Eigen::Matrix3d toLocal = placed.basis.cast<double>().inverse();
        if (crossesBox(meshes_->boundsOf(placed.nearMesh).cast<double>(), toLocal * offset,
                       toLocal * ray.direction)) {
            const auto [distance, normal] =
                hitOnMesh((*meshes_)[placed.nearMesh], toLocal * offset, toLocal * ray.direction);
            if (distance < nearest.distance) {
                nearest = {placed.id, distance, (toLocal.transpose() * normal).normalized()};
            }
        }
    }
    nearest.normal *= nearest.normal.dot(ray.direction) > 0 ? -1 : 1;
    // The margin keeps an object that is flush with the ground pickable.
    const bool isSeen = nearest.distance < unbounded && !distanceToGround(ray, nearest.distance * 0.995);
    return isSeen ? std::optional(nearest) : std::nullopt;
}

ObjectIds Scene::shownWithin(const QRectF& pixels, const Camera& camera, QSizeF view) const {
    ObjectIds ids;
    for (const PlacedObject& placed : nearby_) {
        const Eigen::Vector3d middle =
            (placed.position + placed.basis * meshes_->boundsOf(placed.nearMesh).center()).cast<double>();
        if (!(*meshes_)[placed.nearMesh].indices.empty() && camera.depthOf(middle) > 0 &&
            pixels.contains(camera.pixelOf(middle, view))) {
            ids.push_back(placed.id);
        }
    }
    return ids;
}

std::optional<double> Scene::distanceToGround(const Ray& ray, double farthest) const {
    if (!ground_) {
        return std::nullopt;
    }
    const auto isUnder = [&](double distance) {
        const Eigen::Vector3d point = ray.at(distance);
        const bool exists = ground_->isEndless() || ground_->area().contains({point.x(), point.z()});
        return exists && point.y() < ground_->heightAt(point.x(), point.z());
    };
    // The step grows with the distance, as the size of a pixel does.
    for (double above = 0; above < farthest;) {
        double under = std::min(above + std::max(ground_->spacing() / 2, above / 60), farthest);
        if (isUnder(under)) {
            for (int halving = 0; halving < 12; ++halving) {
                const double middle = (above + under) / 2;
                (isUnder(middle) ? under : above) = middle;
            }
            return under;
        }
        above = under;
    }
    return std::nullopt;
}

Eigen::AlignedBox3d Scene::boxAround(const ObjectIds& ids) const {
    Eigen::AlignedBox3d box;
    const auto include = [&](ObjectId, const Object& object) {
        if (const Model* model = modelOf(meshes_->prefab(object.prefab))) {
            box.extend(boundsOf(*model, object).cast<double>());
            return;
        }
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
        // Endless ground fills the view from any distance, so the camera moves in close.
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
