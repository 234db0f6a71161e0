#pragma once

#include "core/model/space/spatial_index.h"
#include "core/model/track/piece_shape.h"
#include "core/rules/bodies/tile_bodies.h"
#include "core/rules/bodies/treads_and_obstacles.h"

#include <map>
#include <unordered_map>

namespace levelweft {

struct Model;

/// The one place that says what space an object fills and what can be stood on: by its track piece, its
/// model, its outline or its tile's shapes, or else by its position and scale. Each function that takes a
/// `range` adds only what lies within that.
class Bodies {
public:
    /// `shaped` are the objects with a model or a track piece. The level and the index must outlive this.
    Bodies(const Level& level, const SpatialIndex& index, const Palette& palette, const ObjectIds& shaped);

    const Prefab& prefabOf(const Object& object) { return prefabs_[object.prefab]; }
    /// The objects whose bodies may reach into `range`, in no particular order.
    ObjectIds near(const CellRange& range) const;
    /// The cells that a body may reach into.
    CellRange cellsAround(const Object& object);
    /// Whether a body is an upright rectangle, and so the same in all the cells that are well inside it.
    bool isUniform(const Object& object);
    /// The area covered by all the objects that have a model or a track piece.
    const Area& shapedArea() const { return shapedArea_; }

    /// The shapes that a body covers on the working plane. There is always at least one.
    std::vector<Figure> figuresOf(const Object& object);
    void addCellsFilled(const Object& object, const CellRange& range, Cells& cells);
    /// For platformers: adds each cell that the body touches, with a mask of the parts that it fills.
    void addParts(const Object& object, const CellRange& range,
                  std::vector<std::pair<Cell, PartMask>>& parts);

    /// For levels seen from above: the height of a position. Only XZ has heights, so on XY it is always 0.
    float heightOf(Vec3 position) const { return grid_.plane == Plane::XZ ? position.y : 0; }
    /// The room that the player needs above a floor.
    float headroom() const { return headroom_; }
    /// For levels seen from above: `addTreads` takes a floor, and `addObstacles` takes a wall or a thin wall.
    void addTreads(const Object& object, const CellRange& range, std::vector<Tread>& treads);
    void addObstacles(const Object& object, const CellRange& range, std::vector<Obstacle>& obstacles);

private:
    /// The key of the model caches: a prefab, and an object's rotation, scale and offset within its cell.
    using Pose = std::pair<std::uint32_t, std::array<float, 8>>;

    /// Whether the body is just the cell that the object is in, as nearly all are.
    bool isOneCell(const Object& object, const Prefab& prefab) const {
        return !object.fields.hasOutlineKey() && !prefab.tile && prefab.model.isEmpty() &&
               !grid_.isScaled(object);
    }
    bool isTilted(const Object& object, const Prefab& prefab) const;
    /// The prefab's model. Null if there is none, if the plane is not XZ, or if it covers too many cells.
    const Model* measurableModel(const Object& object, const Prefab& prefab) const;
    Pose poseOf(const Object& object) const;
    /// The cells of a track piece's road. Empty if the object is not a track piece or is not aligned with the
    /// grid.
    std::optional<std::vector<RoadCell>> roadOf(const Object& object, const Prefab& prefab);
    bool addRampTreads(const Object& object, const CellRange& range, std::vector<Tread>& treads);
    void addThinWall(const Object& object, Obstacle wall, const CellRange& range,
                     std::vector<Obstacle>& obstacles) const;

    const Level& level_;
    const SpatialIndex& index_;
    Grid grid_;
    PrefabTable prefabs_;
    TileBodies tiles_;
    float headroom_;
    NameTable<std::optional<PieceShape>> pieceShapes_;
    std::map<Pose, std::vector<Tread>> modelTreads_;
    std::map<Pose, std::vector<Obstacle>> modelObstacles_;
    /// The spatial index knows only footprints, and a model or a track piece may reach much farther. So those
    /// objects are also listed by each block of cells that they touch, or in one list if they touch too many.
    std::unordered_map<Cell, ObjectIds> shapedBySquare_;
    ObjectIds oversizedShaped_;
    Area shapedArea_;
    Cells scratch_;
};

} // namespace levelweft
