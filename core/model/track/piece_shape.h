#pragma once

#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

namespace levelweft {

constexpr int opposite(int heading) {
    return (heading + 2) % 4;
}

/// `cell` after this many quarter turns clockwise about cell 0,0.
constexpr Cell turnedCell(Cell cell, int quarters) {
    const Cell ahead = headings[quarters];
    return {cell.u * ahead.v + cell.v * ahead.u, cell.v * ahead.v - cell.u * ahead.u};
}

/// The center of the piece's cell that is just inside `end`, in the same coordinates as `TrackEnd::at`.
QPointF cellCenterInside(const TrackEnd& end);

/// An end of a piece on the grid: the last cell of its road, the height at that cell's edge in world units,
/// and the way out.
struct RoadEnd {
    Cell cell;
    double height = 0;
    int heading = 0;

    Cell ahead() const { return cell + headings[heading]; }
    /// The end that a piece must have to meet this one.
    RoadEnd counterpart() const { return {ahead(), height, opposite(heading)}; }
    bool operator==(const RoadEnd&) const = default;
};

/// A cell that a piece's road runs through.
struct RoadCell {
    Cell cell;
    /// The road's height at the cell's center, in world units.
    double height = 0;
    /// Bit n is set where the road goes on toward `headings[n]`, within the piece or out of an end.
    unsigned openSides = 0;

    bool isOpen(int heading) const { return (openSides >> heading & 1U) != 0; }
};

/// Where a piece lies: the cell inside its first end, its object's height, and its quarter turns clockwise.
struct PiecePlace {
    Cell cell;
    double height = 0;
    int turn = 0;

    /// These convert from the piece's own coordinates to the level's.
    Cell operator()(Cell own) const { return cell + turnedCell(own, turn); }
    RoadEnd operator()(const RoadEnd& own) const {
        return {(*this)(own.cell), height + own.height, (own.heading + turn) % 4};
    }
    RoadCell operator()(const RoadCell& own) const {
        return {(*this)(own.cell), height + own.height, (own.openSides * 0x11U << turn >> 4) & 0xfU};
    }
    /// The place that puts a piece's `own` end against `end`.
    static PiecePlace meeting(const RoadEnd& end, const RoadEnd& own);
};

/// The cells of a track piece on one grid, in the piece's own coordinates. Make one per prefab, and use a
/// `PiecePlace` to convert its cells and ends to the level's coordinates.
class PieceShape {
public:
    /// A prefab that is no track piece gives a plain tile: one cell, with an end on each side.
    PieceShape(const Prefab& prefab, const Grid& grid);

    bool isTile() const { return isTile_; }
    const std::vector<RoadEnd>& ends() const { return ends_; }
    /// The road's cells: a chain of neighbors from the first end to each of the others.
    const std::vector<RoadCell>& road() const { return road_; }
    /// The cells that the piece takes up: the rectangle round its road.
    const Cells& body() const { return body_; }
    /// The heights of its lowest and its highest end.
    double lowest() const { return lowest_; }
    double highest() const { return highest_; }

    /// Null for a piece that is scaled, or turned by other than quarter turns.
    std::optional<PiecePlace> placeOf(const Object& object) const;
    Object objectAt(const PiecePlace& place) const;

private:
    void addRoadTo(const RoadEnd& end);
    QPointF pivotAfter(int turn) const;

    Object unturned_;
    Grid grid_;
    bool isTile_;
    /// The object's position, in cells from the middle of the shape's cell 0,0.
    QPointF pivot_;
    std::vector<RoadEnd> ends_;
    std::vector<RoadCell> road_;
    Cells body_;
    double lowest_ = 0;
    double highest_ = 0;
};

} // namespace levelweft
