#pragma once

#include "core/model/spatial_index.h"
#include "core/model/track/piece_shape.h"
#include "core/rules/bodies/tile_bodies.h"
#include "core/rules/bodies/treads.h"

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
    /// What the objects with a model or a track piece cover.
    const Area& shapedArea() const { return shapedArea_; }

    /// What a body covers on the working plane; never empty.
    std::vector<Figure> figuresOf(const Object& object);
    void addCellsFilled(const Object& object, const CellRange& range, Cells& cells);
    /// Seen from the side: the parts of each cell that it fills.
    void addParts(const Object& object, const CellRange& range,
                  std::vector<std::pair<Cell, PartMask>>& parts);

    /// Seen from above, an object's height. Only XZ has heights: on XY, everything is at 0.
    float heightOf(Vec3 position) const { return grid_.plane == Plane::XZ ? position.y : 0; }
    /// The room that the player needs above a floor.
    float headroom() const { return headroom_; }
    /// Seen from above: for a floor, and for a wall or a thin wall.
    void addTreads(const Object& object, const CellRange& range, std::vector<Tread>& treads);
    void addObstacles(const Object& object, const CellRange& range, std::vector<Obstacle>& obstacles);

private:
    /// A prefab, and an object's rotation, scale and place within its cell.
    using Pose = std::pair<std::uint32_t, std::array<float, 8>>;

    /// Whether the body is just the cell that the object is in, as nearly all are.
    bool isOneCell(const Object& object, const Prefab& prefab) const {
        return !object.fields.hasOutlineKey() && !prefab.tile && prefab.model.isEmpty() &&
               !grid_.isScaled(object);
    }
    bool isTilted(const Object& object, const Prefab& prefab) const;
    /// Null when it has none, or one that is too large to measure against the grid.
    const Model* measurableModel(const Object& object, const Prefab& prefab) const;
    Pose poseOf(const Object& object) const;
    /// None for an object that is no track piece, or lies askew.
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
    /// The spatial index knows only footprints, so shaped objects are also listed by the squares that they
    /// reach into, or as being too large for that.
    std::unordered_map<Cell, ObjectIds> shapedBySquare_;
    ObjectIds vastShaped_;
    Area shapedArea_;
    Cells scratch_;
};

} // namespace levelweft
