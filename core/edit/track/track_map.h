#pragma once

#include "core/model/dressing/level_dressing.h"
#include "core/model/space/spatial_index.h"
#include "core/model/track/piece_shape.h"

#include <map>

namespace levelweft {

/// A piece or a plain tile as it lies in a level.
struct LaidPiece {
    ObjectId id = 0;
    const PieceShape* shape = nullptr;
    PiecePlace place;

    int endCount() const { return static_cast<int>(shape->ends().size()); }
    RoadEnd end(int index) const { return place(shape->ends()[index]); }
    /// The index of the end that has the cell and heading of `wanted`; -1 if there is none.
    int indexOf(const RoadEnd& wanted) const;
    /// The height of the road in `cell`, or in the nearest cell that has road.
    double heightAt(Cell cell) const;
};

/// How the track gets from one piece to another.
enum class Transit { Touching, Gap, Portal };

/// A connection from one end of a piece to another piece.
struct Joint {
    /// The indexes of the two ends that meet. Both are -1 for a portal.
    int end = -1;
    int otherEnd = -1;
    LaidPiece other;
    Transit transit = Transit::Touching;
};

/// The shapes of a palette's floors, each made when it is first asked for.
class PieceShapes {
public:
    PieceShapes(const Palette& palette, const Grid& grid) : palette_(palette), grid_(grid) {}

    Role roleOf(Name name) { return kindOf(name).role; }
    /// Null for a prefab that cannot be part of a track.
    const PieceShape* shapeOf(Name name);
    std::optional<LaidPiece> laid(ObjectId id, const Object& object);

private:
    struct Kind {
        Role role;
        std::optional<PieceShape> shape;
    };
    const Kind& kindOf(Name name);

    const Palette& palette_;
    Grid grid_;
    NameTable<Kind> kinds_;
};

/// Answers questions about the track at a place, at a cost that does not depend on the size of the level. The
/// constructor's arguments must outlive the map, and the map must outlive each `LaidPiece` that it returns.
class TrackMap {
public:
    TrackMap(const Level& level, const SpatialIndex& index, const Palette& palette);

    const Level& level() const { return level_; }
    Role roleOf(ObjectId id) { return shapes_.roleOf(level_.objects[id].prefab); }
    std::optional<LaidPiece> piece(ObjectId id) { return shapes_.laid(id, level_.objects[id]); }
    /// Like `piece`, for an object that is not in the level yet and so has no id.
    std::optional<LaidPiece> laid(const Object& object) { return shapes_.laid(0, object); }
    /// The pieces that occupy the cell, at any height.
    std::vector<LaidPiece> piecesIn(Cell cell);
    /// The piece that has this end.
    std::optional<LaidPiece> pieceWith(const RoadEnd& end);
    /// The piece that something at `position` stands on.
    std::optional<LaidPiece> pieceUnder(Vec3 position);
    /// The objects that stand on a piece. Floors are left out, and so is the dressing's art, which its rules
    /// move.
    ObjectIds standingOn(const LaidPiece& piece);

    bool hasGap(const LaidPiece& piece, int end) const;
    /// The piece that an end leads to, directly or over a gap.
    std::optional<Joint> jointAt(const LaidPiece& piece, int end);
    /// The joints at all of the piece's ends, and through the portals on it. The first call searches the
    /// whole level for portals.
    std::vector<Joint> jointsOf(const LaidPiece& piece);

    /// Whether a piece between these heights would be clear of the other pieces, walls and hazards in the
    /// cell.
    bool isFree(Cell cell, double low, double high);

private:
    std::optional<Joint> meeting(const LaidPiece& piece, const RoadEnd& end);
    void findPortals();

    const Level& level_;
    const SpatialIndex& index_;
    const Palette& palette_;
    PieceShapes shapes_;
    ArtLayers art_;
    /// How far a piece's position may lie from the middle of a cell that it takes up, in world units.
    double reach_ = 0;
    std::multimap<Cell, RoadEnd> tileGaps_;
    std::optional<std::multimap<ObjectId, LaidPiece>> portalsFrom_;
};

/// Whether a floor of this prefab is drawn, and so can be part of a track.
bool isDrawnFloor(const Prefab& prefab);

/// Whether two pieces in one cell, each between two heights, leave no room to pass under the upper.
inline bool heightsCollide(double low, double high, double otherLow, double otherHigh, double cellSize) {
    return low < otherHigh + cellSize * 0.9 && otherLow < high + cellSize * 0.9;
}

} // namespace levelweft
