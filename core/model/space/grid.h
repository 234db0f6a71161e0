#pragma once

#include "core/base/decimal.h"
#include "core/model/objects/object.h"

#include <QHashFunctions>
#include <QPointF>

#include <algorithm>
#include <array>
#include <compare>
#include <limits>

namespace levelweft {

/// The working plane. Its axes are called u (right, always X) and v (up the screen, Y or Z). The third axis
/// is the height: Y on XZ, Z on XY.
enum class Plane { XY, XZ };

/// A square of the grid, centered on (u, v) times the cell size. Cells sort by row, then along it.
struct Cell {
    int u = 0;
    int v = 0;

    Cell operator+(Cell other) const { return {u + other.u, v + other.v}; }
    Cell operator-(Cell other) const { return {u - other.u, v - other.v}; }
    Cell operator*(int times) const { return {u * times, v * times}; }
    bool operator==(const Cell&) const = default;
    std::strong_ordering operator<=>(const Cell& other) const {
        return v != other.v ? v <=> other.v : u <=> other.u;
    }
    friend std::size_t qHash(Cell cell, std::size_t seed = 0) {
        return ::qHash(quint64{static_cast<quint32>(cell.u)} << 32 | static_cast<quint32>(cell.v), seed);
    }
};

using Cells = std::vector<Cell>;

/// Sorts the cells and removes duplicates, as `holds` requires.
void sortCells(Cells& cells);
inline bool holds(const Cells& sorted, Cell cell) {
    return std::binary_search(sorted.begin(), sorted.end(), cell);
}

/// The four neighbors, clockwise from up the screen, so that index times 90 is a heading in degrees.
constexpr std::array<Cell, 4> headings = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

/// Wraps an angle into [0, 360) and rounds away floating-point noise.
float wrappedDegrees(double degrees);

/// A rectangle on the working plane in world units, edges included. It starts empty.
struct Area {
    double left = std::numeric_limits<double>::infinity();
    double bottom = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();
    double top = -std::numeric_limits<double>::infinity();

    static Area around(QPointF center, double reach) {
        return {center.x() - reach, center.y() - reach, center.x() + reach, center.y() + reach};
    }
    static Area spanning(QPointF one, QPointF other) { return around(one, 0).united(around(other, 0)); }

    bool isEmpty() const { return left > right; }
    double width() const { return right - left; }
    double height() const { return top - bottom; }
    QPointF center() const { return {(left + right) / 2, (bottom + top) / 2}; }
    bool contains(QPointF point) const { return touches(around(point, 0)); }
    bool touches(const Area& other) const {
        return left <= other.right && other.left <= right && bottom <= other.top && other.bottom <= top;
    }
    Area united(const Area& other) const {
        return {std::min(left, other.left), std::min(bottom, other.bottom), std::max(right, other.right),
                std::max(top, other.top)};
    }
    Area grown(double margin) const { return {left - margin, bottom - margin, right + margin, top + margin}; }
};

Area unionOf(const std::vector<Area>& areas);

/// Converts between world positions, points on the working plane, and cells.
struct Grid {
    Plane plane = Plane::XZ;
    double cellSize = 1;

    /// Cell numbers are clamped to this, so that the difference of two always fits an int.
    static constexpr int farthestCell = 1'000'000'000;

    int vAxis() const { return plane == Plane::XY ? 1 : 2; }
    int heightAxis() const { return plane == Plane::XY ? 2 : 1; }

    QPointF pointOf(Vec3 position) const {
        return {position.x, plane == Plane::XY ? position.y : position.z};
    }
    float heightOf(Vec3 position) const { return plane == Plane::XY ? position.z : position.y; }
    /// A coordinate that increases toward the viewer, who looks down on XZ and along +Z at XY.
    float nearnessOf(Vec3 position) const { return plane == Plane::XY ? -position.z : position.y; }
    QPointF centerOf(Cell cell) const { return {cell.u * cellSize, cell.v * cellSize}; }
    Area areaOf(Cell cell) const { return Area::around(centerOf(cell), cellSize / 2); }

    /// A point on the edge between two cells belongs to the one with the higher number.
    Cell cellAt(QPointF point) const { return {cellAlong(point.x()), cellAlong(point.y())}; }
    Cell cellOf(Vec3 position) const { return cellAt(pointOf(position)); }

    /// The world position of a point on the working plane, rounded by `typedValue`.
    Vec3 positionAt(QPointF point, double height = 0) const {
        const float u = typedValue(point.x());
        const float v = typedValue(point.y());
        return plane == Plane::XY ? Vec3{u, v, typedValue(height)} : Vec3{u, typedValue(height), v};
    }
    Vec3 positionOf(Cell cell, double height = 0) const { return positionAt(centerOf(cell), height); }
    bool isOnGrid(Vec3 position) const;

    /// How far the object is turned on screen, in degrees clockwise. On XZ this is its Y rotation, and 0
    /// faces up the screen; on XY it is minus its Z rotation.
    float turnOf(const Object& object) const {
        const Vec3 turn = object.rotation;
        // Once X has laid an object flat, as it does a Path, Z turns it about the vertical too.
        const float flat =
            turn.x == 270 || turn.x == -90 ? turn.z : (turn.x == 90 || turn.x == -270 ? -turn.z : 0);
        return plane == Plane::XY ? -turn.z : (flat == 0 ? turn.y : wrappedDegrees(double{turn.y} + flat));
    }

    /// The index of the entry of `headings` that is nearest to the object's `turnOf`.
    int headingOf(const Object& object) const {
        return static_cast<int>(std::lround(wrappedDegrees(turnOf(object)) / 90)) % 4;
    }

    /// The box round what the object covers. An unscaled object covers a cell, and `scale=` multiplies that.
    /// A polygon or a path also covers its points.
    Area footprint(const Object& object) const {
        const double size = cellSize * (turnOf(object) == 0 ? 0.5 : 0.7072);
        if (object.fields.hasOutlineKey()) {
            return outlinedFootprint(object);
        }
        return object.fields.hasScaleKey() ? scaledFootprint(object)
                                           : Area::around(pointOf(object.position), size);
    }
    /// Whether `scale=` stretches the object along the plane.
    bool isScaled(const Object& object) const {
        return object.fields.hasScaleKey() && pointOf(object.fields.scale()) != QPointF(1, 1);
    }
    /// Whether `point` lies in the object's turned and scaled rectangle.
    bool covers(const Object& object, QPointF point) const {
        return covers(object, point, object.fields.scale());
    }
    /// Like the overload above, but uses `scale` instead of the object's own.
    bool covers(const Object& object, QPointF point, Vec3 scale) const;

    bool operator==(const Grid&) const = default;

private:
    int cellAlong(double coordinate) const {
        // The extra 0.001 keeps a float that lies on a cell's edge from being rounded into the lower cell.
        const double cells = std::clamp<double>(coordinate / cellSize + 0.501, -farthestCell, farthestCell);
        const int whole = static_cast<int>(cells);
        return whole - static_cast<int>(cells < whole);
    }
    Area scaledFootprint(const Object& object) const;
    Area outlinedFootprint(const Object& object) const;
};

} // namespace levelweft

template <>
struct std::hash<levelweft::Cell> {
    std::size_t operator()(levelweft::Cell cell) const noexcept {
        return static_cast<std::size_t>(cell.v) * 0x9e3779b1U + static_cast<std::size_t>(cell.u);
    }
};
