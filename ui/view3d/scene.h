#pragma once

#include "core/edit/selection.h"
#include "core/model/ground/ground.h"
#include "core/model/layer_states.h"
#include "core/model/space/spatial_index.h"
#include "core/model/space/storey_cut.h"
#include "core/render/models/object_meshes.h"
#include "ui/view3d/camera.h"

namespace levelweft {

/// An object with its meshes and its pose worked out.
struct PlacedObject {
    static constexpr ObjectId noId = ~ObjectId{0};

    Eigen::Matrix3f basis;
    Eigen::Vector3f position;
    /// The radius of a bounding sphere centered on `position`.
    float radius;
    ObjectMeshes::Number nearMesh;
    ObjectMeshes::Number farMesh;
    /// The longest side of a model; 0 for anything else.
    float modelSize = 0;
    ObjectId id = noId;
    /// Whether the object is on a storey below the one in view.
    bool isBelow = false;
};

struct Ray {
    Eigen::Vector3d from;
    /// A unit vector.
    Eigen::Vector3d direction;

    Eigen::Vector3d at(double distance) const { return from + direction * distance; }
    /// The distance along the ray to a plane; null if the plane is behind the ray or parallel to it.
    std::optional<double> distanceTo(const Eigen::Vector3d& point, const Eigen::Vector3d& normal) const;
};

/// Where a ray meets an object.
struct Hit {
    ObjectId id;
    double distance;
    /// The unit normal of the surface, facing the ray's origin.
    Eigen::Vector3d normal;
};

/// What a 3D view shows, without any OpenGL. For a large level it prepares only the objects near the camera's
/// focus.
class Scene {
public:
    /// `index`, if given, must match `level`, and saves building one.
    void setLevel(const Level& level, const Palette& palette, const QString& path, const SpatialIndex* index);
    void setLayers(const LayerStates& layers);
    void setStorey(const StoreyCut& storey);
    const StoreyCut& storey() const { return storey_; }

    const Level& level() const { return level_; }
    /// Null when the level has no terrain.
    const std::shared_ptr<const Ground>& ground() const { return ground_; }
    /// The pointer is replaced when the palette, the grid or the level's sections change.
    const std::shared_ptr<ObjectMeshes>& meshes() const { return meshes_; }
    /// The height of the flat ground that is drawn under an XZ level without terrain.
    std::optional<double> plainHeight() const { return plainHeight_; }
    /// How far a point is above the ground, the water or the plain; on XY, how far it is from the plane.
    double altitudeOf(const Eigen::Vector3d& point) const;

    PlacedObject place(const Object& object) const;
    /// Brings `nearby` up to date, with at most `most` objects round `focus`.
    void gather(const Eigen::Vector3d& focus, std::size_t most);
    const std::vector<PlacedObject>& nearby() const { return nearby_; }
    /// Whether `nearby` is all of the level.
    bool isWhole() const { return std::isinf(gatheredReach_); }

    /// The first of the nearby objects that a ray meets before the ground.
    std::optional<Hit> pick(const Ray& ray) const;
    /// The nearby objects whose centers the camera shows inside the rectangle `pixels`.
    ObjectIds shownWithin(const QRectF& pixels, const Camera& camera, QSizeF view) const;
    /// The distance along a ray to the terrain; null if it is not hit within `farthest`.
    std::optional<double> distanceToGround(const Ray& ray, double farthest) const;
    /// A camera that shows these objects, or the whole level if there are none.
    Camera framing(const ObjectIds& ids, QSizeF view) const;

    Selection selection;
    Selection hidden;
    /// Drawn besides the level's own objects.
    Objects extras;
    /// Drawn translucent, to preview what a tool would place.
    Objects ghosts;
    /// Positions to join with a ribbon.
    std::vector<Vec3> route;

private:
    ObjectIds nearestTo(QPointF focus, std::size_t most);
    void findPlain();
    Eigen::AlignedBox3d boxAround(const ObjectIds& ids) const;

    Level level_;
    Palette palette_;
    LayerStates layers_;
    StoreyCut storey_;
    SpatialIndex index_;
    std::shared_ptr<const Ground> ground_;
    std::shared_ptr<ObjectMeshes> meshes_ = std::make_shared<ObjectMeshes>(level_, palette_);
    std::optional<double> plainHeight_;
    std::vector<PlacedObject> nearby_;
    /// The focus that `nearby_` was gathered for. Null when `nearby_` is out of date.
    std::optional<QPointF> gatheredAt_;
    double gatheredReach_ = 0;
};

} // namespace levelweft
